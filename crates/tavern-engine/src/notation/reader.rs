//! Follows a file line by line, and cuts it into matchups or single boards.

use std::mem;

use sim_core::text::ParseError;
use sim_core::{BySide, Side};

use super::doubts::Doubts;
use super::draft::{Draft, settle};
use super::file::{Holds, Section};
use super::hero::Carried;
use super::hero_line::HeroLine;
use super::line::{Edit, Line};
use super::piece::Piece;
use crate::CardSet;
use crate::check::Record;

const MAX_SECTIONS: usize = 100_000;
const MAX_ACTUALS: usize = 1000;
/// In a whole text, since each takes more memory than text.
const MAX_ATTACKS: usize = 5_000_000;

/// What belongs to the section being read, and does not carry over.
#[derive(Default)]
struct Open<'t> {
    label: Option<String>,
    record: Record,
    weight: Option<f64>,
    /// The first line that makes it more than labels and comments.
    first_line: Option<Piece<'t>>,
    /// After a `run` the boards are fixed, and an edit begins the next matchup.
    has_run: bool,
    /// Labels since the `run`, which belong to that next matchup if there is one.
    next_label: Option<String>,
}

pub(super) struct Reader<'t, 'c> {
    cards: &'c CardSet,
    holds: Holds,
    drafts: BySide<Draft<'t>>,
    side: Side,
    /// Whether lines are about that side's teammate.
    is_on_teammate: bool,
    open: Open<'t>,
    pub(super) sections: Vec<Section<'t>>,
    attacks: usize,
    pub(super) doubts: Doubts<'t>,
}

fn extend_label(label: &mut Option<String>, text: &str) {
    match label {
        _ if text.is_empty() => {}
        Some(label) => label.extend(["; ", text]),
        None => *label = Some(text.to_owned()),
    }
}

impl<'t, 'c> Reader<'t, 'c> {
    pub(super) fn new(cards: &'c CardSet, holds: Holds) -> Self {
        Self {
            cards,
            holds,
            drafts: BySide::from_fn(|_| Draft::default()),
            side: Side::First,
            is_on_teammate: false,
            open: Open::default(),
            sections: Vec::new(),
            attacks: 0,
            doubts: Doubts::default(),
        }
    }

    pub(super) fn follow(&mut self, line: Line<'t>, place: Piece<'t>) -> Result<(), ParseError> {
        if self.holds == Holds::Boards {
            self.check_single_board(&line, place)?;
        }
        if matches!(line, Line::Separator(_)) {
            self.close(place.start())?;
            (self.side, self.is_on_teammate) = (Side::First, false);
        }
        if !(self.open.has_run && matches!(line, Line::Turn(_) | Line::Info(_))) {
            (self.doubts).line(&line, place, self.drafts[self.side].is_edited());
        }
        match line {
            Line::Comment | Line::Skipped(_) | Line::Quit => {}
            Line::Separator(text) | Line::Info(text) => self.label(text),
            Line::Turn(text) => {
                self.label(&text);
                if self.holds == Holds::Boards {
                    self.open.first_line.get_or_insert(place);
                }
            }
            Line::Actual(score) => {
                self.open.record.results.push(score);
                self.check_record(place)?;
            }
            Line::Attacks(attacks) => {
                self.attacks += attacks.len();
                (self.open.record.attacks.get_or_insert_default()).extend(attacks);
                self.check_record(place)?;
            }
            Line::Weight(weight) => self.weigh(weight, place)?,
            Line::Run(_) if self.holds == Holds::Boards => self.open.has_run = true,
            Line::Run(_) => {
                self.open.has_run = true;
                self.open.first_line.get_or_insert(place);
            }
            Line::Edit(edit) => {
                if self.open.has_run {
                    let label = self.open.next_label.take();
                    self.close(place.start())?;
                    self.open.label = label;
                }
                self.open.first_line.get_or_insert(place);
                self.edit(edit, place)?;
            }
        }
        Ok(())
    }

    /// Follows a line that has added to the record.
    fn check_record(&mut self, place: Piece<'t>) -> Result<(), ParseError> {
        self.open.first_line.get_or_insert(place);
        let Record { attacks, results } = &self.open.record;
        let too_many =
            |most, what| Err(place.error(format!("expected at most {most} {what}, found more")));
        if results.len() > MAX_ACTUALS {
            too_many(MAX_ACTUALS, "results of a matchup")
        } else if self.attacks > MAX_ATTACKS {
            too_many(MAX_ATTACKS, "attacks in a file")
        } else if attacks.is_some() && results.len() > 1 {
            let error = place.error("expected one result of a fight with attacks, found several");
            Err(error.with_hint("\"====\" begins another fight of the same boards"))
        } else {
            Ok(())
        }
    }

    fn weigh(&mut self, weight: f64, place: Piece<'t>) -> Result<(), ParseError> {
        self.open.first_line.get_or_insert(place);
        if self.holds != Holds::Boards {
            let error = place.error("expected a line of a matchup, found a weight");
            return Err(error.with_hint("only a file of single boards has weights"));
        }
        if self.open.weight.replace(weight).is_some() {
            let error = place.error("expected one weight for a board, found a second");
            return Err(error.with_hint("\"====\" goes between boards"));
        }
        Ok(())
    }

    /// Refuses what has no meaning for a single board, and what would lose one.
    fn check_single_board(&self, line: &Line<'t>, place: Piece<'t>) -> Result<(), ParseError> {
        let is_refused = match line {
            Line::Actual(_) | Line::Attacks(_) => true,
            Line::Edit(Edit::Swap | Edit::Begin(Side::Second)) => true,
            Line::Edit(_) if self.open.has_run => true,
            Line::Edit(Edit::Begin(Side::First)) => self.drafts[Side::First].has_minions(),
            Line::Edit(Edit::Teammate) => self.is_on_teammate,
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
        (self.doubts).edit(&edit, place, &self.drafts, self.side, self.cards);
        let cards = self.cards;
        match edit {
            Edit::Minion(minion) => self.draft().add(&minion, place, cards)?,
            Edit::Hero(line) => {
                if matches!(line, HeroLine::Older) && !self.is_on_teammate {
                    self.drafts[!self.side].hero.older.forget_if_carried();
                }
                if self.draft().hero.follow(line, place, cards)? {
                    self.doubts.replaced(place, self.side);
                }
            }
            Edit::Give(give) if self.is_on_teammate && give.side == self.side => {
                self.draft().give(&give, cards)?;
            }
            Edit::Give(give) => self.drafts[give.side].give(&give, cards)?,
            Edit::Begin(side) => {
                (self.side, self.is_on_teammate) = (side, false);
                self.drafts[side].begin();
            }
            Edit::Teammate => {
                let draft = &mut self.drafts[self.side];
                draft.teammate.insert(Box::default()).begin();
                (draft.is_stated, self.is_on_teammate) = (true, true);
            }
            Edit::Swap => {
                let first = mem::take(&mut self.drafts[Side::First]);
                self.drafts[Side::First] = mem::replace(&mut self.drafts[Side::Second], first);
                self.is_on_teammate = false;
            }
        }
        Ok(())
    }

    /// The board last begun.
    fn draft(&mut self) -> &mut Draft<'t> {
        let draft = &mut self.drafts[self.side];
        match self.is_on_teammate {
            true => draft.teammate.get_or_insert_default(),
            false => draft,
        }
    }

    /// Ends the open section, which counts unless it holds only labels and comments.
    pub(super) fn close(&mut self, end: usize) -> Result<(), ParseError> {
        let mut open = mem::take(&mut self.open);
        (self.doubts).close(open.first_line.map(|_| &self.drafts), self.cards);
        let Some(first_line) = open.first_line else {
            return Ok(());
        };
        self.check_count(first_line)?;
        if let Some(side) = self.unstated_side() {
            self.doubts.missing(first_line, side);
        }
        extend_label(&mut open.label, open.next_label.as_deref().unwrap_or(""));
        self.sections.push(Section {
            boards: settle(&mut self.drafts, self.cards)?,
            label: open.label,
            record: open.record,
            weight: open.weight,
            warnings: Vec::new(),
            first_line,
            end,
        });
        if self.holds == Holds::Boards {
            self.drafts[Side::First] = Draft::default();
        }
        Ok(())
    }

    fn check_count(&self, first_line: Piece<'t>) -> Result<(), ParseError> {
        let is_single = self.holds == Holds::Boards;
        if self.sections.len() == MAX_SECTIONS {
            let noun = if is_single { "boards" } else { "matchups" };
            Err(first_line.error(format!(
                "expected at most {MAX_SECTIONS} {noun}, found more"
            )))
        } else if self.holds == Holds::OneMatchup && !self.sections.is_empty() {
            Err(first_line.error("expected one matchup, found a second"))
        } else {
            Ok(())
        }
    }

    fn unstated_side(&self) -> Option<Side> {
        let lacks = |&side: &Side| self.holds != Holds::Boards && !self.drafts[side].is_stated;
        Side::BOTH.into_iter().find(lacks)
    }

    /// A file that never states a side is not one of matchups.
    pub(super) fn check_both_stated(&self) -> Result<(), ParseError> {
        let (Some(section), Some(side)) = (self.sections.first(), self.unstated_side()) else {
            return Ok(());
        };
        let (name, word) = BySide::new(("first", "board"), ("second", "vs"))[side];
        let message = format!("expected two boards in this matchup, found no {name} board");
        let hint = format!("\"{word}\" begins it, even if it has no minions");
        Err(section.first_line.error(message).with_hint(hint))
    }
}
