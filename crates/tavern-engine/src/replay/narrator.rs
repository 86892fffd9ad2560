//! The wording that the transcript and the page share. Users' names are not escaped here.

use std::collections::BTreeMap;

use sim_core::{BySide, Side};

use super::{Origin, Replay};
use crate::cards::{Card, Trigger};
use crate::{Event, Fighter, Matchup, MinionId, Outcome};

pub(super) const SIDE_NAMES: BySide<&str> = BySide::new("first", "second");

/// An event in words, and the side that it is mainly about.
pub(super) struct Line {
    pub(super) side: Option<Side>,
    pub(super) text: String,
}

/// Words a battle's events, which it must be given in order.
pub(super) struct Narrator<'a> {
    matchup: &'a Matchup,
    /// Everyone so far, as last seen. The dead still trigger and deal damage.
    cast: BTreeMap<MinionId, (Side, Fighter)>,
}

impl<'a> Narrator<'a> {
    pub(super) fn new(matchup: &'a Matchup) -> Self {
        Self {
            matchup,
            cast: BTreeMap::new(),
        }
    }

    /// The event in words, unless it tells a reader nothing new.
    pub(super) fn tell(&mut self, event: &Event) -> Option<Line> {
        let line = self.word(event);
        if let Event::Deployed { side, minion, .. } | Event::Summoned { side, minion, .. } = *event
        {
            self.cast.insert(minion.id(), (side, minion));
        } else if let Some(minion) = event.changed_minion() {
            self.cast
                .entry(minion.id())
                .and_modify(|seen| seen.1 = minion);
        }
        line
    }

    fn word(&self, event: &Event) -> Option<Line> {
        let (side, text) = match *event {
            Event::Deployed { .. } => return None,
            Event::Began { first } => (first, format!("The {} board begins.", SIDE_NAMES[first])),
            Event::Summoned {
                side,
                position,
                minion,
            } => {
                let minion = describe(self.matchup, &minion);
                let place = position + 1;
                (side, format!("{minion} is summoned to place {place}."))
            }
            Event::HeroPower { side } => {
                let name = hero_power(self.matchup, side)?;
                (side, format!("The hero uses {name}."))
            }
            Event::Triggered { minion, trigger } => {
                self.about(minion, &format!("triggers {}", occasion(trigger)))?
            }
            Event::Passed { side } => {
                let name = SIDE_NAMES[side];
                (side, format!("The {name} board cannot attack, and passes."))
            }
            Event::Attacked { attacker, target } => {
                self.about(attacker, &format!("attacks {}", self.name(target)?))?
            }
            Event::Damaged { minion, amount, .. } => {
                let left = stats(&minion);
                self.about(
                    minion.id(),
                    &format!("takes {amount} damage, leaving {left}"),
                )?
            }
            Event::ShieldLost { minion } => self.about(minion.id(), "loses its divine shield")?,
            Event::Destroyed { minion } => self.about(minion, "is destroyed")?,
            Event::Changed { minion } => {
                let (_, before) = self.cast.get(&minion.id())?;
                self.about(minion.id(), &change(before, &minion)?)?
            }
            Event::Died { minion } => self.about(minion, "dies")?,
            Event::Ended { outcome } => {
                let text = ending(self.matchup, outcome);
                return Some(Line { side: None, text });
            }
        };
        let side = Some(side);
        Some(Line { side, text })
    }

    fn name(&self, id: MinionId) -> Option<String> {
        let (_, minion) = self.cast.get(&id)?;
        Some(format!("{} {id}", card_name(self.matchup, minion)))
    }

    fn about(&self, id: MinionId, predicate: &str) -> Option<(Side, String)> {
        let &(side, _) = self.cast.get(&id)?;
        Some((side, format!("{} {predicate}.", self.name(id)?)))
    }
}

fn occasion(trigger: Trigger) -> &'static str {
    match trigger {
        Trigger::Start => "at the start of combat",
        Trigger::Summon => "on a summon",
        Trigger::Attack => "on an attack",
        Trigger::AfterAttack => "after an attack",
        Trigger::Attacked => "after an enemy's attack",
        Trigger::Damaged => "on damage",
        Trigger::ShieldLost => "on a lost shield",
        Trigger::Kill | Trigger::AttackKill => "on a kill",
        Trigger::Overkill => "on an overkill",
        Trigger::Death => "on a death",
        Trigger::AfterDeath => "after a death",
        Trigger::Aura => "its aura",
    }
}

/// What a buff or an aura did, if it shows.
fn change(before: &Fighter, after: &Fighter) -> Option<String> {
    let (old, new) = (before.keywords(), after.keywords());
    let parts = [
        (stats(before) != stats(after)).then(|| format!("becomes {}", stats(after))),
        (!(new - old).is_empty()).then(|| format!("gains {}", new - old)),
        (!(old - new).is_empty()).then(|| format!("loses {}", old - new)),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join(" and "))
}

fn stats(minion: &Fighter) -> String {
    format!("{}/{}", minion.attack(), minion.health())
}

/// The card, in its plain form, of a minion from one of this matchup's battles.
pub(super) fn card<'a>(matchup: &'a Matchup, minion: &Fighter) -> &'a Card {
    let card = matchup.cards().card(minion.card());
    card.expect("a battle's minions are of its own card set")
}

/// `Kaboom Bot`, or `Golden Kaboom Bot`.
pub(super) fn card_name(matchup: &Matchup, minion: &Fighter) -> String {
    let golden = if minion.card().is_golden() {
        "Golden "
    } else {
        ""
    };
    format!("{golden}{}", card(matchup, minion).name())
}

/// `Kaboom Bot #3 (2/2, taunt)`.
pub(super) fn describe(matchup: &Matchup, minion: &Fighter) -> String {
    let (name, id, stats) = (card_name(matchup, minion), minion.id(), stats(minion));
    match minion.keywords() {
        keywords if keywords.is_empty() => format!("{name} {id} ({stats})"),
        keywords => format!("{name} {id} ({stats}, {keywords})"),
    }
}

pub(super) fn hero_power(matchup: &Matchup, side: Side) -> Option<&str> {
    let power = matchup.board(side).hero_power()?;
    Some(matchup.cards().hero_powers()[usize::from(power.number)].name())
}

/// What is known of a side's hero: `level 2, health 36`. It may be empty.
pub(super) fn hero(matchup: &Matchup, side: Side) -> String {
    let board = matchup.board(side);
    let facts = [
        board.level().map(|level| format!("level {level}")),
        board.health().map(|health| format!("health {health}")),
        hero_power(matchup, side).map(|name| format!("hero power {name}")),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub(super) fn ending(matchup: &Matchup, outcome: Option<Outcome>) -> String {
    let Some(outcome) = outcome else {
        return "The battle hits a limit, and is unfinished.".to_owned();
    };
    let damage = matchup.damage(outcome);
    let winner = match damage {
        0 if outcome.is_stalemate() => return "Neither board can attack: a tie.".to_owned(),
        0 => return "Both boards are empty: a tie.".to_owned(),
        1.. => Side::First,
        _ => Side::Second,
    };
    let (name, damage) = (SIDE_NAMES[winner], damage.unsigned_abs());
    let lethal = match matchup.board(!winner).health() {
        Some(health) if damage >= health => ", which is lethal",
        _ => "",
    };
    format!("The {name} board wins and deals {damage} damage{lethal}.")
}

/// `Seed 0, battle 7`, or `Choices 1,0,2`.
pub(super) fn origin(replay: &Replay) -> String {
    match replay.origin() {
        Origin::Seeded { seed, battle } => format!("Seed {seed}, battle {battle}"),
        Origin::Scripted { choices } if choices.is_empty() => "No choices".to_owned(),
        Origin::Scripted { choices } => {
            let choices: Vec<String> = choices.iter().map(u32::to_string).collect();
            format!("Choices {}", choices.join(","))
        }
    }
}
