//! What this crate's text formats share.

use std::fmt::Display;
use std::ops::Range;

use sim_core::text::ParseError;

use crate::SetupError;
use crate::error::within;

/// White space, and the invisible marks that editors leave: a byte-order mark, a zero-width space
/// and DOS's end of file.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Where `part`, which is a slice of `text`, lies in it.
pub(crate) fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

pub(crate) fn check_size(text: &str, max_bytes: usize) -> Result<(), ParseError> {
    if text.len() <= max_bytes {
        return Ok(());
    }
    let message = format!("expected at most {max_bytes} bytes, found {}", text.len());
    Err(ParseError::new(text, 0..0, message))
}

/// Checks a card or a name. One that is blank has a length of 0.
pub(crate) fn check_length(what: impl Display, text: &str, most: usize) -> Result<(), SetupError> {
    let blank = text.chars().all(is_space);
    let length = if blank { 0 } else { text.chars().count() };

    within(
        format_args!("the length of {what}"),
        length,
        1..=most as u64,
    )
}
