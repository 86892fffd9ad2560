//! Summons, and the copies that some minions make of them.

use std::ops::Range;

use sim_core::{Observer, RandomSource, Side};

use super::fight::Fight;
use super::mask::{NOWHERE, Positions};
use super::slot::Slot;
use super::stack::{Cue, Task};
use crate::cards::Trigger;
use crate::program::{Features, Kind, Lane, MAX_MEMORIES, Op, Source, Spawn, Traits};
use crate::{Event, Keywords, MAX_MINIONS};

impl<'a, R: RandomSource, O: Observer<Event>> Fight<'a, R, O> {
    /// Summons minions number `from..to` of a spawn, while there is room. `marker` is the one that
    /// `owner` left, or [`NOWHERE`] if it lives.
    #[inline(never)]
    pub(super) fn summon(&mut self, spawn: &Spawn, owner: Slot, marker: u8, from: u8, to: u8) {
        let side = if spawn.for_enemy {
            !owner.side()
        } else {
            owner.side()
        };
        self.summon_to::<false>(side, spawn, owner, marker, from..to);
    }

    /// As [`summon`](Self::summon), for the commonest case: the plain tokens of a dead minion. It
    /// also resolves what they set off.
    #[inline(always)]
    pub(super) fn hatch(&mut self, spawn: &Spawn, side: Side, owner: Slot, marker: u8, count: u8) {
        if self.summon_to::<true>(side, spawn, owner, marker, 0..count) {
            self.resolve();
        }
    }

    /// Returns whether it left work on the event stack. `HATCHING` promises a plain spawn and a
    /// dead owner, which lets the compiler drop the tests for anything else.
    #[inline(always)]
    fn summon_to<const HATCHING: bool>(
        &mut self,
        side: Side,
        spawn: &Spawn,
        owner: Slot,
        marker: u8,
        numbers: Range<u8>,
    ) -> bool {
        for number in numbers.clone() {
            let Some(kind) = self.next_kind(spawn, side, owner, number) else {
                break;
            };
            let position = if HATCHING {
                self.fallen[side].insert_before(marker)
            } else {
                self.make_room(spawn, side, owner, marker)
            };
            let newcomer = (self.state).insert(
                side,
                position,
                &kind.unit,
                kind.lanes,
                &kind.abilities.alerts,
                &self.fallen[side],
            );
            if !(HATCHING || spawn.is_plain()) || kind.unit.health <= 0 {
                self.alter(spawn, newcomer, position);
            }
            if self.arrive(side, position, newcomer) && !self.greet(spawn, newcomer, position) {
                self.defer_greeting(spawn, newcomer, owner, marker, number + 1..numbers.end);
                return true;
            }
        }
        false
    }

    /// Reports a newcomer, and returns whether other minions may take notice of it.
    #[inline(always)]
    fn arrive(&mut self, side: Side, position: u8, newcomer: Slot) -> bool {
        self.emit(Event::Summoned {
            side,
            position: position.into(),
            minion: self.fighter(newcomer),
        });
        self.state.rows[side].has_any([Lane::Aura, Lane::Multiplier, Lane::WatchesSummons])
            || self
                .state
                .has(Features::AURA_ACROSS | Features::AURA_OF_HERO)
            || self.state.units[newcomer]
                .traits
                .has(self.state.alerts.counted)
    }

    /// Gives a newcomer its auras, then runs the answers to it and makes its copies. Returns
    /// `false` after the auras if the rest needs the event stack.
    #[inline(never)]
    fn greet(&mut self, spawn: &Spawn, newcomer: Slot, position: u8) -> bool {
        let side = newcomer.side();
        self.settle_auras(side, position, newcomer);
        if self.state.has(Features::LOUD_SUMMONS) {
            return false;
        }
        self.announce_to_watchers::<false>(Trigger::Summon, newcomer);
        if self.state.has(Features::COPIES_SUMMONS)
            && self.state.rows[side].lane(Lane::Multiplier) != 0
            && !spawn.for_enemy
        {
            self.copy(newcomer, None, spawn.attack_now);
        }
        true
    }

    /// Puts on the stack the answers to a newcomer, then its copies, then the rest of its spawn.
    #[cold]
    fn defer_greeting(
        &mut self,
        spawn: &Spawn,
        newcomer: Slot,
        owner: Slot,
        marker: u8,
        rest: Range<u8>,
    ) {
        self.push(Task::Summon {
            spawn: *spawn,
            owner,
            marker,
            from: rest.start,
            to: rest.end,
        });
        if !spawn.for_enemy {
            self.push(Task::Copy {
                original: newcomer,
                copies: None,
                attack_now: spawn.attack_now,
            });
        }
        self.defer(Trigger::Summon, Cue::about(newcomer));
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
            let copy = self.state.place(
                self.program,
                side,
                position,
                &unit,
                attachments,
                &self.fallen[side],
            );
            if attack_now {
                self.rush(copy);
            }
            if !self.arrive(side, position, copy) {
                continue;
            }
            self.settle_auras(side, position, copy);
            if self.state.has(Features::LOUD_SUMMONS) {
                self.push(Task::Copy {
                    original,
                    copies: Some(left),
                    attack_now,
                });
                return self.defer(Trigger::Summon, Cue::about(copy));
            }
            self.announce_to_watchers::<false>(Trigger::Summon, copy);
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

    /// Minion `number` of a spawn, unless `side` is full or the spawn's source has run dry.
    #[inline(always)]
    fn next_kind(
        &mut self,
        spawn: &Spawn,
        side: Side,
        owner: Slot,
        number: u8,
    ) -> Option<&'a Kind> {
        let kind = match spawn.source {
            _ if self.state.rows[side].is_full() => return None,
            Source::Kind(kind) => kind,
            Source::Memory(memory) => {
                let graves = &self.state.graves[usize::from(memory) % MAX_MEMORIES][owner.side()];
                *graves
                    .kinds
                    .get(usize::from(number))
                    .filter(|_| number < graves.len)?
            }
            Source::Pool { number, other_name } => {
                self.draw_from_pool(number, other_name, owner)?
            }
        };
        Some(self.program.kind(kind | u16::from(spawn.golden)))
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
            fallen.insert_before(marker)
        } else if let Some(position) = row.position_of(owner) {
            fallen.insert_at(position + 1);
            position + 1
        } else {
            row.len
        }
    }

    /// Tells a minion to attack once the death phase is over.
    pub(super) fn rush(&mut self, slot: Slot) {
        if !self.state.agenda.rush(slot) {
            self.give_up();
        }
    }
}
