//! The record of the dead, for abilities that recall them.

use sim_core::Side;

use super::State;
use super::row::Slot;
use crate::MAX_MINIONS;
use crate::program::{Program, Reach, Traits};

/// The kinds of the first friends that died and passed a memory's test.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Graves {
    pub(super) kinds: [u16; MAX_MINIONS],
    pub(super) len: u8,
}

impl State {
    /// Records a death, in each memory that wants it and has room.
    #[inline(always)]
    pub(super) fn record(&mut self, program: &Program, side: Side, slot: Slot) {
        let unit = &self.units[slot];
        let mut filled = false;
        for (memory, graves) in program.memories.iter().zip(&mut self.graves) {
            let graves = &mut graves[side];
            if self.reach.has(memory.reach)
                && graves.len < memory.quota
                && memory.test.admits(unit.traits)
            {
                graves.kinds[usize::from(graves.len)] = unit.kind;
                graves.len += 1;
                filled |= graves.len == memory.quota;
            }
        }
        if filled {
            self.update_recorded(program, side);
        }
    }

    /// Works out whose deaths a side still has to record.
    #[inline]
    pub(super) fn update_recorded(&mut self, program: &Program, side: Side) {
        self.rows[side].recorded = Traits::default();
        if self.reach.has(Reach::MEMORIES) {
            for (memory, graves) in program.memories.iter().zip(&self.graves) {
                if self.reach.has(memory.reach) && graves[side].len < memory.quota {
                    self.rows[side].recorded |= memory.test.telltale();
                }
            }
        }
    }
}
