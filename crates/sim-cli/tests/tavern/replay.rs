//! `tavern replay`.

use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};

/// A coin says who begins. A 3/3 that hits the 1/1 and is then attacked wins; all else ties.
const MIRROR: &str = "* 3/3 Alleycat\n* 1/1 Alleycat\nvs\n* 3/3 Alleycat\n* 1/1 Alleycat\n";
const RARE: &str = include_str!("../../../../examples/upset.txt");
const ROUT: &str = "* 9/9 Alleycat\nvs\n* 1/1 Alleycat\n";

/// The exit status, standard output and standard error.
fn tavern(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tavern"));
    let output = command.args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn json(arguments: &[&str], input: &str) -> Value {
    serde_json::from_str(&tavern(&[arguments, &["--json"]].concat(), input).1).unwrap()
}

#[test]
fn version_1_of_the_json_keeps_its_keys() {
    let boards = "Info: Turn 3\nlevel 2\nhp Nefarian\n* 3/4 golden Alleycat, poisonous
        vs\n* 0/1 Alleycat\n* 0/5 Harvest Golem, divine shield";
    let minion = |id, card, [attack, health, max_health]: [i32; 3], keywords: &[&str]| {
        json!({"id": id, "card": card, "golden": id == 0, "attack": attack, "health": health,
            "max_health": max_health, "keywords": keywords})
    };
    let ours = |health| minion(0, "Alleycat", [3, health, 4], &["poisonous"]);
    let cat = |health| minion(1, "Alleycat", [0, health, 1], &[]);
    let golem = |health, keywords| minion(2, "Harvest Golem", [0, health, 5], keywords);
    let token = |health| minion(3, "Damaged Golem", [2, health, 1], &[]);
    let outcome = json!({"verdict": "win", "damage": 3, "stalemate": false, "score": 1});
    let expected = json!({
        "label": "Turn 3", "version": 1, "seed": null, "battle": null, "choices": [],
        "outcome": outcome, "heroes": ["level 2, hero power Nefarian", ""],
        "steps": [{"events": [
            {"type": "deployed", "side": "first", "position": 0, "minion": ours(4)},
            {"type": "deployed", "side": "second", "position": 0, "minion": cat(1)},
            {"type": "deployed", "side": "second", "position": 1, "minion": golem(5, &["divine shield"])},
            {"type": "began", "side": "second"},
            {"type": "hero_power", "side": "first", "name": "Nefarian"},
            {"type": "damaged", "minion": cat(0), "amount": 1, "source": null},
            {"type": "shield_lost", "minion": golem(5, &[])},
            {"type": "died", "id": 1},
        ]}, {"events": [
            {"type": "passed", "side": "second"},
            {"type": "attacked", "attacker": 0, "target": 2},
            {"type": "damaged", "minion": golem(2, &[]), "amount": 3, "source": 0},
            {"type": "destroyed", "id": 2},
            {"type": "died", "id": 2},
            {"type": "triggered", "id": 2, "trigger": "death"},
            {"type": "summoned", "side": "second", "position": 0, "minion": token(1)},
        ]}, {"events": [
            {"type": "attacked", "attacker": 3, "target": 0},
            {"type": "damaged", "minion": ours(2), "amount": 2, "source": 3},
            {"type": "damaged", "minion": token(-2), "amount": 3, "source": 0},
            {"type": "destroyed", "id": 3},
            {"type": "died", "id": 3},
            {"type": "ended", "outcome": outcome},
        ]}],
    });
    assert_eq!(json(&["replay", "--choices", ""], boards), expected);
}

#[test]
fn replays_add_up_to_the_run_that_odds_samples() {
    let replay = |battle: u32| {
        json(
            &["replay", "--seed", "5", "--battle", &battle.to_string()],
            MIRROR,
        )
    };
    let verdicts: Vec<Value> = (0..32)
        .map(|battle| replay(battle)["outcome"]["verdict"].take())
        .collect();
    let odds = json(&["odds", "--seed", "5", "--battles", "32"], MIRROR);
    for verdict in ["win", "tie", "loss"] {
        let count = verdicts.iter().filter(|&found| found == verdict).count();
        assert_eq!(odds[verdict], count as f64 / 32.0);
        if let Some(first) = verdicts.iter().position(|found| found == verdict) {
            assert_eq!(
                json(&["replay", "--seed", "5", "--outcome", verdict], MIRROR)["battle"],
                first
            );
        }
    }
}

#[test]
fn a_rare_battle_prints_the_choices_that_replay_it() {
    let (_, found, _) = tavern(&["replay", "--outcome", "loss"], RARE);
    assert!(found.contains("The second board wins"), "{found}");
    let choices = found
        .lines()
        .find_map(|line| line.strip_prefix("Choices "))
        .unwrap();
    assert_eq!(tavern(&["replay", "--choices", choices], RARE).1, found);
}

#[test]
fn impossible_is_told_from_not_found() {
    let loss = ["replay", "--outcome", "loss"];
    let (status, out, error) = tavern(&loss, ROUT);
    assert_eq!((status, out.as_str()), (1, ""));
    assert!(error.contains("a loss is impossible"), "{error}");
    assert_eq!(
        json(&loss, ROUT),
        json!({"version": 1, "missing": "impossible"})
    );

    let hurried = [&loss[..], &["--max-states", "5"]].concat();
    assert!(tavern(&hurried, RARE).2.contains("not proven impossible"));
    assert_eq!(json(&hurried, RARE)["missing"], "not_found");
}

#[test]
fn a_matchup_without_the_outcome_does_not_stop_the_others() {
    let both = format!("{ROUT}====\nboard\n{MIRROR}");
    let (status, out, error) = tavern(&["replay", "--outcome", "tie"], &both);
    assert_eq!(status, 1);
    assert!(out.ends_with("a tie.\n") && error.contains("matchup 1: a tie is impossible"));
    assert_eq!(
        tavern(&["replay", "--outcome", "tie", "--matchup", "2"], &both).0,
        0
    );
}

#[test]
fn bad_arguments_say_what_was_expected() {
    let both = format!("{ROUT}====\nboard\n{MIRROR}");
    let cases: [(&[&str], _, _); 6] = [
        (&["--html", "-"], 2, "expected one matchup"),
        (&["--matchup", "3"], 2, "from 1 to 2, found 3"),
        (&["--choices", "0,x"], 2, "choice 2: expected a number"),
        (
            &["--choices", "0, 5", "--matchup", "2"],
            1,
            "from 0 to 1, found 5",
        ),
        (
            &["--battle", "1", "--outcome", "win"],
            2,
            "cannot be used with",
        ),
        (&["--html", "-", "--json"], 2, "cannot share"),
    ];
    for (arguments, status, message) in cases {
        let (found, out, error) = tavern(&[&["replay"], arguments].concat(), &both);
        assert_eq!((found, out.as_str()), (status, ""), "{error}");
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn the_page_goes_to_its_file_but_never_over_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).display().to_string();
    let (boards, page) = (path("boards.txt"), path("page.html"));
    fs::write(&boards, MIRROR).unwrap();
    assert_eq!(tavern(&["replay", &boards, "--html", &page], "").0, 0);
    assert_eq!(
        fs::read_to_string(page).unwrap(),
        tavern(&["replay", "--html", "-"], MIRROR).1
    );
    assert_eq!(
        tavern(&["replay", &boards, "--html", &path("./boards.txt")], "").0,
        2
    );
    assert_eq!(fs::read_to_string(boards).unwrap(), MIRROR);
}

#[test]
fn a_page_replaces_the_transcript_but_not_the_json() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html").display().to_string();
    let arguments = ["replay", "--html", &page];
    assert_eq!(
        tavern(&arguments, MIRROR),
        (0, String::new(), String::new())
    );
    assert_eq!(json(&arguments, MIRROR), json(&["replay"], MIRROR));
}

#[test]
fn a_replay_that_is_cut_short_says_so_and_keeps_its_outcome() {
    let arguments = ["replay", "--max-events", "1"];
    let (cut, whole) = (json(&arguments, MIRROR), json(&["replay"], MIRROR));
    assert_eq!(
        (&cut["cut_short"], &cut["outcome"]),
        (&json!(true), &whole["outcome"])
    );
    assert_eq!(cut["steps"], json!([whole["steps"][0]]));
    assert!(tavern(&arguments, MIRROR).2.contains("--max-events"));
}
