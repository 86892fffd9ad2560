//! A tally as data.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Version;
use crate::BattleTally;

/// How some battles ended.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename = "Tally", expecting = "a tally")]
pub(super) struct TallyData {
    version: Version,
    scores: Vec<Count>,
    /// How many of the ties were stalemates.
    stalemates: u64,
    unfinished: u64,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct Count {
    /// The winner's surviving tiers, negative for a loss.
    score: i32,
    battles: u64,
}

/// It needs the `serde` feature.
impl Serialize for BattleTally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let outcomes = Vec::from_iter(self.outcomes());
        let by_score = outcomes.chunk_by(|a, b| a.0.score() == b.0.score());
        let scores = by_score.map(|same| Count {
            score: same[0].0.score(),
            battles: same.iter().map(|(_, battles)| battles).sum(),
        });
        let data = TallyData {
            version: Version,
            scores: scores.collect(),
            stalemates: self.stalemates(),
            unfinished: self.unfinished(),
        };
        data.serialize(serializer)
    }
}

/// It refuses what [`BattleTally::from_counts`] does, and needs the `serde` feature.
impl<'de> Deserialize<'de> for BattleTally {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let data = TallyData::deserialize(deserializer)?;
        let scores = data.scores.iter().map(|count| (count.score, count.battles));
        Self::from_counts(scores, data.stalemates, data.unfinished).map_err(D::Error::custom)
    }
}
