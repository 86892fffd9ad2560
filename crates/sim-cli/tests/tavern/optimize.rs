//! `tavern optimize`.

use serde_json::json;

use crate::{json, keys, stdout};

/// A loss by 1, unless the 1/1 breaks the shield first. Then it is a tie.
const SHIELD: &str = "* 5/1 Alleycat\n* 1/1 Tabbycat\nvs\n* 1/5 Alleycat, divine shield\n";

#[test]
fn json_gives_the_order_from_one_with_the_odds_before_and_after() {
    let best = json("optimize --objective damage", SHIELD);
    assert_eq!(
        keys(&best),
        "after before cut_short gain gain_interval improved objective order orders proven"
    );
    assert_eq!(best["order"], json!([2, 1]));
    assert_eq!([&best["gain"], &best["after"]["tie"]], [1.0, 1.0]);
    assert_eq!(best["before"], json("odds", SHIELD));
}

#[test]
fn the_report_ends_with_the_new_order() {
    insta::assert_snapshot!(stdout("optimize --objective survive", SHIELD), @r"
    Exact odds

                 before      after
    win            0.0%       0.0%
    tie            0.0%     100.0%
    loss         100.0%       0.0%
    mean damage   -1.00      +0.00

    Reordering gains 100.00 points.
    The best of all 2 orders for the chance of not losing:

    * 1/1 Tabbycat  # was 2
    * 5/1 Alleycat  # was 1
    ");
}

#[test]
fn the_report_on_a_full_board_fits_a_screen() {
    // The seventh cat should strike first, and cut down the only enemy that can.
    let cats = "* 1/1 Alleycat\n".repeat(6);
    let input = format!("health 3\n{cats}* 30/1 Alleycat\nvs\nhealth 5\n* 9/30 Cave Hydra\n");
    for flags in ["", " --battles 2000", " --exact --max-states 1"] {
        let report = stdout(&format!("optimize{flags}"), &*input);
        let lines = Vec::from_iter(report.lines());
        assert!(
            lines.len() < 24 && lines.iter().all(|line| line.len() <= 80),
            "{report}"
        );
        let order = &lines[lines.len() - 7..];
        assert!(
            order[0].ends_with("# was 7") && order[6].starts_with('*'),
            "{report}"
        );
    }
}

#[test]
fn the_given_order_is_kept_when_none_is_clearly_better() {
    let kept = "Keep yours:\n\n* 5/1 Alleycat\n* 1/1 Tabbycat\n";
    for (args, verdict) in [
        ("optimize", "No order is better"),
        ("optimize --battles 100", "No order is clearly better"),
    ] {
        let report = stdout(args, SHIELD);
        assert!(
            report.contains(verdict) && report.ends_with(kept),
            "{report}"
        );
    }
    let best = json("optimize --battles 100", SHIELD);
    assert_eq!(best["order"], json!([1, 2]));
    assert_eq!([&best["improved"], &best["proven"]], [false, false]);
}
