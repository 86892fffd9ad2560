//! The ranking of a tournament's boards.

use std::ops::RangeInclusive;

use sim_core::Estimate;

use crate::{Method, Odds, Verdict};

/// Scores are ranked to this many parts in one, so that rounding does not split equal ones.
const SCORE_GRAIN: f64 = 1e10;

/// How one board did, on average over all its opponents.
///
/// A bounded pair counts here for only what was proven, so where there is one, go by the
/// [`headline`](Self::headline).
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    board: usize,
    rank: usize,
    score: Estimate,
    win: f64,
    tie: f64,
    loss: f64,
    unfinished: f64,
    estimate: Option<Box<Standing>>,
}

pub(super) fn rank(matrix: &[Vec<Option<Odds>>]) -> Vec<Standing> {
    let is_bounded = |odds: &Odds| odds.method() == Method::Bounded;
    let any_bounded = matrix.iter().flatten().flatten().any(is_bounded);
    let standing = |(board, row): (usize, &Vec<Option<Odds>>)| Standing {
        estimate: any_bounded
            .then(|| Standing::new(board, row.iter().flatten().map(Odds::headline)).into()),
        ..Standing::new(board, row.iter().flatten())
    };
    let mut ranking = Vec::from_iter(matrix.iter().enumerate().map(standing));
    let key = |standing: &Standing| -(standing.headline().score() * SCORE_GRAIN).round() as i64;
    ranking.sort_by_key(key);
    let mut rank = 1;
    for equals in ranking.chunk_by_mut(|a, b| key(a) == key(b)) {
        for standing in &mut *equals {
            standing.rank = rank;
            if let Some(estimate) = &mut standing.estimate {
                estimate.rank = rank;
            }
        }
        rank += equals.len();
    }
    ranking
}

impl Standing {
    fn new<'a>(board: usize, pairs: impl Iterator<Item = &'a Odds>) -> Self {
        let pairs = Vec::from_iter(pairs);
        let mean = |of: fn(&Odds) -> f64| {
            pairs.iter().map(|odds| of(odds)).sum::<f64>() / pairs.len() as f64
        };
        // A win and half a tie is halfway between the chance of a win and that of no loss.
        let halves = pairs.iter().flat_map(|odds| {
            let no_loss = odds.estimate(|outcome| outcome.verdict() != Verdict::Loss);
            [odds.win(), no_loss]
        });
        Self {
            board,
            rank: 1,
            score: Estimate::correlated_mean(halves),
            win: mean(|odds| odds.win().value()),
            tie: mean(|odds| odds.tie().value()),
            loss: mean(|odds| odds.loss().value()),
            unfinished: mean(Odds::unfinished),
            estimate: None,
        }
    }

    /// If any pair of the tournament is bounded, this standing over the pairs'
    /// [headline](Odds::headline) odds.
    pub fn sampled_estimate(&self) -> Option<&Standing> {
        self.estimate.as_deref()
    }

    /// The standing that decides the rank: the estimate if there is one, and otherwise this.
    pub fn headline(&self) -> &Standing {
        self.sampled_estimate().unwrap_or(self)
    }

    /// The board's place among those given, from 0.
    pub fn board(&self) -> usize {
        self.board
    }

    /// Its rank, from 1. Boards with equal scores share one.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// Its wins and half its ties, as a share of its battles.
    pub fn score(&self) -> f64 {
        self.score.value()
    }

    /// The score with every pair at the low end of its intervals, and at the high end.
    ///
    /// The pairs share a seed, so their errors need not cancel, and this does not assume so.
    pub fn score_interval(&self) -> RangeInclusive<f64> {
        self.score.interval().low()..=self.score.interval().high()
    }

    /// The score with that interval, which prints as any chance does.
    pub fn score_estimate(&self) -> Estimate {
        self.score
    }

    /// Its mean chance of a win.
    pub fn win(&self) -> f64 {
        self.win
    }

    /// Its mean chance of a tie.
    pub fn tie(&self) -> f64 {
        self.tie
    }

    /// Its mean chance of a loss.
    pub fn loss(&self) -> f64 {
        self.loss
    }

    /// Its mean share of unfinished battles, which score nothing.
    pub fn unfinished(&self) -> f64 {
        self.unfinished
    }
}
