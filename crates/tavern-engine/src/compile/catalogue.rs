//! The names in a card set, checked and indexed.

use sim_core::text::quoted;

use crate::cards::card::MAX_LEVEL;
use crate::cards::error::Item;
use crate::cards::{Card, CardErrorKind, CardSetBuilder, Shelf, Trigger};
use crate::ir::{KindId, MAX_CARDS, MAX_COUNTERS, MAX_MINION_COUNTERS, Traits};
use crate::names::{self, NameIndex, fold};
use crate::{CardError, Keywords};

const MAX_PASSIVES: usize = 4096;
const MAX_ATTACHABLES: usize = 2048;
const MAX_SCRIPTS: usize = 1024;
const MAX_SIGNALS: usize = 64;
const MAX_NAME_CHARS: usize = 100;

/// An attachment, or a magnetic card.
#[derive(Clone, Debug)]
pub(crate) struct Attachable {
    pub(crate) name: String,
    /// The magnetic card's number.
    pub(crate) card: Option<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Catalogue {
    /// By name and by id. The unlisted cards are numbered after the others.
    pub(crate) cards: NameIndex,
    /// The card of a minion that is only stats, which is numbered last.
    pub(crate) blank: Option<Card>,
    /// By name, id and alias.
    pub(crate) hero_powers: NameIndex,
    pub(crate) scripts: NameIndex,
    /// The attachments, then the magnetic cards. Each has a plain and a golden kind.
    pub(crate) attachables: Vec<Attachable>,
    attachable_names: NameIndex,
    first_attachable: u16,
}

/// A name must be one that a board file can hold and tell from others.
fn check_name(name: &str) -> Result<(), CardError> {
    let expected = if names::is_blank(name) {
        "a name with a letter or a digit"
    } else if name.chars().count() > MAX_NAME_CHARS {
        "a name of at most 100 characters"
    } else {
        return Ok(());
    };
    let message = format!("expected {expected}, found {}", quoted(name));
    Err(CardError::new(CardErrorKind::BadName, message).about(name))
}

/// Checks how many of something there are and their names, and returns the names.
fn checked_names<'a, T>(
    item: Item,
    shelf: &'a Shelf<T>,
    name: impl Fn(&'a T) -> &'a str,
    most: usize,
) -> Result<Vec<&'a str>, CardError> {
    let names: Vec<&str> = shelf.items.iter().map(name).collect();
    if let Some(extra) = names.get(most) {
        let (noun, found) = (item.noun(), names.len());
        let message = format!("expected at most {most} {noun}s, found {found}");
        return Err(CardError::new(CardErrorKind::TooMany, message).in_item(item, extra));
    }
    for name in &names {
        check_name(name).map_err(|e| e.at_key("name").in_item(item, name))?;
    }
    Ok(names)
}

pub(super) fn name_taken(name: &str, by: &str) -> CardError {
    let message = format!("{} is already {by}", quoted(name));
    CardError::new(CardErrorKind::NameTaken, message).about(name)
}

/// Gives item `number` a second name. `name_of` gives an item's first.
fn add_alias<'a>(
    index: &mut NameIndex,
    name_of: impl Fn(usize) -> &'a str,
    number: usize,
    alias: &str,
) -> Result<(), CardError> {
    check_name(alias)?;
    match index.insert(alias, number).map(name_of) {
        None => Ok(()),
        Some(holder) if names::same(holder, alias) => Err(name_taken(alias, "a name in the set")),
        Some(holder) => Err(name_taken(alias, &format!("a name of {}", quoted(holder)))),
    }
}

/// An index of a shelf by names and by second names, each of which comes with its key.
fn index_with_aliases<'a, T, A: IntoIterator<Item = (&'static str, &'a str)>>(
    item: Item,
    shelf: &'a Shelf<T>,
    most: usize,
    name: impl Fn(&'a T) -> &'a str,
    aliases: impl Fn(&'a T) -> A,
) -> Result<NameIndex, CardError> {
    let names = checked_names(item, shelf, name, most)?;
    let mut index = shelf.index.clone();
    for (number, entry) in shelf.items.iter().enumerate() {
        for (key, alias) in aliases(entry) {
            add_alias(&mut index, |at| names[at], number, alias)
                .map_err(|e| e.at_key(key).in_item(item, names[number]))?;
        }
    }
    Ok(index)
}

/// Checks the tribes, keywords, counters and signals that a set declares.
fn check_declarations(source: &CardSetBuilder) -> Result<(), CardError> {
    let declared = |item, shelf, most, is_taken: &dyn Fn(&str) -> Option<&'static str>| {
        for name in checked_names(item, shelf, String::as_str, most)? {
            if let Some(by) = is_taken(name) {
                return Err(name_taken(name, by).in_item(item, name));
            }
        }
        Ok(())
    };
    declared(Item::Tribe, &source.tribes, Traits::MAX_TRIBES, &|name| {
        names::same(name, "all").then_some("the word for every tribe")
    })?;
    declared(
        Item::Keyword,
        &source.keywords,
        Keywords::MAX_DECLARED,
        &|name| {
            let built_in = Keywords::NAMED.iter().map(|&(_, name)| name);
            names::position(name, built_in.chain(["golden", "gold", "poison", "aimed"]))
                .map(|_| "a keyword")
        },
    )?;
    declared(Item::Counter, &source.counters, MAX_COUNTERS, &|_| None)?;
    declared(
        Item::MinionCounter,
        &source.minion_counters,
        MAX_MINION_COUNTERS,
        &|name| source.counters.index.find(name).map(|_| "a player counter"),
    )?;
    declared(Item::Signal, &source.signals, MAX_SIGNALS, &|name| {
        names::position(name, Trigger::NAMED.iter().map(|&(_, name)| name)).map(|_| "a trigger")
    })
}

impl Catalogue {
    pub(crate) fn new(source: &CardSetBuilder) -> Result<Self, CardError> {
        check_declarations(source)?;
        let by_id = |id| Some(("id", id));
        let mut cards =
            index_with_aliases(Item::Card, &source.cards, MAX_CARDS, Card::name, |card| {
                card.id().and_then(by_id)
            })?;
        for (card, number) in source.unlisted.iter().zip(source.cards.items.len()..) {
            // A listed card keeps its name.
            cards.insert(card.name(), number);
        }
        let hero_powers = index_with_aliases(
            Item::HeroPower,
            &source.hero_powers,
            MAX_PASSIVES,
            |power| power.name(),
            |power| {
                (power.aliases().map(|alias| ("aliases", alias))).chain(power.id().and_then(by_id))
            },
        )?;
        let scripts = index_with_aliases(
            Item::Script,
            &source.scripts,
            MAX_SCRIPTS,
            |script| &script.name,
            |script| script.id.as_deref().and_then(by_id),
        )?;
        let all_cards = source.cards.items.len() + source.unlisted.len() + 1;
        let mut catalogue = Self {
            cards,
            blank: Some(Card::new("Minion", 1, 1)),
            hero_powers,
            scripts,
            first_attachable: (usize::from(MAX_LEVEL) * all_cards + source.hero_powers.items.len())
                as u16,
            ..Self::default()
        };
        for attachment in &source.attachments.items {
            let name = attachment.name();
            (catalogue.add_attachable(name, attachment.id(), None))
                .map_err(|e| e.in_item(Item::Attachment, name))?;
        }
        for (number, card) in source.cards.items.iter().enumerate() {
            if card.keywords.contains(Keywords::MAGNETIC) {
                (catalogue.add_attachable(card.name(), card.id(), Some(number)))
                    .map_err(|e| e.in_item(Item::Card, card.name()))?;
            }
        }
        Ok(catalogue)
    }

    /// Every card in the order of its number: the listed, the unlisted and the blank.
    pub(crate) fn all_cards<'a>(
        &'a self,
        source: &'a CardSetBuilder,
    ) -> impl Iterator<Item = &'a Card> {
        (source.cards.items.iter())
            .chain(&source.unlisted)
            .chain(&self.blank)
    }

    fn add_attachable(
        &mut self,
        name: &str,
        id: Option<&str>,
        card: Option<usize>,
    ) -> Result<(), CardError> {
        let number = self.attachables.len();
        if number == MAX_ATTACHABLES {
            return Err(CardError::too_many(
                MAX_ATTACHABLES,
                "attachments and magnetic cards",
            ));
        }
        let name_of = |at: usize| self.attachables[at].name.as_str();
        for name in [name].into_iter().chain(id) {
            add_alias(&mut self.attachable_names, name_of, number, name)
                .map_err(|e| e.at_key("name"))?;
        }
        let name = name.to_owned();
        self.attachables.push(Attachable { name, card });
        Ok(())
    }

    /// What the kind of an attachment stands for, and whether in its golden form.
    pub(crate) fn attachment(&self, kind: KindId) -> (&Attachable, bool) {
        let number = usize::from(kind.0 - self.first_attachable);
        (&self.attachables[number / 2], number % 2 == 1)
    }

    /// The plain and the golden kind of the attachment that `kind` is a form of.
    pub(crate) fn both_forms(&self, kind: KindId) -> [KindId; 2] {
        let plain = kind.0 - (kind.0 - self.first_attachable) % 2;
        [KindId(plain), KindId(plain + 1)]
    }

    /// The kind of an attachment or a magnetic card, whose name may begin with `golden` or `gold`.
    pub(crate) fn find_attachment(&self, name: &str) -> Option<KindId> {
        let name = fold(name);
        [("", 0), ("golden", 1), ("gold", 1)]
            .into_iter()
            .find_map(|(prefix, golden)| {
                let number = self.attachable_names.find(name.strip_prefix(prefix)?)?;
                Some(KindId(self.first_attachable + 2 * number as u16 + golden))
            })
    }

    pub(crate) fn attachment_kind(&self, name: &str) -> Result<KindId, CardError> {
        let known = self.attachables.iter().map(|entry| entry.name.as_str());
        (self.find_attachment(name)).ok_or_else(|| CardError::unknown("attachment", name, known))
    }
}

impl CardSetBuilder {
    /// The bit of a tribe, or all of them for `all`.
    pub(crate) fn tribe(&self, name: &str) -> Result<Traits, CardError> {
        if let Some(number) = self.tribes.index.find(name) {
            return Ok(Traits::tribe(number));
        }
        if names::same(name, "all") {
            return Ok(Traits::TRIBES);
        }
        let known = self.tribes.items.iter().map(String::as_str).chain(["all"]);
        let advice = "declare a new tribe at the top of the file, in tribes = [...]";
        Err(CardError::unknown("tribe", name, known).with_advice(advice))
    }
}
