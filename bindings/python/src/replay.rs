//! `Replay`: one whole battle, as text, as data or as a page.

use pyo3::prelude::*;
use tavern_engine::replay::{self, Origin};

use crate::battle::outcome;
use crate::convert::{Reduced, draw, reduce, stored, to_json, to_python, value_error};
use crate::interrupt::in_background;
use crate::matchup::Matchup;
use crate::options::sampler;

/// One whole battle. It prints as a transcript, and plays in a notebook.
#[pyclass(frozen, module = "tavern_engine")]
pub(crate) struct Replay {
    #[pyo3(get)]
    matchup: Py<Matchup>,
    replay: replay::Replay,
}

impl Replay {
    pub(crate) fn new(matchup: Py<Matchup>, replay: replay::Replay) -> Self {
        Self { matchup, replay }
    }
}

#[pymethods]
impl Replay {
    /// How it ended, or `None` if it hit a limit.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        outcome(py, self.matchup.get(), self.replay.outcome())
    }

    /// The JSON of `tavern replay --json`.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.replay)
    }

    /// A page that steps through it with the odds at each step, and loads nothing else.
    #[pyo3(signature = (title = None))]
    fn to_html(&self, py: Python<'_>, title: Option<&str>) -> PyResult<String> {
        let title = title.or(self.matchup.get().label()).unwrap_or("Replay");
        let (replay, title, sampler) = (self.replay.clone(), title.to_owned(), sampler(0, None)?);
        in_background(py, move |_| replay.to_html_with(&title, &sampler))
    }

    fn __str__(&self, py: Python<'_>) -> String {
        py.detach(|| self.replay.to_string())
    }

    fn __repr__(&self) -> String {
        match self.replay.outcome() {
            Some(outcome) => format!("<Replay of a {}>", outcome.verdict()),
            None => "<Replay of an unfinished battle>".to_owned(),
        }
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        draw(py, "framed", ("Replay", self.to_html(py, None)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let (seeded, choices) = match self.replay.origin() {
            &Origin::Seeded { seed, battle, .. } => (Some((seed, battle)), &[][..]),
            Origin::Scripted { choices, .. } => (None, &choices[..]),
            other => {
                return Err(value_error(format_args!(
                    "cannot pickle a replay from {other:?}"
                )));
            }
        };
        reduce::<Self>(py, (&self.matchup, seeded, to_json(&choices)?))
    }

    #[staticmethod]
    fn _restore(matchup: Py<Matchup>, seeded: Option<(u64, u64)>, choices: &str) -> PyResult<Self> {
        let boards = matchup.get().engine();
        let replay = match seeded {
            Some((seed, battle)) => replay::Replay::seeded(boards, seed, battle),
            None => replay::Replay::scripted(boards, &stored::<Vec<u32>>(choices)?)
                .map_err(value_error)?,
        };
        Ok(Self::new(matchup, replay))
    }
}
