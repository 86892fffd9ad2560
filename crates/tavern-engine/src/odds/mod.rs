//! The odds of a matchup, however they were found.

mod options;
mod report;
mod solve;

use std::fmt;

use sim_core::{BySide, Estimate, Side, Solution};

pub use options::{OddsOptions, Strategy};
pub(crate) use solve::quick_solve;

use crate::{BattleTally, Matchup, Outcome, Verdict};

/// The normal quantile of a two-sided 95% interval.
const Z_95: f64 = 1.959_963_984_540_054;

/// How a set of [`Odds`] was found, and so what its intervals mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Every branch was followed. An interval is a single point, unless battles hit a limit.
    Exact,
    /// Battles were sampled. The intervals are 95% intervals.
    Sampled,
    /// The solver stopped at its budget. The intervals are proven bounds.
    Bounded,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Method::Exact => "exact",
            Method::Sampled => "sampled",
            Method::Bounded => "bounded",
        })
    }
}

/// How a matchup goes for its first side. It prints as a report.
///
/// The values of [`win`](Self::win), [`tie`](Self::tie) and [`loss`](Self::loss) sum to 1 with
/// [`unfinished`](Self::unfinished).
///
/// ```
/// use tavern_engine::{CardSet, Matchup, Method};
///
/// // Whoever strikes first, the 3/1 trades with the 1/1.
/// let matchup = Matchup::parse("* 3/1 Alleycat\nvs\n* 1/1 Alleycat", &CardSet::classic())?;
/// let odds = matchup.odds();
/// assert_eq!(odds.method(), Method::Exact);
/// assert!(odds.tie().is_certain());
/// println!("{odds}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    method: Method,
    /// From worst to best.
    results: Vec<Weighted>,
    /// A weight, like those of the results.
    unfinished: f64,
    battles: Option<u64>,
    seed: Option<u64>,
    health: BySide<Option<u32>>,
}

/// An outcome with its weight: a count of battles if sampled, and otherwise a probability.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Weighted {
    outcome: Outcome,
    damage: i32,
    weight: f64,
}

impl Odds {
    /// The sampled odds that a tally of this matchup's battles gives.
    ///
    /// The tally may be [merged](sim_core::Tally::merge) from parts, as long as no trial of a seed
    /// is counted twice. An empty one gives shares of 0, with intervals from 0 to 1.
    pub fn from_tally(matchup: &Matchup, tally: &BattleTally) -> Self {
        let weights = (tally.outcomes()).map(|(outcome, count)| (outcome, count as f64));
        Self {
            battles: Some(tally.battles()),
            ..Self::new(matchup, Method::Sampled, weights, tally.unfinished() as f64)
        }
    }

    pub(crate) fn from_solution(matchup: &Matchup, solution: &Solution<Outcome>) -> Self {
        let method = if solution.is_exact() {
            Method::Exact
        } else {
            Method::Bounded
        };
        let weights = solution.outcomes().map(|(&outcome, mass)| (outcome, mass));
        Self::new(matchup, method, weights, solution.unfinished())
    }

    fn new(
        matchup: &Matchup,
        method: Method,
        weights: impl Iterator<Item = (Outcome, f64)>,
        unfinished: f64,
    ) -> Self {
        let weighted = |(outcome, weight)| Weighted {
            outcome,
            damage: matchup.damage(outcome),
            weight,
        };
        Self {
            method,
            results: weights.map(weighted).collect(),
            unfinished,
            battles: None,
            seed: None,
            health: BySide::from_fn(|side| matchup.board(side).health()),
        }
    }

    /// The same odds, as the second side sees them.
    pub(crate) fn mirrored(&self) -> Self {
        let mirror = |result: &Weighted| Weighted {
            outcome: result.outcome.mirrored(),
            damage: -result.damage,
            weight: result.weight,
        };
        Self {
            results: self.results.iter().rev().map(mirror).collect(),
            health: BySide::from_fn(|side| self.health[!side]),
            ..*self
        }
    }

    /// How the odds were found.
    pub fn method(&self) -> Method {
        self.method
    }

    /// How many battles were sampled, or `None` if the matchup was solved.
    pub fn battles(&self) -> Option<u64> {
        self.battles
    }

    /// The seed of the battles, or `None` if the matchup was solved or the odds are
    /// [from a tally](Self::from_tally).
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The chance of a win.
    pub fn win(&self) -> Estimate {
        self.estimate(|outcome| outcome.verdict() == Verdict::Win)
    }

    /// The chance of a tie, stalemates included.
    pub fn tie(&self) -> Estimate {
        self.estimate(|outcome| outcome.verdict() == Verdict::Tie)
    }

    /// The chance of a loss.
    pub fn loss(&self) -> Estimate {
        self.estimate(|outcome| outcome.verdict() == Verdict::Loss)
    }

    /// The share of battles that hit a limit, or that the solver left unresolved. They might have
    /// ended any way, so they raise the upper end of every interval.
    pub fn unfinished(&self) -> f64 {
        match self.battles {
            Some(battles) => self.unfinished / battles.max(1) as f64,
            None => Estimate::proven(self.unfinished, 0.0, self.weight(|_| true)).value(),
        }
    }

    /// The chance of an outcome that passes `test`, such as `|outcome| outcome.score() >= 5`.
    pub fn estimate(&self, test: impl Fn(Outcome) -> bool) -> Estimate {
        self.chance(|result| test(result.outcome))
    }

    /// The chance of killing the second hero, or `None` if its health is not given.
    pub fn lethal_dealt(&self) -> Option<Estimate> {
        self.health[Side::Second].map(|_| self.chance(|result| self.kills(Side::Second, result)))
    }

    /// The chance that the first hero dies, or `None` if its health is not given.
    pub fn lethal_taken(&self) -> Option<Estimate> {
        self.health[Side::First].map(|_| self.chance(|result| self.kills(Side::First, result)))
    }

    /// Each amount of [damage](Matchup::damage) that came up, with its chance, from the most
    /// taken (negative) to the most dealt.
    pub fn damage(&self) -> impl DoubleEndedIterator<Item = (i32, Estimate)> {
        let amounts = self.results.chunk_by(|a, b| a.damage == b.damage);
        (amounts.map(|same| same[0].damage))
            .map(|amount| (amount, self.chance(|result| result.damage == amount)))
    }

    /// Damage dealt less damage taken, averaged over all battles. An unfinished one counts as 0.
    pub fn mean_damage(&self) -> f64 {
        self.mean(f64::from)
    }

    /// The half-width of a 95% interval on the mean damage, or 0 if the matchup was solved.
    pub(crate) fn mean_damage_margin(&self) -> f64 {
        self.battles.map_or(0.0, |battles| {
            let square = self.mean(|damage| f64::from(damage).powi(2));
            let variance = (square - self.mean_damage().powi(2)).max(0.0);
            Z_95 * (variance / (battles.max(2) - 1) as f64).sqrt()
        })
    }

    fn mean(&self, of_damage: impl Fn(i32) -> f64) -> f64 {
        let sum = (self.results.iter()).fold(0.0, |sum, r| sum + of_damage(r.damage) * r.weight);
        sum / self.battles.map_or(1.0, |battles| battles.max(1) as f64)
    }

    fn kills(&self, side: Side, result: &Weighted) -> bool {
        let taken = BySide::new(-result.damage, result.damage)[side];
        self.health[side].is_some_and(|health| i64::from(taken) >= i64::from(health))
    }

    fn weight(&self, test: impl Fn(&Weighted) -> bool) -> f64 {
        let passing = self.results.iter().filter(|result| test(result));
        passing.fold(0.0, |sum, result| sum + result.weight)
    }

    fn chance(&self, test: impl Fn(&Weighted) -> bool) -> Estimate {
        let hit = self.weight(&test);
        match self.battles {
            Some(battles) => Estimate::sampled(hit as u64, self.unfinished as u64, battles),
            None => Estimate::proven(hit, self.unfinished, self.weight(|result| !test(result))),
        }
    }
}
