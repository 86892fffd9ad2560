//! Successive halving: every order fights the same battles, and the worse half drops out.

use std::ops::{ControlFlow, Range};

use sim_core::{Sampler, Seeded, Simulation};

use super::orders::Order;
use super::{Objective, USUAL_WORK};
use crate::battle::Scratch;
use crate::field::Pairing;
use crate::odds::Watch;
use crate::openings::Book;

/// The battles of a whole race, shared evenly among its rounds.
const RACE_BATTLES: u64 = 800_000;
/// What one order fights in a round. Fewer would say too little, and more would tell apart orders
/// that the final measurement cannot.
const FEWEST_BATTLES: u64 = 24;
const MOST_BATTLES: u64 = 40_000;
/// Orders differ less on average over a field, so the first rounds need more to tell them apart.
const FEWEST_FIELD_BATTLES: u64 = 40;

/// An order fights at least one battle, however long. A round may overrun its work this many
/// times over for that, and then leaves out the orders that have not fought.
const OVERRUN: u64 = 2;
/// The most orders between checks of the work. It is fixed, so the thread count changes nothing.
const BATCH: u64 = 64;

/// The race plays trials from here on, far from those of any measurement.
const FIRST_TRIAL: u64 = 1 << 63;
/// The golden ratio's fraction, whose multiples spread evenly over 0 to 1.
const SPREAD: f64 = 0.618_033_988_749_895;

/// An order's total worth over the rounds so far, and then its total damage, which still ranks
/// the orders where wins are rare or certain.
type Score = [f64; 2];

/// The trials of one round, by opponent.
type Schedule<'a> = Vec<(&'a Pairing, Range<u64>)>;

pub(super) struct Race<'a> {
    given: &'a [Pairing],
    objective: Objective,
    sampler: &'a Sampler,
    /// One for each order that is left, in the same order.
    scores: Vec<Score>,
    next_trial: u64,
    rounds: u32,
    played: u32,
    cut_short: bool,
}

impl<'a> Race<'a> {
    pub(super) fn new(
        given: &'a [Pairing],
        objective: Objective,
        sampler: &'a Sampler,
        orders: usize,
    ) -> Self {
        Self {
            given,
            objective,
            sampler,
            scores: vec![Score::default(); orders],
            next_trial: FIRST_TRIAL,
            rounds: orders.next_power_of_two().ilog2(),
            played: 0,
            cut_short: false,
        }
    }

    /// Plays a round, and returns the better half of the orders, best first.
    pub(super) fn round(
        &mut self,
        orders: Vec<Order>,
        watch: Watch<'_>,
    ) -> ControlFlow<(), Vec<Order>> {
        let each = RACE_BATTLES / u64::from(self.rounds) / orders.len() as u64;
        let fewest = match self.given {
            [_] => FEWEST_BATTLES,
            _ => FEWEST_FIELD_BATTLES,
        };
        let each = each.clamp(fewest, MOST_BATTLES);
        let schedule = self.schedule(each);
        let (allowed, mut spent) = (each * USUAL_WORK * orders.len() as u64 * OVERRUN, 0);

        let entrants = Vec::from_iter(self.scores.drain(..).zip(orders));
        let mut ranked = Vec::with_capacity(entrants.len());
        while ranked.len() < entrants.len() && spent < allowed {
            let waiting = &entrants[ranked.len()..];
            let affordable = (allowed - spent) * ranked.len() as u64 / spent.max(1);
            let size = (ranked.len() as u64).min(affordable).clamp(2, BATCH) as usize;
            let batch = &waiting[..size.min(waiting.len())];
            let fight = |(score, order): &_| self.fight(order, *score, &schedule);
            for ((score, work), (_, order)) in self.sampler.map(batch, fight).into_iter().zip(batch)
            {
                spent += work;
                ranked.push((score, order.clone()));
            }
            let fraction = ranked.len() as f64 / entrants.len() as f64;
            watch((f64::from(self.played) + fraction) / f64::from(self.rounds))?;
        }
        self.cut_short |= ranked.len() < entrants.len();
        self.next_trial += each;
        self.played += 1;

        ranked.sort_by(|(ours, _), (theirs, _)| {
            (theirs[0].total_cmp(&ours[0])).then(theirs[1].total_cmp(&ours[1]))
        });
        ranked.truncate(ranked.len().div_ceil(2));
        let orders;
        (self.scores, orders) = ranked.into_iter().unzip();
        ControlFlow::Continue(orders)
    }

    /// Whether orders were left out of a round because its work ran out.
    pub(super) fn is_cut_short(&self) -> bool {
        self.cut_short
    }

    /// Shares a round's battles among the opponents by weight. The rounding changes from round to
    /// round, so an opponent whose share is less than a battle gets its turn.
    fn schedule(&self, battles: u64) -> Schedule<'a> {
        let rounding = (0.5 + SPREAD * f64::from(self.played)).fract();
        let (mut shares, mut start) = (0.0, self.next_trial);
        let all = self.given.iter().map(|pairing| {
            shares += pairing.share;
            let end = self.next_trial + (shares * battles as f64 + rounding) as u64;
            (pairing, std::mem::replace(&mut start, end)..end)
        });
        all.filter(|(_, trials)| !trials.is_empty()).collect()
    }

    /// Fights one order's battles. Returns its new score, and the work done.
    fn fight(&self, order: &Order, mut score: Score, schedule: &Schedule<'_>) -> (Score, u64) {
        let mut scratch = Scratch::default();
        for (pairing, trials) in schedule {
            let matchup = order.apply(&pairing.matchup);
            let (book, mut state) = (Book::default(), matchup.start());
            let planned = trials.end - trials.start;
            let work_limit = scratch.work() + planned * USUAL_WORK;
            let (mut fought, mut totals) = (0, [0, 0]);
            while fought < planned && scratch.work() <= work_limit {
                let mut chance = Seeded::new(self.sampler.seed(), trials.start + fought);
                if let Some(outcome) =
                    book.play_seeded(&matchup, &mut state, &mut scratch, &mut chance)
                {
                    let damage = matchup.damage(outcome);
                    totals[0] += self.objective.worth(&matchup, outcome, damage);
                    totals[1] += damage;
                }
                fought += 1;
            }
            // Long battles are fewer, but their opponent keeps its weight.
            for (score, total) in score.iter_mut().zip(totals) {
                *score += f64::from(total) * planned as f64 / fought as f64;
            }
        }
        (score, scratch.work())
    }
}
