//! The death phase.

use sim_core::{BySide, Observer, RandomSource, Side};

use super::fight::Fight;
use super::mask::Positions;
use super::slot::Slot;
use super::stack::Cue;
use crate::board::Attachments;
use crate::cards::Trigger;
use crate::program::{Features, Lane, Op, Spawn, Traits};
use crate::{Event, Keywords};

/// The features under which a death may concern other minions.
const NOTICES_DEATHS: Features = Features(
    Features::AURA.0
        | Features::watched(Trigger::Death).0
        | Features::watched(Trigger::AfterDeath).0,
);

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    #[inline(always)]
    pub(super) fn anyone_is_dying(&self) -> bool {
        self.state.rows[Side::First].dying | self.state.rows[Side::Second].dying != 0
    }

    /// Removes the dying and runs what follows, until nobody is dying. `active` has just acted.
    #[inline(always)]
    pub(super) fn resolve_deaths(&mut self, active: Side) {
        while self.anyone_is_dying() && self.burn() {
            self.round_of_deaths(active);
        }
    }

    #[inline(never)]
    fn round_of_deaths(&mut self, active: Side) {
        self.remove_from(Side::First);
        self.remove_from(Side::Second);
        if self.state.agenda.has_attacks() {
            (self.state.agenda)
                .forget(self.fallen[Side::First].slots() | self.fallen[Side::Second].slots());
        }
        self.mourn(active);
    }

    #[inline(always)]
    fn remove_from(&mut self, side: Side) {
        let row = &mut self.state.rows[side];
        let mut dead = row.dying;
        if dead == 0 {
            return self.fallen[side].clear();
        }
        if !self.rules.deaths_together {
            dead &= dead.wrapping_neg();
        }
        // Any still dying are right of the one that leaves.
        row.dying = (row.dying ^ dead) >> 1;
        self.fallen[side].begin(row.order, dead);
        for marker in Positions(dead) {
            let fallen = &mut self.fallen[side];
            let slot = fallen.order.at(marker);
            fallen.traits |= self.state.units[slot].traits;
            self.state.rows[side].remove(fallen.gap(marker));
            self.state.record(self.program, side, slot);
            self.emit(Event::Died {
                minion: self.id(slot),
            });
        }
    }

    /// All that follows from one round's deaths, once the dead have left the boards.
    #[inline(always)]
    pub(super) fn mourn(&mut self, active: Side) {
        let traits = self.fallen[Side::First].traits | self.fallen[Side::Second].traits;
        let mut acts = BySide::from_fn(|side| self.fallen[side].traits.has(Traits::LAST_WORDS));
        if self.state.has(NOTICES_DEATHS) {
            if traits.has(self.state.alerts.counted | Traits::AURA_SOURCE) {
                self.refresh_auras_after_deaths();
            }
            self.announce_deaths(Trigger::Death, active);
            self.announce_deaths(Trigger::Death, !active);
            acts = BySide::from_fn(|side| {
                acts[side] | self.deaths_are_watched(Trigger::AfterDeath, side)
            });
        }

        // With only one side to act, a coin would decide nothing.
        let both = acts[Side::First] & acts[Side::Second];
        if acts[Side::First] | acts[Side::Second] {
            let first = match both {
                true if self.rules.deaths_together => self.coin(),
                true => active,
                false => Side::BOTH[usize::from(acts[Side::Second])],
            };
            if first == Side::First {
                self.run_death_abilities::<false>();
            }
            if acts[Side::Second] {
                self.run_death_abilities::<true>();
            }
            if both && first == Side::Second {
                self.run_death_abilities::<false>();
            }
            if traits.has_keyword(Keywords::REBORN) {
                self.return_reborn(first);
                self.return_reborn(!first);
            }
        }
    }

    #[inline(never)]
    fn refresh_auras_after_deaths(&mut self) {
        let stale = |side| self.state.stale_auras(side, self.fallen[side].traits);
        self.refresh_auras(stale(Side::First) | stale(Side::Second));
    }

    /// A side's death abilities, then its answers to the deaths. As in the inner loop, each side has
    /// its own copy of the code.
    #[inline(never)]
    fn run_death_abilities<const SECOND: bool>(&mut self) {
        let side = Side::BOTH[usize::from(SECOND)];
        for marker in Positions(self.fallen[side].markers) {
            let dead = self.fallen[side].order.at(marker);
            let unit = &self.state.units[dead];
            let is_plain = self.state.attachments[dead] == Attachments::default()
                && !self.state.has(Features::REPEATS_DEATHS);
            match &self.program.kind(unit.kind).hatches {
                Some((spawn, count)) if is_plain => {
                    self.emit(Event::Triggered {
                        minion: self.id(dead),
                        trigger: Trigger::Death,
                    });
                    self.hatch(spawn, side, dead, marker, *count);
                }
                _ if unit.traits.has(Traits::own(Trigger::Death)) => {
                    self.run_last_words(dead, marker);
                }
                _ => {}
            }
        }
        self.announce_deaths(Trigger::AfterDeath, side);
    }

    #[inline(never)]
    fn run_last_words(&mut self, dead: Slot, marker: u8) {
        let cue = Cue {
            marker,
            ..Cue::about(dead)
        };
        match (
            self.state.sole_effect(self.program, dead),
            self.death_runs(dead.side()),
        ) {
            (Some(effect), 1) if effect.condition.admits(self.state.units[dead].traits) => {
                self.run_effect::<true>(effect, cue, 1);
            }
            (_, runs) => self.run_own_abilities(Trigger::Death, cue, runs),
        }
    }

    #[inline(always)]
    fn deaths_are_watched(&self, trigger: Trigger, side: Side) -> bool {
        (self.state.rows[side].lane(Lane::watching(trigger)) != 0)
            & (self.fallen[side].markers != 0)
    }

    #[inline(always)]
    fn announce_deaths(&mut self, trigger: Trigger, side: Side) {
        if self.state.rows[side].lane(Lane::watching(trigger)) != 0 {
            for marker in Positions(self.fallen[side].markers) {
                let dead = self.fallen[side].order.at(marker);
                self.announce_to_watchers::<true>(trigger, dead);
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
