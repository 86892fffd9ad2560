//! The record of the dead, for abilities that recall them.

use sim_core::Side;

use super::key::{KeyReader, KeyWriter};
use super::{State, Zone};
use crate::MAX_MINIONS;
use crate::battle::board::mask::Positions;
use crate::battle::board::{Slot, Who};
use crate::ir::{KindId, MAX_MEMORIES, Program, Reach, Traits};

/// How many of a side's dead the group `dead` holds.
const MAX_DEAD: usize = 16;

/// The kinds of the first friends that died and passed a memory's filter.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Graves {
    kinds: [KindId; MAX_MINIONS + 1],
    len: u8,
}

impl State {
    /// Records a death, in each memory that wants it and has room.
    #[inline(always)]
    pub(crate) fn record_death(&mut self, program: &Program, dead: Slot) {
        let (side, unit) = (dead.side(), &self.units[dead]);
        let mut may_be_done = self.reach.has(Reach::READS_DEAD);
        for number in self.memories() {
            let (memory, graves) = (&program.memories[number], &mut self.graves[number][side]);
            if graves.len < memory.quota && memory.filter.may_admit(program, unit) {
                graves.kinds[usize::from(graves.len % 8)] = unit.kind;
                graves.len += 1;
                may_be_done |= graves.len == memory.quota;
            }
        }
        if may_be_done {
            self.finish_record(program, dead);
        }
    }

    #[inline(never)]
    fn finish_record(&mut self, program: &Program, dead: Slot) {
        // The other zones leave room for the dead.
        if self.keeps_the_dead(dead.side()) {
            self.store_from(dead, Zone::Dead);
        }
        self.update_recorded(program, dead.side());
    }

    #[inline]
    fn keeps_the_dead(&self, side: Side) -> bool {
        self.reach.has(Reach::READS_DEAD)
            && (self.stored(side).len() < MAX_DEAD || self.stored_dead(side) < MAX_DEAD)
    }

    #[inline(never)]
    fn stored_dead(&self, side: Side) -> usize {
        self.stored(side)
            .iter()
            .filter(|stored| stored.zone == Zone::Dead)
            .count()
    }

    /// Whether a side can store one more minion, and still have room for its dead.
    pub(crate) fn can_store(&self, side: Side) -> bool {
        let to_come = MAX_DEAD - self.stored_dead(side);
        self.extra.is_some() && self.stored(side).len() + to_come < Who::MAX_STORED
    }

    /// The kind of the `number`th friend, from 0, that a memory recorded.
    pub(crate) fn recall(&self, memory: u8, side: Side, number: u8) -> Option<KindId> {
        let graves = &self.graves[usize::from(memory) % MAX_MEMORIES][side];
        graves.kinds[..graves.len.into()]
            .get(usize::from(number))
            .copied()
    }

    /// Works out whose deaths a side still has to record.
    #[inline]
    pub(super) fn update_recorded(&mut self, program: &Program, side: Side) {
        let mut recorded = if self.keeps_the_dead(side) {
            Traits::MINION
        } else {
            Traits::NONE
        };
        for number in self.memories() {
            let memory = &program.memories[number];
            if self.graves[number][side].len < memory.quota {
                recorded |= memory.filter.test.prefilter();
            }
        }
        self.rows[side].recorded = recorded;
    }

    /// The numbers of the memories that this battle may use.
    #[inline]
    fn memories(&self) -> impl Iterator<Item = usize> + use<> {
        Positions((self.reach.0 & Reach::MEMORIES.0) as u8)
            .map(|number| usize::from(number) % MAX_MEMORIES)
    }

    pub(super) fn clear_graves(&mut self, side: Side) {
        self.graves
            .iter_mut()
            .for_each(|graves| graves[side].len = 0);
    }

    pub(super) fn pack_graves(&self, key: &mut KeyWriter<'_>) {
        for number in self.memories() {
            for Graves { kinds, len } in Side::BOTH.map(|side| self.graves[number][side]) {
                key.number(len);
                kinds[..len.into()]
                    .iter()
                    .for_each(|kind| key.number(kind.0));
            }
        }
    }

    /// Reads the graves, or if the key has none empties them.
    pub(super) fn unpack_graves(&mut self, is_in_key: bool, key: &mut KeyReader<'_>) {
        for number in self.memories() {
            for side in Side::BOTH {
                let graves = &mut self.graves[number][side];
                graves.len = if is_in_key { key.number() as u8 } else { 0 };
                graves.kinds[..graves.len.into()].fill_with(|| KindId(key.number() as u16));
            }
        }
    }
}
