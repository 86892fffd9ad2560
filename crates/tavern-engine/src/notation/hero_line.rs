//! The lines that say what a side has besides its row of minions.

use sim_core::text::ParseError;

use super::buff::read_value;
use super::entry::Entry;
use super::idle_heroes::is_idle_hero;
use super::minion::read_minion;
use super::piece::Piece;
use crate::names::{fold, same};
use crate::{Board, CardSet, Minion, Passive};

#[derive(Debug)]
pub(super) enum HeroLine<'t> {
    Level(u32),
    Health(u32),
    DamageCap(u32),
    Older,
    Power(Option<Passive>),
    /// A hero for whom the card set has no power.
    Idle(Piece<'t>),
    Passive(Passive),
    Remembers(Minion),
    Hand(Minion),
    /// Each counter's number in the set, and its value.
    Counters(Vec<(u8, i32)>),
    /// As a [`Board`] holds it.
    Lobby(Option<(u32, u64)>),
}

/// Reads what follows `hp`.
pub(super) fn read_hero_power<'t>(
    name: Piece<'t>,
    cards: &CardSet,
) -> Result<HeroLine<'t>, ParseError> {
    let error = match read_passive(name, "a hero power", cards) {
        Ok(power) => return Ok(HeroLine::Power(Some(power))),
        Err(error) => error,
    };
    if fold(name.as_str()) == "none" {
        Ok(HeroLine::Power(None))
    } else if is_idle_hero(name.as_str()) {
        Ok(HeroLine::Idle(name))
    } else if { name }.take_integer().is_some() {
        let error = name.expected("a hero power");
        Err(error.with_hint("a hero's health is written \"health 25\""))
    } else {
        Err(error)
    }
}

/// Reads `name[, number = value]...`, where the name may hold commas.
pub(super) fn read_passive(
    line: Piece<'_>,
    what: &str,
    cards: &CardSet,
) -> Result<Passive, ParseError> {
    let mut numbers = line;
    while !numbers.is_empty() && { numbers }.take_item().split_at('=').is_none() {
        numbers.take_item();
    }
    let name = line.before(numbers).without_trailing(&[',']);
    let find = |name: Piece<'_>| cards.catalogue().hero_powers.find(name.as_str());
    let has_numbers = find(name).is_some_and(|at| !cards.hero_powers()[at].numbers.is_empty());
    // A name may hold a `=` of its own.
    if !has_numbers && find(line).is_some() {
        return (cards.passive(line.as_str())).map_err(|error| line.refused(&error));
    }
    if name.is_empty() {
        let error = line.expected(what);
        return Err(match numbers.is_empty() {
            true => error,
            false => error.with_hint("a comma goes between the name and each number"),
        });
    }
    if find(name).is_none() && is_idle_hero(name.as_str()) {
        // It has a meaning after `hp`, so spare it the search for a suggestion.
        return Err(name.unknown("hero power", None));
    }
    let mut passive = (cards.passive(name.as_str())).map_err(|error| name.refused(&error))?;
    for (name, value) in read_assignments(numbers)? {
        let numbered = cards.with_passive_number(passive, name.as_str(), value);
        passive = numbered.map_err(|error| name.refused(&error))?;
    }
    Ok(passive)
}

/// Reads `name = value` between commas.
fn read_assignments(list: Piece<'_>) -> Result<Vec<(Piece<'_>, i32)>, ParseError> {
    let assignments = list.items().map(|item| match item.split_at('=') {
        Some((name, value)) => Ok((name, read_value(value)?)),
        None => Err(item.expected("a name and its value, as in \"name = 2\"")),
    });
    assignments.collect()
}

pub(super) fn read_counters<'t>(
    list: Piece<'t>,
    cards: &CardSet,
) -> Result<HeroLine<'t>, ParseError> {
    let counter = |(name, value): (Piece<'_>, i32)| match cards.counter_number(name.as_str()) {
        Ok(number) => Ok((number, value)),
        Err(error) => Err(name.refused(&error)),
    };
    if list.items().next().is_none() {
        return Err(list.expected("a counter and its value"));
    }
    let counters = read_assignments(list)?.into_iter().map(counter);
    counters.collect::<Result<_, _>>().map(HeroLine::Counters)
}

pub(super) fn read_lobby<'t>(list: Piece<'t>, cards: &CardSet) -> Result<HeroLine<'t>, ParseError> {
    let is_tribe = |name: &str| cards.source().tribes.index.find(name).is_some();
    if list.items().next().is_none() {
        return Err(list.expected("tribes between commas, \"all\" or \"none\""));
    }
    let mut tribes = Vec::new();
    for item in list.items() {
        let name = item.as_str();
        let singular = name.strip_suffix(['s', 'S']);
        let name = (singular.filter(|one| !is_tribe(name) && is_tribe(one))).unwrap_or(name);
        if is_tribe(name) || !same(name, "none") {
            (cards.source().tribe(name)).map_err(|error| item.refused(&error))?;
            tribes.push(name);
        }
    }
    let board = cards.with_lobby(Board::default(), tribes);
    Ok(HeroLine::Lobby(board.map_err(|e| list.refused(&e))?.lobby))
}

/// Reads a minion that is off the board, where no aura reaches it.
pub(super) fn read_stored_minion(line: Piece<'_>, cards: &CardSet) -> Result<Minion, ParseError> {
    let mut entry = Entry::from_line(&read_minion(line, cards)?, line, cards)?;
    entry.settle((0, 0), cards)?;
    Ok(entry.minion)
}
