//! Numbers that abilities read from the battle. A condition is a number too, and holds unless 0.

use super::{Filter, Group};

/// Something that can be read of a minion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stat {
    Attack,
    /// Never below 0.
    Health,
    MaxHealth,
    DamageTaken,
    Tier,
    Cost,
    Level,
    /// From 1, or 0 off the board.
    Position,
}

impl Stat {
    pub(crate) const NAMED: [(Stat, &str); 8] = [
        (Stat::Attack, "attack"),
        (Stat::Health, "health"),
        (Stat::MaxHealth, "max-health"),
        (Stat::DamageTaken, "damage-taken"),
        (Stat::Tier, "tier"),
        (Stat::Cost, "cost"),
        (Stat::Level, "level"),
        (Stat::Position, "position"),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMED[self as usize].1
    }
}

/// A stat, or the name of one of the set's minion counters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    Stat(Stat),
    Counter(String),
}

/// How the values of several minions become one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Total {
    Sum,
    Highest,
    Lowest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    More,
    Plus,
    Minus,
    Times,
    Over,
    Min,
    Max,
}

impl Operator {
    /// Sums and products saturate. Division rounds down, and by 0 gives 0.
    #[inline]
    pub(crate) fn apply(self, a: i32, b: i32) -> i32 {
        match self {
            Operator::Or => (a != 0 || b != 0).into(),
            Operator::And => (a != 0 && b != 0).into(),
            Operator::Less => (a < b).into(),
            Operator::AtMost => (a <= b).into(),
            Operator::Equal => (a == b).into(),
            Operator::Unequal => (a != b).into(),
            Operator::AtLeast => (a >= b).into(),
            Operator::More => (a > b).into(),
            Operator::Plus => a.saturating_add(b),
            Operator::Minus => a.saturating_sub(b),
            Operator::Times => a.saturating_mul(b),
            Operator::Over if b == 0 => 0,
            Operator::Over => {
                let is_rounded_up = (a < 0) != (b < 0) && a.wrapping_rem(b) != 0;
                a.saturating_div(b) - i32::from(is_rounded_up)
            }
            Operator::Min => a.min(b),
            Operator::Max => a.max(b),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    One,
    /// The owner's.
    Own(Stat),
    /// Each target's in turn, or the candidate's in a filter.
    It(Property),
    /// The number that the trigger carries, by the word that was used for it.
    Carried(&'static str),
    Count(Group, Box<Filter>),
    Total(Total, Property, Group, Box<Filter>),
    /// One of the owner's numbers, a minion counter of the owner, or a player counter.
    Named(String),
    /// One of the owner's numbers, as its card states it.
    Printed(String),
    EnemyCounter(String),
    HeroLevel,
    HeroHealth,
    Operation(Operator, Box<[Amount; 2]>),
}

/// A number, fixed or read from the battle when the action runs. An `i32` converts into one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Amount {
    pub(crate) quantity: Quantity,
    pub(crate) factor: i32,
}

impl Amount {
    pub(crate) fn of(quantity: Quantity) -> Self {
        Self {
            quantity,
            factor: 1,
        }
    }

    pub(crate) fn operation(operator: Operator, a: Amount, b: Amount) -> Self {
        match (operator, a.fixed(), b.fixed()) {
            (_, Some(a), Some(b)) => operator.apply(a, b).into(),
            (Operator::Times, Some(factor), None) => b.times(factor),
            (Operator::Times, None, Some(factor)) => a.times(factor),
            _ => Self::of(Quantity::Operation(operator, Box::new([a, b]))),
        }
    }

    /// Its value, if that depends on nothing.
    pub(crate) fn fixed(&self) -> Option<i32> {
        (self.quantity == Quantity::One).then_some(self.factor)
    }

    /// The owner's attack, auras included.
    pub fn attack() -> Self {
        Self::of(Quantity::Own(Stat::Attack))
    }

    /// The owner's health, or 0 if it has none left.
    pub fn health() -> Self {
        Self::of(Quantity::Own(Stat::Health))
    }

    /// How far below 0 health the kill or overkill left the opponent.
    pub fn excess() -> Self {
        Self::of(Quantity::Carried("excess"))
    }

    /// How many of `group` pass `filter`.
    pub fn count(group: Group, filter: Filter) -> Self {
        Self::of(Quantity::Count(group, Box::new(filter)))
    }

    /// The amount, multiplied.
    pub fn times(mut self, factor: i32) -> Self {
        self.factor = self.factor.saturating_mul(factor);
        self
    }
}

impl From<i32> for Amount {
    fn from(number: i32) -> Self {
        Self::of(Quantity::One).times(number)
    }
}
