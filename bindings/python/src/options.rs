//! The keyword arguments that say how odds are found.

use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::time::Duration;
use std::{process, thread};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tavern_engine::sim_core::Sampler;
use tavern_engine::sim_core::text::quoted;
use tavern_engine::{OddsOptions, Strategy};

use crate::convert::value_error;

const MAX_BATTLES: u64 = 1_000_000_000_000;
const MAX_STATES: u64 = 1_000_000_000;

/// The process that imported the module.
static IMPORTER: OnceLock<u32> = OnceLock::new();

pub(crate) fn note_process() {
    IMPORTER.get_or_init(process::id);
}

/// A sampler on `threads`, or else on all cores.
pub(crate) fn sampler(seed: u64, threads: Option<usize>) -> PyResult<Sampler> {
    // A forked child inherits the shared pool without its threads, and would wait on it for ever.
    // With a count, the sampler starts threads of its own.
    let is_forked = IMPORTER.get() != Some(&process::id());
    let sampler = Sampler::new().with_seed(seed);
    match threads.or_else(|| is_forked.then(cores)) {
        Some(threads) => sampler.with_threads(threads).map_err(value_error),
        None => Ok(sampler),
    }
}

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// The `Options` of `_types.py`.
#[derive(Clone, Default)]
pub(crate) struct Options {
    battles: Option<u64>,
    precision: Option<f64>,
    time: Option<f64>,
    exact: bool,
    max_states: Option<u64>,
    seed: u64,
    pub(crate) threads: Option<usize>,
}

impl Options {
    pub(crate) fn read(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut options = Self::default();
        for (name, value) in keywords.into_iter().flatten() {
            let name: String = name.extract()?;
            options.set(&name, &value).map_err(|error| {
                let py = value.py();
                PyErr::from_type(
                    error.get_type(py),
                    format!("argument {}: {}", quoted(&name), error.value(py)),
                )
            })?;
        }
        Ok(options)
    }

    fn set(&mut self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        match name {
            "battles" => self.battles = within(value, 1..=MAX_BATTLES)?,
            "precision" => self.precision = value.extract()?,
            "time" => self.time = value.extract()?,
            "exact" => self.exact = value.extract()?,
            "max_states" => self.max_states = within(value, 1..=MAX_STATES)?,
            "seed" => self.seed = within(value, 0..=u64::MAX)?.unwrap_or(0),
            "threads" => self.threads = within(value, 1..=1024)?.map(|threads| threads as usize),
            _ => {
                let known = "battles, precision, time, exact, max_states, seed or threads";
                return Err(PyTypeError::new_err(format!("expected one of {known}")));
            }
        }
        Ok(())
    }

    pub(crate) fn build(&self) -> PyResult<OddsOptions> {
        let mut sampler = sampler(self.seed, self.threads)?;
        if let Some(battles) = self.battles {
            sampler = sampler.with_trials(battles).map_err(value_error)?;
        }
        if let Some(precision) = self.precision {
            sampler = sampler.with_precision(precision).map_err(value_error)?;
        }
        if let Some(seconds) = self.time {
            let refused = |_| value_error(format_args!("expected a time above 0, found {seconds}"));
            let time = Duration::try_from_secs_f64(seconds).map_err(refused)?;
            sampler = sampler.with_time(time).map_err(value_error)?;
        }
        let strategy = match (self.exact, sampler.has_stopping_rule()) {
            (true, true) => {
                return Err(value_error(
                    "expected exact=True or a size to sample, found both",
                ));
            }
            (true, false) => Strategy::Solve,
            (false, true) => Strategy::Sample,
            (false, false) => Strategy::Auto,
        };
        let options = OddsOptions::new()
            .with_strategy(strategy)
            .with_sampler(sampler);
        match self.max_states {
            Some(_) if !self.exact => Err(value_error("expected exact=True with max_states")),
            Some(states) => Ok(options.with_max_states(states as usize)),
            None => Ok(options),
        }
    }
}

pub(crate) fn odds_options(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<OddsOptions> {
    Options::read(keywords)?.build()
}

fn within(value: &Bound<'_, PyAny>, range: RangeInclusive<u64>) -> PyResult<Option<u64>> {
    let Some(number) = value.extract::<Option<i128>>()? else {
        return Ok(None);
    };
    match u64::try_from(number) {
        Ok(number) if range.contains(&number) => Ok(Some(number)),
        _ => Err(value_error(format_args!(
            "expected {} to {}, found {number}",
            range.start(),
            range.end()
        ))),
    }
}
