//! What a game's text formats share: errors that point at their place, and safe printing.

use std::fmt::{self, Write};
use std::ops::Range;

/// A fault in a text: where it is, what was expected and what was found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseError {
    message: String,
    hint: Option<String>,
    span: Range<usize>,
    line: usize,
    column: usize,
}

impl ParseError {
    /// A fault in the bytes `span` of `text`. The span is cut to fit the text.
    pub fn new(text: &str, span: Range<usize>, message: impl Into<String>) -> Self {
        let floor = |at: usize| {
            (0..=at.min(text.len()))
                .rfind(|&at| text.is_char_boundary(at))
                .unwrap_or(0)
        };
        let start = floor(span.start);
        let before = text[..start].trim_start_matches('\u{feff}');
        let line_start = before.rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        Self {
            message: message.into(),
            hint: None,
            span: start..floor(span.end).max(start),
            line: breaks + 1,
            column: before[line_start..].chars().count() + 1,
        }
    }

    /// Adds advice on how to mend the fault.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How to mend it, if that is known.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The line, from 1. A line ends at `\n`, `\r\n` or `\r`.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = printable(&self.message);
        write!(f, "line {}, column {}: {message}", self.line, self.column)?;
        match &self.hint {
            Some(hint) => write!(f, " ({})", printable(hint)),
            None => Ok(()),
        }
    }
}

/// Users' text, made safe for a terminal: control characters and those that reorder text are
/// written as escapes.
pub fn printable(text: &str) -> impl fmt::Display + '_ {
    struct Printable<'a>(&'a str);

    impl fmt::Display for Printable<'_> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            let mut safe = String::with_capacity(self.0.len());
            for c in self.0.chars() {
                let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
                if c.is_control() || reorders {
                    write!(safe, "{}", c.escape_default())?;
                } else {
                    safe.push(c);
                }
            }
            f.pad(&safe)
        }
    }

    Printable(text)
}

/// Users' text in double quotes, for an error message: [`printable`], and cut short if long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("\"{}…\"", printable(&text[..end])),
        None => format!("\"{}\"", printable(text)),
    }
}
