//! The start of combat, and whose attack comes next.

use tavern_engine::Keywords;

use super::{Chance, Ending, Game, Id};

impl Game {
    /// Plays on to the end of the battle, or of the next death phase that follows or holds an attack.
    pub(crate) fn advance(&mut self, chance: Chance) -> Option<Ending> {
        if !self.begun {
            self.begin(chance);
        }
        let attacker = loop {
            if let Some(told) = self.told_to_attack.pop_front() {
                if self.can_attack(told) && self.has_enemies(told) {
                    break told;
                }
            } else if let Some((id, swings)) = self.swinging.take() {
                if self.has_enemies(id) {
                    self.swinging = (swings > 1).then_some((id, swings - 1));
                    break id;
                }
            } else if let Some(id) = self.sent_by_hero.pop_front() {
                self.swinging = self.can_attack(id).then(|| (id, self.swings(id)));
            } else if self.has_openers() {
                self.run_next_opener(chance);
                if std::mem::take(&mut self.has_attacked) {
                    return None;
                }
            } else if let Some(ending) = self.ending() {
                return Some(ending);
            } else {
                self.begin_turn();
            }
        };
        self.attack(attacker, chance);
        self.death_phase(chance);
        self.forget_the_dead();
        self.has_attacked = false;
        None
    }

    fn begin(&mut self, chance: Chance) {
        self.begun = true;
        let [first, second] = [0, 1].map(|side| self.board(side).len());
        self.next_turn = if first == second {
            chance.choose(2) as usize
        } else {
            usize::from(second > first)
        };
        for side in 0..2 {
            let whelps = self.those(side, |unit| unit.card.name() == "Red Whelp");
            let row = &mut self.rows[side];
            if row.hero_power.is_some_and(|name| name != "Deathwing") {
                row.openers.push_back(None);
            }
            row.openers.extend(whelps.into_iter().map(Some));
        }
        if self.rows.iter().all(|row| !row.openers.is_empty()) {
            self.next_opener = chance.choose(2) as usize;
        }
    }

    fn has_openers(&self) -> bool {
        self.rows.iter().any(|row| !row.openers.is_empty())
    }

    fn run_next_opener(&mut self, chance: Chance) {
        let mut side = self.next_opener;
        if self.rows[side].openers.is_empty() {
            side = 1 - side;
        }
        match self.rows[side].openers.pop_front().unwrap() {
            None => self.hero_power(side, chance),
            Some(whelp) => {
                for _ in 0..self.units[whelp].card.scale() {
                    let dragons = self.those(side, |unit| unit.card.is("dragon"));
                    self.shoot(whelp, dragons.len() as i32, chance);
                }
            }
        }
        self.death_phase(chance);
        self.forget_the_dead();
        self.next_opener = if self.has_openers() { 1 - side } else { 0 };
    }

    fn hero_power(&mut self, side: usize, chance: Chance) {
        let (friends, mut enemies) = (self.board(side), self.board(1 - side));
        let ends = friends.first().copied().zip(friends.last().copied());
        let aimed = self.those(side, |unit| unit.aimed).first().copied();
        let has_aimed = self.rows[side].has_aimed;
        let aimed_or = |usual| if has_aimed { aimed } else { Some(usual) };
        match (self.rows[side].hero_power.unwrap(), ends) {
            ("Nefarian", _) => self.volley(side, None, enemies, 1, chance),
            (name @ ("Ragnaros" | "Patches"), _) => {
                let first = self.pick(enemies.clone(), chance);
                enemies.retain(|&id| Some(id) != first);
                let both = first.into_iter().chain(self.pick(enemies, chance));
                let damage = if name == "Ragnaros" { 8 } else { 4 };
                self.volley(side, None, both.collect(), damage, chance);
            }
            (_, None) => {}
            ("The Lich King", Some((_, right))) => {
                if let Some(id) = aimed_or(right) {
                    self.units[id].gain(Keywords::REBORN);
                }
            }
            ("Giantfin", _) => {
                for id in friends {
                    self.units[id].attach("Murloc Scout", false, 1);
                }
            }
            ("Putricide", Some((left, _))) => {
                if let Some(id) = aimed_or(left) {
                    self.units[id].buff(10, 0);
                }
            }
            ("Al'Akir", Some((left, _))) => self.units[left]
                .gain(Keywords::WINDFURY | Keywords::DIVINE_SHIELD | Keywords::TAUNT),
            ("Illidan", Some((left, right))) => {
                self.next_turn = 1 - side;
                self.sent_by_hero.push_back(left);
                if right != left {
                    self.sent_by_hero.push_back(right);
                }
            }
            (name, _) => panic!("no hero is named {name:?}"),
        }
    }

    fn has_enemies(&self, id: Id) -> bool {
        !self.board(1 - self.units[id].side).is_empty()
    }

    fn can_attack(&self, id: Id) -> bool {
        self.units[id].card.name() != "Arcane Cannon" && self.attack_of(id) > 0
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        if self.has_openers() {
            return None;
        }
        let [first, second] = [self.board(0), self.board(1)];
        let tier = |&id: &Id| self.units[id].card.printed().tier;
        let tiers = |board: &[Id]| board.iter().map(tier).sum::<i32>();
        if first.is_empty() || second.is_empty() {
            return Some((tiers(&first) - tiers(&second), false));
        }
        let stuck = !first.iter().chain(&second).any(|&id| self.can_attack(id));
        (stuck && self.swinging.is_none()).then_some((0, true))
    }

    fn begin_turn(&mut self) {
        let side = self.next_turn;
        self.next_turn = 1 - side;
        let able = self.those(side, |unit| self.can_attack(unit.id));
        let is_due = |&&id: &&Id| !self.units[id].passed && !self.units[id].is_last_attacker;
        let Some(&attacker) = able.iter().find(is_due).or(able.first()) else {
            return;
        };
        for id in self.board(side) {
            self.units[id].passed = self.slot_of(id) < self.slot_of(attacker);
            self.units[id].is_last_attacker = id == attacker;
        }
        self.swinging = Some((attacker, self.swings(attacker)));
    }

    fn swings(&self, id: Id) -> u32 {
        match self.keywords_of(id) {
            keywords if keywords.contains(Keywords::MEGA_WINDFURY) => 4,
            keywords if keywords.contains(Keywords::WINDFURY) => 2,
            _ => 1,
        }
    }
}
