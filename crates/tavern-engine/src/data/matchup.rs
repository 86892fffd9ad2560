//! A matchup as data.

use serde::{Deserialize, Serialize, Serializer};
use sim_core::Side;

use super::error::{DataError, read_list};
use super::minion::Stats;
use super::{BoardData, Version, is_default};
use crate::check::{Attack, Record};
use crate::notation::Scenario;
use crate::replay::entry::NamedSide;
use crate::replay::narrator::SIDE_NAMES;
use crate::{CardSet, MAX_MINIONS, Matchup};

/// Two boards with their cards named, and what is known of their fight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename = "Matchup", deny_unknown_fields, expecting = "a matchup")]
pub struct MatchupData {
    #[serde(default)]
    version: Version,
    /// The name of the set that it is written for.
    #[serde(skip_serializing_if = "is_default")]
    rules: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    label: Option<String>,
    /// Whether stats and player counters are those on the screen, with auras included.
    #[serde(default, skip_serializing_if = "is_default")]
    from_screen: bool,
    first: BoardData,
    second: BoardData,
    /// A real fight's attacks, in order.
    #[serde(skip_serializing_if = "is_default")]
    attacks: Option<Vec<AttackData>>,
    /// Real results: each is the sum of the surviving tiers, negative for a loss.
    #[serde(default, skip_serializing_if = "is_default")]
    actual: Vec<i32>,
}

/// One attack. Its positions count from 0, as the boards then stand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename = "Attack", deny_unknown_fields, expecting = "an attack")]
struct AttackData {
    /// The side that attacks.
    side: NamedSide,
    attacker: usize,
    target: usize,
}

impl AttackData {
    fn to_attack(&self) -> Result<Attack, DataError> {
        for (key, position) in [("attacker", self.attacker), ("target", self.target)] {
            if position >= MAX_MINIONS {
                let message = format!("expected a position below {MAX_MINIONS}, found {position}");
                return Err(DataError::new(message).under(key));
            }
        }
        Ok(Attack::new(self.side.into(), self.attacker, self.target))
    }
}

impl MatchupData {
    /// Says which set it is written for.
    #[must_use]
    pub fn with_rules(mut self, name: impl Into<String>) -> Self {
        self.rules = Some(name.into());
        self
    }

    /// The name of the set that it is written for. It is for the caller to find that set.
    pub fn rules(&self) -> Option<&str> {
        self.rules.as_deref()
    }

    /// Looks its names up in `cards`.
    ///
    /// # Errors
    ///
    /// If a name is unknown, a board cannot fight, or the record is not that of a fight.
    pub fn to_scenario(&self, cards: &CardSet) -> Result<Scenario, DataError> {
        let (stats, build): (_, fn(_, _, _) -> _) = match self.from_screen {
            true => (Stats::Screen, Matchup::from_screen),
            false => (Stats::Own, Matchup::new),
        };
        let read = |board: &BoardData, key| board.read_part(cards, stats).map_err(|e| e.under(key));
        let (first, second) = (read(&self.first, "first")?, read(&self.second, "second")?);
        let matchup = build(cards, &first, &second)
            .map_err(|error| DataError::of_board(&error).under(SIDE_NAMES[error.side()]))?;
        let scenario = Scenario::new(matchup).with_record(self.record()?);
        Ok(self.label.iter().fold(scenario, Scenario::with_label))
    }

    fn record(&self) -> Result<Record, DataError> {
        if self.attacks.is_some() && self.actual.len() > 1 {
            let message = "expected one result of a fight with attacks, found several";
            return Err(DataError::new(message).under("actual"));
        }
        let attacks = self.attacks.as_deref();
        let attacks = attacks.map(|attacks| read_list("attacks", attacks, AttackData::to_attack));
        Ok(Record {
            attacks: attacks.transpose()?,
            results: self.actual.clone(),
        })
    }
}

impl From<&Matchup> for MatchupData {
    fn from(matchup: &Matchup) -> Self {
        let board = |side| BoardData::of_checked(matchup.board(side), matchup.cards());
        Self {
            version: Version,
            rules: None,
            label: None,
            from_screen: false,
            first: board(Side::First),
            second: board(Side::Second),
            attacks: None,
            actual: Vec::new(),
        }
    }
}

impl From<&Scenario> for MatchupData {
    fn from(scenario: &Scenario) -> Self {
        let attack = |attack: &Attack| AttackData {
            side: attack.side().into(),
            attacker: attack.attacker(),
            target: attack.target(),
        };
        Self {
            label: scenario.label().map(str::to_owned),
            attacks: (scenario.record().attacks()).map(|all| all.iter().map(attack).collect()),
            actual: scenario.actual().to_vec(),
            ..scenario.matchup().into()
        }
    }
}

/// As a [`MatchupData`]. It needs the `serde` feature.
impl Serialize for Matchup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        MatchupData::from(self).serialize(serializer)
    }
}
