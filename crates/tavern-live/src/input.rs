//! A text in any of the formats, and the set that it asks for.

use std::collections::HashMap;

use serde::de::IgnoredAny;
use tavern_engine::Matchup;
use tavern_engine::data::{MatchupData, from_json};
use tavern_engine::notation::{Scenario, parse_matchup, parse_matchups, rules_name};
use tavern_engine::sim_core::text::ParseError;

use crate::{LiveSet, NamedSet, ReadError, Unsupported};

/// A way to write matchups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The [board notation](tavern_engine::notation).
    Notation,
    /// The engine's own JSON, a [`MatchupData`].
    Json,
    /// The JSON of Firestone's simulator.
    Firestone,
}

impl Format {
    /// The format of a text, told by its shape. For a faulty text it is the format whose reader
    /// says best what is wrong.
    pub fn of(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').trim_start();
        if !text.starts_with(['{', '[']) {
            return Format::Notation;
        }
        Self::of_json(text.as_bytes()).unwrap_or_else(|| match text.contains("Board\"") {
            true => Format::Firestone,
            false => Format::Json,
        })
    }

    /// The format of a whole JSON document, if its keys are those of a matchup.
    pub fn of_json(document: &[u8]) -> Option<Self> {
        let keys: HashMap<String, IgnoredAny> = serde_json::from_slice(document).ok()?;
        let has = |key| keys.contains_key(key);
        let firestone = (has("playerBoard") || has("input")).then_some(Format::Firestone);
        firestone.or((has("first") || has("second")).then_some(Format::Json))
    }
}

/// Board notation or one JSON document, whose names have not been looked up yet.
///
/// ```
/// use tavern_live::Input;
///
/// let input = Input::new("rules 2026-10\n* Harmless Bonehead\nvs\n* 2/2")?;
/// let entry = input.matchup(&input.set()?)?.strict()?;
/// assert_eq!(entry.set().name(), "2026-10");
/// assert_eq!(entry.matchup().odds().win().value(), 1.0);
/// # Ok::<(), tavern_live::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Input<'t> {
    text: &'t str,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Notation,
    Json(Box<MatchupData>),
    Firestone,
}

impl<'t> Input<'t> {
    /// A text in the format that [`Format::of`] tells.
    ///
    /// # Errors
    ///
    /// As [`in_format`](Self::in_format).
    pub fn new(text: &'t str) -> Result<Self, ReadError> {
        Self::in_format(text, Format::of(text))
    }

    /// A text in a known format.
    ///
    /// # Errors
    ///
    /// If it is a JSON list, or should be the engine's own JSON and is not.
    pub fn in_format(text: &'t str, format: Format) -> Result<Self, ReadError> {
        let start = text.trim_start_matches('\u{feff}').trim_start();
        if format != Format::Notation && start.starts_with('[') {
            let at = text.len() - start.len();
            let error = ParseError::new(text, at..at + 1, "expected a matchup, found a list");
            return Err(error
                .with_hint("give its items one by one, as `jq -c '.[]'` prints them")
                .into());
        }
        let content = match format {
            Format::Notation => Content::Notation,
            Format::Json => Content::Json(from_json(text)?),
            Format::Firestone => Content::Firestone,
        };
        Ok(Self { text, content })
    }

    /// The set that its `rules` line or key names, or else the classic one. For Firestone's JSON
    /// it is the newest live set.
    ///
    /// # Errors
    ///
    /// If it names a set that does not exist.
    pub fn set(&self) -> Result<NamedSet, ReadError> {
        let named = match &self.content {
            Content::Notation => rules_name(self.text).map(|(name, span)| {
                let placed = |error| ParseError::new(self.text, span, format!("{error}"));
                Ok(NamedSet::named(name).map_err(placed)?)
            }),
            Content::Json(data) => data.rules().map(|name| {
                NamedSet::named(name).map_err(|error| ReadError::Shape {
                    path: "rules".to_owned(),
                    message: error.to_string(),
                })
            }),
            Content::Firestone => Some(Ok(LiveSet::latest().into())),
        };
        named.unwrap_or_else(|| Ok(NamedSet::default()))
    }

    /// Its one matchup, with its names looked up in `set`. What the set does not model is played
    /// as a blank, unless [`Entry::strict`] refuses it.
    ///
    /// # Errors
    ///
    /// If the text is faulty or holds a second matchup, and for Firestone's JSON if the set is not
    /// a live one.
    pub fn matchup(&self, set: &NamedSet) -> Result<Entry, ReadError> {
        let scenario = match &self.content {
            Content::Notation => parse_matchup(self.text, set.cards())?,
            Content::Json(data) => {
                (data.to_scenario(set.cards())).map_err(|error| error.locate(self.text))?
            }
            Content::Firestone => return self.firestone(set),
        };
        Ok(Entry::new(set, scenario))
    }

    /// As [`matchup`](Self::matchup), but the notation may hold any number.
    ///
    /// # Errors
    ///
    /// At the first fault.
    pub fn matchups(&self, set: &NamedSet) -> Result<Vec<Entry>, ReadError> {
        let Content::Notation = self.content else {
            return Ok(vec![self.matchup(set)?]);
        };
        let scenarios = parse_matchups(self.text, set.cards())?.into_iter();
        Ok(scenarios.map(|it| Entry::new(set, it)).collect())
    }

    /// The name of another built-in set that it seems to be written for, given the error that
    /// reading it with `set` gave.
    pub fn other_set(&self, set: &NamedSet, error: &ReadError) -> Option<&'static str> {
        match (&self.content, error) {
            (Content::Notation, ReadError::Syntax(error)) => {
                let other = set.other_for_notation(self.text, error, parse_matchups);
                // A second matchup where one was expected is no fault of the set.
                other.filter(|_| parse_matchups(self.text, set.cards()).is_err())
            }
            (Content::Json(data), ReadError::Syntax(_)) => {
                set.other(|cards| data.to_scenario(cards).is_ok())
            }
            _ => None,
        }
    }

    fn firestone(&self, set: &NamedSet) -> Result<Entry, ReadError> {
        let live = set.live().ok_or_else(|| ReadError::Shape {
            path: String::new(),
            message: format!(
                "expected a live set with its own cards for Firestone's JSON, found {}",
                set.name()
            ),
        })?;
        let combat = live.read_firestone_leniently(self.text)?;
        let scenario = Scenario::new(combat.matchup().clone());
        Ok(Entry {
            scenario: (combat.label().into_iter()).fold(scenario, Scenario::with_label),
            set: set.clone(),
            unsupported: combat.unsupported().to_vec(),
        })
    }
}

/// One matchup of an [`Input`], with its set and what it plays as blanks.
#[derive(Clone, Debug)]
pub struct Entry {
    scenario: Scenario,
    set: NamedSet,
    unsupported: Vec<Unsupported>,
}

impl Entry {
    /// A matchup that was built from the cards of `set`.
    pub fn new(set: &NamedSet, scenario: Scenario) -> Self {
        Self {
            unsupported: set.unsupported(scenario.matchup()),
            set: set.clone(),
            scenario,
        }
    }

    /// The two boards.
    pub fn matchup(&self) -> &Matchup {
        self.scenario.matchup()
    }

    /// The matchup with its label, record and warnings.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// As [`scenario`](Self::scenario), without a copy.
    pub fn into_scenario(self) -> Scenario {
        self.scenario
    }

    /// The set that it was read with.
    pub fn set(&self) -> &NamedSet {
        &self.set
    }

    /// What it plays as blanks.
    pub fn unsupported(&self) -> &[Unsupported] {
        &self.unsupported
    }

    /// Itself, if it plays nothing as a blank.
    ///
    /// # Errors
    ///
    /// [`ReadError::Unsupported`], which lists the blanks.
    pub fn strict(self) -> Result<Self, ReadError> {
        match self.unsupported.is_empty() {
            true => Ok(self),
            false => Err(ReadError::Unsupported(self.unsupported)),
        }
    }
}
