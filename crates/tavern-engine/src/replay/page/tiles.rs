//! The minions of one step as the page draws them, with what the step did to each.

use std::fmt;

use sim_core::{BySide, Side};

use super::Escaped;
use crate::replay::narrator;
use crate::{Battle, Event, Fighter, Keywords, Matchup, MinionId};

struct Tile {
    minion: Fighter,
    attacked: bool,
    targeted: bool,
    summoned: bool,
    died: bool,
    damage: i32,
}

impl Tile {
    fn new(minion: Fighter, summoned: bool) -> Self {
        Self {
            minion,
            attacked: false,
            targeted: false,
            summoned,
            died: false,
            damage: 0,
        }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, matchup: &Matchup) -> fmt::Result {
        let minion = &self.minion;
        let has = |keyword| minion.keywords().contains(keyword);
        let marks = [
            (self.attacked, "attacker"),
            (self.targeted, "target"),
            (self.summoned, "new"),
            (self.died, "dead"),
        ];
        let looks = [
            (minion.card().is_golden(), "golden"),
            (has(Keywords::TAUNT), "taunt"),
            (has(Keywords::DIVINE_SHIELD), "shield"),
            (minion.health() < minion.max_health(), "hurt"),
        ];
        let held = |flags: [(bool, &'static str); 4]| {
            let names = flags.map(|(holds, name)| holds.then_some(name));
            names.into_iter().flatten().collect::<Vec<_>>()
        };
        let (marks, looks) = (held(marks), held(looks));
        write!(
            f,
            "<li class=\"{} {}\"><em>{}</em> <b>{}</b> <small>{} {}</small> \
             <span class=\"attack\">{}<i> attack, </i></span>",
            marks.join(" "),
            looks.join(" "),
            marks.join(", "),
            Escaped(&narrator::card_name(matchup, minion)),
            minion.id(),
            minion.keywords(),
            minion.attack(),
        )?;
        if self.damage > 0 {
            write!(
                f,
                "<span class=\"hit\">−{}<i> damage, </i></span>",
                self.damage
            )?;
        }
        write!(
            f,
            "<span class=\"health\">{}<i> health</i></span></li>",
            minion.health()
        )
    }
}

/// Both rows. Those who began a step and died in it keep their place until the next.
pub(super) struct Tiles(BySide<Vec<Tile>>);

impl Tiles {
    pub(super) fn new(battle: &Battle) -> Self {
        let tile = |minion| Tile::new(minion, false);
        Self(BySide::from_fn(|side| {
            battle.minions(side).map(tile).collect()
        }))
    }

    /// Moves on by one step.
    pub(super) fn follow(&mut self, events: &[Event]) {
        for side in Side::BOTH {
            let living = self.0[side].iter().filter(|tile| !tile.died);
            self.0[side] = living.map(|tile| Tile::new(tile.minion, false)).collect();
        }
        for event in events {
            if let Some(minion) = event.changed_minion() {
                self.mark(minion.id(), |tile| tile.minion = minion);
            }
            match *event {
                Event::Summoned {
                    side,
                    position,
                    minion,
                } => {
                    let row = &mut self.0[side];
                    row.retain(|tile| !(tile.summoned && tile.died));
                    let mut living = (0..row.len()).filter(|&at| !row[at].died);
                    let at = living.nth(position).unwrap_or(row.len());
                    row.insert(at, Tile::new(minion, true));
                }
                Event::Attacked { attacker, target } => {
                    self.mark(attacker, |tile| tile.attacked = true);
                    self.mark(target, |tile| tile.targeted = true);
                }
                Event::Damaged { minion, amount, .. } => self.mark(minion.id(), |tile| {
                    tile.damage = tile.damage.saturating_add(amount);
                }),
                Event::Died { minion } => self.mark(minion, |tile| tile.died = true),
                _ => {}
            }
        }
    }

    fn mark(&mut self, id: MinionId, mark: impl FnOnce(&mut Tile)) {
        for side in Side::BOTH {
            if let Some(tile) = self.0[side].iter_mut().find(|tile| tile.minion.id() == id) {
                return mark(tile);
            }
        }
    }

    pub(super) fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        matchup: &Matchup,
        side: Side,
    ) -> fmt::Result {
        if self.0[side].is_empty() {
            return f.write_str("<p class=\"row\">No minions</p>");
        }
        f.write_str("<ol class=\"row\">")?;
        for tile in &self.0[side] {
            tile.write(f, matchup)?;
        }
        f.write_str("</ol>")
    }
}
