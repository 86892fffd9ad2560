//! The death phase, and the death abilities.

use tavern_engine::Keywords;

use super::summon::Place;
use super::table::Card;
use super::{Chance, Game, Id, Slot, Unit};

impl Game {
    pub(super) fn death_phase(&mut self, chance: Chance) {
        let dead = [0, 1].map(|side| self.those(side, Unit::is_dying));
        if dead.iter().all(Vec::is_empty) {
            return;
        }
        let attacks: Vec<_> = (dead.iter().flatten())
            .map(|&id| (id, self.attack_of(id)))
            .collect();
        for (id, attack) in attacks {
            self.units[id].attack = attack;
            self.remove(id);
        }
        self.update_health_auras();

        let starts = |id: &Id| !self.units[*id].summoned;
        if self.older.is_none() && dead.iter().all(|ids| ids.iter().any(starts)) {
            self.older = Some(chance.choose(2) as usize);
        }
        let mut dead = dead.concat();
        dead.sort_by_key(|&id| self.seniority(id));
        for &id in &dead {
            self.settle(id, chance);
        }
        for id in dead {
            self.return_if_reborn(id);
        }
        self.death_phase(chance);
    }

    /// The older of two minions has the lower value.
    fn seniority(&self, id: Id) -> (bool, bool, Id) {
        let Unit { side, summoned, .. } = self.units[id];
        (summoned, !summoned && self.older != Some(side), id)
    }

    fn remove(&mut self, id: Id) {
        let Unit { side, card, .. } = self.units[id];
        let slot = self.slot_of(id);
        let row = &mut self.rows[side];
        row.slots[slot] = Slot::Marker(id);
        // No card reads past the fourth.
        if card.is("mech") && row.dead_mechs.len() < 4 {
            row.dead_mechs.push(card);
        }
    }

    /// Runs all that one death sets off.
    fn settle(&mut self, dead: Id, chance: Chance) {
        let Unit { side, card, .. } = self.units[dead];
        let is_older = |&friend: &Id| self.seniority(friend) < self.seniority(dead);
        let (older, younger): (Vec<Id>, Vec<Id>) = self.board(side).into_iter().partition(is_older);
        self.watch_a_friend_die(older, card);
        self.death_abilities(dead, chance);
        self.watch_a_friend_die(younger, card);
        if card.is("demon") {
            for juggler in self.those(side, |unit| unit.card.name() == "Soul Juggler") {
                for _ in 0..self.units[juggler].card.scale() {
                    self.shoot(juggler, 3, chance);
                }
            }
        }
    }

    fn watch_a_friend_die(&mut self, watchers: Vec<Id>, dead: Card) {
        for id in watchers {
            let unit = &mut self.units[id];
            let scale = unit.card.scale();
            match unit.card.name() {
                "Scavenging Hyena" if dead.is("beast") => unit.buff(2 * scale, scale),
                "Junkbot" if dead.is("mech") => unit.buff(2 * scale, 2 * scale),
                _ => {}
            }
        }
    }

    fn return_if_reborn(&mut self, id: Id) {
        let Unit { side, card, .. } = self.units[id];
        if self.units[id].has(Keywords::REBORN) {
            let mut again = Unit::fresh(card);
            again.keywords = again.keywords - Keywords::REBORN;
            again.health = 1;
            self.summon(side, Place::Of(id), again);
        }
    }

    /// Runs the death abilities of a minion, dead or alive, as often as Baron Rivendare says.
    pub(super) fn death_abilities(&mut self, id: Id, chance: Chance) {
        let side = self.units[id].side;
        let barons = self.those(side, |unit| unit.card.name() == "Baron Rivendare");
        let times = |&baron: &Id| 1 + self.units[baron].card.scale();
        let times = barons.iter().map(times).max().unwrap_or(1);
        if self.units[id].card.has_death_ability() {
            for _ in 0..times {
                self.own_death_ability(id, chance);
            }
        }
        for attached in self.units[id].attached.clone() {
            for _ in 0..times * attached.count {
                self.summon(side, Place::Of(id), Unit::fresh(attached.token));
            }
        }
    }

    fn own_death_ability(&mut self, id: Id, chance: Chance) {
        let Unit { side, card, .. } = self.units[id];
        let scale = card.scale();
        let tribe = |tribe| self.those(side, |unit| unit.card.is(tribe));
        match card.name() {
            "Mecharoo" => self.summon_tokens(id, "Jo-E Bot", 1),
            "Harvest Golem" => self.summon_tokens(id, "Damaged Golem", 1),
            "Imprisoner" => self.summon_tokens(id, "Imp", 1),
            "Kindly Grandmother" => self.summon_tokens(id, "Big Bad Wolf", 1),
            "Infested Wolf" => self.summon_tokens(id, "Spider", 2),
            "Rat Pack" => self.summon_tokens(id, "Rat", self.attack_of(id).min(7)),
            "Replicating Menace" => self.summon_tokens(id, "Microbot", 3),
            "Mechano-Egg" => self.summon_tokens(id, "Robosaur", 1),
            "Savannah Highmane" => self.summon_tokens(id, "Hyena", 2),
            "Sated Threshadon" => self.summon_tokens(id, "Primalfin", 3),
            "Voidlord" => self.summon_tokens(id, "Voidwalker", 3),
            "Scallywag" => {
                let pirate = Unit::fresh(Card::named("Sky Pirate", card.golden));
                self.summon_attacker(id, pirate, chance);
            }
            "The Beast" => {
                let finkle = Unit::fresh(Card::named("Finkle Einhorn", false));
                self.arrive(1 - side, Place::RightEnd, finkle);
            }
            "Kangor's Apprentice" => {
                let mechs = self.rows[side].dead_mechs.clone();
                for mech in mechs.into_iter().take(2 * scale as usize) {
                    self.summon(side, Place::Of(id), Unit::fresh(mech));
                }
            }
            "Spawn of N'Zoth" => self.buff_all(self.board(side), scale),
            "Goldrinn, the Great Wolf" => self.buff_all(tribe("beast"), 5 * scale),
            "King Bagurgle" => {
                let others = self.those(side, |unit| unit.id != id && unit.card.is("murloc"));
                self.buff_all(others, 2 * scale);
            }
            "Tortollan Shellraiser" => {
                let friend = self.pick(self.board(side), chance);
                self.buff_all(Vec::from_iter(friend), scale);
            }
            "Nadina the Red" => {
                for dragon in tribe("dragon") {
                    self.units[dragon].gain(Keywords::DIVINE_SHIELD);
                }
            }
            _ => {
                for _ in 0..scale {
                    self.ability_done_twice_if_golden(id, chance);
                }
            }
        }
    }

    fn ability_done_twice_if_golden(&mut self, id: Id, chance: Chance) {
        let Unit { side, card, .. } = self.units[id];
        let another = |other: Card| other.row != card.row;
        let mut summon_random = |count, pool: &dyn Fn(Card) -> bool| {
            for _ in 0..count {
                if let Some(unit) = self.draw(side, pool, chance) {
                    self.summon(side, Place::Of(id), unit);
                }
            }
        };
        match card.name() {
            "Mounted Raptor" => summon_random(1, &|c| c.printed().cost == 1),
            "Piloted Shredder" => summon_random(1, &|c| c.printed().cost == 2),
            "Piloted Sky Golem" => summon_random(1, &|c| c.printed().cost == 4),
            "Gentle Djinni" => summon_random(1, &|c| c.is("elemental") && another(c)),
            "Sneed's Old Shredder" => summon_random(1, &|c| c.printed().legendary && another(c)),
            "Ghastcoiler" => summon_random(2, &|c| c.has_death_ability() && another(c)),
            "The Tide Razor" => summon_random(3, &|c| c.is("pirate")),
            "Kaboom Bot" => self.shoot(id, 4, chance),
            "Unstable Ghoul" => {
                let everyone = [self.board(side), self.board(1 - side)].concat();
                self.volley(side, Some(id), everyone, 1, chance);
            }
            "Fiendish Servant" => {
                if let Some(friend) = self.pick(self.board(side), chance) {
                    let attack = self.attack_of(id);
                    self.units[friend].buff(attack, 0);
                }
            }
            "Selfless Hero" => {
                let bare = self.those(side, |unit| !unit.has(Keywords::DIVINE_SHIELD));
                if let Some(friend) = self.pick(bare, chance) {
                    self.units[friend].gain(Keywords::DIVINE_SHIELD);
                }
            }
            name => panic!("{name} has a death ability that is not written here"),
        }
    }
}
