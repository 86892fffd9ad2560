//! Auras, summed from scratch.

use tavern_engine::Keywords;

use super::{Game, Id};

impl Game {
    /// The attack and health that auras give a minion on the board.
    pub(crate) fn auras_on(&self, id: Id) -> (i32, i32) {
        let unit = &self.units[id];
        let (mut attack, mut health) = (0, 0);
        for giver in self.board(unit.side) {
            let (card, other) = (self.units[giver].card, giver != id);
            let (more_attack, more_health) = match card.name() {
                "Dire Wolf Alpha" if self.neighbours(giver).contains(&id) => (1, 0),
                "Murloc Warleader" if other && unit.card.is("murloc") => (2, 0),
                "Southsea Captain" if other && unit.card.is("pirate") => (1, 1),
                "Siegebreaker" if other && unit.card.is("demon") => (1, 0),
                "Mal'Ganis" if other && unit.card.is("demon") => (2, 2),
                "Phalanx Commander" if unit.has(Keywords::TAUNT) => (2, 0),
                "Old Murk-Eye" if !other => {
                    let murlocs = |side| self.those(side, |u| u.id != id && u.card.is("murloc"));
                    ((murlocs(0).len() + murlocs(1).len()) as i32, 0)
                }
                _ => (0, 0),
            };
            attack += more_attack * card.scale();
            health += more_health * card.scale();
        }
        for row in &self.rows {
            if row.hero_power == Some("Deathwing") {
                attack += 2;
            }
        }
        (attack, health)
    }

    /// A minion's attack with auras: as it stands, or as it died.
    pub(crate) fn attack_of(&self, id: Id) -> i32 {
        let own = self.units[id].attack;
        if self.is_on_board(id) {
            own.saturating_add(self.auras_on(id).0)
        } else {
            own
        }
    }

    /// A minion's keywords with auras.
    pub(crate) fn keywords_of(&self, id: Id) -> Keywords {
        let unit = &self.units[id];
        let tempests = self.those(unit.side, |u| u.card.name() == "Whirlwind Tempest");
        if unit.has(Keywords::WINDFURY) && !tempests.is_empty() {
            unit.keywords | Keywords::MEGA_WINDFURY
        } else {
            unit.keywords
        }
    }

    pub(super) fn update_health_auras(&mut self) {
        for id in [self.board(0), self.board(1)].concat() {
            let now = self.auras_on(id).1;
            let unit = &mut self.units[id];
            let change = now - std::mem::replace(&mut unit.aura_health, now);
            unit.max_health += change;
            unit.health = (unit.health + change.max(0)).min(unit.max_health);
        }
    }
}
