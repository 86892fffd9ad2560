//! The minions that a side stores off the board.

use std::ops::Deref;

use sim_core::Side;

use super::extra::Counts;
use super::{Attachments, State};
use crate::battle::board::{Named, Row, Slot, Who};
use crate::ir::{Features, Kind, KindId, Program, Unit};

/// Why a minion is stored off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    Hand,
    Dead,
    Teammate,
    /// It is summoned when there is space.
    Waiting,
    /// A holder of the unit in this slot remembers it.
    Remembered(Slot, u8),
    /// It is no longer anywhere. Others keep their indices until the store is tidied.
    Gone,
}

/// A minion off the board, with all that it carries.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Snapshot {
    pub(crate) zone: Zone,
    pub(crate) unit: Unit,
    pub(crate) attachments: Attachments,
    pub(crate) counts: Counts,
}

impl Snapshot {
    pub(super) fn of_unit(unit: Unit, zone: Zone) -> Self {
        Self {
            zone,
            unit,
            attachments: Attachments::default(),
            counts: Counts::default(),
        }
    }

    /// A fresh minion of a card.
    pub(crate) fn fresh(program: &Program, kind: KindId, zone: Zone) -> Self {
        let mut snapshot = Self::of_unit(program.kind(kind).unit, zone);
        snapshot.counts.reset(program.kind(kind));
        snapshot
    }

    /// Takes on the attachments and numbers that its unit has. Most of their room is unused.
    #[inline]
    fn carry(&mut self, attachments: &Attachments, counts: &Counts) {
        self.attachments = *attachments;
        self.counts.copy_from(counts, self.unit.attached);
    }

    /// Whether it can still matter, between steps.
    pub(super) fn is_kept(&self, row: &Row) -> bool {
        match self.zone {
            Zone::Gone => false,
            Zone::Remembered(slot, _) => slot.is_hero() || row.position_of(slot).is_some(),
            Zone::Hand | Zone::Dead | Zone::Teammate | Zone::Waiting => true,
        }
    }
}

/// One side's stored minions. It never allocates after it is made or cloned.
#[derive(Debug)]
pub(crate) struct Store {
    /// Those past `len` are kept to be written over, since a whole snapshot is large.
    places: Vec<Snapshot>,
    len: usize,
    /// Whether it may differ from what it was at the start.
    is_touched: bool,
    /// Whether it may hold a minion that no longer matters, or may soon.
    may_be_untidy: bool,
}

impl Default for Store {
    fn default() -> Self {
        Self {
            places: Vec::with_capacity(Who::MAX_STORED),
            len: 0,
            is_touched: false,
            may_be_untidy: false,
        }
    }
}

impl Clone for Store {
    fn clone(&self) -> Self {
        let mut places = Vec::with_capacity(Who::MAX_STORED);
        places.extend_from_slice(self);
        Self { places, ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.clear();
        for stored in source.iter() {
            self.add_copy(stored.zone, stored);
        }
        (self.is_touched, self.may_be_untidy) = (source.is_touched, source.may_be_untidy);
    }
}

impl Deref for Store {
    type Target = [Snapshot];

    #[inline]
    fn deref(&self) -> &[Snapshot] {
        &self.places[..self.len]
    }
}

impl Store {
    pub(super) fn all_mut(&mut self) -> &mut [Snapshot] {
        (self.is_touched, self.may_be_untidy) = (true, true);
        &mut self.places[..self.len]
    }

    pub(super) fn is_touched(&self) -> bool {
        self.is_touched
    }

    /// The indices of the minions in a zone.
    #[inline]
    pub(crate) fn in_zone(&self, zone: Zone) -> impl Iterator<Item = usize> {
        let indexed = self.iter().enumerate();
        indexed.filter_map(move |(index, stored)| (stored.zone == zone).then_some(index))
    }

    /// Adds a unit, unless there is no room. What it carries is the caller's business.
    #[inline]
    pub(super) fn add(&mut self, zone: Zone, unit: &Unit) -> Option<&mut Snapshot> {
        if self.len == self.places.len() {
            self.grow();
        }
        let place = self.places.get_mut(self.len)?;
        (place.zone, place.unit) = (zone, *unit);
        self.len += 1;
        self.is_touched = true;
        self.may_be_untidy |= matches!(zone, Zone::Remembered(..) | Zone::Gone);
        Some(place)
    }

    #[cold]
    fn grow(&mut self) {
        if self.len < Who::MAX_STORED {
            self.places
                .push(Snapshot::of_unit(Unit::default(), Zone::Gone));
        }
    }

    /// Adds a copy of a minion, unless there is no room.
    pub(crate) fn add_copy(&mut self, zone: Zone, original: &Snapshot) {
        if let Some(place) = self.add(zone, &original.unit) {
            place.carry(&original.attachments, &original.counts);
        }
    }

    /// Adds a fresh minion of a card, unless there is no room.
    pub(crate) fn add_fresh(&mut self, zone: Zone, kind: &Kind) {
        if let Some(place) = self.add(zone, &kind.unit) {
            place.counts.reset(kind);
        }
    }

    pub(super) fn clear(&mut self) {
        (self.len, self.is_touched) = (0, true);
    }

    /// Becomes `start`, of which this is a later state.
    #[inline]
    pub(super) fn restart(&mut self, start: &Self) {
        if self.is_touched {
            self.clone_from(start);
            self.is_touched = false;
        }
    }

    /// Has the minions of some zones be gone.
    pub(super) fn forget(&mut self, is_forgotten: impl Fn(Zone) -> bool) {
        for index in 0..self.len {
            if is_forgotten(self[index].zone) {
                self.all_mut()[index].zone = Zone::Gone;
            }
        }
    }

    #[inline(never)]
    fn tidy(&mut self, row: &Row) {
        let mut kept = 0;
        // What a minion remembers goes when it dies.
        let mut hangs_on_a_minion = false;
        for index in 0..self.len {
            let stored = &self.places[index];
            if stored.is_kept(row) {
                hangs_on_a_minion |=
                    matches!(stored.zone, Zone::Remembered(slot, _) if !slot.is_hero());
                if kept < index {
                    self.places.copy_within(index..=index, kept);
                }
                kept += 1;
            }
        }
        self.is_touched |= kept < self.len;
        (self.len, self.may_be_untidy) = (kept, hangs_on_a_minion);
    }
}

impl State {
    /// A side's stored minions. Only a battle with an `Extra` has any.
    #[inline]
    pub(crate) fn stored(&self, side: Side) -> &[Snapshot] {
        self.player(side).map_or(&[], |player| &player.stored)
    }

    /// A stored minion. It is out of line, so that no caller prepares for it.
    #[cold]
    #[inline(never)]
    pub(super) fn snapshot_at(&self, who: Who) -> &Snapshot {
        &self.stored(who.side())[who.slot().err().unwrap_or(0)]
    }

    pub(crate) fn stored_mut(&mut self, side: Side, index: usize) -> &mut Snapshot {
        let player = self.player_mut(side).expect("a stored minion has a store");
        &mut player.stored.all_mut()[index]
    }

    /// A side's stored minions of which something holds.
    #[inline]
    pub(crate) fn stored_where(&self, side: Side, holds: impl Fn(&Snapshot) -> bool) -> Named {
        let add = |bits: u64, stored| 2 * bits + u64::from(holds(stored));
        Named::stored(side, self.stored(side).iter().rev().fold(0, add))
    }

    /// Stores a copy of the minion in a slot, as it is, unless there is no room.
    pub(super) fn store_from(&mut self, slot: Slot, zone: Zone) {
        if let Some(extra) = self.extra.as_deref_mut()
            && let Some(place) =
                (extra.players[slot.side()].stored).add(zone, &self.units[slot].copied())
        {
            place.carry(&self.attachments[slot], &extra.counts[slot]);
        }
    }

    /// Drops what one of a unit's holders remembered.
    pub(crate) fn forget_memories_of(&mut self, slot: Slot, holder: u8) {
        if let Some(player) = self.player_mut(slot.side()) {
            player
                .stored
                .forget(|zone| zone == Zone::Remembered(slot, holder));
        }
    }

    /// Drops the stored minions that no longer matter. No ability may be running.
    #[inline]
    pub(crate) fn tidy_stores(&mut self) {
        if let Some(extra) = &mut self.extra {
            for side in Side::BOTH {
                if extra.players[side].stored.may_be_untidy {
                    extra.players[side].stored.tidy(&self.core.rows[side]);
                }
            }
        }
    }

    /// A copy of a minion as it is, to store in `zone` or to bring onto a board.
    #[inline(always)]
    pub(crate) fn snapshot(&self, who: Who, zone: Zone) -> Snapshot {
        let (unit, attachments) = self.unit_with_attachments(who);
        Snapshot {
            zone,
            unit: unit.copied(),
            attachments: *attachments,
            counts: *self.counts(who).unwrap_or(&Counts::NONE),
        }
    }

    /// Gives the unit in a slot, which is the snapshot's, the snapshot's attachments and numbers.
    pub(crate) fn restore(&mut self, program: &Program, slot: Slot, snapshot: &Snapshot) {
        *self.attachments_mut(slot) = snapshot.attachments;
        let unit = &snapshot.unit;
        if unit.aura_attack | unit.aura_health != 0 || !unit.aura_keywords.is_empty() {
            // It has what auras gave it somewhere else, or some time ago.
            self.alerts.features |= Features::AURA | Features::AURA_ACROSS;
        }
        if let Some(counts) = self.counts_mut(slot.into()) {
            counts.copy_from(&snapshot.counts, snapshot.unit.attached);
        }
        self.sum_up_abilities(program, slot);
    }
}
