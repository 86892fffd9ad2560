//! The contest's input and word lists, as people type them and as they get them wrong.

use boom_engine::limits::{MAX_CARDS, MAX_TEXT_BYTES};
use boom_engine::{Contest, Deck};
use proptest::prelude::*;

use crate::seeded;

const SAMPLE: &str = "2 2\n1 1 1 1\n1 1 1 1\n3\nhome\n1\ncar\n1\nbrother\n1\n";

fn error(text: &str) -> String {
    Contest::parse(text).unwrap_err().to_string()
}

#[test]
fn layout_and_line_ends_do_not_matter() {
    let variants = [
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace('\n', " \n\n\t"),
        SAMPLE.replace('\n', " "),
        SAMPLE.replace(' ', "\u{a0}"),
        SAMPLE.replace("e\n", "e ").replace("r\n", "r\t"),
        format!("\u{feff}{}\u{1a}", SAMPLE.trim()),
    ];
    for text in variants {
        let answer = Contest::parse(&text).unwrap().play();
        assert_eq!(answer.to_string(), "2 home car\n1 brother\n", "{text:?}");
    }
}

#[test]
fn a_word_is_any_text_without_white_space() {
    let text = "1 9  1 1 1 1  5  Дом 1  猫 1  می\u{200c}روم 1  42 1  \u{1b}[2J 1";
    let expected = "5 Дом 猫 می\u{200c}روم 42 \\u{1b}[2J\n";
    assert_eq!(Contest::parse(text).unwrap().play().to_string(), expected);
}

#[test]
fn bad_input_gets_an_error_with_its_place() {
    let edits = [
        (SAMPLE, ""),
        ("2 2", "0 2"),
        ("2 2", "2 0"),
        ("2 2", "2 1.5"),
        ("2 2", "99999999999999999999 2"),
        ("1 1 1 1\n3", "1 -1 1 1\n3"),
        ("1 1 1 1\n3", "3"),
        ("1 1 1 1\n3", "1 1 1\n3"),
        ("car\n1", "car\none"),
        ("car\n1", "car"),
        ("car", "sports car"),
        ("brother\n1\n", ""),
        ("3", "2"),
    ];
    let errors = edits.map(|(from, to)| error(&SAMPLE.replacen(from, to, 1)));
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn no_line_can_go_missing_unnoticed() {
    let lines: Vec<_> = SAMPLE.lines().collect();
    for lost in 0..lines.len() {
        let text = [&lines[..lost], &lines[lost + 1..]].concat().join("\n");
        assert!(Contest::parse(&text).is_err(), "{text}");
    }
}

#[test]
fn input_past_a_limit_of_size_or_work_is_refused() {
    let contest = |teams: usize, cards: usize, complexity: u32| {
        let (skills, words) = (
            "1 1 1 1\n".repeat(teams),
            format!("w {complexity}\n").repeat(cards),
        );
        error(&format!("{teams} 1\n{skills}{cards}\n{words}"))
    };
    let cases = [
        (contest(10_001, 1, 1), "1 to 10000"),
        (contest(1, 100_001, 1), "0 to 100000"),
        (contest(5000, 2001, 1), "teams times cards"),
        (
            contest(100, 100, 1_000_000),
            "line 102, column 1: expected the most turns",
        ),
        (
            error(&SAMPLE.replace("car", &"r".repeat(501))),
            "line 7, column 1",
        ),
        (
            error(&" ".repeat(MAX_TEXT_BYTES + 1)),
            "at most 4194304 bytes",
        ),
    ];
    for (error, expected) in cases {
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_word_list_has_one_card_a_line() {
    let text = "\u{feff}kite\r\n\r\n  traffic \u{a0}\tjam \rдом\n#1 fan\nkite";
    let deck = Deck::parse(text).unwrap();
    assert_eq!(
        Vec::from_iter(deck.iter()),
        ["kite", "traffic jam", "дом", "#1 fan", "kite"]
    );
}

#[test]
fn a_word_list_with_no_cards_or_past_a_limit_is_refused() {
    let line = |text: &str| Deck::parse(text).unwrap_err().line();
    assert_eq!(line(" \n\n"), 1);
    assert_eq!(line(&format!("a\n{}", "b".repeat(501))), 2);
    assert_eq!(line(&"a\n".repeat(MAX_CARDS + 1)), MAX_CARDS + 1);
    assert!(Deck::new(std::iter::repeat("endless")).is_err());
}

#[test]
fn the_built_in_list_is_a_clean_list_with_no_repeats() {
    let deck = Deck::english();
    assert_eq!(
        Deck::parse(&Vec::from_iter(deck.iter()).join("\n")).unwrap(),
        deck
    );
    let drawn = deck.draw(usize::MAX, 3);
    let distinct: std::collections::BTreeSet<_> = drawn.iter().collect();
    assert!(distinct.len() == deck.len() && deck.len() > 300);
    assert_ne!(deck.draw(10, 1), deck.draw(10, 2));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_text_panics_a_parser(
        text in prop_oneof![
            "(?s).{0,60}",
            "([0-3] |[0-9]{1,11}\n|é|\r|\u{feff}|\u{a0}|-){0,30}",
            (0..SAMPLE.len(), 0..3usize, "(?s)[0-9 ]?.?").prop_map(|(at, cut, new)| {
                format!("{}{new}{}", &SAMPLE[..at], &SAMPLE[(at + cut).min(SAMPLE.len())..])
            }),
        ],
    ) {
        match Contest::parse(&text) {
            Ok(contest) => {
                let won = contest.play().words().flatten().count();
                prop_assert_eq!(won, contest.start().deck().len());
            }
            Err(error) => prop_assert!(text.get(error.span()).is_some()),
        }
        match Deck::parse(&text) {
            Ok(deck) => prop_assert_eq!(Deck::new(deck.iter()), Ok(deck)),
            Err(error) => prop_assert!(text.get(error.span()).is_some()),
        }
    }
}
