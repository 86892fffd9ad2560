//! Files of single boards, in the notation or as JSON.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::Path;

use sim_cli::{Failure, Source};
use sim_core::text::ParseError;
use tavern_engine::data::{BoardData, from_json};
use tavern_engine::notation::{LabelledBoard, parse_boards};
use tavern_live::{Format, NamedSet, Unsupported};

use super::{BadDocument, Documents, LENIENT_HINT, blanks_of, refuse};
use crate::args;
use crate::sets::{self, WrittenFor, other_set_hint};

pub(crate) struct BoardFile {
    source: Source,
    /// `None` for the notation.
    json: Option<Vec<JsonBoard>>,
}

struct JsonBoard {
    line: usize,
    text: String,
    data: BoardData,
}

impl BoardFile {
    pub(crate) fn read(file: Option<&Path>) -> Result<Self, Failure> {
        let source = args::read(file)?;
        let is_json = Format::of(source.text()) != Format::Notation;
        let json = is_json.then(|| json_boards(&source)).transpose()?;
        Ok(Self { source, json })
    }

    pub(crate) fn name(&self) -> &str {
        self.source.name()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.source.text().trim().is_empty()
    }

    /// The sets that it says it is written for.
    pub(crate) fn written_for(&self) -> Vec<WrittenFor<'_>> {
        let Some(json) = &self.json else {
            return Vec::from_iter(WrittenFor::of_notation(&self.source));
        };
        let mut naming = Vec::from_iter(
            json.iter()
                .filter_map(|it| Some((it.data.rules()?, it.line))),
        );
        let mut seen = HashSet::new();
        naming.retain(|&(name, _)| seen.insert(name.to_lowercase()));
        let source = &self.source;
        // More names than there are sets would only repeat an error.
        let written = naming
            .into_iter()
            .take(NamedSet::names().count())
            .map(|(name, line)| {
                let start = (source.text().split_inclusive('\n').take(line - 1))
                    .map(str::len)
                    .sum();
                WrittenFor {
                    source,
                    name,
                    span: start..start,
                }
            });
        written.collect()
    }

    /// Its boards, and what they play as blanks. Unless it is `lenient`, that is an error.
    pub(crate) fn boards(
        &self,
        set: &NamedSet,
        lenient: bool,
    ) -> Result<(Vec<LabelledBoard>, Vec<Unsupported>), Failure> {
        let boards = match &self.json {
            Some(json) => (json.iter().map(|board| board.look_up(set, self.name())))
                .collect::<Result<_, _>>()?,
            None => sets::parse(set, &self.source, parse_boards)?,
        };
        self.source
            .warn(boards.iter().flat_map(LabelledBoard::warnings));
        let blanks = Vec::from_iter(boards.iter().flat_map(|it| blanks_of(set, it.board())));
        if !lenient {
            refuse(self.name(), blanks.clone())
                .map_err(|failure| failure.with_hint(LENIENT_HINT))?;
        }
        Ok((boards, blanks))
    }
}

impl JsonBoard {
    fn look_up(&self, set: &NamedSet, file: &str) -> Result<LabelledBoard, Failure> {
        self.data.to_labelled_board(set.cards()).map_err(|error| {
            let mut bad = BadDocument::at(self.line, &error.locate(&self.text));
            let other = set.other(|cards| self.data.to_labelled_board(cards).is_ok());
            bad.hint = other.map(other_set_hint).or(bad.hint);
            bad.to_failure(file)
        })
    }
}

fn json_boards(source: &Source) -> Result<Vec<JsonBoard>, Failure> {
    let text = Cursor::new(source.text().to_owned());
    let (mut documents, mut boards) = (
        Documents::new(Box::new(text), args::MAX_INPUT_BYTES),
        Vec::new(),
    );
    while let Some(document) = documents.read()? {
        let line = document.line;
        let text = String::from_utf8_lossy(&document.bytes).into_owned();
        let data = board_data(&text)
            .map_err(|error| BadDocument::at(line, &error).to_failure(source.name()))?;
        boards.push(JsonBoard { line, text, data });
    }
    Ok(boards)
}

fn board_data(text: &str) -> Result<BoardData, ParseError> {
    let found = match Format::of_json(text.as_bytes()) {
        Some(_) => "a matchup",
        None if text.trim_start().starts_with('[') => "a list",
        None => return from_json(text),
    };
    let error = ParseError::new(
        text,
        0..0,
        format!("expected a single board, found {found}"),
    );
    Err(error.with_hint(r#"write one board a line, such as {"minions": [{"card": "Imp"}]}"#))
}
