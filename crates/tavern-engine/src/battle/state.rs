//! Everything about a battle that changes.

use std::ops::{Index, IndexMut};

use sim_core::{Alternation, BySide, Side};

use super::agenda::Agenda;
use super::row::{Row, Slot};
use crate::board::Attachments;
use crate::cards::Trigger;
use crate::program::{Features, MAX_MEMORIES, Program, Reach, Traits};
use crate::{Board, CardId, Fighter, Keywords, MAX_MINIONS, MinionId};

/// A minion or a hero in battle.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(crate) struct Unit {
    pub(crate) traits: Traits,
    /// Auras included, so a hostile aura can make it negative. See [`Unit::power`].
    pub(crate) attack: i32,
    pub(crate) health: i32,
    pub(super) max_health: i32,
    pub(super) aura_attack: i32,
    pub(super) aura_health: i32,
    /// The keywords that it has only through auras.
    pub(super) aura_keywords: Keywords,
    pub(crate) kind: u16,
}

impl Unit {
    pub(crate) fn new(attack: i32, health: i32, traits: Traits) -> Self {
        Self {
            traits,
            attack,
            health,
            max_health: health,
            ..Self::default()
        }
    }

    /// The damage that it deals.
    #[inline(always)]
    pub(super) fn power(&self) -> i32 {
        self.attack.max(0)
    }

    #[inline(always)]
    pub(super) fn is_dying(&self) -> bool {
        (self.health <= 0) | self.traits.has(Traits::DESTROYED)
    }

    #[inline(always)]
    pub(super) fn can_attack(&self) -> bool {
        (self.attack > 0) & !self.traits.has_keyword(Keywords::CANNOT_ATTACK)
    }

    /// Its traits as auras see them, so that no aura depends on another.
    #[inline(always)]
    pub(super) fn own_traits(&self) -> Traits {
        self.traits.without(Traits::of(self.aura_keywords))
    }
}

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

/// The kinds of the first friends that died and passed a memory's test.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Graves {
    /// One longer than any quota, so that a death can be written before it is counted.
    pub(super) kinds: [u16; MAX_MINIONS + 1],
    pub(super) len: u8,
}

/// The changing part of a battle, as [`Simulation`](sim_core::Simulation) needs it. To read and
/// step a battle, use [`Battle`](crate::Battle).
#[derive(Clone, Debug)]
pub struct State {
    pub(super) rows: BySide<Row>,
    pub(super) units: BySlot<Unit>,
    pub(super) turn: Alternation,
    pub(super) agenda: Agenda,
    pub(super) features: Features,
    /// What can come of the starting boards.
    pub(super) reach: Reach,
    /// A bit for each slot that is in use.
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
            features: Features::default(),
            reach: Reach::default(),
            taken: 0b11,
            next_id: 0,
            ids: BySlot::default(),
            attachments: BySlot::default(),
            graves: Default::default(),
        };
        for side in Side::BOTH {
            let hero = program.hero(boards[side].hero_power.map(|power| power.number));
            state.units[Slot::hero(side)] = hero.unit;
            state.features |= hero.abilities.features;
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
        if state.reach.has(Reach::MEMORIES) {
            state.features |= Features::REMEMBERS;
        }
        if state.features.has(Features::AURA) {
            state.refresh_auras(program, super::select::Selection::EVERYONE, |_, _| {});
        }
        state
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
        self.features = start.features;
        self.reach = start.reach;
        self.taken = start.taken;
        self.next_id = start.next_id;
        self.ids.copy_starters(&start.ids);
        self.attachments.copy_starters(&start.attachments);
        if start.reach.has(Reach::MEMORIES) {
            self.graves = start.graves;
        }
    }

    /// Puts a unit on a row with room, and notes what its card brings. Auras, markers and the
    /// cursor are the caller's business.
    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        program: &Program,
        side: Side,
        position: u8,
        unit: Unit,
    ) -> Slot {
        let own_slots = 0x5555_5555 << side as u32;
        let slot = Slot((!self.taken & own_slots).trailing_zeros() as u8);
        let abilities = &program.kind(unit.kind).abilities;
        self.taken |= slot.bit();
        self.units[slot] = unit;
        self.ids[slot] = self.next_id;
        self.next_id = self.next_id.wrapping_add(1);
        self.attachments[slot] = Attachments::default();
        self.features |= abilities.features;
        let row = &mut self.rows[side];
        row.insert(position, slot, abilities.lanes | unit.traits.lanes());
        row.dying |= u8::from(unit.is_dying()) << (position % 8);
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
        let position = self.rows[side].len;
        let slot = self.insert(program, side, position, unit);
        self.set_attachments(program, side, position, attachments);
        slot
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
            self.features |= bundle.features;
            row.change_lanes(position, 0, bundle.lanes | bundle.traits.lanes());
        }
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
        let unit = &self.units[slot];
        Fighter {
            id: self.id(slot),
            card: CardId {
                set,
                kind: unit.kind,
            },
            attack: unit.power(),
            health: unit.health,
            max_health: unit.max_health,
            keywords: unit.traits.keywords(),
        }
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

#[cfg(test)]
mod tests {
    #[test]
    fn minions_stay_small() {
        assert_eq!(size_of::<crate::Minion>(), 24);
        assert_eq!(size_of::<super::Unit>(), 32);
    }
}
