//! Answers that wait on the event stack.

use sim_core::{Observer, RandomSource, Side};

use super::answer::runs_of;
use super::custom::CustomEffect;
use super::{Context, Fight, Listeners};
use crate::Event;
use crate::battle::board::mask::Positions;
use crate::battle::board::{Slot, Who};
use crate::battle::state::Attached;
use crate::cards::Trigger;
use crate::ir::{Ability, Hook, KindId, Relation};

/// Work that waits on the event stack.
#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    /// Runs ability `number` of a kind `runs` times. Its guards are tested before the first.
    Run {
        kind: KindId,
        number: u8,
        begun: bool,
        runs: u16,
        context: Context,
    },
    /// Does what a custom action asked for.
    Custom { owner: Who, effect: CustomEffect },
}

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// Puts the answers to a trigger on the event stack, to run in the usual order.
    #[inline]
    pub(in crate::battle) fn defer(&mut self, trigger: Trigger, context: Context) {
        if self.may_be_answered(trigger, context.subject) {
            self.defer_answers(trigger.into(), context);
        }
    }

    #[inline(never)]
    pub(in crate::battle) fn defer_answers(&mut self, hook: Hook, context: Context) {
        let side = context.subject.side();
        // The stack runs these last to first.
        if self.state.alerts.watched_across & hook.trigger.bit() != 0 {
            self.defer_side(!side, self.watchers(hook.trigger, !side), hook, context);
        }
        self.defer_side(
            side,
            self.listeners(hook.trigger, context.subject),
            hook,
            context,
        );
    }

    #[inline(always)]
    fn defer_side(&mut self, side: Side, listeners: Listeners, hook: Hook, context: Context) {
        for position in Positions(listeners.mask).rev() {
            self.defer_abilities(listeners.order.at(position), hook, context, 1);
        }
        if self.hero_listens(hook.trigger, side) {
            self.defer_abilities(Slot::hero(side), hook, context, 1);
        }
    }

    /// Puts one unit's answers to a hook on the event stack, each to run `runs` times over.
    #[inline(always)]
    pub(in crate::battle) fn defer_abilities(
        &mut self,
        owner: Slot,
        hook: Hook,
        context: Context,
        runs: u16,
    ) {
        let context = context.owned_by(owner);
        if self.state.units[owner].attached > 0 {
            self.defer_attachments(owner, hook, context, runs);
        }
        let card = self.state.units[owner].kind;
        if !owner.is_hero() && self.program.kind(card).abilities.triggers & hook.trigger.bit() != 0
        {
            self.defer_holder(card, hook, context, runs);
        }
    }

    #[inline(never)]
    fn defer_attachments(&mut self, owner: Slot, hook: Hook, context: Context, runs: u16) {
        let holders = self
            .state
            .holders_with(self.program, owner.into(), hook.trigger);
        for holder in holders.rev().filter(|&holder| holder > 0) {
            let held = self.state.holder(owner, holder);
            self.defer_stack(held, hook, Context { holder, ..context }, runs);
        }
    }

    #[inline(never)]
    fn defer_stack(
        &mut self,
        Attached { kind, count }: Attached,
        hook: Hook,
        context: Context,
        runs: u16,
    ) {
        // A stack of one ability is one task, so that a tall one does not fill the event stack.
        let (tasks, runs) = match &*self.program.kind(kind).abilities.list {
            [only] if !only.is_conditional && only.relations == Relation::ITSELF => {
                (count.min(1), runs.saturating_mul(count))
            }
            _ => (count, runs),
        };
        for _ in 0..tasks {
            if self.spend_fuel(1) {
                self.defer_holder(kind, hook, context, runs);
            }
        }
    }

    #[inline(never)]
    fn defer_holder(&mut self, kind: KindId, hook: Hook, context: Context, runs: u16) {
        let (list, relation) = (&self.program.kind(kind).abilities.list, context.relation());
        for (number, ability) in list.iter().enumerate().rev() {
            if ability.hears(hook, relation) {
                self.defer_run(ability, (kind, number as u8), context, runs);
            }
        }
    }

    #[inline(never)]
    fn defer_run(
        &mut self,
        ability: &Ability,
        (kind, number): (KindId, u8),
        context: Context,
        runs: u16,
    ) {
        if ability
            .guards
            .as_deref()
            .is_none_or(|guards| self.is_in_range(guards, context))
        {
            let runs = runs_of(ability, runs);
            self.push(Task::Run {
                kind,
                number,
                begun: false,
                runs,
                context,
            });
        }
    }

    /// Does one task. What it sets off is left on the event stack.
    #[inline(always)]
    pub(super) fn perform(&mut self, task: Task) {
        match task {
            Task::Run {
                kind,
                number,
                begun,
                runs,
                context,
            } => {
                let ability = &self.program.kind(kind).abilities.list[usize::from(number)];
                if (begun || self.may_run(ability, context, false)) && self.spend_fuel(ability.cost)
                {
                    if runs > 1 {
                        self.push(Task::Run {
                            kind,
                            number,
                            begun: true,
                            runs: runs - 1,
                            context,
                        });
                    }
                    self.run_apart(ability, context);
                }
            }
            Task::Custom { owner, effect } => self.run_custom_effect(owner, effect),
        }
    }
}
