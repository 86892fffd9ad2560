//! Fitting text to a terminal of any size. Everything that is shown passes through `printable` here.

use sim_core::text::printable;
use textwrap::core::display_width;

/// The cells that there are to draw in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    pub(super) columns: usize,
    pub(super) rows: usize,
}

/// A row of the screen, which fits its width.
#[derive(Debug)]
pub(super) struct Line {
    pub(super) text: String,
    pub(super) bold: bool,
}

impl Size {
    pub(super) fn fits(self, text: &str) -> bool {
        display_width(&printable(text).to_string()) <= self.columns
    }

    /// `long` if it fits on a row, and otherwise `short`.
    pub(super) fn choose(self, long: String, short: String) -> String {
        if self.fits(&long) { long } else { short }
    }

    /// The text on as many rows as it needs.
    pub(super) fn wrap(self, text: &str) -> Vec<String> {
        let text = printable(text).to_string();
        let rows = textwrap::wrap(&text, self.columns);
        rows.into_iter().map(Into::into).collect()
    }

    /// The text on one row, cut short if need be.
    pub(super) fn clip(self, text: &str) -> String {
        match self.fits(text) {
            true => printable(text).to_string(),
            false => self.mark_as_cut(printable(text).to_string()),
        }
    }

    /// Short items side by side, on as few rows as will hold each whole.
    pub(super) fn pack(self, items: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
        let mut rows: Vec<String> = Vec::new();
        for item in items.into_iter().map(|item| self.clip(item.as_ref())) {
            match rows.last_mut() {
                Some(row) if self.fits(&format!("{row}  {item}")) => *row += &format!("  {item}"),
                _ => rows.push(item),
            }
        }
        rows
    }

    fn mark_as_cut(self, mut text: String) -> String {
        text.truncate(
            text.char_indices()
                .nth(4 * self.columns)
                .map_or(text.len(), |(at, _)| at),
        );
        while display_width(&text) >= self.columns && text.pop().is_some() {}
        text + "…"
    }
}

/// A part of the screen, which gets rows for as long as there are any left.
#[derive(Debug)]
pub(super) struct Section {
    rows: Vec<String>,
    shown: usize,
    bold: bool,
}

impl Section {
    pub(super) fn new(rows: Vec<String>) -> Self {
        Self {
            rows,
            shown: 0,
            bold: false,
        }
    }

    pub(super) fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// Shows up to `most` of its rows in all, and takes them from `room`.
    pub(super) fn grow(&mut self, most: usize, room: &mut usize) {
        let more = (most.min(self.rows.len()).saturating_sub(self.shown)).min(*room);
        self.shown += more;
        *room -= more;
    }

    fn into_lines(mut self, size: Size) -> impl Iterator<Item = Line> {
        let is_cut = self.shown < self.rows.len();
        self.rows.truncate(self.shown);
        if is_cut && let Some(last) = self.rows.pop() {
            self.rows.push(size.mark_as_cut(last));
        }
        let bold = self.bold;
        self.rows.into_iter().map(move |text| Line { text, bold })
    }
}

/// Stacks groups of sections, with a blank row between the groups if there is `room` for all.
pub(super) fn stack(groups: Vec<Vec<Section>>, room: usize, size: Size) -> Vec<Line> {
    let spaced = room + 1 >= groups.len();
    let mut lines = Vec::new();
    for group in groups {
        if spaced && !lines.is_empty() {
            let text = String::new();
            lines.push(Line { text, bold: false });
        }
        lines.extend(
            group
                .into_iter()
                .flat_map(|section| section.into_lines(size)),
        );
    }
    lines
}
