//! How battles end, and counts of that.

use std::fmt;
use std::ops::Range;

use sim_core::{Estimate, Tally, sample_range};

use crate::{MAX_MINIONS, Matchup};

pub(crate) const MAX_TIER: u32 = 10;
pub(crate) const MAX_SCORE: i32 = MAX_TIER as i32 * MAX_MINIONS as i32;
/// Counts up to this are exact as floats, and leave room for merging.
const MAX_STORED_BATTLES: u64 = 1 << 53;

/// A battle's result, for the first side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub enum Verdict {
    /// Only the second side has minions left.
    Loss,
    /// Neither side has minions left, or neither can attack.
    Tie,
    /// Only the first side has minions left.
    Win,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Loss => "loss",
            Verdict::Tie => "tie",
            Verdict::Win => "win",
        })
    }
}

/// How a battle ended. Outcomes are ordered from the first side's worst to its best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Outcome {
    pub(crate) score: i8,
    pub(crate) stalemate: bool,
}

impl Outcome {
    pub(crate) const STALEMATE: Outcome = Outcome {
        score: 0,
        stalemate: true,
    };

    /// The worst outcome and the best that any card set allows.
    pub(crate) const EXTREMES: [Outcome; 2] = {
        let best = Outcome {
            score: MAX_SCORE as i8,
            stalemate: false,
        };
        [best.mirrored(), best]
    };

    /// The outcome with this score, if a battle can end so.
    #[cfg(feature = "serde")]
    pub(crate) fn checked(score: i32, stalemate: bool) -> Option<Outcome> {
        let is_possible = (-MAX_SCORE..=MAX_SCORE).contains(&score) && (score == 0 || !stalemate);
        let score = score as i8;
        is_possible.then_some(Outcome { score, stalemate })
    }

    /// The same outcome, as the second side sees it.
    pub(crate) const fn mirrored(self) -> Outcome {
        Outcome {
            score: -self.score,
            ..self
        }
    }

    /// Who won.
    pub fn verdict(self) -> Verdict {
        match self.score {
            ..0 => Verdict::Loss,
            0 => Verdict::Tie,
            1.. => Verdict::Win,
        }
    }

    /// The sum of the winner's surviving tiers, negative for a loss and 0 for a tie.
    /// [`Matchup::damage`](crate::Matchup::damage) adds the winner's level.
    ///
    /// For a team that is the lower of its two levels. The score then has the rest of the level of
    /// the player on the board, and the tiers of a waiting teammate's minions, up to 70 in all.
    pub fn score(self) -> i32 {
        self.score.into()
    }

    /// Whether it was a tie in which minions were left, but none could attack.
    pub fn is_stalemate(self) -> bool {
        self.stalemate
    }
}

/// How often each [`Outcome`] came up. It never allocates.
#[derive(Clone, PartialEq, Eq)]
pub struct BattleTally {
    /// By score, from the lowest. Stalemates are not among the ties here.
    scores: [u64; 2 * MAX_SCORE as usize + 1],
    stalemates: u64,
    unfinished: u64,
}

/// Stored counts that no run of battles could have given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TallyError {
    /// A score is out of range.
    #[error("expected a score from -{MAX_SCORE} to {MAX_SCORE}, found {0}")]
    Score(i32),
    /// There are more stalemates than ties.
    #[error("expected no more stalemates than ties, found {0} more")]
    Stalemates(u64),
    /// The counts sum to more than 2^53.
    #[error("expected at most {MAX_STORED_BATTLES} battles in all, found more")]
    TooManyBattles,
}

impl BattleTally {
    /// Plays these battles of the run with this `seed` on the calling thread. It is [`sample_range`]
    /// for a matchup, and spares the calling crate from compiling its own copy of the engine.
    pub fn sample(matchup: &Matchup, seed: u64, battles: Range<u64>) -> Self {
        let mut tally = Self::default();
        sample_range(matchup, seed, battles, &mut tally);
        tally
    }

    /// Rebuilds a tally from stored counts: battles by [score](Outcome::score), how many of the
    /// ties were stalemates, and how many battles were unfinished. A score may come more than once.
    ///
    /// This lets a run be split over machines:
    ///
    /// ```
    /// use tavern_engine::sim_core::Tally;
    /// use tavern_engine::{BattleTally, CardSet, Matchup, Odds};
    ///
    /// let text = "* Kaboom Bot\n* Rat Pack\nvs\n* Harvest Golem\n* Mecharoo";
    /// let matchup = Matchup::parse(text, &CardSet::classic())?;
    ///
    /// let mut whole = BattleTally::default();
    /// for trials in [0..5_000, 5_000..10_000] {
    ///     // Each machine plays its own trials of one seed, and sends back plain numbers.
    ///     let part = BattleTally::sample(&matchup, 0, trials);
    ///     let scores: Vec<(i32, u64)> = part.outcomes().map(|(o, n)| (o.score(), n)).collect();
    ///     let (stalemates, unfinished) = (part.stalemates(), part.unfinished());
    ///
    ///     whole.merge(BattleTally::from_counts(scores, stalemates, unfinished)?);
    /// }
    /// assert_eq!(Odds::from_tally(&matchup, &whole).battles(), Some(10_000));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no run could have given these counts.
    pub fn from_counts(
        scores: impl IntoIterator<Item = (i32, u64)>,
        stalemates: u64,
        unfinished: u64,
    ) -> Result<Self, TallyError> {
        let add = |total: u64, count: u64| match total.saturating_add(count) {
            total @ ..=MAX_STORED_BATTLES => Ok(total),
            _ => Err(TallyError::TooManyBattles),
        };
        let mut tally = Self {
            stalemates,
            unfinished,
            ..Self::default()
        };
        let mut total = add(0, unfinished)?;
        for (score, count) in scores {
            if !(-MAX_SCORE..=MAX_SCORE).contains(&score) {
                return Err(TallyError::Score(score));
            }
            total = add(total, count)?;
            tally.scores[(score + MAX_SCORE) as usize] += count;
        }
        let ties = &mut tally.scores[MAX_SCORE as usize];
        if stalemates > *ties {
            return Err(TallyError::Stalemates(stalemates - *ties));
        }
        *ties -= stalemates;
        Ok(tally)
    }

    /// How many battles were fought.
    pub fn battles(&self) -> u64 {
        self.scores.iter().sum::<u64>() + self.stalemates + self.unfinished
    }

    /// How many ended with this verdict.
    pub fn count(&self, verdict: Verdict) -> u64 {
        let tie = MAX_SCORE as usize;
        match verdict {
            Verdict::Loss => self.scores[..tie].iter().sum(),
            Verdict::Tie => self.scores[tie] + self.stalemates,
            Verdict::Win => self.scores[tie + 1..].iter().sum(),
        }
    }

    /// How many of the ties were stalemates.
    pub fn stalemates(&self) -> u64 {
        self.stalemates
    }

    /// How many hit a limit.
    pub fn unfinished(&self) -> u64 {
        self.unfinished
    }

    /// Each outcome that came up, from worst to best, with its count.
    pub fn outcomes(&self) -> impl Iterator<Item = (Outcome, u64)> {
        let with_score = move |(score, &count): (i32, &u64)| {
            let outcome = Outcome {
                score: score as i8,
                stalemate: false,
            };
            let stalemates = if score == 0 { self.stalemates } else { 0 };
            [(outcome, count), (Outcome::STALEMATE, stalemates)]
        };
        let all = (-MAX_SCORE..).zip(&self.scores).flat_map(with_score);
        all.filter(|&(_, count)| count > 0)
    }
}

impl Default for BattleTally {
    fn default() -> Self {
        Self {
            scores: [0; 2 * MAX_SCORE as usize + 1],
            stalemates: 0,
            unfinished: 0,
        }
    }
}

impl Tally<Outcome> for BattleTally {
    #[inline]
    fn record(&mut self, outcome: Option<Outcome>) {
        match outcome {
            None => self.unfinished += 1,
            Some(outcome) if outcome.stalemate => self.stalemates += 1,
            Some(outcome) => self.scores[(outcome.score() + MAX_SCORE) as usize] += 1,
        }
    }

    fn merge(&mut self, other: Self) {
        for (own, other) in self.scores.iter_mut().zip(other.scores) {
            *own += other;
        }
        self.stalemates += other.stalemates;
        self.unfinished += other.unfinished;
    }

    /// The largest for a tie, or for reaching any one score, which covers a win, a loss and
    /// lethal damage.
    fn margin(&self) -> f64 {
        let battles = self.battles();
        let margin = |hits| Estimate::sampled(hits, 0, battles).margin();
        let (mut at_most, mut largest) = (0, margin(self.count(Verdict::Tie)));
        for (_, count) in self.outcomes() {
            let at_least = battles - self.unfinished - at_most;
            at_most += count;
            largest = largest.max(margin(at_least)).max(margin(at_most));
        }
        largest
    }
}

impl fmt::Debug for BattleTally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(self.outcomes())
            .entry(&"unfinished", &self.unfinished)
            .finish()
    }
}
