//! Warnings about lines that are read, but probably not as they were meant.

use sim_core::text::{Warnings, quoted};
use sim_core::{BySide, Side};

use super::draft::Draft;
use super::hero_line::HeroLine;
use super::line::{Edit, Line};
use super::minion::MinionLine;
use super::piece::{Piece, is_idle_mark};
use crate::names::fold;
use crate::{CardSet, HeroPowerId};

const SEPARATE: &str = "\"====\" goes between matchups, and between single boards";
const SIDES: BySide<&str> = BySide::new("first", "second");

#[derive(Debug, Default)]
pub(super) struct Doubts<'t> {
    pub(super) warnings: Warnings,
    section: Seen<'t>,
}

/// What the open section has had so far.
#[derive(Debug, Default)]
struct Seen<'t> {
    has_label: bool,
    turn: Option<Piece<'t>>,
    /// A label after minions. If more minions follow at once, it was meant to begin a board.
    late_label: Option<Piece<'t>>,
    older: Option<Piece<'t>>,
}

impl<'t> Doubts<'t> {
    pub(super) fn add(&mut self, place: Piece<'t>, message: impl std::fmt::Display, hint: &str) {
        place.warn(&mut self.warnings, message, hint);
    }

    /// Looks at any line but an edit. `is_amid_minions` if the board last begun has new minions.
    pub(super) fn line(&mut self, line: &Line<'t>, place: Piece<'t>, is_amid_minions: bool) {
        match *line {
            Line::Skipped(hint) => self.add(place, "this line is skipped", hint),
            Line::Run(Some(hint)) => {
                self.add(place, "all but this line's first word is skipped", hint);
            }
            Line::Separator(heading) if !heading.is_empty() => {
                self.section.has_label = true;
                if place.as_str().matches('=').count() < 3 {
                    let message =
                        "this line ends the boards above it, and its text is only a label";
                    self.add(place, message, SEPARATE);
                }
            }
            Line::Turn(_) if self.section.turn.is_some() => {
                let message = "this turn is merged with the one above it";
                self.add(place, message, SEPARATE);
            }
            Line::Turn(_) | Line::Info(_) => {
                let is_turn = matches!(line, Line::Turn(_));
                if is_amid_minions && (is_turn || self.section.has_label) {
                    self.section.late_label = Some(place);
                }
                self.section.has_label = true;
                self.section.turn = self.section.turn.or(is_turn.then_some(place));
            }
            _ => {}
        }
    }

    /// Looks at an edit before it is made.
    pub(super) fn edit(
        &mut self,
        edit: &Edit<'t>,
        place: Piece<'t>,
        drafts: &BySide<Draft<'t>>,
        side: Side,
        cards: &CardSet,
    ) {
        match *edit {
            Edit::Begin(side) => {
                self.section.late_label = None;
                if drafts[side].is_edited() {
                    let message =
                        format!("this drops the {} board above it, unfought", SIDES[side]);
                    self.add(place, message, SEPARATE);
                }
            }
            Edit::Teammate => {
                self.section.late_label = None;
                if (drafts[side].teammate.as_deref()).is_some_and(Draft::is_edited) {
                    let message = "this drops the teammate above it, unfought";
                    self.add(place, message, "the enemy's teammate goes after \"vs\"");
                }
            }
            Edit::Minion(ref minion) => {
                if let Some(label) = self.section.late_label.take() {
                    let message = "the minions below this label join the board above it";
                    self.add(label, message, SEPARATE);
                }
                self.name(minion, cards);
            }
            Edit::Hero(HeroLine::Idle(name)) => {
                let message = format!(
                    "the card set has no combat power for {}, so this hero uses none",
                    quoted(name.as_str())
                );
                self.add(
                    name,
                    message,
                    "\"hp none\" says so, and a card file can add a power",
                );
            }
            Edit::Hero(HeroLine::Older) => self.section.older = Some(place),
            _ => {}
        }
    }

    /// A name finds its card whatever its symbols, and at a pinch its combining marks.
    fn name(&mut self, line: &MinionLine<'t>, cards: &CardSet) {
        let (typed, Some(card)) = (line.name.as_str(), cards.card(line.fresh.card())) else {
            return;
        };
        if typed.is_empty() || typed == card.name() {
            return;
        }
        let folded = fold(typed);
        let is_spelt_as = |name: &str| {
            let is_symbol = |c: char| c.is_ascii_punctuation() || fold(&format!("a{c}")) == "a";
            let is_extra = |c: char| {
                !c.is_alphanumeric() && !is_idle_mark(c) && !name.contains(c) && is_symbol(c)
            };
            folded.ends_with(&fold(name)) && !typed.contains(is_extra)
        };
        if !is_spelt_as(card.name()) && !card.id().is_some_and(is_spelt_as) {
            let message = format!("{} is read as {}", quoted(typed), quoted(card.name()));
            let hint =
                "if it is another card, add it in a card file, under a name with other letters";
            self.add(line.name, message, hint);
        }
    }

    /// A hero's fact that the same matchup has stated already.
    pub(super) fn replaced(&mut self, place: Piece<'t>, side: Side) {
        let message = format!(
            "this replaces an earlier line about the {} hero",
            SIDES[side]
        );
        let hint = "a line is about the board last begun, so the enemy's go after \"vs\"";
        self.add(place, message, hint);
    }

    /// Looks at a section that is about to end. One that holds only labels has no `drafts`.
    pub(super) fn close(&mut self, drafts: Option<&BySide<Draft<'t>>>, cards: &CardSet) {
        let section = std::mem::take(&mut self.section);
        let Some(drafts) = drafts else {
            if let Some(turn) = section.turn {
                let hint = "a label belongs to the boards between the same \"====\" lines";
                self.add(turn, "this turn has no boards, and is skipped", hint);
            }
            return;
        };
        if let Some(older) = section.older {
            if !cards.rules().deaths_together {
                let hint = "these rules settle the attacker's deaths first";
                self.add(older, "\"older\" has no effect", hint);
            } else if Side::BOTH
                .iter()
                .all(|&side| drafts[side].hero.older.value.is_some())
            {
                let message = "both sides are called the older, so a coin decides";
                self.add(older, message, "leave \"older\" on one board");
            }
        }
        for draft in Side::BOTH.into_iter().flat_map(|side| drafts[side].team()) {
            let mut aims = draft.aims();
            let Some(first) = aims.next() else { continue };
            if !draft
                .hero
                .passives()
                .any(|power| is_aimed(power.id(), cards))
            {
                let hint = "it needs a \"hp\" line with a power that the player aims";
                self.add(first, "\"aimed\" has no effect", hint);
            } else if let Some(second) = aims.next() {
                let message = "the hero power is aimed at more than one minion";
                self.add(second, message, "leave \"aimed\" on one minion");
            }
        }
    }

    /// A matchup that ends before the file has stated `side`.
    pub(super) fn missing(&mut self, first_line: Piece<'t>, side: Side) {
        let message = format!(
            "this matchup has no {} board, so that is empty",
            SIDES[side]
        );
        self.add(
            first_line,
            message,
            "a line that begins with \"=\" ends a matchup",
        );
    }
}

fn is_aimed(power: HeroPowerId, cards: &CardSet) -> bool {
    let abilities = cards.hero_powers()[usize::from(power.number)].abilities();
    abilities.iter().any(|ability| {
        ability
            .step
            .target
            .as_ref()
            .is_some_and(|target| target.aimed)
    })
}
