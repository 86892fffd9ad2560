//! Input that is read, but with a warning.

use std::fmt::Write;

use tavern_engine::notation::{parse_boards, parse_matchups};
use tavern_engine::sim_core::text::Warning;
use tavern_engine::{CardSet, Rules};

use crate::parse;

/// The warnings of a text whose lines are between bars, each with its matchup's number.
fn of_matchups(text: &str) -> Vec<(usize, Warning)> {
    let all = parse_matchups(text, &CardSet::classic()).unwrap();
    let numbered = (1..).zip(&all);
    numbered
        .flat_map(|(n, it)| it.warnings().iter().map(move |w| (n, w.clone())))
        .collect()
}

fn of_boards(text: &str) -> Vec<(usize, Warning)> {
    let all = parse_boards(text, &CardSet::classic()).unwrap();
    let numbered = (1..).zip(&all);
    numbered
        .flat_map(|(n, it)| it.warnings().iter().map(move |w| (n, w.clone())))
        .collect()
}

fn report(texts: &[&str], read: fn(&str) -> Vec<(usize, Warning)>) -> String {
    let mut report = String::new();
    for shown in texts {
        let warnings = read(&shown.replace('|', "\n"));
        assert!(!warnings.is_empty(), "{shown:?} has no warning");
        writeln!(report, "{shown:?}").unwrap();
        for (number, warning) in warnings {
            writeln!(report, "  in {number}, {warning}").unwrap();
        }
    }
    report
}

#[test]
fn whatever_is_dropped_merged_or_skipped_gets_a_warning_at_its_place() {
    let matchups = [
        "Turn 1|board|* Imp|vs|* Rat|Turn 2|board|* Snake|vs|* Plant",
        "* Imp|vs|* Rat|vs|* Snake",
        "* Imp|vs|====|give 1 taunt|board|* Rat",
        "Info: a|* Imp|vs|* Rat|Info: b|* Snake",
        "Turn 1|====|* Imp|vs",
        "level 2|* Imp|level 3|vs",
        "hp Nefarian|hp Patches|* Imp|vs",
        "* Imp|minion Rat Pack|vs",
        "* Imp|vs|show|runs 50|objective damage|run 9|optimize buff +1/+1",
        "* Imp|vs|q|* Rat",
        "* Imp|=|* Rat|vs|* Imp",
        "* Imp|vs|= 5/5 Rat",
        "hp The Curator|* Imp|vs|hp boon of light",
        "* Rat Pack+|* golden Imp?|vs",
        "older|* Imp|vs|older",
        "* Imp, aimed|vs|hp Nefarian|* Imp, aimed",
        "hp Putricide|* Imp, aimed|* Rat, aimed|vs",
    ];
    let boards = [
        "Turn 7 a|* Imp|Turn 7 b|* Rat|====|* Snake",
        "* Snake|==== a|* Imp|Info: b|* Rat",
        "* Imp|Turn 2|* Rat",
    ];
    insta::assert_snapshot!(report(&matchups, of_matchups) + &report(&boards, of_boards));
}

#[test]
fn ordinary_files_get_none() {
    for text in [
        "Info: title|====|Turn 1|Info: me|level 2|board|* Imp|Info: them|vs|level 3|* Rat",
        "level 2|* Imp|vs|* Rat|====|level 3|vs|* Snake|====|board|* Rat",
        "Turn 1|* Imp|vs|run|Turn 2|board|* Rat|optimize|quit|# the end",
        "* MAL’GANIS.|* gold psych o tron|* BOT_445|* Bolvar, Fireblood|vs|=|vs|* Imp",
        "board|board|level 2|level 2|* Imp|vs|vs",
    ] {
        assert_eq!(of_matchups(&text.replace('|', "\n")), [], "{text}");
    }
}

#[test]
fn the_cpp_simulators_short_separator_and_idle_heroes_mean_what_they_do_there() {
    let all = parse_matchups("* Imp\n=\n* Rat\nvs\n* Imp", &CardSet::classic()).unwrap();
    let found = Vec::from_iter(all.iter().map(|it| it.matchup().clone()));
    assert_eq!(
        found,
        [parse("* Imp\nvs"), parse("* Imp\n* Rat\nvs\n* Imp")]
    );
    assert_eq!(parse("hp Curator\n* Imp\nvs"), parse("* Imp\nvs"));
}

#[test]
fn older_has_no_effect_under_the_contests_rules() {
    let all = parse_matchups("older\n* Egg\nvs", &CardSet::built_in(Rules::REFERENCE)).unwrap();
    assert_eq!(all[0].warnings()[0].message(), "\"older\" has no effect");
}
