//! Minion lines, and the buffs that they share with `give`.

use sim_core::text::ParseError;

use super::piece::{Piece, did_you_mean};
use crate::cards::Card;
use crate::names::{fold, nearest};
use crate::{CardSet, Keywords, Minion};

pub(super) const MAX_STAT: i64 = i32::MAX as i64;

/// A name with more commas than this is written without some of them.
const MAX_NAME_COMMAS: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Buff {
    Stats(i64, i64),
    Gain(Keywords),
    Lose(Keywords),
    Attach(u8),
    Golden,
}

/// Buffs in the order written, each with its place.
pub(super) type Buffs<'t> = Vec<(Buff, Piece<'t>)>;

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
    pub(super) written: Option<Written<'t>>,
    pub(super) buffs: Buffs<'t>,
}

/// Reads `[attack/health] [golden] name[, buff]...`.
pub(super) fn read_minion<'t>(
    line: Piece<'t>,
    cards: &CardSet,
) -> Result<MinionLine<'t>, ParseError> {
    let mut rest = line;
    let mut is_golden = take_golden(&mut rest) && has_stats(rest);
    if !is_golden {
        rest = line;
    }
    let written = has_stats(rest).then(|| take_stats(&mut rest)).transpose()?;
    let find = |name: &str| {
        let minion = find_minion(name, cards)?;
        Some((minion, cards.card(minion.card())?.name()))
    };
    let (minion, _) = take_name(&mut rest, find).ok_or_else(|| unknown_minion(rest, cards))?;
    let mut buffs = read_buffs(rest, cards)?;
    is_golden |= buffs.iter().any(|&(buff, _)| buff == Buff::Golden);
    buffs.retain(|&(buff, _)| buff != Buff::Golden);
    Ok(MinionLine {
        fresh: cards.fresh(minion.kind | u16::from(is_golden)),
        written,
        buffs,
    })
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
fn take_name<'t, 'c, T>(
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

/// Reads buffs between commas.
pub(super) fn read_buffs<'t>(
    mut rest: Piece<'t>,
    cards: &CardSet,
) -> Result<Buffs<'t>, ParseError> {
    let catalogue = cards.catalogue();
    let find = |name: &str| {
        let code = catalogue.find_attachment(name)?;
        Some((code, catalogue.attachment(code).0.name.as_str()))
    };
    let mut buffs = Vec::new();
    while !rest.is_empty() {
        let mut after = rest;
        let item = after.take_item().without_trailing(&['.', ';']);
        if item.is_empty() {
            rest = after;
        } else if let Some(buff) = read_plain_buff(item)? {
            buffs.push((buff, item));
            rest = after;
        } else {
            let attachment = take_name(&mut rest, find);
            let (code, name) = attachment.ok_or_else(|| unknown_buff(item, cards))?;
            buffs.push((Buff::Attach(code), name));
        }
    }
    Ok(buffs)
}

/// Any buff but an attachment.
fn read_plain_buff(item: Piece<'_>) -> Result<Option<Buff>, ParseError> {
    if item.has_sign() && { item }.take_integer().is_some() {
        return read_stat_buff(item).map(Some);
    }
    // Folding would drop the mark, and so give what was meant to be taken away.
    if { item }.take_dash() || { item }.take_char(&['!', '~']) {
        let error = item.expected("a buff");
        return Err(error.with_hint("\"no\" takes a keyword off, as in \"no taunt\""));
    }
    let name = fold(item.as_str());
    let lost = || name.strip_prefix("no").and_then(find_keyword);
    Ok(match name.as_str() {
        "golden" | "gold" => Some(Buff::Golden),
        name => (find_keyword(name).map(Buff::Gain)).or_else(|| lost().map(Buff::Lose)),
    })
}

fn find_keyword(folded: &str) -> Option<Keywords> {
    let mut known = (Keywords::NAMED.into_iter()).chain([(Keywords::POISONOUS, "poison")]);
    let letters = |name: &'static str| name.chars().filter(char::is_ascii_alphabetic);
    let found = known.find(|&(_, name)| letters(name).eq(folded.chars()));
    found.map(|(keyword, _)| keyword)
}

fn read_stat_buff(item: Piece<'_>) -> Result<Buff, ParseError> {
    let take_amount = |rest: &mut Piece<'_>| rest.take_number("an amount", -MAX_STAT..=MAX_STAT);
    let mut rest = item;
    let amount = take_amount(&mut rest)?;
    let buff = if rest.take_char(&['/']) {
        Buff::Stats(amount, take_amount(&mut rest)?)
    } else if rest.take_word("attack") {
        Buff::Stats(amount, 0)
    } else if rest.take_word("health") {
        Buff::Stats(0, amount)
    } else {
        return Err(item.expected("\"+N attack\", \"+N health\" or \"+A/+H\""));
    };
    if rest.is_empty() {
        Ok(buff)
    } else {
        Err(rest.expected("a comma or the end of the line"))
    }
}

fn unknown_buff(item: Piece<'_>, cards: &CardSet) -> ParseError {
    let mut name = item;
    if name.take_word("no") && !name.is_empty() {
        let keywords = Keywords::NAMED.map(|(_, name)| name);
        return name.unknown("keyword", nearest(name.as_str(), keywords));
    }
    let error = item.unknown("buff", None);
    if { item }.take_integer().is_some() {
        return error.with_hint("a change of stats has a sign, as in \"+2/+2\"");
    }
    let attachments = cards.catalogue().attachables.iter();
    let mut known: Vec<&str> = attachments.map(|entry| entry.name.as_str()).collect();
    known.extend(Keywords::NAMED.map(|(_, name)| name));
    match nearest(item.as_str(), known) {
        None if find_minion(item.as_str(), cards).is_some() => {
            error.with_hint("only a magnetic minion can be attached")
        }
        suggestion => did_you_mean(error, suggestion),
    }
}
