//! What each card of a set is worth, measured on random boards.
//!
//! ```
//! use tavern_engine::CardSet;
//! use tavern_engine::balance::Study;
//! use tavern_engine::cards::Card;
//! use tavern_engine::sim_core::Sampler;
//!
//! let cards = CardSet::builder()
//!     .with_card(Card::new("Pike", 3, 2).with_pool(true))
//!     .with_card(Card::new("Shield", 2, 3).with_pool(true))
//!     .with_card(Card::new("Ogre", 3, 7).with_pool(true))
//!     .build()?;
//! let study = Study::new(&cards)?.with_sweep("Ogre", "health")?;
//! let report = study.play(&Sampler::new().with_trials(1_000)?).report();
//!
//! let strongest = &report.cards()[0];
//! assert_eq!(strongest.name(), "Ogre");
//! println!("{} points", strongest.effect());
//! assert!(report.sweeps()[0].fair_at().is_some_and(|health| health < 4.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Study`] says what to measure. Playing it gives a [`Sample`], which is plain counts that
//! merge, and a sample gives a [`Report`].
//!
//! The unit of work is a *deal*. For each tier it draws two boards from the pool's cards of that
//! tier or lower, and leaves one place open. Every card of the tier then takes that place, and
//! fights on the same seed. A card's [`Effect`] is its score less the mean score of the tier's other
//! cards, where a win scores 1 and a tie a half.

#[cfg(feature = "serde")]
mod data;
mod deal;
mod effect;
mod error;
mod page;
mod pairs;
mod pool;
mod report;
mod sample;
#[cfg(feature = "serde")]
mod stored;
mod study;
mod sweep;
mod totals;

pub use effect::Effect;
pub use error::BalanceError;
pub use pairs::Pair;
pub use report::{Rating, Report};
pub use sample::Sample;
pub use study::Study;
pub use sweep::Sweep;

/// Each pair of cards has its own counts, so memory grows as the square of this.
const MAX_POOL: usize = 1024;
/// The most values of all a study's sweeps together. Each is a compiled set.
const MAX_SWEPT_VALUES: usize = 128;
/// Deals are numbered below this, so that no sum can overflow.
const MAX_DEALS: u64 = 1_000_000_000;
