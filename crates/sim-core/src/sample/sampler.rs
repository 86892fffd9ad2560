//! A whole run: how long it goes on, and who hears of its progress.

use std::ops::ControlFlow;
#[cfg(feature = "threads")]
use std::time::Duration;

use super::workers::Workers;
use super::{Played, Progress, sample_alone};
use crate::{Simulation, Tally};

const DEFAULT_TRIALS: u64 = 10_000;
/// Less work than this is done sooner than another thread wakes.
const WORTH_SHARING: u64 = 2_000;
#[cfg(feature = "threads")]
const MAX_THREADS: usize = 1024;

/// Plays trials `0..n` of a game, on all cores, until a rule says to stop.
///
/// With no rule set it plays 10,000 trials. With several, the first to be met ends the run. The
/// rules are checked at fixed counts, so the thread count never changes a result, except for how
/// far a run gets in a given time. A panic in a trial stops every thread, and goes on in the caller.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Sampler {
    seed: u64,
    trials: Option<u64>,
    precision: Option<f64>,
    max_work: Option<u64>,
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

    /// Stops once the tally's [margin](Tally::margin) is at most `half_width`, so that no
    /// interval reaches farther than that from its estimate.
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

    /// Cuts the run short once its trials have done about this much
    /// [work](Simulation::work_done). Unlike a time, it gives the same result on every machine.
    ///
    /// A trial is never interrupted, and at least one is played.
    pub fn with_max_work(mut self, work: u64) -> Self {
        self.max_work = Some(work);
        self
    }

    /// Whether the run's size was chosen: by trials, precision, work or time.
    pub fn has_stopping_rule(&self) -> bool {
        self.trials.is_some() || self.max_work.is_some() || self.is_open_ended()
    }

    /// Stops after about this long, and at least one trial.
    ///
    /// The run starts threads of its own, so a busy `rayon` pool does not hold it up. It overruns
    /// by about a millisecond, or by one trial if that is longer, plus any wait for a free core.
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
        let workers = Workers::new(self.threads, None);
        #[cfg(not(feature = "threads"))]
        let workers = Workers;
        workers.map(items, job)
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
        #[cfg(not(feature = "threads"))]
        let workers = Workers;
        let limit = self.trial_limit();
        let (mut tally, mut played) = (T::default(), Played::default());
        loop {
            let range = played.trials..check.min(limit).min(self.next_work_check(played));
            let expected = (range.end - range.start).saturating_mul(played.work_per_trial());
            played.add(if (1..WORTH_SHARING).contains(&expected) {
                sample_alone(simulation, self.seed, range, &mut tally)
            } else {
                workers.sample(simulation, self.seed, range, &mut tally)
            });
            let Played { trials, work } = played;
            // The margin falls as the square root of the trials.
            let by_precision = self.precision.map_or(0.0, |p| (p / tally.margin()).powi(2));
            let by_time = workers.time_used();
            let by_count = trials as f64 / limit as f64;
            let by_work = (self.max_work).map_or(0.0, |most| work as f64 / most.max(1) as f64);
            let done = trials == limit || by_precision >= 1.0 || by_time >= 1.0;
            let progress = Progress {
                tally: &tally,
                trials,
                work,
                fraction: (by_count.max(by_precision).max(by_time).max(by_work)).min(1.0),
                cut_short: !done && by_work >= 1.0,
            };
            if watch(&progress).is_break() || done || progress.cut_short {
                return tally;
            }
            check = next_check(trials);
        }
    }

    /// Where the budget of work should run out, going by the trials so far. The run grows by a
    /// quarter at most, so that a rare and costly kind of trial shows itself before many are played.
    fn next_work_check(&self, played: Played) -> u64 {
        let Some(most) = self.max_work else {
            return u64::MAX;
        };
        let affordable = most.saturating_sub(played.work) / played.work_per_trial().max(1);
        (played.trials).saturating_add(affordable.min(played.trials / 4).max(1))
    }

    fn is_open_ended(&self) -> bool {
        #[cfg(feature = "threads")]
        if self.time.is_some() {
            return true;
        }
        self.precision.is_some()
    }

    fn trial_limit(&self) -> u64 {
        match self.trials {
            Some(trials) => trials,
            None if self.is_open_ended() => u64::MAX,
            None => DEFAULT_TRIALS,
        }
    }
}

/// Checks come a quarter further on each time, which bounds both the waiting between threads and
/// the overshoot past a precision. Seeded results depend on these counts.
fn next_check(trials: u64) -> u64 {
    trials.saturating_add((trials / 4).clamp(256, 1 << 19))
}
