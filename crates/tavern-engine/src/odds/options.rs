//! Choosing between solving and sampling.

use std::ops::ControlFlow;

use sim_core::{Sampler, Solver};

use super::solve::{quick_solve, solve_watched};
use crate::{Matchup, Odds};

const DEFAULT_MAX_STATES: usize = 2_000_000;
const BRANCHES_PER_STATE: u64 = 30;
/// However few states are held, a battle needs branches for each of its steps.
const MIN_BRANCHES: u64 = 1_000_000;

/// Whether to solve a matchup or to sample it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Solve if that is cheap, and otherwise sample. The choice depends on the matchup alone.
    #[default]
    Auto,
    /// Always sample.
    Sample,
    /// Always solve. Past the [budget](OddsOptions::with_max_states), give proven bounds.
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
}

impl Matchup {
    /// The odds: exact if that is cheap, and otherwise from 10,000 battles.
    pub fn odds(&self) -> Odds {
        self.odds_with(&OddsOptions::new())
    }

    /// The odds, found as `options` say.
    pub fn odds_with(&self, options: &OddsOptions) -> Odds {
        self.odds_watched(options, |_| ControlFlow::Continue(()))
    }

    /// As [`odds_with`](Self::odds_with), calling `watch` now and then on the caller's thread with
    /// about how much is done, from 0 to 1.
    ///
    /// Returning [`ControlFlow::Break`] cancels the work. The odds are then those of the battles
    /// so far, or the bounds proven so far.
    pub fn odds_watched(
        &self,
        options: &OddsOptions,
        mut watch: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Odds {
        match options.strategy {
            Strategy::Auto => {
                quick_solve(self).unwrap_or_else(|| self.sample(&options.sampler, &mut watch))
            }
            Strategy::Sample => self.sample(&options.sampler, &mut watch),
            Strategy::Solve => solve_watched(self, options, &mut watch),
        }
    }

    fn sample(&self, sampler: &Sampler, watch: &mut dyn FnMut(f64) -> ControlFlow<()>) -> Odds {
        let tally = sampler.run_with(self, |progress| watch(progress.fraction()));
        Odds {
            seed: Some(sampler.seed()),
            ..Odds::from_tally(self, &tally)
        }
    }
}
