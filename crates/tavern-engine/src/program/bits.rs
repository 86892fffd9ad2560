//! The bit sets through which a battle pays only for the abilities that it has.

use std::ops::{BitOr, BitOrAssign};

use crate::Keywords;
use crate::cards::Trigger;

macro_rules! bit_set {
    ($(#[$doc:meta])* $name:ident($bits:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) struct $name(pub(crate) $bits);

        impl $name {
            /// Whether any bit of `other` is set.
            #[inline(always)]
            pub(crate) const fn has(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }
        }

        impl BitOr for $name {
            type Output = Self;

            #[inline(always)]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl BitOrAssign for $name {
            #[inline(always)]
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }
    };
}

/// The triggers from `Attack` to `Overkill`, a bit each by their order.
const COMBAT_TRIGGERS: u32 = (2 << Trigger::Overkill as u32) - (1 << Trigger::Attack as u32);

bit_set! {
    /// All that a filter can ask about a minion, in one word, so that a filter is one comparison.
    ///
    /// From the lowest bit: 12 keywords, 12 triggers, 4 flags, the tier, the cost, 24 tribes, a flag.
    Traits(u64)
}

impl Traits {
    pub(crate) const KEYWORDS: Self = Self(0xFFF);
    /// It answers an attack or a hit that it takes part in.
    pub(crate) const OWN_COMBAT: Self = Self((COMBAT_TRIGGERS as u64) << 12);
    pub(crate) const DESTROYED: Self = Self(1 << 24);
    /// Its start-of-combat abilities have yet to run.
    pub(crate) const UNOPENED: Self = Self(1 << 25);
    pub(crate) const LEGENDARY: Self = Self(1 << 26);
    /// Every minion has it, so a mask with it matches any.
    pub(crate) const MINION: Self = Self(1 << 27);
    /// It has an aura that covers other minions.
    pub(crate) const AURA_SOURCE: Self = Self(1 << 60);
    /// It does something when it dies.
    pub(crate) const LAST_WORDS: Self =
        Self(Self::own(Trigger::Death).0 | Keywords::REBORN.0 as u64);
    pub(crate) const TRIBES: Self = Self(0xFF_FFFF << 36);
    pub(crate) const TIER: Self = Self::tier(15);
    pub(crate) const COST: Self = Self::cost(15);
    pub(crate) const MAX_TRIBES: usize = 24;

    #[inline(always)]
    pub(crate) const fn of(keywords: Keywords) -> Self {
        Self(keywords.0 as u64)
    }

    /// It has an ability for when `trigger` happens to itself.
    #[inline(always)]
    pub(crate) const fn own(trigger: Trigger) -> Self {
        Self(1 << (12 + trigger as u32))
    }

    pub(crate) const fn tier(tier: u32) -> Self {
        Self((tier as u64) << 28)
    }

    pub(crate) const fn cost(cost: u32) -> Self {
        Self((cost as u64) << 32)
    }

    pub(crate) const fn tribe(number: usize) -> Self {
        Self(1 << (36 + number))
    }

    #[inline(always)]
    pub(crate) const fn has_keyword(self, keywords: Keywords) -> bool {
        self.has(Self::of(keywords))
    }

    #[inline(always)]
    pub(crate) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub(crate) const fn keywords(self) -> Keywords {
        Keywords((self.0 & Self::KEYWORDS.0) as u16)
    }

    #[inline(always)]
    pub(crate) const fn with_keywords(self, keywords: Keywords) -> Self {
        Self(self.0 & !Self::KEYWORDS.0 | keywords.0 as u64)
    }

    #[inline(always)]
    pub(crate) const fn tier_number(self) -> u8 {
        (self.0 >> 28 & 15) as u8
    }
}

bit_set! {
    /// What some minion or hero in this battle does, or once did. It only ever rules work out, so
    /// a stale bit costs time and changes no result.
    Features(u32)
}

impl Features {
    /// Something watches its friends' attacks or hits.
    pub(crate) const WATCHED_COMBAT: Self = Self(COMBAT_TRIGGERS);
    /// An aura changes stats or keywords.
    pub(crate) const AURA: Self = Self(1 << 12);
    /// A change on one side can alter the auras on the other, beyond those that a minion gives itself.
    pub(crate) const AURA_ACROSS: Self = Self(1 << 13);
    /// What an aura gives to others depends on their position, or on a count.
    pub(crate) const AURA_SHIFTS: Self = Self(1 << 14);
    /// A buff or a lost shield can alter an aura: one asks about keywords, or lowers attack.
    pub(crate) const AURA_TOUCHY: Self = Self(1 << 15);
    /// A hero has an aura.
    pub(crate) const AURA_OF_HERO: Self = Self(1 << 16);
    /// An answer to a summon can set off further abilities.
    pub(crate) const LOUD_SUMMONS: Self = Self(1 << 17);
    pub(crate) const COPIES_SUMMONS: Self = Self(1 << 18);
    pub(crate) const REPEATS_DEATHS: Self = Self(1 << 19);

    /// Something has an ability for when `trigger` happens to a friend.
    #[inline(always)]
    pub(crate) const fn watched(trigger: Trigger) -> Self {
        Self(1 << trigger as u32)
    }
}

/// What a battle must look out for, because of some abilities.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Alerts {
    pub(crate) features: Features,
    /// An attack or a hit that involves a minion with any of these traits may matter to an ability.
    pub(crate) eventful: Traits,
    /// A minion with any of these traits may be counted by an aura, or move one.
    pub(crate) counted: Traits,
    /// The death of a minion with any of these traits may matter to others.
    pub(crate) mourned: Traits,
}

impl Alerts {
    /// What every battle looks out for.
    pub(crate) const ALWAYS: Self = Self {
        features: Features(0),
        eventful: Traits::OWN_COMBAT,
        counted: Traits(0),
        mourned: Traits(Traits::LAST_WORDS.0 | Traits::AURA_SOURCE.0),
    };
}

impl BitOrAssign for Alerts {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.features |= other.features;
        self.eventful |= other.eventful;
        self.counted |= other.counted;
        self.mourned |= other.mourned;
    }
}

bit_set! {
    /// What can come of some abilities, through any chain of summons and attachments. The exact
    /// solver leaves out of a state whatever nothing within reach could read.
    Reach(u8)
}

impl Reach {
    pub(crate) const MEMORIES: Self = Self(0xF);
    pub(crate) const SUMMONS: Self = Self(1 << 4);
    pub(crate) const READS_MAX_HEALTH: Self = Self(1 << 5);
    pub(crate) const EVERYTHING: Self = Self(0x3F);

    #[inline]
    pub(crate) const fn memory(number: usize) -> Self {
        Self(1 << number)
    }
}

/// A property of which a row keeps a mask: one byte, with a bit for each position.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Lane {
    Taunt,
    /// It has attack, and may use it.
    Armed,
    Aura,
    /// It copies summons or repeats death abilities.
    Multiplier,
    WatchesSummons,
    WatchesCombat,
    WatchesDeaths,
    WatchesAfterDeaths,
}

impl Lane {
    /// The lanes that follow from stats and keywords, and so can change in battle.
    pub(crate) const CHANGING: u64 = Lane::Taunt.bit() | Lane::Armed.bit();

    #[inline(always)]
    pub(crate) const fn bit(self) -> u64 {
        1 << (8 * self as u32)
    }

    /// The lane of minions that may answer `trigger` happening to a friend, or a summon of themselves.
    #[inline(always)]
    pub(crate) const fn watching(trigger: Trigger) -> Lane {
        match trigger {
            Trigger::Summon => Lane::WatchesSummons,
            Trigger::Death => Lane::WatchesDeaths,
            Trigger::AfterDeath => Lane::WatchesAfterDeaths,
            _ => Lane::WatchesCombat,
        }
    }
}
