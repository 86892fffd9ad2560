//! Finding odds: by solving, by sampling, or by whichever suits.

use std::ops::ControlFlow;

use sim_core::{Sampler, Solver};

use super::Work;
use super::endings::{EndingTally, WithLimits};
use crate::{Matchup, Method, Odds, OddsOptions, Strategy};

/// What counts as cheap. A late board passes one limit or the other within a few steps.
const QUICK_STATES: usize = 750;
const QUICK_BRANCHES: u64 = 6_000;
/// A long solve's share of the progress. The estimate that may follow takes the rest.
const SOLVING_SHARE: f64 = 0.95;
/// Matchups whose quick solving is shared among the threads at once.
const BATCH: usize = 64;

/// Hears about how much is done, from 0 to 1, and may cancel.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

impl Matchup {
    /// The odds: exact if that is cheap, and otherwise from 10,000 battles, or
    /// [fewer](Odds::is_cut_short) if they are very long.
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
        quick_odds(self, options).unwrap_or_else(|| slow_odds(self, options, &mut watch))
    }
}

/// The odds of many matchups, each as [`Matchup::odds_with`] finds them, on `threads`.
pub(crate) fn odds_of_each<T: Sync>(
    items: &[T],
    job: impl Fn(&T) -> (Matchup, OddsOptions) + Sync,
    threads: &Sampler,
    watch: Watch<'_>,
) -> ControlFlow<(), Vec<Odds>> {
    // A quick solve uses one thread, so matchups share the threads. Sampling uses them all.
    let quick = |item: &T| {
        let (matchup, options) = job(item);
        quick_odds(&matchup, &options)
    };
    let mut all = Vec::with_capacity(items.len());
    for batch in items.chunks(BATCH) {
        for (item, solved) in batch.iter().zip(threads.map(batch, quick)) {
            let overall = |fraction| (all.len() as f64 + fraction) / items.len() as f64;
            let mut flow = watch(overall(0.0));
            flow?;
            let odds = solved.unwrap_or_else(|| {
                let (matchup, options) = job(item);
                slow_odds(&matchup, &options, &mut |fraction| {
                    flow = watch(overall(fraction));
                    flow
                })
            });
            flow?;
            all.push(odds);
        }
    }
    ControlFlow::Continue(all)
}

/// The exact odds and the branches that they took, if `solver` can afford them.
pub(crate) fn try_solve(matchup: &Matchup, solver: Solver) -> Option<(Odds, u64)> {
    let solution = solver.try_solve(&WithLimits::new(matchup))?;
    Some((Odds::from_solution(matchup, &solution), solution.branches()))
}

/// The exact odds, if the choice of method is ours and they are cheap.
fn quick_odds(matchup: &Matchup, options: &OddsOptions) -> Option<Odds> {
    if options.strategy != Strategy::Auto {
        return None;
    }
    let solver = Solver::new()
        .with_max_states(QUICK_STATES)
        .with_max_branches(QUICK_BRANCHES);
    try_solve(matchup, solver).map(|(odds, _)| odds)
}

fn slow_odds(matchup: &Matchup, options: &OddsOptions, watch: Watch<'_>) -> Odds {
    match options.strategy {
        Strategy::Auto => sample(matchup, &options.budgeted_sampler(), watch),
        Strategy::Sample => sample(matchup, &options.sampler, watch),
        Strategy::Solve => solve(matchup, options, watch),
    }
}

fn sample(matchup: &Matchup, sampler: &Sampler, watch: Watch<'_>) -> Odds {
    let (mut cut_short, mut work) = (false, 0);
    let tally: EndingTally = sampler.run_with(&WithLimits::new(matchup), |progress| {
        (cut_short, work) = (progress.is_cut_short(), progress.work_done());
        watch(progress.fraction())
    });
    let limits = tally.limits.into_iter();
    Odds {
        seed: Some(sampler.seed()),
        cut_short,
        work: Work(work),
        limits: limits.map(|(limit, count)| (limit, count as f64)).collect(),
        ..Odds::from_tally(matchup, &tally.battles)
    }
}

fn solve(matchup: &Matchup, options: &OddsOptions, watch: Watch<'_>) -> Odds {
    let mut flow = ControlFlow::Continue(());
    let solution = options
        .solver()
        .solve_with(&WithLimits::new(matchup), |spent| {
            flow = watch(spent * SOLVING_SHARE);
            flow
        });
    let mut odds = Odds::from_solution(matchup, &solution);
    if odds.method == Method::Bounded && flow.is_continue() {
        let watch = &mut |fraction| watch(SOLVING_SHARE + (1.0 - SOLVING_SHARE) * fraction);
        odds.estimate = Some(sample(matchup, &options.budgeted_sampler(), watch).into());
    }
    odds
}
