//! A report as text, with a bar for each figure.

use std::io::{self, Write};

use sim_core::text::printable;
use tavern_engine::balance::{Effect, Rating, Report, Sweep};

use crate::text::{shortened, write_table};

/// The longest bar, in characters.
const BAR: usize = 10;

pub(super) fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    for note in report.notes() {
        writeln!(out, "{note}")?;
    }
    writeln!(
        out,
        "\nWorth against the other cards of the tier. A point is one more win in 100 battles.\n"
    )?;
    let cards = report.cards().iter().map(|card| {
        let cells = vec![name(card), card.tier().to_string()];
        (cells, card.effect())
    });
    write_chart(out, &["card", "tier", "points"], cards.collect())?;
    write_unfinished(out, report)?;

    writeln!(
        out,
        "\nThe strongest pairs, by what the partner adds to the card's worth:\n"
    )?;
    let pairs = report.pairs().iter().map(|pair| {
        let [card, partner] = [pair.card(), pair.partner()].map(|name| printable(name).to_string());
        let names = format!("{} with {}", shortened(card), shortened(partner));
        (vec![names], pair.synergy())
    });
    write_chart(out, &["pair", "extra"], pairs.collect())?;

    if report.is_comparison() {
        writeln!(out, "\nWhat changed since the earlier version:\n")?;
        let changes = report
            .clear_changes()
            .into_iter()
            .filter_map(|(card, change)| {
                let [before, now] =
                    [card.before()?, card.effect()].map(|effect| effect.to_string());
                Some((vec![name(card), before, now], change))
            });
        write_chart(out, &["card", "before", "now", "change"], changes.collect())?;
    }
    (report.sweeps().iter()).try_for_each(|sweep| write_sweep(out, sweep))
}

fn name(card: &Rating) -> String {
    shortened(printable(card.name()).to_string())
}

fn write_unfinished(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let most = (report.cards().iter()).max_by(|a, b| a.unfinished().total_cmp(&b.unfinished()));
    match most.filter(|card| card.unfinished() > 0.0) {
        Some(card) => {
            let (name, percent) = (name(card), 100.0 * card.unfinished());
            writeln!(
                out,
                "\n{name} leaves the most battles unfinished: {percent:.2}% of its own."
            )
        }
        None => Ok(()),
    }
}

fn write_sweep(out: &mut dyn Write, sweep: &Sweep) -> io::Result<()> {
    writeln!(out, "\n{sweep}\n")?;
    let steps = sweep.steps().iter().map(|&(value, effect)| {
        let mark = if value == sweep.current() {
            " (now)"
        } else {
            ""
        };
        (vec![format!("{value}{mark}")], effect)
    });
    let stat = printable(sweep.stat()).to_string();
    write_chart(out, &[&stat, "points"], steps.collect())
}

/// A table in which each row ends with an effect, its interval and its bar.
fn write_chart(
    out: &mut dyn Write,
    header: &[&str],
    rows: Vec<(Vec<String>, Effect)>,
) -> io::Result<()> {
    if rows.is_empty() {
        return writeln!(out, "None is clear from these deals.");
    }
    // Effects of under ten points never fill the chart.
    let longest = (rows.iter().map(|row| row.1.value().abs())).fold(0.1, f64::max);
    let lengths = |effect: Effect| {
        let length = BAR as f64 * effect.value() / longest;
        [-length, length].map(|length| length.round() as usize)
    };
    let rows = rows.into_iter().map(|(mut cells, effect)| {
        let [left, right] = lengths(effect).map(|length| "█".repeat(length));
        let bar = format!("{left}|{right:<BAR$}");
        cells.extend([effect.to_string(), effect.interval_in_points(), bar]);
        cells
    });
    let header = header.iter().chain(&["95% interval"]);
    let header = header.map(|&title| title.to_owned()).collect();
    write_table(out, 1, [header].into_iter().chain(rows))
}
