//! A spreadsheet saved as CSV, or pasted with tabs.

use csv::{ReaderBuilder, StringRecord};
use sim_core::text::{ParseError, Warnings, quoted};

use super::entries::{Entries, is_number, names_cards};
use super::plain::body;
use crate::text::{fold, is_space, span_of};

/// The rows from which the delimiter and the header are told.
pub(super) const SAMPLE_ROWS: usize = 50;

/// A delimiter that no text holds, for a table of one column.
const NO_DELIMITER: u8 = 0;

pub(super) struct Row<'a> {
    pub(super) cells: StringRecord,
    pub(super) source: &'a str,
}

impl Row<'_> {
    pub(super) fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

/// The rows that are not blank.
pub(super) fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row<'_>> {
    let text = body(text);
    let mut reader = (ReaderBuilder::new().has_headers(false).flexible(true))
        .trim(csv::Trim::All)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let rows = std::iter::from_fn(move || {
        let (mut cells, start) = (StringRecord::new(), reader.position().byte() as usize);
        // Text in memory, with rows of any length, gives the reader no cause to fail.
        reader.read_record(&mut cells).ok().filter(|&more| more)?;
        let source = text.get(start..reader.position().byte() as usize)?;
        let source = source.trim_matches(is_space);
        Some(Row { cells, source })
    });
    rows.filter(|row| row.filled() > 0)
}

/// The delimiter that parts most rows, if one does.
pub(super) fn delimiter(text: &str) -> Option<u8> {
    [b'\t', b';', b','].into_iter().find(|&delimiter| {
        let widths = rows(text, delimiter).map(|row| row.cells.len());
        let widths = Vec::from_iter(widths.take(SAMPLE_ROWS));
        2 * widths.iter().filter(|&&width| width > 1).count() > widths.len()
    })
}

pub(super) fn read<'a>(
    text: &'a str,
    column: Option<&str>,
    warnings: &mut Warnings,
) -> Result<Entries<'a>, ParseError> {
    let delimiter = delimiter(text).unwrap_or(NO_DELIMITER);
    // Excel reads a first line like `sep=;` as the name of the delimiter.
    let rows = || rows(text, delimiter).skip_while(|row| row.source.starts_with("sep="));
    let sample = Vec::from_iter(rows().take(SAMPLE_ROWS));
    let header = find_header(&sample, column);
    let names = header.map(|header| &sample[header].cells);

    let mut entries = Entries::new(text);
    for (index, row) in rows().enumerate() {
        let (span, is_data) = (span_of(text, row.source), Some(index) > header);
        if !is_data {
            let message = format!("the header {} is dropped", quoted(row.source));
            warnings.add(span, message, None);
            continue;
        }
        if row.cells.iter().any(|cell| cell.contains(['\n', '\r'])) {
            let hint = "if it should not, a closing quote is missing";
            warnings.add(span, "a cell runs over several lines", Some(hint));
        }
        for (column, cell) in row.cells.iter().enumerate() {
            let place = entries.cell(column, names.and_then(|names| names.get(column)));
            entries.push(cell.to_owned(), row.source, place)?;
        }
    }
    Ok(entries)
}

/// The row that names the columns. Any above it are titles.
pub(super) fn find_header(sample: &[Row], column: Option<&str>) -> Option<usize> {
    let wanted = column.filter(|column| !is_number(column)).map(fold);
    let holds = |row: &Row, is_name: &dyn Fn(&str) -> bool| row.cells.iter().any(is_name);
    let is_wanted = |cell: &str| Some(fold(cell)) == wanted;
    if let Some(named) = sample.iter().position(|row| holds(row, &is_wanted)) {
        return Some(named);
    }
    // A title fills one cell, above rows that mostly fill more.
    let is_wide = 2 * sample.iter().filter(|row| row.filled() > 1).count() > sample.len();
    let first = sample.iter().position(|row| !is_wide || row.filled() > 1)?;
    let (row, below) = (&sample[first], &sample[first + 1..]);
    let heads_numbers = |(column, name): (usize, &str)| {
        let cells = || below.iter().filter_map(|row| row.cells.get(column));
        !is_number(name) && cells().all(is_number) && cells().any(|cell| !cell.is_empty())
    };
    let is_header = holds(row, &names_cards) || row.cells.iter().enumerate().any(heads_numbers);
    is_header.then_some(first)
}
