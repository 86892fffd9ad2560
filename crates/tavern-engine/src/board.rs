//! A side as it stands before a battle.

use smallvec::SmallVec;

use crate::{CardId, HeroPowerId, Keywords};

/// The most minions that a side can hold.
pub const MAX_MINIONS: usize = 7;

pub(crate) const MAX_ATTACHMENTS: usize = 8;

/// A minion's attachments, in order: a code in each byte, from the lowest, and then zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Attachments(pub(crate) u64);

impl Attachments {
    /// Adds one, unless there is no room.
    #[must_use]
    pub(crate) fn push(&mut self, code: u8) -> bool {
        let held = self.len();
        if held < MAX_ATTACHMENTS {
            self.0 |= u64::from(code) << (8 * held);
        }
        held < MAX_ATTACHMENTS
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        MAX_ATTACHMENTS - self.0.leading_zeros() as usize / 8
    }

    #[inline]
    pub(crate) fn codes(self) -> impl DoubleEndedIterator<Item = u8> {
        (0..self.len()).map(move |at| (self.0 >> (8 * at)) as u8)
    }
}

/// A minion before a battle. Get one from [`CardSet::minion`](crate::CardSet::minion).
///
/// Its stats leave out auras, so minions can be moved and swapped freely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[must_use]
pub struct Minion {
    pub(crate) set: u32,
    pub(crate) kind: u16,
    pub(crate) keywords: Keywords,
    pub(crate) attack: i32,
    pub(crate) health: i32,
    pub(crate) attachments: Attachments,
}

impl Minion {
    /// Its card.
    pub fn card(&self) -> CardId {
        CardId {
            set: self.set,
            kind: self.kind,
        }
    }

    /// Its attack, without auras.
    pub fn attack(&self) -> i32 {
        self.attack
    }

    /// Its health, without auras.
    pub fn health(&self) -> i32 {
        self.health
    }

    /// Its keywords, without auras.
    pub fn keywords(&self) -> Keywords {
        self.keywords
    }

    /// Sets attack and health, without auras.
    pub fn with_stats(mut self, attack: i32, health: i32) -> Self {
        (self.attack, self.health) = (attack, health);
        self
    }

    /// Adds to attack and health. Both saturate, and attack stops at 0.
    pub fn buffed(self, attack: i32, health: i32) -> Self {
        self.with_stats(
            self.attack.saturating_add(attack).max(0),
            self.health.saturating_add(health),
        )
    }

    /// Adds keywords.
    pub fn with_keywords(mut self, keywords: Keywords) -> Self {
        self.keywords = self.keywords | keywords;
        self
    }

    /// Takes keywords away.
    pub fn without_keywords(mut self, keywords: Keywords) -> Self {
        self.keywords = self.keywords - keywords;
        self
    }
}

/// One side's minions, left to right, and its hero.
///
/// It holds seven minions without allocating. [`Matchup::new`](crate::Matchup::new) checks it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Board {
    pub(crate) minions: SmallVec<[Minion; MAX_MINIONS]>,
    pub(crate) level: Option<u32>,
    pub(crate) health: Option<u32>,
    pub(crate) hero_power: Option<HeroPowerId>,
}

impl Board {
    /// These minions, and a hero of whom nothing is known.
    pub fn new(minions: impl IntoIterator<Item = Minion>) -> Self {
        Self::default().with_minions(minions)
    }

    /// Replaces the minions.
    pub fn with_minions(mut self, minions: impl IntoIterator<Item = Minion>) -> Self {
        self.minions = minions.into_iter().collect();
        self
    }

    /// Sets the hero's tavern level, up to 1,000, which adds to the damage of a win.
    pub fn with_level(mut self, level: u32) -> Self {
        self.level = Some(level);
        self
    }

    /// Sets the hero's health, from 1, which decides whether a loss is lethal.
    pub fn with_health(mut self, health: u32) -> Self {
        self.health = Some(health);
        self
    }

    /// Sets the hero power in use.
    pub fn with_hero_power(mut self, hero_power: HeroPowerId) -> Self {
        self.hero_power = Some(hero_power);
        self
    }

    /// The minions, left to right.
    pub fn minions(&self) -> &[Minion] {
        &self.minions
    }

    /// The minions, to edit or reorder.
    pub fn minions_mut(&mut self) -> &mut [Minion] {
        &mut self.minions
    }

    /// The hero's tavern level.
    pub fn level(&self) -> Option<u32> {
        self.level
    }

    /// The hero's health.
    pub fn health(&self) -> Option<u32> {
        self.health
    }

    /// The hero power in use.
    pub fn hero_power(&self) -> Option<HeroPowerId> {
        self.hero_power
    }
}

impl FromIterator<Minion> for Board {
    fn from_iter<I: IntoIterator<Item = Minion>>(minions: I) -> Self {
        Self::new(minions)
    }
}
