//! What a watcher is told of a run.

/// How far a run has come.
#[derive(Debug)]
pub struct Progress<'a, T> {
    pub(super) tally: &'a T,
    pub(super) trials: u64,
    pub(super) work: u64,
    pub(super) fraction: f64,
    pub(super) cut_short: bool,
}

impl<T> Progress<'_, T> {
    /// The results so far.
    pub fn tally(&self) -> &T {
        self.tally
    }

    /// How many trials have been played.
    pub fn trials(&self) -> u64 {
        self.trials
    }

    /// The [work](crate::Simulation::work_done) that they took.
    pub fn work_done(&self) -> u64 {
        self.work
    }

    /// About how much of the run is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// Whether the run ends here because its [budget of work](crate::Sampler::with_max_work) ran
    /// out before any other rule was met.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }
}
