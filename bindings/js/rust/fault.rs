//! Errors and warnings, with their places.

use std::fmt::Display;

use serde::Serialize;
use tavern_engine::ParseError;
use tavern_engine::replay::FindError;
use tavern_engine::sim_core::text::Warning;
use tavern_live::{ReadError, Unsupported};
use wasm_bindgen::JsValue;

/// What a `TavernError` or a warning holds.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Fault {
    problem: Box<str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hint: Option<Box<str>>,
    #[serde(flatten)]
    place: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<Box<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unsupported: Box<[String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    missing: Option<&'static str>,
}

#[derive(Debug, Serialize)]
struct Place {
    line: usize,
    column: usize,
}

impl Fault {
    pub(crate) fn new(message: impl Display) -> Self {
        Self {
            problem: message.to_string().into(),
            ..Self::default()
        }
    }

    pub(crate) fn of_rules(error: impl Display) -> Self {
        Self {
            key: Some("options.rules".into()),
            ..Self::new(format_args!("options.rules: {error}"))
        }
    }

    pub(crate) fn not_live(name: &str) -> Self {
        Self::of_rules(format_args!("expected a live set, found {name}"))
    }

    pub(crate) fn in_file(self, index: usize) -> Self {
        let file = Some(index);
        Self { file, ..self }
    }

    fn placed(message: &str, hint: Option<&str>, line: usize, column: usize) -> Self {
        Self {
            hint: hint.map(Box::from),
            place: Some(Place { line, column }),
            ..Self::new(message)
        }
    }
}

pub(crate) fn ids(unsupported: &[Unsupported]) -> Vec<String> {
    unsupported.iter().map(|it| it.id().to_owned()).collect()
}

impl From<ParseError> for Fault {
    fn from(error: ParseError) -> Self {
        Self {
            key: error.key().map(Box::from),
            ..Self::placed(error.message(), error.hint(), error.line(), error.column())
        }
    }
}

impl From<&Warning> for Fault {
    fn from(it: &Warning) -> Self {
        Self::placed(it.message(), it.hint(), it.line(), it.column())
    }
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        let fault = Self::new(&error);
        match error {
            ReadError::Syntax(error) => error.into(),
            ReadError::Shape { path, .. } => Self {
                key: Some(path.into()),
                ..fault
            },
            ReadError::Unsupported(all) => Self {
                hint: Some("the option `lenient` plays them as blanks".into()),
                unsupported: ids(&all).into(),
                ..fault
            },
            _ => fault,
        }
    }
}

impl From<FindError> for Fault {
    fn from(error: FindError) -> Self {
        Self {
            missing: Some(match error {
                FindError::Impossible(_) => "impossible",
                _ => "not_found",
            }),
            ..Self::new(error)
        }
    }
}

/// It is thrown as a string of JSON, which tells it from whatever stops the module midway.
impl From<Fault> for JsValue {
    fn from(fault: Fault) -> Self {
        serde_json::to_string(&fault).map_or(JsValue::NULL, JsValue::from)
    }
}
