//! Checks that any game should pass, for use in its tests.
//!
//! ```
//! # use sim_core::{RandomSource, Simulation, Solvable, Step};
//! # struct Coin;
//! # impl Simulation for Coin {
//! #     type State = ();
//! #     type Scratch = ();
//! #     type Outcome = u32;
//! #     fn start(&self) {}
//! #     fn step(&self, _: &mut (), _: &mut (), chance: &mut impl RandomSource) -> Step<u32> {
//! #         Step::Finished(chance.choose(2))
//! #     }
//! # }
//! # impl Solvable for Coin {
//! #     fn pack(&self, _: &(), _: &mut Vec<u8>) {}
//! #     fn unpack(&self, _: &[u8], _: &mut ()) {}
//! # }
//! sim_core::conformance::check(&Coin)?;
//! sim_core::conformance::check_exact(&Coin)?;
//! # Ok::<(), sim_core::conformance::Violation>(())
//! ```

use std::collections::BTreeMap;
use std::fmt::Debug;

use crate::{Counts, Interval, Seeded, Simulation, Solvable, Solver, Step, sample_range};

const SEED: u64 = 0x5EED;
const GAMES: u64 = 200;
const SAMPLES: u64 = 20_000;
/// Wide enough that a sound game with thousands of outcomes still passes.
const Z: f64 = 6.0;

/// A rule that a game broke. Each `trial` is of the run with seed `0x5EED`.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Violation {
    /// The game hit a limit.
    #[error("trial {trial} did not end")]
    #[non_exhaustive]
    Unfinished { trial: u64 },
    /// The game has chance or memory of its own.
    #[error("trial {trial} went two ways on the same choices")]
    #[non_exhaustive]
    NotRepeatable { trial: u64 },
    /// `restart`, `play` or a used scratch differs from `start` and `step` on a new one.
    #[error("trial {trial} went another way through `restart` and `play` on used memory")]
    #[non_exhaustive]
    StaleMemory { trial: u64 },
    /// A state shares something with its clone, or the clone lacks something.
    #[error("in trial {trial} a clone of the state was not an independent copy")]
    #[non_exhaustive]
    SharedClone { trial: u64 },
    /// The key leaves out something that matters.
    #[error("trial {trial} went another way when its state was packed and unpacked")]
    #[non_exhaustive]
    LossyKey { trial: u64 },
    /// The game is too large to check exactly.
    #[error("the game does not solve within the default budget; check a smaller one")]
    TooLarge,
    /// The outcomes' probabilities do not sum to 1.
    #[error("expected the exact odds to sum to 1, found {total}")]
    #[non_exhaustive]
    Mass { total: f64 },
    /// Sampling and solving disagree.
    #[error("outcome {outcome} has exact odds of {exact}, but was sampled at {sampled}")]
    #[non_exhaustive]
    Disagreement {
        outcome: String,
        exact: f64,
        sampled: f64,
    },
}

/// How a trial ended, and where it left its source of chance.
type Ending<O> = (Option<O>, Seeded);

/// Plays a trial step by step, and lets `meddle` at the state before each step.
fn play<S: Simulation>(
    game: &S,
    trial: u64,
    mut meddle: impl FnMut(&mut S::State),
) -> Ending<S::Outcome> {
    let (mut state, mut chance) = (game.start(), Seeded::new(SEED, trial));
    for _ in 0..game.step_limit() {
        meddle(&mut state);
        match game.step(&mut state, &mut S::Scratch::default(), &mut chance) {
            Step::Continue => {}
            Step::Finished(outcome) => return (Some(outcome), chance),
            Step::Unfinished => break,
        }
    }
    (None, chance)
}

/// Checks that games end, that the same seed gives the same game, that reused memory changes
/// nothing, and that `clone` and `clone_from` give a whole and independent copy of a state.
///
/// # Errors
///
/// The first rule that the game breaks.
pub fn check<S: Simulation<Outcome: PartialEq>>(game: &S) -> Result<(), Violation> {
    let (mut used, mut scratch) = (game.start(), S::Scratch::default());
    for trial in 0..GAMES {
        let plain = play(game, trial, |_| {});
        if plain.0.is_none() {
            return Err(Violation::Unfinished { trial });
        }
        if play(game, trial, |_| {}) != plain {
            return Err(Violation::NotRepeatable { trial });
        }

        let mut chance = Seeded::new(SEED, trial);
        game.restart(&mut used);
        if (game.play(&mut used, &mut scratch, &mut chance), chance) != plain {
            return Err(Violation::StaleMemory { trial });
        }

        let mut other_chance = Seeded::new(!SEED, trial);
        let cloned = play(game, trial, |state| {
            let mut original = std::mem::replace(state, state.clone());
            let _ = game.step(&mut original, &mut scratch, &mut other_chance);
        });
        // The solver copies each state over a used one.
        let overwritten = play(game, trial, |state| {
            let original = std::mem::replace(state, used.clone());
            state.clone_from(&original);
        });
        if cloned != plain || overwritten != plain {
            return Err(Violation::SharedClone { trial });
        }
    }
    Ok(())
}

/// Checks that a key holds all that matters, that the exact odds sum to 1, and that sampling
/// agrees with them.
///
/// # Errors
///
/// The first rule that the game breaks.
pub fn check_exact<S: Solvable<Outcome: Ord + Debug>>(game: &S) -> Result<(), Violation> {
    let mut key = Vec::new();
    for trial in 0..GAMES {
        // Unpack over a fresh state, and over a stale one.
        let mut spare = game.start();
        let repacked = play(game, trial, |state| {
            key.clear();
            game.pack(state, &mut key);
            if trial % 2 == 0 {
                spare = game.start();
            }
            game.unpack(&key, &mut spare);
            std::mem::swap(state, &mut spare);
        });
        if repacked != play(game, trial, |_| {}) {
            return Err(Violation::LossyKey { trial });
        }
    }

    let solution = Solver::new().try_solve(game).ok_or(Violation::TooLarge)?;
    let total: f64 = solution.outcomes().map(|(_, mass)| mass).sum();
    if (total - 1.0).abs() > 1e-9 {
        return Err(Violation::Mass { total });
    }

    let mut counts = Counts::default();
    sample_range(game, SEED, 0..SAMPLES, &mut counts);
    let mut both: BTreeMap<_, _> = solution
        .outcomes()
        .map(|(o, mass)| (o, (mass, 0)))
        .collect();
    for (outcome, count) in counts.outcomes() {
        both.entry(outcome).or_default().1 = count;
    }
    for (outcome, (exact, hits)) in both {
        // One hit on a very rare outcome is luck, which the normal approximation would deny.
        let low = Interval::wilson(hits.saturating_sub(3), SAMPLES, Z).low();
        let high = Interval::wilson(hits + 3, SAMPLES, Z).high();
        if exact == 0.0 || !(low..=high + 1e-9).contains(&exact) {
            return Err(Violation::Disagreement {
                outcome: format!("{outcome:?}"),
                exact,
                sampled: hits as f64 / SAMPLES as f64,
            });
        }
    }
    Ok(())
}
