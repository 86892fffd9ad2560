//! Plain values, to and from Python.

use std::fmt::Display;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use pyo3::{PyTypeInfo, intern};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tavern_engine::data::from_json;
use tavern_engine::sim_core::text::quoted;

use crate::error::Fault;

/// What `__reduce__` returns: a function, and the arguments with which it gives the object again.
pub(crate) type Reduced<'py> = PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)>;

/// Pickles as a call to the class's `_restore`.
pub(crate) fn reduce<'py, T: PyTypeInfo>(
    py: Python<'py>,
    arguments: impl IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error = PyErr>,
) -> Reduced<'py> {
    let restore = py.get_type::<T>().getattr("_restore")?;
    Ok((restore, arguments.into_pyobject(py)?))
}

pub(crate) fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub(crate) fn type_error(expected: &str, found: &Bound<'_, PyAny>) -> PyErr {
    match found.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("expected {expected}, found {name}")),
        Err(error) => error,
    }
}

pub(crate) fn to_json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(value_error)
}

/// Reads what [`to_json`] wrote.
pub(crate) fn stored<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    Ok(from_json(json).map_err(Fault::from)?)
}

/// The dicts and lists that `json.loads` makes of a value's JSON.
pub(crate) fn to_python<'py>(
    py: Python<'py>,
    value: &impl Serialize,
) -> PyResult<Bound<'py, PyAny>> {
    (py.import(intern!(py, "json"))?).call_method1(intern!(py, "loads"), (to_json(value)?,))
}

/// Dicts and lists as JSON.
pub(crate) fn dump(value: &Bound<'_, PyAny>) -> PyResult<String> {
    let py = value.py();
    let module = py.import(intern!(py, "tavern_engine._input"))?;
    module
        .call_method1(intern!(py, "dump"), (value,))?
        .extract()
}

/// The items of an iterable, which may be endless, up to a limit.
pub(crate) fn items<'py>(
    iterable: &Bound<'py, PyAny>,
    noun: &str,
    most: usize,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    // Their characters and keys are never what was meant.
    if iterable.is_instance_of::<PyString>() || iterable.is_instance_of::<PyDict>() {
        return Err(type_error(&format!("a list of {noun}"), iterable));
    }
    let mut items = Vec::new();
    for item in iterable.try_iter()? {
        if items.len() == most {
            return Err(
                Fault::new(format_args!("expected at most {most} {noun}, found more")).into(),
            );
        }
        iterable.py().check_signals()?;
        items.push(item?);
    }
    Ok(items)
}

/// The choice that prints as `name`.
pub(crate) fn one_of<T: Display + Copy>(choices: &[T], name: &str) -> PyResult<T> {
    let found = choices.iter().find(|choice| choice.to_string() == name);
    found.copied().ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(T::to_string)).join(", ");
        value_error(format_args!(
            "expected one of {names}, found {}",
            quoted(name)
        ))
    })
}

/// Calls a function of the package's `_notebook` module.
pub(crate) fn draw<'py>(
    py: Python<'py>,
    function: &str,
    arguments: impl pyo3::call::PyCallArgs<'py>,
) -> PyResult<String> {
    (py.import("tavern_engine._notebook")?
        .call_method1(function, arguments)?)
    .extract()
}
