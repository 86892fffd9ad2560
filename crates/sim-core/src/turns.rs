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

/// Passes the turn on until it comes to someone who `can_act`, and returns who that is. It gives up
/// after asking `most` times.
///
/// ```
/// use sim_core::{Alternation, Side, next_able};
///
/// let mut turns = Alternation::new(Side::First);
/// assert_eq!(next_able(&mut turns, 2, |side| side == Side::Second), Some(Side::Second));
/// assert_eq!(next_able(&mut turns, 2, |_| false), None);
/// ```
#[inline(always)]
pub fn next_able<S: TurnScheduler>(
    turns: &mut S,
    most: usize,
    mut can_act: impl FnMut(S::Actor) -> bool,
) -> Option<S::Actor> {
    for _ in 0..most {
        if can_act(turns.current()) {
            return Some(turns.current());
        }
        turns.advance();
    }
    None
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
