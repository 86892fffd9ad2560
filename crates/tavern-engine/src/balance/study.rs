//! What to measure, and playing it.

use std::ops::{ControlFlow, Range};

use sim_core::{Progress, Sampler, Tally, sample_range};

use super::deal::Dealer;
use super::pool::{self, Pool};
use super::sample::{Subject, fingerprint};
use super::sweep::{Stat, SweepPlan};
use super::totals::Totals;
use super::{BalanceError, MAX_DEALS, MAX_SWEPT_VALUES, Sample};
use crate::{CardSet, MAX_MINIONS};

const DEFAULT_BOARD_SIZE: usize = 5;
const DEFAULT_PRECISION: f64 = 0.01;
/// Up to about a minute of one thread. It stops a default run among cards that loop.
const DEFAULT_WORK: u64 = 500_000_000;
/// A range is played in chunks of this many deals, and its watcher is called after each batch.
const CHUNK: u64 = 128;
const CHUNKS_IN_A_BATCH: u64 = 32;

/// A set's pool, and what to find out about it: always each card's worth and the strongest pairs,
/// and on request sweeps and the changes since an earlier version.
#[derive(Clone, Debug)]
#[must_use]
pub struct Study {
    pub(super) pool: Pool,
    pub(super) board_size: usize,
    pub(super) earlier: Option<Pool>,
    sweeps: Vec<SweepPlan>,
    /// For each value of each sweep: the swept card, and the pool in which it has that value.
    pub(super) swept: Vec<(usize, Pool)>,
}

impl Study {
    /// Rates the cards of this set's pool, on boards of five.
    ///
    /// # Errors
    ///
    /// If the pool is empty, has over 1,024 cards, or has no two of one tier.
    pub fn new(cards: &CardSet) -> Result<Self, BalanceError> {
        Ok(Self {
            pool: Pool::new(cards)?,
            board_size: DEFAULT_BOARD_SIZE,
            earlier: None,
            sweeps: Vec::new(),
            swept: Vec::new(),
        })
    }

    /// Sets how many minions each board has.
    ///
    /// # Errors
    ///
    /// If `size` is not from 1 to 7.
    pub fn with_board_size(mut self, size: usize) -> Result<Self, BalanceError> {
        if !(1..=MAX_MINIONS).contains(&size) {
            return Err(BalanceError::BoardSize(size));
        }
        self.board_size = size;
        Ok(self)
    }

    /// Also rates an earlier version of the set on the same boards and seeds, and gives each card's
    /// [change](super::Rating::change). Cards are matched by name.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_earlier(mut self, cards: &CardSet) -> Result<Self, BalanceError> {
        self.earlier = Some(Pool::new(cards)?);
        Ok(self)
    }

    /// Also rates `card` with up to six lower and six higher values of `stat`, which is `attack`,
    /// `health` or the name of one of its numbers.
    ///
    /// # Errors
    ///
    /// If the card is unknown or is not rated, or has no such stat.
    pub fn with_sweep(self, card: &str, stat: &str) -> Result<Self, BalanceError> {
        let values = Stat::of(self.pool.set.card_named(card)?, stat)?.nearby_values();
        self.with_sweep_over(card, stat, &values)
    }

    /// As [`with_sweep`](Self::with_sweep), over these values.
    ///
    /// # Errors
    ///
    /// Also if the card cannot have one of the values, there is none, or the study's sweeps have
    /// over 128 together.
    pub fn with_sweep_over(
        mut self,
        card: &str,
        stat: &str,
        values: &[i32],
    ) -> Result<Self, BalanceError> {
        let card = self.pool.set.card_named(card)?;
        let stat = Stat::of(card, stat)?;
        let is_rated = |at: &usize| self.pool.rated_tiers().any(|(_, tier)| tier.contains(at));
        let at = (pool::find(&self.pool.cards, card.name()).filter(is_rated))
            .ok_or_else(|| BalanceError::Unrated(card.name().to_owned()))?;
        let mut values = values.to_vec();
        values.sort_unstable();
        values.dedup();
        match self.swept.len() + values.len() {
            _ if values.is_empty() => return Err(BalanceError::SweptValues(0)),
            ..=MAX_SWEPT_VALUES => {}
            more => return Err(BalanceError::SweptValues(more)),
        }
        for &value in &values {
            let edited = stat.set(card.clone(), value);
            let version = self.pool.set.to_builder().with_card(edited).build()?;
            self.swept.push((at, Pool::new(&version)?));
        }
        self.sweeps.push(SweepPlan {
            card: card.name().to_owned(),
            stat: stat.name,
            current: stat.value,
            values,
        });
        Ok(self)
    }

    /// Plays deals from number 0, on the sampler's seed and threads. A trial is a deal.
    ///
    /// Unless the sampler says when to stop, it plays until every effect is known to a point,
    /// or is [cut short](super::Report::is_cut_short) after about a minute's work.
    pub fn play(&self, sampler: &Sampler) -> Sample {
        self.play_watched(sampler, |_| ControlFlow::Continue(()))
    }

    /// As [`play`](Self::play), calling `watch` with the share that is done. Returning
    /// [`ControlFlow::Break`] stops the run, and the sample then holds the deals so far.
    pub fn play_watched(
        &self,
        sampler: &Sampler,
        mut watch: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Sample {
        let by_default = sampler.clone().with_max_work(DEFAULT_WORK);
        let sampler = match by_default.with_precision(DEFAULT_PRECISION) {
            Ok(by_default) if !sampler.has_stopping_rule() => by_default,
            _ => sampler.clone(),
        };
        let (mut deals, mut cut_short) = (0, false);
        let totals = sampler.run_with(&Dealer::new(self), |progress: &Progress<'_, Totals>| {
            (deals, cut_short) = (progress.trials(), progress.is_cut_short());
            watch(progress.fraction())
        });
        Sample::new(self.subject(&sampler), 0..deals, totals, cut_short)
    }

    /// Plays just these deals, on the sampler's seed and threads, whatever its rules for stopping.
    /// `watch` is as for [`play_watched`](Self::play_watched).
    ///
    /// Ranges may be played anywhere and in any order, and [merge](Sample::merge) to the sample
    /// that one run would have given.
    ///
    /// # Errors
    ///
    /// If the range is empty, or ends past a billion.
    pub fn play_range(
        &self,
        sampler: &Sampler,
        deals: Range<u64>,
        mut watch: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Sample, BalanceError> {
        if deals.is_empty() || deals.end > MAX_DEALS {
            return Err(BalanceError::Deals(deals));
        }
        let dealer = Dealer::new(self);
        let (mut totals, mut played) = (Totals::default(), deals.start..deals.start);
        while played.end < deals.end {
            let end = deals.end.min(played.end + CHUNK * CHUNKS_IN_A_BATCH);
            let starts = Vec::from_iter((played.end..end).step_by(CHUNK as usize));
            let chunks = sampler.map(&starts, |&start| {
                let (chunk, mut totals) = (start..end.min(start + CHUNK), Totals::default());
                sample_range(&dealer, sampler.seed(), chunk, &mut totals);
                totals
            });
            chunks.into_iter().for_each(|chunk| totals.merge(chunk));
            played.end = end;
            if watch((end - deals.start) as f64 / (deals.end - deals.start) as f64).is_break() {
                break;
            }
        }
        Ok(Sample::new(self.subject(sampler), played, totals, false))
    }

    fn subject(&self, sampler: &Sampler) -> Subject {
        let versions = [&self.pool].into_iter().chain(&self.earlier);
        Subject {
            fingerprint: fingerprint(versions.map(|pool| &pool.set)),
            seed: sampler.seed(),
            board_size: self.board_size,
            cards: self.pool.cards.clone(),
            earlier: (self.earlier.as_ref()).map_or(Vec::new(), |pool| pool.cards.clone()),
            sweeps: self.sweeps.clone(),
        }
    }
}
