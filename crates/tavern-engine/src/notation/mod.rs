//! The board notation: boards as people type them.
//!
//! [`Matchup::parse`] reads one matchup, and a [`Matchup`] prints as one. This module reads files
//! of many matchups, and files of single boards.
//!
//! ```
//! use tavern_engine::{CardSet, Side, notation};
//!
//! let text = "
//!     Turn 3
//!     level 2
//!     * Dire Wolf Alpha
//!     * 4/3 Harvest Golem, taunt   # with the wolf's +1 attack
//!     vs
//!     * golden Kaboom Bot, +1/+1
//!     ====
//!     Turn 4
//!     vs                           # the first board stays as it was
//!     * Rat Pack
//!     Actual: 2
//! ";
//! let scenarios = notation::parse_matchups(text, &CardSet::classic())?;
//! assert_eq!(scenarios[1].label(), Some("Turn 4"));
//! assert_eq!(scenarios[1].actual(), [2]);
//!
//! // A board holds stats without auras.
//! let golem = scenarios[1].matchup().board(Side::First).minions()[1];
//! assert_eq!((golem.attack(), golem.health()), (3, 3));
//! # Ok::<(), tavern_engine::sim_core::text::ParseError>(())
//! ```
//!
//! # Limits
//!
//! A text may have 64 MiB and 100,000 matchups or boards, a line 10,000 bytes before its comment,
//! and a matchup 1,000 `Actual` lines. Reading takes time in proportion to the text.

mod draft;
mod give;
mod line;
mod minion;
mod piece;
mod reader;
mod write;

use sim_core::Side;
use sim_core::text::ParseError;

use crate::{Board, CardSet, Matchup};
use reader::{Holds, Section, read};

pub use write::write_board;

/// A matchup, with what its file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    matchup: Matchup,
    label: Option<String>,
    actual: Vec<i32>,
}

impl Scenario {
    /// The two boards.
    pub fn matchup(&self) -> &Matchup {
        &self.matchup
    }

    /// Its `Turn` and `Info` lines, joined by semicolons. It is users' text: pass it through
    /// [`printable`](sim_core::text::printable) on its way to a terminal.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The real results on its `Actual` lines, each as [`Outcome::score`](crate::Outcome::score)
    /// counts: the surviving tiers, negative for a loss.
    pub fn actual(&self) -> &[i32] {
        &self.actual
    }
}

/// A board from a file of single boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelledBoard {
    board: Board,
    label: Option<String>,
}

impl LabelledBoard {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Its label, as [`Scenario::label`] gives one.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }
}

fn build(section: &Section<'_>, cards: &CardSet) -> Result<Matchup, ParseError> {
    let boards = &section.boards;
    Matchup::new(cards, &boards[Side::First], &boards[Side::Second])
        .map_err(|error| section.first_line.error(error.to_string()))
}

impl Matchup {
    /// Reads one matchup in the [board notation](self).
    ///
    /// # Errors
    ///
    /// As [`parse_matchups`], and if the text holds a second matchup.
    pub fn parse(text: &str, cards: &CardSet) -> Result<Self, ParseError> {
        build(&read(text, cards, Holds::OneMatchup)?[0], cards)
    }
}

/// Reads one or more matchups, with `====` lines between them.
///
/// # Errors
///
/// At the first line that is not notation, names what `cards` lacks, or makes a board that cannot
/// fight; if a side is never stated; if there is no matchup; and past the [limits](self#limits).
pub fn parse_matchups(text: &str, cards: &CardSet) -> Result<Vec<Scenario>, ParseError> {
    // A `Matchup` is large, so none is kept until the whole text has passed.
    let sections = read(text, cards, Holds::Matchups)?;
    let mut scenarios = Vec::with_capacity(sections.len());
    for section in sections {
        scenarios.push(Scenario {
            matchup: build(&section, cards)?,
            label: section.label,
            actual: section.actual,
        });
    }
    Ok(scenarios)
}

/// Reads one or more single boards, with `====` lines between them, as for a tournament.
///
/// Nothing carries over from one to the next. Written stats include the auras that a board has
/// against an empty enemy.
///
/// # Errors
///
/// As [`parse_matchups`], and at a line that needs an enemy, such as `vs`.
pub fn parse_boards(text: &str, cards: &CardSet) -> Result<Vec<LabelledBoard>, ParseError> {
    let labelled = |section: Section<'_>| LabelledBoard {
        board: section.boards[Side::First].clone(),
        label: section.label,
    };
    Ok(read(text, cards, Holds::Boards)?
        .into_iter()
        .map(labelled)
        .collect())
}
