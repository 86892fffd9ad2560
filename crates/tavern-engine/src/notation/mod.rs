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
//! and a matchup 1,000 `Actual` lines. All its `Attacks` lines may hold 5,000,000 attacks.
//! Reading takes time in proportion to the text.

mod attachment;
mod attacks;
mod buff;
mod doubts;
mod draft;
mod entry;
mod file;
mod give;
mod hero;
mod hero_line;
mod idle_heroes;
mod line;
mod minion;
mod piece;
mod reader;
mod rules_line;
mod write;

use sim_core::Side;
use sim_core::text::{ParseError, Warning};

use crate::check::Record;
use crate::{Board, CardSet, Matchup};
use file::{Holds, Section, read};

pub use rules_line::rules_name;
pub(crate) use write::attachments_and_numbers;
pub use write::write_board;

/// Any number of these can be added up.
pub(crate) const MAX_WEIGHT: f64 = 1e15;

/// A matchup, with what its file says about it.
#[derive(Clone, Debug)]
pub struct Scenario {
    matchup: Matchup,
    label: Option<String>,
    record: Record,
    warnings: Vec<Warning>,
}

/// Warnings are left out, since they depend on how it was typed.
impl PartialEq for Scenario {
    fn eq(&self, other: &Self) -> bool {
        (&self.matchup, &self.label, &self.record) == (&other.matchup, &other.label, &other.record)
    }
}

impl Eq for Scenario {}

impl Scenario {
    /// A matchup with no label and no record.
    pub fn new(matchup: Matchup) -> Self {
        Self {
            matchup,
            label: None,
            record: Record::new(),
            warnings: Vec::new(),
        }
    }

    /// Sets its label.
    #[must_use]
    pub fn with_label(mut self, label: impl Into<String>) -> Self {
        self.label = Some(label.into());
        self
    }

    /// Sets what is known of its real fight.
    #[must_use]
    pub fn with_record(mut self, record: Record) -> Self {
        self.record = record;
        self
    }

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
        self.record.results()
    }

    /// Its `Attacks` and `Actual` lines, to [check](crate::check).
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// What in its lines was dropped, skipped or read as something else. A whole text has at most
    /// 100, and then one that counts the rest.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// A board from a file of single boards.
#[derive(Clone, Debug)]
pub struct LabelledBoard {
    board: Board,
    label: Option<String>,
    weight: f64,
    warnings: Vec<Warning>,
}

/// Warnings are left out, since they depend on how it was typed.
impl PartialEq for LabelledBoard {
    fn eq(&self, other: &Self) -> bool {
        (&self.board, &self.label, self.weight) == (&other.board, &other.label, other.weight)
    }
}

/// A weight is never NaN.
impl Eq for LabelledBoard {}

impl LabelledBoard {
    pub(crate) fn new(board: Board, label: Option<String>, weight: f64) -> Self {
        Self {
            board,
            label,
            weight,
            warnings: Vec::new(),
        }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Its label, as [`Scenario::label`] gives one.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// How much it counts in a field of opponents: its `weight` line, from 0 to 10^15, or else 1.
    pub fn weight(&self) -> f64 {
        self.weight
    }

    /// As [`Scenario::warnings`].
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

fn build(section: &Section<'_>, cards: &CardSet) -> Result<Matchup, ParseError> {
    let boards = &section.boards;
    Matchup::new(cards, &boards[Side::First], &boards[Side::Second])
        .map_err(|error| section.first_line.error(error.to_string()))
}

impl Matchup {
    /// Reads one matchup in the [board notation](self). [`parse_matchup`] also gives its
    /// warnings.
    ///
    /// # Errors
    ///
    /// As [`parse_matchups`], and if the text holds a second matchup.
    pub fn parse(text: &str, cards: &CardSet) -> Result<Self, ParseError> {
        build(&read(text, cards, Holds::OneMatchup)?[0], cards)
    }
}

fn scenario(section: Section<'_>, cards: &CardSet) -> Result<Scenario, ParseError> {
    Ok(Scenario {
        matchup: build(&section, cards)?,
        label: section.label,
        record: section.record,
        warnings: section.warnings,
    })
}

/// Reads one matchup, with its label, record and warnings.
///
/// # Errors
///
/// As [`Matchup::parse`].
pub fn parse_matchup(text: &str, cards: &CardSet) -> Result<Scenario, ParseError> {
    scenario(read(text, cards, Holds::OneMatchup)?.remove(0), cards)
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
        scenarios.push(scenario(section, cards)?);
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
    let labelled = |section: Section<'_>| {
        let board = section.boards[Side::First].clone();
        LabelledBoard {
            warnings: section.warnings,
            ..LabelledBoard::new(board, section.label, section.weight.unwrap_or(1.0))
        }
    };
    Ok(read(text, cards, Holds::Boards)?
        .into_iter()
        .map(labelled)
        .collect())
}
