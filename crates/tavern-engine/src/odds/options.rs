//! Choosing between solving and sampling.

use sim_core::{Sampler, Solver};

/// The work of sampling when no size was asked for: under five seconds on one thread, and far more
/// than a late board takes.
const DEFAULT_MAX_WORK: u64 = 30_000_000;
const DEFAULT_MAX_STATES: usize = 2_000_000;
const BRANCHES_PER_STATE: u64 = 30;
/// However few states are held, a battle needs branches for each of its steps.
const MIN_BRANCHES: u64 = 1_000_000;

/// Whether to solve a matchup or to sample it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Solve if that is cheap, and otherwise sample. The choice depends on the matchup alone.
    /// A sampler with no stopping rule is held to a [budget of work](crate::Odds::is_cut_short).
    #[default]
    Auto,
    /// Always sample.
    Sample,
    /// Always solve. Past the [budget](OddsOptions::with_max_states), give proven bounds, and an
    /// [estimate](crate::Odds::sampled_estimate) sampled as `Auto` would.
    Solve,
}

/// How to find odds. The default solves what is cheap, and otherwise samples 10,000 battles from
/// seed 0 on all cores.
///
/// ```
/// use tavern_engine::sim_core::Sampler;
/// use tavern_engine::{CardSet, Matchup, OddsOptions, Strategy};
///
/// let text = "* Kaboom Bot\n* Rat Pack\nvs\n* Harvest Golem\n* Mecharoo";
/// let matchup = Matchup::parse(text, &CardSet::classic())?;
/// let options = OddsOptions::new()
///     .with_strategy(Strategy::Sample)
///     .with_sampler(Sampler::new().with_seed(7).with_precision(0.005)?);
/// assert!(matchup.odds_with(&options).win().interval().half_width() <= 0.005);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct OddsOptions {
    pub(crate) strategy: Strategy,
    pub(crate) sampler: Sampler,
    pub(crate) max_states: usize,
}

impl Default for OddsOptions {
    fn default() -> Self {
        Self {
            strategy: Strategy::Auto,
            sampler: Sampler::new(),
            max_states: DEFAULT_MAX_STATES,
        }
    }
}

impl OddsOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets whether to solve or to sample.
    pub fn with_strategy(mut self, strategy: Strategy) -> Self {
        self.strategy = strategy;
        self
    }

    /// Sets the seed, the threads, and when sampling stops.
    pub fn with_sampler(mut self, sampler: Sampler) -> Self {
        self.sampler = sampler;
        self
    }

    /// Sets the budget of [`Strategy::Solve`]: the states held at once, at least 1. The time
    /// allowed grows in proportion. The default of 2 million stays under 1 GiB.
    pub fn with_max_states(mut self, states: usize) -> Self {
        self.max_states = states;
        self
    }

    pub(crate) fn max_branches(&self) -> u64 {
        let branches = (self.max_states as u64).saturating_mul(BRANCHES_PER_STATE);
        branches.max(MIN_BRANCHES)
    }

    pub(super) fn solver(&self) -> Solver {
        Solver::new()
            .with_max_states(self.max_states)
            .with_max_branches(self.max_branches())
    }

    /// The sampler, held to a budget of work unless the caller chose the run's size.
    pub(super) fn budgeted_sampler(&self) -> Sampler {
        if self.sampler.has_stopping_rule() {
            self.sampler.clone()
        } else {
            self.sampler.clone().with_max_work(DEFAULT_MAX_WORK)
        }
    }
}
