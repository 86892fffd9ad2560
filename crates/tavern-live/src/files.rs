//! The files of each set, compiled into the crate.

use std::fmt::Display;

/// Every set, from the oldest.
pub(crate) const SETS: &[Files] = include!(concat!(env!("OUT_DIR"), "/sets.rs"));

/// One folder of `cards/`.
pub(crate) struct Files {
    pub(crate) name: &'static str,
    /// The facts, and then the abilities that edit them.
    pub(crate) cards: &'static [File],
    pub(crate) entities: File,
    pub(crate) lobby: File,
    pub(crate) inert: File,
    pub(crate) firestone: File,
}

pub(crate) struct File {
    path: &'static str,
    pub(crate) text: &'static str,
}

impl File {
    /// Reads the file. A fault is the crate's own, and fails every test, so it panics.
    pub(crate) fn parse<T, E: Display>(
        &self,
        parse: impl FnOnce(&'static str) -> Result<T, E>,
    ) -> T {
        parse(self.text).unwrap_or_else(|error| panic!("{}: {error}", self.path))
    }
}
