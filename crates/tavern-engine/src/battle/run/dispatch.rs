//! Triggers: finding who answers something, and in what order.
//!
//! [`announce`](Fight::announce) runs each answer at once, with all that it sets off. Where several
//! things happen together, as the hits of an attack do, [`defer`](Fight::defer) puts their answers
//! on the event stack first.
//!
//! The subject's hero answers first, then its side from the left, then the other hero and side.

use sim_core::{Observer, RandomSource, Side};

use super::{Context, Fight};
use crate::Event;
use crate::battle::board::mask::Positions;
use crate::battle::board::{Order, Slot, Who};
use crate::cards::Trigger;
use crate::ir::{Hook, Lane, Relation};

/// Some minions of one row, as they stood at one moment.
#[derive(Clone, Copy, Default)]
pub(crate) struct Listeners {
    pub(crate) order: Order,
    pub(crate) mask: u8,
}

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// A quick test that rules most triggers out.
    #[inline]
    pub(in crate::battle) fn may_be_answered(&self, trigger: Trigger, subject: Who) -> bool {
        (self.state.unit(subject).own_triggers | self.state.alerts.watched) & trigger.bit() != 0
    }

    /// A bit for each trigger that may be answered if it is about this minion.
    #[inline]
    pub(in crate::battle) fn triggers_heard(&self, subject: Slot) -> u32 {
        self.state.units[subject].own_triggers | self.state.alerts.watched
    }

    /// Whether anyone may watch a side's minions for a trigger.
    #[inline(always)]
    pub(in crate::battle) fn is_watched(&self, trigger: Trigger, side: Side) -> bool {
        self.state.alerts.watched & trigger.bit() != 0
            && (self.watchers(trigger, side).mask != 0
                || self.hero_listens(trigger, side)
                || self.state.alerts.watched_across & trigger.bit() != 0)
    }

    /// The minions of a side that watch others for a trigger.
    #[inline]
    pub(in crate::battle) fn watchers(&self, trigger: Trigger, side: Side) -> Listeners {
        let row = &self.state.rows[side];
        Listeners {
            order: row.order,
            mask: row.lane(Lane::watching(trigger)),
        }
    }

    /// The minions of the subject's side that may answer a trigger, itself included.
    #[inline]
    pub(in crate::battle) fn listeners(&self, trigger: Trigger, subject: Who) -> Listeners {
        let mut listeners = self.watchers(trigger, subject.side());
        if let Ok(slot) = subject.slot()
            && self.state.units[slot].own_triggers & trigger.bit() != 0
        {
            listeners.mask |= self.state.rows[slot.side()].mask_of(slot);
        }
        listeners
    }

    #[inline]
    pub(super) fn hero_listens(&self, trigger: Trigger, side: Side) -> bool {
        self.state.hero_may_answer(side, trigger)
    }

    /// Runs the answers to a trigger, each with all that it sets off.
    #[inline]
    pub(in crate::battle) fn announce(&mut self, trigger: Trigger, context: Context) {
        if self.may_be_answered(trigger, context.subject) {
            self.announce_to_all(trigger.into(), context);
        }
    }

    #[inline(never)]
    pub(in crate::battle) fn announce_to_all(&mut self, hook: Hook, context: Context) {
        let listeners = self.listeners(hook.trigger, context.subject);
        self.announce_to_hero(hook, context.subject.side(), context);
        self.announce_to(listeners, hook, context);
        self.announce_to_enemies(hook, context);
    }

    /// As [`announce`](Self::announce), for a trigger that its subject answers only from its lane.
    #[inline(always)]
    pub(in crate::battle) fn announce_to_watchers(&mut self, trigger: Trigger, subject: Slot) {
        if self.state.alerts.watched & trigger.bit() != 0 {
            let (watchers, context) = (
                self.watchers(trigger, subject.side()),
                Context::about(subject),
            );
            self.announce_to_hero(trigger, subject.side(), context);
            self.announce_to(watchers, trigger, context);
            self.announce_to_enemies(trigger, context);
        }
    }

    #[inline(always)]
    pub(in crate::battle) fn announce_to_hero(
        &mut self,
        hook: impl Into<Hook>,
        side: Side,
        context: Context,
    ) {
        let hook = hook.into();
        if self.hero_listens(hook.trigger, side) {
            self.answer_with_attachments(hook, context.owned_by(Slot::hero(side)), 1);
        }
    }

    #[inline(always)]
    pub(in crate::battle) fn announce_to(
        &mut self,
        listeners: Listeners,
        hook: impl Into<Hook>,
        context: Context,
    ) {
        let hook = hook.into();
        for position in Positions(listeners.mask) {
            self.answer_on_side(listeners.order.at(position), hook, context);
        }
    }

    #[inline(always)]
    pub(in crate::battle) fn announce_to_enemies(
        &mut self,
        hook: impl Into<Hook>,
        context: Context,
    ) {
        let hook = hook.into();
        if self.state.alerts.watched_across & hook.trigger.bit() != 0 {
            self.announce_across(hook, context);
        }
    }

    #[inline(never)]
    fn announce_across(&mut self, hook: Hook, context: Context) {
        let side = !context.subject.side();
        let watchers = self.watchers(hook.trigger, side);
        self.announce_to_hero(hook, side, context);
        for position in Positions(watchers.mask) {
            let owner = watchers.order.at(position);
            self.answer(owner, hook, Relation::ENEMY, context.owned_by(owner), 1);
        }
    }
}
