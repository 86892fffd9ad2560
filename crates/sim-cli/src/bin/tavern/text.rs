//! What several subcommands print: tables, titles, intervals and progress.

use std::io::{self, Write};
use std::ops::ControlFlow;

use comfy_table::{CellAlignment, Table, presets};
use sim_cli::ProgressBar;
use sim_core::text::printable;
use tavern_engine::notation::Scenario;

/// Writes a table without borders. The first `names` columns are text, and the rest figures.
pub(crate) fn write_table(
    out: &mut dyn Write,
    names: usize,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> io::Result<()> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if index >= names {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    writeln!(out, "{}", table.trim_fmt())
}

/// `(low to high)`, rounded outward so that the printed interval holds the true one.
pub(crate) fn interval(low: f64, high: f64, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    let (low, high) = ((low * scale).floor() / scale, (high * scale).ceil() / scale);
    format!("({low:.decimals$} to {high:.decimals$})")
}

/// A watcher that shows a progress bar for as long as it lives.
pub(crate) fn progress(label: &'static str) -> impl FnMut(f64) -> ControlFlow<()> {
    let mut bar = ProgressBar::new(label);
    move |fraction| {
        bar.set(fraction);
        ControlFlow::Continue(())
    }
}

/// Names a matchup, unless it is alone and has no label.
pub(crate) fn write_title(out: &mut dyn Write, all: &[Scenario], index: usize) -> io::Result<()> {
    if index > 0 {
        writeln!(out)?;
    }
    match all[index].label() {
        Some(label) => writeln!(out, "== {} ==", printable(label)),
        None if all.len() > 1 => writeln!(out, "== Matchup {} ==", index + 1),
        None => Ok(()),
    }
}
