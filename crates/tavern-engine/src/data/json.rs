//! Reading JSON, with the line and the key of any fault.

use std::fmt;

use serde::de::{
    DeserializeOwned, DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor,
};
use serde::{Deserialize, Deserializer};
use sim_core::text::{ParseError, printable};

use super::Version;
use super::error::Key;

/// A longer message quotes too much of its input.
const MAX_MESSAGE_CHARS: usize = 400;

#[derive(Deserialize)]
struct Versioned {
    #[serde(default, rename = "version")]
    _version: Version,
}

/// Reads one JSON document. An error has its line and column, and its message begins with the key
/// at fault.
///
/// # Errors
///
/// If the text is not JSON, is not a `T`, or is of a later format version.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    // What a later version has changed may come before the key that says so.
    read(text).map_err(|error| match read::<Versioned>(text) {
        Err(fault) if fault.1 == "version" => place(text, fault),
        _ => place(text, error),
    })
}

/// An error, and its key.
type Fault = (serde_json::Error, String);

fn without_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    let mut json = serde_json::Deserializer::from_str(without_mark(text));
    let value = serde_path_to_error::deserialize(&mut json).map_err(|error| {
        let key = error.path().to_string();
        (error.into_inner(), key)
    })?;
    json.end().map_err(|error| (error, String::new()))?;
    Ok(value)
}

fn place(text: &str, (error, key): Fault) -> ParseError {
    let (message, position) = (
        error.to_string(),
        format!(" at line {} column {}", error.line(), error.column()),
    );
    let message = message.strip_suffix(&position).unwrap_or(&message);
    // The path is "." at the top, and ends in "?" where a key itself is unreadable.
    let key = key.trim_end_matches(['.', '?']);
    let message = match key {
        "" => message.to_owned(),
        key => format!("{key}: {message}"),
    };
    let message = String::from_iter(message.chars().take(MAX_MESSAGE_CHARS));
    let at = offset(text, &error);
    ParseError::new(text, at..at, printable(&message).to_string()).with_key(key)
}

/// Where in the text the reader stopped, or for an error with no position the text's start.
fn offset(text: &str, error: &serde_json::Error) -> usize {
    let json = without_mark(text);
    let lines = json
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    text.len() - json.len() + at.min(json.trim_end().len())
}

/// Where the value at the end of `path` is, or the nearest value above it that the text has.
pub(super) fn offset_of(path: &[Key], text: &str) -> usize {
    let stops = (0..=path.len()).rev().find_map(|length| {
        let mut json = serde_json::Deserializer::from_str(without_mark(text));
        StopAt(&path[..length]).deserialize(&mut json).err()
    });
    stops.map_or(0, |error| offset(text, &error))
}

/// Reads down to a value and fails there, so that the error has the value's position.
struct StopAt<'a>(&'a [Key]);

impl<'de> DeserializeSeed<'de> for StopAt<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for StopAt<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the way to a value")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let (wanted, rest) = self
            .0
            .split_first()
            .ok_or_else(|| A::Error::custom("here"))?;
        while let Some(name) = map.next_key()? {
            match Key::Name(name) == *wanted {
                true => map.next_value_seed(StopAt(rest))?,
                false => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Some((&Key::Index(index), rest)) = self.0.split_first() else {
            return Err(A::Error::custom("here"));
        };
        for _ in 0..index {
            list.next_element::<IgnoredAny>()?;
        }
        list.next_element_seed(StopAt(rest))?;
        while list.next_element::<IgnoredAny>()?.is_some() {}
        Ok(())
    }
}
