//! One card's worth as one of its stats or numbers changes.

use std::fmt;

use sim_core::text::printable;

use super::{BalanceError, Effect};
use crate::cards::Card;
use crate::names;

/// A default sweep takes this many steps each way.
const STEPS: i32 = 6;
const ATTACK: &str = "attack";
const HEALTH: &str = "health";

/// A card's attack, its health or one of its numbers.
pub(super) struct Stat {
    pub(super) name: String,
    pub(super) value: i32,
}

impl Stat {
    pub(super) fn of(card: &Card, name: &str) -> Result<Self, BalanceError> {
        let body = [(ATTACK, card.attack()), (HEALTH, card.health())];
        let stats = Vec::from_iter(body.into_iter().chain(card.numbers()));
        match stats.iter().find(|(known, _)| names::same(known, name)) {
            Some(&(name, value)) => Ok(Self {
                name: name.to_owned(),
                value,
            }),
            None => Err(BalanceError::UnknownStat {
                found: name.to_owned(),
                known: stats.iter().map(|&(name, _)| name.to_owned()).collect(),
            }),
        }
    }

    pub(super) fn set(&self, card: Card, value: i32) -> Card {
        let (attack, health) = (card.attack(), card.health());
        match self.name.as_str() {
            ATTACK => card.with_stats(value, health),
            HEALTH => card.with_stats(attack, value),
            number => card.with_number(number, value),
        }
    }

    /// Even steps round the value, wide enough to reach 0, and none past it.
    pub(super) fn nearby_values(&self) -> Vec<i32> {
        let step = self.value.unsigned_abs().div_ceil(STEPS as u32).max(1) as i32;
        let allowed = match self.value {
            ..0 => i32::MIN..=0,
            _ => i32::from(self.name == HEALTH)..=i32::MAX,
        };
        let values = (-STEPS..=STEPS).map(|n| self.value.saturating_add(step.saturating_mul(n)));
        let values = values.map(|value| value.clamp(*allowed.start(), *allowed.end()));
        values.collect()
    }
}

/// What a sweep changes, and to which values.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SweepPlan {
    pub(super) card: String,
    pub(super) stat: String,
    pub(super) current: i32,
    pub(super) values: Vec<i32>,
}

/// A card's effect at each value of one stat or number. It prints as a sentence on where it is fair.
///
/// Each effect is the one that a study of the set would find, on the same deals, after that edit.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub(super) plan: SweepPlan,
    pub(super) steps: Vec<(i32, Effect)>,
}

impl Sweep {
    /// The card's name.
    pub fn card(&self) -> &str {
        &self.plan.card
    }

    /// `attack`, `health`, or the number's name.
    pub fn stat(&self) -> &str {
        &self.plan.stat
    }

    /// The value that the set has.
    pub fn current(&self) -> i32 {
        self.plan.current
    }

    /// Each value, from the lowest, with the card's effect there.
    pub fn steps(&self) -> &[(i32, Effect)] {
        &self.steps
    }

    /// The step whose effect is nearest to 0, or of several the nearest to the current value.
    pub fn fairest(&self) -> Option<(i32, Effect)> {
        let distance = |value: i32| value.abs_diff(self.current());
        self.steps.iter().copied().min_by(|a, b| {
            let by_effect = a.1.value().abs().total_cmp(&b.1.value().abs());
            by_effect.then(distance(a.0).cmp(&distance(b.0)))
        })
    }

    /// Where the line through the steps crosses 0, or of several places the nearest to the current
    /// value. Failing that it is the fairest value, if its interval holds 0.
    pub fn fair_at(&self) -> Option<f64> {
        let crossings = self.steps.windows(2).filter_map(|pair| {
            let [(from, before), (to, after)] =
                [pair[0], pair[1]].map(|(value, effect)| (f64::from(value), effect.value()));
            (before * after < 0.0).then(|| from + (to - from) * before / (before - after))
        });
        let distance = |value: &f64| (value - f64::from(self.current())).abs();
        let nearest = crossings.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let fairest = self.fairest().filter(|(_, effect)| !effect.is_clear());
        nearest.or(fairest.map(|(value, _)| value.into()))
    }
}

impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (card, stat) = (printable(self.card()), printable(self.stat()));
        match (self.fair_at(), self.fairest()) {
            (Some(at), _) => write!(f, "{card} is fair at {stat} {at:.1}.")?,
            (None, Some((_, effect))) => {
                let fault = if effect.value() > 0.0 {
                    "strong"
                } else {
                    "weak"
                };
                write!(f, "{card} is too {fault} at every {stat} tried.")?;
            }
            (None, None) => {}
        }
        match self.fairest() {
            Some((value, effect)) => {
                let interval = effect.interval_in_points();
                write!(f, " The fairest is {value}: {effect} points ({interval}).")
            }
            None => Ok(()),
        }
    }
}
