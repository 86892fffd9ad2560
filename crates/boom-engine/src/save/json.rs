//! JSON whose faults have a place.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use sim_core::text::ParseError;

use crate::text::span_of;

/// The most characters kept of a message from the JSON reader, which quotes what it found whole.
const MAX_MESSAGE_CHARS: usize = 300;

pub(super) fn read<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    let json = without_mark(text);
    serde_json::from_str(json).map_err(|error| {
        let lines = json.split_inclusive('\n');
        let before: usize = lines
            .take(error.line().saturating_sub(1))
            .map(str::len)
            .sum();
        let end = span_of(text, json).start + before + error.column();
        let whole = error.to_string();
        let (message, _place) = whole.rsplit_once(" at line ").unwrap_or((&whole, ""));
        let message: String = message.chars().take(MAX_MESSAGE_CHARS).collect();
        let start = end.saturating_sub(usize::from(error.column() > 0));
        ParseError::new(text, start..end, format!("damaged save: {message}"))
    })
}

fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// A value that is well-formed but wrong.
pub(super) struct Fault {
    /// The keys and indices that lead to it, such as `teams/0/won`.
    path: String,
    message: String,
}

impl Fault {
    pub(super) fn new(path: impl Display, message: impl Display) -> Self {
        Self {
            path: path.to_string(),
            message: message.to_string(),
        }
    }

    pub(super) fn place_in(self, text: &str) -> ParseError {
        let mut value = without_mark(text);
        for step in self.path.split('/') {
            value = child(value, step).unwrap_or(value);
        }
        let message = format!("cannot load the save: {}", self.message);
        ParseError::new(text, span_of(text, value), message)
    }
}

fn child<'a>(json: &'a str, step: &str) -> Option<&'a str> {
    let child = match step.parse::<usize>() {
        Ok(index) => *serde_json::from_str::<Vec<&RawValue>>(json)
            .ok()?
            .get(index)?,
        Err(_) => *serde_json::from_str::<BTreeMap<String, &RawValue>>(json)
            .ok()?
            .get(step)?,
    };
    Some(child.get())
}
