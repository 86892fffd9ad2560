//! The forward pass for a game with cycles: each state's step is played once, and kept as edges.
//!
//! Mass still moves one step at a time, so the step limit means what it does in sampling.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::branches::Brancher;
use super::budget::Budget;
use super::solution::scale;
use super::table::Table;
use super::{Solution, Solvable};
use crate::Step;

/// The room for edges, for each state of the budget.
const EDGES_PER_STATE: usize = 8;
/// Moving mass along this many edges takes about as long as following one branch.
const EDGES_PER_BRANCH: usize = 64;

/// Edges in compressed rows: those of each state follow those of the one before.
#[derive(Default)]
struct Edges {
    /// By state, where its edges end.
    ends: Vec<u32>,
    targets: Vec<u32>,
    probabilities: Vec<f64>,
}

impl Edges {
    /// Adds the next state's branches, as one edge for each target, and empties the list.
    fn push_state(&mut self, branches: &mut Vec<(u32, f64)>) {
        branches.sort_by_key(|&(target, _)| target);
        for same in branches.chunk_by(|a, b| a.0 == b.0) {
            self.targets.push(same[0].0);
            (self.probabilities).push(same.iter().map(|&(_, probability)| probability).sum());
        }
        self.ends.push(self.targets.len() as u32);
        branches.clear();
    }

    /// The mass that reaches each of `count` targets from states with these masses. Also adds the
    /// edges followed to `followed`.
    fn spread(&self, masses: &[f64], count: usize, followed: &mut usize) -> Vec<f64> {
        let (mut reached, mut start) = (vec![0.0; count], 0);
        for (&mass, &end) in masses.iter().zip(&self.ends) {
            let row = std::mem::replace(&mut start, end as usize)..end as usize;
            if mass > 0.0 {
                *followed += row.len();
                let probabilities = &self.probabilities[row.clone()];
                for (&target, &probability) in self.targets[row].iter().zip(probabilities) {
                    reached[target as usize] += scale(mass, probability);
                }
            }
        }
        reached
    }
}

pub(super) struct Graph<O> {
    /// Every state met, numbered in that order.
    states: Table<()>,
    max_states: usize,
    /// The number of each ending met. `None` is a game that hit a limit.
    endings: BTreeMap<Option<O>, u32>,
    to_states: Edges,
    to_endings: Edges,
    /// By state, the mass that is there now.
    masses: Vec<f64>,
    /// By ending, the mass that has reached it.
    ended: Vec<f64>,
}

impl<O: Ord> Graph<O> {
    /// Starts from these states and their masses.
    pub(super) fn new(start: &Table<f64>, max_states: usize) -> Self {
        let mut states = Table::new(max_states);
        for at in 0..start.len() {
            states.insert(|key| key.extend(start.key(at)), ());
        }
        Self {
            states,
            max_states,
            endings: BTreeMap::new(),
            to_states: Edges::default(),
            to_endings: Edges::default(),
            masses: start.values().collect(),
            ended: Vec::new(),
        }
    }

    /// The mass of the games that are still going.
    pub(super) fn mass(&self) -> f64 {
        self.masses.iter().sum()
    }

    /// Takes one step from every state that has mass. If the graph outgrows the budget it breaks,
    /// and no mass has moved.
    pub(super) fn step<S: Solvable<Outcome = O>>(
        &mut self,
        simulation: &S,
        brancher: &mut Brancher<'_, S>,
        budget: &mut Budget<'_>,
    ) -> ControlFlow<()> {
        if budget.left() == 0 {
            return ControlFlow::Break(());
        }
        self.add_edges(simulation, brancher, budget)?;

        // Passing over a state costs about as much as following an edge.
        let mut followed = self.masses.len();
        // A step's arrivals are summed apart, since late ones would each vanish beside the total.
        let arrivals = (self.to_endings).spread(&self.masses, self.endings.len(), &mut followed);
        self.ended.resize(arrivals.len(), 0.0);
        for (ended, arrived) in self.ended.iter_mut().zip(arrivals) {
            *ended += arrived;
        }
        self.masses = (self.to_states).spread(&self.masses, self.states.len(), &mut followed);
        // A cancelled budget is empty, which the next step sees.
        let _ = budget.spend(followed.div_ceil(EDGES_PER_BRANCH) as u64);
        ControlFlow::Continue(())
    }

    /// Plays every branch from the states that the last step reached for the first time.
    fn add_edges<S: Solvable<Outcome = O>>(
        &mut self,
        simulation: &S,
        brancher: &mut Brancher<'_, S>,
        budget: &mut Budget<'_>,
    ) -> ControlFlow<()> {
        let max_edges = (self.max_states.saturating_mul(EDGES_PER_STATE)).min(u32::MAX as usize);
        let (mut from, mut going, mut ending) = (simulation.start(), Vec::new(), Vec::new());
        for at in self.to_states.ends.len()..self.masses.len() {
            simulation.unpack(self.states.key(at), &mut from);
            let held = self.to_states.targets.len() + self.to_endings.targets.len();
            // One state may not use up the budget, which the plain pass would spend on bounds.
            let listing = brancher.list(&from, budget.left().div_ceil(4), |step, state, branch| {
                let (list, target) = match step {
                    Step::Continue => {
                        let number = self.states.number(|key| simulation.pack(state, key), ());
                        (&mut going, number as u32)
                    }
                    Step::Finished(outcome) => (&mut ending, self.number_ending(Some(outcome))),
                    Step::Unfinished => (&mut ending, self.number_ending(None)),
                };
                list.push((target, branch.probability()));
                budget.spend(branch.cost())?;
                if self.states.is_over_budget() || held + going.len() + ending.len() >= max_edges {
                    return ControlFlow::Break(());
                }
                ControlFlow::Continue(())
            });
            if !listing.complete {
                return ControlFlow::Break(());
            }
            self.to_states.push_state(&mut going);
            self.to_endings.push_state(&mut ending);
        }
        ControlFlow::Continue(())
    }

    fn number_ending(&mut self, outcome: Option<O>) -> u32 {
        let unused = self.endings.len() as u32;
        *self.endings.entry(outcome).or_insert(unused)
    }

    /// Adds the games that have ended to `solution`, and returns the states that have mass.
    pub(super) fn finish(self, solution: &mut Solution<O>) -> Table<f64> {
        solution.states += self.to_states.ends.len() as u64;
        drop((self.to_states, self.to_endings));
        for (outcome, number) in self.endings {
            match (outcome, self.ended.get(number as usize)) {
                (Some(outcome), Some(mass)) => {
                    *solution.outcomes.entry(outcome).or_default() += mass;
                }
                (None, Some(mass)) => solution.at_limit += mass,
                // It was met in a step that was never taken.
                (_, None) => {}
            }
        }
        let mut going = Table::new(self.max_states);
        for (at, &mass) in self.masses.iter().enumerate() {
            if mass > 0.0 {
                going.insert(|key| key.extend(self.states.key(at)), mass);
            }
        }
        going
    }
}
