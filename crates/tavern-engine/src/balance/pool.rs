//! The cards of one version of a set that boards are drawn from.

use std::ops::Range;

use super::{BalanceError, MAX_POOL};
use crate::cards::Card;
use crate::{CardSet, Minion, names};

/// What a report says of a card, besides its figures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Listing {
    pub(super) name: String,
    pub(super) tier: u32,
    pub(super) attack: i32,
    pub(super) health: i32,
}

/// For each of `cards`, where the card of its name is among `others`.
pub(super) fn namesakes(cards: &[Listing], others: &[Listing]) -> Vec<Option<usize>> {
    cards.iter().map(|card| find(others, &card.name)).collect()
}

pub(super) fn find(cards: &[Listing], name: &str) -> Option<usize> {
    names::position(name, cards.iter().map(|card| card.name.as_str()))
}

/// A set's pool, by tier and then by name, so that a file's order does not change the boards.
#[derive(Clone, Debug)]
pub(super) struct Pool {
    pub(super) set: CardSet,
    pub(super) cards: Vec<Listing>,
    pub(super) minions: Vec<Minion>,
}

impl Pool {
    pub(super) fn new(set: &CardSet) -> Result<Self, BalanceError> {
        let is_drawn = |card: &&Card| card.is_in_pool() && !card.is_duos_only();
        let mut cards = Vec::from_iter(set.cards().iter().filter(is_drawn));
        match cards.len() {
            0 => return Err(BalanceError::EmptyPool),
            1..=MAX_POOL => {}
            more => return Err(BalanceError::PoolTooLarge(more)),
        }
        cards.sort_by_cached_key(|card| (card.tier(), names::fold(card.name())));
        let listing = |card: &&Card| Listing {
            name: card.name().to_owned(),
            tier: card.tier(),
            attack: card.attack(),
            health: card.health(),
        };
        let minions = cards.iter().map(|card| set.minion(card.name()));
        let pool = Self {
            set: set.clone(),
            cards: cards.iter().map(listing).collect(),
            minions: minions.collect::<Result<_, _>>()?,
        };
        if pool.rated_tiers().next().is_none() {
            return Err(BalanceError::NothingToCompare);
        }
        Ok(pool)
    }

    /// Each tier that has cards to compare, and where they are.
    pub(super) fn rated_tiers(&self) -> impl Iterator<Item = (u32, Range<usize>)> {
        let mut end = 0;
        let tiers = self.cards.chunk_by(|a, b| a.tier == b.tier);
        let tiers = tiers.map(move |cards| {
            end += cards.len();
            (cards[0].tier, end - cards.len()..end)
        });
        tiers.filter(|(_, cards)| cards.len() > 1)
    }
}
