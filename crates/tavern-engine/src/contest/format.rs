//! The contest's input format.

use std::fmt;
use std::iter::Peekable;
use std::str::FromStr;

use sim_core::text::{ParseError, quoted};
use sim_core::{BySide, Side};
use smallvec::SmallVec;

use super::Contest;
use crate::MAX_MINIONS;

const MAX_TYPE: u32 = 3;

impl Contest {
    /// Reads a seed, then a line for each player: a count, and that many minion types.
    ///
    /// Blank lines, extra spaces, `#` comments and a byte-order mark change nothing, and the whole
    /// input may be on one line.
    ///
    /// # Errors
    ///
    /// If a number is missing, left over or out of range.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let lines = || {
            let all = text
                .split(['\n', '\r'])
                .map(|line| line.split('#').next().unwrap_or(line));
            all.filter(|line| words(line).next().is_some())
        };
        let mut reader = Reader {
            text,
            is_one_line: lines().nth(1).is_none(),
            lines: lines(),
            words: words(&text[..0]).peekable(),
            last: &text[..0],
        };
        reader.next_line();
        let seed = reader.number("a seed", u32::MAX)?;
        reader.end_line("the end of the line after the seed")?;
        let rows = BySide::new(reader.row("first")?, reader.row("second")?);
        match reader.words.next() {
            Some(extra) => Err(reader.unexpected("the end of the input", extra)),
            None => Ok(Self { seed, rows }),
        }
    }
}

type Words<'t> = std::iter::Filter<std::str::Split<'t, fn(char) -> bool>, fn(&&str) -> bool>;

fn words(line: &str) -> Words<'_> {
    let is_gap: fn(char) -> bool =
        |c| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}');
    line.split(is_gap).filter(|word| !word.is_empty())
}

struct Reader<'t, L> {
    text: &'t str,
    is_one_line: bool,
    lines: L,
    /// What is left of the current line.
    words: Peekable<Words<'t>>,
    last: &'t str,
}

impl<'t, L: Iterator<Item = &'t str>> Reader<'t, L> {
    fn next_line(&mut self) {
        if let Some(line) = self.lines.next() {
            self.words = words(line).peekable();
        }
    }

    fn end_line(&mut self, expected: &str) -> Result<(), ParseError> {
        if !self.is_one_line {
            if let Some(extra) = self.words.next() {
                return Err(self.unexpected(expected, extra));
            }
            self.next_line();
        }
        Ok(())
    }

    fn row(&mut self, player: &str) -> Result<SmallVec<[u8; MAX_MINIONS]>, ParseError> {
        let count = self.number(
            &format!("the {player} player's count of minions"),
            MAX_MINIONS as u32,
        )?;
        let stated = self.last;
        let mut row = SmallVec::new();
        for found in 0..count {
            if self.words.peek().is_none() {
                let message =
                    format!("expected as many minion types as the count, {count}, found {found}");
                return Err(self.error(stated, message));
            }
            row.push(self.number("a minion type", MAX_TYPE)? as u8);
        }
        self.end_line(&format!("the end of the line, since its count is {count}"))?;
        Ok(row)
    }

    fn number(&mut self, what: &str, most: u32) -> Result<u32, ParseError> {
        let expected = format!("{what} from 0 to {most}");
        let Some(word) = self.words.next() else {
            let message = format!("expected {expected}, found the end of the input");
            return Err(self.error(&self.last[self.last.len()..], message));
        };
        self.last = word;
        let number = word.parse().ok().filter(|&number| number <= most);
        number.ok_or_else(|| self.unexpected(&expected, word))
    }

    fn unexpected(&self, expected: &str, word: &str) -> ParseError {
        self.error(word, format!("expected {expected}, found {}", quoted(word)))
    }

    /// `part` is a slice of the text.
    fn error(&self, part: &str, message: String) -> ParseError {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        ParseError::new(self.text, start..start + part.len(), message)
    }
}

impl FromStr for Contest {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text)
    }
}

impl fmt::Display for Contest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.seed)?;
        for side in Side::BOTH {
            write!(f, "{}", self.rows[side].len())?;
            self.rows[side]
                .iter()
                .try_for_each(|card| write!(f, " {card}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
