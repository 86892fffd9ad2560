//! `--against`, for `tavern odds` and `tavern optimize`.

use std::fs;
use std::process::Output;

use serde_json::{Value, json};

use crate::{TAVERN, assert_close, stderr};

const CATS: &str = "weight 3\nInfo: \u{1b}[31msmall\n* 2/2 Alleycat\n====\n\
    weight 0\n* 5/5 Alleycat\n====\n* 9/9 Alleycat\n";

fn against(args: &str, boards: &str, field: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("field.txt"), field).unwrap();
    assert_cmd::Command::new(TAVERN)
        .current_dir(folder.path())
        .args(args.split(' '))
        .args(["--against", "field.txt"])
        .write_stdin(boards)
        .output()
        .unwrap()
}

fn text(args: &str, boards: &str, field: &str) -> String {
    let output = against(args, boards, field);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_board_gets_the_weighted_mean_under_the_usual_keys() {
    let boards = "Info: ours\n* 5/5 Alleycat\n====\n* 9/9 Alleycat\n";
    let output = text("odds --json", boards, CATS);
    let lines: Vec<Value> = output.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(lines.len(), 2);
    assert_eq!([&lines[0]["label"], &lines[0]["method"]], ["ours", "exact"]);
    assert_close(&lines[0]["win"], 0.75);
    assert_close(&lines[0]["mean_damage"], 0.5);
    assert_close(&lines[1]["tie"], 0.25);
    let last = &lines[0]["opponents"][1];
    assert_eq!(last["board"], 3);
    assert_close(&last["share"], 0.25);
    assert_close(&last["loss"], 1.0);
}

#[test]
fn the_report_lists_the_opponents_as_text() {
    let report = text("odds", "* 5/5 Alleycat\n", CATS);
    assert!(
        report.starts_with("The weighted mean over 2 opponents\nExact odds"),
        "{report}"
    );
    let last = report.lines().last().unwrap().split_whitespace();
    assert_eq!(
        Vec::from_iter(last).join(" "),
        "3 Board 3 25.0% 0.0% 0.0% 100.0%"
    );
    assert!(report.contains("small") && !report.contains('\u{1b}'));
}

#[test]
fn the_weights_decide_the_order() {
    // Against the shield the 1/1 should go first, for a tie. Against the 1/5 the 5/1 should, to win.
    let ours = "* 5/1 Alleycat\n* 1/1 Tabbycat\n";
    let field =
        |weight| format!("weight {weight}\n* 1/5 Alleycat, divine shield\n====\n* 1/5 Alleycat\n");
    for (weight, order) in [(3.0, [2, 1]), (0.5, [1, 2])] {
        let output = text("optimize --objective damage --json", ours, &field(weight));
        let best: Value = output.parse().unwrap();
        assert_eq!(
            [&best["order"], &best["proven"]],
            [&json!(order), &json!(true)]
        );
    }
    let report = text("optimize --objective damage", ours, &field(3.0));
    assert!(report.contains("gains 0.50."), "{report}");
    assert!(
        report.ends_with("* 1/1 Tabbycat  # was 2\n* 5/1 Alleycat  # was 1\n"),
        "{report}"
    );
}

#[test]
fn the_thread_count_never_changes_the_output() {
    let (ours, field) = (
        "* Kaboom Bot\n* Rat Pack\n",
        "* Harvest Golem\n====\n* 4/4 Mecharoo\n",
    );
    for command in ["odds", "optimize"] {
        let on = |n| {
            text(
                &format!("{command} --battles 999 --json --threads {n}"),
                ours,
                field,
            )
        };
        assert_eq!(on(1), on(3));
    }
}

#[test]
fn a_bad_field_is_refused_by_name_with_its_cause() {
    for (field, cause) in [
        ("", "the field is empty"),
        ("# nobody\n", "expected a board, found none"),
        ("weight 0\n* Alleycat\n", "the field is empty"),
        ("weight -2\n* Alleycat\n", "negative"),
        ("* Alleycat\nvs\n* Alleycat\n", "single boards"),
    ] {
        for command in ["odds", "optimize"] {
            let output = against(command, "* Alleycat\n", field);
            let error = String::from_utf8_lossy(&output.stderr);
            assert_eq!(output.status.code(), Some(1));
            assert!(
                error.contains("field.txt") && error.contains(cause),
                "{error}"
            );
        }
    }
    assert!(stderr("odds --against -", "", 2).contains("both be standard input"));
}

#[test]
fn either_file_may_be_json() {
    let cat = |stat| json!([{ "card": "Alleycat", "attack": stat, "health": stat }]);
    let field = [
        json!({ "weight": 3, "label": "\u{1b}[31msmall", "minions": cat(2) }),
        json!({ "weight": 0, "minions": cat(5) }),
        json!({ "minions": cat(9) }),
    ];
    let field = String::from_iter(field.map(|board| format!("{board}\n")));
    let own = format!("{:#}", json!({ "minions": cat(5) }));
    for command in ["odds --json", "optimize --json"] {
        let expected = text(command, "* 5/5 Alleycat", CATS);
        assert_eq!(text(command, &own, CATS), expected);
        assert_eq!(text(command, "* 5/5 Alleycat", &field), expected);
    }
}

#[test]
fn what_is_not_modelled_in_either_file_is_refused_or_listed() {
    let (buddy, plain) = ("rules live\n* Kil'rek", "* Bonker");
    for (boards, field) in [(buddy, plain), (plain, buddy)] {
        for command in ["odds", "optimize"] {
            let refused = against(command, boards, field);
            assert!(String::from_utf8_lossy(&refused.stderr).contains("--lenient"));
            let listed = text(&format!("{command} --lenient --json"), boards, field);
            let listed = &listed.parse::<Value>().unwrap()["unsupported"];
            assert_eq!(*listed, json!(["TB_BaconShop_HERO_37_Buddy"]));
            let report = text(&format!("{command} --lenient"), boards, field);
            assert!(report.starts_with("Played as blanks: "), "{report}");
        }
    }
}
