//! The counts of a study's deals.

use std::ops::Range;

use sim_core::Tally;

use super::effect::{Difference, Sums};
use crate::odds::Z_95;

/// What one deal found. A card that is not rated has `None`.
#[derive(Debug, Default)]
pub(super) struct Dealt {
    pub(super) battles: u64,
    pub(super) unfinished: u64,
    pub(super) cards: Vec<Option<Difference>>,
    /// The cards of each tier, and the different cards that stood beside them.
    pub(super) friends: Vec<(Range<usize>, Vec<usize>)>,
    pub(super) earlier: Vec<Option<Difference>>,
    pub(super) changes: Vec<Option<Difference>>,
    pub(super) swept: Vec<Option<Difference>>,
}

/// Sums for each figure of a report. Their size does not depend on the number of deals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Totals {
    pub(super) battles: u64,
    pub(super) unfinished: u64,
    /// By card of the pool.
    pub(super) cards: Vec<Sums>,
    /// By card and then by partner: the card's sums in the deals that had the partner on its board.
    pub(super) pairs: Vec<Vec<Sums>>,
    /// By card of the earlier version's pool.
    pub(super) earlier: Vec<Sums>,
    /// By card of the pool: its difference less the one in the earlier version.
    pub(super) changes: Vec<Sums>,
    /// By value, through all the sweeps.
    pub(super) swept: Vec<Sums>,
}

fn grown<T: Default + Clone>(list: &mut Vec<T>, length: usize) -> &mut [T] {
    if list.len() < length {
        list.resize(length, T::default());
    }
    list
}

fn add_each(totals: &mut Vec<Sums>, more: impl ExactSizeIterator<Item = Sums>) {
    for (total, more) in grown(totals, more.len()).iter_mut().zip(more) {
        total.add(more);
    }
}

impl Totals {
    /// The sums of every figure but the pairs.
    pub(super) fn figures(&self) -> impl Iterator<Item = &Sums> {
        let lists = [&self.cards, &self.earlier, &self.changes, &self.swept];
        lists.into_iter().flatten()
    }
}

impl Tally<Dealt> for Totals {
    fn record(&mut self, dealt: Option<Dealt>) {
        let Some(dealt) = dealt else { return };
        let sums = |one: &Option<Difference>| one.map(Sums::from).unwrap_or_default();
        self.battles += dealt.battles;
        self.unfinished += dealt.unfinished;
        add_each(&mut self.cards, dealt.cards.iter().map(sums));
        add_each(&mut self.earlier, dealt.earlier.iter().map(sums));
        add_each(&mut self.changes, dealt.changes.iter().map(sums));
        add_each(&mut self.swept, dealt.swept.iter().map(sums));
        let pairs = grown(&mut self.pairs, dealt.cards.len());
        for (tier, friends) in dealt.friends {
            for card in tier.clone() {
                let partners = grown(&mut pairs[card], tier.end);
                for &friend in &friends {
                    partners[friend].add(sums(&dealt.cards[card]));
                }
            }
        }
    }

    fn merge(&mut self, other: Self) {
        self.battles += other.battles;
        self.unfinished += other.unfinished;
        add_each(&mut self.cards, other.cards.into_iter());
        add_each(&mut self.earlier, other.earlier.into_iter());
        add_each(&mut self.changes, other.changes.into_iter());
        add_each(&mut self.swept, other.swept.into_iter());
        let pairs = grown(&mut self.pairs, other.pairs.len());
        for (partners, more) in pairs.iter_mut().zip(other.pairs) {
            add_each(partners, more.into_iter());
        }
    }

    fn margin(&self) -> f64 {
        let effects = self.figures().filter_map(|sums| sums.effect(Z_95));
        let errors = effects.map(|effect| effect.error);
        errors.reduce(f64::max).unwrap_or(1.0)
    }
}
