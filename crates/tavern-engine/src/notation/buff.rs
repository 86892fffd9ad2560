//! The buffs of a minion's line, and of `give`.

use sim_core::text::ParseError;

use super::attachment::{attachment_hint, find_attachment};
use super::minion::{MAX_STAT, find_minion, take_name};
use super::piece::{Piece, did_you_mean};
use crate::cards::card::MAX_LEVEL;
use crate::minion::Attached;
use crate::names::{fold, nearest, same};
use crate::{CardSet, Keywords};

/// This many of [`Keywords::NAMED`] go before an attachment of the same name. The others go after
/// it, since a stored card file may have given their names to attachments.
const RESERVED_KEYWORDS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Buff {
    Stats(i64, i64),
    Gain(Keywords),
    Lose(Keywords),
    Attach(Attached),
    /// 2 is golden.
    Level(u32),
    Damage(u32),
    /// The value of the number or counter that its place names.
    Number(i32),
    /// The hero power is aimed at this minion.
    Aimed,
}

/// Buffs in the order written, each with its place.
pub(super) type Buffs<'t> = Vec<(Buff, Piece<'t>)>;

/// Reads buffs between commas.
pub(super) fn read_buffs<'t>(
    mut rest: Piece<'t>,
    cards: &CardSet,
) -> Result<Buffs<'t>, ParseError> {
    let mut buffs = Vec::new();
    while !rest.is_empty() {
        if !rest.take_char(&[',']) {
            buffs.extend(take_buff(&mut rest, cards)?);
        }
    }
    Ok(buffs)
}

/// Takes one item, or several if they are an attachment's name.
fn take_buff<'t>(
    rest: &mut Piece<'t>,
    cards: &CardSet,
) -> Result<Option<(Buff, Piece<'t>)>, ParseError> {
    let mut from_start = *rest;
    let item = rest.take_item().without_trailing(&['.', ';']);
    if item.is_empty() {
        return Ok(None);
    }
    let assignment = item.split_at('=');
    let number = |(name, value)| Ok(Some((Buff::Number(read_value(value)?), name)));
    if let Some(buff) = read_reserved_buff(item)? {
        return Ok(Some((buff, item)));
    }
    if let Some((attached, name)) = take_name(&mut from_start, |name| find_attachment(name, cards))
        // Names match without their punctuation, so `n1 = 3` finds an attachment called N13.
        && !assignment.is_some_and(|(name, _)| has_number(name.as_str(), cards))
    {
        *rest = from_start;
        return Ok(Some((Buff::Attach(attached), name)));
    }
    match assignment {
        Some(assignment) => number(assignment),
        None => Ok(Some((read_other_buff(item, cards)?, item))),
    }
}

/// What follows the `=` of a number or a counter.
pub(super) fn read_value(mut value: Piece<'_>) -> Result<i32, ParseError> {
    let number = value.take_number("a number", i32::MIN.into()..=MAX_STAT)?;
    value.finish()?;
    Ok(number as i32)
}

fn has_number(name: &str, cards: &CardSet) -> bool {
    let mut own = (cards.cards().iter()).map(|card| card.numbers_at(card.levels() as u8));
    cards.source().minion_counters.index.find(name).is_some()
        || own.any(|numbers| numbers.iter().any(|(known, _)| same(known, name)))
}

/// A buff that no attachment's name can hide.
fn read_reserved_buff(item: Piece<'_>) -> Result<Option<Buff>, ParseError> {
    if item.has_sign() && { item }.take_integer().is_some() {
        return read_stat_buff(item).map(Some);
    }
    // Folding would drop the mark, and so give what was meant to be taken away.
    if { item }.take_dash() || { item }.take_char(&['!', '~']) {
        let error = item.expected("a buff");
        return Err(error.with_hint("\"no\" takes a keyword off, as in \"no taunt\""));
    }
    let reserved = Keywords::NAMED[..RESERVED_KEYWORDS].iter().copied();
    let known = reserved.chain([(Keywords::POISONOUS, "poison")]);
    Ok(match fold(item.as_str()).as_str() {
        "golden" | "gold" => Some(Buff::Level(2)),
        name => find_keyword_buff(name, "", known),
    })
}

/// A keyword after `prefix`, perhaps with `no` before both.
fn find_keyword_buff<'k>(
    folded: &str,
    prefix: &str,
    known: impl Iterator<Item = (Keywords, &'k str)> + Clone,
) -> Option<Buff> {
    let find = |name: &str| {
        let name = name.strip_prefix(prefix)?;
        let found = known.clone().find(|&(_, known)| same(known, name));
        found.map(|(keyword, _)| keyword)
    };
    (find(folded).map(Buff::Gain)).or_else(|| find(folded.strip_prefix("no")?).map(Buff::Lose))
}

/// A buff that gives way to an attachment of the same name.
fn read_other_buff(item: Piece<'_>, cards: &CardSet) -> Result<Buff, ParseError> {
    let (name, known) = (fold(item.as_str()), Vec::from_iter(cards.all_keywords()));
    let keyword = |prefix| find_keyword_buff(&name, prefix, known.iter().copied());
    if let Some(buff) = keyword("").or_else(|| keyword("keyword")) {
        return Ok(buff);
    }
    let mut rest = item;
    let buff = if name == "aimed" {
        return Ok(Buff::Aimed);
    } else if rest.take_word("level") {
        Buff::Level(rest.take_number("a level", 1..=MAX_LEVEL.into())? as u32)
    } else if rest.take_word("damaged") {
        Buff::Damage(rest.take_number("the damage taken", 0..=u32::MAX.into())? as u32)
    } else if rest.take_word("attach")
        && let Some((attached, _)) = find_attachment(rest.as_str(), cards)
    {
        return Ok(Buff::Attach(attached));
    } else {
        return Err(unknown_buff(item, cards));
    };
    finish_item(rest).map(|()| buff)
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
    finish_item(rest).map(|()| buff)
}

fn finish_item(rest: Piece<'_>) -> Result<(), ParseError> {
    if rest.is_empty() {
        Ok(())
    } else {
        Err(rest.expected("a comma or the end of the line"))
    }
}

fn unknown_buff(item: Piece<'_>, cards: &CardSet) -> ParseError {
    let keywords = || cards.all_keywords().map(|(_, name)| name);
    let mut name = item;
    if name.take_word("no") && !name.is_empty() {
        return name.unknown("keyword", nearest(name.as_str(), keywords()));
    }
    let error = item.unknown("buff", None);
    if { item }.take_integer().is_some() {
        return error.with_hint("a change of stats has a sign, as in \"+2/+2\"");
    }
    if let Some(hint) = attachment_hint(item.as_str(), cards) {
        return error.with_hint(hint);
    }
    if has_number({ item }.take_token().as_str(), cards) {
        return error.with_hint("a number is set as in \"name = 2\"");
    }
    let attachments = cards.catalogue().attachables.iter();
    let known = attachments.map(|entry| entry.name.as_str());
    match nearest(
        item.as_str(),
        known.chain(keywords()).chain(["aimed", "damaged"]),
    ) {
        None if find_minion(item.as_str(), cards).is_some() => {
            error.with_hint("only a magnetic minion can be attached")
        }
        suggestion => did_you_mean(error, suggestion),
    }
}
