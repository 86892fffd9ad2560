//! The wording that the transcript and the page share. Users' names are not escaped here.

use std::collections::BTreeMap;

use sim_core::{BySide, Side};

use super::Origin;
use super::entry::{Ending, Entry, NamedFighter};
use crate::Verdict;
use crate::cards::Trigger;

pub(crate) const SIDE_NAMES: BySide<&str> = BySide::new("first", "second");

/// What is said of a battle besides its events.
pub(crate) struct Heading {
    pub(crate) origin: Origin,
    /// Each side's hero in words, or nothing.
    pub(crate) heroes: BySide<String>,
    pub(crate) ending: Option<Ending>,
    /// After how many events the steps are left out, if that is known.
    pub(crate) max_events: Option<u64>,
}

/// An event in words, and the side that it is mainly about.
pub(super) struct Line {
    pub(super) side: Option<Side>,
    pub(super) text: String,
}

/// Words a battle's events, which it must be given in order.
#[derive(Default)]
pub(super) struct Narrator {
    /// Everyone so far, as last seen. The dead still trigger and deal damage.
    cast: BTreeMap<u32, (Side, NamedFighter)>,
    /// Whether the minions now arriving are a teammate's.
    is_laying_out: bool,
}

impl Narrator {
    /// The event in words, unless it tells a reader nothing new.
    pub(super) fn tell(&mut self, entry: &Entry) -> Option<Line> {
        let line = self.word(entry);
        if let Entry::Deployed { side, minion, .. } | Entry::Summoned { side, minion, .. } = entry {
            (self.cast).insert(minion.id, ((*side).into(), minion.clone()));
        } else {
            self.is_laying_out = matches!(entry, Entry::TeammateEntered { .. });
        }
        if let Some(minion) = entry.changed_minion() {
            (self.cast.entry(minion.id)).and_modify(|seen| seen.1.clone_from(minion));
        }
        line
    }

    fn word(&self, entry: &Entry) -> Option<Line> {
        let (side, text) = match *entry {
            Entry::Deployed { .. } => return None,
            Entry::Began { side } => board(side.into(), "begins"),
            Entry::Summoned {
                side,
                position,
                ref minion,
            } => {
                let (minion, place) = (describe(minion, &[]), position + 1);
                let arrives = match self.is_laying_out {
                    true => "enters at",
                    false => "is summoned to",
                };
                (side.into(), format!("{minion} {arrives} place {place}."))
            }
            Entry::HeroPower { side, ref name } => {
                (side.into(), format!("The hero uses {}.", name.as_ref()?))
            }
            Entry::Triggered { id, ref trigger } => self.about(id, &triggers(trigger))?,
            Entry::PassiveTriggered {
                side,
                ref name,
                ref trigger,
            } => {
                let name = name.as_deref().unwrap_or("Something off the board");
                (side.into(), format!("{name} {}.", triggers(trigger)))
            }
            Entry::TeammateEntered { side, ref hero } => {
                let hero = in_brackets(hero);
                (side.into(), format!("The teammate{hero} takes over."))
            }
            Entry::Blocked { id } => self.about(id, "blocks a hit")?,
            Entry::Passed { side } => board(side.into(), "cannot attack, and passes"),
            Entry::Attacked { attacker, target } => {
                self.about(attacker, &format!("attacks {}", self.name(target)?))?
            }
            Entry::Damaged {
                ref minion, amount, ..
            } => {
                let left = stats(minion);
                self.about(minion.id, &format!("takes {amount} damage, leaving {left}"))?
            }
            Entry::ShieldLost { ref minion } => self.about(minion.id, "loses its divine shield")?,
            Entry::Destroyed { id } => self.about(id, "is destroyed")?,
            Entry::Changed { ref minion } => {
                let (_, before) = self.cast.get(&minion.id)?;
                self.about(minion.id, &change(before, minion)?)?
            }
            Entry::Died { id } => self.about(id, "dies")?,
            Entry::Ended { outcome } => {
                let text = ending(outcome);
                return Some(Line { side: None, text });
            }
        };
        let side = Some(side);
        Some(Line { side, text })
    }

    fn name(&self, id: u32) -> Option<String> {
        let (_, minion) = self.cast.get(&id)?;
        Some(format!("{} #{id}", name(minion)))
    }

    fn about(&self, id: u32, predicate: &str) -> Option<(Side, String)> {
        let &(side, _) = self.cast.get(&id)?;
        Some((side, format!("{} {predicate}.", self.name(id)?)))
    }
}

fn board(side: Side, predicate: &str) -> (Side, String) {
    (side, format!("The {} board {predicate}.", SIDE_NAMES[side]))
}

fn triggers(trigger: &str) -> String {
    match Trigger::named(trigger) {
        Some(known) => format!("triggers {}", known.facts().occasion),
        None => format!("triggers on {trigger}"),
    }
}

/// What a buff, an aura or a transformation did, if it shows.
fn change(before: &NamedFighter, after: &NamedFighter) -> Option<String> {
    if name(before) != name(after) {
        return Some(format!("turns into {}", describe(after, &[])));
    }
    let only_in = |verb: &str, one: &NamedFighter, other: &NamedFighter| {
        let keywords = one.keywords.iter().filter(|k| !other.keywords.contains(k));
        let keywords = Vec::from_iter(keywords.map(String::as_str));
        (!keywords.is_empty()).then(|| format!("{verb} {}", keywords.join(", ")))
    };
    let parts = [
        (stats(before) != stats(after)).then(|| format!("becomes {}", stats(after))),
        only_in("gains", after, before),
        only_in("loses", before, after),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join(" and "))
}

pub(crate) fn stats(minion: &NamedFighter) -> String {
    format!("{}/{}", minion.attack, minion.health)
}

/// `Kaboom Bot`, `Golden Kaboom Bot` or `Level 3 Kaboom Bot`.
pub(super) fn card_name(card: &str, level: u32) -> String {
    let card = if card.is_empty() { "Minion" } else { card };
    match level {
        ..=1 => card.to_owned(),
        2 => format!("Golden {card}"),
        _ => format!("Level {level} {card}"),
    }
}

pub(crate) fn name(minion: &NamedFighter) -> String {
    card_name(&minion.card, minion.level())
}

/// `Kaboom Bot #3 (2/2, taunt)`.
pub(super) fn describe(minion: &NamedFighter, carries: &[String]) -> String {
    let mut facts = vec![stats(minion)];
    let damage = minion.max_health.saturating_sub(minion.health);
    facts.extend((damage > 0).then(|| format!("damaged {damage}")));
    facts.extend(minion.keywords.iter().chain(carries).cloned());
    format!("{} #{} ({})", name(minion), minion.id, facts.join(", "))
}

/// ` (text)`, unless there is no text.
pub(super) fn in_brackets(text: &str) -> String {
    match text {
        "" => String::new(),
        text => format!(" ({text})"),
    }
}

pub(super) fn ending(ending: Option<Ending>) -> String {
    let Some(ending) = ending else {
        return "The battle hits a limit, and is unfinished.".to_owned();
    };
    let winner = match ending.verdict {
        Verdict::Tie if ending.stalemate => return "Neither board can attack: a tie.".to_owned(),
        Verdict::Tie => return "Both boards are empty: a tie.".to_owned(),
        Verdict::Win => Side::First,
        Verdict::Loss => Side::Second,
    };
    let (name, damage) = (SIDE_NAMES[winner], ending.damage.unsigned_abs());
    let lethal = match ending.lethal {
        true => ", which is lethal",
        false => "",
    };
    format!("The {name} board wins and deals {damage} damage{lethal}.")
}

/// Stands for the steps that a replay leaves out.
pub(super) fn cut_short(heading: &Heading) -> String {
    match heading.max_events {
        Some(events) => format!("The replay is cut short here, at its budget of {events} events."),
        None => "The replay is cut short here.".to_owned(),
    }
}

/// `Seed 0, battle 7`, or `Choices 1,0,2`.
pub(super) fn origin(origin: &Origin) -> String {
    match origin {
        Origin::Seeded { seed, battle } => format!("Seed {seed}, battle {battle}"),
        Origin::Scripted { choices } if choices.is_empty() => "No choices".to_owned(),
        Origin::Scripted { choices } => {
            let choices: Vec<String> = choices.iter().map(u32::to_string).collect();
            format!("Choices {}", choices.join(","))
        }
    }
}
