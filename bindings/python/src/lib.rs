//! The native part of the `tavern_engine` Python package. It converts values, and holds no rule.
//!
//! The comments on its classes and methods are their Python docstrings.

mod balance;
mod batch;
mod battle;
mod board;
mod card_set;
mod convert;
mod error;
mod field;
mod interrupt;
mod matchup;
mod odds;
mod options;
mod replay;
mod source;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        balance::{Balance, play_deals, read_sweeps},
        batch::{odds_rows, read_batch},
        battle::Battle,
        board::Board,
        card_set::CardSet,
        field::Field,
        matchup::{Matchup, find_odds},
        odds::Odds,
        replay::Replay,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(_module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        crate::options::note_process();
        Ok(())
    }
}
