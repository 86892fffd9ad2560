//! Sets of positions on one row, as *masks*: a bit for each position, the leftmost lowest.

use sim_core::RandomSource;

use crate::MAX_MINIONS;

/// The position past every row. Removing it changes nothing, which spares a branch.
pub(crate) const NOWHERE: u8 = MAX_MINIONS as u8;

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
pub(crate) static GAPS: [[u8; 8]; 256] =
    by_mask!(|dead, at| (!dead & ((1 << at) - 1)).count_ones());

/// `cursor % len` by `len` and `cursor`, without a division.
pub(crate) static WRAPPED: [[u8; 8]; 256] =
    by_mask!(|len, cursor| if len == 0 { 0 } else { cursor % len });

/// How many positions a mask holds. The default x86-64 target has no instruction for it.
#[inline]
pub(crate) fn count(mask: u8) -> u8 {
    POSITIONS[usize::from(mask)][7]
}

/// The `n`th position of a mask, from 0.
#[inline]
pub(crate) fn nth(mask: u8, n: u32) -> u8 {
    POSITIONS[usize::from(mask)][n as usize % 8]
}

/// The first position of a mask from `start` rightward, wrapping, or [`NOWHERE`].
#[inline]
pub(crate) fn next(mask: u8, start: u8) -> u8 {
    NEXT[usize::from(mask)][usize::from(start % 8)]
}

/// A random position of a mask that has one.
#[inline(always)]
pub(crate) fn pick(mask: u8, chance: &mut impl RandomSource) -> u8 {
    nth(mask, chance.choose(count(mask).into()))
}

/// `mask`, unless it is empty.
#[inline]
pub(crate) fn or_else(mask: u8, fallback: u8) -> u8 {
    if mask == 0 { fallback } else { mask }
}

/// Those of `among` for which `measure` is least.
pub(crate) fn least(among: u8, measure: impl Fn(u8) -> i32) -> u8 {
    let least = Positions(among).map(&measure).min();
    Positions(among)
        .filter(|&position| Some(measure(position)) == least)
        .map(bit)
        .sum()
}

/// The mask of one position.
#[inline]
pub(crate) fn bit(position: u8) -> u8 {
    (1u32 << (position % 32)) as u8
}

/// Some numbers below 32, such as those of a unit's holders, with a bit for each.
#[derive(Clone, Copy)]
pub(crate) struct Bits(pub(crate) u32);

impl Bits {
    #[inline]
    pub(crate) fn are_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }
}

impl Iterator for Bits {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        let first = (self.0 != 0).then(|| self.0.trailing_zeros() as u8)?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

impl DoubleEndedIterator for Bits {
    #[inline]
    fn next_back(&mut self) -> Option<u8> {
        let last = self.0.checked_ilog2()?;
        self.0 ^= 1 << last;
        Some(last as u8)
    }
}

/// The positions of a mask, left to right.
#[derive(Clone, Copy)]
pub(crate) struct Positions(pub(crate) u8);

impl Iterator for Positions {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        let mask = u32::from(self.0);
        self.0 &= self.0.wrapping_sub(1);
        (mask != 0).then(|| mask.trailing_zeros() as u8)
    }
}

impl DoubleEndedIterator for Positions {
    #[inline]
    fn next_back(&mut self) -> Option<u8> {
        let position = self.0.checked_ilog2()? as u8;
        self.0 ^= bit(position);
        Some(position)
    }
}
