//! A card set in the form that battles run on: plain data, with every name looked up.

mod ability;
mod alerts;
mod op;
mod traits;
mod value;

pub(crate) use ability::{Ability, AbilitySet, Guards, Hook, Relation, SideAura};
pub(crate) use alerts::{Alerts, Features, Reach};
pub(crate) use op::{Args, Blueprint, BuffOp, Change, Op, Source, SummonOp};
pub(crate) use traits::{Lane, Test, Traits};
pub(crate) use value::{
    Check, Counter, Expr, Filter, Property, Selector, Targets, Value, may_pass,
};

use crate::Keywords;
use crate::cards::CustomAction;
use crate::cards::card::MAX_LEVEL;

pub(crate) const MAX_CARDS: usize = 4096;
/// How many different filters a set may use in `dead` summons.
pub(crate) const MAX_MEMORIES: usize = 4;
pub(crate) const MAX_COUNTERS: usize = 64;
pub(crate) const MAX_MINION_COUNTERS: usize = 8;
/// How many numbers a card or a passive may name.
pub(crate) const MAX_NUMBERS: usize = 6;
/// How many numbers an attachment may name.
pub(crate) const MAX_CARRIED: usize = 2;

/// The numbers of one card, attachment or passive in a battle: first the named ones, then those in
/// which its abilities count, and last the turns that an attachment has left.
pub(crate) type Numbers = [i32; 12];
pub(crate) const TURNS_LEFT: usize = 11;

/// The index of a [`Kind`]. A card has [`MAX_LEVEL`] in a row, one for each level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct KindId(pub(crate) u16);

impl KindId {
    /// The plain form of card number `card`.
    #[inline]
    pub(crate) const fn of_card(card: usize) -> Self {
        Self(card as u16 * MAX_LEVEL as u16)
    }

    #[inline]
    pub(crate) const fn card(self) -> usize {
        (self.0 / MAX_LEVEL as u16) as usize
    }

    /// 1 is plain, and 2 golden.
    #[inline]
    pub(crate) const fn level(self) -> u8 {
        (self.0 % MAX_LEVEL as u16) as u8 + 1
    }
}

/// One minion or hero in battle.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(crate) struct Unit {
    pub(crate) traits: Traits,
    /// Auras included, and never below 0.
    pub(crate) attack: i32,
    pub(crate) health: i32,
    pub(crate) max_health: i32,
    /// The part of its attack that comes from auras.
    pub(crate) aura_attack: i32,
    pub(crate) aura_health: i32,
    /// The keywords that it has only through auras.
    pub(crate) aura_keywords: Keywords,
    /// The triggers for which it has an ability about itself.
    pub(crate) own_triggers: u32,
    /// A bit for the [channel](Hook::start) of each of its start abilities.
    pub(crate) starts: u32,
    /// Ids are in order of arrival.
    pub(crate) id: u32,
    pub(crate) kind: KindId,
    /// Its keywords that the card set declares. The others are among its traits.
    pub(crate) declared: u16,
    pub(crate) tier: u8,
    /// How many attachments it has.
    pub(crate) attached: u8,
    /// One more than the position that it died at, or 0 if it has not died.
    pub(crate) died_at: u8,
    /// Where its killer is stored, or 0.
    pub(crate) killer: u8,
}

// A power of two makes a slot quick to turn into an address.
const _: () = assert!(size_of::<Unit>() == 64);

impl Unit {
    #[inline]
    pub(crate) fn keywords(&self) -> Keywords {
        self.traits.keywords() | Keywords(u32::from(self.declared) << Keywords::BUILT_IN_BITS)
    }

    #[inline]
    pub(crate) fn set_keywords(&mut self, keywords: Keywords) {
        self.traits = self.traits.without(Traits::KEYWORDS) | Traits::of(keywords);
        self.declared = keywords.declared_bits();
    }

    /// Bit 0 of each of the [changing](Lane::CHANGING) lanes that it belongs in.
    #[inline]
    pub(crate) fn lanes(&self) -> u64 {
        let has = |keyword| self.traits.has_keyword(keyword);
        let is_armed = (self.attack > 0) & !has(Keywords::CANNOT_ATTACK);
        u64::from(has(Keywords::TAUNT)) * Lane::Taunt.bit()
            + u64::from(is_armed) * Lane::Armed.bit()
    }
}

/// Something that carries abilities: a card at one level, an attachment or a passive.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kind {
    /// A fresh minion of it, if it is a card.
    pub(crate) unit: Unit,
    /// Bit 0 of each [`Lane`] that a fresh minion belongs in.
    pub(crate) lanes: u64,
    pub(crate) abilities: AbilitySet,
    /// Its numbers as they start.
    pub(crate) numbers: [i32; MAX_NUMBERS],
    /// Whether it is an attachment whose numbers add up when it stacks.
    pub(crate) adds_up: bool,
    /// Whether it is an attachment that goes from a hero to its teammate.
    pub(crate) passes_on: bool,
    pub(crate) cost: u8,
    /// How many levels its card has.
    pub(crate) levels: u8,
    /// An attachment with just its death abilities, if it has any and the set copies them.
    pub(crate) deaths_only: Option<KindId>,
}

impl Kind {
    #[inline]
    pub(crate) fn starting_numbers(&self) -> Numbers {
        std::array::from_fn(|at| self.numbers.get(at).copied().unwrap_or(0))
    }
}

/// A record of the first friends that died and passed a filter.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    pub(crate) filter: Filter,
    /// The most that any ability recalls.
    pub(crate) quota: u8,
}

/// The cards that a random summon draws from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pool {
    /// Plain kinds, in the set's order, each with its traits.
    pub(crate) cards: Vec<(KindId, Traits)>,
    /// The part of the filter that depends on the battle, apart from the next two.
    pub(crate) checks: Box<[Check]>,
    /// The checks that ask only about a card's tier.
    pub(crate) tier_checks: Box<[Check]>,
    /// Whether a card must have the commonest tribe.
    pub(crate) of_commonest_tribe: bool,
    /// One of its cards for each tier that it has.
    pub(crate) tiers: Vec<KindId>,
    /// Whether the board's lobby tribes limit it. They do not limit a list of named cards.
    pub(crate) heeds_lobby: bool,
}

impl Pool {
    /// Whether one of its cards, with these traits, can be drawn in a lobby of these tribes.
    #[inline]
    pub(crate) fn offers(&self, traits: Traits, lobby: Traits, is_duos: bool) -> bool {
        let is_in_lobby = traits.has(lobby) || !traits.has(Traits::TRIBES);
        !self.heeds_lobby || is_in_lobby && (is_duos || !traits.has(Traits::DUOS_ONLY))
    }
}

/// A passive that a board has without stating it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Always {
    pub(crate) kind: KindId,
    /// Without one, every battle has it.
    pub(crate) demand: Option<Demand>,
}

/// What makes a battle need a passive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Demand {
    /// Its bit in the reach of the abilities that need it.
    pub(crate) reach: Reach,
    /// A bit for each counter that brings it, if a board starts with that.
    pub(crate) counters: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Program {
    /// The cards, the passives, the attachments plain and golden, and last those that
    /// [`Kind::deaths_only`] names.
    pub(crate) kinds: Vec<Kind>,
    /// The card of a minion that is only stats. Heroes have it too.
    pub(crate) blank: KindId,
    pub(crate) passives: std::ops::Range<u16>,
    /// The passives that every board has.
    pub(crate) always: Vec<Always>,
    pub(crate) scripts: Vec<Op>,
    pub(crate) pools: Vec<Pool>,
    /// Those that the set does not use have a quota of 0.
    pub(crate) memories: [Memory; MAX_MEMORIES],
    pub(crate) actions: Vec<CustomAction>,
    /// How many tribes the set declares.
    pub(crate) tribes: usize,
    /// Whether turns may be played in the loop of ordinary attacks.
    pub(crate) has_ordinary_turns: bool,
    /// What every battle of the set looks out for.
    pub(crate) alerts: Alerts,
}

impl Program {
    #[inline]
    pub(crate) fn kind(&self, kind: KindId) -> &Kind {
        &self.kinds[usize::from(kind.0)]
    }

    /// A hero with no passives. It has no traits, so no filter mistakes it for a minion.
    #[inline]
    pub(crate) fn hero(&self) -> Unit {
        Unit {
            kind: self.blank,
            ..Unit::default()
        }
    }

    /// The passives that every board has, in a battle with this reach.
    #[inline]
    pub(crate) fn always_within(&self, reach: Reach) -> impl Iterator<Item = KindId> {
        let is_needed =
            move |always: &&Always| always.demand.is_none_or(|demand| reach.has(demand.reach));
        self.always
            .iter()
            .filter(is_needed)
            .map(|always| always.kind)
    }

    /// A card's form at the nearest level that it has.
    pub(crate) fn at_level(&self, kind: KindId, level: i32) -> KindId {
        let level = level.clamp(1, self.kind(kind).levels.into()) as u16;
        KindId(KindId::of_card(kind.card()).0 + level - 1)
    }

    #[inline]
    pub(crate) fn passive(&self, number: u16) -> KindId {
        KindId(self.passives.start + number)
    }

    /// The number of the passive that a kind is, if it is one.
    #[inline]
    pub(crate) fn passive_number(&self, kind: KindId) -> Option<u16> {
        (self.passives.contains(&kind.0)).then(|| kind.0 - self.passives.start)
    }
}
