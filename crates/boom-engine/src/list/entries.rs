//! The texts found in a list of any format, and which of them are its cards.

use std::borrow::Cow;
use std::collections::BTreeMap;

use sim_core::text::{ParseError, Warnings, quoted};

use crate::limits::MAX_CARDS;
use crate::text::{fold, is_space, span_of};

/// Room for the largest deck with a few columns beside it.
const MAX_ENTRIES: usize = 10 * MAX_CARDS;

/// How deep lists and records may lie within each other.
const MAX_DEPTH: usize = 16;

/// Whether a column or a key of this name holds cards.
pub(super) fn names_cards(name: &str) -> bool {
    let name = name.trim_matches(is_space).to_ascii_lowercase();
    let singular = name.strip_suffix('s').unwrap_or(&name);
    matches!(singular, "word" | "card" | "phrase" | "term")
}

pub(super) fn is_number(text: &str) -> bool {
    let in_number = |c: char| c.is_numeric() || is_space(c) || ".,+-%".contains(c);
    text.chars().all(in_number)
}

pub(super) struct Card<'a> {
    pub(super) text: Cow<'a, str>,
    /// The part of the list that it was read from.
    pub(super) source: &'a str,
}

/// Where a value lies in its document.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The column, or the nearest key above the value.
    pub(super) column: Option<usize>,
    /// Whether it is an item of a list, and not a field of a record.
    pub(super) is_item: bool,
}

impl Place {
    pub(super) const ITEM: Self = Self {
        column: None,
        is_item: true,
    };
}

pub(super) struct Entries<'a> {
    text: &'a str,
    entries: Vec<(Card<'a>, Place)>,
    columns: Vec<String>,
    keys: BTreeMap<String, usize>,
}

impl<'a> Entries<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            text,
            entries: Vec::new(),
            columns: Vec::new(),
            keys: BTreeMap::new(),
        }
    }

    /// The place of a record's field under this key.
    pub(super) fn field(&mut self, key: &str) -> Place {
        let column = *self.keys.entry(key.to_owned()).or_insert_with(|| {
            self.columns.push(key.to_owned());
            self.columns.len() - 1
        });
        Place {
            column: Some(column),
            is_item: false,
        }
    }

    /// The place of a cell in this column of a table. A column is named by its first cell's `name`.
    pub(super) fn cell(&mut self, column: usize, name: Option<&str>) -> Place {
        if column == self.columns.len() {
            let name = name.filter(|name| !name.is_empty());
            (self.columns).push(name.map_or_else(|| (column + 1).to_string(), str::to_owned));
        }
        Place {
            column: Some(column),
            is_item: false,
        }
    }

    /// Adds a value, unless it is blank, and returns whether it did.
    pub(super) fn push(
        &mut self,
        text: impl Into<Cow<'a, str>>,
        source: &'a str,
        place: Place,
    ) -> Result<bool, ParseError> {
        let text = text.into();
        if text.chars().all(is_space) {
            return Ok(false);
        }
        if self.entries.len() == MAX_ENTRIES {
            let message = format!("expected at most {MAX_CARDS} cards and {MAX_ENTRIES} values");
            return Err(self.error(source, message + ", found more"));
        }
        self.entries.push((Card { text, source }, place));
        Ok(true)
    }

    /// [`push`](Self::push), for a document in which an empty item is no mere blank line.
    pub(super) fn push_value(
        &mut self,
        text: impl Into<Cow<'a, str>>,
        source: &'a str,
        place: Place,
        warnings: &mut Warnings,
    ) -> Result<(), ParseError> {
        let is_card =
            place.is_item || (place.column).is_some_and(|c| names_cards(&self.columns[c]));
        if !self.push(text, source, place)? && is_card {
            warnings.add(span_of(self.text, source), "an empty item is dropped", None);
        }
        Ok(())
    }

    pub(super) fn check_depth(&self, depth: usize, source: &str) -> Result<(), ParseError> {
        if depth < MAX_DEPTH {
            return Ok(());
        }
        let message = format!("expected lists at most {MAX_DEPTH} deep, found a deeper one");
        Err(self.error(source, message))
    }

    pub(super) fn error(&self, source: &str, message: impl Into<String>) -> ParseError {
        ParseError::new(self.text, span_of(self.text, source), message)
    }

    /// Picks the cards, and warns once of each column that is left out.
    pub(super) fn into_cards(
        self,
        wanted: Option<&str>,
        warnings: &mut Warnings,
    ) -> Result<Vec<Card<'a>>, ParseError> {
        if wanted.is_none() && self.is_dictionary() {
            return Ok(self.into_keys(warnings));
        }
        let chosen = match wanted {
            Some(wanted) => Some(self.find_column(wanted)?),
            None => self.likeliest_column(),
        };
        let (mut cards, mut dropped) = (Vec::new(), BTreeMap::new());
        for (card, place) in self.entries {
            if chosen.map_or(place.is_item, |_| place.column == chosen) {
                cards.push(card);
            } else {
                dropped.entry(place.column).or_insert((card, 0)).1 += 1;
            }
        }
        for (column, (first, count)) in dropped {
            let (span, first) = (span_of(self.text, first.source), quoted(&first.text));
            let values = match count {
                1 => first,
                _ => format!("{first} and {} more", count - 1),
            };
            let Some(column) = column else {
                warnings.add(
                    span,
                    format_args!("dropped outside the column: {values}"),
                    None,
                );
                continue;
            };
            let name = quoted(&self.columns[column]);
            let message = format!("dropped under column {name}: {values}");
            let hint = format!("if these are the cards, pass --column {}", column + 1);
            // Whoever has named a column knows how to name another.
            warnings.add(span, message, wanted.is_none().then_some(&hint));
        }
        Ok(cards)
    }

    /// Whether this is one record like `{"kite": 1, "echo": 3}`, whose keys are the cards.
    fn is_dictionary(&self) -> bool {
        let mut places = self.entries.iter().map(|(_, place)| place).enumerate();
        (self.keys.len() > 1 && self.keys.len() == self.entries.len())
            && places.all(|(index, place)| place.column == Some(index) && !place.is_item)
            && !self.columns.iter().any(|name| names_cards(name))
    }

    fn into_keys(self, warnings: &mut Warnings) -> Vec<Card<'a>> {
        let span = span_of(self.text, self.entries[0].0.source);
        warnings.add(
            span,
            "the keys are the cards, and their values are dropped",
            None,
        );
        let card = |(key, (value, _)): (String, (Card<'a>, Place))| Card {
            text: key.into(),
            ..value
        };
        self.columns
            .into_iter()
            .zip(self.entries)
            .map(card)
            .collect()
    }

    fn find_column(&self, wanted: &str) -> Result<usize, ParseError> {
        let folded = fold(wanted);
        let by_name = self.columns.iter().position(|name| fold(name) == folded);
        let by_number = || (0..self.columns.len()).find(|place| wanted.parse() == Ok(place + 1));
        by_name.or_else(by_number).ok_or_else(|| {
            let names = Vec::from_iter(self.columns.iter().take(10).map(|name| quoted(name)));
            let found = match names.is_empty() {
                true => "no columns".to_owned(),
                false => names.join(", "),
            };
            let message = format!("expected a column {}, found {found}", quoted(wanted));
            ParseError::new(self.text, 0..0, message)
        })
    }

    /// A column that is named for cards; else `None`, for the items of all lists, if there are any;
    /// else the first column that is not all numbers.
    fn likeliest_column(&self) -> Option<usize> {
        let columns = || self.entries.iter().filter_map(|(_, place)| place.column);
        let named = Vec::from_iter(self.columns.iter().map(|name| names_cards(name)));
        let worded = self
            .entries
            .iter()
            .filter(|(card, _)| !is_number(&card.text));
        match columns().find(|&column| named[column]) {
            None if self.entries.iter().any(|(_, place)| place.is_item) => None,
            // A column that is named for cards but is empty means that there are none.
            None if named.contains(&true) => named.iter().position(|&named| named),
            None => (worded.filter_map(|(_, place)| place.column).min()).or(columns().min()),
            named => named,
        }
    }
}
