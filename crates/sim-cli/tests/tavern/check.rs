//! `tavern check`, and `tavern replay` on a real fight.

use serde_json::{Value, json};

use crate::{FORK, json, stderr, stdout};

fn fights() -> String {
    format!(
        "{FORK}Info: real\nAttacks: 1>1 1<1\nActual: 2\n====\nAttacks: 1>2 3<1\n====\nActual: 1"
    )
}

#[test]
fn json_has_a_line_for_each_fight_and_the_status_is_0_either_way() {
    let out = stdout("check --json", fights());
    let mut lines = Vec::from_iter(
        out.lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap()),
    );
    assert_eq!(lines.len(), 3);
    assert_eq!(lines[0]["expected"].take()["win"], 0.5);
    let expected = [
        json!({"label": "real", "possible": true, "followed": 2, "attacks": 2, "actual": [2],
            "allowed": null, "choices": [0, 0], "expected": null}),
        json!({"label": null, "possible": false, "followed": 1, "attacks": 2, "actual": [],
            "allowed": {"attacks": ["1<1", "2<1"], "results": []}, "choices": null, "expected": null}),
    ];
    assert_eq!(lines[..2], expected);
}

#[test]
fn a_search_that_runs_out_gives_null() {
    let fight = format!("* 1/50 Imp\nvs\n* 0/50 Imp\nAttacks: {}", "1>1 ".repeat(50));
    assert_eq!(
        json("check --max-states 1", &fight)["possible"],
        Value::Null
    );
    assert_eq!(json("check", &fight)["possible"], true);
}

#[test]
fn the_report_ends_with_a_summary() {
    let out = stdout("check", fights());
    let summary = "
2 of 3 possible, 1 impossible, 0 undecided.

          real  expected  standard deviation
wins         2       1.0                 0.7
ties         0       0.0                 0.0
losses       0       1.0                 0.7
";
    assert!(out.ends_with(summary), "{out}");
    assert!(
        out.contains("`tavern replay --matchup 3 --outcome actual` shows it."),
        "{out}"
    );
}

#[test]
fn replay_shows_the_recorded_battle_unless_another_is_asked_for() {
    assert_eq!(
        json("replay --matchup 1", &fights())["choices"],
        json!([0, 0])
    );
    assert_eq!(
        json("replay --matchup 1 --battle 0", &fights())["battle"],
        0
    );
    assert_eq!(json("replay --matchup 3", &fights())["battle"], 0);
    // Level 3, and one minion of tier 1.
    assert_eq!(
        json("replay --matchup 3 --outcome actual", &fights())["outcome"]["damage"],
        4
    );
    assert!(stderr("replay --matchup 2", &fights(), 1).contains("Impossible at attack 2"));
    assert!(stderr("replay --outcome actual", FORK, 2).contains("expected an Actual"));
}

#[test]
fn a_position_off_the_board_is_an_error_at_its_place() {
    let error = stderr("check", "* Imp\nvs\n* Imp\nAttacks: 1>1 1<8", 1);
    assert!(
        error.contains("from 1 to 7") && error.contains("<stdin>:4:16"),
        "{error}"
    );
}
