//! The forward pass over a game's states.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::branches::Brancher;
use super::solution::NEGLIGIBLE;
use super::table::Table;
use super::{Solution, Solvable, Solver};
use crate::Step;

/// Steps followed after the mass has become negligible. Most games drain within them, and only a
/// game that has drained proves an outcome impossible.
const GRACE_STEPS: u32 = 64;

/// What to do at the budget.
#[derive(Clone, Copy, PartialEq)]
enum Overrun {
    DropLightest,
    GiveUp,
}

impl Solver {
    /// The exact odds, or past the budget proven bounds: the lightest states are dropped, and
    /// their mass is left [unfinished](Solution::unfinished).
    pub fn solve<S: Solvable<Outcome: Ord>>(&self, simulation: &S) -> Solution<S::Outcome> {
        let mut pass = Pass::new(*self, simulation, Overrun::DropLightest);
        let _ = pass.run();
        pass.solution
    }

    /// The exact odds, or `None` as soon as the budget proves too small.
    pub fn try_solve<S: Solvable<Outcome: Ord>>(
        &self,
        simulation: &S,
    ) -> Option<Solution<S::Outcome>> {
        let mut pass = Pass::new(*self, simulation, Overrun::GiveUp);
        pass.run().is_continue().then_some(pass.solution)
    }
}

struct Pass<'a, S: Solvable> {
    budget: Solver,
    overrun: Overrun,
    simulation: &'a S,
    brancher: Brancher<'a, S>,
    /// The states after the step in hand, with their mass.
    next: Table<f64>,
    solution: Solution<S::Outcome>,
}

impl<'a, S: Solvable<Outcome: Ord>> Pass<'a, S> {
    fn new(budget: Solver, simulation: &'a S, overrun: Overrun) -> Self {
        Self {
            budget,
            overrun,
            simulation,
            brancher: Brancher::new(simulation),
            next: Table::new(budget.max_states),
            solution: Solution {
                outcomes: BTreeMap::new(),
                at_limit: 0.0,
                dropped: 0.0,
                states: 0,
                branches: 0,
            },
        }
    }

    fn run(&mut self) -> ControlFlow<()> {
        let mut state = self.simulation.start();
        let mut current = Table::new(self.budget.max_states);
        current.insert(|key| self.simulation.pack(&state, key), 1.0);
        let mut grace = GRACE_STEPS;
        for _ in 0..self.simulation.step_limit() {
            let mass: f64 = current.values().sum();
            grace -= u32::from(mass < NEGLIGIBLE);
            if current.len() == 0 || grace == 0 {
                self.solution.dropped += mass;
                return ControlFlow::Continue(());
            }
            self.step_all(&current, mass, &mut state)?;
            std::mem::swap(&mut current, &mut self.next);
            self.next.clear();
        }
        self.solution.at_limit += current.values().sum::<f64>();
        ControlFlow::Continue(())
    }

    /// Takes one step from every state of `current`, whose masses sum to `total`.
    fn step_all(
        &mut self,
        current: &Table<f64>,
        total: f64,
        state: &mut S::State,
    ) -> ControlFlow<()> {
        let rationed = self.overrun == Overrun::DropLightest;
        let left = (self.budget.max_branches).saturating_sub(self.solution.branches);
        let mut order: Vec<u32> = (0..current.len() as u32).collect();
        // One step may not starve the later ones, nor one state the others. Heavy states go first.
        let ration = if rationed { left.div_ceil(4) } else { left };
        if rationed {
            order.sort_by(|&a, &b| {
                current
                    .value(b as usize)
                    .total_cmp(&current.value(a as usize))
            });
        }
        let end = self.solution.branches + ration;
        for at in order {
            let mass = current.value(at as usize);
            let mut allowance = end.saturating_sub(self.solution.branches);
            if rationed {
                let share = (mass / total).max(1.0 / 16.0);
                allowance = allowance.min((ration as f64 * share).ceil() as u64);
            }
            let mut followed = 0.0;
            if allowance > 0 {
                self.simulation.unpack(current.key(at as usize), state);
                match self.step_from(state, mass, allowance) {
                    None => continue,
                    Some(part) => followed = part,
                }
            }
            if !rationed {
                return ControlFlow::Break(());
            }
            self.solution.dropped += scale(mass, 1.0 - followed);
        }
        ControlFlow::Continue(())
    }

    /// Spreads one state's mass over its branches. If some were left out, returns the share of
    /// the mass that was followed.
    fn step_from(&mut self, from: &S::State, mass: f64, allowance: u64) -> Option<f64> {
        let (next, solution) = (&mut self.next, &mut self.solution);
        let mut followed = 0.0;
        let listing = self.brancher.list(from, allowance, |step, state, branch| {
            followed += branch.probability();
            let mass = scale(mass, branch.probability());
            match step {
                Step::Finished(outcome) => *solution.outcomes.entry(outcome).or_default() += mass,
                Step::Unfinished => solution.at_limit += mass,
                Step::Continue => {
                    if let Some(held) = next.insert(|key| self.simulation.pack(state, key), mass) {
                        *held += mass;
                    } else if next.is_over_budget() {
                        if self.overrun == Overrun::GiveUp {
                            return ControlFlow::Break(());
                        }
                        solution.dropped += drop_lightest(next);
                    }
                }
            }
            ControlFlow::Continue(())
        });
        solution.states += 1;
        solution.branches += listing.cost;
        (!listing.complete).then_some(followed)
    }
}

/// Underflow must not make a possible outcome look impossible.
fn scale(mass: f64, factor: f64) -> f64 {
    (mass * factor).max(f64::MIN_POSITIVE)
}

/// Drops the lightest third of the states, and returns their mass.
fn drop_lightest(states: &mut Table<f64>) -> f64 {
    let mut masses: Vec<f64> = states.values().collect();
    let count = masses.len().div_ceil(3);
    let (lighter, &mut cut, _) = masses.select_nth_unstable_by(count - 1, f64::total_cmp);
    let mut ties = count - lighter.iter().filter(|&&mass| mass < cut).count();
    drop(masses);
    let mut dropped = 0.0;
    states.retain(|mass| {
        let goes = mass < cut || (mass == cut && ties > 0);
        if goes {
            ties -= usize::from(mass == cut);
            dropped += mass;
        }
        !goes
    });
    dropped
}
