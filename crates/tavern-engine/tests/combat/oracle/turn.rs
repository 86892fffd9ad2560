//! The start of combat, and whose attack comes next.

use tavern_engine::Keywords;

use super::{Chance, Ending, Game, Id};

impl Game {
    /// Plays on to the end of the next attack and its death phase, or of the battle.
    pub(crate) fn advance(&mut self, chance: Chance) -> Option<Ending> {
        if !self.begun {
            self.begin(chance);
        }
        let attacker = loop {
            if let Some(told) = self.told_to_attack.pop_front() {
                let enemies = self.board(1 - self.units[told].side);
                if self.is_on_board(told) && self.can_attack(told) && !enemies.is_empty() {
                    break told;
                }
            } else if self.has_openers() {
                self.run_next_opener(chance);
            } else if let Some(ending) = self.ending() {
                return Some(ending);
            } else if let Some((id, swings)) = self.swinging.take() {
                self.swinging = (swings > 1).then_some((id, swings - 1));
                break id;
            } else {
                self.begin_turn();
            }
        };
        self.attack(attacker, chance);
        self.death_phase(chance);
        self.forget_the_dead();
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
            ("The Lich King", Some((_, right))) => self.units[right].gain(Keywords::REBORN),
            ("Giantfin", _) => {
                for id in friends {
                    self.units[id].attach("Murloc Scout", false, 1);
                }
            }
            ("Putricide", Some((left, _))) => self.units[left].buff(10, 0),
            ("Al'Akir", Some((left, _))) => self.units[left]
                .gain(Keywords::WINDFURY | Keywords::DIVINE_SHIELD | Keywords::TAUNT),
            ("Illidan", Some((left, right))) => {
                self.told_to_attack.push_back(left);
                if right != left {
                    self.told_to_attack.push_back(right);
                }
            }
            (name, _) => panic!("no hero is named {name:?}"),
        }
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
        let (board, cursor) = (self.board(side), self.rows[side].cursor);
        let from = if cursor < board.len() { cursor } else { 0 };
        let mut lap = (from..board.len()).chain(0..from);
        if let Some(index) = lap.find(|&index| self.can_attack(board[index])) {
            self.rows[side].cursor = index + 1;
            let swings = match self.keywords_of(board[index]) {
                keywords if keywords.contains(Keywords::MEGA_WINDFURY) => 4,
                keywords if keywords.contains(Keywords::WINDFURY) => 2,
                _ => 1,
            };
            self.swinging = Some((board[index], swings));
        }
    }
}
