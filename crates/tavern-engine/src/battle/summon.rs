//! Summons, and the copies that some minions make of them.

use std::ops::Range;

use sim_core::{Observer, RandomSource, Side};

use super::fight::Fight;
use super::row::{Positions, Slot};
use super::select::Selection;
use super::stack::{Cue, Task};
use super::state::Unit;
use crate::cards::Trigger;
use crate::program::{Features, Lane, Op, Source, Spawn, Traits};
use crate::{Event, Keywords, MAX_MINIONS};

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// Summons for `owner`, one minion for each of `numbers`, while there is room.
    #[inline(never)]
    pub(super) fn summon(&mut self, spawn: &Spawn, owner: Slot, mut numbers: Range<u8>) {
        let side = if spawn.for_enemy {
            !owner.side()
        } else {
            owner.side()
        };
        while let Some(number) = numbers.next()
            && !self.state.rows[side].is_full()
            && let Some(unit) = self.fresh_unit(spawn, owner, number)
        {
            let position = self.make_room(side, owner);
            let newcomer = self.state.insert(self.program, side, position, unit);
            self.welcome(newcomer, position, spawn.attack_now);
            let attack_now = spawn.attack_now;
            if self.state.features.has(Features::LOUD_SUMMONS) {
                let (spawn, from, to) = (*spawn, numbers.start, numbers.end);
                self.push(Task::Summon {
                    spawn,
                    owner,
                    from,
                    to,
                });
                if !spawn.for_enemy {
                    self.push(Task::Copy {
                        original: newcomer,
                        copies: None,
                        attack_now,
                    });
                }
                return self.defer(Trigger::Summon, Cue::about(newcomer));
            }
            self.announce_quietly(Trigger::Summon, Cue::about(newcomer));
            if self.state.features.has(Features::COPIES_SUMMONS)
                && self.state.rows[side].lane(Lane::Multiplier) != 0
                && !spawn.for_enemy
            {
                self.copy(newcomer, None, attack_now);
            }
        }
    }

    /// Adds copies of a newcomer, as it now stands, to its right: `copies`, or as many as are due.
    #[inline(never)]
    pub(super) fn copy(&mut self, original: Slot, copies: Option<u8>, attack_now: bool) {
        let side = original.side();
        let mut left = copies.unwrap_or_else(|| self.copies_due(original));
        while left > 0 && !self.state.rows[side].is_full() {
            left -= 1;
            let position = self.state.rows[side].order.find(original) + 1;
            if self.rules.summons_keep_order {
                self.markers[side].insert_at(position);
            }
            let copy = self
                .state
                .insert(self.program, side, position, self.state.units[original]);
            let attachments = self.state.attachments[original];
            self.state
                .set_attachments(self.program, side, position, attachments);
            self.welcome(copy, position, attack_now);
            if self.state.features.has(Features::LOUD_SUMMONS) {
                self.push(Task::Copy {
                    original,
                    copies: Some(left),
                    attack_now,
                });
                return self.defer(Trigger::Summon, Cue::about(copy));
            }
            self.announce_quietly(Trigger::Summon, Cue::about(copy));
        }
    }

    /// Copiers multiply. A newcomer does not copy itself.
    #[inline(always)]
    fn copies_due(&self, newcomer: Slot) -> u8 {
        let row = &self.state.rows[newcomer.side()];
        let mut copiers = row.lane(Lane::Multiplier) & !row.mask_of(newcomer);
        if !self.rules.dying_copy_summons {
            copiers &= !row.dying;
        }
        let mut total = 1;
        for position in Positions(copiers) {
            for effect in self.effects_of(row.order.at(position)) {
                if let Op::CopySummons(copies) = effect.op {
                    total = (total * (usize::from(copies) + 1)).min(MAX_MINIONS);
                }
            }
        }
        total as u8 - 1
    }

    /// Minion `number` of a summon, unless its source has run dry.
    #[inline(always)]
    fn fresh_unit(&mut self, spawn: &Spawn, owner: Slot, number: u8) -> Option<Unit> {
        let kind = match spawn.source {
            Source::Kind(kind) => kind,
            Source::Memory(memory) => {
                let graves = &self.state.graves[usize::from(memory)][owner.side()];
                (number < graves.len).then_some(graves.kinds[usize::from(number % 8)])?
            }
            Source::Pool { number, other_name } => {
                self.draw_from_pool(number, other_name, owner)?
            }
        };
        let mut unit = self.program.kind(kind | u16::from(spawn.golden)).unit;
        unit.traits |= Traits::of(spawn.gain);
        if spawn.reborn {
            unit.traits = unit.traits.without(Traits::of(Keywords::REBORN));
            unit.health = 1;
        }
        Some(unit)
    }

    #[inline(never)]
    fn draw_from_pool(&mut self, number: u16, other_name: bool, owner: Slot) -> Option<u16> {
        let pool = &self.program.pools[usize::from(number)];
        let own_card = self.state.units[owner].kind & !1;
        let left_out = other_name
            .then(|| pool.binary_search(&own_card).ok())
            .flatten();
        let choices = pool.len() - usize::from(left_out.is_some());
        let choice = (choices > 0).then(|| self.chance.choose(choices as u32) as usize)?;
        Some(pool[choice + usize::from(left_out.is_some_and(|at| choice >= at))])
    }

    /// Where `owner`'s next summon goes: just right of the living, just left of a dead one's
    /// marker, and otherwise at the right end, past any markers.
    #[inline(always)]
    fn make_room(&mut self, side: Side, owner: Slot) -> u8 {
        let (row, markers) = (&self.state.rows[side], &mut self.markers[side]);
        if owner.is_hero() | (owner.side() != side) {
            row.len
        } else if let Some(position) = row.position_of(owner) {
            markers.insert_at(position + 1);
            position + 1
        } else {
            let marker = markers.find(owner);
            let position = markers.gap(marker);
            markers.insert_before(marker);
            position
        }
    }

    /// All that follows from a minion's arrival, short of the abilities that answer it.
    #[inline(always)]
    fn welcome(&mut self, newcomer: Slot, position: u8, attack_now: bool) {
        let side = newcomer.side();
        let row = &mut self.state.rows[side];
        row.cursor += u8::from(self.rules.cursor_follows & (position < row.cursor));
        let is_source = row.lane(Lane::Aura) >> (position % 8) & 1 == 1;
        self.emit(Event::Summoned {
            side,
            position: position.into(),
            minion: self.fighter(newcomer),
        });
        if self.state.features.has(Features::AURA) {
            let stale = self.state.stale_auras(side, true, is_source);
            self.refresh_auras(stale | Selection::one(side, position));
        }
        if attack_now {
            self.rush(newcomer);
        }
    }

    /// Tells a minion to attack once the death phase is over.
    pub(super) fn rush(&mut self, slot: Slot) {
        if !self.state.agenda.rush(slot) {
            self.give_up();
        }
    }
}
