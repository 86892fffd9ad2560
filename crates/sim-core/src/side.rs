//! The two sides of a two-player game.

use std::ops::{Index, IndexMut, Not};

/// One of two players. `!side` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The side that is listed first, whose odds are reported.
    First,
    /// Its opponent.
    Second,
}

impl Side {
    /// Both sides, in order.
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];
}

impl Not for Side {
    type Output = Side;

    #[inline]
    fn not(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

/// A value for each [`Side`], indexed by side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BySide<T>([T; 2]);

impl<T> BySide<T> {
    /// Pairs two values.
    #[inline]
    pub const fn new(first: T, second: T) -> Self {
        Self([first, second])
    }

    /// Calls `make` for each side, in order.
    #[inline]
    pub fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        Self([make(Side::First), make(Side::Second)])
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
