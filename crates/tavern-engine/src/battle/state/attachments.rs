//! What is attached to a minion, and the passives of a hero, which are held in the same way.
//!
//! The *holders* of a unit's abilities are numbered: 0 is its card, and then come its attachments.

use sim_core::Side;

use super::State;
use crate::battle::board::mask::Bits;
use crate::battle::board::{Slot, Who};
use crate::cards::Trigger;
use crate::ir::{
    Ability, Features, KindId, Lane, MAX_CARRIED, Numbers, Program, TURNS_LEFT, Traits, Unit,
};

pub(crate) const MAX_ATTACHED: usize = 16;
/// No step could run an ability more often than this.
const MAX_STACK: u16 = 4096;

/// Equal attachments in a row. A count of 0 is one that has been taken off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attached {
    pub(crate) kind: KindId,
    pub(crate) count: u16,
}

pub(crate) type Attachments = [Attached; MAX_ATTACHED];

impl Attached {
    /// Holder number `holder` of a unit with this card and these attachments.
    #[inline]
    pub(crate) fn holder(card: KindId, attached: &Attachments, holder: u8) -> Self {
        match holder {
            0 => Self {
                kind: card,
                count: 1,
            },
            _ => attached[usize::from(holder - 1) % MAX_ATTACHED],
        }
    }
}

impl State {
    /// A unit, and room for attachments, of which those that it counts are its own.
    #[inline]
    pub(crate) fn unit_with_attachments(&self, who: Who) -> (&Unit, &Attachments) {
        match who.slot() {
            Ok(slot) => (&self.units[slot], &self.attachments[slot]),
            Err(_) => {
                let stored = self.snapshot_at(who);
                (&stored.unit, &stored.attachments)
            }
        }
    }

    #[inline]
    pub(crate) fn attachments(&self, who: Who) -> &[Attached] {
        let (unit, all) = self.unit_with_attachments(who);
        &all[..unit.attached.into()]
    }

    pub(super) fn attachments_mut(&mut self, slot: Slot) -> &mut Attachments {
        self.touched |= slot.bit();
        &mut self.attachments[slot]
    }

    /// Holder number `holder` of a unit in a slot.
    #[inline]
    pub(crate) fn holder(&self, slot: Slot, holder: u8) -> Attached {
        Attached::holder(self.units[slot].kind, &self.attachments[slot], holder)
    }

    /// A bit for each of a unit's holders that has an ability on a trigger.
    #[inline(always)]
    pub(crate) fn holders_with(&self, program: &Program, who: Who, trigger: Trigger) -> Bits {
        if who.is_hero() {
            let has_any = self.unit(who).own_triggers & trigger.bit() != 0;
            let attached = self.hero_attachments[who.side()][trigger as usize % 32];
            return Bits(2 * u32::from(attached) * u32::from(has_any));
        }
        let (unit, attached) = self.unit_with_attachments(who);
        let has_it = |kind| u32::from(program.kind(kind).abilities.triggers & trigger.bit() != 0);
        let mut holders = 0;
        for held in attached[..unit.attached.into()].iter().rev() {
            holders = 2 * holders + has_it(held.kind);
        }
        Bits(2 * holders + has_it(unit.kind))
    }

    /// Whether any of a hero's attachments may still answer a trigger.
    #[inline]
    pub(crate) fn hero_may_answer(&self, side: Side, trigger: Trigger) -> bool {
        self.units[Slot::hero(side)].own_triggers & trigger.bit() != 0
            && self.hero_attachments[side][trigger as usize % 32] != 0
    }

    /// Stops asking a hero's holder about a trigger, if its only ability on that is one with no
    /// charge left. Asking again would change nothing.
    #[cold]
    pub(crate) fn note_last_charge(
        &mut self,
        program: &Program,
        side: Side,
        holder: u8,
        spent: &Ability,
    ) {
        let trigger = spent.hook.trigger;
        let kind = program.kind(self.holder(Slot::hero(side), holder).kind);
        let mut others = (kind.abilities.list.iter()).filter(|it| !std::ptr::eq(*it, spent));
        if others.all(|it| it.hook.trigger != trigger) {
            self.hero_attachments[side][trigger as usize % 32] &= !(1 << (holder - 1));
        }
    }

    /// Attaches `count` of a kind with these numbers. Returns `false` if there is no room.
    ///
    /// One whose numbers add up, or that lasts some turns, joins its equal. So does any other,
    /// unless that would change the order of abilities while there is still room, or it keeps a
    /// count of its own.
    #[must_use]
    pub(crate) fn attach(
        &mut self,
        program: &Program,
        slot: Slot,
        new: Attached,
        numbers: &Numbers,
    ) -> bool {
        let kind = program.kind(new.kind);
        let held = self.attachments(slot.into());
        let is_timed = numbers[TURNS_LEFT] > 0;
        let is_equal = |at: &usize| {
            let turns = self
                .numbers(slot.into(), *at as u8 + 1)
                .map_or(0, |numbers| numbers[TURNS_LEFT]);
            held[*at].kind == new.kind && held[*at].count > 0 && (turns > 0) == is_timed
        };
        let must_join = kind.adds_up || is_timed;
        let may_join = |at: &usize| {
            must_join
                || !kind.abilities.keeps_count
                    && (at + 1 == held.len() || held.len() == MAX_ATTACHED)
        };
        let Some(at) = (0..held.len()).rfind(is_equal).filter(may_join) else {
            return self.append_attachment(program, slot, new, numbers);
        };
        if !must_join {
            let count = &mut self.attachments_mut(slot)[at].count;
            *count = count.saturating_add(new.count);
            return *count <= MAX_STACK;
        }
        if let Some(own) = self.numbers_mut(slot.into(), at as u8 + 1) {
            for (own, more) in own
                .iter_mut()
                .zip(numbers)
                .take(MAX_CARRIED)
                .filter(|_| kind.adds_up)
            {
                *own = own.saturating_add(*more);
            }
            own[TURNS_LEFT] = own[TURNS_LEFT].max(numbers[TURNS_LEFT]);
        }
        true
    }

    /// Adds an attachment after the others, or if they are full in the place of one taken off.
    #[must_use]
    pub(crate) fn append_attachment(
        &mut self,
        program: &Program,
        slot: Slot,
        new: Attached,
        numbers: &Numbers,
    ) -> bool {
        let held = self.attachments(slot.into());
        let free = Some(held.len()).filter(|&len| len < MAX_ATTACHED);
        let Some(at) = free.or_else(|| held.iter().position(|old| old.count == 0)) else {
            return false;
        };
        self.attachments_mut(slot)[at] = new;
        self.units[slot].attached = self.units[slot].attached.max(at as u8 + 1);
        if let Some(own) = self.numbers_mut(slot.into(), at as u8 + 1) {
            *own = *numbers;
        }
        self.sum_up_abilities(program, slot);
        true
    }

    /// Whether a unit has an attachment of this kind whose numbers are not as they started.
    pub(crate) fn holds_altered(&self, program: &Program, slot: Slot, kind: KindId) -> bool {
        let printed = program.kind(kind).starting_numbers();
        (1..)
            .zip(self.attachments(slot.into()))
            .any(|(holder, held)| {
                held.kind == kind
                    && self
                        .numbers(slot.into(), holder)
                        .is_some_and(|numbers| *numbers != printed)
            })
    }

    /// Takes off the attachments that `is_gone` names by holder and kind.
    pub(crate) fn detach(
        &mut self,
        program: &Program,
        slot: Slot,
        mut is_gone: impl FnMut(&mut Self, u8, KindId) -> bool,
    ) {
        let mut last_kept = 0;
        for holder in 1..=self.units[slot].attached {
            let Attached { kind, count } = self.holder(slot, holder);
            if count > 0 && is_gone(self, holder, kind) {
                // The others keep their numbers, by which waiting abilities name them.
                self.attachments_mut(slot)[usize::from(holder - 1)] = Attached::default();
                self.forget_memories_of(slot, holder);
            } else if count > 0 {
                last_kept = holder;
            }
        }
        self.units[slot].attached = last_kept;
        self.sum_up_abilities(program, slot);
    }

    /// Works out afresh what a hero's or a minion's abilities make of its traits and its lanes, and
    /// has the battle look out for them.
    pub(crate) fn sum_up_abilities(&mut self, program: &Program, slot: Slot) {
        let (mut traits, mut lanes, mut own_triggers, mut triggers) = (Traits::NONE, 0, 0, 0);
        let mut starts = 0;
        if slot.is_hero() {
            self.hero_attachments[slot.side()].fill(0);
        }
        for holder in u8::from(slot.is_hero())..self.units[slot].attached + 1 {
            let Attached { kind, count: 1.. } = self.holder(slot, holder) else {
                continue;
            };
            let abilities = &program.kind(kind).abilities;
            traits |= abilities.traits;
            lanes |= abilities.lanes;
            own_triggers |= abilities.own_triggers;
            triggers |= abilities.triggers;
            starts |= abilities.starts;
            self.alerts |= &abilities.alerts;
            if slot.is_hero() {
                for trigger in Bits(abilities.triggers) {
                    self.hero_attachments[slot.side()][usize::from(trigger)] |= 1 << (holder - 1);
                }
            }
            if self
                .numbers(slot.into(), holder)
                .is_some_and(|numbers| numbers[TURNS_LEFT] > 0)
            {
                self.alerts.features |= Features::ENDS_TURNS;
                self.alerts.attacks |= Traits::MINION;
            }
        }
        let unit = &mut self.units[slot];
        unit.starts = starts;
        if slot.is_hero() {
            // A hero has no lane, so it is asked about every trigger that it has.
            unit.own_triggers = triggers;
            unit.traits = unit.traits.without(Traits::STARTS) | traits.within(Traits::STARTS);
            for (lane, feature) in [
                (Lane::Aura, Features::HERO_AURA),
                (Lane::Modifier, Features::HERO_MODIFIES),
                (Lane::WatchesSummons, Features::WATCHES_SUMMONS_FROM_AFAR),
            ] {
                if lanes & lane.bit() != 0 {
                    self.alerts.features |= feature;
                }
            }
            return;
        }
        unit.traits = unit.traits.without(Traits::OF_ABILITIES) | traits;
        unit.own_triggers = own_triggers;
        let row = &mut self.core.rows[slot.side()];
        row.change_lanes(row.order.find(slot), Lane::ALL, lanes | unit.lanes());
    }
}
