//! One side's minions in order, packed so that a summon or a death is a few bit operations.
//!
//! Minions never move in memory. Each lives in a [`Slot`], and a row lists its slots in one word,
//! a byte for each position.

use sim_core::RandomSource;

use super::mask::{GAPS, NOWHERE, Positions, WRAPPED, bit, or_else, pick};
use super::slot::Slot;
use crate::ir::{Lane, Traits, Unit};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// For one position, which bits of a row's order and lanes are left of it, and which are not.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Split {
    order_left: u64,
    lanes_left: u64,
    order_rest: u64,
    lanes_rest: u64,
}

static SPLITS: [Split; 8] = {
    const fn at(position: u32) -> Split {
        let order_left = (1 << (8 * position)) - 1;
        let lanes_left = ((1 << position) - 1) * EACH_BYTE;
        Split {
            order_left,
            lanes_left,
            order_rest: !order_left,
            lanes_rest: !lanes_left & (0x7F * EACH_BYTE),
        }
    }
    [at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)]
};

/// The slots of a row, left to right, and then zeros.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
pub(crate) struct Order([u8; 8]);

impl Order {
    #[inline]
    pub(crate) fn at(&self, position: u8) -> Slot {
        Slot::from_byte(self.0[usize::from(position % 8)])
    }

    /// The position of `slot`. If it is not there, some position past the last minion.
    #[inline]
    pub(crate) fn find(self, slot: Slot) -> u8 {
        let differences = u64::from_le_bytes(self.0) ^ (u64::from(slot.byte()) * EACH_BYTE);
        // Slots are below 128, so only an equal byte borrows, and the lowest to do so is exact.
        let equal = differences.wrapping_sub(EACH_BYTE) & (0x80 * EACH_BYTE);
        ((equal | 1 << 63).trailing_zeros() / 8) as u8
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(crate) struct Row {
    pub(crate) order: Order,
    /// A mask for each [`Lane`].
    lanes: [u8; 8],
    /// The death of a minion with any of these traits may have to be recorded.
    pub(crate) recorded: Traits,
    pub(crate) len: u8,
    /// The mask of minions that are destroyed or have no health left.
    pub(crate) dying: u8,
    /// Where the search for the next attacker starts. It follows the minions as they move.
    pub(crate) cursor: u8,
    /// The same, under rules where it does not.
    pub(crate) bare_cursor: u8,
    /// The minions left of the cursor are passed, except for this one.
    pub(crate) last_attacker: Slot,
}

impl Row {
    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.len >= NOWHERE
    }

    /// The mask of every minion.
    #[inline]
    pub(crate) fn everyone(&self) -> u8 {
        bit(self.len).wrapping_sub(1)
    }

    #[inline]
    pub(crate) fn lane(&self, lane: Lane) -> u8 {
        self.lanes[lane as usize]
    }

    /// Whether anyone is in one of these lanes.
    #[inline]
    pub(crate) fn has_any<const N: usize>(&self, lanes: [Lane; N]) -> bool {
        let mask = lanes
            .iter()
            .fold(0, |mask, lane| mask | (lane.bit() * 0xFF));
        u64::from_le_bytes(self.lanes) & mask != 0
    }

    /// The cursor, brought onto the row.
    #[inline]
    pub(crate) fn wrapped_cursor(&self) -> u8 {
        // The one that the rules do not use stays at 0.
        let cursor = self.cursor | self.bare_cursor;
        if cursor < self.len {
            cursor
        } else {
            WRAPPED[usize::from(self.len)][usize::from(cursor % 8)]
        }
    }

    /// Moves the cursor past the minion whose turn it is.
    #[inline]
    pub(crate) fn pass_cursor(&mut self, attacker: u8, cursor_follows: bool) {
        self.last_attacker = self.order.at(attacker);
        if cursor_follows {
            self.cursor = attacker + 1;
        } else {
            self.bare_cursor = (attacker + 1) * u8::from(attacker + 1 < self.len);
        }
    }

    /// Those of `visible` that can be attacked: the ones with taunt, if there are any.
    #[inline]
    pub(crate) fn attackable(&self, visible: u8) -> u8 {
        or_else(visible & self.lane(Lane::Taunt), visible)
    }

    /// The position of a random one of the [attackable](Self::attackable), where all are visible.
    #[inline(always)]
    pub(crate) fn pick_target(&self, chance: &mut impl RandomSource) -> u8 {
        match self.lane(Lane::Taunt) {
            0 => chance.choose(self.len.into()) as u8,
            taunts => pick(taunts, chance),
        }
    }

    /// The mask of the minions that are not dying.
    #[inline]
    pub(crate) fn living(&self) -> u8 {
        self.everyone() & !self.dying
    }

    #[inline]
    pub(crate) fn position_of(&self, slot: Slot) -> Option<u8> {
        Some(self.order.find(slot)).filter(|&position| position < self.len)
    }

    /// The mask of `slot`, which is empty if it is not on the row.
    #[inline]
    pub(crate) fn mask_of(&self, slot: Slot) -> u8 {
        bit(self.order.find(slot)) & self.everyone()
    }

    #[inline]
    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let order = self.order;
        (0..self.len).map(move |position| order.at(position))
    }

    #[inline]
    pub(crate) fn set_dying(&mut self, position: u8, dying: bool) {
        self.dying = self.dying & !bit(position) | u8::from(dying) << (position % 8);
    }

    /// Brings the masks up to date with a change to the minion at `position`.
    #[inline]
    pub(crate) fn update(&mut self, position: u8, unit: &Unit) {
        self.set_dying(position, unit.is_dying());
        self.change_lanes(position, Lane::CHANGING, unit.lanes());
    }

    /// Takes a minion out of the lanes in `leave`, then puts it into those in `join`.
    #[inline]
    pub(crate) fn change_lanes(&mut self, position: u8, leave: u64, join: u64) {
        let position = position % 8;
        let lanes = u64::from_le_bytes(self.lanes) & !(leave << position) | join << position;
        self.lanes = lanes.to_le_bytes();
    }

    /// Puts a minion that is not dying into a row with room.
    #[inline]
    pub(crate) fn insert(&mut self, position: u8, slot: Slot, lanes: u64) {
        let position = position % 8;
        let split = &SPLITS[usize::from(position)];
        let (order, old) = (
            u64::from_le_bytes(self.order.0),
            u64::from_le_bytes(self.lanes),
        );
        let newcomer = u64::from(slot.byte()) * (split.order_left + 1);
        self.order.0 =
            (order & split.order_left | (order & split.order_rest) << 8 | newcomer).to_le_bytes();
        // Adding some bits to themselves moves them up by one.
        self.lanes = (old + (old & split.lanes_rest) + (lanes << position)).to_le_bytes();
        self.dying += self.dying & split.lanes_rest as u8;
        self.cursor += u8::from(position < self.cursor);
        self.len += 1;
    }

    /// Takes out the minion at `position`, if that is not [`NOWHERE`]. The mask of the dying is
    /// the caller's business.
    #[inline]
    pub(crate) fn remove(&mut self, position: u8) {
        let split = &SPLITS[usize::from(position % 8)];
        let (order, lanes) = (
            u64::from_le_bytes(self.order.0),
            u64::from_le_bytes(self.lanes),
        );
        self.order.0 = (order & split.order_left | order >> 8 & split.order_rest).to_le_bytes();
        self.lanes = (lanes & split.lanes_left | lanes >> 1 & split.lanes_rest).to_le_bytes();
        self.len -= u8::from(position < NOWHERE);
        self.cursor -= u8::from(position < self.cursor);
    }
}

/// The minions that left a row in the present round of deaths, and the markers that they left.
///
/// A marker is named by the position that its minion had.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Fallen {
    /// The row as it was before they left.
    pub(crate) order: Order,
    /// For each marker, how many minions are now left of it.
    gaps: [u8; 8],
    /// All their traits together.
    pub(crate) traits: Traits,
    pub(crate) markers: u8,
    /// The row's cursor before they left.
    pub(crate) cursor: u8,
}

impl Fallen {
    #[inline]
    pub(crate) fn clear(&mut self) {
        (self.traits, self.markers) = (Traits::default(), 0);
    }

    /// Begins a round in which the minions at `markers` leave a row with this order.
    #[inline]
    pub(crate) fn begin(&mut self, row: &Row, markers: u8) {
        self.clear();
        self.cursor = row.cursor;
        (self.order, self.gaps, self.markers) = (row.order, GAPS[usize::from(markers)], markers);
    }

    /// A bit for each of their slots.
    pub(crate) fn slots(&self) -> u32 {
        Positions(self.markers)
            .map(|marker| self.order.at(marker).bit())
            .sum()
    }

    /// The position at which a minion would be just left of `marker`.
    #[inline]
    pub(crate) fn gap(&self, marker: u8) -> u8 {
        self.gaps[usize::from(marker % 8)]
    }

    /// Makes room for a minion just left of `marker`, and returns its position.
    #[inline]
    pub(crate) fn insert_before(&mut self, marker: u8) -> u8 {
        let position = self.gap(marker);
        self.widen(SPLITS[usize::from(marker % 8)].order_rest);
        position
    }

    /// Makes room for a minion at `position`, left of any markers there.
    #[inline]
    pub(crate) fn insert_at(&mut self, position: u8) {
        // A byte keeps its top bit if it is at least `position`.
        let raised =
            (u64::from_le_bytes(self.gaps) | (0x80 * EACH_BYTE)) - u64::from(position) * EACH_BYTE;
        self.widen(raised >> 7);
    }

    /// Adds the lowest bit of each byte to its gap. Between rounds nothing reads the gaps.
    #[inline]
    fn widen(&mut self, bytes: u64) {
        self.gaps = u64::from_le_bytes(self.gaps)
            .wrapping_add(bytes & EACH_BYTE)
            .to_le_bytes();
    }
}
