//! A board as data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::error::{DataError, read_list, refused};
use super::minion::{MinionData, Stats};
use super::{Version, is_default};
use crate::notation::{LabelledBoard, MAX_WEIGHT};
use crate::{Board, BoardError, CardSet, Matchup, Minion, Passive};

/// One side, with its cards named. Every key may be left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename = "Board", default, deny_unknown_fields, expecting = "a board")]
pub struct BoardData {
    /// Written only where the board is a document of its own.
    #[serde(skip_serializing_if = "is_default")]
    version: Option<Version>,
    /// The name of the set that it is written for, where it is a document of its own.
    #[serde(skip_serializing_if = "is_default")]
    rules: Option<String>,
    /// Its label, where it is a document of its own.
    #[serde(skip_serializing_if = "is_default")]
    label: Option<String>,
    /// How much it counts in a field of opponents, where it is a document of its own.
    #[serde(skip_serializing_if = "is_default")]
    weight: Option<serde_json::Number>,
    /// From the left.
    minions: Vec<MinionData>,
    /// The hero's tavern level.
    #[serde(skip_serializing_if = "is_default")]
    level: Option<u32>,
    /// The hero's health.
    #[serde(skip_serializing_if = "is_default")]
    health: Option<u32>,
    /// The most damage that the hero takes from a loss.
    #[serde(skip_serializing_if = "is_default")]
    damage_cap: Option<u32>,
    /// Whether this side is known to be the older, whose deaths are settled first.
    #[serde(skip_serializing_if = "is_default")]
    older: bool,
    /// The hero power, trinkets and the like, in the order that they act.
    #[serde(skip_serializing_if = "is_default")]
    passives: Vec<PassiveData>,
    #[serde(skip_serializing_if = "is_default")]
    hand: Vec<MinionData>,
    /// The set's player counters.
    #[serde(skip_serializing_if = "is_default")]
    counters: BTreeMap<String, i32>,
    /// The tribes that random summons may have. Without it they may have any.
    #[serde(skip_serializing_if = "is_default")]
    lobby: Option<Vec<String>>,
    /// The board that enters when this one is empty.
    #[serde(skip_serializing_if = "is_default")]
    teammate: Option<Box<BoardData>>,
}

/// A hero power, a trinket or the like.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename = "Passive", deny_unknown_fields, expecting = "a passive")]
struct PassiveData {
    /// Its name, id or alias.
    name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    numbers: BTreeMap<String, i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    remembered: Vec<MinionData>,
}

fn named(minions: &[Minion], cards: &CardSet) -> Vec<MinionData> {
    Vec::from_iter(minions.iter().map(|minion| MinionData::new(minion, cards)))
}

fn check(board: &Board, cards: &CardSet) -> Result<(), BoardError> {
    Matchup::new(cards, board, &Board::default()).map(drop)
}

impl BoardData {
    /// Names what a board holds. Stats are without auras, as the board has them.
    ///
    /// # Errors
    ///
    /// If [`Matchup::new`] would refuse the board, as it does one of another set.
    pub fn new(board: &Board, cards: &CardSet) -> Result<Self, BoardError> {
        check(board, cards)?;
        Ok(Self {
            version: Some(Version),
            ..Self::of_checked(board, cards)
        })
    }

    pub(super) fn of_checked(board: &Board, cards: &CardSet) -> Self {
        let passives = (board.passives.iter()).map(|passive| PassiveData::new(passive, cards));
        let counters = (cards.counters_of(board)).map(|(name, value)| (name.to_owned(), value));
        Self {
            version: None,
            rules: None,
            label: None,
            weight: None,
            minions: named(&board.minions, cards),
            level: board.level,
            health: board.health,
            damage_cap: board.damage_cap,
            older: board.older,
            passives: passives.collect(),
            hand: named(&board.hand, cards),
            counters: counters.collect(),
            lobby: (cards.lobby_of(board)).map(|all| all.into_iter().map(str::to_owned).collect()),
            teammate: (board.teammate()).map(|board| Self::of_checked(board, cards).into()),
        }
    }

    /// Looks its names up in `cards`.
    ///
    /// # Errors
    ///
    /// If a name is unknown, or the board cannot fight.
    pub fn to_board(&self, cards: &CardSet) -> Result<Board, DataError> {
        self.read(cards, Stats::Own)
    }

    /// The name of the set that it is written for. It is for the caller to find that set.
    pub fn rules(&self) -> Option<&str> {
        self.rules.as_deref()
    }

    /// As [`to_board`](Self::to_board), with its label and its weight in a field.
    ///
    /// # Errors
    ///
    /// The same, and if the weight is out of range.
    pub fn to_labelled_board(&self, cards: &CardSet) -> Result<LabelledBoard, DataError> {
        let weight = (self.weight.as_ref()).map_or(Some(1.0), serde_json::Number::as_f64);
        let weight = weight.unwrap_or(f64::INFINITY);
        if !(0.0..=MAX_WEIGHT).contains(&weight) {
            let message = format!("expected a weight from 0 to {MAX_WEIGHT:e}, found {weight:?}");
            return Err(DataError::new(message).under("weight"));
        }
        Ok(LabelledBoard::new(
            self.to_board(cards)?,
            self.label.clone(),
            weight,
        ))
    }

    /// Reads a side of a matchup, or a teammate.
    pub(super) fn read_part(&self, cards: &CardSet, stats: Stats) -> Result<Board, DataError> {
        for (key, is_given) in [
            ("rules", self.rules.is_some()),
            ("label", self.label.is_some()),
            ("weight", self.weight.is_some()),
        ] {
            if is_given {
                let message = "expected this key only on a board that is a document of its own";
                return Err(DataError::new(message).under(key));
            }
        }
        self.read(cards, stats)
    }

    fn read(&self, cards: &CardSet, stats: Stats) -> Result<Board, DataError> {
        let mut board = Board {
            minions: read_list("minions", &self.minions, |it| it.to_minion(cards, stats))?.into(),
            level: self.level,
            health: self.health,
            damage_cap: self.damage_cap,
            older: self.older,
            passives: read_list("passives", &self.passives, |it| it.to_passive(cards))?.into(),
            hand: read_list("hand", &self.hand, |it| it.to_minion(cards, Stats::Own))?,
            ..Board::default()
        };
        for (name, &value) in &self.counters {
            let counted = cards
                .with_counter(board, name, value)
                .map_err(refused(name));
            board = counted.map_err(|error| error.under("counters"))?;
        }
        if let Some(tribes) = &self.lobby {
            let limited = cards.with_lobby(board, tribes.iter().map(String::as_str));
            board = limited.map_err(refused("lobby"))?;
        }
        if let Some(teammate) = &self.teammate {
            let teammate = teammate.read_part(cards, stats);
            board = board.with_teammate(teammate.map_err(|error| error.under("teammate"))?);
        }
        check(&board, cards).map_err(|error| DataError::of_board(&error))?;
        Ok(board)
    }
}

impl PassiveData {
    fn new(passive: &Passive, cards: &CardSet) -> Self {
        Self {
            name: (cards.hero_powers()[usize::from(passive.id.number)].name()).to_owned(),
            numbers: cards.changed_passive_numbers(passive).into_iter().collect(),
            remembered: named(&passive.remembered, cards),
        }
    }

    fn to_passive(&self, cards: &CardSet) -> Result<Passive, DataError> {
        let mut passive = cards.passive(&self.name).map_err(refused("name"))?;
        for (name, &value) in &self.numbers {
            let numbered = (cards.with_passive_number(passive, name, value)).map_err(refused(name));
            passive = numbered.map_err(|error| error.under("numbers"))?;
        }
        let read = |minion: &MinionData| minion.to_minion(cards, Stats::Own);
        Ok(passive.with_remembered(read_list("remembered", &self.remembered, read)?))
    }
}
