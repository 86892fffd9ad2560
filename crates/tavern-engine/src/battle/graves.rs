//! The record of the dead, for abilities that recall them.

use sim_core::Side;

use super::State;
use super::mask::Positions;
use super::slot::Slot;
use crate::MAX_MINIONS;
use crate::program::{MAX_MEMORIES, Program, Reach, Traits};

/// The kinds of the first friends that died and passed a memory's test.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Graves {
    pub(super) kinds: [u16; MAX_MINIONS],
    pub(super) len: u8,
}

impl State {
    /// Records a death, in each memory that wants it and has room.
    #[inline(always)]
    pub(super) fn record(&mut self, program: &Program, side: Side, dead: Slot) {
        let unit = &self.units[dead];
        if !unit.traits.has(self.rows[side].recorded) {
            return;
        }
        let mut filled = false;
        for number in self.memories() {
            let (memory, graves) = (&program.memories[number], &mut self.graves[number][side]);
            if graves.len < memory.quota && memory.test.admits(unit.traits) {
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
    #[inline(always)]
    pub(super) fn update_recorded(&mut self, program: &Program, side: Side) {
        self.rows[side].recorded = Traits::default();
        for number in self.memories() {
            let memory = &program.memories[number];
            if self.graves[number][side].len < memory.quota {
                self.rows[side].recorded |= memory.telltale;
            }
        }
    }

    /// The numbers of the memories that this battle may use.
    #[inline(always)]
    pub(super) fn memories(&self) -> impl Iterator<Item = usize> + use<> {
        Positions(self.reach.0 & Reach::MEMORIES.0).map(|number| usize::from(number) % MAX_MEMORIES)
    }
}
