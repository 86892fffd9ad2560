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
        "after before gain gain_interval improved objective order orders proven"
    );
    assert_eq!(best["order"], json!([2, 1]));
    assert_eq!([&best["gain"], &best["after"]["tie"]], [1.0, 1.0]);
    assert_eq!(best["before"], json("odds", SHIELD));
}

#[test]
fn the_report_lists_the_new_order_and_the_gain() {
    let report = stdout("optimize --objective survive", SHIELD);
    let start = "The best of all 2 orders for the chance of not losing:\n\n\
        * 1/1 Tabbycat  # was 2\n* 5/1 Alleycat  # was 1\n\nIt gains 100.00 points.\n";
    assert!(report.starts_with(start), "{report}");
}

#[test]
fn the_given_order_is_kept_when_none_is_clearly_better() {
    assert!(stdout("optimize", SHIELD).starts_with("No order is better"));
    assert!(stdout("optimize --battles 100", SHIELD).starts_with("No order is clearly better"));
    let best = json("optimize --battles 100", SHIELD);
    assert_eq!(best["order"], json!([1, 2]));
    assert_eq!([&best["improved"], &best["proven"]], [false, false]);
}
