//! Copying a state. The solver does it for every branch, and most of a state's room is unused.

use super::extra::Extra;
use super::{Slot, State, Store};
use crate::battle::board::mask::Bits;

impl Clone for State {
    fn clone(&self) -> Self {
        let extra = self.extra.clone();
        Self { extra, ..*self }
    }

    /// Copies only the slots that are in use.
    fn clone_from(&mut self, source: &Self) {
        let State {
            core,
            units,
            touched: _,
            attachments,
            hero_attachments,
            fallen,
            graves,
            extra,
        } = source;
        (self.core, self.fallen, self.graves) = (*core, *fallen, *graves);
        self.hero_attachments = *hero_attachments;
        // What is not copied may differ from the start.
        self.touched = u32::MAX;
        let used = core.end_of_slots();
        self.units.0[..used].copy_from_slice(&units.0[..used]);
        let slots = || Bits(core.slots_in_use()).map(|at| Slot::new(at.into()));
        for slot in slots().filter(|&slot| units[slot].attached > 0) {
            self.attachments[slot] = attachments[slot];
        }
        let (Some(own), Some(extra)) = (self.extra.as_deref_mut(), extra.as_deref()) else {
            return self.extra.clone_from(extra);
        };
        let Extra {
            players,
            is_duos,
            counts,
            looks,
        } = extra;
        (own.is_duos, own.looks) = (*is_duos, looks.clone());
        own.copy_players(players, Store::clone_from);
        for slot in slots() {
            own.counts[slot].copy_from(&counts[slot], units[slot].attached);
        }
    }
}
