//! An attachment among the buffs: `NAME`, `NAME (2/3)` with its numbers, and `NAME x4` for several.

use super::piece::Piece;
use crate::CardSet;
use crate::minion::{Attached, MAX_RUN};

/// The attachment that all of `text` says, and its name's own spelling.
pub(super) fn find_attachment<'c>(text: &str, cards: &'c CardSet) -> Option<(Attached, &'c str)> {
    let found = find_one(text, cards).or_else(|| {
        let (name, count) = text.rsplit_once(['x', 'X', '×'])?;
        let count = count.trim_start().parse().ok();
        let count = count.filter(|count| (1..=MAX_RUN).contains(count))?;
        let one = find_one(name.strip_suffix(char::is_whitespace)?, cards)?;
        Some(Attached { count, ..one })
    })?;
    Some((found, &cards.catalogue().attachment(found.kind).0.name))
}

fn find_one(text: &str, cards: &CardSet) -> Option<Attached> {
    let printed = |name| Some(cards.printed_attachment(cards.catalogue().find_attachment(name)?));
    let with_numbers = || {
        let (name, numbers) = text.trim_end().strip_suffix(')')?.rsplit_once('(')?;
        let (mut found, mut rest) = (printed(name)?, Piece::new(numbers, 0..numbers.len()));
        for at in 0..cards.carried_numbers(found.kind).len() {
            found.numbers[at] = rest.take_integer()?.try_into().ok()?;
            if !rest.take_char(&['/', ',']) {
                return rest.is_empty().then_some(found);
            }
        }
        None
    };
    with_numbers().or_else(|| printed(text))
}

/// What was probably meant by an item that begins with an attachment's name, and then goes wrong.
pub(super) fn attachment_hint(text: &str, cards: &CardSet) -> Option<String> {
    let find = |name| cards.catalogue().find_attachment(name);
    if let Some((name, _)) = text.split_once('(') {
        let numbers = cards.carried_numbers(find(name)?);
        let values = Vec::from_iter(numbers.iter().map(|(_, value)| value.to_string()));
        return Some(match values.len() {
            0 => "this attachment carries no numbers".to_owned(),
            _ => format!("its numbers are written as in \"({})\"", values.join("/")),
        });
    }
    find(text.rsplit_once(char::is_whitespace)?.0)?;
    Some(format!("several are written as in \"x3\", up to {MAX_RUN}"))
}
