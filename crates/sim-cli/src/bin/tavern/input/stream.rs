//! JSON input, where each document is a matchup or an error of its own.

use std::collections::HashMap;
use std::io::BufRead;

use sim_cli::Failure;
use tavern_live::{Format, Input, NamedSet, ReadError};

use super::documents::too_long;
use super::{BadDocument, Document, Documents, Entry, InputArgs, refusal_hint};
use crate::sets::other_set_hint;

const MAX_DOCUMENT_BYTES: usize = 16 << 20;

pub(crate) struct Stream<'a> {
    args: &'a InputArgs,
    name: String,
    documents: Documents,
    /// The sets that the documents have asked for so far.
    sets: HashMap<&'static str, NamedSet>,
    count: usize,
}

impl<'a> Stream<'a> {
    pub(super) fn new(args: &'a InputArgs, name: String, stream: Box<dyn BufRead>) -> Self {
        Self {
            args,
            name,
            documents: Documents::new(stream, MAX_DOCUMENT_BYTES),
            sets: HashMap::new(),
            count: 0,
        }
    }

    /// The next document's matchup. The outer error ends the run, and the inner one does not.
    pub(super) fn read(&mut self) -> Result<Option<Result<Entry, BadDocument>>, Failure> {
        let unreadable = |error| Failure::input(format_args!("cannot read {}: {error}", self.name));
        match self.documents.read().map_err(unreadable)? {
            Some(document) => {
                self.count += 1;
                self.entry(&document).map(Some)
            }
            None if self.count == 0 => Err(Failure::input(format_args!(
                "expected a JSON document in {}, found nothing",
                self.name
            ))),
            None => Ok(None),
        }
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    fn entry(&mut self, document: &Document) -> Result<Result<Entry, BadDocument>, Failure> {
        if document.bytes.len() > MAX_DOCUMENT_BYTES {
            return Ok(Err(BadDocument::new(
                document.line,
                too_long(MAX_DOCUMENT_BYTES),
            )));
        }
        let Ok(text) = str::from_utf8(document.bytes.trim_ascii_end()) else {
            let error = "expected text, found bytes that are not UTF-8";
            return Ok(Err(BadDocument::new(document.line, error)));
        };
        // A stream holds only JSON, so a line of anything else is faulty JSON.
        let format = match self.args.format_of(text) {
            Format::Notation => Format::Json,
            format => format,
        };
        if format == Format::Firestone {
            self.args.cards.check_live()?;
        }
        let chosen = Input::in_format(text, format).and_then(|input| {
            let flagged = self.args.cards.flagged().cloned();
            Ok((flagged.map_or_else(|| input.set(), Ok)?, input))
        });
        let (set, input) = match chosen {
            Ok((set, input)) => (self.with_card_flags(set)?, input),
            Err(error) => return Ok(Err(refusal(document.line, error))),
        };
        Ok(match input.matchup(&set) {
            Ok(read) => self.accept(read, document.line),
            Err(error) => {
                let other = input.other_set(&set, &error);
                let mut bad = refusal(document.line, error);
                bad.hint = other.map(other_set_hint).or(bad.hint);
                Err(bad)
            }
        })
    }

    /// Card files are read once for each set.
    fn with_card_flags(&mut self, set: NamedSet) -> Result<NamedSet, Failure> {
        let name = set.name();
        if !self.sets.contains_key(name) {
            self.sets.insert(name, self.args.cards.load_onto(set)?);
        }
        Ok(self.sets[name].clone())
    }

    fn accept(&self, read: tavern_live::Entry, line: usize) -> Result<Entry, BadDocument> {
        let (set, unsupported) = (read.set().clone(), read.unsupported().to_vec());
        if unsupported.is_empty() || self.args.lenient {
            let entry = Entry::new(self.args, set, read.into_scenario(), unsupported);
            return Ok(entry.at(self.count - 1, self.count));
        }
        let (hint, ids) = (refusal_hint(&set, &unsupported), super::ids(&unsupported));
        let mut bad = BadDocument::new(line, ReadError::Unsupported(unsupported));
        (bad.hint, bad.unsupported) = (Some(hint), ids);
        Err(bad)
    }
}

fn refusal(line: usize, error: ReadError) -> BadDocument {
    match error {
        ReadError::Syntax(error) => BadDocument::at(line, &error),
        error => BadDocument::new(line, error),
    }
}
