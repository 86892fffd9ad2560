//! `Field`: the opponents that a board may meet.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::board::{Board, set_among};
use crate::card_set::{CardSet, Cards};
use crate::convert::{Reduced, items, reduce};
use crate::error::Fault;
use crate::interrupt::{finished, interruptible};
use crate::matchup::pair;
use crate::odds::{Odds, best_order, objective};
use crate::options::odds_options;
use crate::source::Source;

type Weighted = (tavern_engine::Board, f64);

/// The opponents that a board may meet, each with a weight for how likely it is.
#[pyclass(frozen, module = "tavern_engine")]
pub(crate) struct Field {
    field: tavern_engine::Field,
    /// The boards and weights as they were given.
    given: Vec<Weighted>,
    #[pyo3(get)]
    cards: Py<CardSet>,
    lenient: bool,
}

impl Field {
    fn of(given: Vec<Weighted>, cards: Py<CardSet>, lenient: bool) -> PyResult<Self> {
        let field = tavern_engine::Field::new(cards.get().engine(), given.iter().cloned());
        let field = field.map_err(Fault::new)?;
        for (index, (board, _)) in given.iter().enumerate() {
            pair(cards.get(), [board, board], lenient).map_err(|fault| fault.in_item(index))?;
        }
        Ok(Self {
            field,
            given,
            cards,
            lenient,
        })
    }

    fn challenger(&self, board: &Bound<'_, PyAny>) -> PyResult<tavern_engine::Board> {
        let board = Board::read(board, Some(&self.cards), None)?.board;
        pair(self.cards.get(), [&board, &board], self.lenient)?;
        Ok(board)
    }
}

#[pymethods]
impl Field {
    #[new]
    #[pyo3(signature = (boards, weights = None, *, cards = None, lenient = false))]
    fn new(
        boards: &Bound<'_, PyAny>,
        weights: Option<&Bound<'_, PyAny>>,
        cards: Option<Cards>,
        lenient: bool,
    ) -> PyResult<Self> {
        const MOST: usize = tavern_engine::Field::MAX_BOARDS;
        let (py, boards) = (boards.py(), items(boards, "boards", MOST)?);
        let weights: Vec<f64> = match weights {
            Some(weights) => (items(weights, "weights", MOST)?
                .iter()
                .map(|it| it.extract()))
            .collect::<PyResult<_>>()?,
            None => vec![1.0; boards.len()],
        };
        if weights.len() != boards.len() {
            let (boards, weights) = (boards.len(), weights.len());
            return Err(Fault::new(format_args!(
                "expected {boards} weights, one a board, found {weights}"
            ))
            .into());
        }
        let (mut cards, mut given) = (set_among(cards, &boards), Vec::new());
        for (index, (board, weight)) in boards.iter().zip(weights).enumerate() {
            let read = Board::read(board, cards.as_ref(), Some(index))?;
            given.push((read.board, weight));
            cards = Some(read.cards);
        }
        Self::of(
            given,
            CardSet::given_or(py, cards.as_ref(), Default::default())?,
            lenient,
        )
    }

    /// Reads boards with `====` lines between them, each with an optional `weight` line.
    #[staticmethod]
    #[pyo3(signature = (text, *, cards = None, lenient = false))]
    fn parse(text: &Bound<'_, PyAny>, cards: Option<Cards>, lenient: bool) -> PyResult<Self> {
        let (py, source) = (text.py(), Source::new(text, "text")?);
        let cards = cards.as_ref().map(|cards| &cards.0);
        let named = cards.map(|cards| &cards.get().named);
        let (given, set) = py.detach(|| source.boards(named))?.warn(py)?;
        Self::of(given, CardSet::given_or(py, cards, set)?, lenient)
    }

    /// The opponents, as they were given.
    #[getter]
    fn boards(&self, py: Python<'_>) -> Vec<Board> {
        let board = |(board, _): &Weighted| Board {
            board: board.clone(),
            cards: self.cards.clone_ref(py),
        };
        self.given.iter().map(board).collect()
    }

    /// Their weights, of which only the ratios matter.
    #[getter]
    fn weights(&self) -> Vec<f64> {
        self.given.iter().map(|&(_, weight)| weight).collect()
    }

    /// The weighted mean of a board's odds against each opponent.
    #[pyo3(signature = (board, **options))]
    fn odds(
        &self,
        board: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Odds> {
        let (py, board, options) = (board.py(), self.challenger(board)?, odds_options(options)?);
        let odds = interruptible(py, |watch| self.field.odds_watched(&board, &options, watch))?;
        Ok(Odds(finished(odds.map_err(Fault::new)?)))
    }

    /// The one order of a board that is best on average at "win", "survive" or "damage".
    #[pyo3(signature = (board, objective = "win", **options))]
    fn optimize<'py>(
        &self,
        board: &Bound<'py, PyAny>,
        objective: &str,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, board) = (board.py(), self.challenger(board)?);
        let (objective, options) = (self::objective(objective)?, odds_options(options)?);
        let best = interruptible(py, |watch| {
            (self.field).optimize_watched(&board, objective, &options, watch)
        })?;
        best_order(py, &finished(best.map_err(Fault::new)?), &self.cards)
    }

    fn __repr__(&self) -> String {
        format!("<Field of {}>", self.given.len())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce::<Self>(py, (self.boards(py), self.weights(), self.lenient))
    }

    #[staticmethod]
    fn _restore(
        boards: &Bound<'_, PyAny>,
        weights: &Bound<'_, PyAny>,
        lenient: bool,
    ) -> PyResult<Self> {
        Self::new(boards, Some(weights), None, lenient)
    }
}
