//! Every card file that the manual shows loads.

use tavern_engine::CardSet;

const PAGE: &str = concat!(
    include_str!("../docs/cards.md"),
    include_str!("../docs/abilities.md")
);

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
        let added = example.matches("\nname = ").count() - example.matches("[[script]]").count();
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
    // The loader lists the words that it knows when it is given one that it does not.
    for file in [
        "qqq = 1",
        "rules.qqq = 1",
        "card.qqq = 1",
        "attachment.qqq = 1",
        "passive.qqq = 1",
        "passive = { name = 'p', abilities.qqq = 1 }",
        "passive = { name = 'p', abilities.on = 'qqq' }",
        "script = { name = 's', do.gain = 'qqq' }",
        "script = { name = 's', do = { only.qqq = 1, heal = 1 } }",
    ] {
        let error = CardSet::classic().load(file).unwrap_err().to_string();
        let (_, words) = error.trim_end_matches(')').split_once("one of: ").unwrap();
        for word in words.split(", ") {
            let is_named =
                ["`", "`[", "`[["].map(|before| PAGE.contains(&format!("{before}{word}")));
            assert!(is_named.contains(&true), "{word}");
        }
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
