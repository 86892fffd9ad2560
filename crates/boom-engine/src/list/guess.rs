//! Telling that a list is probably not one card a line. This only ever leads to a warning.

use std::collections::BTreeSet;

use sim_core::text::Warnings;

use super::entries::names_cards;
use super::plain::{SEPARATORS, after_bullet, after_number, body, is_heading, lines};
use super::table::{self, Row};
use super::{ListFormat, json, yaml};

/// A format that a list looks like, and the line that shows it.
pub(super) struct Likeness<'a> {
    pub(super) format: ListFormat,
    pub(super) looks: &'static str,
    pub(super) line: &'a str,
}

type Sign = fn(&str) -> Option<&str>;

/// From the most telling sign to the least.
const SIGNS: [(Sign, ListFormat, &str); 6] = [
    (valid_json, ListFormat::Json, "JSON"),
    (valid_yaml, ListFormat::Yaml, "YAML"),
    (broken_json, ListFormat::Json, "JSON"),
    (bullets, ListFormat::Bullets, "bullets or headings"),
    (spreadsheet, ListFormat::Csv, "a spreadsheet's column"),
    (commas, ListFormat::Commas, "cards parted by commas"),
];

pub(super) fn likeness(text: &str) -> Option<Likeness<'_>> {
    let mut signs = SIGNS.into_iter();
    let found = signs.find_map(|(sign, format, looks)| Some((sign(body(text))?, format, looks)));
    let fence = lines(text).next().filter(|line| line.starts_with("```"));
    let (line, format, looks) =
        found.or(fence.map(|line| (line, ListFormat::Bullets, "Markdown")))?;
    Some(Likeness {
        format,
        looks,
        line,
    })
}

/// The first line that passes the test, if more than half do.
fn most_lines(text: &str, test: impl Fn(&str) -> bool) -> Option<&str> {
    let passing = || lines(text).filter(|line| test(line));
    (passing().next()).filter(|_| 2 * passing().count() > lines(text).count())
}

fn valid_json(text: &str) -> Option<&str> {
    let first = lines(text).next()?;
    (first.starts_with(['[', '{']) && json::read(text, &mut Warnings::default()).is_ok())
        .then_some(first)
}

fn broken_json(text: &str) -> Option<&str> {
    let first = lines(text).next()?;
    let inside = first.strip_prefix(['[', '{'])?.trim_start();
    (inside.is_empty() || inside.starts_with(['"', '[', '{'])).then_some(first)
}

/// A bare list of dashes is left to [`bullets`], which reads it the same and more forgivingly.
fn valid_yaml(text: &str) -> Option<&str> {
    let is_key = |line: &str| line.ends_with(':') && !line.starts_with('#');
    let mut content = lines(text).filter(|line| !line.starts_with('#'));
    let first = content.next()?;
    let has_dashes = || lines(text).any(|line| line.starts_with("- "));
    let is_marked = |line: &str| line.starts_with("- \"") || line.starts_with("- '");
    let is_field = |line: &str| {
        let field = line.trim_start_matches("- ").split_once(':');
        field.is_some_and(|(key, _)| names_cards(key))
    };
    let looks = first.starts_with(['[', '{'])
        || lines(text).any(|line| line.contains(": ["))
        || (has_dashes()
            && (first == "---"
                || lines(text).any(|line| is_key(line) || is_marked(line) || is_field(line))));
    (looks && yaml::read(text, &mut Warnings::default()).is_ok()).then_some(first)
}

fn bullets(text: &str) -> Option<&str> {
    let marked = lines(text).find(|line| is_heading(line) || after_bullet(line).is_some());
    // One numbered line is a card like "1. FC Köln".
    let mut numbered = lines(text).filter(|line| after_number(line).is_some());
    marked.or(numbered.next().filter(|_| numbered.next().is_some()))
}

fn spreadsheet(text: &str) -> Option<&str> {
    let is_quoted = |line: &str| line.len() > 1 && line.starts_with('"') && line.ends_with('"');
    let needs_quotes = |line: &str| {
        let inside = line.get(1..line.len() - 1).unwrap_or("");
        is_quoted(line) && (inside.contains([',', ';']) || inside.contains("\"\""))
    };
    let first = lines(text)
        .next()
        .filter(|_| lines(text).nth(1).is_some())?;
    let columns = table::delimiter(text).is_some_and(|delimiter| is_table(text, delimiter));
    if columns || names_cards(first) {
        return Some(first);
    }
    let quoted = lines(text).find(|line| needs_quotes(line));
    quoted.or_else(|| most_lines(text, is_quoted))
}

/// Tells a table from lines that each hold several cards.
fn is_table(text: &str, delimiter: u8) -> bool {
    let rows = Vec::from_iter(table::rows(text, delimiter).take(table::SAMPLE_ROWS));
    if table::find_header(&rows, None).is_some() {
        return true;
    }
    let is_numbered = |row: &Row| row.cells.iter().any(|cell| cell.parse::<u64>().is_ok());
    // People type a space after a comma, and spreadsheets do not.
    let spaced = format!("{} ", char::from(delimiter));
    let is_typed =
        |row: &Row| (2..=row.source.matches(&spaced).count() + 1).contains(&row.filled());
    let most =
        |test: &dyn Fn(&Row) -> bool| 2 * rows.iter().filter(|r| test(r)).count() > rows.len();
    // A wide table repeats its levels and categories, and a grid of cards repeats nothing.
    let mut seen = BTreeSet::new();
    let mut cells = rows.iter().flat_map(|row| &row.cells);
    let is_grid = rows.iter().any(|row| row.filled() > 2)
        && cells.all(|cell| cell.is_empty() || seen.insert(cell));
    most(&is_numbered) || (most(&|row| !is_typed(row)) && !is_grid)
}

fn commas(text: &str) -> Option<&str> {
    let count = |line: &str| line.matches(SEPARATORS).count();
    // Titles hold a few commas, so among other lines it takes more to tell.
    let enough = if lines(text).nth(1).is_none() { 1 } else { 4 };
    (lines(text).find(|line| count(line) >= enough))
        .or_else(|| most_lines(text, |line| count(line) >= 2 || line.ends_with(SEPARATORS)))
}
