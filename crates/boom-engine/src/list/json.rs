//! A list in JSON: one document, or one a line.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;
use sim_core::text::{ParseError, Warnings};

use super::entries::{Entries, Place};
use super::plain::body;
use crate::text::{is_space, json_error};

pub(super) fn read<'a>(text: &'a str, warnings: &mut Warnings) -> Result<Entries<'a>, ParseError> {
    let entries = Entries::new(text);
    let mut walk = Walk {
        text,
        entries,
        warnings,
    };
    let json = body(text).trim_matches(is_space);
    for document in Deserializer::from_str(json).into_iter::<&RawValue>() {
        let document = walk.check(json, document)?;
        walk.value(document.get(), Place::ITEM, 0)?;
    }
    Ok(walk.entries)
}

struct Walk<'a, 'w> {
    text: &'a str,
    entries: Entries<'a>,
    warnings: &'w mut Warnings,
}

impl<'a> Walk<'a, '_> {
    fn value(&mut self, json: &'a str, place: Place, depth: usize) -> Result<(), ParseError> {
        self.entries.check_depth(depth, json)?;
        let text = match json.as_bytes() {
            [b'[', ..] => return self.list(json, place, depth + 1),
            [b'{', ..] => return self.record(json, depth + 1),
            [b'"', ..] => self.check(json, serde_json::from_str(json))?,
            b"null" => String::new(),
            _ => json.to_owned(),
        };
        self.entries.push_value(text, json, place, self.warnings)
    }

    fn list(&mut self, json: &'a str, place: Place, depth: usize) -> Result<(), ParseError> {
        let items: Vec<&RawValue> = self.check(json, serde_json::from_str(json))?;
        let place = Place {
            is_item: true,
            ..place
        };
        (items.into_iter()).try_for_each(|item| self.value(item.get(), place, depth))
    }

    fn record(&mut self, json: &'a str, depth: usize) -> Result<(), ParseError> {
        let fields = Deserializer::from_str(json).deserialize_map(Fields);
        for (key, value) in self.check(json, fields)? {
            let place = self.entries.field(&key);
            self.value(value.get(), place, depth)?;
        }
        Ok(())
    }

    fn check<T>(&self, json: &str, result: serde_json::Result<T>) -> Result<T, ParseError> {
        result.map_err(|error| json_error(self.text, json, &error, "expected a list in JSON"))
    }
}

/// Reads an object's fields in their order. A map would lose all but one of a repeated key's.
struct Fields;

impl<'a> Visitor<'a> for Fields {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
