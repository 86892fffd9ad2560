//! Monte Carlo sampling, in two layers: a range of trials on the calling thread, and whole runs.

mod sampler;
mod tally;
#[cfg(feature = "threads")]
mod workers;

use std::ops::Range;

pub use sampler::{Progress, Sampler, SamplerError};
pub use tally::{Counts, Tally};

use crate::{Seeded, Simulation};

/// Plays these trials of the run with this `seed` on the calling thread, and adds them to `tally`.
///
/// It uses no pool, clock or lock, and allocates only if the game or the tally does. Each trial
/// depends on the seed and its own number alone, so the ranges of one run can be played anywhere,
/// in any order, and [merged](Tally::merge).
pub fn sample_range<S: Simulation>(
    simulation: &S,
    seed: u64,
    trials: Range<u64>,
    tally: &mut impl Tally<S::Outcome>,
) {
    let mut state = simulation.start();
    let mut scratch = S::Scratch::default();
    for trial in trials {
        simulation.restart(&mut state);
        let mut chance = Seeded::new(seed, trial);
        tally.record(simulation.play(&mut state, &mut scratch, &mut chance));
    }
}
