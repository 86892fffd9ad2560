//! A set of the user's own, and boards with more than minions, in each command.

use serde_json::{Value, json};

use crate::{stderr, stdout};

const CARDS: &str = r#"
keywords = ["flying"]
counters = ["coins"]

[[card]]
name = "Ant"
attack = 1
health = 1
keywords = "flying"
numbers = { charge = 2 }
golden-numbers = { charge = 4 }
levels = 3

[[passive]]
name = "Purse"
kind = "trinket"
numbers = { price = 1 }
abilities = [{ on = "start", target = "allies", buff = [0, "coins * price"] }]
"#;

/// Its 1/1 becomes a 1/7, and its teammate brings a 2/2.
const RICH: &str = "passive Purse, price = 2\ncounter coins = 3\n* Ant\nteammate\n* 2/2\n";

/// Runs a command with only [`CARDS`]. `FIELD` in it stands for a file with the board [`RICH`].
fn run(command: &str, input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let [cards, field] = [("cards.toml", CARDS), ("field.txt", RICH)].map(|(name, text)| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    });
    let command = command.replace("FIELD", &field);
    stdout(
        &format!("{command} --no-built-in-cards --cards {cards}"),
        input,
    )
}

fn json(command: &str, input: &str) -> Value {
    run(&format!("{command} --json"), input).parse().unwrap()
}

#[test]
fn without_the_built_in_cards_the_set_is_the_files_alone() {
    let listing = run("cards", "");
    let expected = "\
Ant (tier 1, cost 0)
  plain   1/1 flying
          charge = 2
  golden  2/2 flying
          charge = 4
  level 3 3/3 flying
          charge = 4

Purse (trinket)
  power   price = 1
";
    assert!(listing.starts_with(expected), "{listing}");
    assert_eq!(listing.lines().count(), expected.lines().count() + 1);
    let ant = json("cards --text flying", "");
    assert_eq!(ant["beyond_golden"][0]["numbers"], json!({"charge": 4}));
    assert!(stderr("odds --no-built-in-cards", "* Imp\nvs", 1).contains("unknown minion"));
}

// A 1/9 takes 7 hits from the 1/7 and 2 from the 2/2, which lives. With any part of the board lost,
// the 1/9 wins.
#[test]
fn a_tournament_and_a_field_keep_all_of_a_board() {
    let table = json("tournament", &format!("{RICH}====\n* 1/9"));
    assert_eq!(table["matrix"][0][1]["win"], 1.0);
    assert_eq!(json("odds --against FIELD", "* 1/9")["loss"], 1.0);
    assert_eq!(json("odds --against FIELD", RICH)["tie"], 1.0);
    let poorer = RICH.replace("coins = 3", "coins = 0");
    assert_eq!(json("odds", &format!("{poorer}vs\n* 1/9"))["loss"], 1.0);
}

#[test]
fn the_best_order_is_that_of_the_whole_board() {
    let board = RICH.replace("* Ant", "* 0/1\n* Ant, charge = 9");
    let best = json("optimize", &format!("{board}vs\n* 1/9"));
    assert_eq!([&best["before"]["win"], &best["after"]["win"]], [1.0, 1.0]);
    let report = run("optimize --against FIELD", &board);
    assert!(
        report.contains("* 1/1 Ant, charge = 9") && !report.contains("* 2/2"),
        "{report}"
    );
    // The Ants die together, and so do the teammates.
    assert_eq!(
        json("optimize --against FIELD", &board)["after"]["tie"],
        1.0
    );
}
