//! Matchups and boards as users give them: as text, or as dicts.

use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};
use tavern_engine::data::{BoardData, from_json};
use tavern_engine::notation::{parse_boards, rules_name};
use tavern_engine::{Board, ParseError};
use tavern_live::{Entry, Format, Input, NamedSet, ReadError};

use crate::convert::{dump, type_error};
use crate::error::Fault;

/// An input, which is read without the GIL.
pub(crate) struct Source {
    text: String,
    /// Whether it was a dict, whose faults have a key but no line.
    is_data: bool,
}

/// What was read from a source, with its set and the warnings about it.
pub(crate) struct Read<T> {
    pub(crate) items: Vec<T>,
    pub(crate) set: NamedSet,
    pub(crate) warnings: Vec<Fault>,
}

/// How many matchups a text may hold.
#[derive(Clone, Copy)]
pub(crate) enum Holds {
    One,
    Many,
}

impl Source {
    /// `expected` says what the caller takes, for the error about any other type.
    pub(crate) fn new(source: &Bound<'_, PyAny>, expected: &str) -> PyResult<Self> {
        let (text, is_data) = match source.cast::<PyString>() {
            Ok(text) => (text.to_str()?.to_owned(), false),
            Err(_) if source.cast::<PyMapping>().is_ok() => (dump(source)?, true),
            Err(_) => return Err(type_error(expected, source)),
        };
        Ok(Self { text, is_data })
    }

    /// Its matchups, read with `cards` or else with the set that it asks for.
    pub(crate) fn matchups(
        &self,
        cards: Option<&NamedSet>,
        holds: Holds,
        lenient: bool,
    ) -> Result<Read<Entry>, Fault> {
        let input = Input::new(&self.text).map_err(|error| self.fault(error))?;
        let (set, mut warnings) = self.choose_set(&input, cards)?;
        let entries = match holds {
            Holds::One => input.matchup(&set).map(|entry| vec![entry]),
            Holds::Many => input.matchups(&set),
        };
        let mut items = entries.map_err(|error| {
            let other = input.other_set(&set, &error);
            self.fault(error).with_other_set(other)
        })?;
        if !lenient {
            items = items
                .into_iter()
                .map(Entry::strict)
                .collect::<Result<_, _>>()?;
        }
        let doubts = items.iter().flat_map(|entry| entry.scenario().warnings());
        warnings.extend(doubts.map(|doubt| ParseError::from(doubt.clone()).into()));
        Ok(Read {
            items,
            set,
            warnings,
        })
    }

    /// Its single boards, each with its weight.
    pub(crate) fn boards(&self, cards: Option<&NamedSet>) -> Result<Read<(Board, f64)>, Fault> {
        let text = &self.text;
        if Format::of(text) != Format::Notation {
            let set = cards.cloned().unwrap_or_default();
            let data: BoardData = from_json(text).map_err(|error| self.fault(error))?;
            let board = data.to_board(set.cards()).map_err(|error| {
                let other = set.other(|cards| data.to_board(cards).is_ok());
                self.fault(error.locate(text)).with_other_set(other)
            })?;
            return Ok(Read {
                items: vec![(board, 1.0)],
                set,
                warnings: Vec::new(),
            });
        }
        let (set, mut warnings) = self.choose_set(&Input::new(text)?, cards)?;
        let boards = parse_boards(text, set.cards()).map_err(|error| {
            let other = set.other_for_notation(text, &error, parse_boards);
            Fault::from(error).with_other_set(other)
        })?;
        let doubts = boards.iter().flat_map(|board| board.warnings());
        warnings.extend(doubts.map(|doubt| ParseError::from(doubt.clone()).into()));
        let items = boards
            .iter()
            .map(|it| (it.board().clone(), it.weight()))
            .collect();
        Ok(Read {
            items,
            set,
            warnings,
        })
    }

    /// The caller's set comes before the input's own, with a warning if a `rules` line differs.
    fn choose_set(
        &self,
        input: &Input<'_>,
        cards: Option<&NamedSet>,
    ) -> Result<(NamedSet, Vec<Fault>), Fault> {
        let Some(cards) = cards else {
            return Ok((input.set().map_err(|error| self.fault(error))?, Vec::new()));
        };
        let is_other = |_: &_| !input.set().is_ok_and(|own| own.name() == cards.name());
        let warning = rules_name(&self.text).filter(is_other).map(|(_, span)| {
            let message = format!("the text is for another set than {}", cards.name());
            ParseError::new(&self.text, span, message).into()
        });
        Ok((cards.clone(), Vec::from_iter(warning)))
    }

    fn fault(&self, error: impl Into<ReadError>) -> Fault {
        match Fault::from(error.into()) {
            fault if self.is_data => fault.without_line(),
            fault => fault,
        }
    }
}

impl<T> Read<T> {
    /// Gives the warnings, and then the items and their set.
    pub(crate) fn warn(self, py: Python<'_>) -> PyResult<(Vec<T>, NamedSet)> {
        self.warnings.into_iter().try_for_each(|it| it.warn(py))?;
        Ok((self.items, self.set))
    }

    /// Says in each warning which item of a list the source was.
    pub(crate) fn in_item(mut self, index: usize) -> Self {
        self.warnings = self
            .warnings
            .into_iter()
            .map(|it| it.in_item(index))
            .collect();
        self
    }
}
