//! A replay as versioned data. Within a version, keys and event types are only ever added.

use serde::{Serialize, Serializer};
use sim_core::Side;

use super::narrator::{self, SIDE_NAMES};
use super::{Origin, Replay};
use crate::{Event, Fighter, Matchup, MinionId, Outcome};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    seed: Option<u64>,
    battle: Option<u64>,
    choices: Option<&'a [u32]>,
    outcome: Option<Ending>,
    #[serde(serialize_with = "steps")]
    steps: &'a Replay,
}

#[derive(Serialize)]
struct Ending {
    verdict: String,
    damage: i32,
    stalemate: bool,
}

#[derive(Serialize)]
struct Step<'a> {
    events: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Minion<'a> {
    id: u32,
    card: &'a str,
    golden: bool,
    attack: i32,
    health: i32,
    max_health: i32,
    keywords: Vec<&'static str>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[rustfmt::skip]
enum Entry<'a> {
    Deployed { side: &'a str, position: usize, minion: Minion<'a> },
    Began { side: &'a str },
    Summoned { side: &'a str, position: usize, minion: Minion<'a> },
    HeroPower { side: &'a str, name: Option<&'a str> },
    Triggered { id: u32, trigger: String },
    Passed { side: &'a str },
    Attacked { attacker: u32, target: u32 },
    Damaged { minion: Minion<'a>, amount: i32, source: Option<u32> },
    ShieldLost { minion: Minion<'a> },
    Destroyed { id: u32 },
    Changed { minion: Minion<'a> },
    Died { id: u32 },
    Ended { outcome: Option<Ending> },
}

/// Format version 1: the origin, the outcome, and each step's events. It needs the `serde` feature.
impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (seed, battle, choices) = match self.origin() {
            Origin::Seeded { seed, battle } => (Some(*seed), Some(*battle), None),
            Origin::Scripted { choices } => (None, None, Some(choices.as_slice())),
        };
        let document = Document {
            version: VERSION,
            seed,
            battle,
            choices,
            outcome: ending(self.matchup(), self.outcome()),
            steps: self,
        };
        document.serialize(serializer)
    }
}

fn steps<S: Serializer>(replay: &Replay, serializer: S) -> Result<S::Ok, S::Error> {
    let entry = |event: &Event| entry(replay.matchup(), *event);
    serializer.collect_seq(replay.frames().map(|frame| Step {
        events: frame.events().iter().map(entry).collect(),
    }))
}

fn ending(matchup: &Matchup, outcome: Option<Outcome>) -> Option<Ending> {
    outcome.map(|outcome| Ending {
        verdict: outcome.verdict().to_string(),
        damage: matchup.damage(outcome),
        stalemate: outcome.is_stalemate(),
    })
}

#[rustfmt::skip]
fn entry(matchup: &Matchup, event: Event) -> Entry<'_> {
    let name = |side: Side| SIDE_NAMES[side];
    let whole = |minion: Fighter| Minion {
        id: minion.id().number(),
        card: narrator::card(matchup, &minion).name(),
        golden: minion.card().is_golden(),
        attack: minion.attack(),
        health: minion.health(),
        max_health: minion.max_health(),
        keywords: minion.keywords().names().collect(),
    };
    match event {
        Event::Deployed { side, position, minion } =>
            Entry::Deployed { side: name(side), position, minion: whole(minion) },
        Event::Began { first } => Entry::Began { side: name(first) },
        Event::Summoned { side, position, minion } =>
            Entry::Summoned { side: name(side), position, minion: whole(minion) },
        Event::HeroPower { side } =>
            Entry::HeroPower { side: name(side), name: narrator::hero_power(matchup, side) },
        Event::Triggered { minion, trigger } =>
            Entry::Triggered { id: minion.number(), trigger: trigger.to_string() },
        Event::Passed { side } => Entry::Passed { side: name(side) },
        Event::Attacked { attacker, target } =>
            Entry::Attacked { attacker: attacker.number(), target: target.number() },
        Event::Damaged { minion, amount, source } =>
            Entry::Damaged { minion: whole(minion), amount, source: source.map(MinionId::number) },
        Event::ShieldLost { minion } => Entry::ShieldLost { minion: whole(minion) },
        Event::Destroyed { minion } => Entry::Destroyed { id: minion.number() },
        Event::Changed { minion } => Entry::Changed { minion: whole(minion) },
        Event::Died { minion } => Entry::Died { id: minion.number() },
        Event::Ended { outcome } => Entry::Ended { outcome: ending(matchup, outcome) },
    }
}
