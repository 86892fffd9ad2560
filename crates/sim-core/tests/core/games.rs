//! Small games with known odds.

use sim_core::{RandomSource, Simulation, Solvable, Step};

/// A game whose state is one number, and whose step is a function.
pub(crate) struct Game<F> {
    pub(crate) start: u32,
    pub(crate) limit: u32,
    pub(crate) step: F,
}

pub(crate) trait Rule: Fn(&mut u32, &mut dyn RandomSource) -> Step<u32> + Sync {}

impl<F: Fn(&mut u32, &mut dyn RandomSource) -> Step<u32> + Sync> Rule for F {}

pub(crate) fn game<F>(start: u32, step: F) -> Game<F>
where
    F: Fn(&mut u32, &mut dyn RandomSource) -> Step<u32> + Sync,
{
    let limit = 10_000;
    Game { start, limit, step }
}

impl<F: Rule> Simulation for Game<F> {
    type State = u32;
    type Scratch = ();
    type Outcome = u32;

    fn start(&self) -> u32 {
        self.start
    }

    fn step(&self, state: &mut u32, (): &mut (), chance: &mut impl RandomSource) -> Step<u32> {
        (self.step)(state, chance)
    }

    fn step_limit(&self) -> u32 {
        self.limit
    }
}

impl<F: Rule> Solvable for Game<F> {
    fn pack(&self, state: &u32, key: &mut Vec<u8>) {
        key.extend(state.to_le_bytes());
    }

    fn unpack(&self, key: &[u8], state: &mut u32) {
        *state = u32::from_le_bytes(key.try_into().unwrap());
    }
}

/// The number of heads in `flips` flips. The state is 1000 times the flips left, plus the heads.
pub(crate) fn heads(flips: u32) -> Game<impl Rule> {
    game(flips * 1000, |state, chance| {
        *state = *state - 1000 + chance.choose(2);
        if *state < 1000 {
            Step::Finished(*state)
        } else {
            Step::Continue
        }
    })
}

/// The gambler's ruin on a fair coin, from 3 to either 0 or 10. It reaches 10 three times in ten.
pub(crate) fn ruin() -> Game<impl Rule> {
    game(3, |purse, chance| {
        *purse = *purse - 1 + 2 * chance.choose(2);
        if *purse % 10 == 0 {
            Step::Finished(*purse)
        } else {
            Step::Continue
        }
    })
}

/// The chance of `k` heads in `n` flips.
pub(crate) fn binomial(n: u32, k: u32) -> f64 {
    let ways: f64 = (0..k)
        .map(|i| f64::from(n - i) / f64::from(i + 1))
        .product();
    ways / 2f64.powi(n as i32)
}

/// A game that reports work: each step does as much as `work` says of the step's result.
pub(crate) struct Working<G> {
    pub(crate) game: G,
    pub(crate) work: fn(Step<u32>) -> u64,
}

impl<F: Rule> Simulation for Working<Game<F>> {
    type State = u32;
    type Scratch = u64;
    type Outcome = u32;

    fn start(&self) -> u32 {
        self.game.start
    }

    fn step(&self, state: &mut u32, work: &mut u64, chance: &mut impl RandomSource) -> Step<u32> {
        let step = self.game.step(state, &mut (), chance);
        *work += (self.work)(step);
        step
    }

    fn work_done(&self, work: &u64) -> u64 {
        *work
    }
}

impl<F: Rule> Solvable for Working<Game<F>> {
    fn pack(&self, state: &u32, key: &mut Vec<u8>) {
        self.game.pack(state, key);
    }

    fn unpack(&self, key: &[u8], state: &mut u32) {
        self.game.unpack(key, state);
    }
}
