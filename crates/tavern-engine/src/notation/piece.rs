//! A stretch of the text that knows its place, and the words and numbers at its start.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use sim_core::text::{ParseError, Warnings, quoted};

use crate::CardError;

const MINUS: [char; 7] = ['-', '‐', '‑', '‒', '–', '—', '−'];

/// White space, and the invisible marks that editors and web pages leave behind.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

/// What people add to a name or leave out of it without meaning another name.
pub(super) fn is_idle_mark(c: char) -> bool {
    is_blank(c) || MINUS.contains(&c) || ",.;:_'’‘`´\"“”\u{ad}".contains(c)
}

pub(super) fn did_you_mean(error: ParseError, suggestion: Option<&str>) -> ParseError {
    match suggestion {
        Some(name) => error.with_hint(format!("did you mean {}?", quoted(name))),
        None => error,
    }
}

/// Part of one line, with no blanks at either end. The `take` methods remove what they match from
/// its start, and leave it alone if nothing matches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece<'t> {
    text: &'t str,
    start: usize,
    end: usize,
}

impl<'t> Piece<'t> {
    pub(super) fn new(text: &'t str, span: Range<usize>) -> Self {
        let kept = text[span.clone()].trim_end_matches(is_blank);
        let end = span.start + kept.len();
        let start = end - kept.trim_start_matches(is_blank).len();
        Self { text, start, end }
    }

    /// The lines that are not blank.
    pub(super) fn lines(text: &'t str) -> impl Iterator<Item = Self> {
        let mut next = 0;
        let lines = text.split(['\n', '\r']).map(move |line| {
            let start = next;
            next += line.len() + 1;
            Self::new(text, start..start + line.len())
        });
        lines.filter(|line| !line.is_empty())
    }

    pub(super) fn as_str(self) -> &'t str {
        &self.text[self.start..self.end]
    }

    /// Where it begins in the whole text.
    pub(super) fn start(self) -> usize {
        self.start
    }

    pub(super) fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The first `length` bytes.
    pub(super) fn head(self, length: usize) -> Self {
        Self::new(self.text, self.start..self.start + length)
    }

    /// From the start of this piece to the start of `rest`, which is what a `take` left of it.
    pub(super) fn before(self, rest: Self) -> Self {
        Self::new(self.text, self.start..rest.start)
    }

    fn skip(&mut self, length: usize) {
        *self = Self::new(self.text, self.start + length..self.end);
    }

    /// Drops these characters, and blanks among them, from the end.
    pub(super) fn without_trailing(self, marks: &[char]) -> Self {
        let dropped = |c| is_blank(c) || marks.contains(&c);
        self.head(self.as_str().trim_end_matches(dropped).len())
    }

    pub(super) fn take_char(&mut self, wanted: &[char]) -> bool {
        let found = self.as_str().chars().next().filter(|c| wanted.contains(c));
        found.inspect(|c| self.skip(c.len_utf8())).is_some()
    }

    /// Takes `-` in any of its typographic forms.
    pub(super) fn take_dash(&mut self) -> bool {
        self.take_char(&MINUS)
    }

    /// Takes everything up to the next comma, and drops the comma.
    pub(super) fn take_item(&mut self) -> Self {
        let item = self.take_until(|c| c == ',');
        self.take_char(&[',']);
        item
    }

    /// The items between commas that are not empty.
    pub(super) fn items(mut self) -> impl Iterator<Item = Self> {
        let items = std::iter::from_fn(move || (!self.is_empty()).then(|| self.take_item()));
        let items = items.map(|item| item.without_trailing(&['.', ';']));
        items.filter(|item| !item.is_empty())
    }

    /// What is before the first `mark`, and what is after it.
    pub(super) fn split_at(mut self, mark: char) -> Option<(Self, Self)> {
        let before = self.take_until(|c| c == mark);
        self.take_char(&[mark]).then_some((before, self))
    }

    /// Takes everything up to the next blank, comma, colon or plus sign.
    pub(super) fn take_token(&mut self) -> Self {
        self.take_until(|c| is_blank(c) || matches!(c, ',' | ':' | '+'))
    }

    fn take_until(&mut self, is_end: impl Fn(char) -> bool) -> Self {
        let length = self.as_str().find(is_end).unwrap_or(self.as_str().len());
        let taken = self.head(length);
        self.skip(length);
        taken
    }

    /// Takes `word`, which is in lower case, whatever its case and inner punctuation, unless more
    /// letters follow at once.
    pub(super) fn take_word(&mut self, word: &str) -> bool {
        let mut rest = self.as_str();
        for (number, letter) in word.chars().filter(char::is_ascii_lowercase).enumerate() {
            if number > 0 {
                rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
            }
            match rest.strip_prefix([letter, letter.to_ascii_uppercase()]) {
                Some(after) => rest = after,
                None => return false,
            }
        }
        let is_whole = !rest.starts_with(char::is_alphabetic);
        if is_whole {
            self.skip(self.as_str().len() - rest.len());
        }
        is_whole
    }

    pub(super) fn has_sign(mut self) -> bool {
        self.take_dash() || self.take_char(&['+'])
    }

    /// Takes a whole number with an optional sign. One too long for an `i64` saturates.
    pub(super) fn take_integer(&mut self) -> Option<i64> {
        let mut rest = *self;
        let is_negative = rest.take_dash();
        if !is_negative {
            rest.take_char(&['+']);
        }
        let digits = rest.take_until(|c| !c.is_ascii_digit());
        if digits.is_empty() {
            return None;
        }
        *self = rest;
        let size = digits.as_str().parse().unwrap_or(i64::MAX);
        Some(if is_negative { -size } else { size })
    }

    /// Takes a whole number that must be there, and in `range`.
    pub(super) fn take_number(
        &mut self,
        what: &str,
        range: RangeInclusive<i64>,
    ) -> Result<i64, ParseError> {
        let whole = *self;
        let found = match self.take_integer() {
            Some(number) if range.contains(&number) => return Ok(number),
            Some(_) => whole.before(*self),
            None => whole,
        };
        let (least, most) = range.into_inner();
        Err(found.expected(&format!("{what} from {least} to {most}")))
    }

    /// Fails unless only closing punctuation is left.
    pub(super) fn finish(self) -> Result<(), ParseError> {
        if self.without_trailing(&[',', ';', '.', ':']).is_empty() {
            Ok(())
        } else {
            Err(self.expected("the end of the line"))
        }
    }

    pub(super) fn error(self, message: impl Into<String>) -> ParseError {
        ParseError::new(self.text, self.start..self.end, message)
    }

    pub(super) fn warn(self, warnings: &mut Warnings, message: impl Display, hint: &str) {
        warnings.add(self.start..self.end, message, Some(hint));
    }

    pub(super) fn expected(self, what: &str) -> ParseError {
        let found = match self.as_str() {
            "" => "nothing".to_owned(),
            found => quoted(found),
        };
        self.error(format!("expected {what}, found {found}"))
    }

    pub(super) fn unknown(self, noun: &str, suggestion: Option<&str>) -> ParseError {
        let error = self.error(format!("unknown {noun} {}", quoted(self.as_str())));
        did_you_mean(error, suggestion)
    }

    /// The card set's complaint about this piece.
    pub(super) fn refused(self, error: &CardError) -> ParseError {
        did_you_mean(self.error(&*error.0.message), error.suggestion())
    }
}
