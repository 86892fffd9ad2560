//! The best order for the first board.

mod orders;
mod race;
mod solve;

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};

use sim_core::{Estimate, Side};

use self::race::Race;
use self::solve::Solving;
use crate::{Board, Matchup, Odds, OddsOptions, Outcome, Verdict};

/// Exact figures closer than this differ by rounding alone.
const TOLERANCE: f64 = 1e-10;
/// The search's share of the progress. Measuring before and after takes the rest.
const SEARCH_SHARE: f64 = 0.8;

type Watch<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

/// What makes one order better than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// The chance of a win.
    #[default]
    Win,
    /// The chance that the hero lives. If its health is not given, any loss counts as lethal.
    Survive,
    /// The [mean damage](Odds::mean_damage): dealt less taken.
    Damage,
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Objective::Win => "win",
            Objective::Survive => "survive",
            Objective::Damage => "damage",
        })
    }
}

impl Objective {
    /// What one battle is worth. An unfinished one is worth 0.
    fn worth(self, matchup: &Matchup, outcome: Outcome) -> i32 {
        let damage = matchup.damage(outcome);
        match self {
            Objective::Win => (outcome.verdict() == Verdict::Win).into(),
            Objective::Survive => {
                let health = matchup.board(Side::First).health().unwrap_or(1);
                (i64::from(health) + i64::from(damage) > 0).into()
            }
            Objective::Damage => damage,
        }
    }

    fn measure(self, matchup: &Matchup, odds: &Odds) -> Measure {
        if self != Objective::Damage {
            return odds
                .estimate(|outcome| self.worth(matchup, outcome) > 0)
                .into();
        }
        let value = odds.mean_damage();
        let reach = odds.mean_damage_margin();
        let [least, most] = Outcome::EXTREMES.map(|outcome| f64::from(matchup.damage(outcome)));
        Measure {
            value,
            low: value - reach + least * odds.unfinished(),
            high: value + reach + most * odds.unfinished(),
        }
    }
}

/// The objective under one order, with its interval.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Measure {
    value: f64,
    low: f64,
    high: f64,
}

impl From<Estimate> for Measure {
    fn from(chance: Estimate) -> Self {
        Self {
            value: chance.value(),
            low: chance.interval().low(),
            high: chance.interval().high(),
        }
    }
}

/// The result of [`Matchup::optimize`].
#[derive(Clone, Debug, PartialEq)]
pub struct BestOrder {
    order: Vec<usize>,
    board: Board,
    before: Odds,
    after: Odds,
    gain: Measure,
    orders: usize,
    proven: bool,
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

    /// How much the objective rose: a probability, or an amount of damage.
    pub fn gain(&self) -> f64 {
        self.gain.value
    }

    /// The least and the most gain that the intervals before and after allow.
    pub fn gain_interval(&self) -> RangeInclusive<f64> {
        self.gain.low..=self.gain.high
    }

    /// How many distinct orders were compared, the given one included.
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
    /// | `Solve` | solves what fits the solver's budget | exact, or bounded |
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
        best_order(self, objective, options, &mut watch).continue_value()
    }
}

fn best_order(
    given: &Matchup,
    objective: Objective,
    options: &OddsOptions,
    watch: Watch<'_>,
) -> ControlFlow<(), BestOrder> {
    let mut field = orders::distinct(given.board(Side::First).minions());
    let (unchanged, orders) = (field[0].clone(), field.len());
    let mut race = Race::new(given, objective, &options.sampler, &field);
    let mut solving = Solving::new(given, objective, options, orders);

    // The orders race until those that are left are few enough to solve.
    let mut done: f64 = 0.0;
    let mut watch_search = |fraction: f64| {
        done = done.max(fraction * SEARCH_SHARE);
        watch(done)
    };
    let (winner, solved) = loop {
        if let Some((winner, odds)) = solving.best(&field, &mut watch_search)? {
            break (winner, Some(odds));
        } else if field.len() == 1 {
            break (field.remove(0), None);
        }
        field = race.round(field);
        watch_search(race.fraction())?;
    };
    let proven = solved.is_some() && field.len() == orders && solving.all_finished();

    let fresh = race.measuring(options);
    let mut measure = |matchup: &Matchup, known: Option<Odds>, turn: f64| {
        let mut flow = ControlFlow::Continue(());
        let odds = known.unwrap_or_else(|| {
            matchup.odds_watched(&fresh, |fraction| {
                flow = watch(SEARCH_SHARE + (1.0 - SEARCH_SHARE) * (turn + fraction) / 2.0);
                flow
            })
        });
        flow.map_continue(|()| (objective.measure(matchup, &odds), odds))
    };
    let (was, before) = measure(given, solving.into_given(), 0.0)?;
    let kept = BestOrder {
        order: unchanged.positions().collect(),
        board: given.board(Side::First).clone(),
        after: before.clone(),
        before,
        gain: Measure::default(),
        orders,
        proven: proven || orders == 1,
    };
    if winner == unchanged {
        return ControlFlow::Continue(kept);
    }
    let reordered = winner.apply(given);
    let (is, after) = measure(&reordered, solved, 1.0)?;
    if is.low <= was.high + TOLERANCE {
        return ControlFlow::Continue(kept);
    }
    ControlFlow::Continue(BestOrder {
        order: winner.positions().collect(),
        board: reordered.board(Side::First).clone(),
        after,
        gain: Measure {
            value: is.value - was.value,
            low: is.low - was.high,
            high: is.high - was.low,
        },
        ..kept
    })
}
