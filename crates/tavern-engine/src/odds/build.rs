//! Making odds: from a tally, from a solution, or from other odds.

use std::collections::BTreeMap;

use sim_core::{BySide, Solution};

use super::endings::Ending;
use super::{Weighted, Work};
use crate::{BattleTally, Limit, Matchup, Method, Odds, Outcome};

impl Odds {
    /// The sampled odds that a tally of this matchup's battles gives.
    ///
    /// The tally may be [merged](sim_core::Tally::merge) from parts, as long as no trial of a seed
    /// is counted twice. An empty one gives shares of 0, with intervals from 0 to 1.
    pub fn from_tally(matchup: &Matchup, tally: &BattleTally) -> Self {
        let weights = (tally.outcomes()).map(|(outcome, count)| (outcome, count as f64));
        Self {
            battles: Some(tally.battles()),
            unfinished: tally.unfinished() as f64,
            total: tally.battles().max(1) as f64,
            ..Self::new(matchup, Method::Sampled, weights)
        }
    }

    pub(super) fn from_solution(matchup: &Matchup, solution: &Solution<Ending>) -> Self {
        let method = if solution.is_exact() {
            Method::Exact
        } else {
            Method::Bounded
        };
        let (mut weights, mut unfinished) = (Vec::new(), solution.unfinished());
        let mut limits = vec![(Limit::Steps, solution.at_limit())];
        for (&ending, mass) in solution.outcomes() {
            match ending {
                Ok(outcome) => weights.push((outcome, mass)),
                Err(limit) => {
                    limits.push((limit, mass));
                    unfinished += mass;
                }
            }
        }
        Self {
            unfinished,
            limits: sum_by_key(limits),
            ..Self::new(matchup, method, weights)
        }
    }

    fn new(
        matchup: &Matchup,
        method: Method,
        weights: impl IntoIterator<Item = (Outcome, f64)>,
    ) -> Self {
        let weighted = |(outcome, weight)| Weighted {
            outcome,
            damage: matchup.damage(outcome),
            lethal: matchup.is_lethal(outcome),
            weight,
        };
        Self {
            method,
            results: weights.into_iter().map(weighted).collect(),
            unfinished: 0.0,
            limits: Vec::new(),
            total: 1.0,
            battles: None,
            seed: None,
            cut_short: false,
            work: Work(0),
            knows_health: BySide::from_fn(|side| matchup.board(side).health().is_some()),
            estimate: None,
            opponents: Vec::new(),
        }
    }

    /// The mean of the odds against one or more opponents, whose shares sum to 1.
    pub(crate) fn over_field(mut opponents: Vec<(f64, Odds)>) -> Self {
        if opponents.len() == 1 {
            return opponents.remove(0).1;
        }
        let each = || opponents.iter().map(|(_, odds)| odds);
        let scaled = || (opponents.iter()).map(|(share, odds)| (share / odds.total, odds));
        let results = scaled().flat_map(|(scale, odds)| {
            (odds.results.iter()).map(move |r| ((r.damage, r.outcome, r.lethal), scale * r.weight))
        });
        let result = |((damage, outcome, lethal), weight)| Weighted {
            outcome,
            damage,
            lethal,
            weight,
        };
        let limits = scaled().flat_map(|(scale, odds)| {
            (odds.limits.iter()).map(move |&(limit, weight)| (limit, scale * weight))
        });
        let estimate = each().any(|odds| odds.estimate.is_some()).then(|| {
            let estimated = |(share, odds): &(f64, Odds)| {
                (*share, odds.sampled_estimate().unwrap_or(odds).clone())
            };
            Self::over_field(opponents.iter().map(estimated).collect()).into()
        });
        let is_used = |method: &Method| each().any(|odds| odds.method == *method);
        let inexact = [Method::Bounded, Method::Sampled].into_iter().find(is_used);
        Self {
            method: inexact.unwrap_or(Method::Exact),
            results: sum_by_key(results).into_iter().map(result).collect(),
            unfinished: scaled().map(|(scale, odds)| scale * odds.unfinished).sum(),
            limits: sum_by_key(limits),
            total: 1.0,
            battles: each().filter_map(Odds::battles).reduce(u64::saturating_add),
            // Each opponent's seed is the run's plus its place.
            seed: (each().zip(0..)).find_map(|(odds, at)| Some(odds.seed?.wrapping_sub(at))),
            cut_short: each().any(Odds::is_cut_short),
            work: Work(each().map(Odds::work).sum()),
            knows_health: BySide::from_fn(|side| each().all(|odds| odds.knows_health[side])),
            estimate,
            opponents,
        }
    }

    /// The same odds of one matchup, as the second side sees them.
    pub(crate) fn mirrored(&self) -> Self {
        let mirror = |result: &Weighted| Weighted {
            outcome: result.outcome.mirrored(),
            damage: -result.damage,
            ..*result
        };
        Self {
            results: self.results.iter().rev().map(mirror).collect(),
            limits: self.limits.clone(),
            knows_health: BySide::from_fn(|side| self.knows_health[!side]),
            estimate: self.sampled_estimate().map(|odds| odds.mirrored().into()),
            opponents: Vec::new(),
            ..*self
        }
    }
}

/// The total weight of each key that has any, in order.
fn sum_by_key<K: Ord>(weights: impl IntoIterator<Item = (K, f64)>) -> Vec<(K, f64)> {
    let mut totals = BTreeMap::new();
    for (key, weight) in weights.into_iter().filter(|&(_, weight)| weight > 0.0) {
        *totals.entry(key).or_default() += weight;
    }
    totals.into_iter().collect()
}
