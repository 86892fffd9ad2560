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
    Script,
    Keyword,
    Counter,
    MinionCounter,
    Signal,
}

impl Item {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Item::Tribe => "tribe",
            Item::Card => "card",
            Item::Attachment => "attachment",
            Item::HeroPower => "hero power",
            Item::Script => "script",
            Item::Keyword => "keyword",
            Item::Counter => "counter",
            Item::MinionCounter => "minion counter",
            Item::Signal => "signal",
        }
    }

    /// The keys of a card file under which these are listed.
    pub(crate) fn lists(self) -> &'static [&'static str] {
        match self {
            Item::Tribe => &["tribes"],
            Item::Card => &["card"],
            Item::Attachment => &["attachment"],
            Item::HeroPower => &["hero-power", "passive"],
            Item::Script => &["script"],
            Item::Keyword => &["keywords"],
            Item::Counter => &["counters"],
            Item::MinionCounter => &["minion-counters"],
            Item::Signal => &["signals"],
        }
    }
}

/// What sort of fault a [`CardError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CardErrorKind {
    /// A name is not in the set.
    UnknownName,
    /// A name belongs to something else already, or to the language.
    NameTaken,
    /// A name is empty or too long.
    BadName,
    /// A number is out of its range.
    OutOfRange,
    /// There are more of something than a set, a card or a minion can hold.
    TooMany,
    /// The parts of an ability do not fit together, so it could not do what it says.
    Mismatch,
    /// A minion or a passive is of another set.
    OtherSet,
}

/// A card set that cannot be built, or a name that a set does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct CardError(pub(crate) Box<Fault>);

/// A fault, with enough of its place for a loader to point at it in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(crate) kind: CardErrorKind,
    pub(crate) message: String,
    /// The name or number at fault, as it was written.
    pub(crate) found: Option<String>,
    /// What to do about it, where no name can be suggested.
    pub(crate) advice: Option<&'static str>,
    pub(crate) suggestion: Option<String>,
    pub(crate) item: Option<(Item, String)>,
    /// The ability's number from 0, and the level whose list it is in.
    pub(crate) ability: Option<(usize, u8)>,
    /// The numbers of the steps that lead to it, from the innermost.
    pub(crate) steps: Vec<usize>,
    /// The key of the card language that is at fault, within the ability or else the item.
    pub(crate) key: Option<&'static str>,
}

impl CardError {
    pub(crate) fn new(kind: CardErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Fault {
            kind,
            found: None,
            advice: None,
            steps: Vec::new(),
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
        let mut error = Self::new(
            CardErrorKind::UnknownName,
            format!("unknown {noun} {}", quoted(name)),
        )
        .about(name);
        error.0.suggestion = names::nearest(name, known).map(str::to_owned);
        error
    }

    /// As [`unknown`](Self::unknown), where a name that is merely alike would mean something else.
    pub(crate) fn unknown_word<'a>(
        noun: &str,
        word: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let mut error = Self::unknown(noun, word, []);
        error.0.suggestion = names::misspelt(word, known).map(str::to_owned);
        error
    }

    pub(crate) fn too_many(most: usize, things: &str) -> Self {
        let message = format!("expected at most {most} {things}, found more");
        Self::new(CardErrorKind::TooMany, message)
    }

    pub(crate) fn about(mut self, found: impl ToString) -> Self {
        self.0.found = Some(found.to_string());
        self
    }

    pub(crate) fn with_advice(mut self, advice: &'static str) -> Self {
        self.0.advice = Some(advice);
        self
    }

    pub(crate) fn in_step(mut self, number: usize) -> Self {
        self.0.steps.push(number);
        self
    }

    /// Names the key at fault, in place of any that is named already.
    pub(crate) fn under_key(mut self, key: &'static str) -> Self {
        self.0.key = Some(key);
        self
    }

    /// Names the key at fault, unless a nearer one is named already.
    pub(crate) fn at_key(mut self, key: &'static str) -> Self {
        self.0.key.get_or_insert(key);
        self
    }

    pub(crate) fn in_ability(mut self, number: usize, level: u8) -> Self {
        self.0.ability = Some((number, level));
        self
    }

    pub(crate) fn in_item(mut self, item: Item, name: &str) -> Self {
        self.0.item = Some((item, name.to_owned()));
        self
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> CardErrorKind {
        self.0.kind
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
            Some((number, level)) => {
                let level = ["", "golden ", "level 3 ", "level 4 "][usize::from(level) - 1];
                format!("{noun} {name}, {level}ability {}: {message}", number + 1)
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
