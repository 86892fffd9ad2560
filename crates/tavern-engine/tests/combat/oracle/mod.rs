//! Battlegrounds combat, written slowly and plainly from the rules and the card table.
//!
//! It shares no logic with the engine: each ability is spelled out under its card's name, effects
//! recurse, and auras are summed afresh whenever they are needed.

mod attack;
mod aura;
mod death;
mod summon;
pub(crate) mod table;
mod turn;

use std::collections::VecDeque;

use tavern_engine::Keywords;
use tavern_engine::sim_core::RandomSource;

use crate::setup::{Piece, Setup};
use table::Card;

type Id = usize;
type Chance<'a> = &'a mut dyn RandomSource;

/// How a battle ended: the first side's score, and whether it was a stalemate.
pub(crate) type Ending = (i32, bool);

/// An attached "death: summon `count` of `token`".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Attached {
    token: Card,
    count: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Unit {
    id: Id,
    side: usize,
    pub(crate) card: Card,
    /// Without auras, until it dies: then it is the attack that it died with.
    attack: i32,
    pub(crate) health: i32,
    pub(crate) max_health: i32,
    /// The part of `max_health` that auras give.
    aura_health: i32,
    keywords: Keywords,
    destroyed: bool,
    attached: Vec<Attached>,
    /// It waits for its side's next lap of attacks.
    passed: bool,
    is_last_attacker: bool,
    /// The player aimed the hero power at it.
    aimed: bool,
    /// It was not on the board at the start.
    summoned: bool,
}

impl Unit {
    fn fresh(card: Card) -> Unit {
        let (attack, health) = card.stats();
        Unit {
            id: 0,
            side: 0,
            card,
            attack,
            health,
            max_health: health,
            aura_health: 0,
            keywords: card.keywords(),
            destroyed: false,
            attached: Vec::new(),
            passed: false,
            is_last_attacker: false,
            aimed: false,
            summoned: false,
        }
    }

    fn deployed(piece: &Piece) -> Unit {
        let mut unit = Unit::fresh(piece.card);
        (unit.attack, unit.health, unit.max_health) = (piece.attack, piece.health, piece.health);
        unit.keywords = unit.keywords | piece.keywords;
        unit.aimed = piece.aimed;
        for attachment in &piece.attachments {
            let golden = attachment.starts_with("golden ");
            let name = attachment.trim_start_matches("golden ");
            if let Some(magnet) = Card::find(name, golden).map(Unit::fresh) {
                unit.buff(magnet.attack, magnet.health);
                unit.gain(magnet.keywords - Keywords::MAGNETIC);
            }
            match name {
                "microbots" | "Replicating Menace" => unit.attach("Microbot", golden, 3),
                "plants" => unit.attach("Plant", golden, 2),
                "scout" => unit.attach("Murloc Scout", golden, 1),
                _ => assert_eq!(name, "Annoy-o-Module"),
            }
        }
        unit
    }

    fn attach(&mut self, token: &str, golden: bool, count: i32) {
        let token = Card::named(token, golden);
        self.attached.push(Attached { token, count });
    }

    fn has(&self, keyword: Keywords) -> bool {
        self.keywords.contains(keyword)
    }

    fn gain(&mut self, keywords: Keywords) {
        self.keywords = self.keywords | keywords;
    }

    fn buff(&mut self, attack: i32, health: i32) {
        self.attack = self.attack.saturating_add(attack);
        self.health = self.health.saturating_add(health);
        self.max_health = self.max_health.saturating_add(health);
    }

    fn is_dying(&self) -> bool {
        self.destroyed || self.health <= 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Slot {
    Minion(Id),
    Marker(Id),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Row {
    slots: Vec<Slot>,
    dead_mechs: Vec<Card>,
    hero_power: Option<&'static str>,
    /// The hero power was aimed, at a minion that may since have died.
    has_aimed: bool,
    /// The start-of-combat effects still to run: a minion's, or with `None` the hero's.
    openers: VecDeque<Option<Id>>,
}

/// A battle in progress. Sides are 0 and 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Game {
    /// Every minion, living or dead, by id: the first board, the second, then summons as they came.
    units: Vec<Unit>,
    rows: [Row; 2],
    begun: bool,
    /// The side whose starting minions are the older, once that is known.
    older: Option<usize>,
    next_opener: usize,
    next_turn: usize,
    /// The minion that is attacking, and the swings that it has left.
    swinging: Option<(Id, u32)>,
    told_to_attack: VecDeque<Id>,
    /// Illidan's attackers, who make all their swings.
    sent_by_hero: VecDeque<Id>,
    /// An attack has been made since `advance` was called.
    has_attacked: bool,
}

impl Game {
    pub(crate) fn new(setup: &Setup) -> Game {
        let mut game = Game::default();
        for (side, team) in setup.0.iter().enumerate() {
            game.rows[side].hero_power = team.hero_power;
            game.rows[side].has_aimed = team.pieces.iter().any(|piece| piece.aimed);
            for piece in &team.pieces {
                let id = game.enrol(Unit::deployed(piece), side);
                game.rows[side].slots.push(Slot::Minion(id));
            }
        }
        let [first, second] = &setup.0;
        game.older = (first.older != second.older).then_some(usize::from(second.older));
        game.update_health_auras();
        game
    }

    fn enrol(&mut self, unit: Unit, side: usize) -> Id {
        let id = self.units.len();
        self.units.push(Unit { id, side, ..unit });
        id
    }

    /// A side's minions, left to right, the dying included.
    pub(crate) fn board(&self, side: usize) -> Vec<Id> {
        let minion = |slot: &Slot| match *slot {
            Slot::Minion(id) => Some(id),
            Slot::Marker(_) => None,
        };
        let mut board = Vec::with_capacity(7);
        board.extend(self.rows[side].slots.iter().filter_map(minion));
        board
    }

    pub(crate) fn unit(&self, id: Id) -> &Unit {
        &self.units[id]
    }

    fn those(&self, side: usize, test: impl Fn(&Unit) -> bool) -> Vec<Id> {
        let mut ids = self.board(side);
        ids.retain(|&id| test(&self.units[id]));
        ids
    }

    fn is_on_board(&self, id: Id) -> bool {
        let row = &self.rows[self.units[id].side];
        row.slots.contains(&Slot::Minion(id))
    }

    fn neighbours(&self, id: Id) -> Vec<Id> {
        let board = self.board(self.units[id].side);
        let other = |pair: &[Id]| match *pair {
            [left, right] if right == id => Some(left),
            [left, right] if left == id => Some(right),
            _ => None,
        };
        board.windows(2).filter_map(other).collect()
    }

    /// A random one of `ids` that is not dying.
    fn pick(&self, mut ids: Vec<Id>, chance: Chance) -> Option<Id> {
        ids.retain(|&id| !self.units[id].is_dying());
        (!ids.is_empty()).then(|| ids[chance.choose(ids.len() as u32) as usize])
    }

    fn buff_all(&mut self, ids: Vec<Id>, amount: i32) {
        for id in ids {
            self.units[id].buff(amount, amount);
        }
    }

    /// Drops the dead and numbers the rest afresh in the same order, so that equal positions compare equal.
    fn forget_the_dead(&mut self) {
        let boards = [self.board(0), self.board(1)];
        let mut living = boards.concat();
        living.sort_unstable();
        let renamed = |old: Id| living.iter().position(|&id| id == old);
        let keep = |(id, &old): (Id, &Id)| Unit {
            id,
            ..self.units[old].clone()
        };
        self.units = living.iter().enumerate().map(keep).collect();
        for (board, row) in boards.into_iter().zip(&mut self.rows) {
            let own = board.into_iter().filter_map(renamed);
            row.slots = own.map(Slot::Minion).collect();
            let still_there = |opener: &Option<Id>| match *opener {
                Some(id) => renamed(id).map(Some),
                None => Some(None),
            };
            row.openers = row.openers.iter().filter_map(still_there).collect();
        }
        self.swinging = (self.swinging).and_then(|(id, left)| Some((renamed(id)?, left)));
        for queue in [&mut self.told_to_attack, &mut self.sent_by_hero] {
            *queue = queue.iter().filter_map(|&id| renamed(id)).collect();
        }
    }
}
