//! What several subcommands print: tables, titles, intervals and progress.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::ControlFlow;

use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;
use sim_cli::ProgressBar;
use sim_core::Estimate;
use sim_core::text::printable;
use tavern_engine::Odds;

const LONGEST_LABEL: usize = 40;
/// Battles that can repeat a position leave the solver less than this.
pub(crate) const NEGLIGIBLE: f64 = 1e-12;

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

/// A CSV table. Users' text in the rows must come from [`as_text`].
pub(crate) fn csv_table(
    header: impl IntoIterator<Item = impl AsRef<[u8]>>,
    mut rows: impl Iterator<Item = impl Serialize>,
) -> io::Result<Vec<u8>> {
    let mut csv = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::new());
    csv.write_record(header)?;
    rows.try_for_each(|row| csv.serialize(row))?;
    csv.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// A leading apostrophe keeps a spreadsheet from reading a label as a formula or a number.
pub(crate) fn as_text(label: String) -> String {
    let start = label.trim_start();
    if start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || start.parse::<f64>().is_ok()
    {
        format!("'{label}")
    } else {
        label
    }
}

/// `(low to high)`, rounded outward so that the printed interval holds the true one.
pub(crate) fn interval(low: f64, high: f64, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    let (low, high) = ((low * scale).floor() / scale, (high * scale).ceil() / scale);
    format!("({low:.decimals$} to {high:.decimals$})")
}

/// Two cells of a table: a chance, and its interval unless that is a point or is the figure itself.
pub(crate) fn chance_cells(chance: Estimate) -> [String; 2] {
    let interval = chance.interval();
    let adds_nothing = interval.half_width() < NEGLIGIBLE || chance.is_mostly_unknown();
    let ends = (!adds_nothing).then(|| format!("({})", interval.percentages()));
    [chance.to_string(), ends.unwrap_or_default()]
}

/// A line for each reason to trust some odds less than usual.
pub(crate) fn write_caveats(out: &mut dyn Write, all: &[&Odds]) -> io::Result<()> {
    let headlines = || all.iter().map(|odds| odds.headline());
    let is_estimated = |odds: &&Odds| odds.headline().method() != odds.method();
    if all.iter().any(is_estimated) {
        writeln!(
            out,
            "Odds past the solver's budget are shown and judged by sampled estimates."
        )?;
    }
    if headlines().any(Odds::is_cut_short) {
        writeln!(
            out,
            "Cut short: battles were so long that fewer were sampled than usual."
        )?;
    }
    let limits = headlines().flat_map(Odds::limits);
    let limits = limits.filter(|&(_, share)| share >= NEGLIGIBLE);
    for limit in BTreeSet::from_iter(limits.map(|(limit, _)| limit)) {
        writeln!(
            out,
            "Unfinished battles, which score nothing, hit the limit on {limit}."
        )?;
    }
    Ok(())
}

/// A watcher that shows a progress bar for as long as it lives.
pub(crate) fn progress(label: &'static str) -> impl FnMut(f64) -> ControlFlow<()> {
    let mut bar = ProgressBar::new(label);
    move |fraction| {
        bar.set(fraction);
        ControlFlow::Continue(())
    }
}

pub(crate) fn write_heading(
    out: &mut dyn Write,
    label: Option<&str>,
    kind: &str,
    index: usize,
    count: usize,
) -> io::Result<()> {
    if index > 0 {
        writeln!(out)?;
    }
    match label {
        Some(label) => writeln!(out, "== {} ==", printable(label)),
        None if count > 1 => writeln!(out, "== {kind} {} ==", index + 1),
        None => Ok(()),
    }
}

/// The label of the board at this place in its file, or else `Board N`.
pub(crate) fn board_name(place: usize, label: Option<&str>) -> String {
    match label {
        Some(label) => printable(label).to_string(),
        None => format!("Board {}", place + 1),
    }
}

/// A board's number and name, cut to fit a table.
pub(crate) fn numbered(place: usize, label: Option<&str>) -> String {
    format!("{} {}", place + 1, shortened(board_name(place, label)))
}

/// A name, cut to fit a table.
pub(crate) fn shortened(mut name: String) -> String {
    if let Some((end, _)) = name.char_indices().nth(LONGEST_LABEL) {
        name.replace_range(end.., "…");
    }
    name
}
