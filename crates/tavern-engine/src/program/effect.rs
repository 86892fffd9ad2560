//! An ability with every name looked up.

use super::Traits;
use crate::Keywords;
use crate::cards::{Group, Pick, Trigger};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Effect {
    /// Its index in the program, by which the event stack names it.
    pub(crate) id: u32,
    pub(crate) trigger: Trigger,
    pub(crate) subjects: Group,
    pub(crate) condition: Test,
    pub(crate) times: u16,
    pub(crate) selector: Selector,
    pub(crate) op: Op,
}

impl Effect {
    /// Whether it answers `trigger` happening to its own owner.
    #[inline(always)]
    pub(crate) fn answers_own(&self, trigger: Trigger) -> bool {
        self.trigger == trigger && matches!(self.subjects, Group::This | Group::Allies)
    }
}

/// A compiled [`Filter`](crate::cards::Filter).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Test {
    pub(crate) asked: Traits,
    pub(crate) wanted: Traits,
    pub(crate) alive: bool,
    pub(crate) other_name: bool,
}

impl Test {
    /// The part of the test that traits alone decide.
    #[inline(always)]
    pub(crate) fn admits(&self, traits: Traits) -> bool {
        traits.0 & self.asked.0 == self.wanted.0
    }
}

/// A compiled [`Target`](crate::cards::Target).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Selector {
    pub(crate) group: Group,
    pub(crate) test: Test,
    pub(crate) pick: Pick,
    pub(crate) count: u8,
}

/// A compiled [`Amount`](crate::cards::Amount). The number is its factor.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Value {
    Fixed(i32),
    Attack(i32),
    Health(i32),
    Excess(i32),
    Count(i32, Group, Test),
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Op {
    Summon(Spawn, Value),
    Buff(Value, Value, Keywords, Keywords),
    Damage { amount: Value, overkills: bool },
    Destroy,
    AttackNow,
    TriggerDeath,
    Attach(u8),
    CopySummons(u8),
    RepeatDeaths(u8),
    Custom(u32),
}

impl Op {
    /// Whether it can neither set off an ability nor add one, and so needs no event stack.
    #[inline(always)]
    pub(crate) fn is_quiet(&self) -> bool {
        matches!(self, Op::Buff(..) | Op::Destroy | Op::AttackNow)
    }
}

/// A buff with its amounts worked out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Change {
    pub(crate) attack: i32,
    pub(crate) health: i32,
    pub(crate) gain: Keywords,
    pub(crate) lose: Keywords,
}

/// Where summoned minions come from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    Kind(u16),
    Pool { number: u16, other_name: bool },
    Memory(u8),
}

/// What a summon brings, and how.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spawn {
    pub(crate) source: Source,
    pub(crate) gain: Keywords,
    pub(crate) golden: bool,
    pub(crate) attack_now: bool,
    pub(crate) for_enemy: bool,
    pub(crate) reborn: bool,
}

impl Spawn {
    /// A fresh copy of `kind`, and no more.
    #[inline]
    pub(crate) fn of(kind: u16) -> Self {
        Self {
            source: Source::Kind(kind),
            gain: Keywords::NONE,
            golden: false,
            attack_now: false,
            for_enemy: false,
            reborn: false,
        }
    }
}
