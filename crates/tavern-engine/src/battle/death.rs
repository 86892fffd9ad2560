//! The death phase.

use std::hint::select_unpredictable;

use sim_core::{Observer, RandomSource, Side};

use super::fight::Fight;
use super::row::{Fallen, Positions};
use super::stack::Cue;
use crate::cards::Trigger;
use crate::program::{Features, Lane, Op, Spawn, Traits};
use crate::{Event, Keywords};

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    #[inline(always)]
    pub(super) fn anyone_is_dying(&self) -> bool {
        self.state.rows[Side::First].dying | self.state.rows[Side::Second].dying != 0
    }

    /// Removes the dying and runs what follows, until nobody is dying. `active` has just acted.
    #[inline(never)]
    pub(super) fn resolve_deaths(&mut self, active: Side) {
        loop {
            let slots = self.remove_dying(Side::First) | self.remove_dying(Side::Second);
            if self.state.agenda.has_attacks() {
                self.state.agenda.forget(slots);
            }
            let traits = self.fallen[Side::First].traits | self.fallen[Side::Second].traits;
            if traits.has(self.state.alerts.mourned) {
                self.mourn(traits, active);
            }
            // The dead kept their slots until now, for their abilities to read.
            self.state.taken &= !slots;
            if !self.anyone_is_dying() || !self.burn() {
                return;
            }
        }
    }

    /// Takes this round's dead off a row, and returns a bit for each of their slots.
    #[inline(always)]
    fn remove_dying(&mut self, side: Side) -> u32 {
        let row = &mut self.state.rows[side];
        let mut dead = row.dying;
        if !self.rules.deaths_together {
            dead &= dead.wrapping_neg();
        }
        // Any still dying are right of the one that leaves.
        row.dying = (row.dying ^ dead) >> 1;
        self.fallen[side] = Fallen::new(row.order, dead);
        let mut slots = 0;
        for marker in Positions(dead) {
            let fallen = &mut self.fallen[side];
            let slot = fallen.order.at(marker);
            let traits = self.state.units[slot].traits;
            slots |= slot.bit();
            fallen.traits |= traits;
            let row = &mut self.state.rows[side];
            row.remove(fallen.gap(marker), self.rules.cursor_follows);
            if traits.has(row.recorded) {
                self.state.record(self.program, side, slot);
            }
            self.emit(Event::Died {
                minion: self.id(slot),
            });
        }
        slots
    }

    /// What follows from one round's deaths. `traits` are those of all the dead.
    #[inline(always)]
    fn mourn(&mut self, traits: Traits, active: Side) {
        if traits.has(self.state.alerts.counted | Traits::AURA_SOURCE) {
            let stale = |side| self.state.stale_auras(side, self.fallen[side].traits);
            self.refresh_auras(stale(Side::First) | stale(Side::Second));
        }
        if self.state.has(Features::watched(Trigger::Death)) {
            self.announce_deaths(Trigger::Death, active);
            self.announce_deaths(Trigger::Death, !active);
        }

        let mut work = [Side::First, Side::Second]
            .map(|side| self.fallen[side].traits.has(Traits::LAST_WORDS));
        if self.state.has(Features::watched(Trigger::AfterDeath)) {
            for side in Side::BOTH {
                work[side as usize] |= self.deaths_are_watched(Trigger::AfterDeath, side);
            }
        }
        // With only one side to act, the coin would decide nothing.
        let (first, mut sides) = match work {
            [false, false] => return,
            [true, true] if self.rules.deaths_together => (self.coin(), 2),
            [true, true] => (active, 2),
            [first, _] => (select_unpredictable(first, Side::First, Side::Second), 1),
        };
        let mut side = first;
        while sides > 0 {
            self.run_death_abilities(side);
            (side, sides) = (!side, sides - 1);
        }
        if traits.has_keyword(Keywords::REBORN) {
            self.return_reborn(first);
            self.return_reborn(!first);
        }
    }

    #[inline(always)]
    fn run_death_abilities(&mut self, side: Side) {
        for marker in Positions(self.fallen[side].markers) {
            let slot = self.fallen[side].order.at(marker);
            if self.state.units[slot]
                .traits
                .has(Traits::own(Trigger::Death))
            {
                let cue = Cue {
                    marker,
                    ..Cue::about(slot)
                };
                self.run_own_abilities(Trigger::Death, cue, self.death_runs(side));
            }
        }
        self.announce_deaths(Trigger::AfterDeath, side);
    }

    #[inline(always)]
    fn deaths_are_watched(&self, trigger: Trigger, side: Side) -> bool {
        self.state.rows[side].lane(Lane::watching(trigger)) != 0 && self.fallen[side].markers != 0
    }

    #[inline(always)]
    fn announce_deaths(&mut self, trigger: Trigger, side: Side) {
        if self.deaths_are_watched(trigger, side) {
            for marker in Positions(self.fallen[side].markers) {
                self.announce_to_watchers(trigger, self.fallen[side].order.at(marker));
            }
        }
    }

    /// How many times a side's death abilities run. Repeaters do not stack: the best one counts.
    #[inline(always)]
    pub(super) fn death_runs(&self, side: Side) -> u16 {
        let mut repeats = 0;
        if self.state.has(Features::REPEATS_DEATHS) {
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
    fn return_reborn(&mut self, side: Side) {
        for marker in Positions(self.fallen[side].markers) {
            let slot = self.fallen[side].order.at(marker);
            let unit = &self.state.units[slot];
            if unit.traits.has_keyword(Keywords::REBORN) {
                let spawn = Spawn {
                    reborn: true,
                    ..Spawn::of(unit.kind)
                };
                self.summon(&spawn, slot, marker, 0, 1);
                self.resolve();
            }
        }
    }
}
