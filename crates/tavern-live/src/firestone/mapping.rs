//! How the input's fields map to a set's counters, attachments and numbers.

use std::collections::BTreeMap;

use serde::Deserialize;

/// A set's `firestone.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Mapping {
    /// The keys of `globalInfo` that change a battle, in a way that the set does not model.
    #[serde(default)]
    pub(super) unmodelled_counters: Vec<String>,
    /// The card that stands in the hand for a spell, or for a card that the tracker cannot see.
    pub(super) other_hand_card: Option<String>,
    /// The player counter for each key of `globalInfo`, and for `currentTurn`.
    pub(super) counters: BTreeMap<String, String>,
    /// The attachment for each enchantment, or part, that the table of entities does not link.
    enchantments: BTreeMap<String, String>,
    entities: BTreeMap<String, Fields>,
}

/// Where one entity's state is, among the fields of its object. A field may be a path: `tags.32`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Fields {
    /// It is left off the board unless this is true or above 0.
    pub(super) needs: Option<String>,
    /// Holds the `entityId` of the minion that it is aimed at.
    pub(super) aim: Option<String>,
    /// Holds a whole minion, a card id or a dbfId, for it to remember.
    pub(super) remember: Option<String>,
    /// Hold its numbers, in place of the usual fields. An enchantment's may begin with `host.`.
    pub(super) numbers: Option<Vec<String>>,
    /// Whether a number that is 0 or missing is 0, and not the printed value.
    #[serde(default)]
    pub(super) zero_counts: bool,
    /// Whether a player who is out of the game goes without it.
    #[serde(default)]
    pub(super) not_for_ghosts: bool,
}

impl Mapping {
    pub(crate) fn attachment(&self, id: &str) -> Option<&str> {
        self.enchantments.get(id).map(String::as_str)
    }

    pub(super) fn fields(&self, id: &str) -> &Fields {
        static USUAL: Fields = Fields {
            needs: None,
            aim: None,
            remember: None,
            numbers: None,
            zero_counts: false,
            not_for_ghosts: false,
        };
        self.entities.get(id).unwrap_or(&USUAL)
    }
}

#[cfg(test)]
mod tests {
    use crate::LiveSet;

    #[test]
    fn every_name_and_id_of_a_mapping_is_in_its_set() {
        for set in LiveSet::names().filter_map(LiveSet::named) {
            let (cards, mapping) = (set.cards(), &set.data.mapping);
            for counter in mapping.counters.values() {
                cards
                    .with_counter(Default::default(), counter, 1)
                    .map(drop)
                    .unwrap();
            }
            for name in mapping.enchantments.values() {
                cards.attachment_named(name).map(drop).unwrap();
            }
            for name in mapping.other_hand_card.iter() {
                cards.minion(name).map(drop).unwrap();
            }
            let ids = mapping.enchantments.keys().chain(mapping.entities.keys());
            for id in ids
                .map(String::as_str)
                .chain(set.data.inert.iter().copied())
            {
                assert!(
                    set.data.entities.find(id).is_some(),
                    "{id} is not in the data"
                );
            }
        }
    }
}
