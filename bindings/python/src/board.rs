//! `Board`: one side, with the set that its cards are from.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use tavern_engine::MAX_MINIONS;
use tavern_engine::data::BoardData;
use tavern_engine::notation::write_board;

use crate::card_set::{CardSet, Cards, check_same};
use crate::convert::{Reduced, items, reduce, stored, to_json, to_python};
use crate::error::Fault;
use crate::source::Source;

/// One side: its minions from the left, each a card's name or a `Minion`, and its `Hero`.
#[pyclass(frozen, module = "tavern_engine")]
pub(crate) struct Board {
    pub(crate) board: tavern_engine::Board,
    #[pyo3(get)]
    pub(crate) cards: Py<CardSet>,
}

/// The `cards` argument, or else the set of the first of these that is a `Board`.
pub(crate) fn set_among(cards: Option<Cards>, boards: &[Bound<'_, PyAny>]) -> Option<Py<CardSet>> {
    cards.map(|cards| cards.0).or_else(|| {
        let board = boards.iter().find_map(|it| it.cast::<Board>().ok())?;
        Some(board.get().cards.clone_ref(board.py()))
    })
}

impl Board {
    /// A `BoardLike` as a board of `cards`, or else of the set that it asks for. `index` is its
    /// place in a list.
    pub(crate) fn read(
        source: &Bound<'_, PyAny>,
        cards: Option<&Py<CardSet>>,
        index: Option<usize>,
    ) -> PyResult<Self> {
        let py = source.py();
        let placed = |fault| index.into_iter().fold(fault, Fault::in_item);
        if let Ok(given) = source.cast::<Board>() {
            let given = given.get();
            return Ok(given
                .for_set(py, cards.unwrap_or(&given.cards))
                .map_err(placed)?);
        }
        let expected = "a Board, text, a dict or a list of minions";
        let source = match source.is_instance_of::<PyList>() || source.is_instance_of::<PyTuple>() {
            true => Source::new(with_minions(&PyDict::new(py), source)?, expected)?,
            false => Source::new(source, expected)?,
        };
        let named = cards.map(|cards| &cards.get().named);
        let read = py.detach(|| source.boards(named)).map_err(placed)?;
        let (mut boards, set) = index
            .into_iter()
            .fold(read, |read, at| read.in_item(at))
            .warn(py)?;
        if boards.len() != 1 {
            let fault = Fault::new(format_args!("expected one board, found {}", boards.len()));
            return Err(placed(fault.with_hint("Field.parse reads many")).into());
        }
        Ok(Self {
            board: boards.remove(0).0,
            cards: CardSet::given_or(py, cards, set)?,
        })
    }

    /// Equal sets that were built apart number their cards apart, so a board crosses by its names.
    fn for_set(&self, py: Python<'_>, cards: &Py<CardSet>) -> Result<Self, Fault> {
        check_same(cards.get(), self.cards.get())?;
        let board = match cards.get().engine() {
            same if same == self.cards.get().engine() => self.board.clone(),
            twin => self.data()?.to_board(twin).map_err(Fault::new)?,
        };
        Ok(Self {
            board,
            cards: cards.clone_ref(py),
        })
    }

    fn data(&self) -> Result<BoardData, Fault> {
        BoardData::new(&self.board, self.cards.get().engine()).map_err(Fault::new)
    }
}

/// Sets a board's `minions`, each of which may be just a card's name.
fn with_minions<'a, 'py>(
    board: &'a Bound<'py, PyDict>,
    minions: &Bound<'py, PyAny>,
) -> PyResult<&'a Bound<'py, PyAny>> {
    let mut minions = items(minions, "minions", MAX_MINIONS)?;
    for name in minions
        .iter_mut()
        .filter(|it| it.is_instance_of::<PyString>())
    {
        let minion = PyDict::new(board.py());
        minion.set_item("card", &*name)?;
        *name = minion.into_any();
    }
    board.set_item("minions", minions)?;
    Ok(board.as_any())
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (minions, *, cards = None, **hero))]
    fn new(
        minions: &Bound<'_, PyAny>,
        cards: Option<Cards>,
        hero: Option<Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let board = hero.unwrap_or_else(|| PyDict::new(minions.py()));
        Self::parse(with_minions(&board, minions)?, cards)
    }

    /// Reads one board from notation, from JSON or from a dict.
    #[staticmethod]
    #[pyo3(signature = (source, *, cards = None))]
    fn parse(source: &Bound<'_, PyAny>, cards: Option<Cards>) -> PyResult<Self> {
        Self::read(source, cards.map(|cards| cards.0).as_ref(), None)
    }

    /// Its minions, with stats that leave out auras.
    #[getter]
    fn minions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.to_dict(py)?.get_item("minions")
    }

    /// Its JSON, which `parse` reads. `str()` gives its notation.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.data()?)
    }

    fn __eq__(&self, other: &Self) -> PyResult<bool> {
        Ok(self.cards.get() == other.cards.get() && self.data()? == other.data()?)
    }

    fn __str__(&self) -> String {
        let cards = self.cards.get();
        cards.rules_line() + &write_board(&self.board, cards.engine())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "Board.parse({})",
            PyString::new(py, &self.__str__()).repr()?
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce::<Self>(py, (&self.cards, to_json(&self.data()?)?))
    }

    #[staticmethod]
    fn _restore(cards: Py<CardSet>, json: &str) -> PyResult<Self> {
        let board = stored::<BoardData>(json)?.to_board(cards.get().engine());
        Ok(Self {
            board: board.map_err(Fault::new)?,
            cards,
        })
    }
}
