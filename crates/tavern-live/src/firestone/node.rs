//! A JSON value that knows its path, and reads itself as loosely as trackers write it.

use std::fmt::Display;

use serde_json::Value;
use tavern_engine::sim_core::text::quoted;

use super::ReadError;

pub(super) type Read<T> = Result<T, ReadError>;

/// A value of the input. One that is missing is the same as `null`.
#[derive(Clone)]
pub(super) struct Node<'a> {
    value: &'a Value,
    path: String,
}

impl<'a> Node<'a> {
    pub(super) fn root(value: &'a Value) -> Self {
        let path = String::new();
        Self { value, path }
    }

    pub(super) fn value(&self) -> &'a Value {
        self.value
    }

    /// Another value, whose faults are reported at this one's place.
    pub(super) fn with_value(&self, value: &'a Value) -> Self {
        let path = self.path.clone();
        Self { value, path }
    }

    pub(super) fn is_null(&self) -> bool {
        self.value.is_null()
    }

    /// The value under `key`, or under a path such as `tags.32`. Quests and their rewards have
    /// keys with a capital, so those count too.
    pub(super) fn get(&self, key: &str) -> Self {
        let child = |value: &'a Value, key: &str| match (value.get(key), key.split_at_checked(1)) {
            (Some(child), _) => child,
            (None, Some((first, rest))) => &value[first.to_ascii_uppercase() + rest],
            (None, None) => &Value::Null,
        };
        let dot = if self.path.is_empty() { "" } else { "." };
        Self {
            value: key.split('.').fold(self.value, child),
            path: format!("{}{dot}{key}", self.path),
        }
    }

    /// This value, or the older spelling's if this one is missing.
    pub(super) fn or(self, older: Self) -> Self {
        if self.is_null() && !older.is_null() {
            older
        } else {
            self
        }
    }

    pub(super) fn object(self) -> Read<Self> {
        match self.value {
            Value::Object(_) => Ok(self),
            _ => Err(self.expected("an object")),
        }
    }

    pub(super) fn object_or_null(self) -> Read<Self> {
        if self.is_null() {
            Ok(self)
        } else {
            self.object()
        }
    }

    /// The items of a list, without its nulls. A missing list is empty.
    pub(super) fn items(&self) -> Read<Vec<Self>> {
        let item = |(place, value): (usize, &'a Value)| {
            let path = format!("{}[{place}]", self.path);
            (!value.is_null()).then_some(Self { value, path })
        };
        match self.value {
            Value::Null => Ok(Vec::new()),
            Value::Array(values) => Ok(values.iter().enumerate().filter_map(item).collect()),
            _ => Err(self.expected("a list")),
        }
    }

    pub(super) fn objects(&self) -> Read<Vec<Self>> {
        self.items()?.into_iter().map(Self::object).collect()
    }

    /// A whole number, which stops at the limits of `i32` as the game's stats do.
    pub(super) fn integer(&self) -> Read<Option<i32>> {
        match self.value.as_f64() {
            Some(number) if number.fract() == 0.0 => Ok(Some(number as i32)),
            _ if self.is_null() => Ok(None),
            _ => Err(self.expected("a whole number")),
        }
    }

    /// An integer above 0, or 1 for `true`. Trackers send 0 or -1 for what they do not know.
    pub(super) fn positive(&self) -> Read<Option<i32>> {
        let number = match self.value {
            Value::Bool(flag) => Some(i32::from(*flag)),
            _ => self.integer()?,
        };
        Ok(number.filter(|&number| number > 0))
    }

    pub(super) fn flag(&self) -> Read<bool> {
        let number = self
            .positive()
            .map_err(|_| self.expected("true or false"))?;
        Ok(number.is_some())
    }

    /// A card id, or a dbfId in decimal.
    pub(super) fn id(&self) -> Read<Option<String>> {
        match self.value {
            Value::String(id) => Ok(Some(id.clone()).filter(|id| !id.is_empty())),
            Value::Null | Value::Number(_) => Ok(self.positive()?.map(|id| id.to_string())),
            _ => Err(self.expected("a card id")),
        }
    }

    pub(super) fn expected(&self, what: &str) -> ReadError {
        let found = match self.value {
            Value::Null => "nothing".to_owned(),
            Value::String(text) => quoted(text),
            Value::Array(_) => "a list".to_owned(),
            Value::Object(_) => "an object".to_owned(),
            other => other.to_string(),
        };
        self.error(format_args!("expected {what}, found {found}"))
    }

    pub(super) fn error(&self, message: impl Display) -> ReadError {
        ReadError::Shape {
            path: self.path.clone(),
            message: message.to_string(),
        }
    }
}
