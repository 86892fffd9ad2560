//! The minions of one step as the page draws them, with what the step did to each.

use std::fmt;

use sim_core::{BySide, Side};

use crate::html::Escaped;
use crate::replay::entry::{Entry, NamedFighter, deployed};
use crate::replay::narrator;

struct Tile {
    minion: NamedFighter,
    /// Its attachments and numbers, which are known only before the battle.
    carries: Vec<String>,
    attacked: bool,
    targeted: bool,
    summoned: bool,
    died: bool,
    damage: i32,
}

impl Tile {
    fn new(minion: NamedFighter, summoned: bool) -> Self {
        Self {
            minion,
            carries: Vec::new(),
            attacked: false,
            targeted: false,
            summoned,
            died: false,
            damage: 0,
        }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let minion = &self.minion;
        let has = |keyword: &str| minion.keywords.iter().any(|held| held == keyword);
        let marks = [
            (self.attacked, "attacker"),
            (self.targeted, "target"),
            (self.summoned, "new"),
            (self.died, "dead"),
        ];
        let looks = [
            (minion.golden, "golden"),
            (has("taunt"), "taunt"),
            (has("divine shield"), "shield"),
            (minion.health < minion.max_health, "hurt"),
        ];
        let held = |flags: [(bool, &'static str); 4]| {
            let names = flags.map(|(holds, name)| holds.then_some(name));
            names.into_iter().flatten().collect::<Vec<_>>()
        };
        let (marks, looks) = (held(marks), held(looks));
        write!(
            f,
            "<li class=\"{} {}\"><em>{}</em> <b>{}</b> <small>#{} {}</small> \
             <span class=\"attack\">{}<i> attack, </i></span>",
            marks.join(" "),
            looks.join(" "),
            marks.join(", "),
            Escaped(&narrator::name(minion)),
            minion.id,
            Escaped(&[&minion.keywords[..], &self.carries].concat().join(", ")),
            minion.attack,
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
            minion.health
        )
    }
}

/// Both rows. Those who began a step and died in it keep their place until the next.
pub(super) struct Tiles(BySide<Vec<Tile>>);

impl Tiles {
    /// The rows that a battle's first step lays out.
    pub(super) fn new(first_step: &[Entry]) -> Self {
        let tile = |(minion, carries): (&NamedFighter, &[String])| Tile {
            carries: carries.to_vec(),
            ..Tile::new(minion.clone(), false)
        };
        Self(BySide::from_fn(|side| {
            deployed(first_step, side).map(tile).collect()
        }))
    }

    /// Moves on by one step.
    pub(super) fn follow(&mut self, events: &[Entry]) {
        for side in Side::BOTH {
            let living = self.0[side].iter().filter(|tile| !tile.died);
            self.0[side] = living
                .map(|tile| Tile::new(tile.minion.clone(), false))
                .collect();
        }
        for event in events {
            if let Some(minion) = event.changed_minion() {
                self.mark(minion.id, |tile| tile.minion.clone_from(minion));
            }
            match *event {
                Entry::Summoned {
                    side,
                    position,
                    ref minion,
                } => {
                    let row = &mut self.0[Side::from(side)];
                    row.retain(|tile| !(tile.summoned && tile.died));
                    let mut living = (0..row.len()).filter(|&at| !row[at].died);
                    let at = living.nth(position).unwrap_or(row.len());
                    row.insert(at, Tile::new(minion.clone(), true));
                }
                Entry::Attacked { attacker, target } => {
                    self.mark(attacker, |tile| tile.attacked = true);
                    self.mark(target, |tile| tile.targeted = true);
                }
                Entry::Damaged {
                    ref minion, amount, ..
                } => self.mark(minion.id, |tile| {
                    tile.damage = tile.damage.saturating_add(amount);
                }),
                Entry::Died { id } => self.mark(id, |tile| tile.died = true),
                _ => {}
            }
        }
    }

    fn mark(&mut self, id: u32, mark: impl FnOnce(&mut Tile)) {
        for side in Side::BOTH {
            if let Some(tile) = self.0[side].iter_mut().find(|tile| tile.minion.id == id) {
                return mark(tile);
            }
        }
    }

    pub(super) fn write(&self, f: &mut fmt::Formatter<'_>, side: Side) -> fmt::Result {
        if self.0[side].is_empty() {
            return f.write_str("<p class=\"row\">No minions</p>");
        }
        f.write_str("<ol class=\"row\">")?;
        for tile in &self.0[side] {
            tile.write(f)?;
        }
        f.write_str("</ol>")
    }
}
