//! A list in YAML.

use saphyr_parser::{Event, Marker, Parser, ScalarStyle};
use sim_core::text::{ParseError, Warnings};

use super::entries::{Entries, Place};
use super::plain::body;
use crate::text::{check_size, is_space, span_of};

/// The parser may hold every token of a `[...]` list at once, at about 200 bytes for each byte read.
const MAX_BYTES: usize = 1 << 20;

/// What the next value belongs to.
enum Open {
    List(Place),
    /// A record, with the place of its next value once that value's key has been read.
    Record(Option<Place>),
}

pub(super) fn read<'a>(text: &'a str, warnings: &mut Warnings) -> Result<Entries<'a>, ParseError> {
    check_size(text, MAX_BYTES)?;
    let yaml = body(text).trim_end_matches(is_space);
    // The parser counts characters, and spans count bytes.
    let offsets = Vec::from_iter(yaml.char_indices().map(|(at, _)| at as u32));
    let byte = |mark: Marker| {
        offsets
            .get(mark.index())
            .map_or(yaml.len(), |&at| at as usize)
    };
    let between = |start, end| &yaml[byte(start)..byte(end).max(byte(start))];

    let (mut entries, mut open) = (Entries::new(text), Vec::new());
    for event in Parser::new_from_str(yaml) {
        let (event, span) = event.map_err(|error| {
            let message = format!("expected a list in YAML: {}", error.info());
            entries.error(between(*error.marker(), *error.marker()), message)
        })?;
        let source = between(span.start, span.end);
        match event {
            Event::Scalar(..) | Event::Alias(_) => {}
            Event::SequenceStart(..) | Event::MappingStart(..) => {
                entries.check_depth(open.len(), source)?;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                open.pop();
                continue;
            }
            _ => continue,
        }
        let place = match (open.last_mut(), &event) {
            (Some(Open::List(place)), _) => Some(*place),
            (Some(Open::Record(next @ None)), Event::Scalar(key, ..)) => {
                *next = Some(entries.field(key));
                continue;
            }
            (Some(Open::Record(next)), _) => next.take(),
            (None, Event::Scalar(value, ..)) if is_null(value) => continue,
            (None, Event::Scalar(..)) => None,
            (None, _) => Some(Place::ITEM),
        };
        let place = place.ok_or_else(|| {
            entries.error(
                source,
                "expected a list in YAML, with \"- \" before each card",
            )
        })?;
        match event {
            Event::SequenceStart(..) => open.push(Open::List(Place {
                is_item: true,
                ..place
            })),
            Event::MappingStart(..) => open.push(Open::Record(None)),
            Event::Scalar(value, ScalarStyle::Plain, ..) if is_null(&value) => {
                entries.push_value("", source, place, warnings)?;
            }
            Event::Scalar(value, ..) => entries.push_value(value, source, place, warnings)?,
            _ => {
                let hint = "write its cards out, or put a card that begins with * in quotes";
                warnings.add(span_of(text, source), "an alias is dropped", Some(hint));
            }
        }
    }
    Ok(entries)
}

/// The word "null" is left out, as it makes a card like any other.
fn is_null(value: &str) -> bool {
    matches!(value, "" | "~")
}
