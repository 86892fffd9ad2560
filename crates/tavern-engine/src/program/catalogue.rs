//! The names in a card set, checked and indexed.

use sim_core::text::quoted;

use super::Traits;
use crate::cards::CardSetBuilder;
use crate::cards::error::Item;
use crate::names::{NameIndex, fold};
use crate::{CardError, Keywords};

const MAX_CARDS: usize = 4096;
const MAX_HERO_POWERS: usize = 1024;
const MAX_ATTACHABLES: usize = 127;
const MAX_NAME_CHARS: usize = 100;

/// An attachment, or a magnetic card.
#[derive(Clone, Debug)]
pub(crate) struct Attachable {
    pub(crate) name: String,
    /// The magnetic card's number.
    pub(crate) card: Option<u16>,
}

#[derive(Debug, Default)]
pub(crate) struct Catalogue {
    /// By name and by id.
    pub(crate) cards: NameIndex,
    /// By name and by alias.
    pub(crate) hero_powers: NameIndex,
    /// The attachments, then the magnetic cards. Number `n` has the code `2n + 1`, and its golden
    /// form `2n + 2`.
    pub(crate) attachables: Vec<Attachable>,
    attachable_names: NameIndex,
    tribes: Vec<String>,
    tribe_names: NameIndex,
}

/// A name must be one that a board file can hold and tell from others.
fn check_name(name: &str) -> Result<(), CardError> {
    let expected = if fold(name).is_empty() {
        "a name with a letter or a digit"
    } else if name.chars().count() > MAX_NAME_CHARS {
        "a name of at most 100 characters"
    } else {
        return Ok(());
    };
    Err(CardError::new(format!(
        "expected {expected}, found {}",
        quoted(name)
    )))
}

fn check_count(item: Item, names: &[&str], most: usize) -> Result<(), CardError> {
    if let Some(extra) = names.get(most) {
        let (noun, found) = (item.noun(), names.len());
        let message = format!("expected at most {most} {noun}s, found {found}");
        return Err(CardError::new(message).in_item(item, extra));
    }
    let check = |name: &&str| check_name(name).map_err(|e| e.at_key("name").in_item(item, name));
    names.iter().try_for_each(check)
}

/// Gives item `number` of `names` a second name.
fn add_alias(
    index: &mut NameIndex,
    names: &[&str],
    number: usize,
    alias: &str,
) -> Result<(), CardError> {
    check_name(alias)?;
    match index.insert(alias, number) {
        None => Ok(()),
        Some(holder) if fold(names[holder]) == fold(alias) => Err(CardError::new(format!(
            "{} is already a name in the set",
            quoted(alias)
        ))),
        Some(holder) => Err(CardError::new(format!(
            "{} is already a name of {}",
            quoted(alias),
            quoted(names[holder])
        ))),
    }
}

impl Catalogue {
    pub(crate) fn new(source: &CardSetBuilder) -> Result<Self, CardError> {
        let mut catalogue = Self {
            cards: source.cards.index.clone(),
            hero_powers: source.hero_powers.index.clone(),
            tribes: source.tribes.items.clone(),
            tribe_names: source.tribes.index.clone(),
            ..Self::default()
        };

        let names: Vec<&str> = source.tribes.items.iter().map(String::as_str).collect();
        check_count(Item::Tribe, &names, Traits::MAX_TRIBES)?;
        if let Some(at) = catalogue.tribe_names.find("all") {
            let error = CardError::new("\"all\" stands for every tribe, and cannot be declared");
            return Err(error.in_item(Item::Tribe, names[at]));
        }

        let names: Vec<&str> = source.cards.items.iter().map(|card| card.name()).collect();
        check_count(Item::Card, &names, MAX_CARDS)?;
        for (number, card) in source.cards.items.iter().enumerate() {
            if let Some(id) = card.id() {
                add_alias(&mut catalogue.cards, &names, number, id)
                    .map_err(|e| e.at_key("id").in_item(Item::Card, card.name()))?;
            }
        }

        let powers = &source.hero_powers.items;
        let names: Vec<&str> = powers.iter().map(|power| power.name()).collect();
        check_count(Item::HeroPower, &names, MAX_HERO_POWERS)?;
        for (number, power) in powers.iter().enumerate() {
            for alias in &power.aliases {
                add_alias(&mut catalogue.hero_powers, &names, number, alias)
                    .map_err(|e| e.at_key("aliases").in_item(Item::HeroPower, power.name()))?;
            }
        }

        for attachment in &source.attachments.items {
            let name = attachment.name();
            (catalogue.add_attachable(name, None, None))
                .map_err(|e| e.in_item(Item::Attachment, name))?;
        }
        for (number, card) in source.cards.items.iter().enumerate() {
            if card.keywords.contains(Keywords::MAGNETIC) {
                (catalogue.add_attachable(card.name(), card.id(), Some(number as u16)))
                    .map_err(|e| e.in_item(Item::Card, card.name()))?;
            }
        }
        Ok(catalogue)
    }

    fn add_attachable(
        &mut self,
        name: &str,
        id: Option<&str>,
        card: Option<u16>,
    ) -> Result<(), CardError> {
        let number = self.attachables.len();
        if number == MAX_ATTACHABLES {
            return Err(CardError::new(format!(
                "expected at most {MAX_ATTACHABLES} attachments and magnetic cards, found more"
            )));
        }
        let names: Vec<&str> = self.attachables.iter().map(|a| a.name.as_str()).collect();
        for name in [name].into_iter().chain(id) {
            add_alias(&mut self.attachable_names, &names, number, name)
                .map_err(|e| e.at_key("name"))?;
        }
        let name = name.to_owned();
        self.attachables.push(Attachable { name, card });
        Ok(())
    }

    /// What a code stands for, and whether in its golden form.
    pub(crate) fn attachment(&self, code: u8) -> (&Attachable, bool) {
        (
            &self.attachables[usize::from(code - 1) / 2],
            code.is_multiple_of(2),
        )
    }

    /// The code of an attachment or a magnetic card, whose name may begin with `golden` or `gold`.
    pub(crate) fn find_attachment(&self, name: &str) -> Option<u8> {
        let name = fold(name);
        [("", 1), ("golden", 2), ("gold", 2)]
            .into_iter()
            .find_map(|(prefix, offset)| {
                let number = self.attachable_names.find(name.strip_prefix(prefix)?)?;
                Some(2 * number as u8 + offset)
            })
    }

    pub(crate) fn attachment_code(&self, name: &str) -> Result<u8, CardError> {
        let known = self.attachables.iter().map(|entry| entry.name.as_str());
        (self.find_attachment(name)).ok_or_else(|| CardError::unknown("attachment", name, known))
    }

    /// The bit of a tribe, or all of them for `all`.
    pub(crate) fn tribe(&self, name: &str) -> Result<Traits, CardError> {
        if let Some(number) = self.tribe_names.find(name) {
            return Ok(Traits::tribe(number));
        }
        if fold(name) == "all" {
            let every = (0..Traits::MAX_TRIBES).map(Traits::tribe);
            return Ok(every.fold(Traits::default(), |all, tribe| all | tribe));
        }
        let known = self.tribes.iter().map(String::as_str).chain(["all"]);
        Err(CardError::unknown("tribe", name, known))
    }
}
