//! The odds of a matchup, however they were found.

mod build;
#[cfg(feature = "serde")]
pub(crate) mod data;
mod endings;
mod figure;
mod find;
mod options;
mod report;

use std::fmt;

use sim_core::{BySide, Estimate, Side};

pub(crate) use find::{Watch, odds_of_each, try_solve};
pub use options::{OddsOptions, Strategy};

use crate::{Limit, Outcome, Verdict};

/// Bounds that are closer than this agree to the last digit of a report.
const TIGHT_BOUNDS: f64 = 0.0005;
/// The normal quantile of a two-sided 95% interval.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// How a set of [`Odds`] was found, and so what its intervals mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Method {
    /// Every branch was followed. An interval is a single point, unless battles hit a limit.
    Exact,
    /// Battles were sampled. The intervals are 95% intervals.
    Sampled,
    /// The solver stopped at its budget. The intervals are proven bounds, and the values are their
    /// lower ends, so go by the [sampled estimate](Odds::sampled_estimate).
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

/// How a matchup goes for its first side, or a board against a [`Field`](crate::Field). It prints
/// as a report.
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
    /// From the most damage taken to the most dealt.
    results: Vec<Weighted>,
    /// A weight, like those of the results.
    unfinished: f64,
    /// The parts of that weight which are known to have hit each limit.
    limits: Vec<(Limit, f64)>,
    /// The weight of all battles: their number if one matchup was sampled, and otherwise 1.
    total: f64,
    battles: Option<u64>,
    seed: Option<u64>,
    cut_short: bool,
    work: Work,
    knows_health: BySide<bool>,
    estimate: Option<Box<Odds>>,
    /// The odds against each of several opponents, after its share. Empty for one matchup.
    opponents: Vec<(f64, Odds)>,
}

/// An outcome with its weight: a count of battles, or a probability.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Weighted {
    outcome: Outcome,
    /// As [`Matchup::damage`](crate::Matchup::damage) gives it.
    damage: i32,
    /// Whether that kills the loser's hero.
    lethal: bool,
    weight: f64,
}

/// What finding some odds cost, which is no part of their value.
#[derive(Clone, Copy, Debug)]
struct Work(u64);

impl PartialEq for Work {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Weighted {
    fn kills(&self, side: Side) -> bool {
        self.lethal && (self.damage > 0) == (side == Side::Second)
    }
}

impl Odds {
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

    /// Whether the battles were so long that a budget of work ran out, and fewer were sampled than
    /// usual. The intervals allow for it.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }

    /// The work that sampling took. A quick solve, which is left out, takes 200,000 at most.
    pub(crate) fn work(&self) -> u64 {
        self.work.0
    }

    /// For [bounded](Method::Bounded) odds, the sampled odds of the same matchup. A cancelled
    /// solve has none.
    pub fn sampled_estimate(&self) -> Option<&Odds> {
        self.estimate.as_deref()
    }

    /// The odds to show first and to decide by: these, or for bounded odds their sampled estimate,
    /// unless the solver left under 0.05% unresolved.
    pub fn headline(&self) -> &Odds {
        match self.sampled_estimate() {
            Some(estimate) if self.unresolved() >= TIGHT_BOUNDS => estimate,
            _ => self,
        }
    }

    /// Each opponent's share of a field, with the odds against it. One matchup is a field of one.
    pub fn opponents(&self) -> impl Iterator<Item = (f64, &Odds)> {
        let alone = self.opponents.is_empty().then_some((1.0, self));
        (self.opponents.iter().map(|(share, odds)| (*share, odds))).chain(alone)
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
        self.unfinished_chance().value()
    }

    /// Each limit that battles hit, with their share of all battles. Odds
    /// [from a tally](Self::from_tally) name none.
    pub fn limits(&self) -> impl Iterator<Item = (Limit, f64)> {
        (self.limits.iter()).map(|&(limit, weight)| (limit, (weight / self.total).min(1.0)))
    }

    /// The chance of an outcome that passes `test`, such as `|outcome| outcome.score() >= 5`.
    pub fn estimate(&self, test: impl Fn(Outcome) -> bool) -> Estimate {
        self.chance(|result| test(result.outcome))
    }

    /// The chance of an outcome that, with its damage, passes `test`.
    pub(crate) fn estimate_with_damage(&self, test: impl Fn(Outcome, i32) -> bool) -> Estimate {
        self.chance(|result| test(result.outcome, result.damage))
    }

    /// The chance of killing the second hero, or `None` if its health is not given. Against a
    /// field, every opponent's must be.
    pub fn lethal_dealt(&self) -> Option<Estimate> {
        self.lethal(Side::Second)
    }

    /// The chance that the first hero dies, or `None` if its health is not given.
    pub fn lethal_taken(&self) -> Option<Estimate> {
        self.lethal(Side::First)
    }

    /// Each amount of [damage](crate::Matchup::damage) that came up, with its chance, from the
    /// most taken (negative) to the most dealt.
    pub fn damage(&self) -> impl DoubleEndedIterator<Item = (i32, Estimate)> {
        let amounts = self.results.chunk_by(|a, b| a.damage == b.damage);
        (amounts.map(|same| same[0].damage))
            .map(|amount| (amount, self.chance(|result| result.damage == amount)))
    }

    /// Damage dealt less damage taken, averaged over all battles. An unfinished one counts as 0.
    pub fn mean_damage(&self) -> f64 {
        self.mean(|result| result.damage.into())
    }

    /// The mean damage dealt in a win, or `None` if there was no win.
    pub fn mean_damage_dealt(&self) -> Option<f64> {
        self.mean_damage_in(Verdict::Win)
    }

    /// The mean damage taken in a loss, as a positive number, or `None` if there was no loss.
    pub fn mean_damage_taken(&self) -> Option<f64> {
        self.mean_damage_in(Verdict::Loss).map(f64::abs)
    }

    /// The half-width of a 95% interval on the mean damage, or 0 if nothing was sampled.
    pub(crate) fn mean_damage_margin(&self) -> f64 {
        let squared = |(share, odds): (f64, &Odds)| {
            let square = odds.mean(|result| f64::from(result.damage).powi(2));
            let variance = (square - odds.mean_damage().powi(2)).max(0.0);
            Some(share * share * variance / (odds.battles?.max(2) - 1) as f64)
        };
        let variance = self.opponents().filter_map(squared).fold(0.0, |a, b| a + b);
        Z_95 * variance.sqrt()
    }

    /// The share that the solver did not follow, as against that which hit a limit.
    fn unresolved(&self) -> f64 {
        self.unfinished() - self.limits().map(|(_, share)| share).sum::<f64>()
    }

    fn lethal(&self, side: Side) -> Option<Estimate> {
        self.knows_health[side].then(|| self.chance(|result| result.kills(side)))
    }

    fn mean_damage_in(&self, verdict: Verdict) -> Option<f64> {
        let counts = |result: &Weighted| result.outcome.verdict() == verdict;
        let weight = self.weight(counts);
        let terms = self.results.iter().filter(|result| counts(result));
        (weight > 0.0).then(|| {
            terms
                .map(|r| f64::from(r.damage) * (r.weight / weight))
                .sum()
        })
    }

    fn mean(&self, of: impl Fn(&Weighted) -> f64) -> f64 {
        (self.results.iter()).fold(0.0, |sum, result| sum + of(result) * result.weight) / self.total
    }

    fn weight(&self, test: impl Fn(&Weighted) -> bool) -> f64 {
        let passing = self.results.iter().filter(|result| test(result));
        passing.fold(0.0, |sum, result| sum + result.weight)
    }

    fn chance(&self, test: impl Fn(&Weighted) -> bool) -> Estimate {
        self.measure(|odds| {
            let miss = odds.weight(|result| !test(result));
            [odds.weight(&test), odds.unfinished, miss]
        })
    }

    fn unfinished_chance(&self) -> Estimate {
        self.measure(|odds| [odds.unfinished, 0.0, odds.weight(|_| true)])
    }

    /// The chance of an event. `split` gives one matchup's weights of the battles that have it,
    /// that might have it, and that lack it.
    fn measure(&self, split: impl Fn(&Odds) -> [f64; 3]) -> Estimate {
        let against_one = |odds: &Odds| {
            let [hit, unknown, miss] = split(odds);
            match odds.battles {
                Some(battles) => Estimate::sampled(hit as u64, unknown as u64, battles),
                None => Estimate::proven(hit, unknown, miss),
            }
        };
        if self.opponents.is_empty() {
            return against_one(self);
        }
        Estimate::weighted_mean(
            self.opponents()
                .map(|(share, odds)| (share, against_one(odds))),
        )
    }
}
