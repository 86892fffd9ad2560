//! The piece of a file that an error shows.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Snippet};
use sim_core::text::{ParseError, printable};

/// The most characters shown before, in and after the faulty span.
const REACH: usize = 60;

/// One line of a file, cut to size and safe to print, with a span marked in it.
#[derive(Debug)]
pub(crate) struct Excerpt {
    path: String,
    line: usize,
    column: usize,
    text: String,
    span: Range<usize>,
    label: Option<String>,
}

impl Excerpt {
    pub(crate) fn new(path: &str, text: &str, error: &ParseError) -> Self {
        let span = error.span();
        let (before, rest) = text.split_at_checked(span.start).unwrap_or((text, ""));
        let before = before.rsplit(['\n', '\r']).next().unwrap_or("");
        let rest = rest.split(['\n', '\r']).next().unwrap_or("");
        let (inside, after) = rest.split_at_checked(span.len()).unwrap_or((rest, ""));

        let mut shown = last_chars(before);
        let start = shown.len();
        shown += &first_chars(inside);
        let end = shown.len();
        shown += &first_chars(after);
        Self {
            path: printable(path).to_string(),
            line: error.line(),
            column: error.column(),
            text: shown,
            span: start..end,
            label: error.hint().map(|hint| printable(hint).to_string()),
        }
    }

    pub(crate) fn snippet(&self) -> Snippet<'_, Annotation<'_>> {
        let mark = AnnotationKind::Primary
            .span(self.span.clone())
            .label(self.label.as_deref());
        Snippet::source(&self.text)
            .path(&self.path)
            .line_start(self.line)
            .annotation(mark)
    }

    /// The renderer counts columns in the cut and escaped line. This puts the file's own back.
    pub(crate) fn with_true_column(&self, rendered: &str) -> String {
        let place = |column| format!("{}:{}:{column}\n", self.path, self.line);
        let counted = self.text[..self.span.start].chars().count() + 1;
        rendered.replacen(&place(counted), &place(self.column), 1)
    }
}

fn first_chars(text: &str) -> String {
    match text.char_indices().nth(REACH) {
        Some((end, _)) => safe(&text[..end]) + "...",
        None => safe(text),
    }
}

fn last_chars(text: &str) -> String {
    match text.char_indices().nth_back(REACH) {
        Some((start, _)) => format!("...{}", safe(&text[start..])),
        None => safe(text),
    }
}

fn safe(text: &str) -> String {
    printable(&text.replace('\t', "    ")).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Failure;

    fn render(text: &str, error: &ParseError) -> String {
        let excerpt = Excerpt::new("boards.txt", text, error);
        let failure = Failure::input(error.message()).with_excerpt(excerpt);
        failure.render(false)
    }

    #[test]
    fn an_error_shows_its_line_with_carets_and_its_hint() {
        let text = "board\r\n\r\r\n\n* 2/2 Kabom Bot\r\nvs";
        let at = text.find("Kabom").unwrap();
        let error = ParseError::new(text, at..at + 9, "unknown minion \"Kabom Bot\"")
            .with_hint("did you mean \"Kaboom Bot\"?");
        let expected = r#"error: unknown minion "Kabom Bot"
 --> boards.txt:5:7
  |
5 | * 2/2 Kabom Bot
  |       ^^^^^^^^^ did you mean "Kaboom Bot"?"#;
        assert_eq!(render(text, &error), expected);
    }

    #[test]
    fn a_huge_line_is_cut_and_keeps_its_true_column() {
        let text = "é".repeat(300_000);
        let shown = render(&text, &ParseError::new(&text, 200_000..400_000, "bad"));
        assert!(shown.contains("boards.txt:1:100001"), "{shown}");
        assert!(shown.len() < 1000, "{shown}");
    }

    #[test]
    fn every_span_renders_and_no_control_character_gets_through() {
        let text = "\u{1b}[2J\t猫\u{301}\u{202e}\r\n\n\u{7}\u{85}x\r";
        for start in 0..=text.len() + 1 {
            for end in start..=text.len() + 1 {
                let error = ParseError::new(text, start..end, text).with_hint(text);
                let shown = render(text, &error);
                let unsafe_char = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
                assert!(!shown.contains(unsafe_char), "{shown:?}");
                let place = format!("boards.txt:{}:{}\n", error.line(), error.column());
                assert!(shown.contains(&place) && shown.contains('^'), "{shown}");
            }
        }
    }
}
