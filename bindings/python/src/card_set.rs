//! `CardSet`: a built-in set, and the card files that were loaded onto it.

use pyo3::prelude::*;
use pyo3::types::PyString;
use serde_json::{Value, json};
use tavern_engine::ParseError;
use tavern_engine::cards::Card;
use tavern_live::{LiveSet, NamedSet};

use crate::convert::{Reduced, items, reduce, to_python, type_error};
use crate::error::Fault;

/// Cards and rules: the built-in set with one of the `names()`, and any files loaded onto it.
///
/// With `built_in_cards=False` it has that set's rules, and no card until some are loaded.
#[pyclass(frozen, eq, hash, module = "tavern_engine")]
pub(crate) struct CardSet {
    pub(crate) named: NamedSet,
    has_built_in_cards: bool,
    /// The text of each card file, from which another process builds the same set.
    files: Vec<String>,
}

impl CardSet {
    fn recipe(&self) -> (&'static str, bool, &[String]) {
        (self.named.name(), self.has_built_in_cards, &self.files)
    }

    pub(crate) fn engine(&self) -> &tavern_engine::CardSet {
        self.named.cards()
    }

    /// The set that the caller gave, or else the built-in one that an input asked for.
    pub(crate) fn given_or(
        py: Python<'_>,
        given: Option<&Py<Self>>,
        asked: NamedSet,
    ) -> PyResult<Py<Self>> {
        given.map_or_else(
            || Py::new(py, Self::from(asked)),
            |given| Ok(given.clone_ref(py)),
        )
    }

    /// The name that an input needs, to be read with this set.
    pub(crate) fn rules(&self) -> Option<&'static str> {
        (!self.named.is_default()).then(|| self.named.name())
    }

    /// That name as a line of the notation.
    pub(crate) fn rules_line(&self) -> String {
        self.rules()
            .map_or_else(String::new, |name| format!("rules {name}\n"))
    }

    fn with_file(
        &self,
        py: Python<'_>,
        text: &str,
        file: Option<&str>,
    ) -> PyResult<(Self, Vec<Fault>)> {
        let placed = |error: ParseError| Fault::from(error).in_file(file);
        let loaded = py.detach(|| self.engine().load_with_warnings(text));
        let (cards, warnings) = loaded.map_err(placed)?;
        let set = Self {
            named: self.named.with_cards(cards),
            has_built_in_cards: self.has_built_in_cards,
            files: [&self.files[..], &[text.to_owned()]].concat(),
        };
        Ok((
            set,
            warnings.into_iter().map(|it| placed(it.into())).collect(),
        ))
    }

    fn describe(&self, card: &Card) -> Value {
        json!({
            "name": card.name(),
            "id": card.id(),
            "tier": card.tier(),
            "attack": card.attack(),
            "health": card.health(),
            "tribes": Vec::from_iter(card.tribes()),
            "keywords": Vec::from_iter(self.engine().keyword_names(card.keywords())),
            "pool": card.is_in_pool(),
            "numbers": Value::from_iter(card.numbers()),
            "abilities": Vec::from_iter(card.abilities().iter().map(ToString::to_string)),
        })
    }
}

#[pymethods]
impl CardSet {
    #[new]
    #[pyo3(signature = (name = "battlegrounds", *, built_in_cards = true))]
    fn new(py: Python<'_>, name: &str, built_in_cards: bool) -> PyResult<Self> {
        let named = py.detach(|| NamedSet::named(name)).map_err(Fault::new)?;
        Ok(Self {
            has_built_in_cards: built_in_cards,
            ..Self::from(match built_in_cards {
                true => named,
                false => named.without_cards().map_err(Fault::new)?,
            })
        })
    }

    /// Hearthstone Battlegrounds as of 2020, which is the default.
    #[staticmethod]
    fn classic() -> Self {
        NamedSet::default().into()
    }

    /// The newest set of the live game. `CardSet("2026-10")` is always the same one.
    #[staticmethod]
    fn live(py: Python<'_>) -> Self {
        NamedSet::from(py.detach(LiveSet::latest)).into()
    }

    /// The names of the built-in sets.
    #[staticmethod]
    fn names() -> Vec<&'static str> {
        NamedSet::names().collect()
    }

    /// The name of the built-in set that it is, or that it was built on.
    #[getter]
    fn name(&self) -> &'static str {
        self.named.name()
    }

    /// A new set, with the cards of a TOML file added or replaced.
    fn load(&self, path: &Bound<'_, PyAny>) -> PyResult<Self> {
        let read = path
            .py()
            .import("tavern_engine._input")?
            .call_method1("read", (path,))?;
        let (text, file): (String, String) = read.extract()?;
        self.loads(path.py(), &text, Some(&file))
    }

    /// As `load`, from a file's text. `file` is a name for errors to give.
    #[pyo3(signature = (text, *, file = None))]
    fn loads(&self, py: Python<'_>, text: &str, file: Option<&str>) -> PyResult<Self> {
        let (set, warnings) = self.with_file(py, text, file)?;
        warnings.into_iter().try_for_each(|it| it.warn(py))?;
        Ok(set)
    }

    /// Every card.
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(
            py,
            &Value::from_iter(self.engine().cards().iter().map(|card| self.describe(card))),
        )
    }

    /// The card with this name or id.
    fn card<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        to_python(
            py,
            &self.describe(self.engine().card_named(name).map_err(Fault::new)?),
        )
    }

    fn __repr__(&self) -> String {
        let (name, cards) = (self.named.name(), self.engine().cards().len());
        match self.files.len() {
            0 => format!("<CardSet {name}: {cards} cards>"),
            1 => format!("<CardSet {name} and 1 file: {cards} cards>"),
            files => format!("<CardSet {name} and {files} files: {cards} cards>"),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce::<Self>(py, self.recipe())
    }

    #[staticmethod]
    fn _restore(name: &str, built_in_cards: bool, files: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = files.py();
        let load =
            |set: Self, file: &Bound<'_, PyAny>| Ok(set.with_file(py, file.extract()?, None)?.0);
        (items(files, "files", usize::MAX)?.iter())
            .try_fold(Self::new(py, name, built_in_cards)?, load)
    }
}

impl From<NamedSet> for CardSet {
    fn from(named: NamedSet) -> Self {
        Self {
            named,
            has_built_in_cards: true,
            files: Vec::new(),
        }
    }
}

/// Equal if they were built the same way.
impl PartialEq for CardSet {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.recipe() == other.recipe()
    }
}

impl std::hash::Hash for CardSet {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.recipe().hash(state);
    }
}

/// A `cards` argument: a set, or the name of a built-in one.
pub(crate) struct Cards(pub(crate) Py<CardSet>);

impl<'py> FromPyObject<'_, 'py> for Cards {
    type Error = PyErr;

    fn extract(cards: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(set) = cards.cast::<CardSet>() {
            Ok(Self(set.to_owned().unbind()))
        } else if let Ok(name) = cards.cast::<PyString>() {
            Py::new(cards.py(), CardSet::new(cards.py(), name.to_str()?, true)?).map(Self)
        } else {
            Err(type_error("a CardSet or the name of one", &cards))
        }
    }
}

/// Fails unless something that was made with the set `found` can be used with `expected`.
pub(crate) fn check_same(expected: &CardSet, found: &CardSet) -> Result<(), Fault> {
    if expected == found {
        return Ok(());
    }
    let (expected, found) = (expected.__repr__(), found.__repr__());
    let fault = Fault::new(format_args!(
        "expected boards of {expected}, found one of another set, {found}"
    ));
    Err(fault.with_hint("pass its to_dict() to have it read with the other set"))
}
