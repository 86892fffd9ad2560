//! Picking out part of a card set.

use unicode_normalization::UnicodeNormalization;

use crate::cards::{Ability, Attachment, Card, Group, HeroPower, Trigger};
use crate::names::{fold, same};
use crate::{CardError, CardSet};

/// Finds the cards of a set by tier, tribe and text. A card must meet each kind of condition.
///
/// ```
/// use tavern_engine::{CardSearch, CardSet};
///
/// let cards = CardSet::classic();
/// let search = CardSearch::new(&cards).with_tier(2).with_tribe("mechs")?.with_text("deathrattle");
/// let names: Vec<&str> = search.cards().map(|card| card.name()).collect();
/// assert_eq!(names, ["Harvest Golem", "Kaboom Bot"]);
/// # Ok::<(), tavern_engine::CardError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct CardSearch<'a> {
    set: &'a CardSet,
    tiers: Vec<u32>,
    /// `None` stands for having no tribe.
    tribes: Vec<Option<&'a str>>,
    texts: Vec<String>,
}

impl<'a> CardSearch<'a> {
    /// Finds everything in `set`.
    pub fn new(set: &'a CardSet) -> Self {
        Self {
            set,
            tiers: Vec::new(),
            tribes: Vec::new(),
            texts: Vec::new(),
        }
    }

    /// Keeps the cards of this tier, or of any other that is given.
    pub fn with_tier(mut self, tier: u32) -> Self {
        self.tiers.push(tier);
        self
    }

    /// Keeps the cards of this tribe, or of any other that is given. A card of every tribe counts,
    /// and `all` keeps only those. `none` or `neutral` keeps the cards with no tribe.
    ///
    /// # Errors
    ///
    /// If the set has no such tribe, in the singular or the plural.
    pub fn with_tribe(mut self, name: &str) -> Result<Self, CardError> {
        let known = || self.set.tribes().chain(["all"]);
        let find = |name: &str| known().find(|tribe| same(tribe, name));
        let tribe = find(name).or_else(|| find(fold(name).strip_suffix('s')?));
        if tribe.is_none() && !same(name, "none") && !same(name, "neutral") {
            return Err(CardError::unknown("tribe", name, known()));
        }
        self.tribes.push(tribe);
        Ok(self)
    }

    /// Keeps what has this text, and every other that is given, in its name, id, keywords or
    /// worded abilities, whatever the case. `deathrattle` finds abilities on a minion's own death.
    pub fn with_text(mut self, text: &str) -> Self {
        self.texts.push(lower_case(text.trim()));
        self
    }

    /// The cards found, in the set's order. Text may be in any level of a card.
    pub fn cards(&self) -> impl Iterator<Item = &'a Card> {
        self.set.cards().iter().filter(|card| {
            let is_of = |wanted: &Option<&str>| match wanted {
                Some(wanted) => {
                    (card.tribes()).any(|tribe| same(tribe, wanted) || same(tribe, "all"))
                }
                None => card.tribes().next().is_none(),
            };
            (self.tiers.is_empty() || self.tiers.contains(&card.tier()))
                && (self.tribes.is_empty() || self.tribes.iter().any(is_of))
                && self.has_texts(card.name(), || {
                    let forms = (1..=card.levels()).map(|level| {
                        let form = card.to_level(level);
                        let keywords = Vec::from_iter(self.set.keyword_names(form.keywords()));
                        format!("{}\n{}", keywords.join(", "), worded(form.abilities()))
                    });
                    String::from_iter(forms) + card.id().unwrap_or("")
                })
        })
    }

    /// The attachments found. They have no tier or tribe, so a search by either finds none.
    pub fn attachments(&self) -> impl Iterator<Item = &'a Attachment> {
        self.set.attachments().iter().filter(|attachment| {
            self.is_by_text_alone()
                && self.has_texts(attachment.name(), || worded(attachment.abilities()))
        })
    }

    /// The hero powers found, as for [`attachments`](Self::attachments). Aliases count as text.
    pub fn hero_powers(&self) -> impl Iterator<Item = &'a HeroPower> {
        self.set.hero_powers().iter().filter(|power| {
            let text = || worded(power.abilities()) + &Vec::from_iter(power.aliases()).join("\n");
            self.is_by_text_alone() && self.has_texts(power.name(), text)
        })
    }

    fn is_by_text_alone(&self) -> bool {
        self.tiers.is_empty() && self.tribes.is_empty()
    }

    fn has_texts(&self, name: &str, rest: impl FnOnce() -> String) -> bool {
        if self.texts.is_empty() {
            return true;
        }
        let (whole, name) = (lower_case(&format!("{name}\n{}", rest())), fold(name));
        // A name also matches without its spaces and punctuation, as it does everywhere.
        let is_in_name = |text: String| text.contains(char::is_alphabetic) && name.contains(&text);
        (self.texts.iter()).all(|text| whole.contains(text) || is_in_name(fold(text)))
    }
}

fn lower_case(text: &str) -> String {
    text.to_lowercase().nfc().collect()
}

/// A line for each ability.
fn worded(abilities: &[Ability]) -> String {
    let line = |ability: &Ability| match (ability.trigger, ability.subjects()) {
        (Trigger::Death, Group::This) => format!("deathrattle: {ability}\n"),
        _ => format!("{ability}\n"),
    };
    abilities.iter().map(line).collect()
}
