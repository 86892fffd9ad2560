//! Monte Carlo sampling, in two layers: a range of trials on the calling thread, and whole runs.

mod progress;
mod sampler;
mod tally;
#[cfg_attr(not(feature = "threads"), path = "alone.rs")]
mod workers;

use std::ops::Range;

pub use progress::Progress;
pub use sampler::{Sampler, SamplerError};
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
    sample_alone(simulation, seed, trials, tally);
}

fn sample_alone<S: Simulation>(
    simulation: &S,
    seed: u64,
    trials: Range<u64>,
    tally: &mut impl Tally<S::Outcome>,
) -> Played {
    let mut player = Player::new(simulation, seed);
    player.play(trials.clone(), tally);
    Played {
        trials: trials.end.saturating_sub(trials.start),
        work: player.work_done(),
    }
}

/// One thread's memory for the trials of a run.
struct Player<'a, S: Simulation> {
    simulation: &'a S,
    seed: u64,
    state: S::State,
    scratch: S::Scratch,
}

impl<'a, S: Simulation> Player<'a, S> {
    #[inline]
    fn new(simulation: &'a S, seed: u64) -> Self {
        Self {
            simulation,
            seed,
            state: simulation.start(),
            scratch: S::Scratch::default(),
        }
    }

    fn play(&mut self, trials: Range<u64>, tally: &mut impl Tally<S::Outcome>) {
        let (simulation, seed) = (self.simulation, self.seed);
        for trial in trials {
            simulation.restart(&mut self.state);
            let mut chance = Seeded::new(seed, trial);
            tally.record(simulation.play(&mut self.state, &mut self.scratch, &mut chance));
        }
    }

    fn work_done(&self) -> u64 {
        self.simulation.work_done(&self.scratch)
    }
}

/// A number of trials, and the work that they took.
#[derive(Clone, Copy, Default)]
struct Played {
    trials: u64,
    work: u64,
}

impl Played {
    fn work_per_trial(self) -> u64 {
        self.work.div_ceil(self.trials.max(1))
    }

    fn add(&mut self, more: Played) {
        self.trials += more.trials;
        self.work = self.work.saturating_add(more.work);
    }
}
