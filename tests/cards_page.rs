//! Every card file that the manual shows loads.

use tavern_engine::CardSet;

const PAGE: &str = include_str!("../docs/cards.md");

fn entries(cards: &CardSet) -> usize {
    cards.cards().len() + cards.attachments().len() + cards.hero_powers().len()
}

#[test]
fn every_example_on_the_cards_page_adds_to_the_classic_set() {
    let classic = CardSet::classic();
    let blocks = PAGE.split("```toml").skip(1);
    let examples: Vec<&str> = blocks.filter_map(|rest| rest.split("```").next()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let cards = (classic.load(example)).unwrap_or_else(|error| panic!("{error}\n{example}"));
        let added = example.matches("\nname = ").count();
        assert_eq!(entries(&cards), entries(&classic) + added, "{example}");
    }
}

#[test]
fn the_cards_page_names_every_key_of_the_language() {
    let file = include_str!("../crates/tavern-engine/tests/language/fixtures/version-1.toml");
    let keys = file
        .split(" = ")
        .filter_map(|before| before.rsplit([' ', '\n']).next());
    for key in keys.filter(|key| !key.is_empty()) {
        assert!(PAGE.contains(&format!("`{key}")), "{key}");
    }
}

#[test]
fn the_sample_card_file_adds_five_entries_and_replaces_one() {
    let classic = CardSet::classic();
    let cards = classic
        .load(include_str!("../examples/cards.toml"))
        .unwrap();
    assert_eq!(entries(&cards), entries(&classic) + 5);
    assert_ne!(
        cards.card_named("Kaboom Bot"),
        classic.card_named("Kaboom Bot")
    );
}
