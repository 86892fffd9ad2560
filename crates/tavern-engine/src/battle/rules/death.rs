//! The death phase.

use sim_core::{Observer, RandomSource, Side};

use crate::battle::board::mask::{Positions, bit};
use crate::battle::board::{Slot, Slots};
use crate::battle::run::{Context, Listeners};
use crate::battle::{Fight, State};
use crate::cards::Trigger;
use crate::ir::{Features, Relation, SummonOp, Traits, may_pass};
use crate::{Event, Keywords};

const WATCHED: u32 = Trigger::Death.bit() | Trigger::AfterDeath.bit();

/// Who left one side in a round of deaths.
#[derive(Clone, Copy)]
pub(super) enum Dead {
    Nobody,
    One(Slot),
    Several,
}

impl State {
    #[inline(never)]
    fn forget_attacks_of_the_fallen(&mut self) {
        let dead = self.fallen[Side::First].slots() | self.fallen[Side::Second].slots();
        self.agenda.forget(dead);
    }

    /// Notes how a row stands, before the minions at `markers` leave it.
    #[inline]
    pub(super) fn begin_round(&mut self, side: Side, markers: u8) {
        self.fallen[side].begin(&self.core.rows[side], markers);
    }

    /// A side's dead of this round, from the left.
    #[inline]
    fn dead_of(&self, side: Side) -> impl Iterator<Item = Slot> + use<> {
        let order = self.fallen[side].order;
        Positions(self.fallen[side].markers).map(move |marker| order.at(marker))
    }
}

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// Removes the dying and runs what follows, until nobody is dying. `active` has just acted.
    #[inline(always)]
    pub(super) fn resolve_deaths(&mut self, active: Side) {
        while self.state.anyone_is_dying() && self.spend_fuel(1) {
            self.round_of_deaths(active);
        }
    }

    #[inline(never)]
    fn round_of_deaths(&mut self, active: Side) {
        let first = self.remove_dying(Side::First);
        let second = self.remove_dying(Side::Second);
        if self.state.agenda.has_attacks() {
            self.state.forget_attacks_of_the_fallen();
        }
        self.settle_deaths(active, first, second);
    }

    #[inline(always)]
    fn remove_dying(&mut self, side: Side) -> Dead {
        let row = &mut self.state.rows[side];
        let dying = row.dying;
        if dying == 0 {
            self.state.fallen[side].clear();
            return Dead::Nobody;
        }
        let others = dying & (dying - 1);
        if others != 0 && self.rules.deaths_together {
            self.remove_several(side);
            return Dead::Several;
        }
        // Any still dying are right of the one that leaves.
        row.dying = others >> 1;
        let position = dying.trailing_zeros() as u8;
        let slot = row.order.at(position);
        self.state.begin_round(side, dying ^ others);
        self.remove_dead(side, slot, position, position);
        Dead::One(slot)
    }

    #[inline(never)]
    fn remove_several(&mut self, side: Side) {
        let dead = std::mem::take(&mut self.state.rows[side].dying);
        self.state.begin_round(side, dead);
        for marker in Positions(dead) {
            let fallen = &self.state.fallen[side];
            self.remove_dead(side, fallen.order.at(marker), marker, fallen.gap(marker));
        }
    }

    /// Takes a minion that stood at `marker` as the round began off its row, where it is now at
    /// `position`.
    #[inline(always)]
    pub(super) fn remove_dead(&mut self, side: Side, slot: Slot, marker: u8, position: u8) {
        let state = &mut *self.state;
        let traits = state.units[slot].traits;
        state.units[slot].died_at = marker + 1;
        state.fallen[side].traits |= traits;
        state.rows[side].remove(position);
        if traits.has(state.rows[side].recorded) {
            state.record_death(self.program, slot);
        }
        self.emit(Event::Died {
            minion: self.id(slot),
        });
    }

    /// All that follows from one round's deaths, once the dead have left the boards.
    #[inline(always)]
    pub(super) fn settle_deaths(&mut self, active: Side, first: Dead, second: Dead) {
        let traits = self.state.fallen[Side::First].traits | self.state.fallen[Side::Second].traits;
        self.space_may_be_new = true;
        if !traits.has(self.state.alerts.deaths) {
            return;
        }
        if traits.has(self.state.alerts.counted | Traits::AURA_SOURCE) {
            self.refresh_auras_after_deaths();
        }
        match (first, second) {
            _ if !self.rules.deaths_together => self.settle_by_side(active, traits),
            (Dead::One(dead), Dead::Nobody) | (Dead::Nobody, Dead::One(dead)) => {
                self.settle_death(dead);
                self.end_round([dead], traits);
            }
            (Dead::One(ours), Dead::One(theirs)) => self.settle_pair(ours, theirs, traits),
            _ => self.settle_several(traits),
        }
    }

    #[inline(always)]
    fn settle_death(&mut self, dead: Slot) {
        if self.is_watched(Trigger::Death, dead.side()) {
            self.settle_watched_death(dead);
        } else {
            self.run_death_abilities(dead);
        }
        self.announce_to_enemies(Trigger::Death, Context::about(dead));
        if self.is_watched(Trigger::AfterDeath, dead.side()) {
            self.announce_after_death(dead);
        }
    }

    /// Brings back those of the dead that have reborn. `traits` are all of theirs together.
    #[inline(always)]
    fn end_round(&mut self, dead: impl IntoIterator<Item = Slot>, traits: Traits) {
        if traits.has_keyword(Keywords::REBORN) {
            dead.into_iter().for_each(|slot| self.return_reborn(slot));
        }
        if self.state.has(Features::EXTRA) {
            self.state.tidy_stores();
        }
    }

    /// One death on each side.
    #[inline(never)]
    fn settle_pair(&mut self, ours: Slot, theirs: Slot, traits: Traits) {
        let ours_is_older = match self.state.is_starter(ours) & self.state.is_starter(theirs) {
            true => self.older_side() == Side::First,
            false => self.state.units[ours].id < self.state.units[theirs].id,
        };
        let (older, younger) = if ours_is_older {
            (ours, theirs)
        } else {
            (theirs, ours)
        };
        self.settle_death(older);
        self.settle_death(younger);
        self.end_round([older, younger], traits);
    }

    #[inline(never)]
    fn settle_several(&mut self, traits: Traits) {
        let dead = self.sort_dead_by_age();
        for slot in dead {
            self.settle_death(slot);
        }
        self.end_round(dead, traits);
    }

    /// The round's dead, oldest first. The older side's starting minions are the oldest, then the
    /// other side's, and then the summoned in their order of arrival.
    #[inline(never)]
    fn sort_dead_by_age(&mut self) -> Slots {
        let (older, state) = (self.older_side(), &*self.state);
        // Each is its age above its slot.
        let mut keys = [0u64; 16];
        let mut count = 0;
        for side in [older, !older] {
            for slot in state.dead_of(side) {
                let is_early = state.is_starter(slot) & (side == older);
                let key = (u64::from(state.units[slot].id) + if is_early { 0 } else { 16 }) << 8
                    | u64::from(slot.byte());
                let mut at = count;
                while at > 0 && keys[(at - 1) % 16] > key {
                    keys[at % 16] = keys[(at - 1) % 16];
                    at -= 1;
                }
                keys[at % 16] = key;
                count += 1;
            }
        }
        keys.iter()
            .take(count)
            .rfold(Slots::default(), |slots, &key| {
                slots.push_front(Slot::from_byte(key as u8))
            })
    }

    /// The side whose starting minions go first in this round. The coin for the older side is
    /// tossed the first time that it matters, and until then deaths that do not matter go first.
    #[inline]
    fn older_side(&mut self) -> Side {
        self.state.older.unwrap_or_else(|| self.settle_older_side())
    }

    #[inline(never)]
    fn settle_older_side(&mut self) -> Side {
        for side in Side::BOTH {
            let mut dead = self.state.dead_of(side);
            if !dead.any(|slot| self.state.is_starter(slot) && self.death_matters(slot)) {
                return side;
            }
        }
        let side = self.coin();
        self.state.older = Some(side);
        side
    }

    /// Whether a dead minion does something, or is of a kind whose deaths someone watches.
    #[inline]
    fn death_matters(&self, dead: Slot) -> bool {
        let traits = self.state.units[dead].traits;
        traits.has(Traits::ACTS_ON_DEATH)
            || traits.has(self.state.alerts.deaths) && self.death_is_watched(dead)
    }

    #[inline(never)]
    fn death_is_watched(&self, dead: Slot) -> bool {
        let (state, unit) = (&*self.state, &self.state.units[dead]);
        let watches = |watcher: Slot, relation| {
            let holders =
                (0..=state.units[watcher].attached).map(|holder| state.holder(watcher, holder));
            let mut abilities = holders
                .filter(|held| held.count > 0)
                .flat_map(|held| &self.program.kind(held.kind).abilities.list);
            abilities.any(|ability| {
                ability.hook.trigger.is_about_death()
                    && ability.relations.has(relation)
                    && ability.test.admits(unit.traits)
                    && ability
                        .guards
                        .as_deref()
                        .is_none_or(|guards| may_pass(&guards.checks, self.program, unit))
            })
        };
        let side_watches = |side, relation| {
            let Listeners { order, mask } = self.watchers(Trigger::Death, side);
            Positions(mask | self.watchers(Trigger::AfterDeath, side).mask)
                .any(|position| watches(order.at(position), relation))
                || state.units[Slot::hero(side)].own_triggers & WATCHED != 0
                    && watches(Slot::hero(side), relation)
        };
        side_watches(dead.side(), Relation::FRIEND)
            || state.alerts.watched_across & WATCHED != 0
                && side_watches(!dead.side(), Relation::ENEMY)
    }

    /// The hero and the friends that are older than the dead minion answer before its own abilities,
    /// and the rest after them.
    #[inline(never)]
    fn settle_watched_death(&mut self, dead: Slot) {
        let (side, context) = (dead.side(), Context::about(dead));
        let Listeners { order, mask } = self.watchers(Trigger::Death, side);
        let mut younger = mask;
        self.announce_to_hero(Trigger::Death, side, context);
        for position in Positions(mask) {
            let watcher = order.at(position);
            if self.state.units[watcher].id < self.state.units[dead].id {
                younger ^= bit(position);
                self.answer_on_side(watcher, Trigger::Death.into(), context);
            }
        }
        self.run_death_abilities(dead);
        for position in Positions(younger) {
            self.answer_on_side(order.at(position), Trigger::Death.into(), context);
        }
    }

    #[inline(never)]
    fn announce_after_death(&mut self, dead: Slot) {
        let (trigger, side, context) = (Trigger::AfterDeath, dead.side(), Context::about(dead));
        let watchers = self.watchers(trigger, side);
        if !self.rules.passives_avenge_last {
            self.announce_to_hero(trigger, side, context);
        }
        self.announce_to(watchers, trigger, context);
        if self.rules.passives_avenge_last {
            self.announce_to_hero(trigger, side, context);
        }
        self.announce_to_enemies(trigger, context);
    }

    /// The contest's order, where a side loses at most one minion in a round.
    #[inline(never)]
    fn settle_by_side(&mut self, active: Side, traits: Traits) {
        let dead = [active, !active].map(|side| self.state.dead_of(side).next());
        if self.state.alerts.watched & WATCHED != 0 {
            dead.into_iter()
                .flatten()
                .for_each(|slot| self.announce_to_watchers(Trigger::Death, slot));
        }
        for slot in dead.into_iter().flatten() {
            self.run_death_abilities(slot);
            self.announce_to_watchers(Trigger::AfterDeath, slot);
        }
        self.end_round(dead.into_iter().flatten(), traits);
    }

    #[inline(always)]
    fn run_death_abilities(&mut self, dead: Slot) {
        if self.state.units[dead].traits.has(Traits::DEATH_ABILITY) {
            let runs = self.own_runs(Trigger::Death, dead.side());
            self.answer_own(dead, Trigger::Death.into(), Context::about(dead), runs);
        }
    }

    #[inline(never)]
    fn return_reborn(&mut self, dead: Slot) {
        let unit = &self.state.units[dead];
        if unit.traits.has_keyword(Keywords::REBORN) {
            let reborn = SummonOp {
                reborn: true,
                ..SummonOp::of(unit.kind)
            };
            let newcomer = if unit.traits.has(Traits::REBORN_WHOLE) && self.is_reborn_whole(dead) {
                self.return_whole(dead, &reborn)
            } else {
                self.summon_alone(&reborn, dead)
            };
            if let Some(slot) = newcomer {
                self.announce(Trigger::Reborn, Context::between(slot, dead));
            }
        }
    }
}
