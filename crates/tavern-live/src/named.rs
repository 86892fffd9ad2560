//! Every built-in set under the name that selects it: the classic one, the live ones and the contest's.

use tavern_engine::sim_core::text::{ParseError, quoted};
use tavern_engine::{CardError, CardSet, Matchup, Rules};

use crate::{LiveSet, Status, Unsupported};

const CLASSIC: &str = "battlegrounds";
const NEWEST: &str = "live";
const PRESETS: [(&str, Rules); 3] = [
    (CLASSIC, Rules::BATTLEGROUNDS),
    ("described", Rules::DESCRIBED),
    ("reference", Rules::REFERENCE),
];

/// A card set with the name that `--rules` and a `rules` line give it. The default is the classic
/// set, and a clone is cheap.
///
/// ```
/// use tavern_live::NamedSet;
///
/// assert_eq!(NamedSet::default().name(), "battlegrounds");
/// assert!(NamedSet::named("2026-10")?.live().is_some());
/// # Ok::<(), tavern_live::UnknownSet>(())
/// ```
#[derive(Clone, Debug)]
pub struct NamedSet(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Preset(&'static str, CardSet),
    Live(LiveSet),
}

/// A name that no built-in set has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {}, found {}", Vec::from_iter(NamedSet::names()).join(", "), quoted(.0))]
pub struct UnknownSet(String);

impl NamedSet {
    /// Every name that [`named`](Self::named) takes. `live` stands for the newest live set.
    pub fn names() -> impl Iterator<Item = &'static str> {
        let [classic, contest @ ..] = PRESETS.map(|(name, _)| name);
        let live = LiveSet::names().chain([NEWEST]);
        [classic].into_iter().chain(live).chain(contest)
    }

    /// The set with one of the [`names`](Self::names), in any case.
    ///
    /// # Errors
    ///
    /// If no set has that name.
    pub fn named(name: &str) -> Result<Self, UnknownSet> {
        let is_it = |(known, _): &&(&str, Rules)| known.eq_ignore_ascii_case(name);
        match PRESETS.iter().find(is_it) {
            Some(&(name, rules)) => Ok(Self(Kind::Preset(name, CardSet::built_in(rules)))),
            None => (LiveSet::named(name).map(Self::from)).ok_or_else(|| UnknownSet(name.into())),
        }
    }

    /// The name that always selects it, so never `live`.
    pub fn name(&self) -> &'static str {
        match &self.0 {
            Kind::Preset(name, _) => name,
            Kind::Live(live) => live.name(),
        }
    }

    /// Whether an input needs to name no set to be read with it.
    pub fn is_default(&self) -> bool {
        self.name() == CLASSIC
    }

    /// Its cards and rules.
    pub fn cards(&self) -> &CardSet {
        match &self.0 {
            Kind::Preset(_, cards) => cards,
            Kind::Live(live) => live.cards(),
        }
    }

    /// The live set that it is, if it is one.
    pub fn live(&self) -> Option<&LiveSet> {
        match &self.0 {
            Kind::Preset(..) => None,
            Kind::Live(live) => Some(live),
        }
    }

    /// This set with other cards, such as its own and those of a card file.
    #[must_use]
    pub fn with_cards(&self, cards: CardSet) -> Self {
        Self(match &self.0 {
            Kind::Preset(name, _) => Kind::Preset(name, cards),
            Kind::Live(live) => Kind::Live(live.with_cards(cards)),
        })
    }

    /// Its rules alone, with no card. That is never a [`live`](Self::live) set.
    ///
    /// # Errors
    ///
    /// As [`CardSetBuilder::build`](tavern_engine::cards::CardSetBuilder::build).
    pub fn without_cards(&self) -> Result<Self, CardError> {
        let empty = CardSet::builder().with_rules(self.cards().rules());
        Ok(Self(Kind::Preset(self.name(), empty.build()?)))
    }

    /// What the matchup would play as a blank. Only a live set has such cards.
    pub fn unsupported(&self, matchup: &Matchup) -> Vec<Unsupported> {
        (self.live()).map_or_else(Vec::new, |live| live.unsupported(matchup))
    }

    /// How a live set plays the entity with this id.
    pub fn status(&self, id: &str) -> Option<Status> {
        self.live().map(|live| live.status(id))
    }

    /// The name of the first other built-in set that passes the test.
    pub fn other(&self, test: impl Fn(&CardSet) -> bool) -> Option<&'static str> {
        Self::names()
            .filter(|&name| name != self.name() && name != NEWEST)
            .find(|name| Self::named(name).is_ok_and(|set| test(set.cards())))
    }

    /// The name of another built-in set that `text` seems to be written for, given the error that
    /// a parser of the notation found in it with this one.
    pub fn other_for_notation<T>(
        &self,
        text: &str,
        error: &ParseError,
        parse: impl Fn(&str, &CardSet) -> Result<T, ParseError>,
    ) -> Option<&'static str> {
        self.other(|cards| {
            let at_fault = text.get(error.span());
            at_fault.is_some_and(|name| cards.card_named(name).is_ok())
                || (parse(text, cards).err()).is_none_or(|later| later.line() > error.line())
        })
    }
}

impl Default for NamedSet {
    fn default() -> Self {
        Self(Kind::Preset(CLASSIC, CardSet::classic()))
    }
}

impl From<LiveSet> for NamedSet {
    fn from(live: LiveSet) -> Self {
        Self(Kind::Live(live))
    }
}
