//! Reading card files.

mod ability;
mod locate;
mod mend;
mod node;
mod words;

use sim_core::text::{ParseError, quoted};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use self::ability::abilities;
use self::node::{Node, Parsed};
use super::error::Item;
use super::{Action, Attachment, Card, CardSetBuilder, HeroPower, Tokens};
use crate::CardSet;
use crate::names::{self, NameIndex};

const MAX_BYTES: usize = 4 << 20;
const VERSION: u32 = 1;

const FILE_KEYS: [&str; 5] = ["version", "tribes", "card", "attachment", "hero-power"];
const CARD_KEYS: [&str; 13] = [
    "name",
    "id",
    "tier",
    "cost",
    "attack",
    "health",
    "tribe",
    "keywords",
    "legendary",
    "pool",
    "abilities",
    "golden-keywords",
    "golden-abilities",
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
        load(self.to_builder(), toml, false)
    }
}

/// Adds a file to `set` and builds it. `may_start_dying` lets the file's cards have 0 health.
pub(super) fn load(set: CardSetBuilder, text: &str, may_start_dying: bool) -> Parsed<CardSet> {
    if text.len() > MAX_BYTES {
        let found = text.len();
        let message = format!("expected a card file of at most 4 MiB, found {found} bytes");
        return Err(ParseError::new(text, 0..0, message));
    }
    let set = add(set, text, may_start_dying)?;
    set.build()
        .or_else(|error| with_document(text, |root| Err(locate::locate(root, &error))))
}

/// Adds a file to `set`, which may refer to cards that come later.
pub(super) fn add(
    set: CardSetBuilder,
    text: &str,
    may_start_dying: bool,
) -> Parsed<CardSetBuilder> {
    with_document(text, |root| add_file(set, root, may_start_dying))
}

fn with_document<T>(text: &str, read: impl FnOnce(Node<'_>) -> Parsed<T>) -> Parsed<T> {
    let mended;
    let document = match DeTable::parse(text) {
        Ok(document) => document,
        Err(_) => {
            mended = mend::mend(text);
            DeTable::parse(&mended).map_err(|error| {
                let message = format!("not valid TOML: {}", error.message());
                ParseError::new(text, error.span().unwrap_or_default(), message)
            })?
        }
    };
    let value = &Spanned::new(0..0, DeValue::Table(document.into_inner()));
    let key = "the file";
    read(Node { text, key, value })
}

fn add_file(
    mut set: CardSetBuilder,
    root: Node<'_>,
    may_start_dying: bool,
) -> Parsed<CardSetBuilder> {
    // A later version may have keys that this one lacks, so it is looked at before them.
    root.child("version").map(check_version).transpose()?;
    let file = root.fields("a card file", &FILE_KEYS)?;
    let tribe = |node: Node<'_>| node.string().map(str::to_owned);
    let tribes = list(file.get("tribes"), Item::Tribe, tribe, String::as_str)?;
    let card = |node: Node<'_>| card(node, may_start_dying);
    let cards = list(file.get("card"), Item::Card, card, Card::name)?;
    let attachments = file.get("attachment");
    let attachments = list(attachments, Item::Attachment, attachment, Attachment::name)?;
    let powers = file.get("hero-power");
    let powers = list(powers, Item::HeroPower, hero_power, HeroPower::name)?;

    set = tribes.into_iter().fold(set, CardSetBuilder::with_tribe);
    if set.tribes.items.is_empty() {
        let used = cards.iter().flat_map(Card::tribes);
        let used = used.filter(|tribe| !names::same(tribe, "all"));
        set = used.fold(set, CardSetBuilder::with_tribe);
    }
    set = cards.into_iter().fold(set, CardSetBuilder::with_card);
    set = (attachments.into_iter()).fold(set, CardSetBuilder::with_attachment);
    set = (powers.into_iter()).fold(set, CardSetBuilder::with_hero_power);
    read_golden_names(&mut set);
    Ok(set)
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

/// Reads a list of things that must differ in name.
fn list<T>(
    nodes: Option<Node<'_>>,
    item: Item,
    read: impl Fn(Node<'_>) -> Parsed<T>,
    name: impl Fn(&T) -> &str,
) -> Parsed<Vec<T>> {
    let mut seen = NameIndex::default();
    let read_new = |(number, node): (usize, Node<'_>)| {
        let entry = read(node)?;
        if seen.insert(name(&entry), number).is_some() {
            let (noun, name) = (item.noun(), quoted(name(&entry)));
            let message = format!("expected each {noun} once in a file, found {name} again");
            return Err(node.child("name").unwrap_or(node).error(message));
        }
        Ok(entry)
    };
    let nodes = nodes.into_iter().flat_map(Node::items);
    nodes.enumerate().map(read_new).collect()
}

fn strings(node: Node<'_>) -> Parsed<Vec<String>> {
    let owned = |item: Node<'_>| item.string().map(str::to_owned);
    node.items().map(owned).collect()
}

fn card(node: Node<'_>, may_start_dying: bool) -> Parsed<Card> {
    let fields = node.fields("a card", &CARD_KEYS)?;
    let golden = fields.get("golden-abilities");
    let not_golden = golden.map(|_| "on a card with `golden-abilities`");
    Ok(Card {
        name: fields.required("name")?.string()?.to_owned(),
        id: fields.optional("id", Node::string)?.map(str::to_owned),
        attack: fields.required("attack")?.signed()?,
        health: fields.required("health")?.signed()?,
        tier: fields.optional("tier", Node::unsigned)?.unwrap_or(1),
        cost: fields.or_default("cost", Node::unsigned)?,
        tribes: fields.or_default("tribe", strings)?,
        keywords: fields.or_default("keywords", words::keywords)?,
        legendary: fields.or_default("legendary", Node::boolean)?,
        pool: fields.or_default("pool", Node::boolean)?,
        abilities: fields.or_default("abilities", |node| abilities(node, not_golden))?,
        golden_keywords: fields.optional("golden-keywords", words::keywords)?,
        golden_abilities: golden.map(|node| abilities(node, not_golden)).transpose()?,
        may_start_dying,
    })
}

fn attachment(node: Node<'_>) -> Parsed<Attachment> {
    let fields = node.fields("an attachment", &["name", "abilities"])?;
    Ok(Attachment {
        name: fields.required("name")?.string()?.to_owned(),
        abilities: abilities(fields.required("abilities")?, None)?,
    })
}

fn hero_power(node: Node<'_>) -> Parsed<HeroPower> {
    let fields = node.fields("a hero power", &["name", "aliases", "abilities"])?;
    Ok(HeroPower {
        name: fields.required("name")?.string()?.to_owned(),
        aliases: fields.or_default("aliases", strings)?,
        abilities: abilities(fields.required("abilities")?, Some("in a hero power"))?,
    })
}

/// Makes each summon of `golden NAME` a golden summon of `NAME`, unless a card has the whole name.
fn read_golden_names(set: &mut CardSetBuilder) {
    let cards = set.cards.items.iter_mut().flat_map(|card| {
        let golden = card.golden_abilities.iter_mut().flatten();
        card.abilities.iter_mut().chain(golden)
    });
    let attachments = (set.attachments.items.iter_mut()).flat_map(|entry| &mut entry.abilities);
    let powers = (set.hero_powers.items.iter_mut()).flat_map(|power| &mut power.abilities);
    for ability in cards.chain(attachments).chain(powers) {
        if let Action::Summon(summon) = &mut ability.action
            && let Tokens::Card(name) = &mut summon.tokens
            && let Some(plain) = names::after_golden(name)
            && set.cards.index.find(name).is_none()
        {
            *name = plain.to_owned();
            summon.golden = true;
        }
    }
}
