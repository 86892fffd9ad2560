//! What an order is judged by.

use std::fmt;

use sim_core::{Estimate, Side};

use crate::field::Pairing;
use crate::{Matchup, Odds, Outcome, Verdict};

/// What makes one order better than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// The chance of a win.
    #[default]
    Win,
    /// The chance that the hero lives. If its health is not given, any loss counts as lethal.
    Survive,
    /// The [mean damage](Odds::mean_damage): dealt less taken.
    Damage,
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Objective::Win => "win",
            Objective::Survive => "survive",
            Objective::Damage => "damage",
        })
    }
}

impl Objective {
    /// What one battle is worth to the first side. An unfinished one is worth 0.
    pub(super) fn worth(self, matchup: &Matchup, outcome: Outcome, damage: i32) -> i32 {
        match self {
            Objective::Win => (outcome.verdict() == Verdict::Win).into(),
            Objective::Survive => {
                let health = matchup.board(Side::First).health().unwrap_or(1);
                let lives = i64::from(health) + i64::from(damage) > 0;
                (lives || matchup.cannot_die(Side::First)).into()
            }
            Objective::Damage => damage,
        }
    }

    /// The objective under the odds of some order of the given board.
    pub(super) fn measure(self, given: &[Pairing], odds: &Odds) -> Measure {
        let odds = odds.headline();
        if self != Objective::Damage {
            let counts = |outcome, damage| self.worth(&given[0].matchup, outcome, damage) > 0;
            return odds.estimate_with_damage(counts).into();
        }
        let value = odds.mean_damage();
        let reach = odds.mean_damage_margin();
        let [least, most] = Outcome::EXTREMES.map(|extreme| {
            let unfinished = |(pairing, (share, odds)): (&Pairing, (f64, &Odds))| {
                share * odds.unfinished() * f64::from(pairing.matchup.damage(extreme))
            };
            (given.iter().zip(odds.opponents()).map(unfinished)).sum::<f64>()
        });
        Measure {
            value,
            low: value - reach + least,
            high: value + reach + most,
        }
    }
}

/// The objective under one order, with its interval.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Measure {
    pub(super) value: f64,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl From<Estimate> for Measure {
    fn from(chance: Estimate) -> Self {
        Self {
            value: chance.value(),
            low: chance.interval().low(),
            high: chance.interval().high(),
        }
    }
}
