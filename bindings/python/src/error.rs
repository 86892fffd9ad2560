//! Faults in an input, as the package's exceptions and warnings.

use std::fmt::Display;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tavern_engine::ParseError;
use tavern_engine::sim_core::text::printable;
use tavern_live::{ReadError, Unsupported};

const ERRORS: &str = "tavern_engine._errors";

/// An `InputError` or an `InputWarning`, which can be made without the GIL.
pub(crate) struct Fault(Box<Details>);

#[derive(Default)]
struct Details {
    message: String,
    hint: Option<String>,
    line_and_column: Option<(usize, usize)>,
    key: Option<String>,
    file: Option<String>,
    index: Option<usize>,
    /// The ids of an `UnsupportedError`.
    unsupported: Vec<String>,
}

impl Fault {
    pub(crate) fn new(message: impl Display) -> Self {
        Self(Box::new(Details {
            message: printable(&message.to_string()).to_string(),
            ..Details::default()
        }))
    }

    pub(crate) fn with_hint(mut self, hint: impl Display) -> Self {
        self.0.hint = Some(printable(&hint.to_string()).to_string());
        self
    }

    /// Points at another set that the input seems to be written for, if there is one.
    pub(crate) fn with_other_set(self, name: Option<&str>) -> Self {
        name.into_iter().fold(self, |fault, name| {
            fault.with_hint(format_args!(
                "that is in another set, which cards=\"{name}\" selects"
            ))
        })
    }

    pub(crate) fn in_file(mut self, file: Option<&str>) -> Self {
        self.0.file = file.map(str::to_owned);
        self
    }

    /// Says which item of a list it is in.
    pub(crate) fn in_item(mut self, index: usize) -> Self {
        self.0.index = Some(index);
        self
    }

    /// For an input that the user did not give as text.
    pub(crate) fn without_line(mut self) -> Self {
        self.0.line_and_column = None;
        self
    }

    pub(crate) fn warn(self, py: Python<'_>) -> PyResult<()> {
        let warning = self.instance(py, "InputWarning")?;
        py.import(ERRORS)?.call_method1("warn", (warning,))?;
        Ok(())
    }

    fn instance<'py>(self, py: Python<'py>, class: &str) -> PyResult<Bound<'py, PyAny>> {
        let (details, place) = (*self.0, PyDict::new(py));
        let (line, column) = details.line_and_column.unzip();
        place.set_item("line", line)?;
        place.set_item("column", column)?;
        place.set_item("key", details.key)?;
        place.set_item("file", details.file)?;
        place.set_item("index", details.index)?;
        place.set_item("hint", details.hint)?;
        if !details.unsupported.is_empty() {
            place.set_item("ids", details.unsupported)?;
        }
        (py.import(ERRORS)?).call_method(class, (details.message,), Some(&place))
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        let class = match fault.0.unsupported.is_empty() {
            true => "InputError",
            false => "UnsupportedError",
        };
        Python::attach(|py| {
            fault
                .instance(py, class)
                .map_or_else(|error| error, PyErr::from_value)
        })
    }
}

impl From<ParseError> for Fault {
    fn from(error: ParseError) -> Self {
        let mut fault =
            (error.hint().into_iter()).fold(Self::new(error.message()), Self::with_hint);
        fault.0.line_and_column = Some((error.line(), error.column()));
        fault.0.key = error.key().map(str::to_owned);
        fault
    }
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        let mut fault = Self::new(&error);
        match error {
            ReadError::Syntax(error) => return error.into(),
            ReadError::Shape { path, .. } => fault.0.key = Some(path).filter(|key| !key.is_empty()),
            ReadError::Unsupported(blanks) => {
                fault.0.unsupported = ids(&blanks);
                return fault.with_hint("lenient=True plays them as blanks");
            }
            _ => {}
        }
        fault
    }
}

/// Adds a line to the traceback of any exception.
pub(crate) fn noted(py: Python<'_>, error: PyErr, note: impl Display) -> PyErr {
    error.add_note(py, note.to_string()).err().unwrap_or(error)
}

pub(crate) fn ids(blanks: &[Unsupported]) -> Vec<String> {
    blanks.iter().map(|blank| blank.id().to_owned()).collect()
}
