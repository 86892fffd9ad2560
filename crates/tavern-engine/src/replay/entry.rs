//! An event with its cards named, so that it can be told and stored without a card set.

#![cfg_attr(
    not(feature = "serde"),
    allow(dead_code, reason = "some fields are only stored")
)]

use sim_core::Side;

use super::hero;
use crate::notation::attachments_and_numbers;
use crate::{Event, Fighter, HeroPowerId, Matchup, MinionId, Outcome, Verdict};

/// One of the two boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Side", rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub(crate) enum NamedSide {
    First,
    Second,
}

impl From<Side> for NamedSide {
    fn from(side: Side) -> Self {
        match side {
            Side::First => NamedSide::First,
            Side::Second => NamedSide::Second,
        }
    }
}

impl From<NamedSide> for Side {
    fn from(side: NamedSide) -> Self {
        match side {
            NamedSide::First => Side::First,
            NamedSide::Second => Side::Second,
        }
    }
}

/// A minion as an event leaves it, auras included.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Fighter"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub(crate) struct NamedFighter {
    pub(crate) id: u32,
    /// Its card's name. It is empty for a minion that is only stats.
    pub(crate) card: String,
    pub(crate) golden: bool,
    /// Its level, if that is beyond golden.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub(crate) level: Option<u32>,
    pub(crate) attack: i32,
    pub(crate) health: i32,
    pub(crate) max_health: i32,
    pub(crate) keywords: Vec<String>,
}

impl NamedFighter {
    pub(crate) fn new(matchup: &Matchup, minion: Fighter) -> Self {
        let (cards, card) = (matchup.cards(), minion.card());
        let keywords = cards.keyword_names(minion.keywords());
        Self {
            id: minion.id().number(),
            card: cards.name_of(card).unwrap_or_default().to_owned(),
            golden: card.is_golden(),
            level: Some(card.level()).filter(|&level| level > 2),
            attack: minion.attack(),
            health: minion.health(),
            max_health: minion.max_health(),
            keywords: keywords.map(str::to_owned).collect(),
        }
    }

    pub(crate) fn level(&self) -> u32 {
        self.level.unwrap_or(1 + u32::from(self.golden))
    }
}

/// How a battle ended, for the first board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub(crate) struct Ending {
    pub(crate) verdict: Verdict,
    /// The damage dealt, or if negative taken.
    pub(crate) damage: i32,
    pub(crate) stalemate: bool,
    /// Whether the damage is known to kill the loser.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "std::ops::Not::not")
    )]
    pub(crate) lethal: bool,
    /// The winner's surviving tiers, negative for a loss, where that is not the same as `damage`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub(crate) score: Option<i32>,
}

impl Ending {
    pub(super) fn new(matchup: &Matchup, outcome: Outcome) -> Self {
        let damage = matchup.damage(outcome);
        Self {
            verdict: outcome.verdict(),
            damage,
            stalemate: outcome.is_stalemate(),
            lethal: matchup.is_lethal(outcome),
            score: Some(outcome.score()).filter(|&score| score != damage),
        }
    }
}

/// Something that happened in a battle. Minions are told apart by their ids.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Event", tag = "type", rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[rustfmt::skip]
pub(crate) enum Entry {
    Deployed {
        side: NamedSide,
        position: usize,
        minion: NamedFighter,
        /// Its attachments and changed numbers, as the board notation writes them.
        #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
        carries: Vec<String>,
    },
    Began { side: NamedSide },
    Summoned { side: NamedSide, position: usize, minion: NamedFighter },
    HeroPower { side: NamedSide, name: Option<String> },
    Triggered { id: u32, trigger: String },
    Passed { side: NamedSide },
    Attacked { attacker: u32, target: u32 },
    Damaged { minion: NamedFighter, amount: i32, source: Option<u32> },
    ShieldLost { minion: NamedFighter },
    Destroyed { id: u32 },
    Changed { minion: NamedFighter },
    Died { id: u32 },
    Ended { outcome: Option<Ending> },
    PassiveTriggered { side: NamedSide, name: Option<String>, trigger: String },
    Blocked { id: u32 },
    TeammateEntered { side: NamedSide, hero: String },
}

impl Entry {
    /// Names an event of one of this matchup's battles.
    #[rustfmt::skip]
    pub(crate) fn new(matchup: &Matchup, event: Event) -> Self {
        let cards = matchup.cards();
        let named = |minion| NamedFighter::new(matchup, minion);
        let name = |id: Option<HeroPowerId>| Some(cards.hero_power(id?)?.name().to_owned());
        match event {
            Event::Deployed { side, position, minion } => Entry::Deployed {
                side: side.into(),
                position,
                minion: named(minion),
                carries: (matchup.board(side).minions().get(position))
                    .map_or_else(Vec::new, |minion| attachments_and_numbers(minion, cards)),
            },
            Event::Began { first } => Entry::Began { side: first.into() },
            Event::Summoned { side, position, minion } =>
                Entry::Summoned { side: side.into(), position, minion: named(minion) },
            Event::HeroPower { side } => Entry::HeroPower {
                side: side.into(),
                name: name(matchup.board(side).hero_power()),
            },
            Event::Triggered { minion, trigger } =>
                Entry::Triggered { id: minion.number(), trigger: trigger.to_string() },
            Event::Passed { side } => Entry::Passed { side: side.into() },
            Event::Attacked { attacker, target } =>
                Entry::Attacked { attacker: attacker.number(), target: target.number() },
            Event::Damaged { minion, amount, source } =>
                Entry::Damaged { minion: named(minion), amount, source: source.map(MinionId::number) },
            Event::ShieldLost { minion } => Entry::ShieldLost { minion: named(minion) },
            Event::Destroyed { minion } => Entry::Destroyed { id: minion.number() },
            Event::Changed { minion } => Entry::Changed { minion: named(minion) },
            Event::Died { minion } => Entry::Died { id: minion.number() },
            Event::Ended { outcome } =>
                Entry::Ended { outcome: outcome.map(|outcome| Ending::new(matchup, outcome)) },
            Event::PassiveTriggered { side, passive, trigger } => Entry::PassiveTriggered {
                side: side.into(),
                name: name(passive),
                trigger: trigger.to_string(),
            },
            Event::Blocked { minion } => Entry::Blocked { id: minion.number() },
            Event::TeammateEntered { side } => Entry::TeammateEntered {
                side: side.into(),
                hero: (matchup.board(side).teammate())
                    .map_or_else(String::new, |board| hero::describe(board, cards)),
            },
        }
    }

    /// As [`Event::changed_minion`].
    pub(crate) fn changed_minion(&self) -> Option<&NamedFighter> {
        match self {
            Entry::Damaged { minion, .. }
            | Entry::ShieldLost { minion }
            | Entry::Changed { minion } => Some(minion),
            _ => None,
        }
    }
}

/// The minions that a battle's first step lays out on one side, each with what it carries.
pub(super) fn deployed(
    step: &[Entry],
    wanted: Side,
) -> impl Iterator<Item = (&NamedFighter, &[String])> {
    step.iter().filter_map(move |entry| match entry {
        Entry::Deployed {
            side,
            minion,
            carries,
            ..
        } if *side == wanted.into() => Some((minion, &carries[..])),
        _ => None,
    })
}
