//! What the solver found.

use std::collections::BTreeMap;

use crate::Estimate;

/// A game that can revisit a state never drains. It counts as solved with less than this left.
pub(super) const NEGLIGIBLE: f64 = 1e-12;

/// Underflow must not make a possible outcome look impossible.
#[inline]
pub(super) fn scale(mass: f64, factor: f64) -> f64 {
    (mass * factor).max(f64::MIN_POSITIVE)
}

/// The probability of each outcome of a game, or proven bounds on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution<O> {
    pub(super) outcomes: BTreeMap<O, f64>,
    /// The mass of games that hit a limit of the game's own.
    pub(super) at_limit: f64,
    /// The mass that the solver did not follow to the end.
    pub(super) dropped: f64,
    pub(super) states: u64,
    pub(super) branches: u64,
}

impl<O> Solution<O> {
    /// Whether the solver followed everything, to within 1e-12 of the mass. If not, its figures
    /// are lower bounds.
    pub fn is_exact(&self) -> bool {
        self.dropped < NEGLIGIBLE
    }

    /// Each outcome that was reached, in order, with its probability.
    pub fn outcomes(&self) -> impl Iterator<Item = (&O, f64)> {
        self.outcomes.iter().map(|(outcome, &mass)| (outcome, mass))
    }

    /// The probability left without an outcome: games that hit a limit, and those that the solver
    /// did not follow. With the outcomes it sums to 1.
    pub fn unfinished(&self) -> f64 {
        self.at_limit + self.dropped
    }

    /// The part of [`unfinished`](Self::unfinished) that is proven to hit one of the game's limits.
    pub fn at_limit(&self) -> f64 {
        self.at_limit
    }

    /// The chance of an outcome that passes `test`, with proven bounds.
    pub fn estimate(&self, mut test: impl FnMut(&O) -> bool) -> Estimate {
        let (mut hit, mut miss) = (0.0, 0.0);
        for (outcome, mass) in self.outcomes() {
            *(if test(outcome) { &mut hit } else { &mut miss }) += mass;
        }
        Estimate::proven(hit, self.unfinished(), miss)
    }

    /// How many states were stepped from.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// How much of the budget of branches was spent.
    pub fn branches(&self) -> u64 {
        self.branches
    }
}
