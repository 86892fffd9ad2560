//! Solving some orders exactly, if that fits a budget.

use std::ops::ControlFlow::{self, Continue};

use sim_core::Solver;

use super::orders::Order;
use super::{Objective, TOLERANCE};
use crate::field::Pairing;
use crate::odds::{Watch, try_solve};
use crate::{Odds, OddsOptions, Strategy};

/// The branches that solving every order may be expected to take, unless the caller insists.
const AUTO_BRANCHES: u64 = 6_000_000;
/// After a race has begun, only this part of the budget is left for solving.
const AFTER_RACE_DIVISOR: u64 = 6;
/// The given order is tried if this many like it would fit the budget.
const FEWEST_ORDERS: u64 = 4;
/// Each thread holds a solver, and a late board passes this within a few steps.
const MAX_STATES: usize = 50_000;
/// How many times its expected cost one order, or all of them so far, may take.
const ORDER_SLACK: u64 = 8;
const TOTAL_SLACK: u64 = 2;
/// Orders between checks of the budget. It is fixed, so that the thread count changes nothing.
const BATCH: usize = 32;

pub(super) struct Solving<'a> {
    given: &'a [Pairing],
    objective: Objective,
    options: &'a OddsOptions,
    orders: usize,
    budget: u64,
    given_odds: Option<Odds>,
    /// The branches that an order is expected to take, or `None` if solving is out of reach.
    cost: Option<u64>,
    all_finished: bool,
}

impl<'a> Solving<'a> {
    /// Tries the given order, which is the first of `all`, to learn what an order costs.
    pub(super) fn new(
        given: &'a [Pairing],
        objective: Objective,
        options: &'a OddsOptions,
        all: &[Order],
    ) -> Self {
        let orders = all.len();
        let budget = match options.strategy {
            Strategy::Auto => AUTO_BRANCHES,
            Strategy::Sample => 0,
            Strategy::Solve => options.max_branches(),
        };
        let share = (budget / (orders as u64).max(FEWEST_ORDERS)).max(budget / 100);
        let solved = solve(&all[0], given, options, share);
        Self {
            given,
            objective,
            options,
            orders,
            budget,
            cost: solved.as_ref().map(|&(_, branches)| branches),
            given_odds: solved.map(|(odds, _)| odds),
            all_finished: true,
        }
    }

    /// The best of these orders and its odds, or `None` if they are too costly. Among equals
    /// it takes the most damage, and then the first.
    pub(super) fn best(
        &mut self,
        left: &[Order],
        watch: Watch<'_>,
    ) -> ControlFlow<(), Option<(Order, Odds)>> {
        let raced = left.len() < self.orders;
        let budget = self.budget / if raced { AFTER_RACE_DIVISOR } else { 1 };
        let share = budget / left.len() as u64;
        if self.cost.is_none_or(|cost| cost > share) {
            return Continue(None);
        }
        let mut best: Option<([f64; 2], &Order, Odds)> = None;
        let mut spent = 0;
        for (number, batch) in left.chunks(BATCH).enumerate() {
            let allowance = share.saturating_mul(ORDER_SLACK).min(budget);
            let solve = |order: &Order| solve(order, self.given, self.options, allowance);
            for (order, solved) in batch.iter().zip(self.options.sampler.map(batch, solve)) {
                let Some((odds, branches)) = solved else {
                    self.cost = Some(allowance);
                    return Continue(None);
                };
                spent += branches;
                self.all_finished &= odds.unfinished() < TOLERANCE;
                let worth = self.objective.measure(self.given, &odds).value;
                let merit = [worth, odds.mean_damage()];
                if best.as_ref().is_none_or(|best| beats(merit, best.0)) {
                    best = Some((merit, order, odds));
                }
            }
            let done = number * BATCH + batch.len();
            watch(done as f64 / left.len() as f64)?;
            let cost = spent / done as u64;
            if done < left.len() && cost / TOTAL_SLACK > share {
                self.cost = Some(cost);
                return Continue(None);
            }
        }
        Continue(best.map(|(_, order, odds)| (order.clone(), odds)))
    }

    /// Whether every battle of every order that was solved comes to an end.
    pub(super) fn all_finished(&self) -> bool {
        self.all_finished
    }

    /// The odds of the given order, if it was solved.
    pub(super) fn into_given(self) -> Option<Odds> {
        self.given_odds
    }
}

/// One order's exact odds and the branches that they took, if `allowance` is enough.
fn solve(
    order: &Order,
    given: &[Pairing],
    options: &OddsOptions,
    allowance: u64,
) -> Option<(Odds, u64)> {
    let solver = Solver::new().with_max_states(MAX_STATES.min(options.max_states));
    let (mut opponents, mut spent) = (Vec::new(), 0);
    for pairing in given {
        let solver = solver.with_max_branches(allowance.saturating_sub(spent));
        let (odds, branches) = try_solve(&order.apply(&pairing.matchup), solver)?;
        opponents.push((pairing.share, odds));
        spent += branches;
    }
    Some((Odds::over_field(opponents), spent))
}

/// Compares by the first figure that really differs.
fn beats(ours: [f64; 2], theirs: [f64; 2]) -> bool {
    let mut leads = ours.iter().zip(theirs).map(|(ours, theirs)| ours - theirs);
    (leads.find(|lead| lead.abs() > TOLERANCE)).is_some_and(|lead| lead > 0.0)
}
