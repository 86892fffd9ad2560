//! Summons, and Khadgar's copies of them.

use tavern_engine::Keywords;

use super::table::Card;
use super::{Chance, Game, Id, Slot, Unit};

#[derive(Clone, Copy)]
pub(super) enum Place {
    /// Just right of this minion, or just left of its marker.
    Of(Id),
    RightEnd,
}

impl Game {
    /// Where a minion or its marker is in its row.
    pub(super) fn slot_of(&self, id: Id) -> usize {
        let mut slots = self.rows[self.units[id].side].slots.iter();
        let found = slots.position(|&slot| slot == Slot::Minion(id) || slot == Slot::Marker(id));
        found.unwrap()
    }

    /// Summons tokens that are golden if their `owner` is.
    pub(super) fn summon_tokens(&mut self, owner: Id, name: &str, count: i32) {
        let Unit { side, card, .. } = self.units[owner];
        let token = Card::named(name, card.golden);
        for _ in 0..count {
            self.summon(side, Place::Of(owner), Unit::fresh(token));
        }
    }

    /// A random pool minion that passes `test`, unless `side` has no room for it.
    pub(super) fn draw(
        &self,
        side: usize,
        test: impl Fn(Card) -> bool,
        chance: Chance,
    ) -> Option<Unit> {
        let pool = Card::all().filter(|&card| card.printed().pool && test(card));
        let pool: Vec<Card> = pool.collect();
        let possible = !pool.is_empty() && self.board(side).len() < 7;
        possible.then(|| Unit::fresh(pool[chance.choose(pool.len() as u32) as usize]))
    }

    /// Summons a minion and its copies, each made from the first as it then stands.
    pub(super) fn summon(&mut self, side: usize, place: Place, unit: Unit) {
        let Some(first) = self.arrive(side, place, unit) else {
            return;
        };
        for _ in 0..self.copies_due(first) {
            self.arrive(side, Place::Of(first), self.copy_of(first));
        }
    }

    /// Summons a minion and its copies, which are made before it attacks. Each attacks as it lands.
    pub(super) fn summon_attacker(&mut self, owner: Id, unit: Unit, chance: Chance) {
        let side = self.units[owner].side;
        let Some(first) = self.arrive(side, Place::Of(owner), unit) else {
            return;
        };
        let copies = vec![self.copy_of(first); self.copies_due(first)];
        self.attack(first, chance);
        for copy in copies {
            if let Some(id) = self.arrive(side, Place::Of(first), copy) {
                self.attack(id, chance);
            }
        }
    }

    fn copies_due(&self, newcomer: Id) -> usize {
        let side = self.units[newcomer].side;
        let khadgars = self.those(side, |u| u.id != newcomer && u.card.name() == "Khadgar");
        let factor = |&khadgar: &Id| 1 + self.units[khadgar].card.scale() as usize;
        khadgars.iter().map(factor).product::<usize>().min(7) - 1
    }

    fn copy_of(&self, id: Id) -> Unit {
        let mut copy = self.units[id].clone();
        copy.health -= copy.aura_health;
        copy.max_health -= copy.aura_health;
        copy.aura_health = 0;
        copy
    }

    /// Puts one minion on the board, if there is room.
    pub(super) fn arrive(&mut self, side: usize, place: Place, unit: Unit) -> Option<Id> {
        let friends = self.board(side);
        if friends.len() == 7 {
            return None;
        }
        let slot = match place {
            Place::Of(owner) => self.slot_of(owner) + usize::from(self.is_on_board(owner)),
            Place::RightEnd => self.rows[side].slots.len(),
        };
        let id = self.enrol(unit, side);
        self.rows[side].slots.insert(slot, Slot::Minion(id));
        self.units[id].summoned = true;
        self.units[id].passed = matches!(place, Place::Of(owner) if self.units[owner].passed);
        self.update_health_auras();
        for friend in friends {
            self.welcome(friend, id);
        }
        Some(id)
    }

    fn welcome(&mut self, id: Id, newcomer: Id) {
        let (card, new) = (self.units[id].card, self.units[newcomer].card);
        let scale = card.scale();
        match card.name() {
            "Murloc Tidecaller" if new.is("murloc") => self.units[id].buff(scale, 0),
            "Pack Leader" if new.is("beast") => self.units[newcomer].buff(2 * scale, 0),
            "Mama Bear" if new.is("beast") => self.units[newcomer].buff(4 * scale, 4 * scale),
            "Cobalt Guardian" if new.is("mech") => self.units[id].gain(Keywords::DIVINE_SHIELD),
            "Deflect-o-Bot" if new.is("mech") => {
                self.units[id].buff(scale, 0);
                self.units[id].gain(Keywords::DIVINE_SHIELD);
            }
            _ => {}
        }
    }
}
