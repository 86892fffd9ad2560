//! Summons, and the copies that some minions make of them.

use sim_core::{Observer, RandomSource, Side};

use super::fight::Fight;
use super::row::{NOWHERE, Positions, Slot};
use super::select::Selection;
use super::stack::{Cue, Task};
use crate::cards::Trigger;
use crate::program::{Features, Lane, Op, Source, Spawn, Traits};
use crate::{Event, Keywords, MAX_MINIONS};

/// The features under which an arrival may concern other minions.
const NOTICES_ARRIVALS: Features =
    Features(Features::AURA.0 | Features::watched(Trigger::Summon).0 | Features::COPIES_SUMMONS.0);

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// Summons minions number `from..to` of a spawn, while there is room. `marker` is the one that
    /// `owner` left, or [`NOWHERE`] if it lives.
    #[inline(never)]
    pub(super) fn summon(&mut self, spawn: &Spawn, owner: Slot, marker: u8, mut from: u8, to: u8) {
        let side = if spawn.for_enemy {
            !owner.side()
        } else {
            owner.side()
        };
        while from < to && !self.state.rows[side].is_full() {
            let Some(kind) = self.next_kind(spawn, owner, from) else {
                return;
            };
            from += 1;
            let kind = self.program.kind(kind | u16::from(spawn.golden));
            let position = self.make_room(spawn, side, owner, marker);
            let newcomer = (self.state).insert(
                side,
                position,
                &kind.unit,
                kind.lanes,
                &kind.abilities.alerts,
            );
            if spawn.reborn || spawn.attack_now || !spawn.gain.is_empty() || kind.unit.health <= 0 {
                self.alter(spawn, newcomer, position);
            }
            self.welcome(side, position, newcomer);
            if self.state.has(NOTICES_ARRIVALS) {
                self.settle_auras(side, position, newcomer);
                let attack_now = spawn.attack_now;
                if self.state.has(Features::LOUD_SUMMONS) {
                    self.push(Task::Summon {
                        spawn: *spawn,
                        owner,
                        marker,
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
                if self.state.rows[side].lane(Lane::WatchesSummons) != 0 {
                    self.announce_summon(newcomer);
                }
                if self.state.has(Features::COPIES_SUMMONS)
                    && self.state.rows[side].lane(Lane::Multiplier) != 0
                    && !spawn.for_enemy
                {
                    self.copy(newcomer, None, attack_now);
                }
            }
        }
    }

    /// Makes a newcomer differ from a fresh copy of its card, as its spawn says.
    #[inline(never)]
    fn alter(&mut self, spawn: &Spawn, newcomer: Slot, position: u8) {
        let unit = &mut self.state.units[newcomer];
        unit.traits |= Traits::of(spawn.gain);
        if spawn.reborn {
            unit.traits = unit.traits.without(Traits::of(Keywords::REBORN));
            unit.health = unit.health.min(1);
        }
        self.state.rows[newcomer.side()].update(position, unit);
        if spawn.attack_now {
            self.rush(newcomer);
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
                self.fallen[side].insert_at(position);
            }
            let (unit, attachments) =
                (self.state.units[original], self.state.attachments[original]);
            let copy = self
                .state
                .place(self.program, side, position, &unit, attachments);
            if attack_now {
                self.rush(copy);
            }
            self.welcome(side, position, copy);
            self.settle_auras(side, position, copy);
            if self.state.has(Features::LOUD_SUMMONS) {
                self.push(Task::Copy {
                    original,
                    copies: Some(left),
                    attack_now,
                });
                return self.defer(Trigger::Summon, Cue::about(copy));
            }
            if self.state.rows[side].lane(Lane::WatchesSummons) != 0 {
                self.announce_summon(copy);
            }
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

    /// The kind of minion `number` of a spawn, unless its source has run dry.
    #[inline(always)]
    fn next_kind(&mut self, spawn: &Spawn, owner: Slot, number: u8) -> Option<u16> {
        match spawn.source {
            Source::Kind(kind) => Some(kind),
            Source::Memory(memory) => {
                let graves = &self.state.graves[usize::from(memory)][owner.side()];
                (number < graves.len).then(|| graves.kinds[usize::from(number)])
            }
            Source::Pool { number, other_name } => self.draw_from_pool(number, other_name, owner),
        }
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
    fn make_room(&mut self, spawn: &Spawn, side: Side, owner: Slot, marker: u8) -> u8 {
        let (row, fallen) = (&self.state.rows[side], &mut self.fallen[side]);
        if marker != NOWHERE && !spawn.for_enemy {
            let position = fallen.gap(marker);
            fallen.insert_before(marker);
            position
        } else if let Some(position) = row.position_of(owner) {
            fallen.insert_at(position + 1);
            position + 1
        } else {
            row.len
        }
    }

    #[inline(always)]
    fn welcome(&mut self, side: Side, position: u8, newcomer: Slot) {
        let row = &mut self.state.rows[side];
        row.cursor += u8::from(self.rules.cursor_follows & (position < row.cursor));
        self.emit(Event::Summoned {
            side,
            position: position.into(),
            minion: self.fighter(newcomer),
        });
    }

    #[inline(always)]
    fn settle_auras(&mut self, side: Side, position: u8, newcomer: Slot) {
        let traits = self.state.units[newcomer].traits;
        if self.state.auras_reach(side) || traits.has(self.state.alerts.counted) {
            self.refresh_auras(
                self.state.stale_auras(side, traits) | Selection::one(side, position),
            );
        }
    }

    /// Tells a minion to attack once the death phase is over.
    pub(super) fn rush(&mut self, slot: Slot) {
        if !self.state.agenda.rush(slot) {
            self.give_up();
        }
    }
}
