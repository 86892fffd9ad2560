//! A matchup that has been read, and all that can be asked of it.

use std::fmt::Display;

use serde::Serialize;
use tavern_engine::data::{BestOrderData, MatchupData, OddsData};
use tavern_engine::replay::{Finder, StoredReplay};
use tavern_engine::sim_core::text::quoted;
use tavern_engine::{Objective, Side, Verdict, replay};
use tavern_live::{Entry, Input};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cards::Cards;
use crate::fault::{Fault, ids};
use crate::options::Options;
use crate::to_json;

/// Two boards with their set.
#[wasm_bindgen]
pub(crate) struct Matchup(Entry);

#[wasm_bindgen]
impl Matchup {
    /// The name of the set that a text asks for.
    pub fn rules_of(text: &str) -> Result<String, Fault> {
        Ok(Input::new(text)?.set()?.name().to_owned())
    }

    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, cards: &Cards, lenient: bool) -> Result<Self, Fault> {
        let input = Input::new(text)?;
        let entry = input.matchup(&cards.set).map_err(|error| {
            let other = input.other_set(&cards.set, &error);
            let mut fault = Fault::from(error);
            let hint = other.map(|name| format!("that is in another set, `rules {name}`"));
            fault.hint = hint.map(Box::from).or(fault.hint);
            fault
        })?;
        Ok(Self(if lenient { entry } else { entry.strict()? }))
    }

    pub fn label(&self) -> Option<String> {
        self.0.scenario().label().map(str::to_owned)
    }

    pub fn unsupported(&self) -> Vec<String> {
        ids(self.0.unsupported())
    }

    pub fn convert(&self) -> Result<String, Fault> {
        let (scenario, rules) = (self.0.scenario(), self.0.set().name());
        let battle = scenario.matchup().battle();
        let fighters = |side| {
            let fighters = battle.minions(side).map(|fighter| Shown {
                attack: fighter.attack(),
                health: fighter.health(),
                keywords: (self.0.set().cards().keyword_names(fighter.keywords())).collect(),
            });
            fighters.collect()
        };
        to_json(&Conversion {
            data: MatchupData::from(scenario).with_rules(rules),
            notation: format!("rules {rules}\n{scenario}"),
            shown: Sides {
                first: fighters(Side::First),
                second: fighters(Side::Second),
            },
            warnings: scenario.warnings().iter().map(Fault::from).collect(),
        })
    }

    pub fn odds(&self, options: Options) -> Result<String, Fault> {
        let odds = self.0.matchup().odds_with(&options.0);
        to_json(&OddsData::new(&odds, self.0.scenario().actual()))
    }

    pub fn best_order(&self, objective: &str, options: Options) -> Result<String, Fault> {
        let objectives = [Objective::Win, Objective::Survive, Objective::Damage];
        let objective = named(objective, objectives)?;
        let best = self.0.matchup().optimize_with(objective, &options.0);
        to_json(&BestOrderData::new(&best, objective))
    }

    pub fn replay(&self, seed: u64, battle: u64) -> Replay {
        Replay(replay::Replay::seeded(self.0.matchup(), seed, battle))
    }

    pub fn find_replay(&self, seed: u64, outcome: &str) -> Result<Replay, Fault> {
        let verdict = named(outcome, [Verdict::Win, Verdict::Tie, Verdict::Loss])?;
        let finder = Finder::new().with_seed(seed);
        Ok(Replay(finder.find(self.0.matchup(), verdict)?))
    }
}

/// The choice that prints as `name`.
fn named<T: Display>(name: &str, choices: [T; 3]) -> Result<T, Fault> {
    (choices.into_iter().find(|it| it.to_string() == name))
        .ok_or_else(|| Fault::new(format_args!("there is no {}", quoted(name))))
}

/// One battle.
#[wasm_bindgen]
pub(crate) struct Replay(replay::Replay);

#[wasm_bindgen]
impl Replay {
    pub fn json(&self) -> Result<String, Fault> {
        to_json(&StoredReplay::from(&self.0))
    }

    pub fn html(&self, title: &str) -> String {
        self.0.to_html(title)
    }
}

#[derive(Serialize)]
struct Conversion<'a> {
    data: MatchupData,
    notation: String,
    shown: Sides<'a>,
    warnings: Vec<Fault>,
}

#[derive(Serialize)]
struct Sides<'a> {
    first: Vec<Shown<'a>>,
    second: Vec<Shown<'a>>,
}

/// A minion as the battle begins, with auras.
#[derive(Serialize)]
struct Shown<'a> {
    attack: i32,
    health: i32,
    keywords: Vec<&'a str>,
}
