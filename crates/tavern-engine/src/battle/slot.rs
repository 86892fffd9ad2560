//! Where minions are stored.

use sim_core::Side;

/// Where a minion or hero is stored. Even slots are the first side's, and 0 and 1 are the heroes.
///
/// It holds four times the slot's number, which the processor can scale straight to an address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Slot(u8);

impl Slot {
    /// Each side needs a hero, seven minions, and seven dead whose abilities are running.
    pub(super) const COUNT: usize = 32;

    #[inline(always)]
    pub(super) const fn new(number: u32) -> Self {
        Self(4 * number as u8)
    }

    #[inline(always)]
    pub(super) const fn from_byte(byte: u8) -> Self {
        Self(byte)
    }

    /// A byte below 128, which is 0 for the first hero.
    #[inline(always)]
    pub(super) const fn byte(self) -> u8 {
        self.0
    }

    #[inline(always)]
    pub(super) const fn hero(side: Side) -> Self {
        Self::new(side as u32)
    }

    #[inline(always)]
    pub(super) const fn is_hero(self) -> bool {
        self.index() < 2
    }

    #[inline(always)]
    pub(super) const fn side(self) -> Side {
        if self.0 & 4 == 0 {
            Side::First
        } else {
            Side::Second
        }
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        self.0 as usize / 4 % Self::COUNT
    }

    #[inline(always)]
    pub(super) const fn bit(self) -> u32 {
        1 << self.index()
    }
}
