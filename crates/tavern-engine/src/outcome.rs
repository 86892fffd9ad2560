//! How battles end, and counts of that.

use std::fmt;

use sim_core::{Estimate, Tally};

use crate::MAX_MINIONS;

pub(crate) const MAX_TIER: u32 = 10;
const MAX_SCORE: i32 = MAX_TIER as i32 * MAX_MINIONS as i32;

/// A battle's result, for the first side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

impl BattleTally {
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

    /// The widest of the intervals for a win, a tie and a loss.
    fn margin(&self) -> f64 {
        let battles = self.battles();
        [Verdict::Win, Verdict::Tie, Verdict::Loss]
            .map(|verdict| Estimate::sampled(self.count(verdict), 0, battles))
            .map(|estimate| estimate.interval().half_width())
            .into_iter()
            .fold(0.0, f64::max)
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
