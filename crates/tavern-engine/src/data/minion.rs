//! A minion as data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::error::{DataError, refused};
use super::is_default;
use crate::minion::{Attached, MAX_RUN};
use crate::{CardError, CardSet, Keywords, Minion, names};

/// A minion before a battle. Whatever is left out is as its card and attachments have it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(
    rename = "Minion",
    default,
    deny_unknown_fields,
    expecting = "a minion"
)]
pub(super) struct MinionData {
    /// Its card's name or id. A minion with none is only stats, which it must state.
    #[serde(skip_serializing_if = "is_default")]
    card: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    golden: bool,
    /// Its card's level, where 1 is plain and 2 golden.
    #[serde(skip_serializing_if = "is_default")]
    level: Option<u32>,
    attack: Option<i32>,
    /// The health that it has left.
    health: Option<i32>,
    /// How far its health is below its maximum.
    #[serde(skip_serializing_if = "is_default")]
    damage: u32,
    /// Keywords that it has (true) or lacks (false).
    #[serde(skip_serializing_if = "is_default")]
    keywords: BTreeMap<String, bool>,
    /// Its card's own numbers, and the set's minion counters.
    #[serde(skip_serializing_if = "is_default")]
    numbers: BTreeMap<String, i32>,
    #[serde(skip_serializing_if = "is_default")]
    attachments: Vec<AttachmentData>,
    /// Whether the hero power is aimed at it.
    #[serde(skip_serializing_if = "is_default")]
    aimed: bool,
}

/// An attachment, or a magnetic card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(
    rename = "Attachment",
    deny_unknown_fields,
    expecting = "an attachment"
)]
struct AttachmentData {
    /// Its name or id.
    name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    golden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    numbers: BTreeMap<String, i32>,
    /// How many there are, if more than one.
    #[serde(skip_serializing_if = "is_default")]
    count: Option<u16>,
}

/// Whether the stats in some data are a minion's own, or have auras in them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stats {
    Own,
    Screen,
}

/// The keywords of a minion's card, with those that its magnetic cards give it.
fn usual_keywords(minion: &Minion, cards: &CardSet) -> Keywords {
    let magnets = (minion.attachments().iter()).filter_map(|held| cards.magnet(held.kind));
    let given = magnets.map(|magnet| magnet.keywords - Keywords::MAGNETIC);
    given.fold(cards.fresh(minion.kind).keywords, |all, more| all | more)
}

impl MinionData {
    pub(super) fn new(minion: &Minion, cards: &CardSet) -> Self {
        let (usual, card) = (usual_keywords(minion, cards), minion.card());
        let gained = (cards.keyword_names(minion.keywords - usual)).map(|name| (name.into(), true));
        let lost = (cards.keyword_names(usual - minion.keywords)).map(|name| (name.into(), false));
        let runs = minion.attachment_runs().into_iter();
        Self {
            card: cards.name_of(card).map(str::to_owned),
            golden: card.is_golden(),
            level: Some(card.level()).filter(|&level| level > 2),
            attack: Some(minion.attack),
            health: Some(minion.health),
            damage: minion.damage,
            keywords: gained.chain(lost).collect(),
            numbers: cards.changed_numbers(minion).into_iter().collect(),
            attachments: runs.map(|run| AttachmentData::new(run, cards)).collect(),
            aimed: minion.aimed,
        }
    }

    pub(super) fn to_minion(&self, cards: &CardSet, stats: Stats) -> Result<Minion, DataError> {
        self.check_stats(stats)?;
        let mut minion = find_form(self.card.as_deref(), self.golden, self.level, cards)?;
        for (index, attachment) in self.attachments.iter().enumerate() {
            let attached = attachment.add_to(minion, cards);
            minion = attached.map_err(|error| error.in_list("attachments", index))?;
        }
        for (name, &has) in &self.keywords {
            let keyword = cards.keyword(name).map_err(refused(name));
            minion = match (keyword.map_err(|error| error.under("keywords"))?, has) {
                (keyword, true) => minion.with_keywords(keyword),
                (keyword, false) => minion.without_keywords(keyword),
            };
        }
        for (name, &value) in &self.numbers {
            let numbered = cards
                .with_number(minion, name, value)
                .map_err(refused(name));
            minion = numbered.map_err(|error| error.under("numbers"))?;
        }
        let attack = self.attack.unwrap_or(minion.attack);
        let health = (self.health).unwrap_or(minion.health.saturating_sub_unsigned(self.damage));
        let minion = minion.with_stats(attack, health);
        Ok(minion.with_damage(self.damage).with_aim(self.aimed))
    }

    fn check_stats(&self, stats: Stats) -> Result<(), DataError> {
        let because = match (&self.card, stats) {
            (None, _) => "for a minion with no `card`",
            (_, Stats::Screen) => "with `from_screen`",
            (Some(_), Stats::Own) => return Ok(()),
        };
        let missing = match (self.attack, self.health) {
            (None, _) => "attack",
            (_, None) => "health",
            _ => return Ok(()),
        };
        Err(DataError::new(format_args!(
            "expected `{missing}` {because}, found none"
        )))
    }
}

/// A fresh minion by the keys `card`, `golden` and `level`.
pub(super) fn find_form(
    card: Option<&str>,
    golden: bool,
    level: Option<u32>,
    cards: &CardSet,
) -> Result<Minion, DataError> {
    let plain = match card {
        Some(name) => cards.minion(name).map_err(refused("card"))?,
        None => cards.blank_minion(1, 1),
    };
    let least = 1 + u32::from(golden);
    let (level, most) = (
        level.unwrap_or(least),
        cards.program().kind(plain.kind).levels,
    );
    if !(least..=most.into()).contains(&level) {
        let message = format!("expected a level from {least} to {most}, found {level}");
        return Err(DataError::new(message).under("level"));
    }
    Ok(cards.fresh(cards.program().at_level(plain.kind, level as i32)))
}

impl AttachmentData {
    fn new(run: Attached, cards: &CardSet) -> Self {
        let (entry, golden) = cards.catalogue().attachment(run.kind);
        let names = cards.carried_numbers(run.kind).into_iter();
        Self {
            name: entry.name.clone(),
            golden,
            numbers: names.map(|(name, _)| name).zip(run.numbers).collect(),
            count: Some(run.count).filter(|&count| count > 1),
        }
    }

    fn add_to(&self, minion: Minion, cards: &CardSet) -> Result<Minion, DataError> {
        let catalogue = cards.catalogue();
        let kind = catalogue
            .attachment_kind(&self.name)
            .map_err(refused("name"))?;
        let [_, golden] = catalogue.both_forms(kind);
        let mut run = cards.printed_attachment(if self.golden { golden } else { kind });
        run.count = self.count.unwrap_or(1);
        if !(1..=MAX_RUN).contains(&run.count) {
            let message = format!("expected a count from 1 to {MAX_RUN}, found {}", run.count);
            return Err(DataError::new(message).under("count"));
        }
        let carried = cards.carried_numbers(run.kind);
        let known = || carried.iter().map(|(name, _)| name.as_str());
        for (name, &value) in &self.numbers {
            let unknown = || refused(name)(CardError::unknown("number", name, known()));
            let at = names::position(name, known()).ok_or_else(|| unknown().under("numbers"))?;
            run.numbers[at] = value;
        }
        cards.attach_run(minion, run).map_err(refused("name"))
    }
}
