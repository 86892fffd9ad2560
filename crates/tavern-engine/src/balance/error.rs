//! What can be wrong with a study or its samples.

use std::ops::Range;

use sim_core::text::quoted;

use super::{MAX_DEALS, MAX_POOL, MAX_SWEPT_VALUES};
use crate::{CardError, MAX_MINIONS};

/// A study that cannot be played, or samples that cannot be merged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BalanceError {
    /// No card is in the pool.
    #[error("the pool is empty: expected cards with `pool = true`, found none")]
    EmptyPool,
    /// The pool has too many cards.
    #[error("expected at most {MAX_POOL} cards in the pool, found {0}")]
    PoolTooLarge(usize),
    /// Every card of the pool is alone in its tier.
    #[error("expected two cards of one tier in the pool, found each card alone in its tier")]
    NothingToCompare,
    /// The boards' size is out of range.
    #[error("expected boards of 1 to {MAX_MINIONS} minions, found {0}")]
    BoardSize(usize),
    /// The swept card is unknown, or cannot have one of the values.
    #[error(transparent)]
    Card(#[from] CardError),
    /// The swept card is not in the pool, or is alone in its tier.
    #[error(
        "expected a card of the pool that shares its tier with another, found {}",
        quoted(.0)
    )]
    Unrated(String),
    /// The swept card has no such stat or number.
    #[error("expected one of {} to sweep, found {}", known.join(", "), quoted(found))]
    UnknownStat {
        /// The name that was given.
        found: String,
        /// The card's stats and numbers.
        known: Vec<String>,
    },
    /// A sweep has no values, or the sweeps have too many.
    #[error("expected 1 to {MAX_SWEPT_VALUES} values to sweep, found {0}")]
    SweptValues(usize),
    /// A range of deals is empty, or ends too late.
    #[error("expected a rising range of deals within 0..{MAX_DEALS}, found {0:?}")]
    Deals(Range<u64>),
    /// Two samples differ in their cards, their settings or their seed.
    #[error("expected samples of one study, found a difference in their {0}")]
    OtherStudy(&'static str),
    /// Two samples both hold these deals.
    #[error("expected each deal once, found {0:?} twice")]
    Overlap(Range<u64>),
}
