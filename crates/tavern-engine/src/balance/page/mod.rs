//! A report as one self-contained web page, with no script.

mod plots;

use std::fmt;

use self::plots::{Scale, write_sweep};
use super::{Effect, Rating, Report, Sweep};
use crate::html::Escaped;

impl Report {
    /// A web page with a plot of each part of the report. It loads nothing else.
    pub fn to_html(&self, title: &str) -> String {
        let page = Page {
            report: self,
            title,
        };
        page.to_string()
    }
}

struct Page<'a> {
    report: &'a Report,
    title: &'a str,
}

/// A line of a table. `name` and `detail` are plain text.
struct Row {
    name: String,
    detail: String,
    effect: Effect,
}

impl fmt::Display for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let report = self.report;
        write!(
            f,
            include_str!("head.html"),
            title = Escaped(self.title),
            style = include_str!("page.css"),
            notes = Escaped(&report.notes().join(" ")),
        )?;
        if report.is_comparison() {
            write_changes(f, report)?;
        }
        for sweep in report.sweeps() {
            write_sweep_section(f, sweep)?;
        }
        write_cards(f, report)?;
        write_pairs(f, report)?;
        f.write_str("</main>\n</body>\n</html>\n")
    }
}

fn write_section(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    about: &str,
    body: impl FnOnce(&mut fmt::Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    let (title, about) = (Escaped(title), Escaped(about));
    writeln!(f, "<section><h2>{title}</h2><p>{about}</p>")?;
    body(f)?;
    writeln!(f, "</section>")
}

fn write_table(f: &mut fmt::Formatter<'_>, columns: [&str; 2], rows: &[Row]) -> fmt::Result {
    if rows.is_empty() {
        return writeln!(f, "<p>None is clear from these deals.</p>");
    }
    let scale = Scale::fitting(rows.iter().map(|row| row.effect));
    let [names, figures] = columns.map(Escaped);
    write!(f, "<table><thead><tr><th>{names}</th><th class=\"plot\">")?;
    scale.write_axis(f)?;
    writeln!(
        f,
        "</th><th class=\"figure\">{figures}</th></tr></thead><tbody>"
    )?;
    for row in rows {
        let (name, detail) = (Escaped(&row.name), Escaped(&row.detail));
        write!(
            f,
            "<tr><th scope=\"row\">{name} <small>{detail}</small></th>"
        )?;
        f.write_str("<td class=\"plot\">")?;
        scale.write_bar(f, row.effect)?;
        let (value, interval) = (row.effect, row.effect.interval_in_points());
        writeln!(
            f,
            "</td><td class=\"figure\"><b>{value}</b> <small>{interval}</small></td></tr>"
        )?;
    }
    writeln!(f, "</tbody></table>")
}

fn write_cards(f: &mut fmt::Formatter<'_>, report: &Report) -> fmt::Result {
    let row = |card: &Rating| {
        let mut detail = format!("tier {}, {}/{}", card.tier(), card.attack(), card.health());
        if card.unfinished() >= 0.0005 {
            detail += &format!(", {:.1}% unfinished", 100.0 * card.unfinished());
        }
        Row {
            name: card.name().to_owned(),
            detail,
            effect: card.effect(),
        }
    };
    let rows = Vec::from_iter(report.cards().iter().map(row));
    let about = "What a random board gains when the card replaces another of its tier. A point is \
        one more win in 100 battles, and a tie is half a win. Whiskers are 95% intervals, and a \
        grey bar may be luck.";
    write_section(f, "What each card is worth", about, |f| {
        write_table(f, ["Card", "Points"], &rows)
    })
}

fn write_pairs(f: &mut fmt::Formatter<'_>, report: &Report) -> fmt::Result {
    let rows = Vec::from_iter(report.pairs().iter().map(|pair| Row {
        name: format!("{} with {}", pair.card(), pair.partner()),
        detail: format!("then worth {}", pair.together()),
        effect: pair.synergy(),
    }));
    let about = "How much more the first card is worth on a board that has the second. These \
        intervals allow for the number of pairs that were tried.";
    write_section(f, "The strongest pairs", about, |f| {
        write_table(f, ["Pair", "Extra points"], &rows)
    })
}

fn write_changes(f: &mut fmt::Formatter<'_>, report: &Report) -> fmt::Result {
    let row = |(card, change): (&Rating, Effect)| {
        Some(Row {
            name: card.name().to_owned(),
            detail: format!("from {} to {}", card.before()?, card.effect()),
            effect: change,
        })
    };
    let rows = Vec::from_iter(report.clear_changes().into_iter().filter_map(row));
    let about =
        "The cards whose worth clearly differs from the earlier version's, on the same boards.";
    write_section(f, "What changed", about, |f| {
        write_table(f, ["Card", "Change"], &rows)
    })
}

fn write_sweep_section(f: &mut fmt::Formatter<'_>, sweep: &Sweep) -> fmt::Result {
    let rows = Vec::from_iter(sweep.steps().iter().map(|&(value, effect)| Row {
        name: value.to_string(),
        detail: String::from(if value == sweep.current() { "now" } else { "" }),
        effect,
    }));
    let title = format!("{} by {}", sweep.card(), sweep.stat());
    write_section(f, &title, &sweep.to_string(), |f| {
        write_sweep(f, sweep)?;
        f.write_str("<details><summary>The figures</summary>")?;
        write_table(f, [sweep.stat(), "Points"], &rows)?;
        f.write_str("</details>")
    })
}
