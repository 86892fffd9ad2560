//! Without threads or a clock, the caller does all the work.

use std::ops::Range;

use super::{Played, sample_alone};
use crate::{Simulation, Tally};

pub(super) struct Workers;

impl Workers {
    pub(super) fn time_used(&self) -> f64 {
        0.0
    }

    pub(super) fn sample<S: Simulation>(
        &self,
        simulation: &S,
        seed: u64,
        trials: Range<u64>,
        tally: &mut impl Tally<S::Outcome>,
    ) -> Played {
        sample_alone(simulation, seed, trials, tally)
    }

    pub(super) fn map<I, R>(&self, items: &[I], job: impl Fn(&I) -> R) -> Vec<R> {
        items.iter().map(job).collect()
    }
}
