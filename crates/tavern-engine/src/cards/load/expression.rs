//! Amounts and conditions written as text: `2 * attack`, `souls >= 3 and enemies > 1`.

use sim_core::text::quoted;

use super::node::{Node, Parsed};
use super::words::{find_group, find_stat};
use crate::cards::{Amount, Filter, Operator, Property, Quantity, Total};
use crate::names;

const MAX_TOKENS: usize = 100;

/// The operators, from the loosest binding to the tightest. A longer sign comes before its start.
const LEVELS: [&[(&str, Operator)]; 5] = [
    &[("or", Operator::Or)],
    &[("and", Operator::And)],
    &[
        ("<=", Operator::AtMost),
        (">=", Operator::AtLeast),
        ("==", Operator::Equal),
        ("!=", Operator::Unequal),
        ("<", Operator::Less),
        (">", Operator::More),
    ],
    &[("+", Operator::Plus), ("-", Operator::Minus)],
    &[("*", Operator::Times), ("/", Operator::Over)],
];
const COMPARISONS: usize = 2;

const CARRIED: [&str; 3] = ["excess", "damage", "value"];
const OTHER_WORDS: [&str; 9] = [
    "it",
    "printed",
    "hero-level",
    "hero-health",
    "and",
    "or",
    "not",
    "min",
    "max",
];

/// Whether a name means something in an expression already, so that a number cannot have it.
pub(super) fn is_reserved(name: &str) -> bool {
    find_stat(name).is_some()
        || find_group(name).is_some()
        || names::position(name, CARRIED.into_iter().chain(OTHER_WORDS)).is_some()
        || !name.trim_start().starts_with(char::is_alphabetic)
}

/// Splits text into numbers, names and signs. A hyphen before a letter is part of a name.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let first = text.chars().next()?;
        let length = if first.is_ascii_digit() {
            text.find(|c: char| !c.is_ascii_digit())
        } else if first.is_alphabetic() {
            let goes_on = |(at, c): &(usize, char)| match c {
                '-' => text[at + 1..].starts_with(char::is_alphabetic),
                _ => c.is_alphanumeric() || *c == '_' || !c.is_ascii() && !c.is_whitespace(),
            };
            text.char_indices()
                .find(|next| !goes_on(next))
                .map(|(at, _)| at)
        } else {
            let is_long = "<>=!".contains(first) && text[1..].starts_with('=');
            Some(first.len_utf8() + usize::from(is_long))
        };
        let token;
        (token, text) = text.split_at(length.unwrap_or(text.len()));
        Some(token)
    })
}

struct Parser<'a> {
    node: Node<'a>,
    /// Last to first.
    tokens: Vec<&'a str>,
}

pub(super) fn parse(node: Node<'_>) -> Parsed<Amount> {
    let mut tokens: Vec<&str> = tokens(node.string()?).take(MAX_TOKENS + 1).collect();
    if tokens.len() > MAX_TOKENS {
        return Err(node.error(format!(
            "expected an amount of at most {MAX_TOKENS} words and signs, found more"
        )));
    }
    tokens.reverse();
    let mut parser = Parser { node, tokens };
    let amount = parser.operation(0)?;
    match parser.tokens.last() {
        None => Ok(amount),
        Some(&"=") => Err(parser.expected("an operator").with_hint("\"==\" compares")),
        Some(_) => Err(parser.expected("an operator or the end")),
    }
}

impl Parser<'_> {
    fn expected(&self, what: &str) -> sim_core::text::ParseError {
        let found = self
            .tokens
            .last()
            .map_or("the end".to_owned(), |token| quoted(token));
        self.node.error(format!(
            "expected {what} in `{}`, found {found}",
            self.node.key
        ))
    }

    fn take(&mut self, wanted: &str) -> bool {
        self.tokens
            .pop_if(|token| token.eq_ignore_ascii_case(wanted))
            .is_some()
    }

    fn require(&mut self, wanted: &str) -> Parsed<()> {
        if self.take(wanted) {
            Ok(())
        } else {
            Err(self.expected(&quoted(wanted)))
        }
    }

    fn operation(&mut self, level: usize) -> Parsed<Amount> {
        let Some(operators) = LEVELS.get(level) else {
            return self.operand();
        };
        if level == COMPARISONS && self.take("not") {
            return Ok(Amount::operation(
                Operator::Equal,
                self.operation(level)?,
                0.into(),
            ));
        }
        let mut left = self.operation(level + 1)?;
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.take(sign)) {
            left = Amount::operation(operator, left, self.operation(level + 1)?);
            // `1 < n < 3` would not mean what it seems to.
            if level == COMPARISONS {
                break;
            }
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Amount> {
        if self.take("-") {
            return Ok(self.operand()?.times(-1));
        }
        if self.take("(") {
            let inner = self.operation(0)?;
            return self.require(")").map(|()| inner);
        }
        for (name, operator) in [("min", Operator::Min), ("max", Operator::Max)] {
            if self.take(name) {
                let a = self.require("(").and_then(|()| self.operation(0))?;
                let b = self.require(",").and_then(|()| self.operation(0))?;
                return self
                    .require(")")
                    .map(|()| Amount::operation(operator, a, b));
            }
        }
        if let Some(digits) = self
            .tokens
            .last()
            .filter(|token| token.starts_with(|c: char| c.is_ascii_digit()))
        {
            let number = digits
                .parse::<i32>()
                .map_err(|_| self.expected("a number no larger than 2147483647"))?;
            self.tokens.pop();
            return Ok(number.into());
        }
        let first = self.name("a number or a name")?;
        let quantity = match self.take(".") {
            true => self
                .name("a stat or a counter")
                .and_then(|second| self.dotted(&first, second))?,
            false => word(first),
        };
        Ok(Amount::of(quantity))
    }

    fn name(&mut self, what: &str) -> Parsed<String> {
        let name = self
            .tokens
            .pop_if(|token| token.starts_with(char::is_alphabetic));
        name.map(str::to_owned).ok_or_else(|| self.expected(what))
    }

    fn dotted(&self, first: &str, second: String) -> Parsed<Quantity> {
        let is_players = self.node.declared.counters.index.find(&second).is_some();
        if names::same(first, "printed") {
            Ok(Quantity::Printed(second))
        } else if names::same(first, "enemy") && is_players {
            Ok(Quantity::EnemyCounter(second))
        } else if names::same(first, "it") {
            Ok(Quantity::It(property(second)))
        } else if let Some(group) = find_group(first) {
            Ok(Quantity::Total(
                Total::Sum,
                property(second),
                group,
                Box::default(),
            ))
        } else {
            let known = super::words::group_names().chain(["it", "printed"]);
            Err(self.node.unknown("group", first, known))
        }
    }
}

pub(super) fn property(name: String) -> Property {
    find_stat(&name).map_or(Property::Counter(name), Property::Stat)
}

/// What one word reads. Any that the language does not have is the name of a number or a counter.
fn word(name: String) -> Quantity {
    if let Some(stat) = find_stat(&name) {
        Quantity::Own(stat)
    } else if let Some(at) = names::position(&name, CARRIED.into_iter()) {
        Quantity::Carried(CARRIED[at])
    } else if let Some(group) = find_group(&name) {
        Quantity::Count(group, Box::new(Filter::new()))
    } else if names::same(&name, "hero-level") {
        Quantity::HeroLevel
    } else if names::same(&name, "hero-health") {
        Quantity::HeroHealth
    } else {
        Quantity::Named(name)
    }
}
