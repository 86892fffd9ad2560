//! JSON documents that are refused one by one, while the others are answered.

use std::io::Write;

use serde::Serialize;
use sim_cli::Failure;
use sim_core::text::ParseError;

use crate::json;

/// What is printed in place of a document's result.
#[derive(Serialize)]
pub(crate) struct BadDocument {
    error: String,
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) hint: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) unsupported: Vec<String>,
}

impl BadDocument {
    pub(super) fn new(line: usize, error: impl ToString) -> Self {
        Self {
            error: error.to_string(),
            line,
            hint: None,
            unsupported: Vec::new(),
        }
    }

    /// A fault within the document that begins on `first_line`.
    pub(crate) fn at(first_line: usize, error: &ParseError) -> Self {
        let message = format!("column {}: {}", error.column(), error.message());
        Self {
            hint: error.hint().map(str::to_owned),
            ..Self::new(first_line + error.line() - 1, message)
        }
    }

    pub(super) fn to_failure(&self, file: &str) -> Failure {
        let failure = Failure::input(format_args!("{file}:{}: {}", self.line, self.error));
        self.hint.iter().fold(failure, Failure::with_hint)
    }
}

/// Reports each bad document of a file in its place, and fails the run at its end.
pub(crate) struct Refusals {
    file: String,
    as_json: bool,
    first: Option<Failure>,
    count: usize,
}

impl Refusals {
    pub(crate) fn new(file: &str, as_json: bool) -> Self {
        Self {
            file: file.to_owned(),
            as_json,
            first: None,
            count: 0,
        }
    }

    pub(crate) fn report(&mut self, bad: &BadDocument, out: &mut dyn Write) -> Result<(), Failure> {
        // A program that keeps the command open may not be reading its standard error.
        if self.as_json {
            json::write_line(out, bad)?;
        }
        out.flush()?;
        if !self.as_json {
            bad.to_failure(&self.file).print();
        }
        self.first.get_or_insert_with(|| bad.to_failure(&self.file));
        self.count += 1;
        Ok(())
    }

    pub(crate) fn finish(self, documents: usize) -> Result<(), Failure> {
        match (self.first, documents) {
            (None, _) => Ok(()),
            (Some(failure), 1) if self.as_json => Err(failure),
            (Some(_), 1) => Err(Failure::already_printed()),
            (Some(_), _) => Err(Failure::input(format_args!(
                "{} of {documents} inputs were refused",
                self.count
            ))),
        }
    }
}
