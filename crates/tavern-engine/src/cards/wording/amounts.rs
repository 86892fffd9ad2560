//! English for amounts and conditions.

use super::nouns::{Scene, predicate, times};
use crate::cards::{Amount, Filter, Operator, Property, Quantity, Stat, Total};

pub(super) fn stat_name(stat: Stat) -> String {
    match stat {
        Stat::MaxHealth => "maximum health".to_owned(),
        _ => stat.name().replace('-', " "),
    }
}

fn property_name(property: &Property) -> String {
    match property {
        Property::Stat(stat) => stat_name(*stat),
        Property::Counter(name) => name.clone(),
    }
}

impl Scene<'_> {
    /// An amount with its sign.
    pub(super) fn amount(&self, amount: &Amount) -> String {
        match (amount.fixed(), amount.factor) {
            (Some(number), _) => number.to_string(),
            (None, ..0) => format!("minus {}", self.size(amount)),
            (None, _) => self.size(amount),
        }
    }

    /// An amount without its sign, to follow "equal to".
    pub(super) fn size(&self, amount: &Amount) -> String {
        let factor = amount.factor.unsigned_abs();
        let quantity = match &amount.quantity {
            Quantity::One => return factor.to_string(),
            Quantity::Own(stat) => format!("this minion's {}", stat_name(*stat)),
            Quantity::It(property) => format!("its {}", property_name(property)),
            Quantity::Carried("excess") => "the excess damage".to_owned(),
            Quantity::Carried(word) => format!("the {word}"),
            Quantity::Count(group, filter) => match self.individual(*group) {
                Some(individual) if **filter == Filter::new() => {
                    return format!("{factor} if {individual} is on the board");
                }
                Some(individual) => {
                    return format!("{factor} if {individual} is {}", predicate(self, filter));
                }
                None => format!("the number of {}", self.members("", *group, filter, true)),
            },
            Quantity::Total(total, property, group, filter) => {
                let (property, members) = (
                    property_name(property),
                    self.members("", *group, filter, true),
                );
                match (
                    self.individual(*group)
                        .filter(|_| **filter == Filter::new()),
                    total,
                ) {
                    (Some(individual), _) => format!("the {property} of {individual}"),
                    (None, Total::Sum) => format!("the total {property} of the {members}"),
                    (None, Total::Highest) => format!("the highest {property} among the {members}"),
                    (None, Total::Lowest) => format!("the lowest {property} among the {members}"),
                }
            }
            Quantity::Named(name) => format!("\"{name}\""),
            Quantity::Printed(name) => format!("the printed \"{name}\""),
            Quantity::EnemyCounter(name) => format!("the enemy's \"{name}\""),
            Quantity::HeroLevel => "the hero's level".to_owned(),
            Quantity::HeroHealth => "the hero's health".to_owned(),
            Quantity::Operation(operator, operands) => {
                let worded = self.operation(*operator, operands);
                if factor == 1 {
                    worded
                } else {
                    format!("({worded})")
                }
            }
        };
        match factor {
            1 => quantity,
            _ => format!("{} {quantity}", times(factor)),
        }
    }

    fn operation(&self, operator: Operator, operands: &[Amount; 2]) -> String {
        let is_logical = matches!(operator, Operator::And | Operator::Or);
        let [a, b] = operands.each_ref().map(|operand| {
            let worded = if is_logical {
                self.condition(operand)
            } else {
                self.amount(operand)
            };
            match &operand.quantity {
                Quantity::Operation(inner, _)
                    if operand.factor == 1 && needs_brackets(*inner, operator) =>
                {
                    format!("({worded})")
                }
                _ => worded,
            }
        });
        let word = match operator {
            Operator::Min => return format!("the lesser of {a} and {b}"),
            Operator::Max => return format!("the greater of {a} and {b}"),
            Operator::Or => "or",
            Operator::And => "and",
            Operator::Less => "is below",
            Operator::AtMost => "is at most",
            Operator::Equal => "is",
            Operator::Unequal => "is not",
            Operator::AtLeast => "is at least",
            Operator::More => "is above",
            Operator::Plus => "plus",
            Operator::Minus => "minus",
            Operator::Times => "times",
            Operator::Over => "divided by",
        };
        format!("{a} {word} {b}")
    }

    /// An amount as something that holds, to follow "if".
    pub(super) fn condition(&self, amount: &Amount) -> String {
        match amount.quantity {
            Quantity::Operation(operator, _) if binding(operator) < binding(Operator::Plus) => {
                self.amount(amount)
            }
            _ => format!("{} is not 0", self.amount(amount)),
        }
    }
}

/// How tightly an operator binds.
fn binding(operator: Operator) -> u8 {
    match operator {
        Operator::Or | Operator::And => 0,
        Operator::Less | Operator::AtMost | Operator::Equal => 1,
        Operator::Unequal | Operator::AtLeast | Operator::More => 1,
        _ => 2,
    }
}

fn needs_brackets(inner: Operator, outer: Operator) -> bool {
    let is_chain = inner == outer
        && matches!(
            outer,
            Operator::Or | Operator::And | Operator::Plus | Operator::Times
        );
    binding(inner) <= binding(outer) && !is_chain
}
