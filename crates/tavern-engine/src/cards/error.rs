//! Faults in a card set, and names that it lacks.

use std::fmt;

use sim_core::text::{printable, quoted};

use crate::names;

/// What a set holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Tribe,
    Card,
    Attachment,
    HeroPower,
}

impl Item {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Item::Tribe => "tribe",
            Item::Card => "card",
            Item::Attachment => "attachment",
            Item::HeroPower => "hero power",
        }
    }
}

/// A card set that cannot be built, or a name that a set does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct CardError(pub(crate) Box<Fault>);

/// A fault, with enough of its place for a loader to point at it in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(crate) message: String,
    pub(crate) suggestion: Option<String>,
    pub(crate) item: Option<(Item, String)>,
    /// The ability's number from 0, and whether it is one of the card's golden abilities.
    pub(crate) ability: Option<(usize, bool)>,
    /// The key of the card language that is at fault, within the ability or else the item.
    pub(crate) key: Option<&'static str>,
}

impl CardError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Fault {
            message: message.into(),
            suggestion: None,
            item: None,
            ability: None,
            key: None,
        }))
    }

    pub(crate) fn unknown<'a>(
        noun: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let mut error = Self::new(format!("unknown {noun} {}", quoted(name)));
        error.0.suggestion = names::nearest(name, known).map(str::to_owned);
        error
    }

    /// Names the key at fault, unless a nearer one is named already.
    pub(crate) fn at_key(mut self, key: &'static str) -> Self {
        self.0.key.get_or_insert(key);
        self
    }

    pub(crate) fn in_ability(mut self, number: usize, golden: bool) -> Self {
        self.0.ability = Some((number, golden));
        self
    }

    pub(crate) fn in_item(mut self, item: Item, name: &str) -> Self {
        self.0.item = Some((item, name.to_owned()));
        self
    }

    /// The known name that an unknown one most likely meant.
    pub fn suggestion(&self) -> Option<&str> {
        self.0.suggestion.as_deref()
    }
}

impl Fault {
    /// The message, after the item and the ability that it is about.
    pub(crate) fn describe(&self) -> String {
        let message = printable(&self.message);
        let Some((item, name)) = &self.item else {
            return message.to_string();
        };
        let (noun, name) = (item.noun(), quoted(name));
        match self.ability {
            Some((number, golden)) => {
                let golden = if golden { "golden " } else { "" };
                format!("{noun} {name}, {golden}ability {}: {message}", number + 1)
            }
            None => format!("{noun} {name}: {message}"),
        }
    }
}

impl fmt::Display for CardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.describe())?;
        match self.suggestion() {
            Some(name) => write!(f, " (did you mean {}?)", quoted(name)),
            None => Ok(()),
        }
    }
}
