//! The death phase.

use sim_core::{BySide, Observer, RandomSource, Side};

use super::fight::Fight;
use super::row::{Markers, NOWHERE, Order, Positions, Row, Slot, bit, leftmost};
use super::stack::Cue;
use crate::cards::Trigger;
use crate::program::{Features, Lane, Op, Reach, Spawn};
use crate::{Event, Keywords};

/// The minions that have just left one row. The masks are of the row as it was.
#[derive(Clone, Copy, Default)]
struct Fallen {
    order: Order,
    dead: u8,
    /// Those with a death ability or reborn.
    mourned: u8,
    /// Those that gave an aura.
    sources: u8,
}

impl Fallen {
    #[inline(always)]
    fn new(row: &Row, dead: u8) -> Self {
        Self {
            order: row.order,
            dead,
            mourned: dead & row.lane(Lane::Mourned),
            sources: dead & row.lane(Lane::Aura),
        }
    }

    #[inline(always)]
    fn slots(self, mask: u8) -> impl Iterator<Item = Slot> {
        Positions(mask).map(move |position| self.order.at(position))
    }
}

/// The features under which any death may matter.
const CARES: Features = Features(
    Features::watched(Trigger::Death).0
        | Features::watched(Trigger::AfterDeath).0
        | Features::AURA_COUNTS.0
        | Features::AURA_SHIFTS.0,
);

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// Removes the dying and runs what follows, until nobody is dying. `active` has just acted.
    #[inline(always)]
    pub(super) fn resolve_deaths(&mut self, active: Side) {
        loop {
            let rows = &self.state.rows;
            let mut dead = BySide::from_fn(|side| rows[side].dying);
            if !self.rules.deaths_together {
                let side = if dead[active] != 0 { active } else { !active };
                dead[side] &= dead[side].wrapping_neg();
                dead[!side] = 0;
            }
            let fallen = BySide::from_fn(|side| Fallen::new(&rows[side], dead[side]));
            let (first, second) = (fallen[Side::First], fallen[Side::Second]);
            let freed = self.remove(Side::First, first) | self.remove(Side::Second, second);
            if self.state.agenda.has_attacks() {
                self.state.agenda.forget(freed);
            }
            if self.state.features.has(Features::REMEMBERS) {
                self.remember(Side::First, first);
                self.remember(Side::Second, second);
            }
            let anyone = if self.state.features.has(CARES) {
                first.dead | second.dead
            } else {
                0
            };
            if first.mourned | second.mourned | first.sources | second.sources | anyone != 0 {
                self.mourn(&fallen, active);
            }
            // The dead kept their slots until now, for their abilities to read.
            self.state.taken &= !freed;
            let rows = &self.state.rows;
            if rows[Side::First].dying | rows[Side::Second].dying == 0 || !self.burn() {
                return;
            }
        }
    }

    /// Takes the dead off a row, and returns a bit for each of their slots.
    #[inline(always)]
    fn remove(&mut self, side: Side, fallen: Fallen) -> u32 {
        for slot in fallen.slots(fallen.dead) {
            self.emit(Event::Died {
                minion: self.id(slot),
            });
        }
        let row = &mut self.state.rows[side];
        let (mut dead, mut spared) = (fallen.dead, row.dying ^ fallen.dead);
        let mut freed = 0;
        // The first round runs whether or not anyone died, since that cannot be predicted.
        loop {
            let position = leftmost(dead);
            freed |= row.order.at(position).bit();
            row.remove(position, self.rules.cursor_follows);
            // Those still dying are all right of the leftmost.
            spared >>= u8::from(position < NOWHERE);
            dead = (dead & !bit(position)) >> 1;
            if dead == 0 {
                row.dying = spared;
                return freed & !Slot::hero(Side::First).bit();
            }
        }
    }

    /// Records the dead for abilities that recall them.
    #[inline(always)]
    fn remember(&mut self, side: Side, fallen: Fallen) {
        for slot in fallen.slots(fallen.dead) {
            let unit = &self.state.units[slot];
            let records = self.program.memories.iter().zip(&mut self.state.graves);
            for (number, (memory, graves)) in records.enumerate() {
                let graves = &mut graves[side];
                let wanted =
                    self.state.reach.has(Reach::memory(number)) & (graves.len < memory.quota);
                graves.kinds[usize::from(graves.len % 8)] = unit.kind;
                graves.len += u8::from(wanted & memory.test.admits(unit.traits));
            }
        }
    }

    /// One round of what follows from some deaths.
    #[inline(never)]
    fn mourn(&mut self, fallen: &BySide<Fallen>, active: Side) {
        self.markers = BySide::from_fn(|side| Markers::new(fallen[side].order, fallen[side].dead));
        let features = self.state.features;
        if features.has(Features::AURA) {
            let stale = |side: Side| {
                self.state
                    .stale_auras(side, fallen[side].dead != 0, fallen[side].sources != 0)
            };
            self.refresh_auras(stale(Side::First) | stale(Side::Second));
        }
        if features.has(Features::watched(Trigger::Death)) {
            for side in [active, !active] {
                self.announce_deaths(Trigger::Death, side, fallen[side]);
            }
        }

        let has_work = |side: Side| {
            let watchers = self.state.rows[side].lane(Lane::WatchesAfterDeaths);
            (fallen[side].mourned != 0) | ((fallen[side].dead != 0) & (watchers != 0))
        };
        // With only one side to act, the coin would decide nothing.
        let first = match (has_work(Side::First), has_work(Side::Second)) {
            (true, true) => self.coin(),
            (false, false) => return,
            (first, _) => std::hint::select_unpredictable(first, Side::First, Side::Second),
        };
        let mut reborn = false;
        for side in [first, !first] {
            for slot in fallen[side].slots(fallen[side].mourned) {
                reborn |= self.state.units[slot].traits.has_keyword(Keywords::REBORN);
                let runs = self.death_runs(side);
                self.run_own_abilities(Trigger::Death, Cue::about(slot), runs);
            }
            if self
                .state
                .features
                .has(Features::watched(Trigger::AfterDeath))
            {
                self.announce_deaths(Trigger::AfterDeath, side, fallen[side]);
            }
        }
        if reborn {
            for side in [first, !first] {
                self.return_reborn(fallen[side]);
            }
        }
    }

    #[inline(always)]
    fn announce_deaths(&mut self, trigger: Trigger, side: Side, fallen: Fallen) {
        if self.state.rows[side].lane(Lane::watching(trigger)) != 0 {
            for slot in fallen.slots(fallen.dead) {
                self.announce(trigger, Cue::about(slot));
            }
        }
    }

    /// How many times a side's death abilities run. Repeaters do not stack: the best one counts.
    #[inline(always)]
    pub(super) fn death_runs(&self, side: Side) -> u16 {
        let mut repeats = 0;
        if self.state.features.has(Features::REPEATS_DEATHS) {
            let row = &self.state.rows[side];
            for position in Positions(row.lane(Lane::Multiplier)) {
                for effect in self.effects_of(row.order.at(position)) {
                    if let Op::RepeatDeaths(more) = effect.op {
                        repeats = more.max(repeats);
                    }
                }
            }
        }
        1 + u16::from(repeats)
    }

    #[inline(never)]
    fn return_reborn(&mut self, fallen: Fallen) {
        for slot in fallen.slots(fallen.mourned) {
            let unit = &self.state.units[slot];
            if unit.traits.has_keyword(Keywords::REBORN) {
                let spawn = Spawn {
                    reborn: true,
                    ..Spawn::of(unit.kind)
                };
                self.summon(&spawn, slot, 0..1);
                self.resolve();
            }
        }
    }
}
