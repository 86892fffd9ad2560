//! Reading the entries of a card file: cards, attachments, passives, scripts and rules.

use sim_core::text::quoted;

use super::ability::{abilities, steps};
use super::expression::is_reserved;
use super::node::{Fields, Node, Parsed};
use super::words::{self, strings};
use crate::Rules;
use crate::cards::card::{Level, MAX_LEVEL, Numbers};
use crate::cards::error::Item;
use crate::cards::{Ability, Attachment, Card, HeroPower, Presence, Script};
use crate::rules::{AttackerRule, TargetRule};

/// Something that a card file lists, and that a later entry can edit.
pub(super) trait Entry: Clone {
    const ITEM: Item;
    /// With its article.
    const NOUN: &str;
    const KEYS: &[&str];

    fn name(&self) -> &str;

    fn id(&self) -> Option<&str>;

    /// One with this name, and the keys that a new entry must have.
    fn new(name: &str, fields: &Fields<'_>) -> Parsed<Self>;

    /// Takes what the entry states.
    fn read(&mut self, fields: &Fields<'_>) -> Parsed<()>;
}

fn text(node: Node<'_>) -> Parsed<Option<String>> {
    Ok(Some(node.string()?.to_owned()))
}

/// A table of names and whole numbers, or a list of numbers, which are named `n1`, `n2` and so on.
fn numbers(node: Node<'_>) -> Parsed<Numbers> {
    if !node.get().is_table() {
        return (1..)
            .zip(node.items())
            .map(|(number, item)| Ok((format!("n{number}"), item.signed()?)))
            .collect();
    }
    let mut entries: Vec<_> = node.entries().collect();
    entries.sort_by_key(|(span, _)| span.start);
    let mut numbers = Numbers::new();
    for (_, entry) in entries.into_iter().take(2 * crate::ir::MAX_NUMBERS) {
        check_free(entry, entry.key)?;
        if numbers
            .iter()
            .any(|(name, _)| crate::names::same(name, entry.key))
        {
            return Err(entry.error(format!(
                "expected each number once, found {} again",
                quoted(entry.key)
            )));
        }
        numbers.push((entry.key.to_owned(), entry.signed()?));
    }
    Ok(numbers)
}

/// Refuses a name for a number or a counter that an amount could not read it by.
pub(super) fn check_free(place: Node<'_>, name: &str) -> Parsed<()> {
    match is_reserved(name) {
        true => Err(place.error(format!(
            "expected a name that begins with a letter and is not a word of the language, found {}",
            quoted(name)
        ))),
        false => Ok(()),
    }
}

/// Numbers for a higher level, which can only change those of the plain one.
fn changed_numbers(node: Node<'_>, plain: &Numbers) -> Parsed<Numbers> {
    let changed = numbers(node)?;
    let known = plain.iter().map(|(name, _)| name.as_str());
    let is_unknown =
        |(name, _): &&(String, i32)| crate::names::position(name, known.clone()).is_none();
    match changed
        .iter()
        .find(is_unknown)
        .filter(|_| node.get().is_table())
    {
        Some((name, _)) => Err(node.unknown("number", name, known)),
        None => Ok(changed),
    }
}

fn levels(node: Node<'_>, plain: &Numbers) -> Parsed<Vec<Level>> {
    let most = usize::from(MAX_LEVEL) - 2;
    if node.get().is_integer() {
        let beyond = (node.unsigned()? as usize)
            .checked_sub(2)
            .filter(|&beyond| beyond <= most);
        return Ok(vec![
            Level::default();
            beyond.ok_or_else(|| node.expected("from 2 to 4"))?
        ]);
    }
    if node.items().count() > most {
        return Err(node.expected("a table for level 3 and at most one more"));
    }
    let level = |item: Node<'_>| {
        let fields = item.fields(
            "a level",
            &["attack", "health", "keywords", "numbers", "abilities"],
        )?;
        Ok(Level {
            attack: fields.optional("attack", Node::signed)?,
            health: fields.optional("health", Node::signed)?,
            keywords: fields.optional("keywords", words::keywords)?,
            numbers: fields.or_default("numbers", |node| changed_numbers(node, plain))?,
            abilities: fields.optional("abilities", |node| {
                abilities(node, Some("in a level's own list"))
            })?,
        })
    };
    node.items().map(level).collect()
}

impl Entry for Card {
    const ITEM: Item = Item::Card;
    const NOUN: &str = "a card";
    const KEYS: &[&str] = &[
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
        "numbers",
        "abilities",
        "golden-attack",
        "golden-health",
        "golden-keywords",
        "golden-numbers",
        "golden-abilities",
        "levels",
        "edit",
    ];

    fn name(&self) -> &str {
        &self.name
    }

    fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    fn new(name: &str, fields: &Fields<'_>) -> Parsed<Self> {
        Ok(Card::new(
            name,
            fields.required("attack")?.signed()?,
            fields.required("health")?.signed()?,
        ))
    }

    fn read(&mut self, fields: &Fields<'_>) -> Parsed<()> {
        let not_golden = fields
            .get("golden-abilities")
            .map(|_| "on a card with `golden-abilities`");
        fields.update("id", &mut self.id, text)?;
        fields.update("attack", &mut self.attack, Node::signed)?;
        fields.update("health", &mut self.health, Node::signed)?;
        fields.update("tier", &mut self.tier, Node::unsigned)?;
        fields.update("cost", &mut self.cost, Node::unsigned)?;
        fields.update("tribe", &mut self.tribes, strings)?;
        fields.update("keywords", &mut self.keywords, words::keywords)?;
        fields.update("legendary", &mut self.legendary, Node::boolean)?;
        if let Some(pool) = fields.get("pool") {
            let word = pool.get().as_str();
            self.duos_only = word.is_some_and(|word| crate::names::same(word, "duos"));
            self.pool = self.duos_only || pool.boolean()?;
        }
        fields.update("numbers", &mut self.numbers, numbers)?;
        fields.update("abilities", &mut self.abilities, |node| {
            abilities(node, not_golden)
        })?;
        let (golden, plain) = (&mut self.golden, &self.numbers);
        fields.update("golden-attack", &mut golden.attack, |node| {
            node.signed().map(Some)
        })?;
        fields.update("golden-health", &mut golden.health, |node| {
            node.signed().map(Some)
        })?;
        fields.update("golden-keywords", &mut golden.keywords, |node| {
            words::keywords(node).map(Some)
        })?;
        fields.update("golden-numbers", &mut golden.numbers, |node| {
            changed_numbers(node, plain)
        })?;
        fields.update("golden-abilities", &mut golden.abilities, |node| {
            abilities(node, not_golden).map(Some)
        })?;
        fields.update("levels", &mut self.beyond_golden, |node| {
            levels(node, plain)
        })
    }
}

impl Entry for Attachment {
    const ITEM: Item = Item::Attachment;
    const NOUN: &str = "an attachment";
    const KEYS: &[&str] = &[
        "name",
        "id",
        "tribe",
        "passes-on",
        "numbers",
        "golden-numbers",
        "abilities",
        "edit",
    ];

    fn name(&self) -> &str {
        &self.name
    }

    fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    fn new(name: &str, _: &Fields<'_>) -> Parsed<Self> {
        Ok(Attachment::new(name, []))
    }

    fn read(&mut self, fields: &Fields<'_>) -> Parsed<()> {
        fields.update("id", &mut self.id, text)?;
        fields.update("tribe", &mut self.tribes, strings)?;
        fields.update("passes-on", &mut self.passes_on, Node::boolean)?;
        fields.update("numbers", &mut self.numbers, numbers)?;
        fields.update("golden-numbers", &mut self.golden_numbers, |node| {
            changed_numbers(node, &self.numbers)
        })?;
        fields.update("abilities", &mut self.abilities, |node| {
            abilities(node, None)
        })
    }
}

fn presence(node: Node<'_>) -> Parsed<Presence> {
    match node.boolean() {
        Ok(true) => Ok(Presence::Always),
        Ok(false) => Ok(Presence::Stated),
        _ if node
            .string()
            .is_ok_and(|word| crate::names::same(word, "when needed")) =>
        {
            Ok(Presence::WhenNeeded)
        }
        _ => Err(node.expected("true, false or \"when needed\"")),
    }
}

impl Entry for HeroPower {
    const ITEM: Item = Item::HeroPower;
    const NOUN: &str = "a hero power";
    const KEYS: &[&str] = &[
        "name",
        "id",
        "aliases",
        "kind",
        "always",
        "prevents-lethal",
        "numbers",
        "abilities",
        "edit",
    ];

    fn name(&self) -> &str {
        &self.name
    }

    fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    fn new(name: &str, _: &Fields<'_>) -> Parsed<Self> {
        Ok(HeroPower::new(name, []))
    }

    fn read(&mut self, fields: &Fields<'_>) -> Parsed<()> {
        fields.update("id", &mut self.id, text)?;
        fields.update("aliases", &mut self.aliases, strings)?;
        fields.update("kind", &mut self.kind, text)?;
        fields.update("always", &mut self.presence, presence)?;
        fields.update("prevents-lethal", &mut self.prevents_lethal, Node::boolean)?;
        fields.update("numbers", &mut self.numbers, numbers)?;
        fields.update("abilities", &mut self.abilities, |node| {
            Ok(abilities(node, Some("in a hero power"))?
                .into_iter()
                .map(Ability::of_passive)
                .collect())
        })
    }
}

impl Entry for Script {
    const ITEM: Item = Item::Script;
    const NOUN: &str = "a script";
    const KEYS: &[&str] = &["name", "id", "numbers", "do", "edit"];

    fn name(&self) -> &str {
        &self.name
    }

    fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    fn new(name: &str, _: &Fields<'_>) -> Parsed<Self> {
        Ok(Script {
            name: name.to_owned(),
            id: None,
            numbers: Numbers::new(),
            steps: Vec::new(),
        })
    }

    fn read(&mut self, fields: &Fields<'_>) -> Parsed<()> {
        fields.update("id", &mut self.id, text)?;
        fields.update("numbers", &mut self.numbers, numbers)?;
        fields.update("do", &mut self.steps, |node| steps(node, false))
    }
}

/// Changes the rules that the table states.
pub(super) fn rules(node: Node<'_>, rules: &mut Rules) -> Parsed<()> {
    const KEYS: [&str; 10] = [
        "first",
        "attacker",
        "target",
        "strikes-back",
        "start",
        "watchers-first",
        "passives-avenge-last",
        "dying-trade-hits",
        "immediate-windfury",
        "step-limit",
    ];
    const MAX_STEP_LIMIT: u32 = 10_000;
    let fields = node.fields("the rules", &KEYS)?;
    let firsts = [
        ((true, false), "larger"),
        ((true, true), "larger-after-start"),
        ((false, false), "coin"),
    ];
    if let Some(first) = fields.optional("first", |node| node.word("rule", &firsts))? {
        (rules.larger_board_starts, rules.counts_after_start) = first;
    }
    let attackers = [
        (AttackerRule::InTurn, "in-turn"),
        (AttackerRule::Front, "front"),
        (AttackerRule::Back, "back"),
        (AttackerRule::Random, "random"),
    ];
    let targets = [
        (TargetRule::Random, "random"),
        (TargetRule::Front, "front"),
        (TargetRule::Back, "back"),
        (TargetRule::Opposite, "opposite"),
        (TargetRule::Weakest, "lowest-health"),
    ];
    fields.update("attacker", &mut rules.attacker, |node| {
        node.word("rule", &attackers)
    })?;
    fields.update("target", &mut rules.target, |node| {
        node.word("rule", &targets)
    })?;
    fields.update("start", &mut rules.start_by_side, |node| {
        node.word("rule", &[(false, "alternate"), (true, "by-side")])
    })?;
    fields.update("strikes-back", &mut rules.strikes_back, Node::boolean)?;
    fields.update(
        "passives-avenge-last",
        &mut rules.passives_avenge_last,
        Node::boolean,
    )?;
    fields.update("watchers-first", &mut rules.watchers_first, Node::boolean)?;
    fields.update(
        "dying-trade-hits",
        &mut rules.dying_trade_hits,
        Node::boolean,
    )?;
    fields.update(
        "immediate-windfury",
        &mut rules.immediate_windfury,
        Node::boolean,
    )?;
    fields.update("step-limit", &mut rules.step_limit, |node| {
        match node.unsigned()? {
            steps @ 1..=MAX_STEP_LIMIT => Ok(steps),
            _ => Err(node.expected(&format!("from 1 to {MAX_STEP_LIMIT}"))),
        }
    })
}
