//! Card files as people write them, and as nobody would.

use proptest::prelude::*;
use tavern_engine::cards::{Ability, Card, Damage, Group, Target, Trigger};
use tavern_engine::{CardSet, Rules};

use crate::support::{ends, props, seeded, with_ability};

const KABOOM: &str = r#"[[card]]
name = "Kaboom Bot"
tier = 2
attack = 2
health = 2
tribe = "mech"
abilities = [{ on = "death", target = "random-enemy", damage = 4 }]
"#;

fn empty() -> CardSet {
    CardSet::builder().build().unwrap()
}

fn kaboom() -> Card {
    let bomb = Ability::new(Trigger::Death, Damage::new(4));
    let card = Card::new("Kaboom Bot", 2, 2)
        .with_tier(2)
        .with_tribe("mech");
    card.with_ability(bomb.with_target(Target::random(Group::Enemies)))
}

#[test]
fn a_file_loads_on_any_set_and_replaces_a_card_whole_and_in_place() {
    let presets = [Rules::BATTLEGROUNDS, Rules::DESCRIBED, Rules::REFERENCE];
    for base in presets.map(CardSet::built_in).into_iter().chain([empty()]) {
        let cards = base.load(KABOOM).unwrap();
        assert_eq!(cards.card_named("Kaboom Bot"), Ok(&kaboom()));
        assert_eq!(cards.rules(), base.rules());
        let mut pairs = base.cards().iter().zip(cards.cards());
        assert!(pairs.all(|(old, new)| old == new || old.name() == "Kaboom Bot"));
    }
    let classic = CardSet::classic();
    assert_eq!(classic.load(KABOOM).unwrap().cards().len(), 166);
    assert!(classic.card_named("Kaboom Bot").unwrap().is_in_pool());
}

#[test]
fn a_replaced_token_is_what_its_summoners_bring() {
    let cards = props().load("card = { name = 'jo-e bot', attack = 0, health = 7 }");
    let result = ends(&cards.unwrap(), "Mecharoo vs hp Nefarian; Post");
    assert_eq!(result, ["jo-e bot 0/7 vs Post 0/9"]);
}

#[test]
fn a_card_whose_name_begins_with_golden_is_not_a_golden_card() {
    let goose = "[[card]]\nname = 'Golden Twig'\nattack = 0\nhealth = 4\n";
    let file = with_ability("on = 'start', summon = 'golden twig'") + goose;
    let result = ends(&props().load(&file).unwrap(), "X vs Post");
    assert_eq!(result, ["X 0/5; Golden Twig 0/4 vs Post 0/9"]);
}

#[test]
fn the_ways_that_people_type_a_file_change_nothing() {
    let tables = "[[card.abilities]]\non = 'death'\ntarget = 'random-enemy'\ndamage = 4";
    let curl = |open, close| {
        let parts = KABOOM.split('"').zip([open, close].into_iter().cycle());
        let curled: String = parts
            .map(|(part, quote)| format!("{part}{quote}"))
            .collect();
        curled.trim_end_matches(open).to_owned()
    };
    let variants = [
        format!("\u{feff}{KABOOM}"),
        format!("# It’s “mine” – all mine\r{}", KABOOM.replace('\n', "\r")),
        KABOOM.replace('\n', "\r\n"),
        KABOOM.replace('\n', "  # \"note\n\n\t"),
        KABOOM.replace(" = ", "\u{a0}=\u{2009}"),
        curl('“', '”'),
        curl('‘', '’'),
        curl('„', '“'),
        KABOOM.replace("random-enemy", "Random – Enemies"),
        KABOOM.replace("card", "Card").replace("on =", "ON ="),
        KABOOM.replace("death", "DEATH").replace("= 4", "= +4"),
        KABOOM.replace("[[card]]", "version = 1\n[card]"),
        KABOOM.replace("\"mech\"", "[\"mech\"]"),
        KABOOM.replace("[{", "{").replace("}]", "}"),
        KABOOM.replace("\", ", "\",\n  "),
        KABOOM[..KABOOM.find("abilities").unwrap()].to_owned() + tables,
    ];
    for variant in variants {
        let cards = empty()
            .load(&variant)
            .unwrap_or_else(|e| panic!("{e}\n{variant}"));
        assert_eq!(cards.cards(), [kaboom()], "{variant}");
    }
}

#[test]
fn typographic_dashes_work_in_keys_and_numbers_and_stay_in_names() {
    let typed = "[[card]]\nname = ‘Mal’Ganis – II’\nattack = 1\nhealth = 1\n\
                 golden–abilities = { on = “start”, buff = [−1, –2] }";
    let plain = "[[card]]\nname = 'Mal’Ganis – II'\nattack = 1\nhealth = 1\n\
                 golden_abilities = { on = 'start', buff = [-1, -2] }";
    let [typed, plain] = [typed, plain].map(|file| empty().load(file).unwrap());
    assert_eq!(typed.cards(), plain.cards());
    assert_eq!(typed.cards()[0].name(), "Mal’Ganis – II");
}

#[test]
fn a_fault_keeps_its_place_whatever_the_line_ends_and_quotes() {
    for end in ["\n", "\r\n", "\r"] {
        let file = KABOOM.replace("\"mech\"", "\u{a0}“mek”").replace('\n', end);
        let error = CardSet::classic().load(&file).unwrap_err();
        assert_eq!((error.line(), error.column()), (6, 10));
        assert_eq!(&file[error.span()], "“mek”");
    }
}

#[test]
fn repairing_a_curly_quote_leaves_a_string_of_several_lines_alone() {
    let file =
        "[[card]]\nname = \"\"\"\nJo–Ann’s Imp\"\"\"\ntribe = “beast”\nattack = 1\nhealth = 1";
    let expected = Card::new("Jo–Ann’s Imp", 1, 1).with_tribe("beast");
    assert_eq!(empty().load(file).unwrap().cards(), [expected]);
}

#[test]
fn a_name_that_replaces_another_spelling_gets_a_warning_at_its_place() {
    let file = |name| format!("[[card]]\nname = \"{name}\"\nattack = 9\nhealth = 9");
    let load = |name| CardSet::classic().load_with_warnings(&file(name)).unwrap();
    let (cards, warnings) = load("Rat Pack+");
    assert_eq!(cards.minion("Rat Pack").unwrap().attack(), 9);
    let expected = r#"line 2, column 8: "Rat Pack+" replaces the card "Rat Pack""#;
    assert!(
        matches!(&warnings[..], [only] if only.to_string().starts_with(expected)),
        "{warnings:?}"
    );
    assert!(load("Rat Pack").1.is_empty());
}

#[test]
fn names_that_differ_in_an_accent_or_a_tone_mark_are_different_cards() {
    // Each has the marked name, the same in another form of Unicode, and the name without the mark.
    for [marked, same, bare] in [
        ["Ba\u{308}r", "Bär", "Bar"],
        ["Bär", "BA\u{308}R", "Bar"],
        ["ข้าว", "ข้าว", "ขาว"],
    ] {
        let card =
            |name, attack| format!("[[card]]\nname = '{name}'\nattack = {attack}\nhealth = 1\n");
        let cards = empty().load(&(card(marked, 1) + &card(bare, 9))).unwrap();
        let attacks = [marked, same, bare].map(|name| cards.minion(name).unwrap().attack());
        assert_eq!(attacks, [1, 1, 9], "{marked}");
    }
}

#[test]
fn a_file_of_tiny_tables_is_refused_before_they_are_built() {
    let file = format!("a=[{}]", "{a.a.a.a.a.a=1},".repeat(262_000));
    let memory = allocation_counter::measure(|| {
        let error = empty().load(&file).unwrap_err();
        assert!(error.message().contains("tables"), "{error}");
    });
    assert!(memory.bytes_max < 16 << 20, "{memory:?}");
}

#[test]
fn the_largest_set_loads_and_a_larger_file_is_refused() {
    let card = |n: usize| {
        let ability = format!("{{ on = 'death', summon = 'c{}' }}", (n + 1) % 4096);
        format!("[[card]]\nname = 'c{n}'\nattack = 1\nhealth = 1\nabilities = {ability}\n")
    };
    let file: String = (0..4096).map(card).collect();
    assert_eq!(empty().load(&file).unwrap().cards().len(), 4096);
    let error = empty().load(&(file + &card(4096))).unwrap_err();
    assert_eq!(error.message(), "expected at most 4096 cards, found 4097");
    assert_eq!(error.line(), 4096 * 5 + 1);

    assert!(empty().load(&"#".repeat(4 << 20)).is_ok());
    let error = empty().load(&"#".repeat((4 << 20) + 1)).unwrap_err();
    assert!(error.message().contains("at most 4 MiB"), "{error}");
}

#[test]
fn deep_nesting_is_an_error_and_not_a_crash() {
    for depth in [70, 100_000] {
        for (open, close) in [("[", "]"), ("{a=", "}"), ("[{only=", "}]")] {
            let file = format!("card = {}1{}", open.repeat(depth), close.repeat(depth));
            assert!(empty().load(&file).is_err());
        }
        let path = "card.".repeat(depth);
        for file in [format!("{path}a = 1"), format!("[[{path}a]]")] {
            assert!(empty().load(&file).is_err());
        }
    }
}

/// What a slip or a fuzzer might put in place of a piece of a file.
const PIECES: [&str; 28] = [
    "",
    "0",
    "-1",
    "2147483647",
    "-2147483648",
    "4294967296",
    "99999999999999999999",
    "0x7f",
    "1.5",
    "nan",
    "1979-05-27",
    "true",
    "false",
    "[]",
    "{}",
    "[[]]",
    "\"\"",
    "\"",
    "“",
    "’",
    "\r",
    "\n",
    "\\",
    "#",
    "\u{0}",
    "−",
    "\"golden \"",
    "\"all\"",
];

fn check_load(text: &str) -> Result<(), TestCaseError> {
    let base = CardSet::builder().with_action("shuffle", |_| {});
    match base.build().unwrap().load(text) {
        Ok(cards) => {
            for card in cards.cards() {
                let golden = card.to_golden();
                let mut abilities = card.abilities().iter().chain(golden.abilities());
                prop_assert!(abilities.all(|ability| ability.to_string().ends_with('.')));
            }
        }
        Err(error) => {
            prop_assert!(text.get(error.span()).is_some());
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_text_makes_the_loader_panic(text in "(\\PC|[\\[\\]{}=,.\"'“”‘’#\r\n\\\\-]|card|name){0,40}") {
        check_load(&text)?;
    }

    #[test]
    fn no_edit_of_a_file_makes_the_loader_panic(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..PIECES.len()), 1..3),
    ) {
        let file = include_str!("fixtures/version-1.toml");
        let spaced = file.replace(',', " ,").replace('\n', " \n ");
        let mut words: Vec<&str> = spaced.split(' ').collect();
        let values: Vec<usize> = (1..words.len()).filter(|&at| words[at - 1] == "=").collect();
        for (index, piece) in edits {
            words[*index.get(&values)] = PIECES[piece];
        }
        check_load(&words.join(" "))?;
    }
}
