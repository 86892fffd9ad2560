//! What a game's text formats share: errors and warnings that point at their place, and safe printing.

use std::fmt::{self, Write};
use std::ops::Range;

/// A fault in a text: where it is, what was expected and what was found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseError {
    message: String,
    hint: Option<String>,
    key: Option<Box<str>>,
    span: Range<usize>,
    line: usize,
    column: usize,
}

/// A position in a text, with its line and column.
struct Cursor<'t> {
    text: &'t str,
    at: usize,
    line: usize,
    column: usize,
}

impl<'t> Cursor<'t> {
    fn new(text: &'t str) -> Self {
        Self {
            text,
            at: 0,
            line: 1,
            column: 1,
        }
    }

    /// Moves on to `span`, which must not start before the last one, and places a message there.
    fn place(&mut self, span: Range<usize>, message: String) -> ParseError {
        let text = self.text;
        let floor = |at: usize| {
            (0..=at.min(text.len()))
                .rfind(|&at| text.is_char_boundary(at))
                .unwrap_or(0)
        };
        let start = floor(span.start);
        for (offset, c) in text[self.at..start].char_indices() {
            match c {
                '\u{feff}' if (self.line, self.column) == (1, 1) => {}
                '\n' if text[..self.at + offset].ends_with('\r') => {}
                '\n' | '\r' => (self.line, self.column) = (self.line + 1, 1),
                _ => self.column += 1,
            }
        }
        self.at = start;
        ParseError {
            message,
            hint: None,
            key: None,
            span: start..floor(span.end).max(start),
            line: self.line,
            column: self.column,
        }
    }
}

impl ParseError {
    /// A fault in the bytes `span` of `text`. The span is cut to fit the text.
    pub fn new(text: &str, span: Range<usize>, message: impl Into<String>) -> Self {
        Cursor::new(text).place(span, message.into())
    }

    /// Adds advice on how to mend the fault.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Says which value of a structured text is at fault. It is not added to the message.
    #[must_use]
    pub fn with_key(mut self, key: &str) -> Self {
        self.key = (!key.is_empty()).then(|| key.into());
        self
    }

    /// The way to the value at fault, such as `first.minions[2].card`, if that is known.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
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

/// Something in a text that was read, but perhaps not as its writer meant: it was dropped, skipped
/// or replaced. A reader collects them with [`Warnings`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(ParseError);

impl Warning {
    /// What was done, and to what.
    pub fn message(&self) -> &str {
        self.0.message()
    }

    /// How to say what was probably meant, if that is known.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint()
    }

    /// The bytes of the text that it is about.
    pub fn span(&self) -> Range<usize> {
        self.0.span()
    }

    /// The line, from 1. A line ends at `\n`, `\r\n` or `\r`.
    pub fn line(&self) -> usize {
        self.0.line()
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.0.column()
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// For a program that refuses doubtful input.
impl From<Warning> for ParseError {
    fn from(warning: Warning) -> Self {
        warning.0
    }
}

/// Collects the warnings about one text. It keeps 100, and counts the rest in one more.
///
/// ```
/// use sim_core::text::Warnings;
///
/// let mut warnings = Warnings::default();
/// warnings.add(4..7, "\"cat\" is listed twice", Some("remove one"));
/// let warnings = warnings.finish("cat\ncat\n");
/// assert_eq!(warnings[0].to_string(), "line 2, column 1: \"cat\" is listed twice (remove one)");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Warnings {
    kept: Vec<(Range<usize>, String, Option<String>)>,
    /// Where the first that was not kept is, and how many were not.
    left_out: Option<(Range<usize>, usize)>,
}

impl Warnings {
    const MAX_KEPT: usize = 100;

    /// Adds a warning about the bytes `span`, with any advice.
    pub fn add(&mut self, span: Range<usize>, message: impl fmt::Display, hint: Option<&str>) {
        if self.kept.len() < Self::MAX_KEPT {
            (self.kept).push((span, message.to_string(), hint.map(str::to_owned)));
        } else {
            self.left_out.get_or_insert((span, 0)).1 += 1;
        }
    }

    /// The warnings in the order of their places in `text`, which it reads once.
    pub fn finish(mut self, text: &str) -> Vec<Warning> {
        if let Some((span, count)) = self.left_out {
            let message = format!("further warnings are left out, from here on: {count} in all");
            self.kept.push((span, message, None));
        }
        self.kept.sort_by_key(|(span, ..)| span.start);
        let mut cursor = Cursor::new(text);
        let place = |(span, message, hint)| {
            Warning(ParseError {
                hint,
                ..cursor.place(span, message)
            })
        };
        self.kept.into_iter().map(place).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn warnings_come_in_order_with_their_places() {
        let mut warnings = Warnings::default();
        for start in [12, 3, 8, 6, 7] {
            warnings.add(start..start + 1, "odd", None);
        }
        let warnings = warnings.finish("\u{feff}aé\r\nb\rc d");
        let places = Vec::from_iter(warnings.iter().map(|w| (w.line(), w.column())));
        assert_eq!(places, [(1, 1), (1, 3), (2, 1), (2, 1), (3, 3)]);
    }

    #[test]
    fn warnings_past_the_hundredth_are_counted() {
        let mut warnings = Warnings::default();
        (0..130).for_each(|at| warnings.add(at..at, "odd", None));
        let warnings = warnings.finish(&"\n".repeat(130));
        assert_eq!((warnings.len(), warnings[100].line()), (101, 101));
        assert!(warnings[100].message().ends_with("30 in all"));
    }
}
