//! `Battle`: one battle, to step, copy and watch.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::{Value, json};
use tavern_engine::cards::Card;
use tavern_engine::data::EventData;
use tavern_engine::sim_core::{Seeded, Step};
use tavern_engine::{Event, Fighter, Outcome, Side};

use crate::convert::{Reduced, items, reduce, to_python};
use crate::interrupt::interruptible;
use crate::matchup::Matchup;
use crate::odds::Odds;
use crate::options::odds_options;

/// A seed, a battle's number, and how many steps have drawn their luck from those.
type Luck = (u64, u64, u32);

/// One battle, to step through, clone and watch. `Matchup.battle` begins one.
#[pyclass(module = "tavern_engine")]
pub(crate) struct Battle {
    #[pyo3(get)]
    matchup: Py<Matchup>,
    battle: tavern_engine::Battle,
    chance: Seeded,
    #[pyo3(get)]
    is_over: bool,
    /// The luck that it now draws on, and before it that of the battles that it was copied from.
    /// A pickle holds these, and plays the steps again.
    luck: Luck,
    earlier_luck: Vec<Luck>,
}

impl Battle {
    pub(crate) fn new(matchup: Py<Matchup>, seed: u64, number: u64) -> Self {
        Self {
            battle: matchup.get().engine().battle(),
            matchup,
            chance: Seeded::new(seed, number),
            is_over: false,
            luck: (seed, number, 0),
            earlier_luck: Vec::new(),
        }
    }

    fn change_luck(&mut self, seed: u64, number: u64) {
        self.earlier_luck
            .extend(Some(self.luck).filter(|&(.., steps)| steps > 0));
        (self.chance, self.luck) = (Seeded::new(seed, number), (seed, number, 0));
    }

    fn advance(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        self.luck.2 += u32::from(!self.is_over);
        self.is_over = self.battle.step(&mut self.chance, &mut events) != Step::Continue;
        events
    }

    fn fighters<'py>(&self, py: Python<'py>, side: Side) -> PyResult<Bound<'py, PyAny>> {
        let cards = self.matchup.get().engine().cards();
        // As in events, a minion that is only stats has an empty name.
        let blank = cards.card(cards.blank_minion(0, 1).card());
        let describe = |minion: Fighter| {
            let card = cards
                .card(minion.card())
                .filter(|&card| Some(card) != blank);
            json!({
                "id": minion.id().number(),
                "card": card.map_or("", Card::name),
                "golden": minion.card().is_golden(),
                "attack": minion.attack(),
                "health": minion.health(),
                "max_health": minion.max_health(),
                "keywords": Vec::from_iter(cards.keyword_names(minion.keywords())),
            })
        };
        to_python(
            py,
            &Value::from_iter(self.battle.minions(side).map(describe)),
        )
    }
}

/// The `Outcome` of `_types.py`, or `None`.
pub(crate) fn outcome<'py>(
    py: Python<'py>,
    matchup: &Matchup,
    outcome: Option<Outcome>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let convert = |end: Outcome| {
        let fields = (
            end.verdict().to_string(),
            matchup.engine().damage(end),
            end.score(),
            end.is_stalemate(),
        );
        py.import("tavern_engine._types")?
            .call_method1("Outcome", fields)
    };
    outcome.map(convert).transpose()
}

#[pymethods]
impl Battle {
    /// Plays one attack or one start-of-combat effect, and gives its events: none once it is over.
    fn step<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (events, matchup) = (self.advance(), self.matchup.get().engine());
        let named = events
            .into_iter()
            .map(|event| EventData::new(matchup, event));
        to_python(py, &Vec::from_iter(named))
    }

    /// Plays to the end, and gives the `outcome`. `watch` is called with each event after its step.
    #[pyo3(signature = (watch = None))]
    fn finish<'py>(
        slf: &Bound<'py, Self>,
        watch: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let py = slf.py();
        if let Some(watch) = watch {
            // The battle is not borrowed while `watch` runs, so `watch` may read it or copy it.
            while !slf.try_borrow()?.is_over {
                let events = slf.try_borrow_mut()?.step(py)?;
                for event in events.try_iter()? {
                    watch.call1((event?,))?;
                }
                py.check_signals()?;
            }
        } else {
            let battle = &mut *slf.try_borrow_mut()?;
            interruptible(py, |watch| {
                while !battle.is_over && watch(0.0).is_continue() {
                    battle.advance();
                }
            })?;
        }
        slf.try_borrow()?.outcome(py)
    }

    /// How it ended, or `None` if it goes on or hit a limit.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        outcome(py, self.matchup.get(), self.battle.outcome())
    }

    /// The first board's minions as they now stand.
    #[getter]
    fn first<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.fighters(py, Side::First)
    }

    /// The second board's minions as they now stand.
    #[getter]
    fn second<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.fighters(py, Side::Second)
    }

    /// The odds from where it now stands, or `None` once it is over.
    #[pyo3(signature = (**options))]
    fn odds(&self, py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Option<Odds>> {
        let options = odds_options(options)?;
        interruptible(py, |watch| {
            self.battle.odds_watched(&options, watch).map(Odds)
        })
    }

    /// A copy that goes on alone: with the same luck, or with that of a new `seed`.
    #[pyo3(signature = (*, seed = None))]
    fn clone(&self, py: Python<'_>, seed: Option<u64>) -> Self {
        let mut copy = Self {
            matchup: self.matchup.clone_ref(py),
            battle: self.battle.clone(),
            chance: self.chance.clone(),
            earlier_luck: self.earlier_luck.clone(),
            ..*self
        };
        if let Some(seed) = seed {
            copy.change_luck(seed, 0);
        }
        copy
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        self.clone(py, None)
    }

    fn __repr__(&self) -> String {
        let [first, second] = Side::BOTH.map(|side| self.battle.minions(side).count());
        let state = if self.is_over { "over" } else { "going on" };
        format!("<Battle {state}: {first} against {second}>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce::<Self>(
            py,
            (
                &self.matchup,
                [&self.earlier_luck[..], &[self.luck]].concat(),
            ),
        )
    }

    #[staticmethod]
    fn _restore(matchup: Py<Matchup>, luck: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut battle = Self::new(matchup, 0, 0);
        for stretch in items(luck, "seeds", usize::MAX)? {
            let (seed, number, steps): Luck = stretch.extract()?;
            battle.change_luck(seed, number);
            while battle.luck.2 < steps && !battle.is_over {
                battle.advance();
            }
        }
        Ok(battle)
    }
}
