//! Exact odds: probability mass pushed forward one step at a time, with equal states merged.

mod branches;
mod budget;
mod cycles;
mod graph;
mod search;
mod solution;
mod solve;
mod table;

pub use search::Search;
pub use solution::Solution;

use crate::Simulation;

/// A game whose states pack into bytes, so that the solver can hold millions and merge equal ones.
///
/// Two states with the same key must have the same future. Leave out what does not affect it,
/// such as ids and counters: the more states share a key, the less there is to solve.
pub trait Solvable: Simulation {
    /// Appends the state's key.
    fn pack(&self, state: &Self::State, key: &mut Vec<u8>);

    /// Turns `state`, which is some earlier state of this game, into one with this key.
    ///
    /// The key is always one that [`pack`](Self::pack) wrote.
    fn unpack(&self, key: &[u8], state: &mut Self::State);
}

/// Follows every branch of a game, within a budget.
///
/// The budget counts states and branches, never time, so a result depends on the game alone. The
/// default holds the solver under 1 GiB whatever the game.
///
/// A game may come back to earlier states. Once the solver sees that, it keeps each state's
/// branches, if they fit the budget, and solves to within 1e-12 of the mass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Solver {
    max_states: usize,
    max_branches: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            max_states: 2_000_000,
            max_branches: 60_000_000,
        }
    }
}

impl Solver {
    /// A budget of 2 million states at once and 60 million branches.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the states held for any one step, to at least 1. Memory stays under 450 bytes for
    /// each: where keys average over 128 bytes, fewer states are held.
    pub fn with_max_states(mut self, states: usize) -> Self {
        self.max_states = states.clamp(1, 1 << 30);
        self
    }

    /// Limits the branches followed in all, and so the time. A branch that makes many draws, does
    /// much [work](Simulation::work_done) or ends unfinished counts as several.
    pub fn with_max_branches(mut self, branches: u64) -> Self {
        self.max_branches = branches;
        self
    }
}
