//! `tavern cards`: what a set holds, worded from its data.

mod entry;

use std::io::Write;

use serde::Serialize;
use sim_cli::Failure;
use sim_core::text::quoted;
use tavern_engine::{CardError, CardSearch, CardSet};
use tavern_live::{NamedSet, Status};

use self::entry::{Entry, write_lines};
use crate::json;
use crate::sets::{CardArgs, other_set_hint};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A card, an attachment or a hero power [default: the whole set]
    #[arg(conflicts_with_all = ["tier", "tribe", "text"])]
    name: Vec<String>,
    /// Only the cards of this tier, or of any of these: 5,6
    #[arg(long, value_name = "N", value_delimiter = ',')]
    tier: Vec<u32>,
    /// Only the cards of this tribe, or of any of these: beast,mech; `none` for no tribe
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    tribe: Vec<String>,
    /// Only what has this text in its name, keywords or abilities; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    text: Vec<String>,
    #[command(flatten)]
    cards: CardArgs,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let set = args.cards.load()?;
    let entries = if args.name.is_empty() {
        listed(&args.search(set.cards())?, set.cards())
    } else {
        named(&set, &args.name.join(" "))?
    };
    if entries.is_empty() {
        Failure::input("nothing in the set matches").warn();
    }
    for (index, entry) in entries.iter().enumerate() {
        let status = entry.id().and_then(|id| set.status(id)).map(status_words);
        if args.json {
            let status = status.map(|(key, _)| key);
            json::write_line(out, &Line { entry, status })?;
        } else {
            if index > 0 {
                writeln!(out)?;
            }
            entry.write(out)?;
            write_lines(
                out,
                "",
                status.and_then(|(_, sentence)| sentence).into_iter(),
            )?;
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    entry: &'a Entry<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'static str>,
}

/// Its name in JSON, and what the report says of it.
fn status_words(status: Status) -> (&'static str, Option<&'static str>) {
    match status {
        Status::Modelled => ("modelled", None),
        Status::Inert => ("inert", Some("It has no ability that acts in combat.")),
        _ => (
            "not_modelled",
            Some("It may act in combat, and is not modelled."),
        ),
    }
}

impl Args {
    fn search<'a>(&self, cards: &'a CardSet) -> Result<CardSearch<'a>, Failure> {
        let search =
            (self.tier.iter().copied()).fold(CardSearch::new(cards), CardSearch::with_tier);
        let search = (self.text.iter()).fold(search, |search, text| search.with_text(text));
        let search = (self.tribe.iter()).try_fold(search, |search, name| search.with_tribe(name));
        search.map_err(|error| {
            let tribes = Vec::from_iter(cards.tribes().chain(["all", "none"])).join(", ");
            Failure::input(error).with_hint(format_args!("the tribes are {tribes}"))
        })
    }
}

fn listed<'a>(search: &CardSearch<'a>, set: &'a CardSet) -> Vec<Entry<'a>> {
    let attachments = search.attachments().map(Entry::attachment);
    let powers = search.hero_powers().map(Entry::hero_power);
    let cards = search.cards().map(|card| Entry::card(card, set));
    cards.chain(attachments).chain(powers).collect()
}

fn look_up<'a>(cards: &'a CardSet, name: &str) -> [Result<Entry<'a>, CardError>; 3] {
    [
        cards.card_named(name).map(|card| Entry::card(card, cards)),
        cards.attachment_named(name).map(Entry::attachment),
        cards.hero_power_named(name).map(Entry::hero_power),
    ]
}

/// All that has this name. An entry shows both forms, so a `golden` before the name changes nothing.
fn named<'a>(set: &'a NamedSet, name: &str) -> Result<Vec<Entry<'a>>, Failure> {
    let is_golden = |word: &str| ["golden", "gold"].contains(&&*word.to_lowercase());
    let mut results = look_up(set.cards(), name);
    if let Some((first, rest)) = name.split_once(' ')
        && is_golden(first)
        && results.iter().all(Result::is_err)
    {
        results = look_up(set.cards(), rest);
    }
    if results.iter().any(Result::is_ok) {
        return Ok(results.into_iter().flatten().collect());
    }
    let errors = results.iter().filter_map(|result| result.as_ref().err());
    let near: Vec<String> = errors.filter_map(|e| e.suggestion().map(quoted)).collect();
    let other = set.other(|cards| look_up(cards, name).iter().any(Result::is_ok));
    let hint = if let Some(other) = other {
        other_set_hint(other)
    } else if near.is_empty() {
        "leave the name out to list them all".to_owned()
    } else {
        format!("did you mean {}?", near.join(" or "))
    };
    let message = format!("unknown card, attachment or hero power {}", quoted(name));
    Err(Failure::input(message).with_hint(hint))
}
