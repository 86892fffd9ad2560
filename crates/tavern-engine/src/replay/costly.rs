//! A matchup that charges a solver more for its work, so that a large budget of branches stays quick
//! with busy cards.

use sim_core::{RandomSource, Simulation, Solvable, Step};

use crate::battle::{Scratch, State};
use crate::{Matchup, Outcome};

/// At this rate an ordinary step is still one branch, and ten million branches are at most 40
/// million units of work.
const RATE: u64 = 8;

pub(super) struct Costly<'a>(pub(super) &'a Matchup);

impl Simulation for Costly<'_> {
    type State = State;
    type Scratch = Scratch;
    type Outcome = Outcome;

    fn start(&self) -> State {
        self.0.start()
    }

    fn step(
        &self,
        state: &mut State,
        scratch: &mut Scratch,
        chance: &mut impl RandomSource,
    ) -> Step<Outcome> {
        self.0.step(state, scratch, chance)
    }

    fn step_limit(&self) -> u32 {
        self.0.step_limit()
    }

    fn work_done(&self, scratch: &Scratch) -> u64 {
        scratch.work() * RATE
    }
}

impl Solvable for Costly<'_> {
    fn pack(&self, state: &State, key: &mut Vec<u8>) {
        self.0.pack(state, key);
    }

    fn unpack(&self, key: &[u8], state: &mut State) {
        self.0.unpack(key, state);
    }
}
