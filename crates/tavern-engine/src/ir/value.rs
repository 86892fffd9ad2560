//! Amounts, filters and targets.

use super::{KindId, Program, Test, Unit};
use crate::cards::{Group, Operator, Pick, Stat, Total};

/// Where a named number is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counter {
    /// Among the numbers of the card, attachment or passive that the ability is on.
    Own(u8),
    Minion(u8),
    Player {
        number: u8,
        enemy: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    Stat(Stat),
    Counter(u8),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Fixed(i32),
    /// An expression that is read once for all the targets.
    Shared(Box<Expr>),
    /// An expression that reads each target.
    PerTarget(Box<Expr>),
}

impl Value {
    #[inline]
    pub(crate) fn is_per_target(&self) -> bool {
        matches!(self, Value::PerTarget(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Expr {
    Fixed(i32),
    Own(Property),
    It(Property),
    /// The number that the trigger carries.
    Carried,
    Count(Group, Filter),
    Total(Total, Property, Group, Filter),
    Number(u8),
    PlayerCounter {
        number: u8,
        enemy: bool,
    },
    HeroLevel,
    HeroHealth,
    Operation(Operator, Box<[Expr; 2]>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Filter {
    pub(crate) test: Test,
    pub(crate) checks: Box<[Check]>,
}

/// A part of a filter that traits do not decide.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Check {
    Cost(u8),
    /// Keywords that the set declares: which are asked about, and which of those it must have.
    Declared {
        asked: u16,
        wanted: u16,
    },
    /// The numbers of some cards.
    Card(Box<[u16]>),
    /// A set of triggers, of which it must have an ability on one.
    OwnTrigger(u32),
    Alive,
    OtherName,
    /// It has a tribe that as many of the owner's side have as have any other.
    CommonestTribe,
    /// An attachment's plain and golden kinds.
    Attached([KindId; 2]),
    Is(Group),
    Where(Expr),
    Any(Box<[Filter]>),
    Not(Box<Filter>),
}

impl Check {
    /// Whether a unit passes, if the unit alone decides that.
    #[inline]
    pub(crate) fn decide(&self, program: &Program, unit: &Unit) -> Option<bool> {
        Some(match self {
            Check::Cost(cost) => program.kind(unit.kind).cost == *cost,
            Check::Declared { asked, wanted } => unit.declared & asked == *wanted,
            Check::Card(cards) => cards.contains(&(unit.kind.card() as u16)),
            Check::OwnTrigger(triggers) => unit.own_triggers & triggers != 0,
            Check::Any(filters) => {
                let mut passes = false;
                for filter in filters {
                    passes |= filter.decide(program, unit)?;
                }
                passes
            }
            Check::Not(filter) => !filter.decide(program, unit)?,
            Check::Alive
            | Check::OtherName
            | Check::CommonestTribe
            | Check::Attached(_)
            | Check::Is(_)
            | Check::Where(_) => {
                return None;
            }
        })
    }

    /// Whether the unit alone decides it.
    pub(crate) fn is_static(&self) -> bool {
        match self {
            Check::Cost(_) | Check::Declared { .. } | Check::Card(_) | Check::OwnTrigger(_) => true,
            Check::Any(filters) => filters.iter().all(Filter::is_static),
            Check::Not(filter) => filter.is_static(),
            Check::Alive
            | Check::OtherName
            | Check::CommonestTribe
            | Check::Attached(_)
            | Check::Is(_)
            | Check::Where(_) => false,
        }
    }
}

impl Filter {
    pub(crate) fn is_static(&self) -> bool {
        self.checks.iter().all(Check::is_static)
    }

    fn decide(&self, program: &Program, unit: &Unit) -> Option<bool> {
        let mut passes = self.test.admits(unit.traits);
        for check in &self.checks {
            passes &= check.decide(program, unit)?;
        }
        Some(passes)
    }

    /// Whether a unit passes all the parts that it alone decides.
    #[inline]
    pub(crate) fn may_admit(&self, program: &Program, unit: &Unit) -> bool {
        self.test.admits(unit.traits) && may_pass(&self.checks, program, unit)
    }
}

/// Whether a unit passes those of the checks that it alone decides.
#[inline]
pub(crate) fn may_pass(checks: &[Check], program: &Program, unit: &Unit) -> bool {
    #[inline(never)]
    fn all_pass(checks: &[Check], program: &Program, unit: &Unit) -> bool {
        checks
            .iter()
            .all(|check| check.decide(program, unit) != Some(false))
    }
    checks.is_empty() || all_pass(checks, program, unit)
}

#[derive(Clone, Debug)]
pub(crate) struct Selector {
    pub(crate) group: Group,
    pub(crate) filter: Filter,
    pub(crate) pick: Pick,
    pub(crate) count: Value,
    pub(crate) aimed: bool,
    /// Whether a minion that the trigger names counts even if it has died.
    pub(crate) reads_dead: bool,
}

/// Whom an operation affects. Each variant but the last is a cheaper way to find what a
/// [`Selector`] would.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Targets {
    Owner,
    Subject,
    /// The owner's side, with or without the owner.
    Side {
        with_owner: bool,
        test: Test,
    },
    RandomEnemy,
    Selected(Box<Selector>),
}
