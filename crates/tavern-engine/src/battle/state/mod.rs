//! Everything about a battle that changes.

mod agenda;
mod attachments;
mod bookmark;
mod copy;
mod deploy;
mod extra;
mod graves;
mod key;
mod looks;
mod store;

use sim_core::{Alternation, BySide, Side};

pub(super) use self::agenda::{Agenda, Due, Stage, Start};
pub(crate) use self::attachments::MAX_ATTACHED;
pub(super) use self::attachments::{Attached, Attachments};
pub(crate) use self::bookmark::Bookmark;
pub(super) use self::extra::{Extra, Standing};
use self::graves::Graves;
pub(super) use self::store::{Snapshot, Store, Zone};
use super::board::mask::Bits;
use super::board::{BySlot, Fallen, Row, Slot, Who};
use crate::ir::{Alerts, Features, MAX_MEMORIES, Program, Reach, Unit};
use crate::{Fighter, Keywords};

/// What a restart copies whole.
#[derive(Clone, Copy, Debug)]
pub struct Core {
    pub(super) rows: BySide<Row>,
    pub(super) alerts: Alerts,
    pub(super) agenda: Agenda,
    pub(super) turn: Alternation,
    /// The side whose starting minions are the older, once that is settled.
    pub(super) older: Option<Side>,
    /// What can come of the starting boards.
    pub(super) reach: Reach,
    /// A bit for each slot that holds a minion, or did until it died. See [`State::free_slot`].
    taken: u32,
    next_id: u32,
    /// The starting minions' ids are below this.
    first_summoned_id: u32,
}

impl Core {
    /// A bit for each hero, and for each slot that is taken.
    #[inline]
    fn slots_in_use(&self) -> u32 {
        self.taken | 3
    }

    /// No slot from this one on is in use.
    #[inline]
    fn end_of_slots(&self) -> usize {
        (u32::BITS - self.slots_in_use().leading_zeros()) as usize
    }
}

/// The changing part of a battle, as [`Simulation`](sim_core::Simulation) needs it. To read and
/// step a battle, use [`Battle`](crate::Battle).
#[derive(Debug)]
pub struct State {
    pub(super) core: Core,
    pub(super) units: BySlot<Unit>,
    /// A bit for each slot whose attachments or numbers may differ from those at the start.
    touched: u32,
    /// Those that a unit does not count as [`attached`](Unit::attached) mean nothing.
    attachments: BySlot<Attachments>,
    /// For each trigger that a hero has, a bit for each of its attachments that may answer it.
    hero_attachments: BySide<[u16; 32]>,
    /// The dead of the present round. Between steps it means nothing.
    pub(super) fallen: BySide<Fallen>,
    graves: [BySide<Graves>; MAX_MEMORIES],
    /// Only a battle that can come to need it has it.
    pub(super) extra: Option<Box<Extra>>,
}

impl std::ops::Deref for State {
    type Target = Core;

    #[inline]
    fn deref(&self) -> &Core {
        &self.core
    }
}

impl std::ops::DerefMut for State {
    #[inline]
    fn deref_mut(&mut self) -> &mut Core {
        &mut self.core
    }
}

impl State {
    #[inline]
    pub(super) fn has(&self, features: Features) -> bool {
        self.alerts.features.has(features)
    }

    #[inline]
    pub(super) fn a_board_is_empty(&self) -> bool {
        self.rows[Side::First].len == 0 || self.rows[Side::Second].len == 0
    }

    #[inline]
    pub(super) fn anyone_is_dying(&self) -> bool {
        self.rows[Side::First].dying | self.rows[Side::Second].dying != 0
    }

    #[inline]
    pub(super) fn is_starter(&self, slot: Slot) -> bool {
        self.units[slot].id < self.first_summoned_id
    }

    #[inline]
    pub(super) fn unit(&self, who: Who) -> &Unit {
        match who.slot() {
            Ok(slot) => &self.units[slot],
            Err(_) => &self.snapshot_at(who).unit,
        }
    }

    /// The slot of a minion that is on the board.
    #[inline]
    pub(super) fn on_board(&self, who: Who) -> Option<Slot> {
        who.slot()
            .ok()
            .filter(|&slot| !slot.is_hero() && self.units[slot].died_at == 0)
    }

    /// Brings the masks of its row up to date with a change to a minion on the board.
    pub(super) fn update_masks(&mut self, slot: Slot) {
        let (row, unit) = (&mut self.core.rows[slot.side()], &mut self.units[slot]);
        row.update(row.order.find(slot), unit);
        if !unit.is_dying() {
            unit.killer = 0;
        }
        self.note_stealth(slot);
    }

    #[inline]
    fn note_stealth(&mut self, slot: Slot) {
        if self.units[slot].traits.has_keyword(Keywords::STEALTH) {
            self.alerts.features |= Features::STEALTH;
        }
    }

    /// Becomes `start`, of which this is a later state, copying only what can differ.
    #[inline]
    pub(crate) fn restart(&mut self, start: &State) {
        self.core = start.core;
        let used = start.end_of_slots();
        self.units.0[..used].copy_from_slice(&start.units.0[..used]);
        if self.uses_the_rest() {
            self.restart_the_rest(start);
        }
    }

    /// Whether more than the core and the units may differ from the start.
    #[inline]
    fn uses_the_rest(&self) -> bool {
        self.touched != 0 || self.reach.has(Reach::MEMORIES | Reach::EXTRA)
    }

    fn restart_the_rest(&mut self, start: &State) {
        self.graves = start.graves;
        self.restart_slots(start);
        if let (Some(extra), Some(start)) = (&mut self.extra, &start.extra) {
            extra.copy_players(&start.players, Store::restart);
        }
    }

    /// Gives the touched slots the attachments and numbers that they had at the start.
    #[inline]
    fn restart_slots(&mut self, start: &State) {
        if self.touched & 3 != 0 {
            self.hero_attachments = start.hero_attachments;
        }
        for at in Bits(std::mem::take(&mut self.touched) & start.slots_in_use()) {
            let slot = Slot::new(at.into());
            self.attachments[slot] = start.attachments[slot];
            if let (Some(extra), Some(first)) = (&mut self.extra, &start.extra) {
                extra.counts[slot].copy_from(&first.counts[slot], start.units[slot].attached);
            }
        }
    }

    /// A death does not free its slot, which would cost every attack. Slots are taken back only
    /// when a side has none left, and never from the fallen, whose abilities may be running.
    #[inline]
    fn free_slot(&mut self, side: Side) -> Slot {
        let own_slots = 0x5555_5554 << side as u32;
        if !self.taken & own_slots == 0 {
            self.reclaim_slots(side, own_slots);
        }
        Slot::new((!self.taken & own_slots).trailing_zeros())
    }

    #[cold]
    fn reclaim_slots(&mut self, side: Side, own_slots: u32) {
        let living: u32 = self.rows[side].slots().map(Slot::bit).sum();
        let freed = own_slots & !(living | self.fallen[side].slots());
        self.taken &= !freed;
        // Nothing may take the slots' next minions for their last ones.
        let is_freed = |who: Who| who.slot().is_ok_and(|slot| slot.bit() & freed != 0);
        if is_freed(self.rows[side].last_attacker.into()) {
            self.rows[side].last_attacker = Slot::default();
        }
        for unit in self
            .units
            .0
            .iter_mut()
            .filter(|unit| is_freed(Who(unit.killer)))
        {
            unit.killer = 0;
        }
        if let Some(player) = self.player_mut(side) {
            player.stored.forget(
                |zone| matches!(zone, Zone::Remembered(slot, _) if slot.bit() & freed != 0),
            );
        }
    }

    /// Puts a unit that is not dying on a row with room, and gives it the next id. Its attachments,
    /// its numbers, auras and markers are the caller's business.
    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        side: Side,
        position: u8,
        unit: &Unit,
        lanes: u64,
        alerts: &Alerts,
    ) -> Slot {
        let slot = self.free_slot(side);
        self.taken |= slot.bit();
        self.units[slot] = *unit;
        self.units[slot].id = self.next_id;
        self.next_id = self.next_id.wrapping_add(1);
        if alerts.matter() {
            self.alerts |= alerts;
        }
        self.rows[side].insert(position, slot, lanes);
        slot
    }

    /// As [`insert`](Self::insert), for any unit.
    #[inline(always)]
    pub(super) fn place(
        &mut self,
        program: &Program,
        side: Side,
        position: u8,
        unit: &Unit,
    ) -> Slot {
        let abilities = &program.kind(unit.kind).abilities;
        let slot = self.insert(
            side,
            position,
            unit,
            abilities.lanes | unit.lanes(),
            &abilities.alerts,
        );
        if unit.is_dying() {
            self.rows[side].set_dying(position, true);
        }
        self.note_stealth(slot);
        slot
    }

    /// A side's minions as users see them. `set` is the tag of their card set.
    pub(crate) fn fighters(&self, set: u32, side: Side) -> impl Iterator<Item = Fighter> {
        self.rows[side]
            .slots()
            .map(move |slot| self.units[slot].fighter(set))
    }

    pub(crate) fn reach(&self) -> Reach {
        self.reach
    }

    /// The attack and health that auras give each of a side's minions.
    pub(crate) fn aura_bonuses(&self, side: Side) -> impl Iterator<Item = (i32, i32)> {
        let bonus = |slot| (self.units[slot].aura_attack, self.units[slot].aura_health);
        self.rows[side].slots().map(bonus)
    }
}
