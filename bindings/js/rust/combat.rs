//! A tracker's battle, sampled a batch at a time.

use tavern_engine::LongRun;
use tavern_live::LiveSet;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cards::Cards;
use crate::fault::{Fault, ids};

/// An input in Firestone's format that has been read.
#[wasm_bindgen]
pub(crate) struct Combat {
    run: LongRun,
    unsupported: Vec<String>,
}

#[wasm_bindgen]
impl Combat {
    /// The name of the set that such an input asks for, as with `Matchup`.
    pub fn rules_of() -> String {
        LiveSet::latest().name().to_owned()
    }

    #[wasm_bindgen(constructor)]
    pub fn new(json: &str, cards: &Cards, lenient: bool) -> Result<Self, Fault> {
        let live = (cards.set.live()).ok_or_else(|| Fault::not_live(cards.set.name()))?;
        let combat = match lenient {
            true => live.read_firestone_leniently(json)?,
            false => live.read_firestone(json)?,
        };
        Ok(Self {
            run: LongRun::new(combat.matchup().clone()),
            unsupported: ids(combat.unsupported()),
        })
    }

    pub fn unsupported(&self) -> Vec<String> {
        self.unsupported.clone()
    }

    /// Plays battles `from` up to `to` of the run. Each outcome that came up gives three numbers:
    /// its damage, which is negative if taken, 1 if that is lethal, and its count.
    pub fn sample(&self, seed: u64, from: u64, to: u64) -> Vec<f64> {
        let (matchup, tally) = (self.run.matchup(), self.run.sample(seed, from..to));
        let rows = tally.outcomes().flat_map(|(outcome, count)| {
            let (damage, lethal) = (matchup.damage(outcome), matchup.is_lethal(outcome));
            [damage.into(), lethal.into(), count as f64]
        });
        rows.collect()
    }
}
