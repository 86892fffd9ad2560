//! A replay as versioned data. Within a version, keys and event types are only ever added.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use sim_core::{BySide, Side};

use super::entry::{Ending, Entry};
use super::narrator::Heading;
use super::page::{Forecast, Page};
use super::text::write_transcript;
use super::{Origin, Replay};
use crate::MAX_MINIONS;
use crate::data::Version;

/// A battle as its events, which is what a [`Replay`] serializes as.
///
/// It needs no card set and plays nothing, so it shows the same battle whatever has changed in the
/// rules since it was stored. It prints as a transcript.
///
/// ```
/// use tavern_engine::replay::{Replay, StoredReplay};
/// use tavern_engine::{CardSet, Matchup, data};
///
/// let matchup = Matchup::parse("* Kaboom Bot \n vs \n * Rat Pack", &CardSet::classic())?;
/// let replay = Replay::seeded(&matchup, 0, 7);
///
/// let stored: StoredReplay = data::from_json(&serde_json::to_string(&replay)?)?;
/// assert_eq!(stored.to_string(), replay.to_string());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Document<Vec<Step>>")]
pub struct StoredReplay(Document<Vec<Step>>);

/// One battle, event by event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "schemars",
    derive(schemars::JsonSchema),
    schemars(rename = "Replay")
)]
pub(crate) struct Document<Steps> {
    version: Version,
    /// The seed of the battle's run. A replay has this and `battle`, or else `choices`.
    seed: Option<u64>,
    battle: Option<u64>,
    choices: Option<Vec<u32>>,
    /// Null if the battle is unfinished.
    outcome: Option<Ending>,
    /// Whether later steps are left out, so that there is no `ended` event.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    cut_short: bool,
    /// What the first and the second side have besides their minions, in words.
    #[serde(default, skip_serializing_if = "are_empty")]
    heroes: [String; 2],
    steps: Steps,
}

/// An attack or a start-of-combat effect, with all that follows from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub(crate) struct Step {
    events: Vec<Entry>,
}

fn are_empty(heroes: &[String; 2]) -> bool {
    heroes.iter().all(String::is_empty)
}

impl<Steps> Document<Steps> {
    fn new(replay: &Replay, steps: Steps) -> Self {
        let heading = replay.heading();
        let (seed, battle, choices) = match heading.origin {
            Origin::Seeded { seed, battle } => (Some(seed), Some(battle), None),
            Origin::Scripted { choices } => (None, None, Some(choices)),
        };
        Self {
            version: Version,
            seed,
            battle,
            choices,
            outcome: heading.ending,
            cut_short: replay.is_cut_short(),
            heroes: Side::BOTH.map(|side| heading.heroes[side].clone()),
            steps,
        }
    }
}

/// A replay's steps, which are played as they are written.
struct Played<'a>(&'a Replay);

impl Serialize for Played<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.steps().map(|events| Step { events }))
    }
}

/// Format version 1, which reads back as a [`StoredReplay`]. It needs the `serde` feature.
impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Document::new(self, Played(self)).serialize(serializer)
    }
}

impl From<&Replay> for StoredReplay {
    fn from(replay: &Replay) -> Self {
        let steps = replay.steps().map(|events| Step { events });
        Self(Document::new(replay, steps.collect()))
    }
}

impl TryFrom<Document<Vec<Step>>> for StoredReplay {
    type Error = String;

    fn try_from(document: Document<Vec<Step>>) -> Result<Self, String> {
        match (document.seed, document.battle, &document.choices) {
            (Some(_), Some(_), None) | (None, None, Some(_)) => {}
            _ => return Err("expected `seed` and `battle`, or else `choices`".to_owned()),
        }
        let mut boards = Boards::default();
        for (number, step) in document.steps.iter().enumerate() {
            for (at, entry) in step.events.iter().enumerate() {
                let followed = boards.follow(entry, number == 0);
                followed.map_err(|problem| format!("steps[{number}].events[{at}]: {problem}"))?;
            }
        }
        let problem = match (boards.ending, document.cut_short) {
            _ if document
                .steps
                .last()
                .is_none_or(|step| step.events.is_empty()) =>
            {
                "steps: expected a last step with events, found none"
            }
            (None, false) => "steps: expected an `ended` event or `cut_short`, found neither",
            (Some(_), true) => "steps: expected an `ended` event or `cut_short`, found both",
            (Some(ending), _) if ending != document.outcome => {
                "outcome: expected that of the `ended` event, found another"
            }
            _ => return Ok(Self(document)),
        };
        Err(problem.to_owned())
    }
}

/// Who is where, to see that stored events make a battle.
#[derive(Default)]
struct Boards {
    rows: BySide<Vec<u32>>,
    seen: BTreeSet<u32>,
    ending: Option<Option<Ending>>,
}

impl Boards {
    fn follow(&mut self, entry: &Entry, is_first_step: bool) -> Result<(), String> {
        match *entry {
            _ if self.ending.is_some() => Err("expected nothing after `ended`, found more".into()),
            Entry::Deployed { .. } if !is_first_step => {
                Err("expected `deployed` only in the first step, found it later".into())
            }
            Entry::Deployed {
                side,
                position,
                ref minion,
                ..
            }
            | Entry::Summoned {
                side,
                position,
                ref minion,
            } => self.add(side.into(), position, minion.id),
            Entry::Attacked { attacker, target } => self.know(attacker).and(self.know(target)),
            Entry::Triggered { id, .. } | Entry::Destroyed { id } | Entry::Blocked { id } => {
                self.know(id)
            }
            Entry::Died { id } => {
                for side in Side::BOTH {
                    self.rows[side].retain(|&standing| standing != id);
                }
                self.know(id)
            }
            Entry::Ended { outcome } => {
                self.ending = Some(outcome);
                Ok(())
            }
            _ => (entry.changed_minion()).map_or(Ok(()), |minion| self.know(minion.id)),
        }
    }

    fn add(&mut self, side: Side, position: usize, id: u32) -> Result<(), String> {
        let row = &mut self.rows[side];
        if row.len() == MAX_MINIONS {
            Err(format!(
                "expected at most {MAX_MINIONS} minions on a board, found more"
            ))
        } else if position > row.len() {
            Err(format!(
                "expected a position from 0 to {}, found {position}",
                row.len()
            ))
        } else if !self.seen.insert(id) {
            Err(format!("expected a new minion's id, found {id} again"))
        } else {
            row.insert(position, id);
            Ok(())
        }
    }

    fn know(&self, id: u32) -> Result<(), String> {
        match self.seen.contains(&id) {
            true => Ok(()),
            false => Err(format!("expected the id of an earlier minion, found {id}")),
        }
    }
}

impl StoredReplay {
    /// A web page, as [`Replay::to_html`] writes one, but without the odds and the cards' wording,
    /// which take the rules of its day.
    pub fn to_html(&self, title: &str) -> String {
        let verdict = self.0.outcome.map(|ending| ending.verdict);
        let page = Page {
            title,
            heading: self.heading(),
            steps: || self.steps(),
            forecast: Forecast::without_odds(self.0.steps.len(), self.0.cut_short, verdict),
            glossary: Vec::new(),
        };
        page.to_string()
    }

    fn steps(&self) -> impl Iterator<Item = &[Entry]> {
        self.0.steps.iter().map(|step| &step.events[..])
    }

    fn heading(&self) -> Heading {
        let (document, [first, second]) = (&self.0, self.0.heroes.clone());
        let origin = match document.seed.zip(document.battle) {
            Some((seed, battle)) => Origin::Seeded { seed, battle },
            None => Origin::Scripted {
                choices: document.choices.clone().unwrap_or_default(),
            },
        };
        Heading {
            origin,
            heroes: BySide::new(first, second),
            ending: document.outcome,
            max_events: None,
        }
    }
}

/// The transcript, as a [`Replay`] prints it.
impl fmt::Display for StoredReplay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_transcript(f, &self.heading(), self.steps())
    }
}
