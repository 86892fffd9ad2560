//! The counts of some deals, with what they are about.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use sim_core::Tally;

use super::pool::Listing;
use super::sweep::SweepPlan;
use super::totals::Totals;
use super::{BalanceError, Report};
use crate::CardSet;

/// What a study's samples have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Subject {
    pub(super) fingerprint: String,
    pub(super) seed: u64,
    pub(super) board_size: usize,
    pub(super) cards: Vec<Listing>,
    /// Empty unless versions are compared.
    pub(super) earlier: Vec<Listing>,
    pub(super) sweeps: Vec<SweepPlan>,
}

/// A hash of all that the sets say. Another build may give another, as it may play other rules.
pub(super) fn fingerprint<'a>(sets: impl Iterator<Item = &'a CardSet>) -> String {
    let mut hasher = DefaultHasher::new();
    for set in sets {
        format!("{:?}", set.to_builder()).hash(&mut hasher);
    }
    format!("{:016x}", hasher.finish())
}

/// The counts of some deals of a [`Study`](super::Study), and all that a report on them needs.
///
/// With the `serde` feature it can be stored, or sent to another process.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use tavern_engine::CardSet;
/// use tavern_engine::balance::Study;
/// use tavern_engine::sim_core::Sampler;
///
/// let (study, sampler) = (Study::new(&CardSet::classic())?, Sampler::new());
/// let play = |deals| study.play_range(&sampler, deals, |_| ControlFlow::Continue(()));
/// let mut sample = play(30..50)?;
/// sample.merge(play(0..30)?)?;
/// assert_eq!(sample, study.play(&sampler.with_trials(50)?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "super::stored::Stored"))]
#[cfg_attr(feature = "serde", serde(into = "super::stored::Stored"))]
#[must_use]
pub struct Sample {
    pub(super) subject: Subject,
    /// In order, with gaps between them.
    pub(super) ranges: Vec<Range<u64>>,
    pub(super) totals: Totals,
    pub(super) cut_short: bool,
}

impl Sample {
    pub(super) fn new(
        subject: Subject,
        deals: Range<u64>,
        totals: Totals,
        cut_short: bool,
    ) -> Self {
        Self {
            subject,
            ranges: vec![deals],
            totals,
            cut_short,
        }
    }

    /// The numbers of the deals that it holds, in order.
    pub fn ranges(&self) -> &[Range<u64>] {
        &self.ranges
    }

    pub(super) fn deals(&self) -> u64 {
        self.ranges
            .iter()
            .map(|deals| deals.end - deals.start)
            .sum()
    }

    /// Adds other deals of the same study and seed.
    ///
    /// # Errors
    ///
    /// If the study or the seed differs, or a deal is in both. This sample is then unchanged.
    pub fn merge(&mut self, other: Sample) -> Result<(), BalanceError> {
        let (own, theirs) = (&self.subject, &other.subject);
        let differences = [
            (own.seed != theirs.seed, "seeds"),
            (own.board_size != theirs.board_size, "board sizes"),
            (own.sweeps != theirs.sweeps, "sweeps"),
            (own != theirs, "cards, or in the builds that played them"),
        ];
        if let Some(&(_, what)) = differences.iter().find(|(differ, _)| *differ) {
            return Err(BalanceError::OtherStudy(what));
        }
        self.ranges = joined([self.ranges.clone(), other.ranges].concat())?;
        self.totals.merge(other.totals);
        self.cut_short |= other.cut_short;
        Ok(())
    }

    /// What these deals show.
    pub fn report(&self) -> Report {
        Report::new(self)
    }
}

/// The ranges in order, with those that touch made one.
pub(super) fn joined(mut ranges: Vec<Range<u64>>) -> Result<Vec<Range<u64>>, BalanceError> {
    ranges.sort_by_key(|range| range.start);
    let mut joined: Vec<Range<u64>> = Vec::new();
    for range in ranges {
        match joined.last_mut() {
            Some(last) if range.start < last.end => {
                return Err(BalanceError::Overlap(range.start..range.end.min(last.end)));
            }
            Some(last) if range.start == last.end => last.end = range.end,
            _ => joined.push(range),
        }
    }
    Ok(joined)
}
