//! Minion lines.

use sim_core::text::ParseError;

use super::buff::{Buff, Buffs, read_buffs};
use super::piece::Piece;
use crate::cards::Card;
use crate::names::{fold, nearest};
use crate::{CardSet, Minion};

pub(super) const MAX_STAT: i64 = i32::MAX as i64;

/// A name with more commas than this is written without some of them.
const MAX_NAME_COMMAS: usize = 7;

/// What a minion that is only stats is called where its stats are not written. No card can have
/// the second name.
pub(super) const BLANK_NAMES: [&str; 2] = ["blank", "_"];

/// Attack and health as written, auras included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Written<'t> {
    pub(super) attack: i64,
    pub(super) health: i64,
    pub(super) place: Piece<'t>,
}

#[derive(Debug)]
pub(super) struct MinionLine<'t> {
    /// A fresh minion of the card.
    pub(super) fresh: Minion,
    /// As typed, with any `golden` before it. It is empty for a minion that is only stats.
    pub(super) name: Piece<'t>,
    pub(super) written: Option<Written<'t>>,
    pub(super) buffs: Buffs<'t>,
}

/// Reads `[attack/health] [golden] name[, buff]...`. With stats, the name may be left out.
pub(super) fn read_minion<'t>(
    line: Piece<'t>,
    cards: &CardSet,
) -> Result<MinionLine<'t>, ParseError> {
    let mut rest = line;
    let is_golden = take_golden(&mut rest) && has_stats(rest);
    if !is_golden {
        rest = line;
    }
    let written = has_stats(rest).then(|| take_stats(&mut rest)).transpose()?;
    let find = |name: &str| {
        let minion = find_minion(name, cards)?;
        Some((minion, cards.card(minion.card())?.name()))
    };
    // Look-ups ignore punctuation, so they would take what follows `_` for the name.
    let may_name_a_card = { rest }.take_item().as_str() != BLANK_NAMES[1];
    let named = may_name_a_card.then(|| take_name(&mut rest, find));
    let (minion, name) = match named.flatten() {
        Some(named) => named,
        None if take_blank(&mut rest, written.is_some(), cards) => {
            (cards.blank_minion(1, 1), line.head(0))
        }
        None => return Err(unknown_minion(rest, cards)),
    };
    let mut buffs = read_buffs(rest, cards)?;
    let mut level = minion.card().level().max(1 + u32::from(is_golden));
    let levels = cards.program().kind(minion.kind).levels.into();
    for &(buff, place) in &buffs {
        match buff {
            Buff::Level(stated) if stated > levels => {
                return Err(place.expected(&format!("a level from 1 to {levels} for this card")));
            }
            Buff::Level(stated) => level = level.max(stated),
            _ => {}
        }
    }
    buffs.retain(|(buff, _)| !matches!(buff, Buff::Level(_)));
    Ok(MinionLine {
        fresh: cards.fresh(cards.program().at_level(minion.kind, level as i32)),
        name,
        written,
        buffs,
    })
}

/// Whether a minion that names no card is only stats. Takes any name that says so.
fn take_blank(rest: &mut Piece<'_>, has_stats: bool, cards: &CardSet) -> bool {
    let mut after = *rest;
    let item = after.take_item().without_trailing(&['.', ';']);
    if (BLANK_NAMES.iter()).any(|name| name.eq_ignore_ascii_case(item.as_str())) {
        *rest = after;
        return true;
    }
    // With no comma before it, any other buff is as likely to be a misspelt name.
    let is_keyword =
        |buffs: Buffs<'_>| matches!(buffs[..], [] | [(Buff::Gain(_) | Buff::Level(_), _)]);
    has_stats && read_buffs(item, cards).is_ok_and(is_keyword)
}

/// The card with this name, or else the golden form of the one named after `golden` or `gold`.
pub(super) fn find_minion(name: &str, cards: &CardSet) -> Option<Minion> {
    cards.find_minion(name, false).or_else(|| {
        let name = fold(name);
        let after = |prefix| cards.find_minion(name.strip_prefix(prefix)?, true);
        after("golden").or_else(|| after("gold"))
    })
}

fn take_golden(piece: &mut Piece<'_>) -> bool {
    piece.take_word("golden") || piece.take_word("gold")
}

fn has_stats(mut piece: Piece<'_>) -> bool {
    piece.take_integer().is_some() && piece.take_char(&['/'])
}

fn take_stats<'t>(rest: &mut Piece<'t>) -> Result<Written<'t>, ParseError> {
    let whole = *rest;
    if whole.as_str().starts_with('+') {
        let error = whole.error("expected stats with no sign, found a buff");
        return Err(error.with_hint("a buff goes after the name and a comma"));
    }
    let attack = rest.take_number("attack", 0..=MAX_STAT)?;
    rest.take_char(&['/']);
    // Whether 0 will do depends on the card.
    let health = match { *rest }.take_integer() {
        Some(0) => rest.take_number("health", 0..=0)?,
        _ => rest.take_number("health", 1..=MAX_STAT)?,
    };
    Ok(Written {
        attack,
        health,
        place: whole.before(*rest),
    })
}

/// Takes a name that may hold commas. `find` looks a text up, and gives the name's own spelling.
///
/// Look-ups ignore punctuation, so `Imp, taunt` could find a card called Imp Taunt. The longest
/// match whose own spelling has the commas wins, and failing that the shortest.
pub(super) fn take_name<'t, 'c, T>(
    piece: &mut Piece<'t>,
    find: impl Fn(&str) -> Option<(T, &'c str)>,
) -> Option<(T, Piece<'t>)> {
    let (mut rest, mut best) = (*piece, None);
    for commas in 0..=MAX_NAME_COMMAS {
        let item = rest.take_item();
        if item.is_empty() || (commas > 0 && item.has_sign()) {
            break;
        }
        let name = piece.before(rest).without_trailing(&[',']);
        if let Some((found, spelling)) = find(name.as_str())
            && (best.is_none() || spelling.matches(',').count() >= commas)
        {
            best = Some((found, name, rest));
        }
    }
    let (found, name, rest) = best?;
    *piece = rest;
    Some((found, name))
}

fn unknown_minion(mut rest: Piece<'_>, cards: &CardSet) -> ParseError {
    let mut name = rest.take_item();
    take_golden(&mut name);
    if name.is_empty() {
        return name.expected("a minion's name");
    }
    let mut after = name;
    let known = take_leading(&mut after, |name| cards.find_minion(name, false));
    if known.is_some() && read_buffs(after, cards).is_ok() {
        return (after.expected("a comma after the name"))
            .with_hint("a comma goes before each buff");
    }
    if known.is_some() && has_stats(after) {
        return (after.expected("a comma after the name")).with_hint("stats go before the name");
    }
    let names = cards.cards().iter().map(Card::name);
    name.unknown("minion", nearest(name.as_str(), names))
}

/// Takes the longest run of words that `find` knows, where no comma need follow it.
pub(super) fn take_leading<T>(
    piece: &mut Piece<'_>,
    find: impl Fn(&str) -> Option<T>,
) -> Option<T> {
    const MAX_WORDS: usize = 16;
    let (mut rest, mut best) = (*piece, None);
    for _ in 0..MAX_WORDS {
        if rest.has_sign() || rest.take_token().is_empty() {
            break;
        }
        if let Some(found) = find(piece.before(rest).as_str()) {
            best = Some((found, rest));
        }
        rest.take_char(&[',', ':']);
    }
    let (found, rest) = best?;
    *piece = rest;
    Some(found)
}
