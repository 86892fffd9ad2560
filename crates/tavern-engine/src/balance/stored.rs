//! A sample as it is stored, and the checks that make one of it again.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::effect::{Sums, WIN};
use super::sample::{Subject, joined};
use super::totals::Totals;
use super::{BalanceError, MAX_DEALS, MAX_POOL, MAX_SWEPT_VALUES, Sample};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a sample of a balance study")]
pub(super) struct Stored {
    version: Version,
    deals: Vec<Range<u64>>,
    cut_short: bool,
    study: Subject,
    totals: Totals,
}

/// It is written first, so a later format is refused before its shape can confuse the reader.
#[derive(Serialize, Deserialize)]
#[serde(try_from = "u64")]
struct Version(u64);

impl TryFrom<u64> for Version {
    type Error = String;

    fn try_from(version: u64) -> Result<Self, String> {
        match version {
            VERSION => Ok(Self(version)),
            _ => Err(format!(
                "expected version {VERSION}, found {version}, which needs a later release"
            )),
        }
    }
}

impl From<Sample> for Stored {
    fn from(sample: Sample) -> Self {
        Self {
            version: Version(VERSION),
            deals: sample.ranges,
            cut_short: sample.cut_short,
            study: sample.subject,
            totals: sample.totals,
        }
    }
}

impl TryFrom<Stored> for Sample {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        let is_wrong = |deals: &&Range<u64>| deals.is_empty() || deals.end > MAX_DEALS;
        if let Some(wrong) = stored.deals.iter().find(is_wrong) {
            return Err(BalanceError::Deals(wrong.clone()).to_string());
        }
        let sample = Sample {
            ranges: joined(stored.deals).map_err(|error| error.to_string())?,
            subject: stored.study,
            totals: stored.totals,
            cut_short: stored.cut_short,
        };
        if !has_a_row_for_each_figure(&sample) {
            Err("expected `totals` for each card and value of `study`, found others".to_owned())
        } else if !has_possible_totals(&sample) {
            Err("expected `totals` that its `deals` could give, found others".to_owned())
        } else {
            Ok(sample)
        }
    }
}

fn has_a_row_for_each_figure(sample: &Sample) -> bool {
    let (subject, totals) = (&sample.subject, &sample.totals);
    let (cards, earlier) = (subject.cards.len(), subject.earlier.len());
    let swept: usize = subject.sweeps.iter().map(|plan| plan.values.len()).sum();
    (1..=MAX_POOL).contains(&cards)
        && earlier <= MAX_POOL
        && swept <= MAX_SWEPT_VALUES
        && totals.cards.len() == cards
        && totals.pairs.len() == cards
        && totals.pairs.iter().all(|partners| partners.len() <= cards)
        && totals.earlier.len() == earlier
        && totals.changes.len() == if earlier > 0 { cards } else { 0 }
        && totals.swept.len() == swept
}

fn has_possible_totals(sample: &Sample) -> bool {
    const MOST_BATTLES_A_DEAL: u64 = (MAX_POOL * (2 + MAX_SWEPT_VALUES)) as u64;
    let (totals, deals) = (&sample.totals, sample.deals());
    let could_be = |sums: &Sums| {
        let within = |sum: i64, most: i64| (0..=most * sums.deals).contains(&sum);
        (0..=deals as i64).contains(&sums.deals)
            && within(sums.values.saturating_abs(), 2 * WIN)
            && within(sums.squares, 4 * WIN * WIN)
            && within(sums.below, 2 * WIN)
            && within(sums.above, 2 * WIN)
    };
    (1..=deals * MOST_BATTLES_A_DEAL).contains(&totals.battles)
        && totals.unfinished <= totals.battles
        && (totals.figures()).all(|sums| [0, deals as i64].contains(&sums.deals))
        && (totals.figures().chain(totals.pairs.iter().flatten())).all(could_be)
}
