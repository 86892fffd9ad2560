//! Every board against every other.

use std::ops::{ControlFlow, RangeInclusive};

use sim_core::Estimate;

use crate::odds::quick_solve;
use crate::{Board, BoardError, CardSet, Matchup, Odds, OddsOptions, Strategy, Verdict};

/// Pairs whose quick solving is shared among the threads at once.
const BATCH: usize = 64;
/// Scores are ranked to this many parts in one, so that rounding does not split equal ones.
const SCORE_GRAIN: f64 = 1e10;

/// The odds of every pair of some boards, and a ranking.
///
/// ```
/// use tavern_engine::{Board, CardSet, OddsOptions, Tournament};
///
/// let cards = CardSet::classic();
/// let cat = cards.minion("Alleycat")?;
/// let boards = [2, 9, 5].map(|size| Board::new([cat.with_stats(size, size)]));
/// let tournament = Tournament::play(&cards, &boards, &OddsOptions::new())?;
///
/// let ranking: Vec<usize> = tournament.ranking().iter().map(|s| s.board()).collect();
/// assert_eq!(ranking, [1, 2, 0]);
/// assert!(tournament.odds(0, 1).is_some_and(|odds| odds.loss().is_certain()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Tournament {
    /// By first board, and then by second.
    matrix: Vec<Vec<Option<Odds>>>,
    ranking: Vec<Standing>,
}

/// Boards that cannot hold a tournament.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TournamentError {
    /// There are too few boards, or too many.
    #[error("expected 2 to {max} boards, found {0}", max = Tournament::MAX_BOARDS)]
    Size(usize),
    /// A board cannot fight.
    #[error("board {}: {}", .index + 1, .source.problem)]
    #[non_exhaustive]
    Board {
        /// Its place among the boards, from 0.
        index: usize,
        /// What is wrong with it.
        source: BoardError,
    },
}

/// How one board did, on average over all its opponents.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    board: usize,
    rank: usize,
    score: f64,
    score_interval: RangeInclusive<f64>,
    win: f64,
    tie: f64,
    loss: f64,
    unfinished: f64,
}

impl Tournament {
    /// The most boards that may take part: 32,640 pairs.
    pub const MAX_BOARDS: usize = 256;

    /// Finds the odds of each pair as [`Matchup::odds_with`] would, with the earlier board first.
    /// Swapping the sides mirrors the odds, so each pair fights once.
    ///
    /// # Errors
    ///
    /// If there are fewer than two boards or more than [`MAX_BOARDS`](Self::MAX_BOARDS), or
    /// [`Matchup::new`] refuses one.
    pub fn play(
        cards: &CardSet,
        boards: &[Board],
        options: &OddsOptions,
    ) -> Result<Self, TournamentError> {
        let finished = Self::play_watched(cards, boards, options, |_| ControlFlow::Continue(()))?;
        Ok(finished.unwrap_or_else(|| unreachable!("only a watcher cancels")))
    }

    /// As [`play`](Self::play), calling `watch` now and then on the caller's thread with about how
    /// much is done, from 0 to 1. Returning [`ControlFlow::Break`] cancels the work, and the
    /// result is then `None`.
    ///
    /// # Errors
    ///
    /// As for [`play`](Self::play), before any battle is fought.
    pub fn play_watched(
        cards: &CardSet,
        boards: &[Board],
        options: &OddsOptions,
        mut watch: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Option<Self>, TournamentError> {
        if !(2..=Self::MAX_BOARDS).contains(&boards.len()) {
            return Err(TournamentError::Size(boards.len()));
        }
        for (index, board) in boards.iter().enumerate() {
            Matchup::new(cards, board, board)
                .map_err(|source| TournamentError::Board { index, source })?;
        }
        let matrix = fight(cards, boards, options, &mut watch).continue_value();
        Ok(matrix.map(|matrix| Self {
            ranking: rank(&matrix),
            matrix,
        }))
    }

    /// The odds of one board against another, by their places from 0. A board does not fight
    /// itself, so that is `None`, as is a place past the last.
    pub fn odds(&self, first: usize, second: usize) -> Option<&Odds> {
        self.matrix.get(first)?.get(second)?.as_ref()
    }

    /// Every board's standing, from the highest score. Equal scores keep the boards' order.
    pub fn ranking(&self) -> &[Standing] {
        &self.ranking
    }
}

fn fight(
    cards: &CardSet,
    boards: &[Board],
    options: &OddsOptions,
    watch: &mut dyn FnMut(f64) -> ControlFlow<()>,
) -> ControlFlow<(), Vec<Vec<Option<Odds>>>> {
    let count = boards.len();
    let pairs = (0..count).flat_map(|first| (first + 1..count).map(move |second| (first, second)));
    let pairs: Vec<(usize, usize)> = pairs.collect();
    let matchup = |&(first, second): &(usize, usize)| {
        Matchup::new(cards, &boards[first], &boards[second]).expect("each board was checked")
    };
    // A quick solve uses one thread, so pairs share the threads. Sampling uses them all by itself.
    let auto = options.strategy == Strategy::Auto;
    let quick = |pair: &_| auto.then(|| quick_solve(&matchup(pair))).flatten();
    let slow = (options.clone()).with_strategy(if auto {
        Strategy::Sample
    } else {
        options.strategy
    });

    let mut matrix = vec![vec![None; count]; count];
    let mut done = 0.0;
    for batch in pairs.chunks(BATCH) {
        for (pair, solved) in batch.iter().zip(options.sampler.map(batch, quick)) {
            let mut flow = watch(done / pairs.len() as f64);
            flow?;
            let odds = solved.unwrap_or_else(|| {
                matchup(pair).odds_watched(&slow, |fraction| {
                    flow = watch((done + fraction) / pairs.len() as f64);
                    flow
                })
            });
            flow?;
            matrix[pair.1][pair.0] = Some(odds.mirrored());
            matrix[pair.0][pair.1] = Some(odds);
            done += 1.0;
        }
    }
    ControlFlow::Continue(matrix)
}

fn rank(matrix: &[Vec<Option<Odds>>]) -> Vec<Standing> {
    let rows = matrix.iter().enumerate();
    let mut ranking: Vec<_> = rows.map(|(board, row)| Standing::new(board, row)).collect();
    let key = |standing: &Standing| -(standing.score * SCORE_GRAIN).round() as i64;
    ranking.sort_by_key(key);
    let mut rank = 1;
    for equals in ranking.chunk_by_mut(|a, b| key(a) == key(b)) {
        equals.iter_mut().for_each(|standing| standing.rank = rank);
        rank += equals.len();
    }
    ranking
}

impl Standing {
    fn new(board: usize, row: &[Option<Odds>]) -> Self {
        let mean = |of: &dyn Fn(&Odds) -> f64| {
            row.iter().flatten().map(of).sum::<f64>() / (row.len() - 1) as f64
        };
        // A win and half a tie is halfway between the chance of a win and that of no loss.
        let score = |part: fn(Estimate) -> f64| {
            mean(&|odds| {
                let no_loss = odds.estimate(|outcome| outcome.verdict() != Verdict::Loss);
                (part(odds.win()) + part(no_loss)) / 2.0
            })
        };
        Self {
            board,
            rank: 1,
            score: score(Estimate::value),
            score_interval: score(|e| e.interval().low())..=score(|e| e.interval().high()),
            win: mean(&|odds| odds.win().value()),
            tie: mean(&|odds| odds.tie().value()),
            loss: mean(&|odds| odds.loss().value()),
            unfinished: mean(&Odds::unfinished),
        }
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
        self.score
    }

    /// The score with every pair at the low end of its intervals, and at the high end.
    ///
    /// The pairs share a seed, so their errors need not cancel, and this does not assume so.
    pub fn score_interval(&self) -> RangeInclusive<f64> {
        self.score_interval.clone()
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
