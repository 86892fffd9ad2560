//! Reading card files.

mod ability;
mod document;
mod entries;
mod expression;
mod locate;
mod mend;
mod node;
mod words;

use std::ops::Range;

use sim_core::text::{ParseError, Warning, Warnings, quoted};
use toml::Spanned;
use toml::de::DeValue;

use self::document::with_document;
use self::entries::Entry;
use self::node::{Declared, Fields, Node, Parsed};
use super::error::Item;
use super::{Ability, CardSetBuilder, Origin, Shelf, Step};
use crate::CardSet;
use crate::names::{self, NameIndex};

const VERSION: u32 = 1;

const FILE_KEYS: [&str; 12] = [
    "version",
    "rules",
    "tribes",
    "keywords",
    "counters",
    "minion-counters",
    "signals",
    "card",
    "attachment",
    "hero-power",
    "passive",
    "script",
];

impl CardSet {
    /// A new set: this one, with what a TOML card file adds. A card, attachment or hero power
    /// replaces the whole of one that has its name.
    ///
    /// ```
    /// use tavern_engine::CardSet;
    ///
    /// let cards = CardSet::classic().load(
    ///     r#"
    ///     [[card]]
    ///     name = "Powder Keg"
    ///     attack = 1
    ///     health = 3
    ///     abilities = [{ on = "death", target = "random-enemy", damage = 6 }]
    ///     "#,
    /// )?;
    /// assert_eq!(cards.card_named("powder keg")?.health(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is over 4 MiB or is not TOML, if a key or a name is unknown, if a number is out
    /// of range, or if the parts of an ability do not fit together.
    pub fn load(&self, toml: &str) -> Result<CardSet, ParseError> {
        self.load_with_warnings(toml).map(|(cards, _)| cards)
    }

    /// As [`load`](Self::load), and also what is doubtful in the file, each with its place.
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load).
    pub fn load_with_warnings(&self, toml: &str) -> Result<(CardSet, Vec<Warning>), ParseError> {
        let mut file = File::default();
        let set = with_document(toml, |document| {
            let set = file.add_to(self.to_builder(), toml, document)?;
            let root = root(toml, document, &file.declared);
            set.build()
                .map_err(|error| locate::locate(root, &file.edited, &error))
        })?;
        Ok((set, file.warnings.finish(toml)))
    }
}

impl CardSetBuilder {
    /// Adds what a TOML card file holds, which may name cards that a later file adds.
    ///
    /// # Errors
    ///
    /// As for [`CardSet::load`], but that names and how parts fit together are checked only by
    /// [`build`](Self::build).
    pub fn load(self, toml: &str) -> Result<Self, ParseError> {
        with_document(toml, |document| {
            File::default().add_to(self, toml, document)
        })
    }
}

fn root<'a>(text: &'a str, value: &'a Spanned<DeValue<'a>>, declared: &'a Declared) -> Node<'a> {
    Node {
        text,
        key: "the file",
        value,
        declared,
        depth: 0,
    }
}

/// An entry of a file that edits one in the set, and so may spell its name in another way.
struct Edited {
    item: Item,
    name: String,
    span: Range<usize>,
}

/// The numbers in the set of the entries that a file lists.
struct Listed {
    cards: Vec<usize>,
    attachments: Vec<usize>,
    hero_powers: Vec<usize>,
    scripts: Vec<usize>,
}

/// What is learnt while one file is read.
#[derive(Default)]
struct File {
    declared: Declared,
    edited: Vec<Edited>,
    warnings: Warnings,
}

impl File {
    fn add_to(
        &mut self,
        mut set: CardSetBuilder,
        text: &str,
        document: &Spanned<DeValue<'_>>,
    ) -> Parsed<CardSetBuilder> {
        let nothing = Declared::default();
        let top = root(text, document, &nothing);
        // A later version may have keys that this one lacks, so it is looked at before them.
        top.child("version").map(check_version).transpose()?;
        let file = top.fields("a card file", &FILE_KEYS)?;
        if let Some(rules) = file.get("rules") {
            entries::rules(rules, &mut set.rules)?;
        }
        self.declare(&file, Item::Tribe, &mut set.tribes)?;
        self.declare(&file, Item::Keyword, &mut set.keywords)?;
        self.declare(&file, Item::Counter, &mut set.counters)?;
        self.declare(&file, Item::MinionCounter, &mut set.minion_counters)?;
        self.declare(&file, Item::Signal, &mut set.signals)?;

        let declared = Declared {
            keywords: set.keywords.clone(),
            keyword_names: set.keywords.items.as_slice().into(),
            counters: set.counters.clone(),
            signals: set.signals.clone(),
        };
        let file = root(text, document, &declared).fields("a card file", &FILE_KEYS)?;
        let listed = Listed {
            cards: self.add_entries(&file, &mut set.cards)?,
            attachments: self.add_entries(&file, &mut set.attachments)?,
            hero_powers: self.add_entries(&file, &mut set.hero_powers)?,
            scripts: self.add_entries(&file, &mut set.scripts)?,
        };
        if set.tribes.items.is_empty() {
            let used = listed
                .cards
                .iter()
                .flat_map(|&number| set.cards.items[number].tribes());
            for tribe in used.filter(|tribe| !names::same(tribe, "all")) {
                set.tribes.put(tribe.to_owned(), |name| name);
            }
        }
        read_golden_names(&mut set, &listed);
        drop(file);
        self.declared = declared;
        Ok(set)
    }

    /// Reads a list of names that the file declares.
    fn declare(&mut self, file: &Fields<'_>, item: Item, shelf: &mut Shelf<String>) -> Parsed<()> {
        let mut seen = NameIndex::default();
        for (number, node) in lists(file, item).enumerate() {
            let name = node.string()?;
            if matches!(item, Item::Counter | Item::MinionCounter) {
                entries::check_free(node, name)?;
            }
            if seen.insert(name, number).is_some() {
                return Err(again(node, item, name));
            }
            if let Some(old) = shelf.put(name.to_owned(), |name| name).1 {
                self.warn_if_respelt(node, item, &old, name);
            }
        }
        Ok(())
    }

    /// Reads the entries of one kind, and returns their numbers in the set.
    fn add_entries<T: Entry>(
        &mut self,
        file: &Fields<'_>,
        shelf: &mut Shelf<T>,
    ) -> Parsed<Vec<usize>> {
        let (mut numbers, mut seen) = (Vec::new(), std::collections::BTreeSet::new());
        let mut ids = None;
        for node in lists(file, T::ITEM) {
            let fields = node.fields(T::NOUN, T::KEYS)?;
            let (number, place) = if fields.or_default("edit", Node::boolean)? {
                let place = fields
                    .get("name")
                    .or(fields.get("id"))
                    .map_or_else(|| fields.required("name"), Ok)?;
                let number = find(shelf, &mut ids, place)?;
                shelf.items[number].read(&fields)?;
                let name = shelf.items[number].name().to_owned();
                self.edited.push(Edited {
                    item: T::ITEM,
                    name,
                    span: node.value.span(),
                });
                (number, place)
            } else {
                let place = fields.required("name")?;
                let mut entry = T::new(place.string()?, &fields)?;
                entry.read(&fields)?;
                let (number, old) = shelf.put(entry, T::name);
                if let Some(old) = old {
                    self.warn_if_respelt(place, T::ITEM, old.name(), place.string()?);
                }
                (number, place)
            };
            if !seen.insert(number) {
                return Err(again(place, T::ITEM, place.string()?));
            }
            numbers.push(number);
        }
        Ok(numbers)
    }

    fn warn_if_respelt(&mut self, place: Node<'_>, item: Item, old: &str, new: &str) {
        if old != new {
            let message = format!(
                "{} replaces the {} {}",
                quoted(new),
                item.noun(),
                quoted(old)
            );
            let hint = "names match whatever their case, spaces and punctuation: to keep both, change a letter or a digit";
            self.warnings.add(place.span(), message, Some(hint));
        }
    }
}

fn lists<'a>(file: &Fields<'a>, item: Item) -> impl Iterator<Item = Node<'a>> {
    item.lists()
        .iter()
        .filter_map(|list| file.get(list))
        .flat_map(Node::items)
}

fn again(place: Node<'_>, item: Item, name: &str) -> ParseError {
    place.error(format!(
        "expected each {} once in a file, found {} again",
        item.noun(),
        quoted(name)
    ))
}

/// The number of the entry that `place` names, by its name or its id. `ids` is built on first use.
fn find<T: Entry>(shelf: &Shelf<T>, ids: &mut Option<NameIndex>, place: Node<'_>) -> Parsed<usize> {
    let name = place.string()?;
    let index_ids = || {
        let mut index = NameIndex::default();
        for (number, entry) in shelf.items.iter().enumerate() {
            entry.id().map(|id| index.insert(id, number));
        }
        index
    };
    let by_name = (place.key == "name")
        .then(|| shelf.index.find(name))
        .flatten();
    // An id is nearly always spelt as it was declared, which spares each file an index of them all.
    let as_declared = || (shelf.items.iter()).position(|entry| entry.id() == Some(name));
    by_name
        .or_else(as_declared)
        .or_else(|| ids.get_or_insert_with(index_ids).find(name))
        .ok_or_else(|| {
            let error = place.error(format!(
                "unknown {} {} to edit",
                T::ITEM.noun(),
                quoted(name)
            ));
            match names::nearest(name, shelf.items.iter().map(T::name)) {
                Some(name) => error.with_hint(node::did_you_mean(name)),
                None => error,
            }
        })
}

fn check_version(node: Node<'_>) -> Parsed<()> {
    match node.unsigned()? {
        VERSION => Ok(()),
        0 => Err(node.expected("1")),
        later => {
            let message = format!("expected a card file of version {VERSION}, found {later}");
            Err(node.error(message).with_hint("it needs a later release"))
        }
    }
}

/// Makes each token `golden NAME` of a file a golden `NAME`, unless a card has the whole name.
fn read_golden_names(set: &mut CardSetBuilder, listed: &Listed) {
    let Shelf {
        items: cards,
        index,
    } = &mut set.cards;
    let read = |step: &mut Step| {
        step.each_token(&mut |token| {
            if let Origin::Card(name) = &mut token.origin
                && let Some(plain) = names::after_golden(name)
                && index.find(name).is_none()
            {
                (*name, token.level) = (plain.to_owned(), 2);
            }
        });
    };
    let read_ability = |ability: &mut Ability| read(&mut ability.step);
    for &number in &listed.cards {
        cards[number].all_abilities_mut().for_each(read_ability);
    }
    for &number in &listed.attachments {
        (set.attachments.items[number].abilities.iter_mut()).for_each(read_ability);
    }
    for &number in &listed.hero_powers {
        (set.hero_powers.items[number].abilities.iter_mut()).for_each(read_ability);
    }
    for &number in &listed.scripts {
        set.scripts.items[number].steps.iter_mut().for_each(read);
    }
}
