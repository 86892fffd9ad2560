//! Abilities in English.

use std::collections::BTreeMap;
use std::fmt::Write;

use tavern_engine::CardSet;
use tavern_engine::cards::{Ability, Action, Buff, Damage, Summon, Trigger};

use crate::support::with_ability;

fn sentences(abilities: &[Ability]) -> String {
    let sentences: Vec<String> = abilities.iter().map(Ability::to_string).collect();
    sentences.join(" ")
}

#[test]
fn every_classic_ability_is_worded_plain_and_golden() {
    let cards = CardSet::classic();
    let mut page = String::new();
    for card in cards.cards().iter().filter(|c| !c.abilities().is_empty()) {
        writeln!(page, "{}: {}", card.name(), sentences(card.abilities())).unwrap();
        let golden = card.to_golden();
        if golden.abilities() != card.abilities() {
            writeln!(page, "  golden: {}", sentences(golden.abilities())).unwrap();
        }
    }
    for entry in cards.attachments() {
        writeln!(page, "{}: {}", entry.name(), sentences(entry.abilities())).unwrap();
    }
    for power in cards.hero_powers() {
        writeln!(page, "{}: {}", power.name(), sentences(power.abilities())).unwrap();
    }
    insta::assert_snapshot!(page);
}

#[test]
fn what_no_classic_card_does_is_worded_too() {
    let cases = [
        (
            r#"on = "attacked", target = "opponent", only = { tier = 1 }, destroy = true"#,
            "After this is attacked, destroy the attacker (if it is a minion of tier 1).",
        ),
        (
            r#"on = "death", of = "neighbour", if = "elemental", attach = "golden plants""#,
            "When an adjacent elemental dies, attach \"golden plants\" to this.",
        ),
        (
            r#"on = "start", target = "rightmost-enemies", count = 2, buff = [-1, -2], lose = "taunt""#,
            "At the start of combat, give the 2 rightmost enemy minions -1/-2, and make them lose taunt.",
        ),
        (
            r#"on = "attack", target = "opponent", buff = [{ amount = -2, per = "health" }, 0]"#,
            "When this attacks, make the target lose attack equal to twice this minion's health.",
        ),
        (
            r#"on = "aura", target = "enemies", only = { has = "taunt", lacks = ["reborn", "cleave"] }, gain = "cannot attack""#,
            "Each enemy minion with taunt but without reborn or cleave has \"cannot attack\".",
        ),
        (
            r#"on = "kill", summon = { dead = { legendary = false }, golden = true }, times = 3"#,
            "When this kills an enemy, summon a fresh golden copy of the first non-legendary friendly minion that died, 3 times.",
        ),
        (
            r#"on = "death", summon = "Imp", count = { per = "enemy", only = "all" }, for-enemy = true, gain = "taunt", attack-now = true"#,
            "When this dies, summon a number of copies of Imp equal to the number of enemy minions of every tribe for the enemy, give them taunt and make them attack immediately.",
        ),
    ];
    for (ability, expected) in cases {
        let cards = CardSet::classic().load(&with_ability(ability)).unwrap();
        let abilities = cards.card_named("X").unwrap().abilities();
        assert_eq!(sentences(abilities), expected);
    }
}

#[test]
fn each_trigger_has_a_name_that_loads_and_a_wording_of_its_own() {
    use Trigger::*;
    let mut seen = BTreeMap::new();
    for trigger in [
        Start,
        Summon,
        Attack,
        AfterAttack,
        Attacked,
        Damaged,
        ShieldLost,
        Kill,
        AttackKill,
        Overkill,
        Death,
        AfterDeath,
        Aura,
    ] {
        let of = if trigger == AfterDeath {
            "friend"
        } else {
            "self"
        };
        let ability =
            format!(r#"on = "{trigger}", of = "{of}", target = "friends", buff = [1, 1]"#);
        let cards = CardSet::classic().load(&with_ability(&ability)).unwrap();
        let wording = sentences(cards.card_named("X").unwrap().abilities());
        assert_eq!(seen.insert(wording, trigger), None, "{trigger}");
    }
}

#[test]
fn an_ability_that_would_not_compile_is_still_worded() {
    let cases: [(Action, &str); 3] = [
        (Buff::new(0, 0).into(), "Leave this unchanged."),
        (Damage::new(3).into(), "Deal 3 damage to this."),
        (
            Action::RepeatDeaths(u32::MAX),
            "Friendly death abilities run 2147483648 times.",
        ),
    ];
    for (action, expected) in cases {
        assert_eq!(Ability::new(Trigger::Aura, action).to_string(), expected);
    }
}

#[test]
fn names_in_a_wording_cannot_drive_a_terminal() {
    let ability = Ability::new(Trigger::Death, Summon::card("Imp\u{1b}[2J"));
    assert_eq!(
        ability.to_string(),
        r"When this dies, summon an Imp\u{1b}[2J."
    );
}
