//! The best order for the first board.

mod objective;
mod orders;
mod race;
mod solve;

use std::ops::{ControlFlow, RangeInclusive};

use sim_core::{Sampler, Side};

use self::objective::Measure;
pub use self::objective::Objective;
use self::race::Race;
use self::solve::Solving;
use crate::field::{Pairing, mean_odds};
use crate::odds::Watch;
use crate::{Board, Matchup, Odds, OddsOptions, Strategy};

/// Exact figures closer than this differ by rounding alone.
const TOLERANCE: f64 = 1e-10;
/// The search's share of the progress. Measuring before and after takes the rest.
const SEARCH_SHARE: f64 = 0.8;
/// The battles that measure the given order and the winner, each.
const MEASURING_BATTLES: u64 = 100_000;
/// What measures even the rarest opponent of a field.
const FEWEST_MEASURING_BATTLES: u64 = 100;
/// The work allowed for each planned battle. Where battles take more, fewer are fought.
const USUAL_WORK: u64 = 200;

/// The result of [`Matchup::optimize`], or of [`Field::optimize`](crate::Field::optimize).
#[derive(Clone, Debug, PartialEq)]
pub struct BestOrder {
    order: Vec<usize>,
    board: Board,
    before: Odds,
    after: Odds,
    gain: Measure,
    orders: usize,
    proven: bool,
    cut_short: bool,
}

impl BestOrder {
    /// The minions' original positions, from 0, in their new order.
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// The first board in that order.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The odds of the given order.
    pub fn before(&self) -> &Odds {
        &self.before
    }

    /// The odds of the new order. If sampled, they are from battles that the search did not use.
    pub fn after(&self) -> &Odds {
        &self.after
    }

    /// Whether an order was found whose interval lies wholly above that of the given one. If
    /// not, the given order is kept, and the odds after are those before.
    pub fn is_improvement(&self) -> bool {
        !self.order.is_sorted()
    }

    /// Whether every order was solved exactly, so that none is better than this one.
    pub fn is_proven(&self) -> bool {
        self.proven
    }

    /// Whether the battles were so long that the search's budget of work ran out, and some orders
    /// were left out.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }

    /// How much the objective rose: a probability, or an amount of damage. It compares the
    /// [headline](Odds::headline) odds.
    pub fn gain(&self) -> f64 {
        self.gain.value
    }

    /// The least and the most gain that the intervals before and after allow.
    pub fn gain_interval(&self) -> RangeInclusive<f64> {
        self.gain.low..=self.gain.high
    }

    /// How many distinct orders there are, the given one included.
    pub fn orders(&self) -> usize {
        self.orders
    }
}

impl Matchup {
    /// The best order for the first board.
    ///
    /// Every distinct order is solved where that is cheap. Otherwise the orders race on sampled
    /// battles, and the winner is measured again on fresh ones.
    ///
    /// ```
    /// use tavern_engine::{CardSet, Matchup, Objective};
    ///
    /// // The 1/1 should break the shield, so that the 5/1's blow counts.
    /// let text = "* 5/1 Alleycat\n* 1/1 Alleycat\nvs\n* 1/5 Alleycat, divine shield";
    /// let best = Matchup::parse(text, &CardSet::classic())?.optimize(Objective::Survive);
    /// assert_eq!(best.order(), [1, 0]);
    /// assert!(best.is_proven() && best.after().tie().is_certain());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn optimize(&self, objective: Objective) -> BestOrder {
        self.optimize_with(objective, &OddsOptions::new())
    }

    /// As [`optimize`](Self::optimize), with a seed, threads and a strategy:
    ///
    /// | Strategy | The search | Before and after |
    /// |---|---|---|
    /// | `Auto` | solves what is cheap | exact if cheap, otherwise up to 100,000 battles |
    /// | `Sample` | never solves | sampled until the sampler stops |
    /// | `Solve` | solves what fits the solver's budget | exact, or bounded and judged by their estimates |
    pub fn optimize_with(&self, objective: Objective, options: &OddsOptions) -> BestOrder {
        let finished = self.optimize_watched(objective, options, |_| ControlFlow::Continue(()));
        finished.unwrap_or_else(|| unreachable!("only a watcher cancels"))
    }

    /// As [`optimize_with`](Self::optimize_with), calling `watch` now and then on the caller's
    /// thread with about how much is done, from 0 to 1. Returning [`ControlFlow::Break`] cancels
    /// the work, and the result is then `None`.
    pub fn optimize_watched(
        &self,
        objective: Objective,
        options: &OddsOptions,
        mut watch: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Option<BestOrder> {
        let alone = Pairing {
            share: 1.0,
            matchup: self.clone(),
        };
        best_order(&[alone], objective, options, &mut watch).continue_value()
    }
}

pub(crate) fn best_order(
    given: &[Pairing],
    objective: Objective,
    options: &OddsOptions,
    watch: Watch<'_>,
) -> ControlFlow<(), BestOrder> {
    let board = |pairings: &[Pairing]| pairings[0].matchup.board(Side::First).clone();
    let mut left = orders::distinct(board(given).minions());
    let (unchanged, orders) = (left[0].clone(), left.len());
    let mut race = Race::new(given, objective, &options.sampler, orders);
    let mut solving = Solving::new(given, objective, options, &left);

    // The orders race until those that are left are few enough to solve.
    let mut done: f64 = 0.0;
    let mut watch_search = |fraction: f64| {
        done = done.max(fraction * SEARCH_SHARE);
        watch(done)
    };
    let (winner, solved) = loop {
        if let Some((winner, odds)) = solving.best(&left, &mut watch_search)? {
            break (winner, Some(odds));
        } else if left.len() == 1 {
            break (left.remove(0), None);
        }
        left = race.round(left, &mut watch_search)?;
    };
    let proven = solved.is_some() && left.len() == orders && solving.all_finished();

    let mut measure = |pairings: &[Pairing], known: Option<Odds>, turn: f64| {
        let watch = &mut |done| watch(SEARCH_SHARE + (1.0 - SEARCH_SHARE) * (turn + done) / 2.0);
        let odds = match known {
            Some(odds) => odds,
            None => mean_odds(pairings, options, |share| measuring(options, share), watch)?,
        };
        ControlFlow::Continue((objective.measure(given, &odds), odds))
    };
    let (was, before) = measure(given, solving.into_given(), 0.0)?;
    let kept = BestOrder {
        order: unchanged.positions().collect(),
        board: board(given),
        after: before.clone(),
        before,
        gain: Measure::default(),
        orders,
        proven: proven || orders == 1,
        cut_short: race.is_cut_short(),
    };
    if winner == unchanged {
        return ControlFlow::Continue(kept);
    }
    let reordered = Vec::from_iter(given.iter().map(|pairing| Pairing {
        share: pairing.share,
        matchup: winner.apply(&pairing.matchup),
    }));
    let (is, after) = measure(&reordered, solved, 1.0)?;
    if is.low <= was.high + TOLERANCE {
        return ControlFlow::Continue(kept);
    }
    ControlFlow::Continue(BestOrder {
        order: winner.positions().collect(),
        board: board(&reordered),
        after,
        gain: Measure {
            value: is.value - was.value,
            low: is.low - was.high,
            high: is.high - was.low,
        },
        ..kept
    })
}

/// The run that measures an order against an opponent with this share of the field.
fn measuring(options: &OddsOptions, share: f64) -> Sampler {
    let sampler = options.sampler.clone();
    if options.strategy == Strategy::Sample {
        return sampler;
    }
    let battles = ((MEASURING_BATTLES as f64 * share).ceil() as u64).max(FEWEST_MEASURING_BATTLES);
    (sampler
        .with_max_work(battles * USUAL_WORK)
        .with_trials(battles))
    .expect("the count is above 0")
}
