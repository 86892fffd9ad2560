//! A state as a short key, for the exact solver: about four bytes a minion.
//!
//! The key leaves out ids and slots, and whatever nothing within reach could read.

mod bytes;
mod minion;

use sim_core::{Alternation, Side, TurnScheduler};

pub(super) use self::bytes::{KeyReader, KeyWriter};
use self::bytes::{bits, flags};
use super::{Agenda, Core, Snapshot, Stage, State, Zone};
use crate::Rules;
use crate::battle::board::{Row, Slot};
use crate::ir::{Features, Program, Reach, Traits};

/// The ids of an unpacked state's summoned minions begin here.
const FIRST_SUMMONED_ID: u32 = 16;

impl State {
    pub(crate) fn pack(&self, program: &Program, key: &mut Vec<u8>) {
        // The alerts only rule work out, the reach never changes, and ids are keyed as ranks.
        let Core {
            rows,
            agenda,
            turn,
            older,
            alerts: _,
            reach: _,
            taken: _,
            next_id: _,
            first_summoned_id: _,
        } = &self.core;
        let State {
            core: _,
            units: _,
            attachments: _,
            graves: _,
            extra: _,
            touched: _,
            hero_attachments: _,
            fallen: _,
        } = self;
        let key = &mut KeyWriter(key);
        let has_graves = self.reach.has(Reach::MEMORIES)
            && (self.extra.is_some() || self.reach_of_living(program).has(Reach::MEMORIES));
        let has_heroes = Side::BOTH
            .iter()
            .any(|&side| self.units[Slot::hero(side)].attached > 0);
        let stage = Stage::ALL.iter().position(|&stage| stage == agenda.stage);
        let header = [
            turn.current() == Side::Second,
            agenda.has_attacks(),
            has_graves,
            has_heroes,
            self.has(Features::AURA_LOWERS),
        ];
        key.number(bits(header) << 3 | stage.unwrap_or(0) as u32);

        let has_aged_starter = |side: Side| {
            rows[side]
                .slots()
                .any(|slot| self.is_starter(slot) && self.age_matters(slot))
        };
        let older = older.filter(|_| Side::BOTH.into_iter().all(has_aged_starter));
        for side in Side::BOTH {
            self.pack_row(program, side, older == Some(side), key);
            if has_heroes {
                self.pack_minion(program, Slot::hero(side).into(), None, key);
            }
        }
        agenda.pack(rows, key);
        if has_graves {
            self.pack_graves(key);
        }
        self.pack_players(program, key);
    }

    #[inline]
    fn pack_row(&self, program: &Program, side: Side, is_older: bool, key: &mut KeyWriter<'_>) {
        let row = &self.rows[side];
        // Only a summon can tell a cursor at the right end from one at the left end, or the last
        // attacker from those that are passed.
        let can_summon = self.reach.has(Reach::SUMMONS);
        let cursor = if row.cursor >= row.len && !can_summon {
            0
        } else {
            row.cursor
        };
        let attacker_lives =
            can_summon && cursor > 0 && row.order.at(cursor - 1) == row.last_attacker;
        key.number(
            bits([attacker_lives, is_older]) << 6
                | u32::from(row.len << 3 | row.bare_cursor | cursor),
        );
        let is_ranked = |slot| !self.is_starter(slot) && self.age_matters(slot);
        for slot in row.slots() {
            let everyone = Side::BOTH
                .into_iter()
                .flat_map(|side| self.rows[side].slots());
            let elders = everyone
                .filter(|&other| is_ranked(other) && self.units[other].id < self.units[slot].id);
            self.pack_minion(
                program,
                slot.into(),
                is_ranked(slot).then(|| elders.count() as u8),
                key,
            );
        }
    }

    #[inline]
    fn age_matters(&self, slot: Slot) -> bool {
        self.reach.has(Reach::ALL_AGES) || self.units[slot].traits.has(Traits::ACTS_ON_DEATH)
    }

    /// Becomes the state with this key. It must be a state of the same matchup already.
    pub(crate) fn unpack(&mut self, program: &Program, rules: Rules, key: &[u8]) {
        let key = &mut KeyReader(key.iter());
        let header = key.number();
        let [
            second_to_move,
            has_attacks,
            has_graves,
            has_heroes,
            aura_lowers,
        ] = flags(header >> 3);
        self.turn = Alternation::new(Side::BOTH[usize::from(second_to_move)]);
        self.alerts.features = self.alerts.features.without(Features::AURA_LOWERS);
        if aura_lowers {
            self.alerts.features |= Features::AURA_LOWERS;
        }
        (self.taken, self.next_id, self.older) = (0, 0, None);
        self.first_summoned_id = FIRST_SUMMONED_ID;
        for side in Side::BOTH {
            self.fallen[side].clear();
            self.unpack_row(program, rules, side, key);
            self.unpack_hero(program, side, has_heroes, key);
        }
        self.next_id = 2 * FIRST_SUMMONED_ID;
        let stage = Stage::ALL[header as usize % 8];
        self.agenda = Agenda::unpack(stage, has_attacks, &mut self.core.rows, key);
        self.unpack_graves(has_graves, key);
        self.unpack_players(program, key);
        for side in Side::BOTH {
            self.update_recorded(program, side);
        }
    }

    #[inline]
    fn unpack_row(&mut self, program: &Program, rules: Rules, side: Side, key: &mut KeyReader<'_>) {
        let shape = key.number();
        let ([attacker_lives, is_older], len, cursor) =
            (flags(shape >> 6), shape as u8 / 8 % 8, shape as u8 % 8);
        self.rows[side] = Row::default();
        for position in 0..len {
            let (unit, extras) = key.unit(program);
            let slot = self.place(program, side, position, &unit);
            if let Some(rank) = extras.rank {
                self.units[slot].id = FIRST_SUMMONED_ID + rank;
            }
            if extras.has_belongings {
                let mut snapshot = Snapshot::of_unit(unit, Zone::Gone);
                key.belongings(program, extras, &mut snapshot);
                self.restore(program, slot, &snapshot);
            } else if self.extra.is_some() {
                self.reset_counts(program, slot);
            }
        }
        if is_older {
            self.older = Some(side);
        }
        let row = &mut self.rows[side];
        if attacker_lives {
            row.last_attacker = row.order.at(cursor - 1);
        }
        *(if rules.cursor_follows {
            &mut row.cursor
        } else {
            &mut row.bare_cursor
        }) = cursor;
    }

    #[inline]
    fn unpack_hero(
        &mut self,
        program: &Program,
        side: Side,
        is_in_key: bool,
        key: &mut KeyReader<'_>,
    ) {
        let slot = Slot::hero(side);
        self.units[slot] = program.hero();
        if is_in_key {
            let (unit, extras) = key.unit(program);
            let mut snapshot = Snapshot::of_unit(unit, Zone::Gone);
            key.belongings(program, extras, &mut snapshot);
            self.units[slot].traits = unit.traits.within(Traits::PERSONAL);
            self.units[slot].attached = unit.attached;
            self.restore(program, slot, &snapshot);
        }
    }
}
