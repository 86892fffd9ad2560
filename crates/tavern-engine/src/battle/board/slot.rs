//! Where minions are stored.

use std::ops::{Index, IndexMut};

use sim_core::Side;

/// Where a minion or hero is stored. Even slots are the first side's, and 0 and 1 are the heroes.
///
/// It holds four times the slot's number, which the processor can scale straight to an address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slot(u8);

impl Slot {
    /// Each side needs a hero, seven minions, and seven dead whose abilities are running.
    pub(crate) const COUNT: usize = 32;

    #[inline]
    pub(crate) const fn new(number: u32) -> Self {
        Self(4 * number as u8)
    }

    #[inline]
    pub(crate) const fn from_byte(byte: u8) -> Self {
        Self(byte)
    }

    /// A byte below 128, which is 0 for the first hero.
    #[inline]
    pub(crate) const fn byte(self) -> u8 {
        self.0
    }

    #[inline]
    pub(crate) const fn hero(side: Side) -> Self {
        Self::new(side as u32)
    }

    #[inline]
    pub(crate) const fn is_hero(self) -> bool {
        self.index() < 2
    }

    #[inline]
    pub(crate) const fn side(self) -> Side {
        if self.0 & 4 == 0 {
            Side::First
        } else {
            Side::Second
        }
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize / 4 % Self::COUNT
    }

    #[inline]
    pub(crate) const fn bit(self) -> u32 {
        1 << self.index()
    }
}

/// A list of up to 16 minions' slots, a byte for each.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slots(u128);

impl Slots {
    #[inline]
    pub(crate) fn push_front(self, slot: Slot) -> Self {
        Self(self.0 << 8 | u128::from(slot.0))
    }
}

impl Iterator for Slots {
    type Item = Slot;

    #[inline]
    fn next(&mut self) -> Option<Slot> {
        let byte = self.0 as u8;
        self.0 >>= 8;
        (byte != 0).then_some(Slot(byte))
    }
}

/// A value for each slot.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BySlot<T>(pub(crate) [T; Slot::COUNT]);

impl<T> Index<Slot> for BySlot<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: Slot) -> &T {
        &self.0[slot.index()]
    }
}

impl<T> IndexMut<Slot> for BySlot<T> {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.0[slot.index()]
    }
}

/// A hero or a minion anywhere: in a [`Slot`], or among those that a side stores off the board.
///
/// A slot keeps its byte. A stored minion has the top bit set, and its side in the same bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Who(pub(crate) u8);

impl Who {
    /// How many minions a side can store.
    pub(crate) const MAX_STORED: usize = 48;

    #[inline]
    pub(crate) fn stored(side: Side, index: usize) -> Self {
        let index = index as u8;
        Self(0x80 | (index & !3) << 1 | (side as u8) << 2 | index & 3)
    }

    #[inline]
    pub(crate) fn side(self) -> Side {
        Slot(self.0).side()
    }

    /// Its slot, or else its index among its side's stored minions.
    #[inline]
    pub(crate) fn slot(self) -> Result<Slot, usize> {
        match self.0 {
            ..0x80 => Ok(Slot(self.0)),
            byte => Err(usize::from(byte >> 1 & 0x3C | byte & 3)),
        }
    }

    #[inline]
    pub(crate) fn is_hero(self) -> bool {
        self.0 < Slot::new(2).0
    }
}

impl From<Slot> for Who {
    #[inline]
    fn from(slot: Slot) -> Self {
        Self(slot.0)
    }
}
