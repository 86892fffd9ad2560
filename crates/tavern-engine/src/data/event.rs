//! An event as data.

use serde::{Deserialize, Serialize};
use sim_core::text::quoted;

use super::Version;
use super::error::{DataError, refused};
use super::minion::find_form;
use crate::cards::Trigger;
use crate::replay::entry::{Ending, Entry, NamedFighter};
use crate::{CardSet, Event, Fighter, Keywords, Matchup, MinionId, Outcome};

/// One event with its cards named, as a replay stores it, and with a format version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename = "VersionedEvent", expecting = "an event")]
pub struct EventData {
    #[serde(default)]
    version: Version,
    #[serde(flatten)]
    entry: Entry,
}

impl EventData {
    /// Names an event of one of this matchup's battles.
    pub fn new(matchup: &Matchup, event: Event) -> Self {
        Self {
            version: Version,
            entry: Entry::new(matchup, event),
        }
    }

    /// Looks its names up in `cards`.
    ///
    /// # Errors
    ///
    /// If a name is unknown, or no battle ends as it says.
    #[rustfmt::skip]
    pub fn to_event(&self, cards: &CardSet) -> Result<Event, DataError> {
        let find = |minion| fighter(minion, cards).map_err(|error| error.under("minion"));
        let passive = |name: &String| cards.hero_power_id(name).map_err(refused("name"));
        Ok(match self.entry {
            Entry::Deployed { side, position, ref minion, .. } =>
                Event::Deployed { side: side.into(), position, minion: find(minion)? },
            Entry::Began { side } => Event::Began { first: side.into() },
            Entry::Summoned { side, position, ref minion } =>
                Event::Summoned { side: side.into(), position, minion: find(minion)? },
            Entry::HeroPower { side, .. } => Event::HeroPower { side: side.into() },
            Entry::Triggered { id, trigger: ref name } =>
                Event::Triggered { minion: MinionId(id), trigger: trigger(name)? },
            Entry::Passed { side } => Event::Passed { side: side.into() },
            Entry::Attacked { attacker, target } =>
                Event::Attacked { attacker: MinionId(attacker), target: MinionId(target) },
            Entry::Damaged { ref minion, amount, source } =>
                Event::Damaged { minion: find(minion)?, amount, source: source.map(MinionId) },
            Entry::ShieldLost { ref minion } => Event::ShieldLost { minion: find(minion)? },
            Entry::Destroyed { id } => Event::Destroyed { minion: MinionId(id) },
            Entry::Changed { ref minion } => Event::Changed { minion: find(minion)? },
            Entry::Died { id } => Event::Died { minion: MinionId(id) },
            Entry::Ended { outcome: ending } =>
                Event::Ended { outcome: ending.map(outcome).transpose()? },
            Entry::PassiveTriggered { side, ref name, trigger: ref occasion } => Event::PassiveTriggered {
                side: side.into(),
                passive: name.as_ref().map(passive).transpose()?,
                trigger: trigger(occasion)?,
            },
            Entry::Blocked { id } => Event::Blocked { minion: MinionId(id) },
            Entry::TeammateEntered { side, .. } => Event::TeammateEntered { side: side.into() },
        })
    }
}

fn fighter(named: &NamedFighter, cards: &CardSet) -> Result<Fighter, DataError> {
    let card = Some(named.card.as_str()).filter(|name| !name.is_empty());
    let add = |all, name: &String| cards.keyword(name).map(|keyword| all | keyword);
    let keywords = named.keywords.iter().try_fold(Keywords::NONE, add);
    Ok(Fighter {
        id: MinionId(named.id),
        card: find_form(card, named.golden, named.level, cards)?.card(),
        attack: named.attack,
        health: named.health,
        max_health: named.max_health,
        keywords: keywords.map_err(refused("keywords"))?,
    })
}

fn trigger(name: &str) -> Result<Trigger, DataError> {
    let unknown = || DataError::new(format_args!("unknown trigger {}", quoted(name)));
    Trigger::named(name).ok_or_else(|| unknown().under("trigger"))
}

fn outcome(ending: Ending) -> Result<Outcome, DataError> {
    let score = ending.score.unwrap_or(ending.damage);
    let outcome = Outcome::checked(score, ending.stalemate);
    (outcome.filter(|outcome| outcome.verdict() == ending.verdict)).ok_or_else(|| {
        let message = format!("expected the score of a {}, found {score}", ending.verdict);
        DataError::new(message).under("outcome")
    })
}
