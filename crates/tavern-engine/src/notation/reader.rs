//! Follows a file line by line, and cuts it into matchups or single boards.

use std::mem;

use sim_core::text::ParseError;
use sim_core::{BySide, Side};

use super::draft::{Draft, settle};
use super::line::{Edit, Line, read_line, without_comment};
use super::piece::Piece;
use crate::{Board, CardSet};

const MAX_TEXT_BYTES: usize = 64 << 20;
const MAX_SECTIONS: usize = 100_000;
const MAX_ACTUALS: usize = 1000;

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
    pub(super) actual: Vec<i32>,
    pub(super) first_line: Piece<'t>,
}

/// What belongs to the section being read, and does not carry over.
#[derive(Default)]
struct Open<'t> {
    label: Option<String>,
    actual: Vec<i32>,
    /// The first line that makes it more than labels and comments.
    first_line: Option<Piece<'t>>,
    /// After a `run` the boards are fixed, and an edit begins the next matchup.
    has_run: bool,
    /// Labels since the `run`, which belong to that next matchup if there is one.
    next_label: Option<String>,
}

struct Reader<'t, 'c> {
    cards: &'c CardSet,
    holds: Holds,
    drafts: BySide<Draft<'t>>,
    side: Side,
    open: Open<'t>,
    sections: Vec<Section<'t>>,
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
    let mut reader = Reader {
        cards,
        holds,
        drafts: BySide::from_fn(|_| Draft::new()),
        side: Side::First,
        open: Open::default(),
        sections: Vec::new(),
    };
    for whole in Piece::lines(text) {
        match read_line(whole, cards)? {
            Line::Quit => break,
            line => reader.follow(line, without_comment(whole))?,
        }
    }
    reader.close()?;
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
    Ok(reader.sections)
}

fn extend_label(label: &mut Option<String>, text: &str) {
    match label {
        _ if text.is_empty() => {}
        Some(label) => label.extend(["; ", text]),
        None => *label = Some(text.to_owned()),
    }
}

impl<'t> Reader<'t, '_> {
    fn follow(&mut self, line: Line<'t>, place: Piece<'t>) -> Result<(), ParseError> {
        if self.holds == Holds::Boards {
            self.check_single_board(&line, place)?;
        }
        match line {
            Line::Skipped | Line::Quit => {}
            Line::Separator(heading) => {
                self.close()?;
                self.side = Side::First;
                self.label(heading);
            }
            Line::Info(text) => self.label(text),
            Line::Turn(text) => {
                self.label(&text);
                if self.holds == Holds::Boards {
                    self.open.first_line.get_or_insert(place);
                }
            }
            Line::Actual(_) if self.open.actual.len() == MAX_ACTUALS => {
                return Err(place.error(format!(
                    "expected at most {MAX_ACTUALS} results of a matchup, found more"
                )));
            }
            Line::Actual(score) => {
                self.open.actual.push(score);
                self.open.first_line.get_or_insert(place);
            }
            Line::Run if self.holds == Holds::Boards => self.open.has_run = true,
            Line::Run => {
                self.open.has_run = true;
                self.open.first_line.get_or_insert(place);
            }
            Line::Edit(edit) => {
                if self.open.has_run {
                    let label = self.open.next_label.take();
                    self.close()?;
                    self.open.label = label;
                }
                self.open.first_line.get_or_insert(place);
                self.edit(edit, place)?;
            }
        }
        Ok(())
    }

    /// Refuses what has no meaning for a single board, and what would lose one.
    fn check_single_board(&self, line: &Line<'t>, place: Piece<'t>) -> Result<(), ParseError> {
        let is_refused = match line {
            Line::Actual(_) | Line::Edit(Edit::Swap | Edit::Begin(Side::Second)) => true,
            Line::Edit(_) if self.open.has_run => true,
            Line::Edit(Edit::Begin(Side::First)) => self.drafts[Side::First].has_minions(),
            Line::Edit(Edit::Give(give)) => give.side == Side::Second,
            _ => false,
        };
        if is_refused {
            let hint = "this file must hold single boards, with \"====\" between them";
            return Err(place.expected("the end of the board").with_hint(hint));
        }
        Ok(())
    }

    fn label(&mut self, text: &str) {
        let open = &mut self.open;
        extend_label(
            if open.has_run {
                &mut open.next_label
            } else {
                &mut open.label
            },
            text,
        );
    }

    fn edit(&mut self, edit: Edit<'t>, place: Piece<'t>) -> Result<(), ParseError> {
        let draft = &mut self.drafts[self.side];
        match edit {
            Edit::Minion(minion) => draft.add(&minion, place, self.cards)?,
            Edit::Level(level) => draft.level.state(Some(level)),
            Edit::Health(health) => draft.health.state(Some(health)),
            Edit::HeroPower(power) => draft.hero_power.state(power),
            Edit::Give(give) => self.drafts[give.side].give(&give, self.cards)?,
            Edit::Begin(side) => {
                self.side = side;
                self.drafts[side].begin();
            }
            Edit::Swap => {
                let first = mem::replace(&mut self.drafts[Side::First], Draft::new());
                self.drafts[Side::First] = mem::replace(&mut self.drafts[Side::Second], first);
            }
        }
        Ok(())
    }

    /// Ends the open section, which counts unless it holds only labels and comments.
    fn close(&mut self) -> Result<(), ParseError> {
        let mut open = mem::take(&mut self.open);
        let Some(first_line) = open.first_line else {
            return Ok(());
        };
        self.check_complete(first_line)?;
        extend_label(&mut open.label, open.next_label.as_deref().unwrap_or(""));
        self.sections.push(Section {
            boards: settle(&mut self.drafts, self.cards)?,
            label: open.label,
            actual: open.actual,
            first_line,
        });
        if self.holds == Holds::Boards {
            self.drafts[Side::First] = Draft::new();
        }
        Ok(())
    }

    fn check_complete(&self, first_line: Piece<'t>) -> Result<(), ParseError> {
        let is_single = self.holds == Holds::Boards;
        let lacks = |side| !is_single && !self.drafts[side].is_stated;
        if self.sections.len() == MAX_SECTIONS {
            let noun = if is_single { "boards" } else { "matchups" };
            Err(first_line.error(format!(
                "expected at most {MAX_SECTIONS} {noun}, found more"
            )))
        } else if self.holds == Holds::OneMatchup && !self.sections.is_empty() {
            Err(first_line.error("expected one matchup, found a second"))
        } else if lacks(Side::First) {
            let error =
                first_line.error("expected two boards in this matchup, found no first board");
            Err(error.with_hint("\"board\" begins it, even if it has no minions"))
        } else if lacks(Side::Second) {
            let error =
                first_line.error("expected two boards in this matchup, found no second board");
            Err(error.with_hint("\"vs\" begins it, even if it has no minions"))
        } else {
            Ok(())
        }
    }
}
