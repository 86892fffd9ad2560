//! Counting outcomes.

use std::collections::BTreeMap;

use crate::Estimate;
use crate::estimate::Z_95;

/// Counts of how games ended. The default is empty.
///
/// The result must not depend on the order of records and merges, so count in integers.
pub trait Tally<O>: Default {
    /// Counts one game. `None` is an unfinished one.
    fn record(&mut self, outcome: Option<O>);

    /// Adds the games of another tally.
    fn merge(&mut self, other: Self);

    /// The largest [margin](Estimate::margin) among the chances that matter, to which
    /// [`Sampler::with_precision`](crate::Sampler::with_precision) holds a run.
    ///
    /// It must shrink toward 0 as games are added, so it leaves out the width that unfinished
    /// games add.
    fn margin(&self) -> f64;
}

/// A [`Tally`] for any ordered outcome: how often each came up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts<O> {
    counts: BTreeMap<O, u64>,
    unfinished: u64,
    trials: u64,
}

impl<O> Counts<O> {
    /// How many games were played.
    pub fn trials(&self) -> u64 {
        self.trials
    }

    /// How many of them hit a limit.
    pub fn unfinished(&self) -> u64 {
        self.unfinished
    }

    /// Each outcome that came up, in order, with its count.
    pub fn outcomes(&self) -> impl Iterator<Item = (&O, u64)> {
        self.counts.iter().map(|(outcome, &count)| (outcome, count))
    }

    /// The chance of an outcome that passes `test`.
    pub fn estimate(&self, mut test: impl FnMut(&O) -> bool) -> Estimate {
        let hits = self.outcomes().filter(|(outcome, _)| test(outcome));
        let hits = hits.map(|(_, count)| count).sum();
        Estimate::sampled(hits, self.unfinished, self.trials)
    }
}

impl<O> Default for Counts<O> {
    fn default() -> Self {
        Self {
            counts: BTreeMap::new(),
            unfinished: 0,
            trials: 0,
        }
    }
}

impl<O: Ord> Tally<O> for Counts<O> {
    fn record(&mut self, outcome: Option<O>) {
        self.trials += 1;
        match outcome {
            Some(outcome) => *self.counts.entry(outcome).or_default() += 1,
            None => self.unfinished += 1,
        }
    }

    fn merge(&mut self, other: Self) {
        self.trials += other.trials;
        self.unfinished += other.unfinished;
        for (outcome, count) in other.counts {
            *self.counts.entry(outcome).or_default() += count;
        }
    }

    /// Holds for an [estimate](Counts::estimate) of any set of outcomes, and not only of each one.
    fn margin(&self) -> f64 {
        // A Wilson interval reaches farthest from a share this much above a half, and reaches just
        // that far. If one outcome has a greater share, no set is nearer to that one than it is.
        let farthest = Z_95 / (2.0 * (self.trials as f64).sqrt());
        let commonest = self.counts.values().copied();
        let commonest =
            Estimate::sampled(commonest.fold(self.unfinished, u64::max), 0, self.trials);
        if commonest.value() > 0.5 + farthest {
            commonest.margin()
        } else {
            farthest.min(1.0)
        }
    }
}
