//! `play`, `fairness`, and what `host` refuses before it needs a terminal.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::BOOM;

const SAMPLE: &str = "2 2\n1 1 1 1\n1 1 1 1\n3\nhome\n1\ncar\n1\nbrother\n1\n";
const ANSWER: &str = "2 home car\n1 brother\n";

fn boom(args: &[&str], input: impl Into<Vec<u8>>) -> assert_cmd::assert::Assert {
    assert_cmd::Command::new(BOOM)
        .args(args)
        .write_stdin(input)
        .assert()
}

fn stdout(args: &[&str], input: &str) -> String {
    let run = boom(args, input).success().stderr("");
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn stderr(args: &[&str], input: &str, status: i32) -> String {
    let run = boom(args, input).code(status).stdout("");
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

fn json(args: &[&str], input: &str) -> Value {
    serde_json::from_str(&stdout(args, input)).unwrap()
}

#[test]
fn play_reads_standard_input_or_a_file_from_windows() {
    assert_eq!(stdout(&["play"], SAMPLE), ANSWER);
    assert_eq!(stdout(&["play", "-"], SAMPLE), ANSWER);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("in.txt");
    let text = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    fs::write(
        &path,
        Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)),
    )
    .unwrap();
    assert_eq!(stdout(&["play", path.to_str().unwrap()], ""), ANSWER);
}

#[test]
fn play_json_adds_the_turns_and_the_time() {
    let expected = json!({
        "teams": [{"cards": 2, "words": ["home", "car"]}, {"cards": 1, "words": ["brother"]}],
        "turns": 2,
        "seconds": 3,
    });
    assert_eq!(json(&["play", "--json"], SAMPLE), expected);
}

#[test]
fn bad_input_exits_with_1_and_shows_its_line() {
    insta::assert_snapshot!(stderr(&["play"], &SAMPLE.replace("2 2", "2 0"), 1), @r#"
    error: expected the seconds in a turn (a whole number, 1 to 1000000), found "0"
     --> <stdin>:1:3
      |
    1 | 2 0
      |   ^
    "#);
    assert!(stderr(&["play", "no-such-file"], "", 1).contains("cannot read no-such-file"));
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let mut command = Command::new(BOOM);
    command.arg("play").stdin(Stdio::piped());
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    child
        .stdin
        .take()
        .unwrap()
        .write_all(SAMPLE.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}

/// Equal teams with 2 s a turn, a card of 1 s and one of 3 s. Whoever starts wins the long card in
/// the third turn. The short one goes to them too if it is on top (6 s in all), and if not to the
/// other team (5 s).
const TWO_CARDS: &str = "2 2  0 0 0 0  0 0 0 0  2  short 1  long 3";

#[test]
fn fairness_gives_odds_with_intervals_and_the_games_length() {
    let report = json(
        &["fairness", "--json", "--seed", "5", "--within", "0"],
        TWO_CARDS,
    );
    let holds = |object: &Value, key: &str, truth: f64| {
        let interval = &object[format!("{key}_interval")];
        let [low, high] = [0, 1].map(|end| interval[end].as_f64().unwrap());
        let value = object[key].as_f64().unwrap();
        assert!(
            low <= value && value <= high && low < high && high - low < 0.02,
            "{object}"
        );
        assert!((value - truth).abs() < 0.02, "{key} in {object}");
    };
    for (team, alone, shared) in [(0, 0.5, 0.5), (1, 0.0, 0.5)] {
        holds(&report["teams"][team], "alone", alone);
        holds(&report["teams"][team], "shared", shared);
        holds(&report["teams"][team], "win", alone + shared);
    }
    holds(&report["going_first"], "win", 0.75);
    holds(&report["going_first"], "advantage", 0.25);
    holds(&report["within"], "done", 0.0);
    let ends = |key: &str| json!([report[key]["min"], report[key]["max"]]);
    assert_eq!(
        [ends("seconds"), ends("turns")],
        [json!([5, 6]), json!([3, 3])]
    );
    assert_eq!([&report["games"], &report["seed"]], [10_000, 5]);
}

#[test]
fn fairness_prints_a_report_that_the_thread_count_does_not_change() {
    let report = stdout(&["fairness", "--threads", "1"], TWO_CARDS);
    assert_eq!(stdout(&["fairness", "--threads", "3"], TWO_CARDS), report);
    assert_ne!(
        stdout(&["fairness", "--seed", "1"], TWO_CARDS)
            .lines()
            .nth(3),
        report.lines().nth(3)
    );
    insta::assert_snapshot!(report);
}

#[test]
fn fairness_refuses_too_much_work_and_no_games() {
    let error = stderr(&["fairness", "--games", "1000000000000"], SAMPLE, 1);
    assert!(
        error.contains("too much work") && error.contains("pass --games"),
        "{error}"
    );
    assert!(stderr(&["fairness", "--games", "0"], SAMPLE, 2).contains("--games"));
}

#[test]
fn host_never_overwrites_a_damaged_save() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let damaged = "{\n  \"format\": \"boom-save\",\n  \"version\": 1,\n  \"rul";
    fs::write(&path, damaged).unwrap();
    let args = ["host", "--save", path.to_str().unwrap(), "--new"];
    for args in [&args[..3], &args] {
        let error = stderr(args, "", 1);
        assert!(
            error.contains("game.json:4:6") && error.contains("untouched"),
            "{error}"
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
    }
}

#[test]
fn host_refuses_a_game_that_cannot_be_played_and_saves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let cases: [(&[&str], _, _); 7] = [
        (&[], 2, "needs a terminal"),
        (&["-"], 1, "found no cards"),
        (&["--seconds", "0"], 2, "--seconds"),
        (&["--team", "Red:"], 2, "at least one player"),
        (&["--cards", "999"], 2, "the length of the list"),
        (&["--handicap", "Green=5"], 2, "Team 1, Team 2"),
        (&["--handicap", "2=-60"], 2, "with its handicap"),
    ];
    for (options, status, expected) in cases {
        let args = [&["host", "--save", path.to_str().unwrap()], options].concat();
        let error = stderr(&args, "", status);
        assert!(error.contains(expected) && !path.exists(), "{error}");
    }
}
