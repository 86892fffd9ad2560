//! What the commonest filters ask about a minion, in one word, and what a row keeps masks of.

use crate::Keywords;
use crate::cards::Trigger;
use crate::outcome::MAX_TIER;

/// Declares a set of bits with `has`, `without`, `|` and `|=`.
macro_rules! bit_set {
    ($(#[$doc:meta])* $name:ident($bits:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) struct $name(pub(crate) $bits);

        impl $name {
            #[allow(dead_code, reason = "not every set of bits needs it")]
            pub(crate) const NONE: Self = Self(0);

            /// Whether any bit of `other` is set.
            #[inline]
            pub(crate) const fn has(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            #[inline]
            #[allow(dead_code, reason = "not every set of bits needs it")]
            pub(crate) const fn without(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        impl std::ops::BitOr for $name {
            type Output = Self;

            #[inline]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl std::ops::BitOrAssign for $name {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }
    };
}

pub(super) use bit_set;

const FIRST_FLAG: u32 = Keywords::BUILT_IN_BITS;
const FIRST_TIER: u32 = FIRST_FLAG + 14;
const FIRST_TRIBE: u32 = FIRST_TIER + MAX_TIER;

const _: () = assert!(FIRST_TRIBE + Traits::MAX_TRIBES as u32 <= u64::BITS);

bit_set! {
    /// From the lowest bit: the built-in keywords, some flags, a bit for each tier and a bit for
    /// each tribe.
    Traits(u64)
}

impl Traits {
    pub(crate) const MAX_TRIBES: usize = 24;
    pub(crate) const KEYWORDS: Self = Self((1 << FIRST_FLAG) - 1);
    pub(crate) const TIERS: Self = Self(((1 << MAX_TIER) - 1) << FIRST_TIER);
    pub(crate) const TRIBES: Self = Self(((1 << Self::MAX_TRIBES) - 1) << FIRST_TRIBE);

    /// Every minion has it, so a mask with it matches any.
    pub(crate) const MINION: Self = Self::flag(0);
    pub(crate) const LEGENDARY: Self = Self::flag(1);
    pub(crate) const GOLDEN: Self = Self::flag(2);
    pub(crate) const DESTROYED: Self = Self::flag(3);
    pub(crate) const DEATH_ABILITY: Self = Self::flag(4);
    /// One of its own abilities bears on a hit that it deals or takes, or on what follows.
    pub(crate) const ANSWERS_HITS: Self = Self::flag(5);
    /// It has an aura that covers other minions.
    pub(crate) const AURA_SOURCE: Self = Self::flag(6);
    /// Its card is in the pool only when a board has a teammate.
    pub(crate) const DUOS_ONLY: Self = Self::flag(7);
    /// It has start abilities to run in the present phase.
    pub(crate) const DUE_TO_START: Self = Self::flag(8);
    /// Its hero's power is aimed at it. On a hero: its power is aimed at someone.
    pub(crate) const AIMED: Self = Self::flag(9);

    /// It has an aura whose amount or reach depends on other minions.
    pub(crate) const AURA_COUNTS: Self = Self::flag(10);
    /// It has an aura by which it may be reborn whole.
    pub(crate) const REBORN_WHOLE: Self = Self::flag(11);
    /// It has a start ability.
    pub(crate) const STARTS: Self = Self::flag(12);
    /// One of its own abilities runs before the hits of an attack, or as its turn ends.
    pub(crate) const ANSWERS_TURNS: Self = Self::flag(13);

    /// What a minion has only through its abilities.
    pub(crate) const OF_ABILITIES: Self = Self(
        Self::DEATH_ABILITY.0
            | Self::ANSWERS_HITS.0
            | Self::ANSWERS_TURNS.0
            | Self::AURA_SOURCE.0
            | Self::AURA_COUNTS.0
            | Self::REBORN_WHOLE.0
            | Self::STARTS.0,
    );
    /// It does something when it dies.
    pub(crate) const ACTS_ON_DEATH: Self = Self(Self::DEATH_ABILITY.0 | Keywords::REBORN.0 as u64);
    /// What a minion has from its place in the battle, and a copy of it does not.
    pub(crate) const PERSONAL: Self = Self(Self::DUE_TO_START.0 | Self::AIMED.0);

    const fn flag(number: u32) -> Self {
        assert!(FIRST_FLAG + number < FIRST_TIER);
        Self(1 << (FIRST_FLAG + number))
    }

    /// The built-in ones of these keywords.
    #[inline]
    pub(crate) const fn of(keywords: Keywords) -> Self {
        Self(keywords.0 as u64 & Self::KEYWORDS.0)
    }

    pub(crate) const fn tier(tier: u32) -> Self {
        Self(1 << (FIRST_TIER + tier - 1))
    }

    pub(crate) const fn tribe(number: usize) -> Self {
        Self(1 << (FIRST_TRIBE as usize + number))
    }

    #[inline]
    pub(crate) const fn within(self, mask: Self) -> Self {
        Self(self.0 & mask.0)
    }

    #[inline]
    pub(crate) const fn has_keyword(self, keywords: Keywords) -> bool {
        self.has(Self::of(keywords))
    }

    #[inline]
    pub(crate) const fn keywords(self) -> Keywords {
        Keywords(self.within(Self::KEYWORDS).0 as u32)
    }
}

/// The part of a filter that traits decide, in one comparison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Test {
    pub(crate) asked: Traits,
    pub(crate) wanted: Traits,
}

impl Test {
    #[inline]
    pub(crate) fn admits(&self, traits: Traits) -> bool {
        traits.within(self.asked) == self.wanted
    }

    /// Traits of which any minion that passes has at least one.
    #[inline]
    pub(crate) fn prefilter(&self) -> Traits {
        let rarest_first = [
            Traits::TRIBES,
            Traits::TIERS,
            Traits::LEGENDARY,
            Traits::GOLDEN,
        ];
        let mut wanted = rarest_first
            .into_iter()
            .map(|part| self.wanted.within(part));
        (wanted.find(|&part| part != Traits::NONE)).unwrap_or(Traits::MINION)
    }
}

/// A property of which a row keeps a mask: one byte, with a bit for each position.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Lane {
    Taunt,
    /// It has attack, and may use it.
    Armed,
    /// It has an aura that changes stats or keywords.
    Aura,
    /// It has an aura that changes a rule, such as how often death abilities run.
    Modifier,
    WatchesSummons,
    WatchesDeaths,
    WatchesAfterDeaths,
    /// It watches other minions for any trigger that has no lane of its own.
    WatchesOthers,
}

impl Lane {
    /// The lanes that follow from stats and keywords, and so can change in battle.
    pub(crate) const CHANGING: u64 = Lane::Taunt.bit() | Lane::Armed.bit();
    pub(crate) const ALL: u64 = 0x0101_0101_0101_0101;

    #[inline]
    pub(crate) const fn bit(self) -> u64 {
        1 << (8 * self as u32)
    }

    /// The lane of minions that may answer `trigger` happening to another.
    #[inline]
    pub(crate) const fn watching(trigger: Trigger) -> Lane {
        match trigger {
            Trigger::Summon | Trigger::AfterSummon => Lane::WatchesSummons,
            Trigger::Death => Lane::WatchesDeaths,
            Trigger::AfterDeath => Lane::WatchesAfterDeaths,
            _ => Lane::WatchesOthers,
        }
    }
}
