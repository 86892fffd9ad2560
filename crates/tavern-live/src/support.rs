//! What a set models, and what it would have to play as a blank.

use std::collections::HashSet;
use std::fmt;

use tavern_engine::sim_core::text::quoted;
use tavern_engine::{Board, Matchup, Side};

use crate::LiveSet;
use crate::entities::{Entity, Kind};

/// How a set plays an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It has abilities.
    Modelled,
    /// It does nothing in combat, beyond its stats and keywords.
    Inert,
    /// It is in the game's data and may act in combat, but the set has no abilities for it.
    NotModelled,
    /// It is not in the data for Battlegrounds.
    Unknown,
}

/// Something in a battle that the set could play only as a blank.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unsupported {
    id: String,
    name: Option<&'static str>,
    is_known: bool,
    could_be_summoned: bool,
}

impl Unsupported {
    /// Its id, or for a counter its key.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its name, if the set knows one.
    pub fn name(&self) -> Option<&str> {
        self.name
    }

    /// [`Status::NotModelled`] or [`Status::Unknown`].
    pub fn status(&self) -> Status {
        if self.is_known {
            Status::NotModelled
        } else {
            Status::Unknown
        }
    }

    /// Whether it is in the battle only as something that a summon could bring.
    pub fn could_be_summoned(&self) -> bool {
        self.could_be_summoned
    }

    pub(crate) fn counter(key: &str) -> Self {
        Self {
            id: key.to_owned(),
            name: None,
            is_known: true,
            could_be_summoned: false,
        }
    }
}

/// As in `BG25_005 (Colossal Abomination, not modelled)`.
impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_known {
            return write!(f, "{} (unknown)", quoted(&self.id));
        }
        write!(f, "{} (", self.id)?;
        if let Some(name) = self.name {
            write!(f, "{name}, ")?;
        }
        let summoned = if self.could_be_summoned {
            ", could be summoned"
        } else {
            ""
        };
        write!(f, "not modelled{summoned})")
    }
}

/// Unsupported entities in the order found, each once.
#[derive(Default)]
pub(crate) struct Findings {
    list: Vec<Unsupported>,
    ids: HashSet<String>,
}

impl Findings {
    pub(crate) fn add(&mut self, found: Unsupported) {
        if self.ids.insert(found.id.clone()) {
            self.list.push(found);
        }
    }

    pub(crate) fn finish(self) -> Vec<Unsupported> {
        self.list
    }
}

impl LiveSet {
    /// How the set plays the entity with this card id or dbfId. A golden form, a skin, and the
    /// enchantment of a gift or a magnetic card have the status of what they stand for.
    ///
    /// ```
    /// use tavern_live::{LiveSet, Status};
    ///
    /// let live = LiveSet::latest();
    /// assert_eq!(live.status("BG20_104_G"), Status::Modelled);
    /// assert_eq!(live.status("BG_made_up"), Status::Unknown);
    /// ```
    pub fn status(&self, id: &str) -> Status {
        let entities = &self.data.entities;
        let entity = entities.find(id);
        let is_inert = |entity: Entity| self.data.inert.contains(entity.id);
        match entity.filter(|entity| matches!(entity.kind, Kind::Buff | Kind::Enchantment)) {
            Some(it) if self.data.mapping.attachment(it.id).is_some() => return Status::Modelled,
            Some(it) if it.kind == Kind::Buff || is_inert(it) => return Status::Inert,
            _ => {}
        }
        let origin = entity.map(|entity| entities.origin(entity));
        let id = origin.map_or(id, |origin| origin.id);
        if self.has_abilities(id) == Some(true) {
            return Status::Modelled;
        }
        match origin {
            Some(origin) if is_inert(origin) => Status::Inert,
            Some(_) => Status::NotModelled,
            // An entry that a caller added does just what it says.
            None if self.has_abilities(id).is_some() => Status::Inert,
            None => Status::Unknown,
        }
    }

    /// `None` if no card, passive or attachment has this id.
    fn has_abilities(&self, id: &str) -> Option<bool> {
        let (set, id) = (self.cards(), Some(id));
        if let Some(card) = set.cards().iter().find(|card| card.id() == id) {
            return Some(!card.abilities().is_empty() || !card.to_golden().abilities().is_empty());
        }
        if let Some(passive) = set.hero_powers().iter().find(|passive| passive.id() == id) {
            return Some(!passive.abilities().is_empty() || passive.prevents_lethal());
        }
        let attachment = set.attachments().iter().find(|known| known.id() == id)?;
        Some(!attachment.abilities().is_empty())
    }

    /// What `id` is, if the set cannot play it.
    pub(crate) fn fault(&self, id: &str) -> Option<Unsupported> {
        matches!(self.status(id), Status::NotModelled | Status::Unknown).then(|| self.blank(id))
    }

    /// `id` as something that is played as a blank.
    pub(crate) fn blank(&self, id: &str) -> Unsupported {
        let entities = &self.data.entities;
        let entity = entities.find(id);
        Unsupported {
            id: entity.map_or(id, |entity| entity.id).to_owned(),
            name: entity.and_then(|entity| entities.origin(entity).name),
            is_known: entity.is_some(),
            could_be_summoned: false,
        }
    }

    /// What a matchup of this set's cards would play as a blank: whatever is not modelled on its
    /// boards, in its hands and beside its heroes, and among all that its summons could bring.
    /// The readers of Firestone's input check this themselves.
    pub fn unsupported(&self, matchup: &Matchup) -> Vec<Unsupported> {
        let mut ids = Vec::new();
        for side in [Side::First, Side::Second] {
            let board = matchup.board(side);
            for board in [board].into_iter().chain(board.teammate()) {
                self.list_ids(board, &mut ids);
            }
        }
        let mut findings = Findings::default();
        (ids.into_iter().filter_map(|id| self.fault(id))).for_each(|found| findings.add(found));
        self.find_summons(matchup, &mut findings);
        findings.finish()
    }

    fn list_ids<'a>(&'a self, board: &Board, ids: &mut Vec<&'a str>) {
        let set = self.cards();
        for minion in board.minions().iter().chain(board.hand()) {
            ids.extend(set.card(minion.card()).and_then(|card| card.id()));
        }
        let passives = board.passives().iter();
        ids.extend(passives.filter_map(|passive| set.hero_power(passive.id())?.id()));
    }

    /// Adds the cards that could come into play, unless a form of them is in the list already.
    pub(crate) fn find_summons(&self, matchup: &Matchup, findings: &mut Findings) {
        let entities = &self.data.entities;
        let listed = findings
            .list
            .iter()
            .filter_map(|found| entities.find(&found.id));
        let listed = Vec::from_iter(listed.map(|entity| entities.origin(entity).id));
        for id in matchup
            .reachable_cards()
            .filter_map(|card| self.cards().card(card)?.id())
        {
            if let Some(found) = self.fault(id).filter(|_| !listed.contains(&id)) {
                findings.add(Unsupported {
                    could_be_summoned: true,
                    ..found
                });
            }
        }
    }
}
