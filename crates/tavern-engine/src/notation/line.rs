//! What one line says, apart from the lines around it.

use sim_core::Side;
use sim_core::text::ParseError;

use super::give::{Give, read_give};
use super::minion::{MAX_STAT, MinionLine, read_minion};
use super::piece::Piece;
use crate::matchup::MAX_LEVEL;
use crate::names::{fold, nearest};
use crate::{CardSet, HeroPowerId};

/// The most bytes in a line, not counting its comment.
const MAX_LINE_BYTES: usize = 10_000;

const BULLETS: [char; 7] = ['*', '•', '◦', '‣', '·', '∗', '●'];

#[derive(Debug)]
pub(super) enum Line<'t> {
    /// A comment, or a command that changes nothing here.
    Skipped,
    /// With any heading written in it.
    Separator(&'t str),
    Info(&'t str),
    Turn(String),
    Actual(i32),
    Edit(Edit<'t>),
    Run,
    Quit,
}

/// A line that changes a board.
#[derive(Debug)]
pub(super) enum Edit<'t> {
    Begin(Side),
    Minion(MinionLine<'t>),
    Level(u32),
    Health(u32),
    HeroPower(Option<HeroPowerId>),
    Give(Give<'t>),
    Swap,
}

#[derive(Clone, Copy)]
enum Verb {
    Begin(Side),
    Level,
    Health,
    HeroPower,
    Give,
    Swap,
    Info,
    Turn,
    Actual,
    Run,
    Optimize,
    Quit,
    /// Sets the C++ simulator's number of battles.
    Runs,
    /// Sets what it optimizes.
    Objective,
    /// Has it print a minion.
    Describe,
    /// Has it print something else, or step through a battle.
    Display,
}

const VERBS: [(&str, Verb); 35] = [
    ("board", Verb::Begin(Side::First)),
    ("vs", Verb::Begin(Side::Second)),
    ("level", Verb::Level),
    ("health", Verb::Health),
    ("hp", Verb::HeroPower),
    ("hero-power", Verb::HeroPower),
    ("give", Verb::Give),
    ("info", Verb::Info),
    ("turn", Verb::Turn),
    ("actual", Verb::Actual),
    ("versus", Verb::Begin(Side::Second)),
    ("clear", Verb::Begin(Side::First)),
    ("swap", Verb::Swap),
    ("msg", Verb::Info),
    ("message", Verb::Info),
    ("outcome", Verb::Actual),
    ("run", Verb::Run),
    ("simulate", Verb::Run),
    ("optimize", Verb::Optimize),
    ("quit", Verb::Quit),
    ("q", Verb::Quit),
    ("runs", Verb::Runs),
    ("objective", Verb::Objective),
    ("minion", Verb::Describe),
    ("show", Verb::Display),
    ("help", Verb::Display),
    ("list", Verb::Display),
    ("minions", Verb::Display),
    ("heropowers", Verb::Display),
    ("objectives", Verb::Display),
    ("step", Verb::Display),
    ("steps", Verb::Display),
    ("trace", Verb::Display),
    ("back", Verb::Display),
    ("reset", Verb::Display),
];

pub(super) fn without_comment(line: Piece<'_>) -> Piece<'_> {
    line.as_str().find('#').map_or(line, |at| line.head(at))
}

/// In a label only a `#` on its own begins a comment, so that `game #3` stays whole.
fn label(rest: Piece<'_>) -> Piece<'_> {
    let text = rest.as_str();
    let stands_alone = |&at: &usize| {
        let (before, after) = (
            text[..at].chars().next_back(),
            text[at + 1..].chars().next(),
        );
        before.is_none_or(char::is_whitespace) && after.is_none_or(char::is_whitespace)
    };
    let comment = text.match_indices('#').map(|(at, _)| at).find(stands_alone);
    comment.map_or(rest, |at| rest.head(at))
}

fn take_verb(line: &mut Piece<'_>) -> Option<Verb> {
    let (_, verb) = VERBS.into_iter().find(|(word, _)| line.take_word(word))?;
    line.take_char(&[':']);
    Some(verb)
}

fn take_bullet(line: &mut Piece<'_>) -> bool {
    let mut rest = *line;
    // A dash that touches a digit is a minus sign, and several dashes are a rule.
    let touches_digit = (line.as_str().chars().nth(1)).is_some_and(|c| c.is_ascii_digit());
    let found =
        rest.take_char(&BULLETS) || (!touches_digit && rest.take_dash() && !{ rest }.take_dash());
    if found {
        *line = rest;
    }
    found
}

pub(super) fn read_line<'t>(whole: Piece<'t>, cards: &CardSet) -> Result<Line<'t>, ParseError> {
    let line = without_comment(whole);
    let length = line.as_str().len();
    if length > MAX_LINE_BYTES {
        return Err(line.error(format!(
            "expected a line of at most {MAX_LINE_BYTES} bytes, found {length}"
        )));
    }
    let mut rest = line;
    if line.is_empty() || line.as_str() == "?" {
        Ok(Line::Skipped)
    } else if take_bullet(&mut rest) {
        Ok(Line::Edit(Edit::Minion(read_minion(rest, cards)?)))
    } else if line.as_str().starts_with('=') {
        read_separator(line)
    } else {
        let verb = take_verb(&mut rest).ok_or_else(|| unknown_line(line, cards))?;
        if matches!(verb, Verb::Info | Verb::Turn) {
            rest = label(whole);
            take_verb(&mut rest);
        }
        read_command(verb, rest, cards)
    }
}

fn read_separator(line: Piece<'_>) -> Result<Line<'_>, ParseError> {
    let (mut rest, mut signs) = (line, 0);
    while rest.take_char(&['=']) {
        signs += 1;
    }
    if signs < 3 {
        return Err(line.expected("three or more \"=\""));
    }
    Ok(Line::Separator(rest.without_trailing(&['=']).as_str()))
}

fn read_command<'t>(
    verb: Verb,
    mut rest: Piece<'t>,
    cards: &CardSet,
) -> Result<Line<'t>, ParseError> {
    let line = match verb {
        Verb::Begin(side) => Line::Edit(Edit::Begin(side)),
        Verb::Swap => Line::Edit(Edit::Swap),
        Verb::Level => {
            let level = rest.take_number("a level", 0..=MAX_LEVEL.into())?;
            Line::Edit(Edit::Level(level as u32))
        }
        Verb::Health => {
            let health = rest.take_number("a hero's health", 1..=u32::MAX.into())?;
            Line::Edit(Edit::Health(health as u32))
        }
        Verb::Actual => Line::Actual(rest.take_number("a result", -MAX_STAT..=MAX_STAT)? as i32),
        Verb::Run => {
            rest.take_integer();
            Line::Run
        }
        Verb::Runs => {
            rest.take_number("a number of battles", 1..=MAX_STAT)?;
            Line::Skipped
        }
        Verb::Quit => Line::Quit,
        Verb::Display => Line::Skipped,
        // These take the whole of the line.
        Verb::HeroPower => return Ok(Line::Edit(Edit::HeroPower(read_hero_power(rest, cards)?))),
        Verb::Give => return Ok(Line::Edit(Edit::Give(read_give(rest, cards)?))),
        Verb::Info => return Ok(Line::Info(rest.as_str())),
        Verb::Turn => {
            { rest }.take_number("a turn's number", 0..=MAX_STAT)?;
            return Ok(Line::Turn(format!("Turn {}", rest.as_str())));
        }
        Verb::Optimize => return Ok(Line::Run),
        Verb::Objective => return Ok(Line::Skipped),
        Verb::Describe => return read_minion(rest, cards).map(|_| Line::Skipped),
    };
    rest.finish()?;
    Ok(line)
}

fn read_hero_power(name: Piece<'_>, cards: &CardSet) -> Result<Option<HeroPowerId>, ParseError> {
    if let Some(number) = cards.catalogue().hero_powers.find(name.as_str()) {
        let (set, number) = (cards.tag(), number as u16);
        return Ok(Some(HeroPowerId { set, number }));
    }
    if fold(name.as_str()) == "none" {
        return Ok(None);
    }
    if name.is_empty() {
        return Err(name.expected("a hero power"));
    }
    if { name }.take_integer().is_some() {
        let error = name.expected("a hero power");
        return Err(error.with_hint("a hero's health is written \"health 25\""));
    }
    (cards.hero_power_id(name.as_str()).map(Some)).map_err(|error| name.refused(&error))
}

fn unknown_line(line: Piece<'_>, cards: &CardSet) -> ParseError {
    let error = line.expected("a minion or a command");
    if read_minion(line, cards).is_ok() {
        return error.with_hint("a minion's line begins with \"*\"");
    }
    if { line }.take_dash() && fold(line.as_str()).is_empty() {
        return error.with_hint("the line between matchups is \"====\"");
    }
    let word = { line }.take_token();
    if !word.as_str().starts_with(char::is_alphabetic) {
        return error;
    }
    word.unknown(
        "command",
        nearest(word.as_str(), VERBS.map(|(word, _)| word)),
    )
}
