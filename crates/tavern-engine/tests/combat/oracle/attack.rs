//! One attack, hits, and the abilities that they set off.

use tavern_engine::Keywords;

use super::summon::Place;
use super::{Chance, Game, Id, Unit};

/// What one hit did.
#[derive(Clone, Copy, Default)]
struct Hit {
    source: Option<Id>,
    victim: Id,
    broke_shield: bool,
    damaged: bool,
    killed: bool,
    /// How far below 0 it left the victim.
    excess: i32,
    /// It is an attacker's hit on its target.
    is_attack: bool,
    /// It is an attacker's hit on its target, or Herald of Flame's bolt.
    can_overkill: bool,
}

impl Game {
    /// One attack, if there is a living enemy. It resolves no deaths.
    pub(super) fn attack(&mut self, attacker: Id, chance: Chance) {
        let side = self.units[attacker].side;
        let Some(target) = self.pick(self.targets_for(attacker), chance) else {
            return;
        };
        self.has_attacked = true;
        self.when_it_attacks(attacker);

        let (dealt, returned) = (self.attack_of(attacker), self.attack_of(target));
        let mut hits = vec![Hit {
            is_attack: true,
            can_overkill: true,
            ..self.hit(Some(attacker), target, dealt)
        }];
        if self.units[attacker].has(Keywords::CLEAVE) {
            for neighbour in self.neighbours(target) {
                hits.push(self.hit(Some(attacker), neighbour, dealt));
            }
        }
        hits.push(self.hit(Some(target), attacker, returned));
        self.react(side, &hits, chance);

        if self.units[target].card.name() == "Yo-Ho-Ogre" && !self.units[target].is_dying() {
            self.told_to_attack.push_back(target);
        }
        self.after_it_attacks(attacker, chance);
    }

    fn targets_for(&self, attacker: Id) -> Vec<Id> {
        let enemy = 1 - self.units[attacker].side;
        let all = self.those(enemy, |unit| !unit.is_dying());
        if self.units[attacker].card.name() == "Zapp Slywick" {
            let lowest = all.iter().map(|&id| self.attack_of(id)).min();
            return self.those(enemy, |unit| Some(self.attack_of(unit.id)) == lowest);
        }
        let taunts = self.those(enemy, |unit| !unit.is_dying() && unit.has(Keywords::TAUNT));
        if taunts.is_empty() { all } else { taunts }
    }

    fn when_it_attacks(&mut self, attacker: Id) {
        let side = self.units[attacker].side;
        let pirate = self.units[attacker].card.is("pirate");
        for id in self.board(side) {
            let card = self.units[id].card;
            match card.name() {
                "Glyph Guardian" if id == attacker => {
                    let more = self.attack_of(id).saturating_mul(card.scale());
                    self.units[id].buff(more, 0);
                }
                "Ripsnarl Captain" if pirate && id != attacker => {
                    self.buff_all(vec![attacker], 2 * card.scale());
                }
                "Dread Admiral Eliza" if pirate => self.buff_all(self.board(side), card.scale()),
                _ => {}
            }
        }
    }

    fn after_it_attacks(&mut self, attacker: Id, chance: Chance) {
        let side = self.units[attacker].side;
        let neighbours = self.neighbours(attacker);
        for id in self.board(side) {
            let card = self.units[id].card;
            for _ in 0..card.scale() {
                match card.name() {
                    "Festeroot Hulk" => self.units[id].buff(1, 0),
                    "Arcane Cannon" if neighbours.contains(&id) => self.shoot(id, 2, chance),
                    "Monstrous Macaw" if id == attacker => {
                        let has_any = |unit: &Unit| {
                            unit.card.has_death_ability() || !unit.attached.is_empty()
                        };
                        let others = self.those(side, |unit| unit.id != id && has_any(unit));
                        if let Some(friend) = self.pick(others, chance) {
                            self.death_abilities(friend, chance);
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    fn hit(&mut self, source: Option<Id>, victim: Id, amount: i32) -> Hit {
        let poisonous = source.is_some_and(|id| self.units[id].has(Keywords::POISONOUS));
        let unit = &mut self.units[victim];
        let mut hit = Hit {
            source,
            victim,
            ..Hit::default()
        };
        if amount > 0 && unit.has(Keywords::DIVINE_SHIELD) {
            unit.keywords = unit.keywords - Keywords::DIVINE_SHIELD;
            hit.broke_shield = true;
        } else if amount > 0 {
            let was_dying = unit.is_dying();
            unit.health = unit.health.saturating_sub(amount);
            unit.destroyed |= poisonous;
            hit.damaged = true;
            hit.killed = unit.is_dying() && !was_dying;
            hit.excess = unit.health.saturating_neg().max(0);
        }
        hit
    }

    /// Hits all of `victims` for `side`, and then runs what that sets off.
    pub(super) fn volley(
        &mut self,
        side: usize,
        source: Option<Id>,
        victims: Vec<Id>,
        amount: i32,
        chance: Chance,
    ) {
        let hit = |victim| self.hit(source, victim, amount);
        let hits: Vec<Hit> = victims.into_iter().map(hit).collect();
        self.react(side, &hits, chance);
    }

    /// A random enemy of `source` takes `amount`.
    pub(super) fn shoot(&mut self, source: Id, amount: i32, chance: Chance) {
        let side = self.units[source].side;
        let victim = self.pick(self.board(1 - side), chance);
        self.volley(side, Some(source), Vec::from_iter(victim), amount, chance);
    }

    fn react(&mut self, first: usize, hits: &[Hit], chance: Chance) {
        for id in [self.board(first), self.board(1 - first)].concat() {
            for &hit in hits {
                self.react_to(id, hit, chance);
            }
        }
    }

    fn react_to(&mut self, id: Id, hit: Hit, chance: Chance) {
        let Unit { card, side, .. } = self.units[id];
        let scale = card.scale();
        let on_friend = self.units[hit.victim].side == side;
        let shield_lost = hit.broke_shield && on_friend;
        let damaged = hit.damaged && hit.victim == id;
        let own = hit.source == Some(id);
        let overkill = own && hit.can_overkill && hit.excess > 0;
        let attacked_and_killed = own && hit.is_attack && hit.killed;
        let here = Place::Of(id);
        match card.name() {
            "Bolvar, Fireblood" if shield_lost => self.units[id].buff(2 * scale, 0),
            "Drakonid Enforcer" if shield_lost => self.buff_all(vec![id], 2 * scale),
            "Holy Mackerel" if shield_lost && hit.victim != id => {
                self.units[id].gain(Keywords::DIVINE_SHIELD);
            }
            "Imp Gang Boss" if damaged => self.summon_tokens(id, "Imp", 1),
            "Security Rover" if damaged => self.summon_tokens(id, "Guard Bot", 1),
            "Imp Mama" if damaged => {
                for _ in 0..scale {
                    let pool = |other: super::Card| other.is("demon") && other.row != card.row;
                    if let Some(mut demon) = self.draw(side, pool, chance) {
                        demon.gain(Keywords::TAUNT);
                        self.summon(side, here, demon);
                    }
                }
            }
            "Waxrider Togwaggle" if hit.killed && !on_friend => {
                let killer = hit.source.map(|killer| &self.units[killer]);
                if killer.is_some_and(|unit| unit.side == side && unit.card.is("dragon")) {
                    self.buff_all(vec![id], 2 * scale);
                }
            }
            "The Boogeymonster" if attacked_and_killed && !self.units[id].is_dying() => {
                self.buff_all(vec![id], 2 * scale);
            }
            "Wildfire Elemental" if attacked_and_killed => {
                let mut victims = self.neighbours(hit.victim);
                if !card.golden {
                    victims = Vec::from_iter(self.pick(victims, chance));
                }
                self.volley(side, Some(id), victims, hit.excess, chance);
            }
            "Herald of Flame" if overkill => {
                if let Some(&victim) = self.those(1 - side, |unit| !unit.is_dying()).first() {
                    let bolt = Hit {
                        can_overkill: true,
                        ..self.hit(Some(id), victim, 3 * scale)
                    };
                    self.react(side, &[bolt], chance);
                }
            }
            "Ironhide Direhorn" if overkill => self.summon_tokens(id, "Ironhide Runt", 1),
            "Seabreaker Goliath" if overkill => {
                let pirates = self.those(side, |unit| unit.id != id && unit.card.is("pirate"));
                self.buff_all(pirates, 2 * scale);
            }
            _ => {}
        }
    }
}
