//! Lists as people type them: lines, commas, and bullets under headings.

use sim_core::text::{ParseError, Warnings, quoted};

use super::entries::{Entries, Place};
use crate::text::{is_space, span_of};

/// What parts the cards of a line, in several scripts.
pub(super) const SEPARATORS: [char; 8] = [',', ';', '\t', '|', '，', '、', '；', '،'];

/// The lines that are not blank, trimmed.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let lines = text.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']);
    let trimmed = lines.map(|line| line.trim_matches(is_space));
    trimmed.filter(|line| !line.is_empty())
}

/// The text without a byte-order mark, or the fence of a Markdown code block around it.
pub(super) fn body(text: &str) -> &str {
    let inside = text.trim_matches(is_space).strip_prefix("```");
    let inside = inside.and_then(|inside| inside.strip_suffix("```")?.split_once(['\n', '\r']));
    inside.map_or(text.trim_start_matches('\u{feff}'), |(_language, body)| {
        body
    })
}

pub(super) fn one_a_line(text: &str) -> Result<Entries<'_>, ParseError> {
    let mut entries = Entries::new(text);
    for line in lines(text) {
        entries.push(line, line, Place::ITEM)?;
    }
    Ok(entries)
}

pub(super) fn commas(text: &str) -> Result<Entries<'_>, ParseError> {
    let mut entries = Entries::new(text);
    for mut rest in lines(body(text)) {
        while !rest.is_empty() {
            let (card, after) = quoted_card(rest)
                .or_else(|| rest.split_once(SEPARATORS))
                .unwrap_or((rest, ""));
            entries.push(card, card, Place::ITEM)?;
            rest = after.trim_start_matches(is_space);
        }
    }
    Ok(entries)
}

/// The card in quotes that `text` begins with, and what follows its separator.
fn quoted_card(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix(['"', '“'])?;
    let (card, after) = inside.split_once(['"', '“', '”'])?;
    let after = after.trim_start_matches(' ');
    let next = after.strip_prefix(SEPARATORS);
    Some((card, next.or(after.is_empty().then_some(""))?))
}

pub(super) fn bullets<'a>(
    text: &'a str,
    warnings: &mut Warnings,
) -> Result<Entries<'a>, ParseError> {
    let mut entries = Entries::new(text);
    let mut lines = lines(body(text)).peekable();
    while let Some(line) = lines.next() {
        let heads_next = |next: &&str| is_rule(next) || item(next).is_some();
        if is_rule(line) {
            continue;
        } else if let Some(card) = item(line) {
            entries.push(without_emphasis(card), card, Place::ITEM)?;
        } else if is_heading(line) || lines.peek().is_some_and(heads_next) {
            let message = format!("the heading {} is dropped", quoted(line));
            let hint = "if it is a card, give it a bullet";
            warnings.add(span_of(text, line), message, Some(hint));
        } else {
            entries.push(line, line, Place::ITEM)?;
        }
    }
    Ok(entries)
}

fn item(line: &str) -> Option<&str> {
    let card = after_bullet(line).or_else(|| after_number(line))?;
    let mut boxes = ["[ ]", "[x]", "[X]"].into_iter();
    Some(
        boxes
            .find_map(|mark| card.strip_prefix(mark))
            .unwrap_or(card),
    )
}

pub(super) fn after_bullet(line: &str) -> Option<&str> {
    // Word processors' bullets need no space after them. The last is Word's, from its symbol font.
    let dot = line.strip_prefix([
        '•', '◦', '▪', '‣', '●', '○', '■', '·', '・', '☐', '\u{f0b7}',
    ]);
    let dash = || spaced(line.strip_prefix(['-', '*', '+', '–', '—'])?);
    dot.map(str::trim_start).or_else(dash)
}

pub(super) fn after_number(line: &str) -> Option<&str> {
    let digits = line.strip_prefix('(').unwrap_or(line);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    spaced(rest.strip_prefix(['.', ')'])?).filter(|_| rest.len() < digits.len())
}

/// What follows the space that `text` must begin with.
fn spaced(text: &str) -> Option<&str> {
    Some(text.strip_prefix(is_space)?.trim_start_matches(is_space))
}

pub(super) fn is_heading(line: &str) -> bool {
    let between = |open, close| line.starts_with(open) && line.ends_with(close);
    (line.starts_with('#') && spaced(line.trim_start_matches('#')).is_some())
        || line.starts_with("//")
        || line.ends_with([':', '：'])
        || between("[", "]")
        || between("**", "**")
        || between("==", "==")
        || between("--", "--")
}

/// A line such as `---`, which underlines a heading or parts two groups.
fn is_rule(line: &str) -> bool {
    line.chars().all(|c| "-=*_".contains(c))
}

fn without_emphasis(card: &str) -> &str {
    let inside = |mark| card.strip_prefix(mark)?.strip_suffix(mark);
    let mut marks = ["**", "*", "`"].into_iter();
    marks.find_map(inside).unwrap_or(card)
}
