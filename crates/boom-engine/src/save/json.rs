//! JSON whose faults have a place.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use sim_core::text::ParseError;

use crate::text::{json_error, span_of};

pub(super) fn read<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    let json = without_mark(text);
    serde_json::from_str(json).map_err(|error| json_error(text, json, &error, "damaged save"))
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
