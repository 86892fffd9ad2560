//! Saving a game as JSON, and loading it with every fact checked.

mod format;
mod json;
mod restore;
mod rounds;

use sim_core::text::ParseError;

use crate::limits::MAX_SAVE_BYTES;
use crate::text::check_size;
use crate::{Game, Undoable};
use format::{FORMAT, Header, Save, VERSION};
use json::Fault;

impl Game {
    /// The whole game as JSON, at any point of it. Every later release can load it.
    ///
    /// It holds the order of the deck, so keep it from the players.
    pub fn save(&self) -> String {
        Save::of(self).to_json()
    }

    /// Loads what [`Game::save`] or [`Undoable::save`] wrote, and drops any history.
    ///
    /// # Errors
    ///
    /// If the text is not a save, is from a later format, or describes a game that cannot be, such
    /// as one with a card in two places.
    pub fn load(text: &str) -> Result<Self, ParseError> {
        Undoable::load(text).map(Undoable::into_game)
    }
}

impl Undoable {
    /// [`Game::save`], with the history.
    pub fn save(&self) -> String {
        let mut save = Save::of(&self.base);
        save.undo_limit = self.limit();
        save.history = self.log.iter().cloned().collect();
        save.to_json()
    }

    /// Loads what [`Undoable::save`] or [`Game::save`] wrote.
    ///
    /// # Errors
    ///
    /// As for [`Game::load`].
    pub fn load(text: &str) -> Result<Self, ParseError> {
        check_size(text, MAX_SAVE_BYTES)?;
        // The version comes first, since a later format may differ in everything else.
        check_header(&json::read(text)?).map_err(|fault| fault.place_in(text))?;
        let save: Save = json::read(text)?;
        save.restore().map_err(|fault| fault.place_in(text))
    }
}

fn check_header(header: &Header) -> Result<(), Fault> {
    if header.format != FORMAT {
        let found = sim_core::text::quoted(&header.format);
        let message = format!("expected the format \"{FORMAT}\", found {found}");
        return Err(Fault::new("format", message));
    }
    if !(1..=VERSION).contains(&header.version) {
        let found = header.version;
        let message =
            format!("expected version 1 to {VERSION}, found {found}: try a later release");
        return Err(Fault::new("version", message));
    }
    Ok(())
}
