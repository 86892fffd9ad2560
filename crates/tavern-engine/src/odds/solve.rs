//! Solving a matchup: a quick attempt, or a long one that can be watched.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;

use sim_core::{RandomSource, Simulation, Solvable, Solver, Step};

use crate::battle::{Scratch, State};
use crate::{Matchup, Method, Odds, OddsOptions, Outcome};

/// What counts as cheap. A late board passes one limit or the other within a few steps.
const QUICK_STATES: usize = 750;
const QUICK_BRANCHES: u64 = 6_000;

const STEPS_BETWEEN_REPORTS: u64 = 1 << 14;

/// The exact odds, if they are cheap.
pub(crate) fn quick_solve(matchup: &Matchup) -> Option<Odds> {
    let solver = Solver::new()
        .with_max_states(QUICK_STATES)
        .with_max_branches(QUICK_BRANCHES);
    Some(Odds::from_solution(matchup, &solver.try_solve(matchup)?))
}

pub(super) fn solve_watched(
    matchup: &Matchup,
    options: &OddsOptions,
    watch: &mut dyn FnMut(f64) -> ControlFlow<()>,
) -> Odds {
    let watched = Watched {
        matchup,
        budget: options.max_branches(),
        steps: Cell::new(0),
        cancelled: Cell::new(false),
        watch: RefCell::new(watch),
    };
    let mut odds = Odds::from_solution(matchup, &options.solver().solve(&watched));
    if watched.cancelled.get() {
        odds.method = Method::Bounded;
    }
    odds
}

/// A matchup that reports how many steps it has taken. Once cancelled it leaves every battle
/// unfinished, which drains the solver and keeps its bounds true.
struct Watched<'a> {
    matchup: &'a Matchup,
    budget: u64,
    steps: Cell<u64>,
    cancelled: Cell<bool>,
    watch: RefCell<&'a mut dyn FnMut(f64) -> ControlFlow<()>>,
}

impl Simulation for Watched<'_> {
    type State = State;
    type Scratch = Scratch;
    type Outcome = Outcome;

    fn start(&self) -> State {
        self.matchup.start()
    }

    fn step(
        &self,
        state: &mut State,
        scratch: &mut Scratch,
        chance: &mut impl RandomSource,
    ) -> Step<Outcome> {
        if self.cancelled.get() {
            return Step::Unfinished;
        }
        let steps = self.steps.get() + 1;
        self.steps.set(steps);
        if steps.is_multiple_of(STEPS_BETWEEN_REPORTS) {
            let spent = (steps as f64 / self.budget as f64).min(1.0);
            let verdict = self.watch.borrow_mut()(spent);
            self.cancelled.set(verdict.is_break());
        }
        self.matchup.step(state, scratch, chance)
    }

    fn step_limit(&self) -> u32 {
        self.matchup.step_limit()
    }
}

impl Solvable for Watched<'_> {
    fn pack(&self, state: &State, key: &mut Vec<u8>) {
        self.matchup.pack(state, key);
    }

    fn unpack(&self, key: &[u8], state: &mut State) {
        self.matchup.unpack(key, state);
    }
}
