//! Abilities, and the lists of them that cards, attachments and passives carry.

use super::traits::bit_set;
use super::{Alerts, Change, Check, Op, Reach, Test, Traits, Value};
use crate::cards::Trigger;

/// A trigger, with the number of its signal or of its phase of the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(2))]
pub(crate) struct Hook {
    pub(crate) trigger: Trigger,
    pub(crate) channel: u8,
}

impl Hook {
    pub(crate) const PHASES: u8 = 16;

    /// A phase of the start, for abilities that run on the board or for those in the hand.
    pub(crate) const fn start(phase: u8, in_hand: bool) -> Self {
        Self {
            trigger: Trigger::Start,
            channel: phase + in_hand as u8 * Self::PHASES,
        }
    }
}

impl From<Trigger> for Hook {
    #[inline]
    fn from(trigger: Trigger) -> Self {
        Self {
            trigger,
            channel: 0,
        }
    }
}

bit_set! {
    /// What a trigger's subject is to an ability's owner.
    Relation(u8)
}

impl Relation {
    pub(crate) const ITSELF: Self = Self(1);
    pub(crate) const FRIEND: Self = Self(1 << 1);
    pub(crate) const ENEMY: Self = Self(1 << 2);
}

/// What decides whether an ability runs, beyond the traits of its subject.
#[derive(Clone, Debug, Default)]
pub(crate) struct Guards {
    /// Whether the subject must be next to the owner.
    pub(crate) neighbours_only: bool,
    /// The rest of the filter on the subject.
    pub(crate) checks: Box<[Check]>,
    /// The phase of the start before which it does not run.
    pub(crate) from_phase: u8,
    pub(crate) when: Option<Value>,
    /// How many triggers make one run, and the number that counts them down.
    pub(crate) every: Option<(Value, u8)>,
    /// How often it may run, and the number that counts the runs.
    pub(crate) charges: Option<(Value, u8)>,
    /// In percent.
    pub(crate) chance: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Ability {
    pub(crate) hook: Hook,
    pub(crate) relations: Relation,
    /// What the subject's traits must be.
    pub(crate) test: Test,
    pub(crate) guards: Option<Box<Guards>>,
    /// Whether it has a test or guards.
    pub(crate) is_conditional: bool,
    /// Whether it has no guards, and runs just once.
    pub(crate) runs_at_once: bool,
    /// Whether it is a death ability, in a set where something can watch for those.
    pub(crate) is_announced: bool,
    pub(crate) times: u16,
    /// The work that one run counts as: 1, unless its amounts and filters are very large.
    pub(crate) cost: i32,
    pub(crate) op: Op,
}

impl Ability {
    #[inline]
    pub(crate) fn hears(&self, hook: Hook, relation: Relation) -> bool {
        self.hook == hook && self.relations.has(relation)
    }
}

/// The abilities of one card, attachment or passive, and what a board with them must look out for.
#[derive(Clone, Debug, Default)]
pub(crate) struct AbilitySet {
    pub(crate) list: Box<[Ability]>,
    /// What they add to their holder's traits.
    pub(crate) traits: Traits,
    /// Bit 0 of each [`Lane`](super::Lane) that they put their holder in.
    pub(crate) lanes: u64,
    pub(crate) alerts: Alerts,
    /// The triggers of all of them.
    pub(crate) triggers: u32,
    /// The triggers of those that are about their owner.
    pub(crate) own_triggers: u32,
    /// A bit for the [channel](Hook::start) of each start ability.
    pub(crate) starts: u32,
    /// What can come of them, in a battle where nothing reads the hand.
    pub(crate) reach: Reach,
    /// The same in any other, where the cards that they put in the hand can matter.
    pub(crate) reach_with_hand: Reach,
    /// Whether any counts its triggers or its runs, so that two of it cannot share a count.
    pub(crate) keeps_count: bool,
    /// Its aura on stats, if it has just one and that is of this commonest shape.
    pub(crate) side_aura: Option<SideAura>,
}

/// A fixed buff for those on the owner's side whose traits pass a test.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SideAura {
    pub(crate) with_owner: bool,
    pub(crate) test: Test,
    pub(crate) change: Change,
}
