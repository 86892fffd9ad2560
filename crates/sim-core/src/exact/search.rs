//! Finding one game with a wanted outcome, however rare.

use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::branches::Brancher;
use super::table::Table;
use super::{Solvable, Solver};
use crate::Step;

/// The result of [`Solver::search`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Search {
    /// These choices, given to [`Scripted`](crate::Scripted), play such a game.
    Found(Vec<u32>),
    /// Every game was followed to its end, and none has the outcome.
    Impossible,
    /// None was found, but the budget or a limit left some games unexplored.
    GaveUp,
}

/// How a state was first reached.
#[derive(Clone, Copy)]
struct Origin {
    parent: u32,
    depth: u32,
    /// Which of the parent's branches it was. Listing them again gives back its choices.
    branch: u64,
}

impl Solver {
    /// Looks for a game whose outcome passes `wanted`.
    ///
    /// States with a higher `promise` are explored first, and among equals the newest. A constant
    /// gives a depth-first search; a good guess finds rare outcomes in far larger games.
    pub fn search<S: Solvable>(
        &self,
        simulation: &S,
        mut wanted: impl FnMut(&S::Outcome) -> bool,
        mut promise: impl FnMut(&S::State) -> i64,
    ) -> Search {
        let mut brancher = Brancher::new(simulation);
        let mut state = simulation.start();
        let mut seen = Table::new(self.max_states);
        let root = Origin {
            parent: 0,
            depth: 0,
            branch: 0,
        };
        seen.insert(|key| simulation.pack(&state, key), root);
        let mut open = BinaryHeap::from([(0, 0)]);
        let mut left = self.max_branches;
        let mut exhaustive = true;
        while let Some((_, at)) = open.pop() {
            let depth = seen.value(at as usize).depth;
            if depth == simulation.step_limit() {
                exhaustive = false;
                continue;
            }
            let mut origin = Origin {
                parent: at,
                depth: depth + 1,
                branch: 0,
            };
            let mut found = false;
            simulation.unpack(seen.key(at as usize), &mut state);
            // A step with billions of branches must leave room to follow some of them.
            let allowance = left.div_ceil(256);
            let listing = brancher.list(&state, allowance, |step, state, _| {
                match step {
                    Step::Finished(outcome) => found = wanted(&outcome),
                    Step::Unfinished => exhaustive = false,
                    Step::Continue if seen.is_over_budget() => exhaustive = false,
                    Step::Continue => {
                        if seen
                            .insert(|key| simulation.pack(state, key), origin)
                            .is_none()
                        {
                            open.push((promise(state), seen.len() as u32 - 1));
                        }
                    }
                }
                if found {
                    return ControlFlow::Break(());
                }
                origin.branch += 1;
                ControlFlow::Continue(())
            });
            if found {
                return Search::Found(retrace(simulation, &seen, origin));
            }
            exhaustive &= listing.complete;
            left = left.saturating_sub(listing.cost);
        }
        if exhaustive {
            Search::Impossible
        } else {
            Search::GaveUp
        }
    }
}

/// The choices that lead from the start through `last`.
fn retrace<S: Solvable>(simulation: &S, seen: &Table<Origin>, last: Origin) -> Vec<u32> {
    let parent = |origin: &Origin| (origin.depth > 1).then(|| seen.value(origin.parent as usize));
    let path: Vec<Origin> = std::iter::successors(Some(last), parent).collect();
    let mut brancher = Brancher::new(simulation);
    let mut state = simulation.start();
    let mut choices = Vec::new();
    for origin in path.iter().rev() {
        simulation.unpack(seen.key(origin.parent as usize), &mut state);
        let mut passed = 0;
        brancher.list(&state, u64::MAX, |_, _, branch| {
            if passed == origin.branch {
                choices.extend(branch.choices());
                return ControlFlow::Break(());
            }
            passed += 1;
            ControlFlow::Continue(())
        });
    }
    choices
}
