//! `tavern cards`: what a set holds, worded from its data.

use std::io::{self, Write};

use serde::Serialize;
use sim_cli::Failure;
use sim_core::text::{printable, quoted};
use tavern_engine::CardSet;
use tavern_engine::cards::{Ability, Attachment, Card, HeroPower};

use crate::args::CardArgs;
use crate::json;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A card, an attachment or a hero power [default: the whole set]
    name: Vec<String>,
    #[command(flatten)]
    cards: CardArgs,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let cards = args.cards.load()?;
    let entries = if args.name.is_empty() {
        everything(&cards)
    } else {
        named(&cards, &args.name.join(" "))?
    };
    for (index, entry) in entries.iter().enumerate() {
        if args.json {
            json::write_line(out, entry)?;
        } else {
            if index > 0 {
                writeln!(out)?;
            }
            entry.write(out)?;
        }
    }
    Ok(())
}

fn everything(cards: &CardSet) -> Vec<Entry<'_>> {
    let attachments = cards.attachments().iter().map(Entry::attachment);
    let powers = cards.hero_powers().iter().map(Entry::hero_power);
    let cards = cards.cards().iter().map(Entry::card);
    cards.chain(attachments).chain(powers).collect()
}

/// All that has this name. An entry shows both forms, so a `golden` before the name changes nothing.
fn named<'a>(cards: &'a CardSet, name: &str) -> Result<Vec<Entry<'a>>, Failure> {
    let look_up = |name| {
        [
            cards.card_named(name).map(Entry::card),
            cards.attachment_named(name).map(Entry::attachment),
            cards.hero_power_named(name).map(Entry::hero_power),
        ]
    };
    let is_golden = |word: &str| ["golden", "gold"].contains(&&*word.to_lowercase());
    let mut results = look_up(name);
    if let Some((first, rest)) = name.split_once(' ')
        && is_golden(first)
        && results.iter().all(Result::is_err)
    {
        results = look_up(rest);
    }
    if results.iter().any(Result::is_ok) {
        return Ok(results.into_iter().flatten().collect());
    }
    let errors = results.iter().filter_map(|result| result.as_ref().err());
    let near: Vec<String> = errors.filter_map(|e| e.suggestion().map(quoted)).collect();
    let hint = if near.is_empty() {
        "leave the name out to list them all".to_owned()
    } else {
        format!("did you mean {}?", near.join(" or "))
    };
    let message = format!("unknown card, attachment or hero power {}", quoted(name));
    Err(Failure::input(message).with_hint(hint))
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Entry<'a> {
    Card {
        name: &'a str,
        id: Option<&'a str>,
        tier: u32,
        cost: u32,
        tribes: Vec<&'a str>,
        legendary: bool,
        pool: bool,
        #[serde(flatten)]
        plain: Form,
        golden: Form,
    },
    Attachment {
        name: &'a str,
        #[serde(flatten)]
        plain: Abilities,
        golden: Abilities,
    },
    HeroPower {
        name: &'a str,
        aliases: Vec<&'a str>,
        #[serde(flatten)]
        abilities: Abilities,
    },
}

/// A card, plain or golden.
#[derive(Serialize)]
struct Form {
    attack: i32,
    health: i32,
    keywords: Vec<&'static str>,
    #[serde(flatten)]
    abilities: Abilities,
}

#[derive(Serialize)]
struct Abilities {
    abilities: Vec<String>,
}

impl Form {
    fn new(card: &Card) -> Self {
        Self {
            attack: card.attack(),
            health: card.health(),
            keywords: card.keywords().names().collect(),
            abilities: Abilities::new(card.abilities()),
        }
    }

    fn write(&self, out: &mut dyn Write, label: &str) -> io::Result<()> {
        let stats = format!(
            "{}/{} {}",
            self.attack,
            self.health,
            self.keywords.join(", ")
        );
        let abilities = self.abilities.abilities.iter().map(String::as_str);
        write_lines(out, label, [stats.trim_end()].into_iter().chain(abilities))
    }
}

impl Abilities {
    fn new(abilities: &[Ability]) -> Self {
        let abilities = abilities.iter().map(Ability::to_string).collect();
        Self { abilities }
    }

    fn write(&self, out: &mut dyn Write, label: &str) -> io::Result<()> {
        write_lines(out, label, self.abilities.iter().map(String::as_str))
    }
}

/// Writes lines in a column, with `label` beside the first.
fn write_lines<'a>(
    out: &mut dyn Write,
    mut label: &str,
    mut lines: impl Iterator<Item = &'a str>,
) -> io::Result<()> {
    lines.try_for_each(|line| writeln!(out, "  {:8}{line}", std::mem::take(&mut label)))
}

impl<'a> Entry<'a> {
    fn card(card: &'a Card) -> Self {
        Entry::Card {
            name: card.name(),
            id: card.id(),
            tier: card.tier(),
            cost: card.cost(),
            tribes: card.tribes().collect(),
            legendary: card.is_legendary(),
            pool: card.is_in_pool(),
            plain: Form::new(card),
            golden: Form::new(&card.to_golden()),
        }
    }

    fn attachment(attachment: &'a Attachment) -> Self {
        Entry::Attachment {
            name: attachment.name(),
            plain: Abilities::new(attachment.abilities()),
            golden: Abilities::new(attachment.to_golden().abilities()),
        }
    }

    fn hero_power(power: &'a HeroPower) -> Self {
        Entry::HeroPower {
            name: power.name(),
            aliases: power.aliases().collect(),
            abilities: Abilities::new(power.abilities()),
        }
    }

    fn title(&self) -> String {
        match self {
            Entry::Card {
                name,
                id,
                tier,
                cost,
                tribes,
                legendary,
                pool,
                ..
            } => {
                let mut facts = vec![format!("tier {tier}"), format!("cost {cost}")];
                let is_all = |tribe: &str| tribe.eq_ignore_ascii_case("all");
                let tribes = tribes
                    .iter()
                    .map(|&t| if is_all(t) { "every tribe" } else { t });
                let flags = [(legendary, "legendary"), (pool, "in the pool")];
                let flags = flags
                    .into_iter()
                    .filter_map(|(is, word)| is.then_some(word));
                facts.extend(tribes.chain(flags).map(str::to_owned));
                facts.extend(id.map(|id| format!("id {id}")));
                format!("{name} ({})", facts.join(", "))
            }
            Entry::Attachment { name, .. } => format!("{name} (attachment)"),
            Entry::HeroPower { name, aliases, .. } if aliases.is_empty() => {
                format!("{name} (hero power)")
            }
            Entry::HeroPower { name, aliases, .. } => {
                format!("{name} (hero power, also called {})", aliases.join(" or "))
            }
        }
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", printable(&self.title()))?;
        match self {
            Entry::Card { plain, golden, .. } => {
                plain.write(out, "plain")?;
                golden.write(out, "golden")
            }
            Entry::Attachment { plain, golden, .. } => {
                plain.write(out, "plain")?;
                golden.write(out, "golden")
            }
            Entry::HeroPower { abilities, .. } => abilities.write(out, "power"),
        }
    }
}
