//! A whole text as its sections, each with its warnings.

use sim_core::BySide;
use sim_core::text::{ParseError, Warning};

use super::line::{Line, read_line, without_comment};
use super::piece::Piece;
use super::reader::Reader;
use super::rules_line;
use crate::check::Record;
use crate::{Board, CardSet};

const MAX_TEXT_BYTES: usize = 64 << 20;

/// What a file must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    OneMatchup,
    Matchups,
    Boards,
}

/// A matchup, or a single board with an empty enemy.
#[derive(Debug)]
pub(super) struct Section<'t> {
    pub(super) boards: BySide<Board>,
    pub(super) label: Option<String>,
    pub(super) record: Record,
    pub(super) weight: Option<f64>,
    pub(super) warnings: Vec<Warning>,
    pub(super) first_line: Piece<'t>,
    /// Where the next begins in the text.
    pub(super) end: usize,
}

/// Reads a file that has at least one section.
pub(super) fn read<'t>(
    text: &'t str,
    cards: &CardSet,
    holds: Holds,
) -> Result<Vec<Section<'t>>, ParseError> {
    if text.len() > MAX_TEXT_BYTES {
        let (most, found) = (MAX_TEXT_BYTES >> 20, text.len());
        let message = format!("expected at most {most} MiB of text, found {found} bytes");
        return Err(ParseError::new(text, 0..0, message));
    }
    let mut reader = Reader::new(cards, holds);
    let mut lines = Piece::lines(text);
    let mut rules = None;
    while let Some(whole) = lines.next() {
        if let Some(name) = rules_line::name_on(whole) {
            rules_line::check(name, *rules.get_or_insert(name))?;
            continue;
        }
        match read_line(whole, cards)? {
            Line::Quit => {
                if lines.any(|line| !without_comment(line).is_empty()) {
                    let message = "the lines below this one are skipped";
                    reader.doubts.add(whole, message, "it ends the file");
                }
                break;
            }
            line => reader.follow(line, without_comment(whole))?,
        }
    }
    reader.close(text.len())?;
    reader.check_both_stated()?;
    if reader.sections.is_empty() {
        let (noun, hint) = match holds {
            Holds::Boards => (
                "board",
                "a board is a line such as \"* 2/3 Name\" for each minion",
            ),
            _ => (
                "matchup",
                "a matchup is \"board\", its minions, \"vs\" and the enemy's minions",
            ),
        };
        let message = format!("expected a {noun}, found none");
        return Err(ParseError::new(text, 0..0, message).with_hint(hint));
    }
    let (mut sections, mut at) = (reader.sections, 0);
    for warning in reader.doubts.warnings.finish(text) {
        while at + 1 < sections.len() && warning.span().start >= sections[at].end {
            at += 1;
        }
        sections[at].warnings.push(warning);
    }
    Ok(sections)
}
