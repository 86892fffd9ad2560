//! `Matchup`: two boards, and all that can be asked about their fight.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use tavern_engine::data::MatchupData;
use tavern_engine::notation::Scenario;
use tavern_engine::replay::{FindError, Finder};
use tavern_engine::{Side, Verdict};
use tavern_live::Entry;

use crate::battle::Battle;
use crate::board::{Board, set_among};
use crate::card_set::{CardSet, Cards, check_same};
use crate::convert::{Reduced, items, one_of, reduce, stored, to_json, to_python};
use crate::error::{Fault, ids, noted};
use crate::interrupt::{finished, in_background, interruptible};
use crate::odds::{Odds, best_order, objective};
use crate::options::odds_options;
use crate::replay::Replay;
use crate::source::{Holds, Read, Source};

pub(crate) const MATCHUP_LIKE: &str = "a Matchup, text or a dict";

/// Two boards, ready to fight.
///
/// What a live set does not model is an `UnsupportedError`, or with `lenient` is played as a blank.
#[pyclass(frozen, module = "tavern_engine")]
pub(crate) struct Matchup {
    scenario: Scenario,
    #[pyo3(get)]
    pub(crate) cards: Py<CardSet>,
    /// The ids of what it plays as blanks.
    #[pyo3(get)]
    unsupported: Vec<String>,
}

impl Matchup {
    pub(crate) fn engine(&self) -> &tavern_engine::Matchup {
        self.scenario.matchup()
    }

    /// Gives the warnings about what was read, and then its matchups.
    pub(crate) fn of_read(
        py: Python<'_>,
        read: Read<Entry>,
        cards: Option<&Py<CardSet>>,
    ) -> PyResult<Vec<Self>> {
        let (entries, set) = read.warn(py)?;
        let cards = CardSet::given_or(py, cards, set)?;
        Ok(entries
            .into_iter()
            .map(|entry| Self::of_entry(entry, cards.clone_ref(py)))
            .collect())
    }

    fn of_entry(entry: Entry, cards: Py<CardSet>) -> Self {
        Self {
            unsupported: ids(entry.unsupported()),
            scenario: entry.into_scenario(),
            cards,
        }
    }

    /// Fails if the caller gave another set than this matchup's.
    pub(crate) fn check_set(&self, cards: Option<&Py<CardSet>>) -> Result<(), Fault> {
        cards.map_or(Ok(()), |cards| check_same(cards.get(), self.cards.get()))
    }

    fn read(
        source: &Bound<'_, PyAny>,
        expected: &str,
        cards: Option<Cards>,
        holds: Holds,
        lenient: bool,
    ) -> PyResult<Vec<Self>> {
        let (py, source) = (source.py(), Source::new(source, expected)?);
        let cards = cards.as_ref().map(|cards| &cards.0);
        let named = cards.map(|cards| &cards.get().named);
        Self::of_read(
            py,
            py.detach(|| source.matchups(named, holds, lenient))?,
            cards,
        )
    }

    fn board(&self, py: Python<'_>, side: Side) -> Board {
        Board {
            board: self.engine().board(side).clone(),
            cards: self.cards.clone_ref(py),
        }
    }

    fn data(&self) -> MatchupData {
        (self.cards.get().rules().into_iter())
            .fold((&self.scenario).into(), MatchupData::with_rules)
    }
}

/// Two boards of a set, refused if they have blanks and `lenient` is off.
pub(crate) fn pair(
    cards: &CardSet,
    [first, second]: [&tavern_engine::Board; 2],
    lenient: bool,
) -> Result<Entry, Fault> {
    let matchup = tavern_engine::Matchup::new(cards.engine(), first, second).map_err(Fault::new)?;
    let entry = Entry::new(&cards.named, Scenario::new(matchup));
    Ok(if lenient { entry } else { entry.strict()? })
}

#[pymethods]
impl Matchup {
    #[new]
    #[pyo3(signature = (first, second, *, cards = None, lenient = false))]
    fn new<'py>(
        first: Bound<'py, PyAny>,
        second: Bound<'py, PyAny>,
        cards: Option<Cards>,
        lenient: bool,
    ) -> PyResult<Self> {
        let (py, boards) = (first.py(), [first, second]);
        let first = Board::read(&boards[0], set_among(cards, &boards).as_ref(), None)
            .map_err(|error| noted(py, error, "in the first board"))?;
        let second = Board::read(&boards[1], Some(&first.cards), None)
            .map_err(|error| noted(py, error, "in the second board"))?;
        let entry = pair(first.cards.get(), [&first.board, &second.board], lenient)?;
        Ok(Self::of_entry(entry, first.cards))
    }

    /// Reads notation, or our JSON or a tracker's, as text or a dict.
    ///
    /// The set is `cards`, or else the one that the input names. Failing that, it is the newest
    /// live set for a tracker's JSON and the classic one for the rest.
    #[staticmethod]
    #[pyo3(signature = (source, *, cards = None, lenient = false))]
    fn parse(source: &Bound<'_, PyAny>, cards: Option<Cards>, lenient: bool) -> PyResult<Self> {
        Ok(Self::read(source, "text or a dict", cards, Holds::One, lenient)?.remove(0))
    }

    /// As `parse`, for notation with `====` lines between any number of matchups.
    #[staticmethod]
    #[pyo3(signature = (text, *, cards = None, lenient = false))]
    fn parse_all(
        text: &Bound<'_, PyAny>,
        cards: Option<Cards>,
        lenient: bool,
    ) -> PyResult<Vec<Self>> {
        Self::read(text, "text", cards, Holds::Many, lenient)
    }

    /// The board that odds are given for.
    #[getter]
    fn first(&self, py: Python<'_>) -> Board {
        self.board(py, Side::First)
    }

    /// Its opponent.
    #[getter]
    fn second(&self, py: Python<'_>) -> Board {
        self.board(py, Side::Second)
    }

    /// What its input calls it.
    #[getter]
    pub(crate) fn label(&self) -> Option<&str> {
        self.scenario.label()
    }

    /// The odds of the first board, found as the `Options` say.
    #[pyo3(signature = (**options))]
    fn odds(&self, py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Odds> {
        let options = odds_options(options)?;
        interruptible(py, |watch| {
            Odds(self.engine().odds_watched(&options, watch))
        })
    }

    /// The order of the first board that is best at "win", "survive" or "damage".
    #[pyo3(signature = (objective = "win", **options))]
    fn optimize<'py>(
        &self,
        py: Python<'py>,
        objective: &str,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (objective, options) = (self::objective(objective)?, odds_options(options)?);
        let best = interruptible(py, |watch| {
            self.engine().optimize_watched(objective, &options, watch)
        })?;
        best_order(py, &finished(best), &self.cards)
    }

    /// Battle `number`, from 0, of any run with this seed, before its first step.
    #[pyo3(signature = (*, seed = 0, number = 0))]
    fn battle(slf: Py<Self>, seed: u64, number: u64) -> Battle {
        Battle::new(slf, seed, number)
    }

    /// Battle `number`, from 0, of any run with this seed, played to its end.
    #[pyo3(signature = (*, seed = 0, number = 0))]
    fn replay(slf: Py<Self>, py: Python<'_>, seed: u64, number: u64) -> Replay {
        let replay =
            py.detach(|| tavern_engine::replay::Replay::seeded(slf.get().engine(), seed, number));
        Replay::new(slf, replay)
    }

    /// A battle that ends in a "win", a "tie" or a "loss", however rare, or `NoSuchBattleError`.
    #[pyo3(signature = (verdict, *, seed = 0))]
    fn find_replay(slf: Py<Self>, py: Python<'_>, verdict: &str, seed: u64) -> PyResult<Replay> {
        let verdict = one_of(&[Verdict::Win, Verdict::Tie, Verdict::Loss], verdict)?;
        let (finder, matchup) = (Finder::new().with_seed(seed), slf.get().engine().clone());
        match in_background(py, move |_| finder.find(&matchup, verdict))? {
            Ok(replay) => Ok(Replay::new(slf, replay)),
            Err(error) => {
                let arguments = (error.to_string(), matches!(error, FindError::Impossible(_)));
                let errors = py.import("tavern_engine._errors")?;
                Err(PyErr::from_value(
                    errors.call_method1("NoSuchBattleError", arguments)?,
                ))
            }
        }
    }

    /// Its JSON, which `parse` reads. `str()` gives its notation.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.data())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.cards.get() == other.cards.get() && self.data() == other.data()
    }

    fn __str__(&self) -> String {
        format!("{}{}", self.cards.get().rules_line(), self.scenario)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "Matchup.parse({})",
            PyString::new(py, &self.__str__()).repr()?
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce::<Self>(py, (&self.cards, to_json(&self.data())?, &self.unsupported))
    }

    #[staticmethod]
    fn _restore(cards: Py<CardSet>, json: &str, unsupported: &Bound<'_, PyAny>) -> PyResult<Self> {
        let scenario = stored::<MatchupData>(json)?.to_scenario(cards.get().engine());
        let unsupported = items(unsupported, "ids", usize::MAX)?;
        Ok(Self {
            scenario: scenario.map_err(Fault::new)?,
            unsupported: unsupported
                .iter()
                .map(|id| id.extract())
                .collect::<PyResult<_>>()?,
            cards,
        })
    }
}

/// The odds of a matchup's first board, found as the `Options` say.
///
/// Text or a dict is read as `Matchup.parse` reads it.
#[pyfunction(name = "odds")]
#[pyo3(signature = (matchup, *, cards = None, lenient = false, **options))]
pub(crate) fn find_odds(
    matchup: &Bound<'_, PyAny>,
    cards: Option<Cards>,
    lenient: bool,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Odds> {
    let py = matchup.py();
    let Ok(ready) = matchup.cast::<Matchup>() else {
        return Matchup::read(matchup, MATCHUP_LIKE, cards, Holds::One, lenient)?[0]
            .odds(py, options);
    };
    ready
        .get()
        .check_set(cards.as_ref().map(|cards| &cards.0))?;
    ready.get().odds(py, options)
}
