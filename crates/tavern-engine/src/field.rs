//! A weighted field of opponents.

use std::ops::ControlFlow;

use sim_core::Sampler;

use crate::odds::{Watch, odds_of_each};
use crate::optimize::best_order;
use crate::{BestOrder, Board, BoardError, CardSet, Matchup, Objective, Odds, OddsOptions};

/// The opponents that a board may meet, each with a weight for how likely it is.
///
/// ```
/// use tavern_engine::{Board, CardSet, Field, OddsOptions};
///
/// let cards = CardSet::classic();
/// let cat = cards.minion("Alleycat")?;
/// let [small, ours, large] = [2, 5, 9].map(|size| Board::new([cat.with_stats(size, size)]));
///
/// let field = Field::new(&cards, [(small, 3.0), (large, 1.0)])?;
/// let odds = field.odds(&ours, &OddsOptions::new())?;
/// assert_eq!(odds.win().to_string(), "75.0%");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    cards: CardSet,
    /// Each board after its share. The shares sum to 1.
    opponents: Vec<(f64, Board)>,
}

/// Opponents that cannot make a field.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FieldError {
    /// There is no board, or every weight is 0.
    #[error("the field is empty: expected a board with a weight above 0, found none")]
    Empty,
    /// There are too many boards.
    #[error("expected a field of at most {} boards, found more", Field::MAX_BOARDS)]
    TooLarge,
    /// A weight is negative, or is not a finite number.
    #[error("board {}: expected a weight that is finite and not negative, found {weight}", .index + 1)]
    #[non_exhaustive]
    Weight {
        /// The board's place, from 0.
        index: usize,
        /// Its weight.
        weight: f64,
    },
    /// A board cannot fight.
    #[error("board {}: {}", .index + 1, .source.problem)]
    #[non_exhaustive]
    Board {
        /// Its place, from 0.
        index: usize,
        /// What is wrong with it.
        source: BoardError,
    },
}

impl Field {
    /// The most boards that a field may hold.
    pub const MAX_BOARDS: usize = 10_000;

    /// Takes boards with their weights, of which only the ratios matter. A board of weight 0 is
    /// left out.
    ///
    /// # Errors
    ///
    /// If a weight is negative or not finite, none is above 0, there are more than
    /// [`MAX_BOARDS`](Self::MAX_BOARDS) boards, or [`Matchup::new`] refuses one.
    pub fn new(
        cards: &CardSet,
        boards: impl IntoIterator<Item = (Board, f64)>,
    ) -> Result<Self, FieldError> {
        let mut opponents = Vec::new();
        for (index, (board, weight)) in boards.into_iter().enumerate() {
            if index == Self::MAX_BOARDS {
                return Err(FieldError::TooLarge);
            } else if !(weight.is_finite() && weight >= 0.0) {
                return Err(FieldError::Weight { index, weight });
            }
            Matchup::new(cards, &Board::default(), &board)
                .map_err(|source| FieldError::Board { index, source })?;
            if weight > 0.0 {
                opponents.push((weight, board));
            }
        }
        let weights = || opponents.iter().map(|&(weight, _)| weight);
        // Dividing by the largest first keeps the sum finite.
        let largest = weights().reduce(f64::max).ok_or(FieldError::Empty)?;
        let total: f64 = weights().map(|weight| weight / largest).sum();
        for (weight, _) in &mut opponents {
            *weight = *weight / largest / total;
        }
        Ok(Self {
            cards: cards.clone(),
            opponents,
        })
    }

    /// The weighted mean of a board's odds against [each opponent](Odds::opponents).
    ///
    /// Each pair is fought as [`Matchup::odds_with`] would fight it, except that an opponent's
    /// place, from 0, is added to the seed. Their errors are then independent, and partly cancel.
    ///
    /// # Errors
    ///
    /// If [`Matchup::new`] refuses the board.
    pub fn odds(&self, board: &Board, options: &OddsOptions) -> Result<Odds, BoardError> {
        let finished = self.odds_watched(board, options, |_| ControlFlow::Continue(()))?;
        Ok(finished.unwrap_or_else(|| unreachable!("only a watcher cancels")))
    }

    /// As [`odds`](Self::odds), calling `watch` now and then on the caller's thread with about how
    /// much is done, from 0 to 1. Returning [`ControlFlow::Break`] cancels the work, and the
    /// result is then `None`.
    ///
    /// # Errors
    ///
    /// As for [`odds`](Self::odds).
    pub fn odds_watched(
        &self,
        board: &Board,
        options: &OddsOptions,
        mut watch: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Option<Odds>, BoardError> {
        let same_size = |_| options.sampler.clone();
        let odds = mean_odds(&self.pairings(board)?, options, same_size, &mut watch);
        Ok(odds.continue_value())
    }

    /// The one order of a board that does best on average, found as
    /// [`Matchup::optimize_with`] finds it against one opponent.
    ///
    /// # Errors
    ///
    /// If [`Matchup::new`] refuses the board.
    pub fn optimize(
        &self,
        board: &Board,
        objective: Objective,
        options: &OddsOptions,
    ) -> Result<BestOrder, BoardError> {
        let unwatched = |_| ControlFlow::Continue(());
        let finished = self.optimize_watched(board, objective, options, unwatched)?;
        Ok(finished.unwrap_or_else(|| unreachable!("only a watcher cancels")))
    }

    /// As [`optimize`](Self::optimize), with a watcher like that of
    /// [`odds_watched`](Self::odds_watched).
    ///
    /// # Errors
    ///
    /// As for [`optimize`](Self::optimize).
    pub fn optimize_watched(
        &self,
        board: &Board,
        objective: Objective,
        options: &OddsOptions,
        mut watch: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Option<BestOrder>, BoardError> {
        Ok(best_order(&self.pairings(board)?, objective, options, &mut watch).continue_value())
    }

    fn pairings(&self, board: &Board) -> Result<Vec<Pairing>, BoardError> {
        let pairing = |(share, opponent): &(f64, Board)| {
            Ok(Pairing {
                share: *share,
                matchup: Matchup::new(&self.cards, board, opponent)?,
            })
        };
        self.opponents.iter().map(pairing).collect()
    }
}

/// A board against one opponent of a field. In a list of these the shares sum to 1.
pub(crate) struct Pairing {
    pub(crate) share: f64,
    pub(crate) matchup: Matchup,
}

/// The weighted mean of the pairings' odds. `sampler` gives the run for an opponent of some share.
pub(crate) fn mean_odds(
    pairings: &[Pairing],
    options: &OddsOptions,
    sampler: impl Fn(f64) -> Sampler + Sync,
    watch: Watch<'_>,
) -> ControlFlow<(), Odds> {
    let job = |&(pairing, place): &(&Pairing, u64)| {
        let seed = options.sampler.seed().wrapping_add(place);
        let sampler = sampler(pairing.share).with_seed(seed);
        (
            pairing.matchup.clone(),
            options.clone().with_sampler(sampler),
        )
    };
    let numbered = Vec::from_iter(pairings.iter().zip(0..));
    let each = odds_of_each(&numbered, job, &options.sampler, watch)?;
    let shares = pairings.iter().map(|pairing| pairing.share);
    ControlFlow::Continue(Odds::over_field(shares.zip(each).collect()))
}
