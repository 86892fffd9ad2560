//! What abilities do.

use super::{Counter, KindId, Selector, Targets, Test, Traits, Unit, Value};
use crate::Keywords;
use crate::cards::{Group, Place, Trigger, Verb};

#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Op {
    Summon(SummonOp),
    Buff(BuffOp),
    Damage {
        targets: Targets,
        amount: Value,
        overkills: bool,
    },
    Verb(Verb, Box<Args>),
    /// Runs each, with all that it sets off. With targets, they share them as `picked`.
    All(Option<Targets>, Box<[Op]>),
    OneOf(Box<[Op]>),
    /// Runs an operation if a condition holds.
    When(Value, Box<Op>),
    /// Runs an operation with a chance in percent.
    Chance(u32, Box<Op>),
    Repeat(Value, Box<Op>),
    /// Runs an operation that counts as so much work.
    Work(i32, Box<Op>),
    /// Runs an operation that names `summoned`, which begins empty and is its own.
    OwnSummons(Box<Op>),
}

#[derive(Clone, Debug)]
pub(crate) struct BuffOp {
    pub(crate) targets: Targets,
    /// With the attack and health at 0 if they are in `amounts`.
    pub(crate) change: Change,
    /// Whether it is a fixed change that [only adds](Change::only_adds), and does not stand.
    pub(crate) only_adds: bool,
    /// Attack and health, unless both are fixed.
    pub(crate) amounts: Option<Box<[Value; 2]>>,
    /// For a buff that later summons get too: whether they are the enemy's, and what they must pass.
    pub(crate) standing: Option<Box<(bool, Test)>>,
}

/// A buff with its amounts worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Change {
    pub(crate) attack: i32,
    pub(crate) health: i32,
    pub(crate) gain: Keywords,
    pub(crate) lose: Keywords,
}

impl Change {
    #[inline]
    pub(crate) fn stats(attack: i32, health: i32) -> Self {
        Self {
            attack,
            health,
            ..Self::default()
        }
    }

    #[inline]
    pub(crate) fn keywords(gain: Keywords, lose: Keywords) -> Self {
        Self {
            gain,
            lose,
            ..Self::default()
        }
    }

    /// Whether it only adds, and no keyword that a row keeps a mask of or that a set declares.
    #[inline]
    pub(crate) fn only_adds(&self) -> bool {
        const MASKED: Keywords =
            Keywords(Keywords::TAUNT.0 | Keywords::STEALTH.0 | Keywords::CANNOT_ATTACK.0);
        let unusual = self.gain.0 & (MASKED.0 | !0 << Keywords::BUILT_IN_BITS) | self.lose.0;
        (self.attack | self.health >= 0) & (unusual == 0)
    }
}

/// Where a new minion or card comes from.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Source {
    Kind(KindId),
    Pool(u16),
    Memory(u8),
    Copy { of: Box<Selector>, exact: bool },
}

#[derive(Clone, Debug)]
pub(crate) struct Blueprint {
    pub(crate) source: Source,
    /// The least level that a fresh one has. A [`Source::Kind`] is at its level already.
    pub(crate) level: u8,
}

#[derive(Clone, Debug)]
pub(crate) struct SummonOp {
    pub(crate) blueprint: Blueprint,
    pub(crate) count: Value,
    pub(crate) stats: Option<Box<[Value; 2]>>,
    pub(crate) gain: Keywords,
    pub(crate) place: Place,
    pub(crate) attack_now: bool,
    pub(crate) attacks_opponent: bool,
    pub(crate) for_enemy: bool,
    pub(crate) waits: bool,
    /// Whether the newcomer is the owner, reborn.
    pub(crate) reborn: bool,
    /// Whether a later step asks who was summoned.
    pub(crate) is_recorded: bool,
    /// Whether it brings fresh minions beside their owner, with at most keywords or a rebirth.
    pub(crate) is_plain: bool,
}

impl SummonOp {
    /// One fresh minion of a card, beside the owner.
    #[inline]
    pub(crate) fn of(kind: KindId) -> Self {
        Self {
            blueprint: Blueprint {
                source: Source::Kind(kind),
                level: 1,
            },
            count: Value::Fixed(1),
            stats: None,
            gain: Keywords::NONE,
            place: Place::Owner,
            attack_now: false,
            attacks_opponent: false,
            for_enemy: false,
            waits: false,
            reborn: false,
            is_recorded: false,
            is_plain: true,
        }
    }

    /// Makes a newcomer differ from its card in keywords, or as a reborn minion does. One that
    /// is not fresh keeps its health.
    #[inline]
    pub(crate) fn alter(&self, unit: &mut Unit, is_fresh: bool) {
        let lost = if self.reborn {
            Keywords::REBORN
        } else {
            Keywords::NONE
        };
        unit.set_keywords((unit.keywords() | self.gain) - lost);
        unit.aura_keywords = unit.aura_keywords - self.gain;
        if self.reborn && is_fresh {
            unit.health = unit.health.min(1);
        }
    }
}

/// What a verb is given. Each verb reads the parts that its shape has.
#[derive(Clone, Debug)]
pub(crate) struct Args {
    pub(crate) targets: Targets,
    /// Whether the card states the targets, or shares them with other steps.
    pub(crate) has_targets: bool,
    pub(crate) values: Box<[Value]>,
    pub(crate) counters: Box<[(Counter, Value)]>,
    pub(crate) blueprint: Option<Blueprint>,
    /// An attachment.
    pub(crate) kind: KindId,
    /// Of a signal, a script or a Rust function.
    pub(crate) number: u32,
    pub(crate) tribes: Traits,
    pub(crate) group: Group,
    pub(crate) trigger: Trigger,
    /// How long an attachment lasts, or 0 for good.
    pub(crate) turns: i32,
    pub(crate) stacks: bool,
    pub(crate) keeps_turn: bool,
}
