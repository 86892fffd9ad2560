//! An ability with every name looked up.

use super::Traits;
use crate::cards::{Group, Pick, Trigger};
use crate::{Keywords, MAX_MINIONS};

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
    /// What it answers. See [`Effect::hearing`].
    pub(crate) hears: u32,
    /// Whether more than the subject's traits decide if it runs.
    pub(crate) is_fussy: bool,
    pub(crate) shortcut: Shortcut,
}

impl Effect {
    /// The bit in `hears` for `trigger` happening to the owner itself, or to a friend.
    #[inline(always)]
    pub(crate) fn hearing(trigger: Trigger, to_itself: bool) -> u32 {
        (if to_itself { 1 } else { 1 << 16 }) << trigger as u32
    }

    #[inline(always)]
    pub(crate) fn answers_own(&self, trigger: Trigger) -> bool {
        self.hears & Self::hearing(trigger, true) != 0
    }

    /// Works out the fields that only restate the others.
    pub(super) fn derive(mut self) -> Self {
        let to_itself = matches!(self.subjects, Group::This | Group::Allies);
        let to_friends = self.subjects != Group::This;
        self.hears = u32::from(to_itself) * Self::hearing(self.trigger, true)
            + u32::from(to_friends) * Self::hearing(self.trigger, false);
        self.is_fussy =
            self.condition.alive || self.condition.other_name || self.subjects == Group::Neighbours;
        self.shortcut = self.find_shortcut();
        self
    }

    fn find_shortcut(&self) -> Shortcut {
        let Selector {
            group,
            test,
            pick,
            count,
        } = self.selector;
        let is_unfiltered = test == Test::default() && count == 1;
        match self.op {
            Op::Summon(spawn, Value::Fixed(count)) => {
                Shortcut::Summon(spawn, count.min(MAX_MINIONS as i32) as u8)
            }
            Op::Buff(Value::Fixed(attack), Value::Fixed(health), gain, lose)
                if pick == Pick::Each =>
            {
                let change = Change {
                    attack,
                    health,
                    gain,
                    lose,
                };
                // After its own death, or a kill by its death ability, a minion has left the board.
                let may_be_gone = matches!(self.trigger, Trigger::Kill | Trigger::Overkill)
                    && group == Group::Subject
                    || self.answers_own(Trigger::Death);
                match group {
                    _ if !change.is_gentle() => Shortcut::None,
                    Group::Friends | Group::Allies if !test.alive && !test.other_name => {
                        Shortcut::Rally(change)
                    }
                    Group::This | Group::Subject if is_unfiltered && !may_be_gone => {
                        Shortcut::Strengthen(change, group == Group::Subject)
                    }
                    _ => Shortcut::None,
                }
            }
            Op::Damage {
                amount: Value::Fixed(amount),
                overkills: false,
            } if is_unfiltered && (group, pick) == (Group::Enemies, Pick::Random) => {
                Shortcut::Snipe(amount)
            }
            _ => Shortcut::None,
        }
    }
}

/// The commonest shapes of effect, which need no general selection. Each does exactly what the
/// effect's selector and op would.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Shortcut {
    None,
    /// A fixed number of summons.
    Summon(Spawn, u8),
    /// A gentle buff for the owner, or (if `true`) for the subject.
    Strengthen(Change, bool),
    /// A gentle buff for each friend or ally whose traits pass the selector's test.
    Rally(Change),
    /// Fixed damage to one random enemy.
    Snipe(i32),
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
    /// Traits of which any minion that passes has at least one.
    #[inline]
    pub(crate) fn telltale(&self) -> Traits {
        let tribes = Traits(self.wanted.0 & Traits::TRIBES.0);
        if tribes == Traits::default() {
            Traits::MINION
        } else {
            tribes
        }
    }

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

impl Change {
    /// Whether it only adds, and no keyword that a row keeps a mask of.
    #[inline(always)]
    pub(crate) fn is_gentle(&self) -> bool {
        let masked = Keywords::TAUNT | Keywords::CANNOT_ATTACK;
        self.attack | self.health >= 0 && self.lose.is_empty() && self.gain - masked == self.gain
    }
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
    /// Whether it brings fresh copies of their cards, to its owner's side.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        !(self.reborn | self.attack_now | self.for_enemy) && self.gain.is_empty()
    }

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
