//! What this crate's text formats share.

use std::fmt::Display;
use std::ops::Range;

use sim_core::text::ParseError;
use unicode_normalization::UnicodeNormalization;

use crate::SetupError;
use crate::error::within;

/// The most characters kept of a message from the JSON reader, which quotes what it found whole.
const MAX_MESSAGE_CHARS: usize = 300;

/// White space, and the invisible marks that editors leave: a byte-order mark, a zero-width space
/// and DOS's end of file.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The form in which names and cards are compared.
pub(crate) fn fold(text: &str) -> String {
    String::from_iter(text.nfkc()).to_lowercase()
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

/// Places an error from reading `json`, which is a slice of `text`.
pub(crate) fn json_error(
    text: &str,
    json: &str,
    error: &serde_json::Error,
    context: &str,
) -> ParseError {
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
    ParseError::new(text, start..end, format!("{context}: {message}"))
}
