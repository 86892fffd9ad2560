//! The live game as of one data build.

use std::collections::HashSet;
use std::fmt;
use std::sync::{Arc, OnceLock};

use tavern_engine::CardSet;

use crate::entities::Entities;
use crate::files::{Files, SETS};
use crate::firestone::Mapping;
use crate::lobby::Lobby;

/// The live game as of one data build: its cards, and what is known of every other id.
///
/// Each set is loaded on first use, and a clone is cheap.
#[derive(Clone)]
pub struct LiveSet {
    cards: CardSet,
    pub(crate) data: Arc<Data>,
}

pub(crate) struct Data {
    name: &'static str,
    pub(crate) entities: Entities,
    /// The ids that do nothing in combat.
    pub(crate) inert: HashSet<&'static str>,
    pub(crate) lobby: Lobby,
    pub(crate) mapping: Mapping,
}

impl LiveSet {
    /// The newest set. A later release may give a newer one; [`named`](Self::named) does not change.
    pub fn latest() -> Self {
        Self::numbered(SETS.len() - 1)
    }

    /// The set with one of the [`names`](Self::names), or for `live` the newest.
    pub fn named(name: &str) -> Option<Self> {
        if name.eq_ignore_ascii_case("live") {
            return Some(Self::latest());
        }
        Self::names()
            .position(|known| known == name)
            .map(Self::numbered)
    }

    /// The name of each set, such as `2026-10`, from the oldest.
    pub fn names() -> impl Iterator<Item = &'static str> {
        SETS.iter().map(|files| files.name)
    }

    fn numbered(number: usize) -> Self {
        static LOADED: [OnceLock<LiveSet>; SETS.len()] = [const { OnceLock::new() }; SETS.len()];
        LOADED[number]
            .get_or_init(|| Self::load(&SETS[number]))
            .clone()
    }

    fn load(files: &Files) -> Self {
        let cards = (files.cards.iter())
            .fold(CardSet::builder(), |cards, file| {
                file.parse(|text| cards.load(text))
            })
            .build()
            .unwrap_or_else(|error| panic!("set {}: {error}", files.name));
        let data = Data {
            name: files.name,
            entities: files.entities.parse(Entities::parse),
            inert: files.inert.text.split_whitespace().collect(),
            lobby: files.lobby.parse(toml::from_str),
            mapping: files.firestone.parse(toml::from_str),
        };
        let data = Arc::new(data);
        Self { cards, data }
    }

    /// Its name, as `--rules` and a board file's `rules` line give it.
    pub fn name(&self) -> &'static str {
        self.data.name
    }

    /// The build of the game's data that its facts are from.
    pub fn build(&self) -> u32 {
        self.data.entities.build()
    }

    /// Its cards and rules. They include live entities that are not modelled, so pass a matchup
    /// that you build from them to [`unsupported`](Self::unsupported).
    pub fn cards(&self) -> &CardSet {
        &self.cards
    }

    /// This set with other cards, such as its own after a balance change or with an ability that
    /// it lacks. An input's ids are then looked up in those.
    ///
    /// ```
    /// use tavern_live::LiveSet;
    ///
    /// let live = LiveSet::latest();
    /// let hotfix = "[[card]]\nid = \"BG28_603t\"\nedit = true\nattack = 3";
    /// let live = live.with_cards(live.cards().load(hotfix)?);
    /// assert_eq!(live.cards().card_named("Beetle")?.attack(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_cards(&self, cards: CardSet) -> Self {
        let data = Arc::clone(&self.data);
        Self { cards, data }
    }
}

impl fmt::Debug for LiveSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LiveSet")
            .field("name", &self.name())
            .field("build", &self.build())
            .finish_non_exhaustive()
    }
}
