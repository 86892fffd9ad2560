//! Odds for any game of chance: sampled with honest error bars, or exact.
//!
//! Write the game once, as a [`Simulation`] that draws only through a [`RandomSource`]:
//!
//! ```
//! use sim_core::{Counts, RandomSource, Sampler, Simulation, Solvable, Solver, Step};
//!
//! /// Does a six come up in four rolls of a die?
//! struct FourRolls;
//!
//! impl Simulation for FourRolls {
//!     type State = u8; // rolls left
//!     type Scratch = ();
//!     type Outcome = bool;
//!
//!     fn start(&self) -> u8 {
//!         4
//!     }
//!
//!     fn step(&self, rolls: &mut u8, _: &mut (), chance: &mut impl RandomSource) -> Step<bool> {
//!         *rolls -= 1;
//!         match chance.choose(6) + 1 {
//!             6 => Step::Finished(true),
//!             _ if *rolls == 0 => Step::Finished(false),
//!             _ => Step::Continue,
//!         }
//!     }
//! }
//!
//! impl Solvable for FourRolls {
//!     fn pack(&self, rolls: &u8, key: &mut Vec<u8>) {
//!         key.push(*rolls);
//!     }
//!
//!     fn unpack(&self, key: &[u8], rolls: &mut u8) {
//!         *rolls = key[0];
//!     }
//! }
//!
//! let exact = Solver::new().solve(&FourRolls).estimate(|&six| six);
//! assert!((exact.value() - 671.0 / 1296.0).abs() < 1e-12);
//!
//! let counts: Counts<bool> = Sampler::new().with_trials(100_000)?.run(&FourRolls);
//! let sampled = counts.estimate(|&six| six);
//! assert!((sampled.value() - exact.value()).abs() < 0.01);
//! println!("{sampled}, give or take {:.3}", sampled.interval().half_width());
//! # Ok::<(), sim_core::SamplerError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | sample on the calling thread, with no allocation | [`sample_range`] |
//! | sample on all cores, to a count, a precision or a deadline | [`Sampler`] |
//! | get exact odds, or proven bounds | [`Solver::solve`] |
//! | show progress, or cancel | [`Sampler::run_with`], [`Solver::solve_with`] |
//! | find a game with a rare outcome | [`Solver::search`] |
//! | play one trial of a run again | [`Seeded`] |
//! | order turns and pending work | [`TurnScheduler`], [`EventQueue`] |
//!
//! # Features
//!
//! - `threads` (default): sampling on `rayon`, and deadlines. Without it the crate uses no thread,
//!   clock or file, and gives the same results.
//! - `conformance`: the `conformance` module, checks for a game's own tests.

mod chance;
#[cfg(feature = "conformance")]
pub mod conformance;
mod estimate;
mod exact;
mod observer;
mod queue;
mod sample;
mod seats;
mod side;
mod simulation;
pub mod text;
mod timed;
mod turns;

pub use rand_core;

pub use chance::{Modulo, RandomSource, Scripted, Seeded, Unbiased};
pub use estimate::{Estimate, Interval};
pub use exact::{Search, Solution, Solvable, Solver};
pub use observer::Observer;
pub use queue::{EventQueue, QueueFull, Stack, run_events};
pub use sample::{Counts, Progress, Sampler, SamplerError, Tally, sample_range};
pub use seats::{Seat, SeatOrder};
pub use side::{BySide, Side};
pub use simulation::{Simulation, Step};
pub use timed::TimedQueue;
pub use turns::{Alternation, TurnScheduler, next_able};
