//! Everything about a battle that changes.

use std::ops::{Index, IndexMut};

use sim_core::{Alternation, BySide, Side};

use super::agenda::Agenda;
use super::graves::Graves;
use super::row::{Fallen, Row};
use super::selection::Selection;
use super::slot::Slot;
use super::unit::Unit;
use crate::board::Attachments;
use crate::cards::Trigger;
use crate::program::{Alerts, Effect, Features, MAX_MEMORIES, Program, Reach, Traits};
use crate::{Board, Fighter, Keywords, MAX_MINIONS, MinionId};

/// A value for each slot.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BySlot<T>([T; Slot::COUNT]);

impl<T: Copy> BySlot<T> {
    /// Copies the slots that heroes and starting boards take.
    #[inline(always)]
    fn copy_starters(&mut self, other: &Self) {
        self.0[..STARTERS].copy_from_slice(&other.0[..STARTERS]);
    }
}

const STARTERS: usize = 2 + 2 * MAX_MINIONS;

impl<T> Index<Slot> for BySlot<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &T {
        &self.0[slot.index()]
    }
}

impl<T> IndexMut<Slot> for BySlot<T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.0[slot.index()]
    }
}

/// The changing part of a battle, as [`Simulation`](sim_core::Simulation) needs it. To read and
/// step a battle, use [`Battle`](crate::Battle).
#[derive(Clone, Debug)]
pub struct State {
    pub(super) rows: BySide<Row>,
    pub(super) units: BySlot<Unit>,
    pub(super) turn: Alternation,
    pub(super) agenda: Agenda,
    pub(super) alerts: Alerts,
    /// What can come of the starting boards.
    pub(super) reach: Reach,
    /// A bit for each slot that holds a minion, or did until it died. See [`State::free_slot`].
    pub(super) taken: u32,
    pub(super) next_id: u32,
    pub(super) ids: BySlot<u32>,
    pub(super) attachments: BySlot<Attachments>,
    pub(super) graves: [BySide<Graves>; MAX_MEMORIES],
}

impl State {
    /// Lays out two checked boards, auras included.
    pub(crate) fn new(program: &Program, boards: BySide<&Board>) -> Self {
        let mut state = Self {
            rows: BySide::default(),
            units: BySlot::default(),
            turn: Alternation::new(Side::First),
            agenda: Agenda::default(),
            alerts: Alerts::ALWAYS,
            reach: Reach::default(),
            taken: 0,
            next_id: 0,
            ids: BySlot::default(),
            attachments: BySlot::default(),
            graves: Default::default(),
        };
        for side in Side::BOTH {
            let hero = program.hero(boards[side].hero_power.map(|power| power.number));
            state.units[Slot::hero(side)] = hero.unit;
            state.alerts |= hero.abilities.alerts;
            state.prepare_opening(Slot::hero(side));
            for minion in boards[side].minions() {
                let traits = program
                    .kind(minion.kind)
                    .unit
                    .traits
                    .with_keywords(minion.keywords);
                let unit = Unit {
                    kind: minion.kind,
                    ..Unit::new(minion.attack, minion.health, traits)
                };
                let slot = state.append(program, side, unit, minion.attachments);
                state.prepare_opening(slot);
            }
        }
        state.reach = state.reach_of_living(program);
        for side in Side::BOTH {
            state.update_recorded(program, side);
        }
        if state.has(Features::AURA) {
            state.refresh_auras(program, Selection::EVERYONE, |_, _| {});
        }
        state
    }

    #[inline(always)]
    pub(super) fn has(&self, features: Features) -> bool {
        self.alerts.features.has(features)
    }

    #[inline(always)]
    pub(super) fn a_board_is_empty(&self) -> bool {
        self.rows[Side::First].len == 0 || self.rows[Side::Second].len == 0
    }

    fn prepare_opening(&mut self, slot: Slot) {
        if self.units[slot].traits.has(Traits::own(Trigger::Start)) {
            self.units[slot].traits |= Traits::UNOPENED;
            self.agenda.has_openers = true;
        }
    }

    /// Becomes `start`, of which this is a later state, copying only what can differ.
    #[inline]
    pub(crate) fn restart(&mut self, start: &State) {
        if start.taken >> STARTERS != 0 {
            return self.clone_from(start);
        }
        self.rows = start.rows;
        self.units.copy_starters(&start.units);
        self.turn = start.turn;
        self.agenda = start.agenda;
        self.alerts = start.alerts;
        self.reach = start.reach;
        self.taken = start.taken;
        self.next_id = start.next_id;
        self.ids.copy_starters(&start.ids);
        self.attachments.copy_starters(&start.attachments);
        for number in start.memories() {
            self.graves[number] = start.graves[number];
        }
    }

    /// A death does not free its slot, which would cost every attack. Slots are taken back only
    /// when a side has none left, and never from the `fallen`, whose abilities may be running.
    #[inline(always)]
    fn free_slot(&mut self, side: Side, fallen: &Fallen) -> Slot {
        let own_slots = 0x5555_5554 << side as u32;
        if !self.taken & own_slots == 0 {
            self.reclaim_slots(side, own_slots, fallen);
        }
        Slot::new((!self.taken & own_slots).trailing_zeros())
    }

    #[cold]
    fn reclaim_slots(&mut self, side: Side, own_slots: u32, fallen: &Fallen) {
        let living: u32 = self.rows[side].slots().map(Slot::bit).sum();
        self.taken = self.taken & !own_slots | living | fallen.slots();
    }

    /// Puts a unit that is not dying on a row with room. Auras and markers are the caller's
    /// business.
    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        side: Side,
        position: u8,
        unit: &Unit,
        lanes: u64,
        alerts: &Alerts,
        fallen: &Fallen,
    ) -> Slot {
        let slot = self.free_slot(side, fallen);
        self.taken |= slot.bit();
        self.units[slot] = *unit;
        self.ids[slot] = self.next_id;
        self.next_id = self.next_id.wrapping_add(1);
        self.attachments[slot] = Attachments::default();
        if alerts.features != Features::default() {
            self.alerts |= *alerts;
        }
        self.rows[side].insert(position, slot, lanes);
        slot
    }

    /// As [`insert`](Self::insert), for any unit.
    #[inline]
    pub(super) fn place(
        &mut self,
        program: &Program,
        side: Side,
        position: u8,
        unit: &Unit,
        attachments: Attachments,
        fallen: &Fallen,
    ) -> Slot {
        let abilities = &program.kind(unit.kind).abilities;
        let slot = self.insert(
            side,
            position,
            unit,
            abilities.lanes | unit.lanes(),
            &abilities.alerts,
            fallen,
        );
        if unit.is_dying() {
            self.rows[side].set_dying(position, true);
        }
        if attachments != Attachments::default() {
            self.set_attachments(program, side, position, attachments);
        }
        slot
    }

    /// Adds a unit at the right end of a row.
    #[inline]
    pub(super) fn append(
        &mut self,
        program: &Program,
        side: Side,
        unit: Unit,
        attachments: Attachments,
    ) -> Slot {
        self.place(
            program,
            side,
            self.rows[side].len,
            &unit,
            attachments,
            &Fallen::default(),
        )
    }

    /// Gives a minion these attachments, which include any that it had.
    #[inline]
    pub(super) fn set_attachments(
        &mut self,
        program: &Program,
        side: Side,
        position: u8,
        all: Attachments,
    ) {
        let row = &mut self.rows[side];
        let slot = row.order.at(position);
        self.attachments[slot] = all;
        for code in all.codes() {
            let bundle = program.attachment(code);
            self.units[slot].traits |= bundle.traits;
            self.alerts |= bundle.alerts;
            row.change_lanes(position, 0, bundle.lanes);
        }
    }

    /// A minion's effect, if it has just one, which runs once and asks only about traits.
    #[inline(always)]
    pub(super) fn sole_effect<'p>(&self, program: &'p Program, slot: Slot) -> Option<&'p Effect> {
        let sole = program.kind(self.units[slot].kind).sole_effect.as_ref();
        sole.filter(|_| self.attachments[slot] == Attachments::default())
    }

    /// What can come of the heroes and the minions on the boards.
    pub(super) fn reach_of_living(&self, program: &Program) -> Reach {
        let mut reach = Reach::default();
        for side in Side::BOTH {
            reach |= program
                .kind(self.units[Slot::hero(side)].kind)
                .abilities
                .reach;
            for slot in self.rows[side].slots() {
                let unit = &self.units[slot];
                reach |= program.kind(unit.kind).abilities.reach;
                for code in self.attachments[slot].codes() {
                    reach |= program.attachment(code).reach;
                }
                if unit.traits.has_keyword(Keywords::REBORN) {
                    reach |= Reach::SUMMONS;
                }
            }
        }
        reach
    }

    #[inline(always)]
    pub(super) fn id(&self, slot: Slot) -> MinionId {
        MinionId(self.ids[slot])
    }

    /// A unit as users see it. `set` is the tag of its card set.
    #[inline(always)]
    pub(super) fn fighter(&self, set: u32, slot: Slot) -> Fighter {
        self.units[slot].fighter(set, self.id(slot))
    }

    /// A side's minions as users see them.
    pub(crate) fn fighters(&self, set: u32, side: Side) -> impl Iterator<Item = Fighter> {
        self.rows[side]
            .slots()
            .map(move |slot| self.fighter(set, slot))
    }

    /// The attack and health that auras give each of a side's minions.
    pub(crate) fn aura_bonuses(&self, side: Side) -> impl Iterator<Item = (i32, i32)> {
        let bonus = |slot| (self.units[slot].aura_attack, self.units[slot].aura_health);
        self.rows[side].slots().map(bonus)
    }
}
