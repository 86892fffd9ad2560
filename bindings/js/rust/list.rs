//! The list of what a card set holds.

use serde::Serialize;
use tavern_engine::CardSet;
use tavern_engine::cards::{Ability, Card, HeroPower};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cards::Cards;
use crate::fault::Fault;
use crate::to_json;

#[wasm_bindgen]
pub fn list(cards: &Cards) -> Result<String, Fault> {
    let set = cards.set.cards();
    to_json(&List {
        rules: cards.set.name(),
        cards: Vec::from_iter(set.cards().iter().map(|card| CardEntry::new(card, set))),
        passives: set.hero_powers().iter().map(PassiveEntry::new).collect(),
        warnings: &cards.warnings,
    })
}

#[derive(Serialize)]
struct List<'a> {
    rules: &'a str,
    cards: Vec<CardEntry<'a>>,
    passives: Vec<PassiveEntry<'a>>,
    warnings: &'a [Vec<Fault>],
}

#[derive(Serialize)]
struct CardEntry<'a> {
    name: &'a str,
    id: Option<&'a str>,
    tier: u32,
    tribes: Vec<&'a str>,
    pool: bool,
    /// From the plain form up.
    levels: Vec<Form<'a>>,
}

#[derive(Serialize)]
struct Form<'a> {
    attack: i32,
    health: i32,
    keywords: Vec<&'a str>,
    abilities: Vec<String>,
}

#[derive(Serialize)]
struct PassiveEntry<'a> {
    name: &'a str,
    id: Option<&'a str>,
    kind: Option<&'a str>,
    aliases: Vec<&'a str>,
    abilities: Vec<String>,
}

fn worded(abilities: &[Ability]) -> Vec<String> {
    abilities.iter().map(Ability::to_string).collect()
}

impl<'a> CardEntry<'a> {
    fn new(card: &'a Card, set: &'a CardSet) -> Self {
        let form = |level| {
            let form = card.to_level(level);
            Form {
                attack: form.attack(),
                health: form.health(),
                keywords: set.keyword_names(form.keywords()).collect(),
                abilities: worded(form.abilities()),
            }
        };
        Self {
            name: card.name(),
            id: card.id(),
            tier: card.tier(),
            tribes: card.tribes().collect(),
            pool: card.is_in_pool(),
            levels: (1..=card.levels()).map(form).collect(),
        }
    }
}

impl<'a> PassiveEntry<'a> {
    fn new(passive: &'a HeroPower) -> Self {
        Self {
            name: passive.name(),
            id: passive.id(),
            kind: passive.kind(),
            aliases: passive.aliases().collect(),
            abilities: worded(passive.abilities()),
        }
    }
}
