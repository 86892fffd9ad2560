//! Data that is well formed, but that a card set cannot turn into what it stands for.

use std::fmt;

use sim_core::text::{ParseError, printable, quoted};

use super::json::offset_of;
use crate::{BoardError, CardError};

/// One step of the way down to a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Name(String),
    Index(usize),
}

/// A value that the card set lacks, or that cannot fight. It prints after its key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct DataError {
    path: Vec<Key>,
    message: String,
    suggestion: Option<String>,
}

impl DataError {
    pub(super) fn new(message: impl fmt::Display) -> Self {
        Self {
            path: Vec::new(),
            message: message.to_string(),
            suggestion: None,
        }
    }

    /// The same fault, seen from the object that holds the value.
    pub(super) fn under(mut self, key: &str) -> Self {
        self.path.insert(0, Key::Name(key.to_owned()));
        self
    }

    /// The same fault, seen from the object that holds a list with the value.
    pub(super) fn in_list(mut self, key: &str, index: usize) -> Self {
        self.path.insert(0, Key::Index(index));
        self.under(key)
    }

    /// The way to the value at fault, such as `first.minions[2].card`.
    pub fn key(&self) -> String {
        let steps = self.path.iter().map(|key| match key {
            Key::Name(name) => format!(".{name}"),
            Key::Index(index) => format!("[{index}]"),
        });
        String::from_iter(steps).trim_start_matches('.').to_owned()
    }

    /// This error with its line and column in `json`, the text that the data was read from.
    pub fn locate(&self, json: &str) -> ParseError {
        let at = offset_of(&self.path, json);
        let error = ParseError::new(json, at..at, self.keyed_message()).with_key(&self.key());
        self.hint().into_iter().fold(error, ParseError::with_hint)
    }

    fn keyed_message(&self) -> String {
        match self.key().as_str() {
            "" => self.message.clone(),
            key => format!("{}: {}", printable(key), self.message),
        }
    }

    fn hint(&self) -> Option<String> {
        Some(format!(
            "did you mean {}?",
            quoted(self.suggestion.as_ref()?)
        ))
    }

    pub(super) fn of_board(error: &BoardError) -> Self {
        let fault = Self::new(&error.problem);
        match error.position() {
            Some(position) => fault.in_list("minions", position),
            None => fault,
        }
    }
}

/// Turns the card set's complaint into one about the value of `key`.
pub(super) fn refused(key: &str) -> impl Fn(CardError) -> DataError {
    move |error| DataError {
        suggestion: error.suggestion().map(str::to_owned),
        ..DataError::new(&error.0.message).under(key)
    }
}

/// Reads each item of the list at `key`.
pub(super) fn read_list<T, U>(
    key: &str,
    items: &[T],
    read: impl Fn(&T) -> Result<U, DataError>,
) -> Result<Vec<U>, DataError> {
    let read = |(index, item)| read(item).map_err(|error| error.in_list(key, index));
    items.iter().enumerate().map(read).collect()
}

impl fmt::Display for DataError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.keyed_message())?;
        self.hint().map_or(Ok(()), |hint| write!(f, " ({hint})"))
    }
}
