//! The forward pass over a game's states.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::branches::Brancher;
use super::budget::Budget;
use super::cycles::CycleDetector;
use super::graph::Graph;
use super::solution::{NEGLIGIBLE, scale};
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
        self.solve_with(simulation, |_| ControlFlow::Continue(()))
    }

    /// As [`solve`](Self::solve), calling `watch` every few milliseconds with the share of the
    /// budget that is spent, from 0 to 1. A solve may end at any share.
    ///
    /// Returning [`ControlFlow::Break`] cancels it, and gives the bounds proven so far.
    pub fn solve_with<S: Solvable<Outcome: Ord>>(
        &self,
        simulation: &S,
        mut watch: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Solution<S::Outcome> {
        let mut pass = Pass::new(*self, simulation, Overrun::DropLightest, &mut watch);
        let _ = pass.run();
        pass.into_solution()
    }

    /// The exact odds, or `None` as soon as the budget proves too small.
    pub fn try_solve<S: Solvable<Outcome: Ord>>(
        &self,
        simulation: &S,
    ) -> Option<Solution<S::Outcome>> {
        let mut unwatched = |_| ControlFlow::Continue(());
        let mut pass = Pass::new(*self, simulation, Overrun::GiveUp, &mut unwatched);
        pass.run().is_continue().then(|| pass.into_solution())
    }
}

/// Counts the steps, and says when to take no more.
struct Steps {
    taken: u32,
    limit: u32,
    grace: u32,
}

impl Steps {
    fn are_over(&self, mass: f64) -> bool {
        mass == 0.0 || self.grace == 0 || self.taken == self.limit
    }

    /// Counts a step from states with this much mass in all.
    fn count(&mut self, mass: f64) {
        self.taken += 1;
        self.grace -= u32::from(mass < NEGLIGIBLE);
    }
}

struct Pass<'a, S: Solvable> {
    max_states: usize,
    budget: Budget<'a>,
    overrun: Overrun,
    simulation: &'a S,
    brancher: Brancher<'a, S>,
    /// The states after the step in hand, with their mass.
    next: Table<f64>,
    solution: Solution<S::Outcome>,
}

impl<'a, S: Solvable<Outcome: Ord>> Pass<'a, S> {
    fn new(
        solver: Solver,
        simulation: &'a S,
        overrun: Overrun,
        watch: &'a mut dyn FnMut(f64) -> ControlFlow<()>,
    ) -> Self {
        Self {
            max_states: solver.max_states,
            budget: Budget::new(solver.max_branches, watch),
            overrun,
            simulation,
            brancher: Brancher::new(simulation),
            next: Table::new(solver.max_states),
            solution: Solution {
                outcomes: BTreeMap::new(),
                at_limit: 0.0,
                dropped: 0.0,
                states: 0,
                branches: 0,
            },
        }
    }

    fn into_solution(self) -> Solution<S::Outcome> {
        Solution {
            branches: self.budget.spent(),
            ..self.solution
        }
    }

    fn run(&mut self) -> ControlFlow<()> {
        let mut state = self.simulation.start();
        let mut current = Table::new(self.max_states);
        current.insert(|key| self.simulation.pack(&state, key), 1.0);
        let mut steps = Steps {
            taken: 0,
            limit: self.simulation.step_limit(),
            grace: GRACE_STEPS,
        };
        let mut cycles = Some(CycleDetector::default());
        loop {
            // The graph gets one try, since it would outgrow the budget again.
            if (cycles.take_if(|cycles| cycles.finds_cycle(steps.taken, &current))).is_some() {
                current = self.run_on_graph(current, &mut steps);
            }
            let mass: f64 = current.values().sum();
            if steps.are_over(mass) {
                if steps.taken == steps.limit {
                    self.solution.at_limit += mass;
                } else {
                    self.solution.dropped += mass;
                }
                return ControlFlow::Continue(());
            }
            self.step_all(&current, mass, &mut state)?;
            steps.count(mass);
            std::mem::swap(&mut current, &mut self.next);
            self.next.clear();
        }
    }

    /// Takes as many steps as a graph can within the budget, and returns the states after them.
    fn run_on_graph(&mut self, current: Table<f64>, steps: &mut Steps) -> Table<f64> {
        self.next = Table::new(self.max_states);
        let mut graph = Graph::new(&current, self.max_states);
        drop(current);
        loop {
            let mass = graph.mass();
            if steps.are_over(mass)
                || (graph.step(self.simulation, &mut self.brancher, &mut self.budget)).is_break()
            {
                return graph.finish(&mut self.solution);
            }
            steps.count(mass);
        }
    }

    /// Takes one step from every state of `current`, whose masses sum to `total`.
    fn step_all(
        &mut self,
        current: &Table<f64>,
        total: f64,
        state: &mut S::State,
    ) -> ControlFlow<()> {
        let rationed = self.overrun == Overrun::DropLightest;
        let left = self.budget.left();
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
        let reserve = left - ration;
        for at in order {
            let mass = current.value(at as usize);
            let mut allowance = self.budget.left().saturating_sub(reserve);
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
            self.budget.spend(branch.cost())
        });
        solution.states += 1;
        (!listing.complete).then_some(followed)
    }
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
