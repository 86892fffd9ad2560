//! Sets of positions on one row, as *masks*: a bit for each position, the leftmost lowest.

use crate::MAX_MINIONS;

/// The position past every row. Removing it changes nothing, which spares a branch.
pub(super) const NOWHERE: u8 = MAX_MINIONS as u8;

/// Builds a table with eight bytes for each mask. A closure cannot run at compile time.
macro_rules! by_mask {
    (|$mask:ident, $at:ident| $entry:expr) => {{
        let mut table = [[0; 8]; 256];
        let mut index = 0;
        while index < 256 * 8 {
            let ($mask, $at) = (index as u32 / 8, index as u32 % 8);
            table[index / 8][index % 8] = $entry as u8;
            index += 1;
        }
        table
    }};
}

/// A mask's positions from the left, and last their number.
static POSITIONS: [[u8; 8]; 256] = by_mask!(|mask, n| {
    let (mut rest, mut passed) = (mask, 0);
    while passed < n {
        (rest, passed) = (rest & rest.wrapping_sub(1), passed + 1);
    }
    if n == 7 {
        mask.count_ones()
    } else {
        rest.trailing_zeros()
    }
});

/// A mask's first position from each start rightward, wrapping, or [`NOWHERE`].
static NEXT: [[u8; 8]; 256] = by_mask!(|mask, start| match mask >> start {
    0 => (mask | 1 << NOWHERE).trailing_zeros(),
    ahead => start + ahead.trailing_zeros(),
});

/// For a mask of the dead: how many survivors are left of each position.
pub(super) static GAPS: [[u8; 8]; 256] =
    by_mask!(|dead, at| (!dead & ((1 << at) - 1)).count_ones());

/// `cursor % len` by `len` and `cursor`, without a division.
pub(super) static WRAPPED: [[u8; 8]; 256] =
    by_mask!(|len, cursor| if len == 0 { 0 } else { cursor % len });

/// How many positions a mask holds. The default x86-64 target has no instruction for it.
#[inline(always)]
pub(super) fn count(mask: u8) -> u8 {
    POSITIONS[usize::from(mask)][7]
}

/// The `n`th position of a mask, from 0.
#[inline(always)]
pub(super) fn nth(mask: u8, n: u32) -> u8 {
    POSITIONS[usize::from(mask)][n as usize % 8]
}

/// The first position of a mask from `start` rightward, wrapping, or [`NOWHERE`].
#[inline(always)]
pub(super) fn next(mask: u8, start: u8) -> u8 {
    NEXT[usize::from(mask)][usize::from(start % 8)]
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
