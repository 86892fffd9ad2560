//! One side's minions in order, packed so that a summon or a death is a few bit operations.
//!
//! Minions never move in memory. Each lives in a [`Slot`], and a row lists its slots in one word,
//! a byte for each position. A set of positions is a *mask*: a bit each, the leftmost lowest.

use sim_core::Side;

use crate::MAX_MINIONS;
use crate::program::Lane;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The position past every row. Removing it changes nothing, which spares a branch.
pub(super) const NOWHERE: u8 = MAX_MINIONS as u8;

/// Where a minion or hero is stored. Even slots are the first side's, and 0 and 1 are the heroes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Slot(pub(super) u8);

impl Slot {
    /// Each side needs a hero, seven minions, and seven dead whose abilities are running.
    pub(super) const COUNT: usize = 32;

    #[inline(always)]
    pub(super) const fn hero(side: Side) -> Self {
        Self(side as u8)
    }

    #[inline(always)]
    pub(super) const fn is_hero(self) -> bool {
        self.0 < 2
    }

    #[inline(always)]
    pub(super) const fn side(self) -> Side {
        if self.0 & 1 == 0 {
            Side::First
        } else {
            Side::Second
        }
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    #[inline(always)]
    pub(super) const fn bit(self) -> u32 {
        1 << self.index()
    }
}

/// For each mask: its positions, a byte each from the left, and in the top byte their number.
static POSITIONS: [[u8; 8]; 128] = {
    let mut table = [[0; 8]; 128];
    let mut mask = 0;
    while mask < 128 {
        let mut position = 0;
        while position < 7 {
            if mask >> position & 1 == 1 {
                table[mask][table[mask][7] as usize] = position;
                table[mask][7] += 1;
            }
            position += 1;
        }
        mask += 1;
    }
    table
};

/// For each position: what stays put in the order and in the lanes, and what moves down in them.
static SPLITS: [[u64; 4]; 8] = {
    let mut table = [[0; 4]; 8];
    let mut position = 0;
    while position < 8 {
        let (bytes, bits) = ((1 << (8 * position)) - 1, ((1 << position) - 1) * EACH_BYTE);
        table[position] = [bytes, !bytes, bits, !bits & (0x7F * EACH_BYTE)];
        position += 1;
    }
    table
};

/// How many positions a mask holds. The default x86-64 target has no instruction for it.
#[inline(always)]
pub(super) fn count(mask: u8) -> u8 {
    POSITIONS[usize::from(mask & 0x7F)][7]
}

/// The `n`th position of a mask, from 0.
#[inline(always)]
pub(super) fn nth(mask: u8, n: u32) -> u8 {
    POSITIONS[usize::from(mask & 0x7F)][n as usize % 8]
}

/// The leftmost position of a mask, or [`NOWHERE`].
#[inline(always)]
pub(super) fn leftmost(mask: u8) -> u8 {
    (u32::from(mask) | 1 << NOWHERE).trailing_zeros() as u8
}

/// The mask of one position.
#[inline(always)]
pub(super) fn bit(position: u8) -> u8 {
    (1u32 << (position % 32)) as u8
}

/// The positions of a mask, left to right.
#[derive(Clone, Copy)]
pub(super) struct Positions(pub(super) u8);

impl Iterator for Positions {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        let mask = u32::from(self.0);
        self.0 &= self.0.wrapping_sub(1);
        (mask != 0).then(|| mask.trailing_zeros() as u8)
    }
}

impl DoubleEndedIterator for Positions {
    #[inline(always)]
    fn next_back(&mut self) -> Option<u8> {
        let position = self.0.checked_ilog2()? as u8;
        self.0 ^= bit(position);
        Some(position)
    }
}

/// The slots of a row, left to right, and then zeros.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Order(u64);

impl Order {
    #[inline(always)]
    pub(super) fn at(self, position: u8) -> Slot {
        Slot(self.0.wrapping_shr(8 * u32::from(position)) as u8)
    }

    /// The position of `slot`. If it is not there, some position past the last minion.
    #[inline(always)]
    pub(super) fn find(self, slot: Slot) -> u8 {
        let differences = self.0 ^ (u64::from(slot.0) * EACH_BYTE);
        // Slots are below 128, so only an equal byte borrows, and the lowest to do so is exact.
        let equal = differences.wrapping_sub(EACH_BYTE) & (0x80 * EACH_BYTE);
        ((equal | 1 << 63).trailing_zeros() / 8) as u8
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Row {
    pub(super) order: Order,
    /// A mask for each [`Lane`].
    lanes: u64,
    pub(super) len: u8,
    /// The mask of minions that are destroyed or have no health left.
    pub(super) dying: u8,
    /// Where the search for the next attacker starts.
    pub(super) cursor: u8,
}

impl Row {
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.len >= NOWHERE
    }

    /// The mask of every minion.
    #[inline(always)]
    pub(super) fn everyone(&self) -> u8 {
        bit(self.len).wrapping_sub(1)
    }

    #[inline(always)]
    pub(super) fn lane(&self, lane: Lane) -> u8 {
        (self.lanes >> (8 * lane as u32)) as u8
    }

    #[inline(always)]
    pub(super) fn position_of(&self, slot: Slot) -> Option<u8> {
        Some(self.order.find(slot)).filter(|&position| position < self.len)
    }

    /// The mask of `slot`, which is empty if it is not on the row.
    #[inline(always)]
    pub(super) fn mask_of(&self, slot: Slot) -> u8 {
        bit(self.order.find(slot)) & self.everyone()
    }

    #[inline(always)]
    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let order = self.order;
        (0..self.len).map(move |position| order.at(position))
    }

    #[inline(always)]
    pub(super) fn set_dying(&mut self, position: u8, dying: bool) {
        self.dying = self.dying & !bit(position) | u8::from(dying) << (position % 8);
    }

    /// Takes a minion out of the lanes in `leave`, then puts it into those in `join`.
    #[inline(always)]
    pub(super) fn change_lanes(&mut self, position: u8, leave: u64, join: u64) {
        let position = position % 8;
        self.lanes = self.lanes & !(leave << position) | join << position;
    }

    /// Puts a minion that is not dying into a row with room. The cursor is the caller's business.
    #[inline(always)]
    pub(super) fn insert(&mut self, position: u8, slot: Slot, lanes: u64) {
        let position = position % 8;
        let [stay, rest, lanes_stay, lanes_rest] = SPLITS[usize::from(position)];
        let order = self.order.0;
        self.order.0 = order & stay | (order & rest) << 8 | u64::from(slot.0) << (8 * position);
        self.lanes = self.lanes & lanes_stay | (self.lanes & lanes_rest) << 1 | lanes << position;
        self.dying += self.dying & lanes_rest as u8;
        self.len += 1;
    }

    /// Takes out the minion at `position`, if that is not [`NOWHERE`]. The mask of the dying is
    /// the caller's business.
    #[inline(always)]
    pub(super) fn remove(&mut self, position: u8, cursor_follows: bool) {
        let [stay, rest, lanes_stay, lanes_rest] = SPLITS[usize::from(position % 8)];
        self.order.0 = self.order.0 & stay | self.order.0 >> 8 & rest;
        self.lanes = self.lanes & lanes_stay | self.lanes >> 1 & lanes_rest;
        self.len -= u8::from(position < NOWHERE);
        self.cursor -= u8::from(cursor_follows & (position < self.cursor));
    }
}

/// The gaps that a row's dead have left, where their summons go.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Markers {
    /// The row as it was before they left.
    order: Order,
    /// For each position in that row, a byte: how many minions are now left of its marker.
    gaps: u64,
}

impl Markers {
    #[inline(always)]
    pub(super) fn new(order: Order, dead: u8) -> Self {
        // Spreads the survivors' bits over the bytes, then sums each byte's predecessors.
        let spread = (u64::from(!dead & 0x7F) * 0x0002_0408_1020_4081) & EACH_BYTE;
        let gaps = (spread << 8).wrapping_mul(EACH_BYTE);
        Self { order, gaps }
    }

    /// Which marker a dead minion left.
    #[inline(always)]
    pub(super) fn find(&self, slot: Slot) -> u8 {
        self.order.find(slot)
    }

    /// The position at which a minion would be just left of `marker`.
    #[inline(always)]
    pub(super) fn gap(&self, marker: u8) -> u8 {
        self.gaps.wrapping_shr(8 * u32::from(marker)) as u8
    }

    /// Makes room for a minion just left of `marker`.
    #[inline(always)]
    pub(super) fn insert_before(&mut self, marker: u8) {
        self.gaps = (self.gaps).wrapping_add(EACH_BYTE.wrapping_shl(8 * u32::from(marker)));
    }

    /// Makes room for a minion at `position`, left of any markers there.
    #[inline(always)]
    pub(super) fn insert_at(&mut self, position: u8) {
        let raised = (self.gaps | (0x80 * EACH_BYTE)) - u64::from(position) * EACH_BYTE;
        self.gaps = self.gaps.wrapping_add(raised >> 7 & EACH_BYTE);
    }
}
