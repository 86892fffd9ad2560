//! A minion as it stands before a battle.

use crate::ir::{Kind, KindId, MAX_CARRIED, MAX_MINION_COUNTERS, MAX_NUMBERS};
use crate::{CardId, Keywords};

pub(crate) const MAX_ATTACHMENTS: usize = 8;
/// Eight stacks of so many can still join in a battle.
const MAX_STACK: u16 = 500;
/// The most equal attachments that a text may add at once.
pub(crate) const MAX_RUN: u16 = MAX_STACK + MAX_ATTACHMENTS as u16;

/// Some equal attachments on a minion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Attached {
    pub(crate) kind: KindId,
    pub(crate) count: u16,
    /// The numbers that it carries, and then zeros.
    pub(crate) numbers: [i32; MAX_CARRIED],
}

/// A minion before a battle. Get one from [`CardSet::minion`](crate::CardSet::minion).
///
/// Its stats leave out auras, so minions can be moved and swapped freely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[must_use]
pub struct Minion {
    pub(crate) set: u32,
    pub(crate) kind: KindId,
    pub(crate) keywords: Keywords,
    pub(crate) attack: i32,
    pub(crate) health: i32,
    attachments: [Attached; MAX_ATTACHMENTS],
    attachments_len: u8,
    pub(crate) aimed: bool,
    pub(crate) damage: u32,
    pub(crate) numbers: [i32; MAX_NUMBERS],
    pub(crate) counters: [i32; MAX_MINION_COUNTERS],
}

impl Minion {
    /// A fresh minion of a kind of the set with this tag.
    pub(crate) fn new(set: u32, kind: &Kind) -> Self {
        Self {
            set,
            kind: kind.unit.kind,
            keywords: kind.unit.keywords(),
            attack: kind.unit.attack,
            health: kind.unit.health,
            attachments: Default::default(),
            attachments_len: 0,
            aimed: false,
            damage: 0,
            numbers: kind.numbers,
            counters: Default::default(),
        }
    }

    #[inline]
    pub(crate) fn attachments(&self) -> &[Attached] {
        &self.attachments[..self.attachments_len.into()]
    }

    /// Adds an attachment, unless there is no room. If its numbers `add_up` it joins its equal, and
    /// so does one that `stacks` once there is no room beside it.
    #[must_use]
    pub(crate) fn attach(&mut self, new: Attached, adds_up: bool, stacks: bool) -> bool {
        let len = usize::from(self.attachments_len);
        let equal = self.attachments[..len]
            .iter_mut()
            .rfind(|old| old.kind == new.kind);
        match equal {
            Some(old) if adds_up => {
                old.numbers =
                    std::array::from_fn(|at| old.numbers[at].saturating_add(new.numbers[at]));
            }
            Some(old) if stacks && len == MAX_ATTACHMENTS && old.count < MAX_STACK => {
                old.count += 1;
            }
            _ if len == MAX_ATTACHMENTS => return false,
            _ => (self.attachments[len], self.attachments_len) = (new, len as u8 + 1),
        }
        true
    }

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

    /// Says how much damage it has taken already. Its health stays as it is, and its maximum health
    /// is that much more.
    pub fn with_damage(mut self, damage: u32) -> Self {
        self.damage = damage;
        self
    }

    /// How far its health is below its maximum.
    pub fn damage(&self) -> u32 {
        self.damage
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

    /// Says whether its hero's power is aimed at it, for a power that the player aims.
    pub fn with_aim(mut self, aimed: bool) -> Self {
        self.aimed = aimed;
        self
    }

    /// Whether its hero's power is aimed at it.
    pub fn is_aimed(&self) -> bool {
        self.aimed
    }
}
