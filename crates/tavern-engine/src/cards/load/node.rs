//! TOML values that know their place, read as the types that the language expects.

use std::ops::Range;

use sim_core::text::{ParseError, quoted};
use smallvec::SmallVec;
use toml::Spanned;
use toml::de::DeValue;

use crate::cards::Shelf;
use crate::names;

const MAX_DEPTH: u8 = 8;

pub(super) type Parsed<T> = Result<T, ParseError>;

/// A value, with the key that it stands under.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) text: &'a str,
    pub(super) key: &'a str,
    pub(super) value: &'a Spanned<DeValue<'a>>,
    pub(super) declared: &'a Declared,
    /// How many steps, filters and amounts it is inside.
    pub(super) depth: u8,
}

/// The names that a set declares, which decide what some words mean.
#[derive(Default)]
pub(super) struct Declared {
    pub(super) keywords: Shelf<String>,
    pub(super) keyword_names: std::sync::Arc<[String]>,
    pub(super) counters: Shelf<String>,
    pub(super) signals: Shelf<String>,
}

/// An error for a word that is not among `known`, with the nearest of them, or else all.
pub(super) fn unknown<'k>(
    text: &str,
    span: Range<usize>,
    message: String,
    typed: &str,
    known: impl Iterator<Item = &'k str> + Clone,
) -> ParseError {
    let hint = match names::misspelt(typed, known.clone()) {
        Some(name) => did_you_mean(name),
        None => format!("expected one of: {}", known.collect::<Vec<_>>().join(", ")),
    };
    ParseError::new(text, span, message).with_hint(hint)
}

pub(super) fn did_you_mean(name: &str) -> String {
    format!("did you mean {}?", quoted(name))
}

impl<'a> Node<'a> {
    pub(super) fn get(self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    /// Its place in the text, where a closing quote may be longer than the one that TOML was given.
    pub(super) fn span(self) -> Range<usize> {
        let Range { start, end } = self.value.span();
        let end = (end..self.text.len()).find(|&at| self.text.is_char_boundary(at));
        start..end.unwrap_or(self.text.len())
    }

    pub(super) fn error(self, message: impl Into<String>) -> ParseError {
        ParseError::new(self.text, self.span(), message)
    }

    pub(super) fn expected(self, what: &str) -> ParseError {
        let found = match self.get() {
            DeValue::String(text) => quoted(text),
            DeValue::Array(items) => format!("a list of {}", items.len()),
            DeValue::Table(_) => "a table".to_owned(),
            _ => {
                let written = self.text.get(self.value.span()).unwrap_or_default();
                quoted(written).trim_matches('"').to_owned()
            }
        };
        self.error(format!(
            "expected `{}` to be {what}, found {found}",
            self.key
        ))
    }

    pub(super) fn string(self) -> Parsed<&'a str> {
        (self.get().as_str()).ok_or_else(|| self.expected("text in quotes"))
    }

    /// Text that is matched without its punctuation, so a sign that negates it would be lost.
    pub(super) fn unsigned_text(self) -> Parsed<&'a str> {
        let text = self.string()?;
        if text
            .trim_start()
            .starts_with(['-', '–', '−', '!', '~', '^'])
        {
            let hint = "for the opposite, use `lacks`, `lose` or a negative `amount`";
            return Err(self.expected("a word with no sign").with_hint(hint));
        }
        Ok(text)
    }

    pub(super) fn boolean(self) -> Parsed<bool> {
        (self.get().as_bool()).ok_or_else(|| self.expected("true or false"))
    }

    /// A switch that has no meaning when it is off.
    pub(super) fn only_true(self) -> Parsed<()> {
        match self.get().as_bool() {
            Some(true) => Ok(()),
            _ => Err(self.expected("true, or left out")),
        }
    }

    pub(super) fn signed(self) -> Parsed<i32> {
        let number = (self.get().as_integer()).ok_or_else(|| self.expected("a whole number"))?;
        i32::from_str_radix(number.as_str(), number.radix())
            .map_err(|_| self.expected("no larger than 2147483647, either side of 0"))
    }

    pub(super) fn unsigned(self) -> Parsed<u32> {
        u32::try_from(self.signed()?).map_err(|_| self.expected("a number with no minus sign"))
    }

    /// The meaning of a word from a fixed list.
    pub(super) fn word<T: Copy>(self, noun: &str, words: &[(T, &str)]) -> Parsed<T> {
        let typed = self.unsigned_text()?;
        let known = words.iter().map(|&(_, word)| word);
        match names::position(typed, known.clone()) {
            Some(at) => Ok(words[at].0),
            None => Err(self.unknown(noun, typed, known)),
        }
    }

    pub(super) fn unknown<'k>(
        self,
        noun: &str,
        typed: &str,
        known: impl Iterator<Item = &'k str> + Clone,
    ) -> ParseError {
        let message = format!("unknown {noun} {}", quoted(typed));
        unknown(self.text, self.span(), message, typed, known)
    }

    /// The same value, as a step, a filter or an amount inside those around it.
    pub(super) fn nested(self) -> Parsed<Self> {
        match self.depth {
            MAX_DEPTH => Err(self.error(format!(
                "expected steps, filters and amounts at most {MAX_DEPTH} deep, found deeper"
            ))),
            depth => Ok(Self {
                depth: depth + 1,
                ..self
            }),
        }
    }

    /// The items of a list. Any other value is a list of one.
    pub(super) fn items(self) -> impl Iterator<Item = Node<'a>> {
        let items = match self.get() {
            DeValue::Array(items) => &items[..],
            _ => std::slice::from_ref(self.value),
        };
        items.iter().map(move |value| Node { value, ..self })
    }

    /// The entries of a table, with their keys as written. Any other value has none.
    pub(super) fn entries(self) -> impl Iterator<Item = (Range<usize>, Node<'a>)> {
        let entries = self.get().as_table().into_iter().flatten();
        entries.map(move |(key, value)| {
            let (span, key) = (key.span(), &**key.get_ref());
            (span, Node { key, value, ..self })
        })
    }

    /// The value under a key of a table, however the key is spelled.
    pub(super) fn child(self, key: &str) -> Option<Node<'a>> {
        let mut children = self.entries().map(|(_, child)| child);
        children.find(|child| names::same(child.key, key))
    }

    /// A table that may hold only `keys`. `noun` says what it is, with its article.
    pub(super) fn fields(self, noun: &'static str, keys: &[&'static str]) -> Parsed<Fields<'a>> {
        if !self.get().is_table() {
            return Err(self.expected("a table"));
        }
        let mut entries = SmallVec::<[(Range<usize>, Node<'a>); 12]>::new();
        for (span, node) in self.entries() {
            let known = keys.iter().copied();
            let Some(at) = names::position(node.key, known.clone()) else {
                let message = format!("unknown key {} in {noun}", quoted(node.key));
                return Err(unknown(self.text, span, message, node.key, known));
            };
            let key = keys[at];
            if let Some((twin, _)) = entries.iter().find(|(_, other)| other.key == key) {
                let later = std::cmp::max_by_key(span, twin.clone(), |span| span.start);
                let message = format!("expected `{key}` once in {noun}, found it twice");
                return Err(ParseError::new(self.text, later, message));
            }
            entries.push((span, Node { key, ..node }));
        }
        Ok(Fields {
            table: self,
            noun,
            entries,
        })
    }
}

/// A table whose keys are all known, each in its standard spelling and with its place.
pub(super) struct Fields<'a> {
    pub(super) table: Node<'a>,
    pub(super) noun: &'static str,
    entries: SmallVec<[(Range<usize>, Node<'a>); 12]>,
}

impl<'a> Fields<'a> {
    pub(super) fn nodes(&self) -> impl Iterator<Item = Node<'a>> {
        self.entries.iter().map(|&(_, node)| node)
    }

    pub(super) fn get(&self, key: &str) -> Option<Node<'a>> {
        self.nodes().find(|node| node.key == key)
    }

    pub(super) fn required(&self, key: &str) -> Parsed<Node<'a>> {
        let missing = || format!("expected {} to have `{key}`, found none", self.noun);
        self.get(key).ok_or_else(|| self.table.error(missing()))
    }

    pub(super) fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(Node<'a>) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub(super) fn or_default<T: Default>(
        &self,
        key: &str,
        read: impl FnOnce(Node<'a>) -> Parsed<T>,
    ) -> Parsed<T> {
        self.get(key).map_or_else(|| Ok(T::default()), read)
    }

    /// Replaces `field` with what is under `key`, if anything is.
    pub(super) fn update<T>(
        &self,
        key: &str,
        field: &mut T,
        read: impl FnOnce(Node<'a>) -> Parsed<T>,
    ) -> Parsed<()> {
        if let Some(value) = self.optional(key, read)? {
            *field = value;
        }
        Ok(())
    }

    /// Refuses `key`, if it is there, for this reason.
    pub(super) fn forbid(&self, key: &str, reason: &str) -> Parsed<()> {
        match self.entries.iter().find(|(_, node)| node.key == key) {
            Some((span, _)) => {
                let message = format!("`{key}` has no effect {reason}");
                Err(ParseError::new(self.table.text, span.clone(), message))
            }
            None => Ok(()),
        }
    }
}
