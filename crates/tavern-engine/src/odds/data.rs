//! Odds as data: the figures that a program reads, and the weights that they come back from.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sim_core::{BySide, Estimate};

use super::{Weighted, Work};
use crate::data::Version;
use crate::{Limit, Method, Odds, Outcome};

/// How far from 1 rounding may leave a sum of probabilities.
const TOLERANCE: f64 = 1e-6;

/// How a matchup goes for its first board. An interval is its low end and its high end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename = "Odds", expecting = "odds")]
pub struct OddsData {
    version: Version,
    method: Method,
    battles: Option<u64>,
    seed: Option<u64>,
    win: f64,
    tie: f64,
    loss: f64,
    unfinished: f64,
    win_interval: [f64; 2],
    tie_interval: [f64; 2],
    loss_interval: [f64; 2],
    damage: Vec<DamageChance>,
    mean_damage: f64,
    mean_damage_dealt: Option<f64>,
    mean_damage_taken: Option<f64>,
    lethal_dealt: Option<f64>,
    lethal_taken: Option<f64>,
    lethal_dealt_interval: Option<[f64; 2]>,
    lethal_taken_interval: Option<[f64; 2]>,
    limits: Vec<LimitChance>,
    cut_short: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    actual: Vec<ActualChance>,
    /// Sampled odds, beside bounded ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<Box<OddsData>>,
    weights: Weights,
    /// The odds against each board of a field.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    opponents: Vec<Opponent>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct DamageChance {
    amount: i32,
    probability: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct LimitChance {
    limit: Limit,
    probability: f64,
}

/// The chance of a result as good as a real one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct ActualChance {
    score: i32,
    at_least: f64,
    at_least_interval: [f64; 2],
}

/// What the figures follow from: counts of battles for one sampled matchup, or else probabilities.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct Weights {
    outcomes: Vec<OutcomeWeight>,
    unfinished: f64,
    /// The parts of `unfinished` that are known to have hit each limit.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    limits: BTreeMap<Limit, f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct OutcomeWeight {
    score: i32,
    damage: i32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    stalemate: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    lethal: bool,
    weight: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct Opponent {
    share: f64,
    #[serde(flatten)]
    odds: OddsData,
}

fn interval(estimate: Estimate) -> [f64; 2] {
    [estimate.interval().low(), estimate.interval().high()]
}

impl From<&Odds> for OddsData {
    fn from(odds: &Odds) -> Self {
        Self::new(odds, &[])
    }
}

impl OddsData {
    /// The odds, with the chance of a result as good as each of the `actual` scores.
    pub fn new(odds: &Odds, actual: &[i32]) -> Self {
        let at_least = |&score: &i32| {
            let chance = odds.estimate(|outcome| outcome.score() >= score);
            ActualChance {
                score,
                at_least: chance.value(),
                at_least_interval: interval(chance),
            }
        };
        let limits = (odds.limits()).map(|(limit, probability)| LimitChance { limit, probability });
        let damage = odds.damage().map(|(amount, chance)| DamageChance {
            amount,
            probability: chance.value(),
        });
        let opponents = odds.opponents.iter().map(|(share, odds)| Opponent {
            share: *share,
            odds: odds.into(),
        });
        Self {
            version: Version,
            method: odds.method(),
            battles: odds.battles(),
            seed: odds.seed(),
            win: odds.win().value(),
            tie: odds.tie().value(),
            loss: odds.loss().value(),
            unfinished: odds.unfinished(),
            win_interval: interval(odds.win()),
            tie_interval: interval(odds.tie()),
            loss_interval: interval(odds.loss()),
            damage: damage.collect(),
            mean_damage: odds.mean_damage(),
            mean_damage_dealt: odds.mean_damage_dealt(),
            mean_damage_taken: odds.mean_damage_taken(),
            lethal_dealt: odds.lethal_dealt().map(Estimate::value),
            lethal_taken: odds.lethal_taken().map(Estimate::value),
            lethal_dealt_interval: odds.lethal_dealt().map(interval),
            lethal_taken_interval: odds.lethal_taken().map(interval),
            limits: limits.collect(),
            cut_short: odds.is_cut_short(),
            actual: actual.iter().map(at_least).collect(),
            estimate: (odds.sampled_estimate()).map(|odds| Self::new(odds, actual).into()),
            weights: Weights::new(odds),
            opponents: opponents.collect(),
        }
    }

    /// Leaves out the key `opponents`, for a caller that writes it with more about each.
    #[must_use]
    pub fn without_opponents(mut self) -> Self {
        self.opponents.clear();
        self
    }

    fn to_odds(&self) -> Result<Odds, &'static str> {
        if !self.opponents.is_empty() {
            return self.to_odds_over_field();
        }
        if self.battles.is_some() != (self.method == Method::Sampled) {
            return Err("battles: expected a number just where the method is \"sampled\"");
        }
        self.weights.check(self.battles)?;
        let estimate = self.estimate.as_deref().map(Self::to_odds).transpose()?;
        Ok(Odds {
            method: self.method,
            results: self.weights.results()?,
            unfinished: self.weights.unfinished,
            limits: self.weights.limits.clone().into_iter().collect(),
            total: self.battles.unwrap_or(1).max(1) as f64,
            battles: self.battles,
            seed: self.seed,
            cut_short: self.cut_short,
            work: Work(0),
            knows_health: BySide::new(self.lethal_taken.is_some(), self.lethal_dealt.is_some()),
            estimate: estimate.map(Box::new),
            opponents: Vec::new(),
        })
    }

    fn to_odds_over_field(&self) -> Result<Odds, &'static str> {
        let shares = || self.opponents.iter().map(|opponent| opponent.share);
        if !shares().all(|share| share >= 0.0) || (shares().sum::<f64>() - 1.0).abs() > TOLERANCE {
            return Err("opponents: expected shares from 0 that sum to 1");
        }
        let read = |opponent: &Opponent| match opponent.odds.opponents[..] {
            [] => Ok((opponent.share, opponent.odds.to_odds()?)),
            _ => Err("opponents: expected the odds of one matchup, found those of a field"),
        };
        let opponents = self.opponents.iter().map(read);
        opponents.collect::<Result<_, _>>().map(Odds::over_field)
    }
}

impl Weights {
    fn new(odds: &Odds) -> Self {
        let outcomes = odds.results.iter().map(|result| OutcomeWeight {
            score: result.outcome.score(),
            damage: result.damage,
            stalemate: result.outcome.is_stalemate(),
            lethal: result.lethal,
            weight: result.weight,
        });
        Self {
            outcomes: outcomes.collect(),
            unfinished: odds.unfinished,
            limits: odds.limits.iter().copied().collect(),
        }
    }

    fn check(&self, battles: Option<u64>) -> Result<(), &'static str> {
        let parts = || (self.outcomes.iter().map(|it| it.weight)).chain([self.unfinished]);
        let is_weight = |weight: f64| weight >= 0.0 && (battles.is_none() || weight.fract() == 0.0);
        let total = battles.map_or(1.0, |battles| battles as f64);
        if !parts().chain(self.limits.values().copied()).all(is_weight) {
            Err("weights: expected weights from 0, and whole ones if they count battles")
        } else if (parts().sum::<f64>() - total).abs() > TOLERANCE {
            Err("weights: expected a sum of `battles`, or of 1 if nothing was sampled")
        } else if self.limits.values().sum::<f64>() > self.unfinished + TOLERANCE {
            Err("weights.limits: expected a sum of at most `unfinished`")
        } else if !self.outcomes.is_sorted_by_key(|outcome| outcome.damage) {
            Err("weights.outcomes: expected them in order of damage")
        } else {
            Ok(())
        }
    }

    fn results(&self) -> Result<Vec<Weighted>, &'static str> {
        let result = |stored: &OutcomeWeight| {
            let is_signed_alike = stored.damage.signum() == stored.score.signum();
            Some(Weighted {
                outcome: Outcome::checked(stored.score, stored.stalemate)
                    .filter(|_| is_signed_alike)?,
                damage: stored.damage,
                lethal: stored.lethal,
                weight: stored.weight,
            })
        };
        let results: Option<_> = self.outcomes.iter().map(result).collect();
        results.ok_or("weights.outcomes: expected scores and damage that a battle can end with")
    }
}

/// As an [`OddsData`]. It needs the `serde` feature.
impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        OddsData::from(self).serialize(serializer)
    }
}

/// The figures are worked out again from the stored weights. It needs the `serde` feature.
impl<'de> Deserialize<'de> for Odds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        (OddsData::deserialize(deserializer)?.to_odds()).map_err(D::Error::custom)
    }
}
