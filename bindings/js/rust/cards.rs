//! A card set.

use tavern_live::NamedSet;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::Fault;

/// A built-in set, with any card files.
#[wasm_bindgen]
pub(crate) struct Cards {
    pub(crate) set: NamedSet,
    /// Those of each card file.
    pub(crate) warnings: Vec<Vec<Fault>>,
}

#[wasm_bindgen]
impl Cards {
    pub fn load(rules: Option<String>, built_in: bool, files: Vec<String>) -> Result<Self, Fault> {
        let mut set = crate::named_set(rules)?;
        if !built_in {
            set = set.without_cards().map_err(Fault::new)?;
        }
        let mut warnings = Vec::new();
        for (index, toml) in files.iter().enumerate() {
            let loaded = set.cards().load_with_warnings(toml);
            let (cards, doubts) = loaded.map_err(|error| Fault::from(error).in_file(index))?;
            set = set.with_cards(cards);
            warnings.push(doubts.iter().map(Fault::from).collect());
        }
        Ok(Self { set, warnings })
    }
}
