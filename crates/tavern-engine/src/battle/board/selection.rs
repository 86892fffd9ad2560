//! Sets of minions on both boards.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr};

use sim_core::{BySide, Side};

use super::mask::{self, bit};
use super::{Order, Row, Slot, Who};

/// Some minions on both boards: the first side's mask, and above it the second's. As an iterator
/// it gives their sides and positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Selection(u32);

impl Selection {
    pub(crate) const NOBODY: Self = Self(0);
    /// Every position, whether or not a minion is there.
    pub(crate) const EVERYONE: Self = Self(0x7F7F);

    #[inline]
    pub(crate) fn new(side: Side, mask: u8) -> Self {
        Self(u32::from(mask) << (8 * side as u32))
    }

    #[inline]
    pub(crate) fn one(side: Side, position: u8) -> Self {
        Self::new(side, bit(position))
    }

    #[inline(always)]
    pub(crate) fn from_fn(mask: impl Fn(Side) -> u8) -> Self {
        Self::new(Side::First, mask(Side::First)) | Self::new(Side::Second, mask(Side::Second))
    }

    #[inline]
    pub(crate) fn on(self, side: Side) -> u8 {
        (self.0 >> (8 * side as u32)) as u8
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn count(self) -> u8 {
        mask::count(self.on(Side::First)) + mask::count(self.on(Side::Second))
    }

    #[inline]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Its `n`th minion alone.
    #[inline]
    pub(crate) fn only_nth(self, n: u32) -> Self {
        let on_first = u32::from(mask::count(self.on(Side::First)));
        let (side, n) = if n < on_first {
            (Side::First, n)
        } else {
            (Side::Second, n - on_first)
        };
        Self::one(side, mask::nth(self.on(side), n))
    }

    #[inline]
    pub(crate) fn only_first(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// Those for whose side and position `passes` holds.
    #[inline]
    pub(crate) fn keep(mut self, passes: impl Fn(Side, u8) -> bool) -> Self {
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

    #[inline]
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

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Selection {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// Some heroes and minions, named by where they are stored and not by a position: a bit for each
/// slot, and then for each side's stored minions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Named(u128);

const _: () = assert!(Slot::COUNT + 2 * Who::MAX_STORED <= u128::BITS as usize);

impl Named {
    #[inline]
    pub(crate) fn with(self, who: Who) -> Self {
        let bit = match who.slot() {
            Ok(slot) => slot.index(),
            Err(index) => Slot::COUNT + who.side() as usize * Who::MAX_STORED + index,
        };
        Self(self.0 | 1 << bit)
    }

    /// A side's stored minions, from a bit for each index.
    #[inline]
    pub(crate) fn stored(side: Side, indices: u64) -> Self {
        Self(u128::from(indices) << (Slot::COUNT + side as usize * Who::MAX_STORED))
    }

    #[inline(never)]
    fn first(self) -> Who {
        let bit = self.0.trailing_zeros() as usize;
        match bit.checked_sub(Slot::COUNT) {
            None => Slot::new(bit as u32).into(),
            Some(at @ ..Who::MAX_STORED) => Who::stored(Side::First, at),
            Some(at) => Who::stored(Side::Second, at - Who::MAX_STORED),
        }
    }
}

impl Iterator for Named {
    type Item = Who;

    #[inline]
    fn next(&mut self) -> Option<Who> {
        let first = (self.0 != 0).then(|| self.first())?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

/// Those who were found, as the rows stood then: one side's, those off the board, the other side's.
pub(crate) struct Members {
    orders: [Order; 2],
    /// The first order's mask, and above it the second's.
    positions: u32,
    /// The positions that come before those off the board.
    early: u32,
    off_board: Named,
}

impl Members {
    /// `first` is the side to begin with. If `is_split`, the other side comes last.
    #[inline]
    pub(crate) fn new(found: Found, rows: &BySide<Row>, first: Side, is_split: bool) -> Self {
        Self {
            orders: [rows[first].order, rows[!first].order],
            positions: u32::from(found.board.on(first)) | u32::from(found.board.on(!first)) << 8,
            early: if is_split { 0xFF } else { 0xFFFF },
            off_board: found.elsewhere,
        }
    }
}

impl Iterator for Members {
    type Item = Who;

    #[inline]
    fn next(&mut self) -> Option<Who> {
        if self.positions & self.early == 0 {
            if let Some(who) = self.off_board.next() {
                return Some(who);
            }
            if self.positions == 0 {
                return None;
            }
        }
        let at = self.positions.trailing_zeros() as u8;
        self.positions &= self.positions - 1;
        Some(self.orders[usize::from(at / 8 % 2)].at(at).into())
    }
}

/// Some minions on the boards or off them, or heroes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Found {
    pub(crate) board: Selection,
    /// The heroes, the dead and the stored.
    elsewhere: Named,
}

impl From<Selection> for Found {
    #[inline]
    fn from(board: Selection) -> Self {
        Self {
            board,
            ..Self::NOBODY
        }
    }
}

impl From<Named> for Found {
    #[inline]
    fn from(elsewhere: Named) -> Self {
        Self {
            elsewhere,
            ..Self::NOBODY
        }
    }
}

impl Found {
    pub(crate) const NOBODY: Self = Self {
        board: Selection::NOBODY,
        elsewhere: Named(0),
    };

    /// Adds someone who is not on a row.
    #[inline]
    pub(crate) fn with_off_board(self, who: Who) -> Self {
        Self {
            elsewhere: self.elsewhere.with(who),
            ..self
        }
    }

    /// Those who are not on a row.
    #[inline]
    pub(crate) fn off_board(self) -> Named {
        self.elsewhere
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self == Self::NOBODY
    }

    #[inline]
    pub(crate) fn count(self) -> u32 {
        let (mut count, mut rest) = (u32::from(self.board.count()), self.elsewhere.0);
        while rest != 0 {
            (count, rest) = (count + 1, rest & (rest - 1));
        }
        count
    }

    #[inline]
    pub(crate) fn with(self, other: Self) -> Self {
        Self {
            board: self.board | other.board,
            elsewhere: Named(self.elsewhere.0 | other.elsewhere.0),
        }
    }

    #[inline]
    pub(crate) fn without(self, other: Self) -> Self {
        Self {
            board: self.board.without(other.board),
            elsewhere: Named(self.elsewhere.0 & !other.elsewhere.0),
        }
    }

    /// Its `n`th member alone, counting those on the boards first.
    #[inline]
    pub(crate) fn only_nth(self, n: u32) -> Self {
        match n.checked_sub(self.board.count().into()) {
            None => self.board.only_nth(n).into(),
            Some(n) => {
                (self.off_board().skip(n as usize).take(1)).fold(Self::NOBODY, Self::with_off_board)
            }
        }
    }
}
