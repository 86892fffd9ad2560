//! Minions off the board: the hand, remembered copies, and summons that wait for space.

use sim_core::{Observer, RandomSource, Side};

use super::summon::Newcomer;
use crate::battle::Fight;
use crate::battle::board::{Found, Named, Slot, Who};
use crate::battle::run::Context;
use crate::battle::state::Zone;
use crate::board::MAX_HAND;
use crate::cards::Trigger;
use crate::ir::{Args, Blueprint, Reach, SummonOp, Unit, Value};
use crate::{Event, Limit};

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// Stores a minion off the board. Without room for it, the battle is unfinished.
    fn store(&mut self, side: Side, zone: Zone, newcomer: Newcomer<'_>) -> Option<Who> {
        let has_room = self.state.can_store(side);
        let Some(player) = self.state.player_mut(side).filter(|_| has_room) else {
            self.give_up(Limit::Stored);
            return None;
        };
        match newcomer {
            Newcomer::Fresh(kind) => player.stored.add_fresh(zone, self.program.kind(kind)),
            Newcomer::Exact(snapshot) => player.stored.add_copy(zone, snapshot),
        }
        Some(Who::stored(side, player.stored.len() - 1))
    }

    fn first_in(&self, side: Side, zone: Zone) -> Option<usize> {
        self.state.player(side)?.stored.in_zone(zone).next()
    }

    /// Puts cards in the hand while it has room. If nothing within reach reads the hand, it draws
    /// nothing, which would only multiply the exact solver's work.
    #[inline(always)]
    pub(crate) fn add_to_hand(&mut self, args: &Args, context: Context) {
        let added = match (&args.blueprint, &*args.values) {
            (Some(blueprint), [count]) if self.state.reach.has(Reach::READS_HAND) => {
                self.fill_hand(blueprint, count, context)
            }
            _ => Named::default(),
        };
        self.set_summoned(added);
    }

    #[inline(never)]
    fn fill_hand(&mut self, blueprint: &Blueprint, count: &Value, context: Context) -> Named {
        let (side, mut added) = (context.owner.side(), Named::default());
        let count = self.varying_amount(count, context, Some(context.owner));
        let has_room = |fight: &Self| {
            let held = fight
                .state
                .player(side)
                .map_or(MAX_HAND, |player| player.stored.in_zone(Zone::Hand).count());
            held < MAX_HAND && !fight.has_hit_a_limit()
        };
        self.each_newcomer(
            blueprint,
            count.min(MAX_HAND as i32),
            context,
            has_room,
            |fight, newcomer, _| {
                if let Some(card) = fight.store(side, Zone::Hand, newcomer) {
                    added = added.with(card);
                    fight.resolving(|fight| fight.defer(Trigger::Get, Context::about(card)));
                }
            },
        );
        added
    }

    /// The holder that the ability is on keeps a copy of each minion, as it is now.
    pub(crate) fn remember(&mut self, minions: Found, context: Context) {
        let Ok(owner) = context.owner.slot() else {
            return;
        };
        for who in self.state.each_from(owner.side(), minions) {
            let zone = Zone::Remembered(owner, context.holder);
            self.store(
                owner.side(),
                zone,
                Newcomer::Exact(&self.state.snapshot(who, zone)),
            );
        }
    }

    pub(crate) fn discard(&mut self, minions: Found) {
        for who in minions.off_board() {
            if let Err(index) = who.slot() {
                self.state.stored_mut(who.side(), index).zone = Zone::Gone;
            }
        }
    }

    /// Keeps a summon that has no room, as `unit`, until there is some.
    #[cold]
    pub(super) fn wait_for_space(&mut self, side: Side, newcomer: Newcomer<'_>, unit: Unit) {
        if let Some(Err(index)) = self.store(side, Zone::Waiting, newcomer).map(Who::slot) {
            self.state.stored_mut(side, index).unit = unit;
        }
        self.state.alerts.await_space();
    }

    pub(super) fn has_waiting_summons(&self, side: Side) -> bool {
        self.first_in(side, Zone::Waiting).is_some()
    }

    /// Brings the summons that wait to the right end, in order, while there is room.
    pub(super) fn summon_the_waiting(&mut self, side: Side) {
        while let Some(index) = self
            .first_in(side, Zone::Waiting)
            .filter(|_| !self.state.rows[side].is_full())
        {
            let snapshot = self.state.stored(side)[index];
            self.state.stored_mut(side, index).zone = Zone::Gone;
            let (slot, position) = self.land(
                &snapshot.unit,
                Newcomer::Exact(&snapshot),
                Slot::hero(side),
                true,
            );
            if self.arrive(side, position, slot) {
                self.answer_and_copy(slot, position, &SummonOp::of(snapshot.unit.kind));
            }
        }
    }
}
