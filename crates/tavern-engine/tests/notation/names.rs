//! Names outside ASCII.

use tavern_engine::cards::Card;
use tavern_engine::notation::parse_matchups;
use tavern_engine::{CardSet, Matchup, Side};

/// Each card's attack is its number, from 1.
fn set(names: &[&str]) -> CardSet {
    let cards = (1..)
        .zip(names)
        .map(|(attack, &name)| Card::new(name, attack, 1));
    cards
        .fold(CardSet::builder(), |set, card| set.with_card(card))
        .build()
        .unwrap()
}

/// The number of the card that a name finds, and how many warnings it gets.
fn read(name: &str, cards: &CardSet) -> (i32, usize) {
    let scenario = parse_matchups(&format!("* {name}\nvs"), cards)
        .unwrap()
        .remove(0);
    let matchup = scenario.matchup();
    assert_eq!(
        &Matchup::parse(&matchup.to_string(), cards).unwrap(),
        matchup
    );
    (
        matchup.board(Side::First).minions()[0].attack(),
        scenario.warnings().len(),
    )
}

#[test]
fn composed_and_decomposed_spellings_are_one_name() {
    for stored in ["B\u{e4}r", "Ba\u{308}r"] {
        let cards = set(&[stored, "Bar", "\u{d55c}"]);
        for typed in ["B\u{e4}r", "Ba\u{308}r", "BA\u{308}R"] {
            assert_eq!(read(typed, &cards), (1, 0), "{stored} as {typed}");
        }
        assert_eq!(read("Bar", &cards), (2, 0));
        assert_eq!(read("\u{1112}\u{1161}\u{11ab}", &cards), (3, 0));
    }
}

#[test]
fn names_that_differ_in_a_combining_mark_are_two() {
    let names = ["ข้าว", "ขาว", "ข่าว", "सत्य", "सतय"];
    let cards = set(&names);
    for (number, name) in (1..).zip(names) {
        assert_eq!(read(name, &cards), (number, 0), "{name}");
    }
}

#[test]
fn a_name_that_matches_only_without_its_marks_still_opens_with_a_warning() {
    assert_eq!(read("Ba\u{308}r", &set(&["Bar"])), (1, 1));
    assert_eq!(read("Bar", &set(&["Ba\u{308}r"])), (1, 1));
    assert_eq!(read("ขาว", &set(&["ข้าว"])), (1, 1));
    assert_eq!(read("Imp \u{2764}\u{fe0f}", &set(&["Imp"])), (1, 1));
}
