//! A whole run: how long it goes on, and who hears of its progress.

use std::ops::ControlFlow;
#[cfg(feature = "threads")]
use std::time::Duration;

#[cfg(feature = "threads")]
use super::workers::Workers;
use crate::{Simulation, Tally};

const DEFAULT_TRIALS: u64 = 10_000;
#[cfg(feature = "threads")]
const MAX_THREADS: usize = 1024;

/// Plays trials `0..n` of a game, on all cores, until a rule says to stop.
///
/// With no rule set it plays 10,000 trials. With several, the first to be met ends the run. The
/// rules are checked at fixed counts, so the thread count never changes a result, except for how
/// far a run gets in a given time.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Sampler {
    seed: u64,
    trials: Option<u64>,
    precision: Option<f64>,
    #[cfg(feature = "threads")]
    time: Option<Duration>,
    #[cfg(feature = "threads")]
    threads: Option<usize>,
}

/// A setting that a [`Sampler`] cannot run with.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SamplerError {
    /// No trials were asked for.
    #[error("expected at least 1 trial, found 0")]
    NoTrials,
    /// The precision is not a positive number.
    #[error("expected a precision above 0, such as 0.005, found {0}")]
    Precision(f64),
    /// No time was allowed.
    #[error("expected a time above 0, found 0")]
    NoTime,
    /// The thread count is out of range.
    #[error("expected 1 to 1024 threads, found {0}")]
    Threads(usize),
}

/// How far a run has come.
#[derive(Debug)]
pub struct Progress<'a, T> {
    tally: &'a T,
    trials: u64,
    fraction: f64,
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

    /// About how much of the run is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }
}

impl Sampler {
    /// 10,000 trials from seed 0, on all cores.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the seed.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Stops after exactly this many trials.
    ///
    /// # Errors
    ///
    /// If `trials` is 0.
    pub fn with_trials(mut self, trials: u64) -> Result<Self, SamplerError> {
        if trials == 0 {
            return Err(SamplerError::NoTrials);
        }
        self.trials = Some(trials);
        Ok(self)
    }

    /// Stops once the tally's [margin](Tally::margin) is at most `half_width`.
    ///
    /// Halving the margin takes four times the trials.
    ///
    /// # Errors
    ///
    /// If `half_width` is not a finite number above 0.
    pub fn with_precision(mut self, half_width: f64) -> Result<Self, SamplerError> {
        if !(half_width.is_finite() && half_width > 0.0) {
            return Err(SamplerError::Precision(half_width));
        }
        self.precision = Some(half_width);
        Ok(self)
    }

    /// Stops after about this long, and at least one trial.
    ///
    /// # Errors
    ///
    /// If `time` is zero.
    #[cfg(feature = "threads")]
    pub fn with_time(mut self, time: Duration) -> Result<Self, SamplerError> {
        if time.is_zero() {
            return Err(SamplerError::NoTime);
        }
        self.time = Some(time);
        Ok(self)
    }

    /// Uses this many threads, the caller's included, and not `rayon`'s current pool.
    ///
    /// # Errors
    ///
    /// If `threads` is not between 1 and 1024.
    #[cfg(feature = "threads")]
    pub fn with_threads(mut self, threads: usize) -> Result<Self, SamplerError> {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(SamplerError::Threads(threads));
        }
        self.threads = Some(threads);
        Ok(self)
    }

    /// Plays the run.
    pub fn run<S, T>(&self, simulation: &S) -> T
    where
        S: Simulation + Sync,
        T: Tally<S::Outcome> + Send,
    {
        // With nobody to report to and no margin to watch, the threads need never wait.
        let first_check = match self.precision {
            Some(_) => next_check(0),
            None => u64::MAX,
        };
        self.run_from(simulation, first_check, |_| ControlFlow::Continue(()))
    }

    /// Plays the run, and calls `watch` on the caller's thread at each check. Returning
    /// [`ControlFlow::Break`] cancels the run, and the tally then holds the trials so far.
    pub fn run_with<S, T>(
        &self,
        simulation: &S,
        watch: impl FnMut(&Progress<'_, T>) -> ControlFlow<()>,
    ) -> T
    where
        S: Simulation + Sync,
        T: Tally<S::Outcome> + Send,
    {
        self.run_from(simulation, next_check(0), watch)
    }

    /// Calls `job` for each item on this sampler's threads, and returns the results in order.
    ///
    /// This suits many small runs, each a call to [`sample_range`](crate::sample_range).
    pub fn map<I: Sync, R: Send>(&self, items: &[I], job: impl Fn(&I) -> R + Sync) -> Vec<R> {
        #[cfg(feature = "threads")]
        return Workers::new(self.threads, None).map(items, job);
        #[cfg(not(feature = "threads"))]
        items.iter().map(job).collect()
    }

    fn run_from<S, T>(
        &self,
        simulation: &S,
        mut check: u64,
        mut watch: impl FnMut(&Progress<'_, T>) -> ControlFlow<()>,
    ) -> T
    where
        S: Simulation + Sync,
        T: Tally<S::Outcome> + Send,
    {
        #[cfg(feature = "threads")]
        let workers = Workers::new(self.threads, self.time);
        let limit = self.trial_limit();
        let mut tally = T::default();
        let mut trials = 0;
        loop {
            let range = trials..check.min(limit);
            #[cfg(feature = "threads")]
            let (end, by_time) = {
                let end = workers.sample(simulation, self.seed, range, &mut tally);
                (end, workers.time_used())
            };
            #[cfg(not(feature = "threads"))]
            let (end, by_time) = {
                super::sample_range(simulation, self.seed, range.clone(), &mut tally);
                (range.end, 0.0)
            };
            trials = end;
            // The margin falls as the square root of the trials.
            let by_precision = self.precision.map_or(0.0, |p| (p / tally.margin()).powi(2));
            let by_count = trials as f64 / limit as f64;
            let progress = Progress {
                tally: &tally,
                trials,
                fraction: by_count.max(by_precision).max(by_time).min(1.0),
            };
            let cancelled = watch(&progress).is_break();
            if cancelled || trials == limit || by_precision >= 1.0 || by_time >= 1.0 {
                return tally;
            }
            check = next_check(trials);
        }
    }

    fn trial_limit(&self) -> u64 {
        let open_ended = self.precision.is_some();
        #[cfg(feature = "threads")]
        let open_ended = open_ended || self.time.is_some();
        let default = if open_ended { u64::MAX } else { DEFAULT_TRIALS };
        self.trials.unwrap_or(default)
    }
}

/// Checks come a quarter further on each time, which bounds both the waiting between threads and
/// the overshoot past a precision. Seeded results depend on these counts.
fn next_check(trials: u64) -> u64 {
    trials.saturating_add((trials / 4).clamp(256, 1 << 19))
}
