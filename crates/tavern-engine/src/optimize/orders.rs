//! The ways to line up a board.

use sim_core::Side;
use smallvec::SmallVec;

use crate::{MAX_MINIONS, Matchup, Minion};

/// The minions' original positions, in a new order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Order(SmallVec<[u8; MAX_MINIONS]>);

impl Order {
    pub(super) fn positions(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&position| position.into())
    }

    /// The matchup with its first board in this order.
    pub(super) fn apply(&self, given: &Matchup) -> Matchup {
        let board = given.board(Side::First);
        let minions = self.positions().map(|position| board.minions()[position]);
        let board = board.clone().with_minions(minions);
        Matchup::new(given.cards(), &board, given.board(Side::Second))
            .expect("a valid board is valid in any order")
    }
}

/// Every order that gives a different board, the given one first. Equal minions never change
/// places with each other.
pub(super) fn distinct(minions: &[Minion]) -> Vec<Order> {
    let mut orders = Vec::new();
    extend(minions, &mut Order::default(), &mut orders);
    orders
}

fn extend(minions: &[Minion], start: &mut Order, orders: &mut Vec<Order>) {
    if start.0.len() == minions.len() {
        return orders.push(start.clone());
    }
    for (position, minion) in minions.iter().enumerate() {
        let waiting = |at: &usize| minions[*at] == *minion && !start.0.contains(&(*at as u8));
        if (0..=position).find(waiting) == Some(position) {
            start.0.push(position as u8);
            extend(minions, start, orders);
            start.0.pop();
        }
    }
}
