//! What can keep an ability that has heard its trigger from running.

use sim_core::{Observer, RandomSource};

use super::{Context, Fight};
use crate::Event;
use crate::battle::board::mask::bit;
use crate::ir::{Ability, Guards, Value};

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// Tests an ability's guards, and counts this trigger against those that count.
    #[inline(always)]
    pub(super) fn may_run(
        &mut self,
        ability: &Ability,
        context: Context,
        tests_neighbours: bool,
    ) -> bool {
        !ability.is_conditional
            || ability.test.admits(self.state.unit(context.subject).traits)
                && ability.guards.as_deref().is_none_or(|guards| {
                    self.passes_guards(guards, ability, context, tests_neighbours)
                })
    }

    #[inline]
    pub(super) fn is_in_range(&self, guards: &Guards, context: Context) -> bool {
        !guards.neighbours_only || self.is_beside_subject(context)
    }

    #[inline(never)]
    fn is_beside_subject(&self, context: Context) -> bool {
        context.owner.slot().is_ok_and(|owner| {
            let position = self.state.rows[owner.side()].order.find(owner);
            self.state.beside(context.subject) & bit(position) != 0
        })
    }

    #[inline(never)]
    fn passes_guards(
        &mut self,
        guards: &Guards,
        ability: &Ability,
        context: Context,
        tests_neighbours: bool,
    ) -> bool {
        if tests_neighbours && !self.is_in_range(guards, context)
            || !self.spend_fuel(ability.cost - 1)
        {
            return false;
        }
        if !guards.checks.is_empty() {
            let reader = self.reader(context);
            if !reader.passes_checks(&guards.checks, reader.candidate(context.subject)) {
                return false;
            }
        }
        self.reader(context).is_ready(guards) && self.passes_counts(guards, ability, context)
    }

    /// The guards that count or draw, and so come last.
    #[inline(never)]
    fn passes_counts(&mut self, guards: &Guards, ability: &Ability, context: Context) -> bool {
        if let Some((every, number)) = &guards.every {
            let left = self.count_in(context, *number, every, |left, every| {
                if left > 0 { left - 1 } else { every.max(1) - 1 }
            });
            if left > 0 {
                return false;
            }
        }
        if guards.chance.is_some_and(|percent| !self.happens(percent)) {
            return false;
        }
        if let Some((charges, number)) = &guards.charges {
            let used = self.count_in(context, *number, charges, |used, _| used + 1);
            if context.owner.is_hero() && matches!(*charges, Value::Fixed(most) if used >= most) {
                let side = context.owner.side();
                (self.state).note_last_charge(self.program, side, context.holder, ability);
            }
        }
        true
    }

    /// Moves on the count that a guard keeps in one of its holder's numbers, and returns it.
    fn count_in(
        &mut self,
        context: Context,
        number: u8,
        limit: &Value,
        next: impl Fn(i32, i32) -> i32,
    ) -> i32 {
        let reader = self.reader(context);
        let count = next(reader.number(number), reader.value(limit));
        self.set_number(context, number, count);
        count
    }

    pub(super) fn happens(&mut self, percent: u32) -> bool {
        self.chance.choose_weighted(&[percent, 100 - percent]) == 0
    }
}
