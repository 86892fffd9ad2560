//! Who acts next.

use crate::Side;

/// Says whose turn it is.
pub trait TurnScheduler {
    /// Whoever takes a turn: a side, a team, a seat.
    type Actor;

    /// Whose turn it is now.
    fn current(&self) -> Self::Actor;

    /// Passes the turn on.
    fn advance(&mut self);
}

/// Two sides that take turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Alternation(Side);

impl Alternation {
    /// Begins with `side`.
    #[inline]
    pub const fn new(side: Side) -> Self {
        Self(side)
    }
}

impl TurnScheduler for Alternation {
    type Actor = Side;

    #[inline]
    fn current(&self) -> Side {
        self.0
    }

    #[inline]
    fn advance(&mut self) {
        self.0 = !self.0;
    }
}
