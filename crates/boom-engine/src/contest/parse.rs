//! The contest's input format.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use sim_core::text::{ParseError, quoted};

use crate::deck::check_card;
use crate::limits::{MAX_CARDS, MAX_CONTEST_NUMBER, MAX_TEAMS, MAX_TEXT_BYTES};
use crate::text::{check_size, is_space, span_of};
use crate::{Contest, Skill};

const ANY: RangeInclusive<u32> = 0..=MAX_CONTEST_NUMBER;

impl Contest {
    /// Reads the contest's input, in which any white space parts one item from the next:
    ///
    /// ```text
    /// 2 30        the number of teams, and the seconds in a turn
    /// 3 1 2 2     for each team: player 1's skills at explaining and understanding, then player 2's
    /// 1 4 2 1
    /// 2           the number of cards
    /// kite 12     for each card, top first: a word and its complexity
    /// echo 40
    /// ```
    ///
    /// # Errors
    ///
    /// If an item is missing, left over or not what is expected there, or for what
    /// [`Contest::new`] refuses.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        check_size(text, MAX_TEXT_BYTES)?;
        let mut items = Items::new(text);
        let team_count = items.number("the number of teams", 1..=MAX_TEAMS as u32)?;
        let seconds = items.number("the seconds in a turn", 1..=MAX_CONTEST_NUMBER)?;
        let teams = items.teams(team_count)?;
        let card_count = items.number("the number of cards", 0..=MAX_CARDS as u32);
        let card_count = card_count.map_err(|error| items.blame_teams(error))?;
        let count_span = items.last.clone();
        let cards = items.cards(card_count);
        let cards = cards.map_err(|error| items.blame_teams(error))?;
        Self::new(seconds, teams, cards).map_err(|error| {
            ParseError::new(text, count_span, error.to_string())
                .with_hint("use fewer teams, or fewer or simpler cards")
        })
    }
}

struct Items<'a> {
    text: &'a str,
    /// The item last taken.
    last: Range<usize>,
    /// The first line that begins a team but does not hold four items, with the team's number. It
    /// is legal, but the likely cause of any fault further on.
    odd_team: Option<(u32, &'a str)>,
}

impl<'a> Items<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            text,
            last: 0..0,
            odd_team: None,
        }
    }

    fn next(&mut self) -> Option<&'a str> {
        let item = items_of(&self.text[self.last.end..]).next()?;
        self.last = span_of(self.text, item);
        Some(item)
    }

    fn expected(&self, what: impl Display, found: Option<&str>) -> ParseError {
        let (span, found) = match found {
            Some(item) => (span_of(self.text, item), quoted(item)),
            None => (self.last.end..self.last.end, "the end of the input".into()),
        };
        ParseError::new(self.text, span, format!("expected {what}, found {found}"))
    }

    fn number(
        &mut self,
        what: impl Display,
        range: RangeInclusive<u32>,
    ) -> Result<u32, ParseError> {
        let item = self.next();
        let number = item.and_then(|item| item.parse().ok());
        number
            .filter(|number| range.contains(number))
            .ok_or_else(|| {
                let (low, high) = range.into_inner();
                self.expected(
                    format_args!("{what} (a whole number, {low} to {high})"),
                    item,
                )
            })
    }

    fn teams(&mut self, count: u32) -> Result<Vec<[Skill; 2]>, ParseError> {
        let mut teams = Vec::new();
        for team in 1..=count {
            self.note_odd_line(team);
            let mut skills = [0; 4];
            for (index, skill) in skills.iter_mut().enumerate() {
                let number = index + 1;
                *skill = self
                    .number(format_args!("skill {number} of team {team}"), ANY)
                    .map_err(|error| {
                        self.blame_teams(error.with_hint(format!(
                            "the input declares {count} teams, with four numbers each"
                        )))
                    })?;
            }
            let [a1, b1, a2, b2] = skills;
            teams.push([Skill::new(a1, b1), Skill::new(a2, b2)]);
        }
        Ok(teams)
    }

    fn cards(&mut self, count: u32) -> Result<Vec<(&'a str, u32)>, ParseError> {
        let declared = |error: ParseError| {
            error.with_hint(format!(
                "the input declares {count} cards, each a word without spaces and then a number"
            ))
        };
        let mut cards = Vec::new();
        for card in 1..=count as usize {
            let Some(word) = self.next() else {
                return Err(declared(self.expected(format_args!("card {card}"), None)));
            };
            check_card(card, word).map_err(|error| {
                ParseError::new(self.text, self.last.clone(), error.to_string())
            })?;
            let complexity = self.number(format_args!("the complexity of {}", quoted(word)), ANY);
            cards.push((word, complexity.map_err(declared)?));
        }
        match self.next() {
            Some(extra) => Err(declared(self.expected("the end of the input", Some(extra)))),
            None => Ok(cards),
        }
    }

    /// Looks at the line on which `team` begins. It looks no more once a line is odd, so a text
    /// that is all one line is not read once for each team.
    fn note_odd_line(&mut self, team: u32) {
        if self.odd_team.is_none() {
            let rest = self.text[self.last.end..].trim_start_matches(is_space);
            let line = rest.split(['\n', '\r']).next().unwrap_or(rest);
            if items_of(line).count() != 4 {
                self.odd_team = Some((team, line));
            }
        }
    }

    /// Points from a fault back to an odd team line before it.
    fn blame_teams(&self, error: ParseError) -> ParseError {
        let Some((team, line)) = self.odd_team else {
            return error;
        };
        let number = ParseError::new(self.text, span_of(self.text, line), "").line();
        if line.is_empty() || number >= error.line() {
            return error;
        }
        let found = items_of(line).count();
        error.with_hint(format!(
            "line {number} should hold team {team}'s four skills, but holds {found}"
        ))
    }
}

fn items_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|item| !item.is_empty())
}
