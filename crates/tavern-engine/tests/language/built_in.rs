//! The sets that are compiled into the crate.

use std::collections::{BTreeMap, BTreeSet};

use tavern_engine::{CardSet, Keywords, Rules};

type Row = BTreeMap<String, String>;

fn table() -> Vec<Row> {
    let text = include_str!("../vectors/classic-cards.csv");
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = reader.headers().unwrap().clone();
    let row = |record: csv::StringRecord| {
        let cells = header.iter().zip(&record);
        cells.map(|(k, v)| (k.to_owned(), v.to_owned())).collect()
    };
    reader.records().map(Result::unwrap).map(row).collect()
}

#[test]
fn the_classic_set_is_the_published_table() {
    let (cards, table) = (CardSet::classic(), table());
    assert_eq!((cards.cards().len(), table.len()), (166, 166));
    for (card, row) in cards.cards().iter().zip(table) {
        let yes = |flag: bool| if flag { "yes" } else { "" }.to_owned();
        let cells = [
            ("name", card.name().to_owned()),
            ("id", card.id().unwrap().to_owned()),
            ("tier", card.tier().to_string()),
            ("tribe", card.tribes().collect()),
            ("attack", card.attack().to_string()),
            ("health", card.health().to_string()),
            ("cost", card.cost().to_string()),
            ("legendary", yes(card.is_legendary())),
            ("pool", yes(card.is_in_pool())),
        ];
        let name = card.name();
        for (column, cell) in cells {
            assert_eq!(cell, row[column], "the {column} of {name}");
        }

        // The table words two of the keywords as abilities.
        let (ability, golden) = (&row["ability"], &row["golden"]);
        let mut keywords: BTreeSet<&str> = row["keywords"].split_terminator(';').collect();
        keywords.extend(
            ability
                .starts_with("cannot attack")
                .then_some("cannot attack"),
        );
        keywords.extend(ability.starts_with("targets").then_some("targets weakest"));
        assert_eq!(card.keywords().names().collect::<BTreeSet<_>>(), keywords);
        let has_ability = !ability.is_empty() && !ability.starts_with("targets");
        assert_eq!(card.abilities().len(), usize::from(has_ability), "{name}");

        let gilded = card.to_golden();
        let keywords = match golden.contains("mega-windfury") {
            true => (card.keywords() - Keywords::WINDFURY) | Keywords::MEGA_WINDFURY,
            false => card.keywords(),
        };
        assert_eq!(gilded.keywords(), keywords, "golden {name}");
        let is_same = gilded.abilities() == card.abilities();
        assert_eq!(
            is_same,
            ["", "mega-windfury"].contains(&&**golden),
            "{name}"
        );
    }
}

#[test]
fn a_card_answers_to_its_id_and_to_any_spelling_of_its_name() {
    let cards = CardSet::classic();
    for name in ["Mal'Ganis", "mal’ganis", "MAL GANIS", "GVG_021"] {
        assert_eq!(cards.card_named(name).unwrap().name(), "Mal'Ganis");
    }
    let error = cards.card_named("Kabom Bot").unwrap_err();
    assert_eq!(error.suggestion(), Some("Kaboom Bot"));
}

#[test]
fn a_hero_power_answers_to_the_hero_and_to_the_power() {
    let cards = CardSet::classic();
    assert_eq!(cards.hero_powers().len(), 9);
    for alias in ["Ragnaros the Firelord", "die insects"] {
        assert_eq!(cards.hero_power_id(alias), cards.hero_power_id("Ragnaros"));
    }
    assert_ne!(
        cards.hero_power_id("Patches"),
        cards.hero_power_id("Ragnaros")
    );
}

#[test]
fn each_preset_has_one_set_that_carries_its_rules() {
    for rules in [Rules::BATTLEGROUNDS, Rules::DESCRIBED, Rules::REFERENCE] {
        assert_eq!(CardSet::built_in(rules), CardSet::built_in(rules));
        assert_eq!(CardSet::built_in(rules).rules(), rules);
        let short = CardSet::built_in(rules.with_step_limit(5));
        assert_eq!(short.rules(), rules.with_step_limit(5));
        assert_eq!(short.cards(), CardSet::built_in(rules).cards());
    }
    assert_eq!(CardSet::built_in(Rules::default()), CardSet::classic());
}

#[test]
fn the_contest_sets_differ_only_in_kadgar() {
    for (rules, kadgar) in [(Rules::DESCRIBED, 2), (Rules::REFERENCE, 0)] {
        let cards = CardSet::built_in(rules);
        let stats = cards.cards().iter();
        let stats: Vec<_> = stats.map(|c| (c.name(), c.attack(), c.health())).collect();
        let expected = [
            ("Egg", 0, 5),
            ("Dragon", 8, 8),
            ("Apprentice", 2, 2),
            ("Kadgar", kadgar, kadgar),
        ];
        assert_eq!(stats, expected);
    }
}
