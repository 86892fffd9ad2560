//! The `tavern` command, run as its users run it.

mod against;
mod balance;
mod cards;
mod check;
mod contest;
mod json_input;
mod live;
mod odds;
mod optimize;
mod replay;
mod shared;
mod stored_replays;
mod tournament;
mod warnings;
mod whole_boards;

use serde_json::Value;

const TAVERN: &str = env!("CARGO_BIN_EXE_tavern");

/// The first 3/3 meets its twin and loses by 3 (1/2), or wins by 4 (1/3) or by 5 (1/6).
const FORK: &str = "level 3\n* 3/3 Alleycat\n* 0/1 Alleycat\n* 0/1 Alleycat\n\
    vs\nlevel 2\nhealth 5\n* 1/1 Alleycat\n* 3/3 Alleycat\n";

fn tavern(args: &str, input: impl Into<Vec<u8>>) -> assert_cmd::assert::Assert {
    assert_cmd::Command::new(TAVERN)
        .args(args.split(' '))
        .write_stdin(input)
        .assert()
}

fn stdout(args: &str, input: impl Into<Vec<u8>>) -> String {
    let run = tavern(args, input).success().stderr("");
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn stderr(args: &str, input: &str, status: i32) -> String {
    let run = tavern(args, input).code(status).stdout("");
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

fn json(args: &str, input: &str) -> Value {
    serde_json::from_str(&stdout(&format!("{args} --json"), input)).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn keys(object: &Value) -> String {
    let mut keys = Vec::from_iter(object.as_object().unwrap().keys().cloned());
    keys.sort();
    keys.join(" ")
}

#[track_caller]
fn assert_close(found: &Value, expected: f64) {
    assert!(
        (number(found) - expected).abs() < 1e-9,
        "expected {expected}, found {found}"
    );
}
