//! Many matchups at once: reading them, and their odds as columns of figures.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use tavern_engine::Odds;
use tavern_engine::sim_core::Estimate;

use crate::card_set::Cards;
use crate::convert::{items, type_error};
use crate::error::noted;
use crate::interrupt::{in_background, interruptible};
use crate::matchup::{MATCHUP_LIKE, Matchup};
use crate::odds::ends;
use crate::options::{Options, cores, sampler};
use crate::source::{Holds, Source};

const MAX_MATCHUPS: usize = 1_000_000;

/// One matchup's figures, in the order of `_ROW` in `_runs.py`.
type Row = [f64; 14];

fn row(odds: &Odds) -> Row {
    let verdicts = [odds.win(), odds.tie(), odds.loss()];
    let [win, tie, loss] = verdicts.map(Estimate::value);
    let [wins, ties, losses] = verdicts.map(ends);
    let lethal = |chance: Option<Estimate>| chance.map_or(f64::NAN, Estimate::value);
    #[rustfmt::skip]
    let row = [
        win, tie, loss, odds.unfinished(),
        wins.0, wins.1, ties.0, ties.1, losses.0, losses.1,
        odds.mean_damage(), lethal(odds.lethal_dealt()), lethal(odds.lethal_taken()),
        odds.battles().unwrap_or(0) as f64,
    ];
    row
}

/// Each `MatchupLike` as a `Matchup`. All the texts are read in one release of the GIL.
#[pyfunction]
pub(crate) fn read_batch<'py>(
    matchups: &Bound<'py, PyAny>,
    cards: Option<Cards>,
    lenient: bool,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (py, mut matchups) = (matchups.py(), items(matchups, "matchups", MAX_MATCHUPS)?);
    let cards = cards.as_ref().map(|cards| &cards.0);
    let mut sources = Vec::new();
    for (index, item) in matchups.iter().enumerate() {
        match item.cast::<Matchup>() {
            Ok(ready) => ready
                .get()
                .check_set(cards)
                .map_err(|fault| fault.in_item(index))?,
            Err(_) => {
                let placed = |error| noted(py, error, format_args!("in item {index} of the batch"));
                sources.push((index, Source::new(item, MATCHUP_LIKE).map_err(placed)?));
            }
        }
    }
    let named = cards.map(|cards| &cards.get().named);
    let read = interruptible(py, |watch| {
        let wanted = sources.iter().take_while(|_| watch(0.0).is_continue());
        let read =
            wanted.map(
                |&(index, ref source)| match source.matchups(named, Holds::One, lenient) {
                    Ok(read) => Ok((index, read.in_item(index))),
                    Err(fault) => Err(fault.in_item(index)),
                },
            );
        read.collect::<Result<Vec<_>, _>>()
    })??;
    for (index, read) in read {
        matchups[index] = Bound::new(py, Matchup::of_read(py, read, cards)?.remove(0))?.into_any();
    }
    Ok(matchups)
}

/// A [`Row`] for each matchup, as the bytes of its floats.
#[pyfunction]
#[pyo3(signature = (matchups, **options))]
pub(crate) fn odds_rows<'py>(
    matchups: &Bound<'py, PyAny>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyBytes>> {
    let (py, items) = (matchups.py(), items(matchups, "matchups", MAX_MATCHUPS)?);
    let matchups = items.iter().map(|item| match item.cast::<Matchup>() {
        Ok(matchup) => Ok(matchup.clone().unbind()),
        Err(_) => Err(type_error("a Matchup", item)),
    });
    let matchups = matchups.collect::<PyResult<Vec<_>>>()?;

    // Threads take a matchup each, unless that would leave some of them idle.
    let mut options = Options::read(options)?;
    let across = match matchups.len() >= options.threads.unwrap_or_else(cores) {
        true => options.threads.replace(1),
        false => Some(1),
    };
    let (across, options) = (sampler(0, across)?, options.build()?);
    let rows = in_background(py, move |watch| {
        across.map(&matchups, |matchup| {
            let fight = || row(&matchup.get().engine().odds_watched(&options, watch));
            watch(0.0).is_continue().then(fight)
        })
    })?;
    let figures = rows.into_iter().flatten().flatten();
    Ok(PyBytes::new(
        py,
        &Vec::from_iter(figures.flat_map(f64::to_ne_bytes)),
    ))
}
