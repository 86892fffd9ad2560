//! What carries abilities besides cards: attachments, passives and scripts.

use super::card::{Numbers, numbers_with};
use super::{Ability, Step};

/// Abilities that can be added to any minion, such as `microbots`.
///
/// It has a golden form of its own, whatever its host is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Attachment {
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    pub(crate) numbers: Numbers,
    pub(crate) golden_numbers: Numbers,
    /// Tribes that its host has.
    pub(crate) tribes: Vec<String>,
    /// Whether it goes from a hero to its teammate, as that one's board enters.
    pub(crate) passes_on: bool,
    pub(crate) abilities: Vec<Ability>,
}

impl Attachment {
    /// An attachment with these abilities.
    pub fn new(name: impl Into<String>, abilities: impl IntoIterator<Item = Ability>) -> Self {
        Self {
            name: name.into(),
            id: None,
            numbers: Numbers::new(),
            golden_numbers: Numbers::new(),
            tribes: Vec::new(),
            passes_on: false,
            abilities: abilities.into_iter().collect(),
        }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The abilities.
    pub fn abilities(&self) -> &[Ability] {
        &self.abilities
    }

    /// The golden form, as an attachment of its own.
    pub fn to_golden(&self) -> Attachment {
        Self {
            id: self.id.clone(),
            tribes: self.tribes.clone(),
            passes_on: self.passes_on,
            numbers: numbers_with(&self.numbers, &self.golden_numbers).into_owned(),
            ..Self::new(
                &self.name,
                self.abilities.iter().map(|ability| ability.at_level(2)),
            )
        }
    }

    /// The id from the game's own data.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The numbers that it carries, by name, as they are unless it is given others.
    pub fn numbers(&self) -> impl Iterator<Item = (&str, i32)> {
        self.numbers
            .iter()
            .map(|(name, value)| (name.as_str(), *value))
    }
}

/// Which boards have a passive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    Stated,
    Always,
    /// Every board of a battle that can use one of its counters.
    WhenNeeded,
}

/// What a hero brings to a battle: its power, or any other passive such as a trinket or a secret.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct HeroPower {
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    pub(crate) aliases: Vec<String>,
    pub(crate) kind: Option<String>,
    pub(crate) presence: Presence,
    pub(crate) prevents_lethal: bool,
    pub(crate) numbers: Numbers,
    pub(crate) abilities: Vec<Ability>,
}

impl HeroPower {
    /// A hero power with these abilities.
    pub fn new(name: impl Into<String>, abilities: impl IntoIterator<Item = Ability>) -> Self {
        Self {
            name: name.into(),
            id: None,
            aliases: Vec::new(),
            kind: None,
            presence: Presence::Stated,
            prevents_lethal: false,
            numbers: Numbers::new(),
            abilities: abilities.into_iter().map(Ability::of_passive).collect(),
        }
    }

    /// Adds another name by which boards may call it.
    pub fn with_alias(mut self, alias: impl Into<String>) -> Self {
        self.aliases.push(alias.into());
        self
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The id from the game's own data.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// What its card file calls this kind of passive, such as `trinket`.
    pub fn kind(&self) -> Option<&str> {
        self.kind.as_deref()
    }

    /// Whether its hero survives any loss, as with Ice Block.
    pub fn prevents_lethal(&self) -> bool {
        self.prevents_lethal
    }

    /// Its own numbers, by name, as they start.
    pub fn numbers(&self) -> impl Iterator<Item = (&str, i32)> {
        self.numbers
            .iter()
            .map(|(name, value)| (name.as_str(), *value))
    }

    /// Its other names.
    pub fn aliases(&self) -> impl Iterator<Item = &str> {
        self.aliases.iter().map(String::as_str)
    }

    /// The abilities.
    pub fn abilities(&self) -> &[Ability] {
        &self.abilities
    }
}

/// Steps that any ability can call by name, such as a spell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Script {
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    /// These never change.
    pub(crate) numbers: Numbers,
    pub(crate) steps: Vec<Step>,
}
