//! A state as a short key, for the exact solver: about four bytes a minion.
//!
//! The key leaves out ids and slots, and whatever nothing within reach could read.

use sim_core::{Alternation, Side, TurnScheduler};

use super::agenda::{Agenda, Phase};
use super::row::Row;
use super::slot::Slot;
use super::{State, Unit};
use crate::board::Attachments;
use crate::program::{Program, Reach, Traits};
use crate::{Keywords, Rules};

const PHASES: [Phase; 4] = [
    Phase::Turns,
    Phase::Unbegun,
    Phase::Opening(Side::First),
    Phase::Opening(Side::Second),
];

// The bits of the key's first byte, above the phase.
const SECOND_TO_MOVE: u64 = 1 << 2;
const HAS_ATTACKS: u64 = 1 << 3;
const HAS_GRAVES: u64 = 1 << 4;
const HERO_UNOPENED: u64 = 1 << 5;

// What follows a minion's kind, attack and health.
const KEYWORDS: u64 = 1;
const MAX_HEALTH: u64 = 1 << 1;
const AURAS: u64 = 1 << 2;
const ATTACHMENTS: u64 = 1 << 3;
const UNOPENED: u64 = 1 << 4;

/// Seven bits a byte, lowest first.
#[inline(always)]
fn write(key: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        key.push(number as u8 | 0x80);
        number >>= 7;
    }
    key.push(number as u8);
}

#[inline(always)]
fn write_stat(key: &mut Vec<u8>, stat: i32) {
    write(key, (stat as u32).into());
}

struct Reader<'k>(std::slice::Iter<'k, u8>);

impl Reader<'_> {
    #[inline(always)]
    fn number(&mut self) -> u64 {
        let mut number = 0;
        for (shift, &byte) in (0..).step_by(7).zip(&mut self.0) {
            number |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                break;
            }
        }
        number
    }

    #[inline(always)]
    fn stat(&mut self) -> i32 {
        self.number() as i32
    }
}

fn flag(holds: bool, flag: u64) -> u64 {
    if holds { flag } else { 0 }
}

impl State {
    pub(crate) fn pack(&self, program: &Program, key: &mut Vec<u8>) {
        let has_graves =
            self.reach.has(Reach::MEMORIES) && self.reach_of_living(program).has(Reach::MEMORIES);
        let unopened = |side| self.units[Slot::hero(side)].traits.has(Traits::UNOPENED);
        let phase = PHASES.iter().position(|&phase| phase == self.agenda.phase);
        let header = phase.unwrap_or(0) as u64
            | flag(self.turn.current() == Side::Second, SECOND_TO_MOVE)
            | flag(self.agenda.has_attacks(), HAS_ATTACKS)
            | flag(has_graves, HAS_GRAVES)
            | flag(unopened(Side::First), HERO_UNOPENED)
            | flag(unopened(Side::Second), HERO_UNOPENED << 1);
        write(key, header);

        for side in Side::BOTH {
            let row = &self.rows[side];
            // Only a summon at the right end can tell a cursor there from one at the left end.
            let wraps = row.cursor >= row.len && !self.reach.has(Reach::SUMMONS);
            key.push(row.len << 3 | row.bare_cursor | if wraps { 0 } else { row.cursor });
            for slot in row.slots() {
                self.pack_minion(program, slot, key);
            }
        }
        if self.agenda.has_attacks() {
            let place =
                |slot: Slot| self.rows[slot.side()].order.find(slot) << 1 | slot.side() as u8;
            key.push(self.agenda.swings);
            key.extend((self.agenda.swings > 0).then(|| place(self.agenda.swinger)));
            key.push(self.agenda.rushing().len() as u8);
            key.extend(self.agenda.rushing().iter().map(|&slot| place(slot)));
        }
        if has_graves {
            for graves in self.memories().map(|number| &self.graves[number]) {
                for graves in Side::BOTH.map(|side| &graves[side]) {
                    key.push(graves.len);
                    for &kind in &graves.kinds[..usize::from(graves.len)] {
                        write(key, kind.into());
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn pack_minion(&self, program: &Program, slot: Slot, key: &mut Vec<u8>) {
        let (unit, attachments) = (&self.units[slot], self.attachments[slot]);
        let keywords = unit.traits.keywords();
        let has_auras = unit.aura_attack | unit.aura_health != 0 || !unit.aura_keywords.is_empty();
        let is_damaged = self.reach.has(Reach::READS_MAX_HEALTH) && unit.max_health != unit.health;
        let extras = flag(
            keywords != program.kind(unit.kind).unit.traits.keywords(),
            KEYWORDS,
        ) | flag(is_damaged, MAX_HEALTH)
            | flag(has_auras, AURAS)
            | flag(attachments != Attachments::default(), ATTACHMENTS)
            | flag(unit.traits.has(Traits::UNOPENED), UNOPENED);
        key.extend((unit.kind << 1 | u16::from(extras != 0)).to_le_bytes());
        write_stat(key, unit.attack);
        write_stat(key, unit.health);
        if extras == 0 {
            return;
        }
        write(key, extras);
        if extras & KEYWORDS != 0 {
            write(key, keywords.0.into());
        }
        if extras & MAX_HEALTH != 0 {
            write_stat(key, unit.max_health);
        }
        if extras & AURAS != 0 {
            write_stat(key, unit.aura_attack);
            write_stat(key, unit.aura_health);
            write(key, unit.aura_keywords.0.into());
        }
        if extras & ATTACHMENTS != 0 {
            write(key, attachments.0);
        }
    }

    /// Becomes the state with this key. It must be a state of the same matchup already.
    pub(crate) fn unpack(&mut self, program: &Program, rules: Rules, key: &[u8]) {
        let mut key = Reader(key.iter());
        let header = key.number();
        let to_move = if header & SECOND_TO_MOVE == 0 {
            Side::First
        } else {
            Side::Second
        };
        self.turn = Alternation::new(to_move);
        self.agenda = Agenda::new(PHASES[header as usize % 4], self.agenda.has_openers);
        (self.taken, self.next_id) = (0, 0);

        for side in Side::BOTH {
            let hero = &mut self.units[Slot::hero(side)].traits;
            *hero = hero.without(Traits::UNOPENED);
            hero.0 |= flag(
                header & HERO_UNOPENED << side as u32 != 0,
                Traits::UNOPENED.0,
            );
            let shape = key.number() as u8;
            self.rows[side] = Row::default();
            for _ in 0..shape / 8 {
                let (unit, attachments) = unpack_minion(program, &mut key);
                self.append(program, side, unit, attachments);
            }
            let row = &mut self.rows[side];
            *(if rules.cursor_follows {
                &mut row.cursor
            } else {
                &mut row.bare_cursor
            }) = shape % 8;
        }
        if header & HAS_ATTACKS != 0 {
            let rows = self.rows;
            let slot = |place: u64| {
                rows[Side::BOTH[place as usize % 2]]
                    .order
                    .at(place as u8 / 2)
            };
            self.agenda.swings = key.number() as u8;
            if self.agenda.swings > 0 {
                self.agenda.swinger = slot(key.number());
            }
            for _ in 0..key.number() {
                // They fitted before.
                let _ = self.agenda.rush(slot(key.number()));
            }
        }
        for number in self.memories() {
            for side in Side::BOTH {
                let graves = &mut self.graves[number][side];
                graves.len = if header & HAS_GRAVES == 0 {
                    0
                } else {
                    key.number() as u8
                };
                graves.kinds[..usize::from(graves.len)].fill_with(|| key.number() as u16);
            }
        }
        for side in Side::BOTH {
            self.update_recorded(program, side);
        }
    }
}

#[inline(always)]
fn unpack_minion(program: &Program, key: &mut Reader<'_>) -> (Unit, Attachments) {
    let head = u16::from_le_bytes([(); 2].map(|()| key.0.next().copied().unwrap_or(0)));
    let mut unit = program.kind(head >> 1).unit;
    (unit.attack, unit.health) = (key.stat(), key.stat());
    unit.max_health = unit.health;
    let extras = if head & 1 == 0 { 0 } else { key.number() };
    if extras & KEYWORDS != 0 {
        unit.traits = unit.traits.with_keywords(Keywords(key.number() as u16));
    }
    if extras & MAX_HEALTH != 0 {
        unit.max_health = key.stat();
    }
    if extras & AURAS != 0 {
        (unit.aura_attack, unit.aura_health) = (key.stat(), key.stat());
        unit.aura_keywords = Keywords(key.number() as u16);
    }
    unit.traits.0 |= flag(extras & UNOPENED != 0, Traits::UNOPENED.0);
    let attachments = if extras & ATTACHMENTS == 0 {
        0
    } else {
        key.number()
    };
    (unit, Attachments(attachments))
}
