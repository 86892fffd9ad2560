//! What comes before the next ordinary turn.

use sim_core::Side;

use super::slot::Slot;

const MAX_RUSHING: usize = 26;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Phase {
    Turns,
    #[default]
    Unbegun,
    /// Start-of-combat effects are running, and this side is next.
    Opening(Side),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Agenda {
    pub(super) phase: Phase,
    /// The attacks that the minion whose turn it is has left.
    pub(super) swings: u8,
    rushing_len: u8,
    pub(super) swinger: Slot,
    /// Whether anything began the battle with a start-of-combat ability.
    pub(super) has_openers: bool,
    /// Minions told to attack immediately, in the order told.
    rushing: [Slot; MAX_RUSHING],
}

impl Agenda {
    pub(super) fn new(phase: Phase, has_openers: bool) -> Self {
        Self {
            phase,
            has_openers,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub(super) fn has_attacks(&self) -> bool {
        self.swings | self.rushing_len != 0
    }

    #[inline(always)]
    pub(super) fn is_clear(&self) -> bool {
        (self.phase == Phase::Turns) & !self.has_attacks()
    }

    pub(super) fn rushing(&self) -> &[Slot] {
        &self.rushing[..usize::from(self.rushing_len)]
    }

    /// Tells a minion to attack immediately, unless too many are waiting to.
    #[must_use]
    pub(super) fn rush(&mut self, slot: Slot) -> bool {
        let Some(free) = self.rushing.get_mut(usize::from(self.rushing_len)) else {
            return false;
        };
        *free = slot;
        self.rushing_len += 1;
        true
    }

    /// Takes the next minion that is due to attack, and says whether that is a further swing.
    #[inline]
    pub(super) fn next_attacker(&mut self) -> Option<(Slot, bool)> {
        if self.rushing_len > 0 {
            let first = self.rushing[0];
            self.rushing.copy_within(1.., 0);
            self.rushing_len -= 1;
            return Some((first, false));
        }
        self.swings = self.swings.checked_sub(1)?;
        Some((self.swinger, true))
    }

    /// Drops the attacks of the dead, a bit for each slot, before their slots are used again.
    pub(super) fn forget(&mut self, dead: u32) {
        if dead & self.swinger.bit() != 0 {
            self.swings = 0;
        }
        for at in 0..usize::from(std::mem::take(&mut self.rushing_len)) {
            let slot = self.rushing[at];
            self.rushing[usize::from(self.rushing_len)] = slot;
            self.rushing_len += u8::from(dead & slot.bit() == 0);
        }
    }
}
