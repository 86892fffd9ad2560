//! What one line says, apart from the lines around it.

use sim_core::Side;
use sim_core::text::{ParseError, quoted};

use super::MAX_WEIGHT;
use super::attacks::read_attacks;
use super::give::{Give, read_give};
use super::hero_line::{
    HeroLine, read_counters, read_hero_power, read_lobby, read_passive, read_stored_minion,
};
use super::minion::{MAX_STAT, MinionLine, read_minion};
use super::piece::Piece;
use crate::CardSet;
use crate::check::Attack;
use crate::matchup::MAX_LEVEL;
use crate::names::{fold, nearest};

/// The most bytes in a line, not counting its comment.
const MAX_LINE_BYTES: usize = 10_000;

const ONLY_PRINTS: &str = "it has the C++ simulator print something, and changes no board";
const SET_BATTLES: &str = "the number of battles is an option of the run, such as --battles";
const SET_OBJECTIVE: &str = "what to optimize is an option of the run, such as --objective";
const ADD_MINION: &str = "a line that adds a minion begins with \"*\"";

const BULLETS: [char; 7] = ['*', '•', '◦', '‣', '·', '∗', '●'];

#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "lines are read one at a time")]
pub(super) enum Line<'t> {
    Comment,
    /// A command of the C++ simulator that does nothing here, with what to do instead.
    Skipped(&'static str),
    /// With any heading written in it.
    Separator(&'t str),
    Info(&'t str),
    Turn(String),
    Actual(i32),
    Attacks(Vec<Attack>),
    Weight(f64),
    Edit(Edit<'t>),
    /// With what to do instead of any argument that it has.
    Run(Option<&'static str>),
    Quit,
}

/// A line that changes a board.
#[derive(Debug)]
pub(super) enum Edit<'t> {
    Begin(Side),
    Minion(MinionLine<'t>),
    Hero(HeroLine<'t>),
    Teammate,
    Give(Give<'t>),
    Swap,
}

#[derive(Clone, Copy)]
enum Verb {
    Begin(Side),
    Level,
    Health,
    HeroPower,
    Passive,
    Remembers,
    Hand,
    Counter,
    Lobby,
    DamageCap,
    Teammate,
    Give,
    Swap,
    Info,
    Turn,
    Actual,
    Attacks,
    Older,
    Weight,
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

const VERBS: [(&str, Verb); 46] = [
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
    ("attacks", Verb::Attacks),
    ("older", Verb::Older),
    ("weight", Verb::Weight),
    ("passive", Verb::Passive),
    ("remembers", Verb::Remembers),
    ("hand", Verb::Hand),
    ("counter", Verb::Counter),
    ("counters", Verb::Counter),
    ("lobby", Verb::Lobby),
    ("damage-cap", Verb::DamageCap),
    ("teammate", Verb::Teammate),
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
    if line.is_empty() {
        Ok(Line::Comment)
    } else if line.as_str() == "?" {
        Ok(Line::Skipped(ONLY_PRINTS))
    } else if take_bullet(&mut rest) {
        Ok(Line::Edit(Edit::Minion(read_minion(rest, cards)?)))
    } else if line.as_str().starts_with('=') {
        while rest.take_char(&['=']) {}
        Ok(Line::Separator(rest.without_trailing(&['=']).as_str()))
    } else {
        let verb = take_verb(&mut rest).ok_or_else(|| unknown_line(line, cards))?;
        if matches!(verb, Verb::Info | Verb::Turn) {
            rest = label(whole);
            take_verb(&mut rest);
        }
        read_command(verb, rest, cards)
    }
}

fn read_command<'t>(
    verb: Verb,
    mut rest: Piece<'t>,
    cards: &CardSet,
) -> Result<Line<'t>, ParseError> {
    let hero = |line| Line::Edit(Edit::Hero(line));
    let line = match verb {
        Verb::Begin(side) => Line::Edit(Edit::Begin(side)),
        Verb::Swap => Line::Edit(Edit::Swap),
        Verb::Level => {
            let level = rest.take_number("a level", 0..=MAX_LEVEL.into())?;
            hero(HeroLine::Level(level as u32))
        }
        Verb::Health => {
            let health = rest.take_number("a hero's health", 1..=u32::MAX.into())?;
            hero(HeroLine::Health(health as u32))
        }
        Verb::DamageCap => {
            let cap = rest.take_number("a damage cap", 1..=u32::MAX.into())?;
            hero(HeroLine::DamageCap(cap as u32))
        }
        Verb::Teammate => Line::Edit(Edit::Teammate),
        Verb::Actual => Line::Actual(rest.take_number("a result", -MAX_STAT..=MAX_STAT)? as i32),
        Verb::Older => hero(HeroLine::Older),
        Verb::Run => Line::Run(rest.take_integer().map(|_| SET_BATTLES)),
        Verb::Runs => {
            rest.take_number("a number of battles", 1..=MAX_STAT)?;
            Line::Skipped(SET_BATTLES)
        }
        Verb::Quit => Line::Quit,
        Verb::Display => Line::Skipped(ONLY_PRINTS),
        // These take the whole of the line.
        Verb::HeroPower => return read_hero_power(rest, cards).map(hero),
        Verb::Passive => {
            return Ok(hero(HeroLine::Passive(read_passive(
                rest,
                "a passive",
                cards,
            )?)));
        }
        Verb::Remembers => return Ok(hero(HeroLine::Remembers(read_stored_minion(rest, cards)?))),
        Verb::Hand => return Ok(hero(HeroLine::Hand(read_stored_minion(rest, cards)?))),
        Verb::Counter => return read_counters(rest, cards).map(hero),
        Verb::Lobby => return read_lobby(rest, cards).map(hero),
        Verb::Attacks => return read_attacks(rest).map(Line::Attacks),
        Verb::Weight => return read_weight(rest).map(Line::Weight),
        Verb::Give => return Ok(Line::Edit(Edit::Give(read_give(rest, cards)?))),
        Verb::Info => return Ok(Line::Info(rest.as_str())),
        Verb::Turn => {
            { rest }.take_number("a turn's number", 0..=MAX_STAT)?;
            return Ok(Line::Turn(format!("Turn {}", rest.as_str())));
        }
        Verb::Optimize => return Ok(Line::Run((!rest.is_empty()).then_some(SET_OBJECTIVE))),
        Verb::Objective => return Ok(Line::Skipped(SET_OBJECTIVE)),
        Verb::Describe => return read_minion(rest, cards).map(|_| Line::Skipped(ADD_MINION)),
    };
    rest.finish()?;
    Ok(line)
}

fn read_weight(rest: Piece<'_>) -> Result<f64, ParseError> {
    let number = rest.without_trailing(&[',', ';', '.']);
    if { number }.take_dash() {
        let found = quoted(number.as_str());
        let message = format!("expected a weight of 0 or more, found a negative weight, {found}");
        return Err(number.error(message));
    }
    let weight = number.as_str().parse().ok();
    (weight.filter(|weight| (0.0..=MAX_WEIGHT).contains(weight))).ok_or_else(|| {
        number.expected(&format!(
            "a weight from 0 to {MAX_WEIGHT:e}, such as 3 or 0.25"
        ))
    })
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
