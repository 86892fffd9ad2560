//! `Balance`: what each card is worth, from the counts of some deals.

use pyo3::prelude::*;
use tavern_engine::balance::{BalanceError, Sample, Study};

use crate::card_set::Cards;
use crate::convert::{Reduced, draw, items, reduce, stored, to_json, to_python, value_error};
use crate::error::Fault;
use crate::interrupt::in_background;
use crate::options::sampler;

/// More than a study allows, so that it is the study that words the refusal.
const MOST_ITEMS: usize = 10_000;

/// What each card of a pool is worth. It plots itself in a notebook.
#[pyclass(frozen, eq, module = "tavern_engine")]
#[derive(PartialEq)]
pub(crate) struct Balance(Sample);

/// A card, its stat, and any values to try.
type Sweep = (String, String, Option<Vec<i32>>);

fn sweep(given: &Bound<'_, PyAny>) -> PyResult<Sweep> {
    let (card, stat, values) = match &items(given, "parts of a sweep", 3)?[..] {
        [card, stat] => (card.extract()?, stat.extract()?, None),
        [card, stat, values] if values.is_none() => (card.extract()?, stat.extract()?, None),
        [card, stat, values] => (
            card.extract()?,
            stat.extract()?,
            Some(items(values, "values", MOST_ITEMS)?),
        ),
        _ => {
            return Err(value_error(
                "expected a sweep of a card and a stat, and perhaps values",
            ));
        }
    };
    let values = values.map(|values| values.iter().map(|value| value.extract()).collect());
    Ok((card, stat, values.transpose()?))
}

/// Sweeps as plain lists, which can be sent to a worker and read many times.
#[pyfunction]
pub(crate) fn read_sweeps(sweeps: &Bound<'_, PyAny>) -> PyResult<Vec<Sweep>> {
    items(sweeps, "sweeps", MOST_ITEMS)?
        .iter()
        .map(sweep)
        .collect()
}

fn study(
    cards: &Cards,
    size: usize,
    earlier: Option<&Cards>,
    sweeps: &[Sweep],
) -> Result<Study, BalanceError> {
    let mut study = Study::new(cards.0.get().engine())?.with_board_size(size)?;
    if let Some(earlier) = earlier {
        study = study.with_earlier(earlier.0.get().engine())?;
    }
    sweeps
        .iter()
        .try_fold(study, |study, (card, stat, values)| match values {
            Some(values) => study.with_sweep_over(card, stat, values),
            None => study.with_sweep(card, stat),
        })
}

/// Plays the deals from one number up to another, or else until the precision is met.
#[pyfunction]
#[pyo3(signature = (deals, *, cards, size, earlier, sweeps, precision, seed, threads))]
#[expect(
    clippy::too_many_arguments,
    reason = "they are Python's keyword arguments"
)]
pub(crate) fn play_deals(
    deals: Option<(u64, u64)>,
    cards: Cards,
    size: usize,
    earlier: Option<Cards>,
    sweeps: &Bound<'_, PyAny>,
    precision: Option<f64>,
    seed: u64,
    threads: Option<usize>,
) -> PyResult<Balance> {
    let (py, sweeps) = (sweeps.py(), read_sweeps(sweeps)?);
    let mut sampler = sampler(seed, threads)?;
    if let Some(precision) = precision {
        sampler = sampler.with_precision(precision).map_err(value_error)?;
    }
    let sample = in_background(py, move |watch| {
        let study = study(&cards, size, earlier.as_ref(), &sweeps)?;
        match deals {
            Some((start, end)) => study.play_range(&sampler, start..end, watch),
            None => Ok(study.play_watched(&sampler, watch)),
        }
    })?;
    Ok(Balance(sample.map_err(Fault::new)?))
}

#[pymethods]
impl Balance {
    /// The rated cards, from the strongest.
    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.to_dict(py)?.get_item("cards")
    }

    /// The JSON of `tavern balance --json`, which also has the pairs and the sweeps.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.0.report())
    }

    /// A page of plots, which loads nothing else.
    #[pyo3(signature = (title = "Card balance"))]
    fn to_html(&self, title: &str) -> String {
        self.0.report().to_html(title)
    }

    fn __repr__(&self) -> String {
        let report = self.0.report();
        format!(
            "<Balance of {} cards from {} deals>",
            report.cards().len(),
            report.deals()
        )
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        let title = "Card balance";
        draw(py, "framed", (title, self.to_html(title)))
    }

    fn _merged(&self, other: &Self) -> PyResult<Self> {
        let mut sample = self.0.clone();
        sample.merge(other.0.clone()).map_err(value_error)?;
        Ok(Self(sample))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce::<Self>(py, (to_json(&self.0)?,))
    }

    #[staticmethod]
    fn _restore(json: &str) -> PyResult<Self> {
        stored(json).map(Self)
    }
}
