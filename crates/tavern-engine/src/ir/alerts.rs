//! The summaries through which a battle pays only for the abilities that it has.

use std::ops::BitOrAssign;

use super::Traits;
use super::traits::bit_set;

bit_set! {
    /// What some minion or hero in this battle does, or once did. It only ever rules work out, so
    /// a stale bit costs time and changes no result.
    Features(u32)
}

impl Features {
    /// An aura changes stats or keywords.
    pub(crate) const AURA: Self = Self(1);
    /// A change on one side can alter the auras on the other.
    pub(crate) const AURA_ACROSS: Self = Self(1 << 1);
    /// What an aura gives to others depends on their position, or on a count.
    pub(crate) const AURA_SHIFTS: Self = Self(1 << 2);
    /// A buff or a lost shield can alter an aura: one asks about keywords.
    pub(crate) const AURA_READS_BUFFS: Self = Self(1 << 3);
    /// A hit or healing can alter an aura.
    pub(crate) const AURA_READS_DAMAGE: Self = Self(1 << 4);
    /// A change to the numbers of a card, an attachment or a passive can alter its aura.
    pub(crate) const AURA_READS_NUMBERS: Self = Self(1 << 5);
    /// A hero has an aura that changes stats or keywords.
    pub(crate) const HERO_AURA: Self = Self(1 << 6);
    /// A hero watches summons, or a minion watches the other side's.
    pub(crate) const WATCHES_SUMMONS_FROM_AFAR: Self = Self(1 << 7);
    /// A hero has an aura that changes a rule.
    pub(crate) const HERO_MODIFIES: Self = Self(1 << 8);
    /// An answer to a summon can move minions, add abilities or set them off.
    pub(crate) const SUMMONS_CHAIN: Self = Self(1 << 9);
    pub(crate) const COPIES_SUMMONS: Self = Self(1 << 10);
    pub(crate) const REPEATS_DEATHS: Self = Self(1 << 11);
    pub(crate) const REPEATS_ATTACKS: Self = Self(1 << 12);
    pub(crate) const ARMOUR: Self = Self(1 << 13);
    /// An aura adds to a player counter.
    pub(crate) const BOOSTS_COUNTERS: Self = Self(1 << 14);
    /// Something answers a buff, or repeats it.
    pub(crate) const HEARS_BUFFS: Self = Self(1 << 15);
    /// Something happens at the end of a turn.
    pub(crate) const ENDS_TURNS: Self = Self(1 << 16);
    /// Something waits for space, or for an empty board.
    pub(crate) const AWAITS_SPACE: Self = Self(1 << 17);
    /// A minion has stealth.
    pub(crate) const STEALTH: Self = Self(1 << 18);
    /// A shield may take several hits.
    pub(crate) const TOUGH_SHIELDS: Self = Self(1 << 19);
    /// Armour, a shield's hits or a repeat of buffs comes from an aura that covers other minions.
    pub(crate) const MODIFIES_OTHERS: Self = Self(1 << 20);
    pub(crate) const AURA_READS_MINION_COUNTERS: Self = Self(1 << 21);
    /// The battle has numbers, counters or minions off the board.
    pub(crate) const EXTRA: Self = Self(1 << 22);
    /// An aura has lowered attack, so a buff can give it more to take.
    pub(crate) const AURA_LOWERS: Self = Self(1 << 23);

    /// All that only rule work out. The others are facts about the battle.
    pub(crate) const EVERYTHING: Self = Self(Self::EXTRA.0 - 1);
}

/// What a battle must look out for, because of some abilities.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Alerts {
    pub(crate) features: Features,
    /// The triggers for which something watches other minions.
    pub(crate) watched: u32,
    /// Those of them for which something watches the other side's.
    pub(crate) watched_across: u32,
    /// An attack that involves a minion with any of these traits is not ordinary.
    pub(crate) attacks: Traits,
    /// Those of them with which even its hits, or any other hit, need the full rules.
    pub(crate) hits: Traits,
    /// The death of a minion with any of these traits may matter to an ability.
    pub(crate) deaths: Traits,
    /// A minion with any of these traits may be counted by an aura, or move one.
    pub(crate) counted: Traits,
    /// A bit for each player counter that an aura reads.
    pub(crate) aura_counters: u64,
}

impl Alerts {
    /// Has the hits of minions with any of these traits played by the full rules.
    pub(crate) fn watch_hits(&mut self, traits: Traits) {
        self.attacks |= traits;
        self.hits |= traits;
    }

    /// Makes every death count, since it opens a space.
    pub(crate) fn await_space(&mut self) {
        self.features |= Features::AWAITS_SPACE;
        self.deaths |= Traits::MINION;
    }

    /// Whether a battle that has these in it must take note.
    #[inline]
    pub(crate) fn matter(&self) -> bool {
        self.features.0 | self.watched != 0
    }
}

impl BitOrAssign<&Alerts> for Alerts {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        self.features |= other.features;
        self.watched |= other.watched;
        self.watched_across |= other.watched_across;
        self.attacks |= other.attacks;
        self.hits |= other.hits;
        self.deaths |= other.deaths;
        self.counted |= other.counted;
        self.aura_counters |= other.aura_counters;
    }
}

bit_set! {
    /// What can come of some abilities, through any chain of summons, attachments and scripts. A
    /// battle does not keep, and the exact solver does not key, what nothing within reach reads.
    Reach(u64)
}

impl Reach {
    pub(crate) const MEMORIES: Self = Self((1 << super::MAX_MEMORIES) - 1);
    pub(crate) const SUMMONS: Self = Self(1 << 4);
    pub(crate) const READS_MAX_HEALTH: Self = Self(1 << 5);
    /// The death of a minion that has no death ability or reborn now may come to matter.
    pub(crate) const ALL_AGES: Self = Self(1 << 6);
    /// Numbers, counters or minions off the board.
    pub(crate) const EXTRA: Self = Self(1 << 7);
    pub(crate) const READS_HAND: Self = Self(1 << 8);
    pub(crate) const READS_DEAD: Self = Self(1 << 9);

    /// What a custom action can do. It can summon any card.
    pub(crate) const CUSTOM: Self = Self((Self::EXTRA.0 - 1) | 0xFFFF << 32);

    /// The `number`th passive that comes when needed is.
    pub(crate) const fn passive(number: usize) -> Self {
        Self(1 << (16 + number))
    }

    /// An ability runs in this phase of the start.
    pub(crate) const fn phase(phase: u8) -> Self {
        Self(1 << (32 + phase))
    }

    /// A bit for each [phase](Self::phase).
    #[inline]
    pub(crate) const fn phases(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    pub(crate) const fn memory(number: usize) -> Self {
        Self(1 << number)
    }
}

const _: () = assert!(!Reach::MEMORIES.has(Reach::SUMMONS));
