//! Our own JSON as input, `convert --to json`, and the schema.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::Value;
use tavern_engine::{CardSet, Matchup, Odds, data};

use crate::{FORK, TAVERN, stderr, stdout, tavern};

const WIN: &str = r#"{"first": {"minions": [{"attack": 2, "health": 2}]}, "second": {}}"#;

#[test]
fn converted_matchups_give_the_same_answers_and_convert_back() {
    let text =
        format!("Info: fork\n{FORK}Attacks: 1>1\nActual: 1\n====\nvs\n* Rat Pack, plants x2\n");
    let converted = stdout("convert --to json", &*text);
    assert_eq!(converted.lines().count(), 2);
    for command in [
        "odds --json",
        "check --json",
        "optimize --json",
        "convert --to notation",
    ] {
        let expected = stdout(command, &*text);
        assert_eq!(stdout(command, &*converted), expected);
        assert_eq!(
            stdout(&format!("{command} --from json"), &*converted),
            expected
        );
    }
}

#[test]
fn a_line_names_its_own_set() {
    let live = stdout("convert --to json", "rules live\n* Bonker\nvs\n* 1/1");
    let both = stdout("odds --json", format!("{live}{WIN}"));
    assert_eq!(both.matches("\"win\":1.0").count(), 2);
    let run = tavern("convert --to notation", format!("{WIN}\n{live}")).code(1);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("written for one set"));
}

#[test]
fn each_line_is_answered_before_the_next_is_sent_and_a_bad_one_ends_nothing() {
    let mut child = Command::new(TAVERN)
        .args(["odds", "--json", "--rules", "battlegrounds"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |line: &str| {
        writeln!(input, "{line}").unwrap();
        answers.next().unwrap().unwrap().parse::<Value>().unwrap()
    };
    assert_eq!(ask(WIN)["win"], 1.0);
    let faults = [
        (
            r#"{"first": {"minions": [{"card": "Kabom Bot"}]}, "second": {}}"#,
            "column 43: first.minions[0].card: unknown minion",
        ),
        (
            r#"{"first": {"helth": 3}, "second": {}}"#,
            "first.helth: unknown field",
        ),
        (r#"{"first": {}}"#, "missing field `second`"),
        (r#"{"first": {"#, "EOF"),
        ("hello", "expected value"),
    ];
    for (line, (text, words)) in (2..).zip(faults) {
        let answer = ask(text);
        assert!(
            answer["error"].as_str().unwrap().contains(words),
            "{answer}"
        );
        assert_eq!(answer["line"], line);
    }
    assert_eq!(ask(WIN)["win"], 1.0);
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn printed_odds_read_back_in_the_library() {
    let read: Odds = data::from_json(&stdout("odds --json", FORK)).unwrap();
    assert_eq!(
        read,
        Matchup::parse(FORK, &CardSet::classic()).unwrap().odds()
    );
}

#[test]
fn the_published_schema_is_that_of_the_types() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/tavern.schema.json");
    let generated = serde_json::to_string_pretty(&data::schema()).unwrap() + "\n";
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(path, &generated).unwrap();
    }
    let is_fresh = std::fs::read_to_string(path).unwrap() == generated;
    assert!(is_fresh, "run this test with UPDATE_SCHEMA=1");
}

#[test]
fn a_list_or_an_overlong_document_gets_an_error_and_ends_nothing() {
    let padding = " ".repeat(16 << 20);
    let lines = format!("{0}\n{0}\n", &padding[..9 << 20]);
    for (bad, words) in [
        (
            format!("[{WIN}, {WIN}]"),
            "expected a matchup, found a list",
        ),
        (
            format!("[\n{WIN},\n{WIN}\n]"),
            "expected a matchup, found a list",
        ),
        (format!("{{{padding}\"first\": {{}}}}"), "at most 16 MiB"),
        (format!("{{\n{lines}\"first\": {{}}\n}}"), "at most 16 MiB"),
    ] {
        let run = tavern("odds --json", format!("{bad}\n{WIN}\n")).code(1);
        let output = String::from_utf8_lossy(&run.get_output().stdout);
        let answers = Vec::from_iter(output.lines().map(|line| line.parse::<Value>().unwrap()));
        assert_eq!(answers.len(), 2, "{output}");
        assert!(
            answers[0]["error"].as_str().unwrap().contains(words),
            "{output}"
        );
        assert_eq!(answers[1]["win"], 1.0);
    }
}

#[test]
fn a_tournament_of_json_boards_is_that_of_the_same_boards_in_the_notation() {
    let notation = "rules live\nInfo: pig\n* Bonker\n====\n* 3/3\n";
    let json = r#"{"rules": "live", "label": "pig", "minions": [{"card": "Bonker"}]}
        {"minions": [{"attack": 3, "health": 3}]}"#;
    assert_eq!(
        stdout("tournament --json", json),
        stdout("tournament --json", notation)
    );
    for (second, words) in [
        (
            WIN,
            "<stdin>:2: column 1: expected a single board, found a matchup",
        ),
        ("[{}]", "expected a single board, found a list"),
        (r#"{"weight": -1}"#, "weight: expected a weight from 0"),
        (
            r#"{"teammate": {"label": "x"}}"#,
            "teammate.label: expected this key only",
        ),
        (r#"{"minions": [{"card": "Bonker"}]}"#, "`--rules 2026-10`"),
    ] {
        let error = stderr("tournament", &format!("{{}}\n{second}"), 1);
        assert!(error.contains(words), "{error}");
    }
    let mixed = "{\"rules\": \"live\"}\n{\"rules\": \"reference\"}";
    assert!(stderr("tournament", mixed, 1).contains("expected 2026-10"));
}
