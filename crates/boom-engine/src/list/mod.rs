//! Word lists: one card a line, or another format on request.

mod entries;
mod guess;
mod json;
mod plain;
mod table;
mod yaml;

use std::collections::BTreeSet;

use sim_core::text::{ParseError, Warning, Warnings, quoted};

use crate::Deck;
use crate::deck::check_card;
use crate::limits::MAX_TEXT_BYTES;
use crate::text::{check_size, fold, is_space, span_of};
use entries::Card;

/// How a word list is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ListFormat {
    /// One card a line, whatever the line holds.
    Lines,
    /// Cards parted by commas, semicolons, tabs or line ends. A card in double quotes may hold them.
    Commas,
    /// One card a line after its bullet or number, under any headings, as in Markdown.
    Bullets,
    /// One column of a spreadsheet, with commas, semicolons or tabs between the cells.
    Csv,
    /// A JSON list, or lists in an object, of texts or of records.
    Json,
    /// The same in YAML.
    Yaml,
}

impl ListFormat {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Lines,
        Self::Commas,
        Self::Bullets,
        Self::Csv,
        Self::Json,
        Self::Yaml,
    ];

    /// The name by which warnings and `boom host --format` call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Commas => "commas",
            Self::Bullets => "bullets",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Yaml => "yaml",
        }
    }
}

/// Reads word lists, with a warning for whatever is dropped or may be misread.
///
/// ```
/// use boom_engine::{ListFormat, ListReader};
///
/// let text = "kite, dog, ice cream";
/// let (deck, warnings) = ListReader::new().read(text)?;
/// assert_eq!(deck.len(), 1);
/// assert!(warnings[0].message().contains("commas"));
///
/// let (deck, warnings) = ListReader::new().with_format(ListFormat::Commas).read(text)?;
/// assert_eq!((deck.len(), warnings.len()), (3, 0));
/// # Ok::<(), boom_engine::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct ListReader {
    format: Option<ListFormat>,
    column: Option<String>,
}

impl ListReader {
    /// Reads one card a line, and warns of a list that looks like another format.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format, whatever the list looks like.
    pub fn with_format(mut self, format: ListFormat) -> Self {
        self.format = Some(format);
        self
    }

    /// Takes the cards from this column or key, given by its name or by its number from 1.
    pub fn with_column(mut self, column: impl Into<String>) -> Self {
        self.column = Some(column.into());
        self
    }

    /// The list's cards, and the warnings in the order of their places. Each run of white space
    /// within a card becomes one space.
    ///
    /// # Errors
    ///
    /// If the list is not in the format, has no card or no such column, or is past the
    /// [`limits`](crate::limits).
    pub fn read(&self, text: &str) -> Result<(Deck, Vec<Warning>), ParseError> {
        check_size(text, MAX_TEXT_BYTES)?;
        let mut warnings = Warnings::default();
        let likeness = self.format.is_none().then(|| guess::likeness(text));
        let advice = likeness.flatten().map(|likeness| {
            let (looks, name) = (likeness.looks, likeness.format.name());
            let message = format!("this looks like {looks}, but is read as one card a line");
            let hint = format!("pass --format {name} to read it so");
            warnings.add(span_of(text, likeness.line), &message, Some(&hint));
            format!("this looks like {looks}: {hint}")
        });
        let cards = self.cards(text, &mut warnings)?;
        // A misread list repeats its braces and headings, which would only bury the cause.
        let deck = deck_of(text, &cards, advice.is_none().then_some(&mut warnings));
        let deck = deck.map_err(|error| match advice {
            Some(advice) => error.with_hint(advice),
            None if self.format() == ListFormat::Lines => {
                error.with_hint("a word list holds one card a line")
            }
            None => error,
        })?;
        Ok((deck, warnings.finish(text)))
    }

    fn format(&self) -> ListFormat {
        self.format.unwrap_or(ListFormat::Lines)
    }

    fn cards<'a>(
        &self,
        text: &'a str,
        warnings: &mut Warnings,
    ) -> Result<Vec<Card<'a>>, ParseError> {
        let column = self.column.as_deref();
        let entries = match self.format() {
            ListFormat::Lines => plain::one_a_line(text),
            ListFormat::Commas => plain::commas(text),
            ListFormat::Bullets => plain::bullets(text, warnings),
            ListFormat::Csv => table::read(text, column, warnings),
            ListFormat::Json => json::read(text, warnings),
            ListFormat::Yaml => yaml::read(text, warnings),
        };
        entries?.into_cards(column, warnings)
    }
}

fn deck_of(
    text: &str,
    cards: &[Card],
    mut repeats: Option<&mut Warnings>,
) -> Result<Deck, ParseError> {
    let (mut texts, mut seen) = (Vec::new(), BTreeSet::new());
    for card in cards {
        let words: Vec<_> = (card.text.split(is_space).filter(|w| !w.is_empty())).collect();
        let (tidy, span) = (words.join(" "), span_of(text, card.source));
        check_card(texts.len() + 1, &tidy)
            .map_err(|error| ParseError::new(text, span.clone(), error.to_string()))?;
        if let Some(warnings) = &mut repeats
            && !seen.insert(fold(&tidy))
        {
            let message = format!("{} is a duplicate of an earlier card", quoted(&tidy));
            warnings.add(
                span,
                message,
                Some("both are played: remove one if that is not meant"),
            );
        }
        texts.push(tidy);
    }
    if texts.is_empty() {
        return Err(ParseError::new(
            text,
            0..0,
            "expected a word list, found no cards",
        ));
    }
    Deck::new(texts).map_err(|error| ParseError::new(text, 0..0, error.to_string()))
}
