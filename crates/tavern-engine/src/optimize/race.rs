//! Successive halving: every order fights the same battles, and the worse half drops out.

use std::cmp::Reverse;

use sim_core::{Sampler, Seeded, Simulation, Step, sample_range};

use super::Objective;
use super::orders::Order;
use crate::battle::Scratch;
use crate::{BattleTally, Matchup, OddsOptions, Strategy};

/// The battles of a whole race, shared evenly among its rounds.
const RACE_BATTLES: u64 = 800_000;
/// What one order fights in a round. Fewer would say too little, and more would tell apart orders
/// that the final measurement cannot.
const FEWEST_BATTLES: u64 = 24;
const MOST_BATTLES: u64 = 40_000;
/// The battles that measure the given order and the winner, each.
const MEASURING_BATTLES: u64 = 100_000;

/// The budgets are for battles of up to this many steps, and shrink for longer ones.
const USUAL_STEPS: u64 = 48;
const PILOT_BATTLES: usize = 32;

/// The race plays trials from here on, far from those of any measurement.
const FIRST_TRIAL: u64 = 1 << 63;

/// Totals over the rounds so far. Where wins are rare or certain, damage still ranks the orders.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    worth: i64,
    damage: i64,
}

pub(super) struct Race<'a> {
    given: &'a Matchup,
    objective: Objective,
    sampler: &'a Sampler,
    /// How many usual battles one of these costs.
    slowness: u64,
    /// One for each order that is left, in the field's order.
    scores: Vec<Score>,
    next_trial: u64,
    rounds: u32,
    played: u32,
}

impl<'a> Race<'a> {
    pub(super) fn new(
        given: &'a Matchup,
        objective: Objective,
        sampler: &'a Sampler,
        field: &[Order],
    ) -> Self {
        Self {
            given,
            objective,
            sampler,
            slowness: mean_steps(given, field).div_ceil(USUAL_STEPS).max(1),
            scores: vec![Score::default(); field.len()],
            next_trial: FIRST_TRIAL,
            rounds: field.len().next_power_of_two().ilog2(),
            played: 0,
        }
    }

    /// Plays a round, and returns the better half of the field, best first.
    pub(super) fn round(&mut self, field: Vec<Order>) -> Vec<Order> {
        let each = RACE_BATTLES / u64::from(self.rounds) / field.len() as u64;
        let each = (each.clamp(FEWEST_BATTLES, MOST_BATTLES)).div_ceil(self.slowness);
        let trials = self.next_trial..self.next_trial + each;
        let tallies = self.sampler.map(&field, |order| {
            let mut tally = BattleTally::default();
            let matchup = order.apply(self.given);
            sample_range(&matchup, self.sampler.seed(), trials.clone(), &mut tally);
            tally
        });
        for (score, tally) in self.scores.iter_mut().zip(tallies) {
            for (outcome, count) in tally.outcomes() {
                score.worth += i64::from(self.objective.worth(self.given, outcome)) * count as i64;
                score.damage += i64::from(self.given.damage(outcome)) * count as i64;
            }
        }
        self.next_trial = trials.end;
        self.played += 1;

        let mut ranked: Vec<_> = self.scores.drain(..).zip(field).collect();
        ranked.sort_by_key(|&(score, _)| Reverse(score));
        ranked.truncate(ranked.len().div_ceil(2));
        let field;
        (self.scores, field) = ranked.into_iter().unzip();
        field
    }

    pub(super) fn fraction(&self) -> f64 {
        f64::from(self.played) / f64::from(self.rounds)
    }

    /// The options with which to measure the given order and the winner.
    pub(super) fn measuring(&self, options: &OddsOptions) -> OddsOptions {
        let battles = MEASURING_BATTLES.div_ceil(self.slowness);
        match (options.strategy, self.sampler.clone().with_trials(battles)) {
            (Strategy::Auto, Ok(sampler)) => options.clone().with_sampler(sampler),
            _ => options.clone(),
        }
    }
}

/// The length of a battle, from a few across the field. An unfinished one counts in full, since
/// it may have spent its whole allowance of effects in one step.
fn mean_steps(given: &Matchup, field: &[Order]) -> u64 {
    let mut scratch = Scratch::default();
    let steps = (0..PILOT_BATTLES).map(|pilot| {
        let matchup = field[pilot * field.len() / PILOT_BATTLES].apply(given);
        let mut state = matchup.start();
        let mut chance = Seeded::new(0, pilot as u64);
        let limit = u64::from(matchup.step_limit());
        for steps in 1..=limit {
            match matchup.step(&mut state, &mut scratch, &mut chance) {
                Step::Continue => {}
                Step::Finished(_) => return steps,
                Step::Unfinished => break,
            }
        }
        limit
    });
    steps.sum::<u64>() / PILOT_BATTLES as u64
}
