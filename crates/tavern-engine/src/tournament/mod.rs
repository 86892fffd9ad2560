//! Every board against every other.

mod standing;

use std::ops::ControlFlow;

pub use standing::Standing;

use crate::odds::{Watch, odds_of_each};
use crate::{Board, BoardError, CardSet, Matchup, Odds, OddsOptions};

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
            ranking: standing::rank(&matrix),
            matrix,
        }))
    }

    /// The odds of one board against another, by their places from 0. A board does not fight
    /// itself, so that is `None`, as is a place past the last.
    pub fn odds(&self, first: usize, second: usize) -> Option<&Odds> {
        self.matrix.get(first)?.get(second)?.as_ref()
    }

    /// Every board's standing, from the highest [headline](Standing::headline) score. Equal scores
    /// keep the boards' order.
    pub fn ranking(&self) -> &[Standing] {
        &self.ranking
    }
}

fn fight(
    cards: &CardSet,
    boards: &[Board],
    options: &OddsOptions,
    watch: Watch<'_>,
) -> ControlFlow<(), Vec<Vec<Option<Odds>>>> {
    let count = boards.len();
    let pairs = (0..count).flat_map(|first| (first + 1..count).map(move |second| (first, second)));
    let pairs: Vec<(usize, usize)> = pairs.collect();
    let job = |&(first, second): &(usize, usize)| {
        let matchup = Matchup::new(cards, &boards[first], &boards[second]);
        (matchup.expect("each board was checked"), options.clone())
    };
    let all = odds_of_each(&pairs, job, &options.sampler, watch)?;
    let mut matrix = vec![vec![None; count]; count];
    for ((first, second), odds) in pairs.into_iter().zip(all) {
        matrix[second][first] = Some(odds.mirrored());
        matrix[first][second] = Some(odds);
    }
    ControlFlow::Continue(matrix)
}
