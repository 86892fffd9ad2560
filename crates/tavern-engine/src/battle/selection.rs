//! Sets of minions on both boards.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr};

use sim_core::Side;

use super::mask::{self, bit};

/// Some minions on both boards: the first side's mask, and above it the second's. As an iterator
/// it gives their sides and positions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Selection(u32);

impl Selection {
    pub(super) const NOBODY: Self = Self(0);
    /// Every position, whether or not a minion is there.
    pub(super) const EVERYONE: Self = Self(0x7F7F);

    #[inline(always)]
    pub(super) fn new(side: Side, mask: u8) -> Self {
        Self(u32::from(mask) << (8 * side as u32))
    }

    #[inline(always)]
    pub(super) fn one(side: Side, position: u8) -> Self {
        Self::new(side, bit(position))
    }

    /// A number below 16 for each minion: that of its bit.
    #[inline(always)]
    pub(super) fn place(side: Side, position: u8) -> usize {
        8 * side as usize + usize::from(position % 8)
    }

    #[inline(always)]
    pub(super) fn from_fn(mask: impl Fn(Side) -> u8) -> Self {
        Self::new(Side::First, mask(Side::First)) | Self::new(Side::Second, mask(Side::Second))
    }

    #[inline(always)]
    pub(super) fn on(self, side: Side) -> u8 {
        (self.0 >> (8 * side as u32)) as u8
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(super) fn count(self) -> u8 {
        mask::count(self.on(Side::First)) + mask::count(self.on(Side::Second))
    }

    #[inline(always)]
    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Its `n`th minion alone.
    #[inline(always)]
    pub(super) fn only_nth(self, n: u32) -> Self {
        let on_first = u32::from(mask::count(self.on(Side::First)));
        let (side, n) = if n < on_first {
            (Side::First, n)
        } else {
            (Side::Second, n - on_first)
        };
        Self::one(side, mask::nth(self.on(side), n))
    }

    #[inline(always)]
    pub(super) fn only_first(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    #[inline(always)]
    pub(super) fn only_last(self) -> Self {
        Self(self.0.checked_ilog2().map_or(0, |at| 1 << at))
    }

    /// Those for whose side and position `passes` holds.
    #[inline(always)]
    pub(super) fn keep(mut self, passes: impl Fn(Side, u8) -> bool) -> Self {
        let mut kept = 0;
        loop {
            let first = self.only_first();
            let Some((side, position)) = self.next() else {
                return Self(kept);
            };
            kept |= select_unpredictable(passes(side, position), first.0, 0);
        }
    }
}

impl Iterator for Selection {
    type Item = (Side, u8);

    #[inline(always)]
    fn next(&mut self) -> Option<(Side, u8)> {
        let at = (self.0 != 0).then(|| self.0.trailing_zeros())?;
        self.0 &= self.0 - 1;
        Some((
            if at & 8 == 0 {
                Side::First
            } else {
                Side::Second
            },
            at as u8 % 8,
        ))
    }
}

impl BitOr for Selection {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Selection {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
