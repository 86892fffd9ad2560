//! `Odds`, and the best order that compares two of them.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use tavern_engine::sim_core::Estimate;
use tavern_engine::{BestOrder, Objective};

use crate::board::Board;
use crate::card_set::CardSet;
use crate::convert::{Reduced, draw, one_of, reduce, stored, to_json, to_python};

/// How a fight goes for the first board. It prints as a report, and draws itself in a notebook.
#[pyclass(frozen, eq, module = "tavern_engine")]
#[derive(PartialEq)]
pub(crate) struct Odds(pub(crate) tavern_engine::Odds);

pub(crate) fn ends(chance: Estimate) -> (f64, f64) {
    (chance.interval().low(), chance.interval().high())
}

#[pymethods]
impl Odds {
    /// The chance of a win. It sums to 1 with `tie`, `loss` and `unfinished`.
    #[getter]
    fn win(&self) -> f64 {
        self.0.win().value()
    }

    /// The chance of a tie.
    #[getter]
    fn tie(&self) -> f64 {
        self.0.tie().value()
    }

    /// The chance of a loss.
    #[getter]
    fn loss(&self) -> f64 {
        self.0.loss().value()
    }

    /// The share of battles that hit a limit, or that the solver did not follow.
    #[getter]
    fn unfinished(&self) -> f64 {
        self.0.unfinished()
    }

    /// A 95% interval if sampled, and otherwise proven bounds.
    #[getter]
    fn win_interval(&self) -> (f64, f64) {
        ends(self.0.win())
    }

    /// As `win_interval`.
    #[getter]
    fn tie_interval(&self) -> (f64, f64) {
        ends(self.0.tie())
    }

    /// As `win_interval`.
    #[getter]
    fn loss_interval(&self) -> (f64, f64) {
        ends(self.0.loss())
    }

    /// "exact", "sampled" or "bounded". Bounded figures are lower bounds: go by `estimate`.
    #[getter]
    fn method(&self) -> String {
        self.0.method().to_string()
    }

    /// How many battles were sampled, if any.
    #[getter]
    fn battles(&self) -> Option<u64> {
        self.0.battles()
    }

    /// Their seed.
    #[getter]
    fn seed(&self) -> Option<u64> {
        self.0.seed()
    }

    /// Whether battles were so long that fewer were sampled than usual.
    #[getter]
    fn cut_short(&self) -> bool {
        self.0.is_cut_short()
    }

    /// The chance of each amount of damage: dealt, or if negative taken.
    #[getter]
    fn damage(&self) -> BTreeMap<i32, f64> {
        self.0
            .damage()
            .map(|(amount, chance)| (amount, chance.value()))
            .collect()
    }

    /// Damage dealt less damage taken, over all battles.
    #[getter]
    fn mean_damage(&self) -> f64 {
        self.0.mean_damage()
    }

    /// The mean damage of a win, if there is one.
    #[getter]
    fn mean_damage_dealt(&self) -> Option<f64> {
        self.0.mean_damage_dealt()
    }

    /// The mean damage of a loss, if there is one.
    #[getter]
    fn mean_damage_taken(&self) -> Option<f64> {
        self.0.mean_damage_taken()
    }

    /// The chance of killing the second hero, if its health is given.
    #[getter]
    fn lethal_dealt(&self) -> Option<f64> {
        self.0.lethal_dealt().map(Estimate::value)
    }

    /// The chance that the first hero dies, if its health is given.
    #[getter]
    fn lethal_taken(&self) -> Option<f64> {
        self.0.lethal_taken().map(Estimate::value)
    }

    /// Sampled odds, beside bounded ones.
    #[getter]
    fn estimate(&self) -> Option<Self> {
        self.0.sampled_estimate().cloned().map(Self)
    }

    /// Each opponent's share of a field, with the odds against it.
    #[getter]
    fn opponents(&self) -> Vec<(f64, Self)> {
        self.0
            .opponents()
            .map(|(share, odds)| (share, Self(odds.clone())))
            .collect()
    }

    /// The JSON of `tavern odds --json`.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let (odds, method) = (self.0.headline(), self.0.method());
        format!(
            "<Odds {method}: win {}, tie {}, loss {}>",
            odds.win(),
            odds.tie(),
            odds.loss()
        )
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        let odds = self.0.headline();
        let labelled = |chance: Estimate| (chance.value(), chance.to_string());
        let verdicts = [odds.win(), odds.tie(), odds.loss()].map(labelled);
        let damage = Vec::from_iter(
            odds.damage()
                .map(|(amount, chance)| (amount, labelled(chance))),
        );
        draw(py, "odds", (verdicts, damage, self.__str__()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce::<Self>(py, (to_json(&self.0)?,))
    }

    #[staticmethod]
    fn _restore(json: &str) -> PyResult<Self> {
        stored(json).map(Self)
    }
}

pub(crate) fn objective(name: &str) -> PyResult<Objective> {
    one_of(
        &[Objective::Win, Objective::Survive, Objective::Damage],
        name,
    )
}

/// The `BestOrder` of `_types.py`.
pub(crate) fn best_order<'py>(
    py: Python<'py>,
    best: &BestOrder,
    cards: &Py<CardSet>,
) -> PyResult<Bound<'py, PyAny>> {
    let (board, cards) = (best.board().clone(), cards.clone_ref(py));
    let fields = PyDict::new(py);
    fields.set_item("order", PyTuple::new(py, best.order())?)?;
    fields.set_item("board", Board { board, cards })?;
    fields.set_item("before", Odds(best.before().clone()))?;
    fields.set_item("after", Odds(best.after().clone()))?;
    fields.set_item("gain", best.gain())?;
    fields.set_item("gain_interval", best.gain_interval().into_inner())?;
    fields.set_item("orders", best.orders())?;
    fields.set_item("improved", best.is_improvement())?;
    fields.set_item("proven", best.is_proven())?;
    fields.set_item("cut_short", best.is_cut_short())?;
    (py.import("tavern_engine._types")?).call_method("BestOrder", (), Some(&fields))
}
