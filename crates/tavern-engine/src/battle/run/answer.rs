//! Running one unit's answers to a trigger, at once.
//!
//! Loops here are short, and have a call for their body. With the body in place, the compiler
//! prepares for all of its branches before the first round, which costs more than the call.

use sim_core::{Observer, RandomSource, Side};

use super::{Context, Fight};
use crate::battle::board::Slot;
use crate::battle::board::mask::Bits;
use crate::battle::state::Attached;
use crate::cards::Trigger;
use crate::ir::{Ability, Hook, Relation};
use crate::{Event, HeroPowerId};

impl<'a, R: RandomSource, O: Observer<Event>> Fight<'a, R, O> {
    /// Runs the abilities of a minion on the subject's side that answer a hook.
    #[inline(never)]
    pub(in crate::battle) fn answer_on_side(&mut self, owner: Slot, hook: Hook, context: Context) {
        let relation = if context.subject == owner.into() {
            Relation::ITSELF
        } else {
            Relation::FRIEND
        };
        self.answer(owner, hook, relation, context.owned_by(owner), 1);
    }

    /// Runs a minion's abilities for something that happened to itself, each `runs` times over. It
    /// need not be on the board.
    #[inline(always)]
    pub(in crate::battle) fn answer_own(
        &mut self,
        owner: Slot,
        hook: Hook,
        context: Context,
        runs: u16,
    ) {
        self.answer(owner, hook, Relation::ITSELF, context, runs);
    }

    #[inline(always)]
    pub(super) fn answer(
        &mut self,
        owner: Slot,
        hook: Hook,
        relation: Relation,
        context: Context,
        runs: u16,
    ) {
        let unit = &self.state.units[owner];
        if unit.attached > 0 {
            return self.answer_with_attachments(hook, context, runs);
        }
        match &*self.program.kind(unit.kind).abilities.list {
            [only] if only.hears(hook, relation) => self.run_if_allowed(only, context, runs),
            [_] => {}
            list => self.answer_with_each(list, hook, relation, context, runs),
        }
    }

    /// Runs the abilities of any owner that answer a hook: its card's, and then its attachments'.
    #[inline(never)]
    pub(in crate::battle) fn answer_with_attachments(
        &mut self,
        hook: Hook,
        context: Context,
        runs: u16,
    ) {
        let mut holders = self
            .state
            .holders_with(self.program, context.owner, hook.trigger);
        if holders.are_several() {
            self.answer_with_holders(holders, hook, context, runs);
        } else if let Some(holder) = holders.next() {
            let (unit, attached) = self.state.unit_with_attachments(context.owner);
            let held = Attached::holder(unit.kind, attached, holder);
            self.answer_with_holder(held, hook, Context { holder, ..context }, runs);
        }
    }

    #[inline(never)]
    fn answer_with_holders(&mut self, holders: Bits, hook: Hook, context: Context, runs: u16) {
        // What is attached from here on does not answer.
        let (unit, &attached) = self.state.unit_with_attachments(context.owner);
        let card = unit.kind;
        for holder in holders {
            let held = Attached::holder(card, &attached, holder);
            self.answer_with_holder(held, hook, Context { holder, ..context }, runs);
        }
    }

    /// Runs the abilities of one card, attachment or passive that answer a hook.
    #[inline(never)]
    pub(in crate::battle) fn answer_with_holder(
        &mut self,
        held: Attached,
        hook: Hook,
        context: Context,
        runs: u16,
    ) {
        let list = &*self.program.kind(held.kind).abilities.list;
        if held.count != 1 {
            self.answer_with_stack(held, hook, context, runs);
        } else if self.spend_fuel(i32::from(context.holder > 0)) {
            match list {
                [only] if only.hears(hook, context.relation()) => {
                    self.run_if_allowed(only, context, runs);
                }
                [_] => {}
                _ => self.answer_with_each(list, hook, context.relation(), context, runs),
            }
        }
    }

    #[inline(never)]
    fn answer_with_stack(&mut self, held: Attached, hook: Hook, context: Context, runs: u16) {
        for _ in 0..held.count {
            self.answer_with_holder(Attached { count: 1, ..held }, hook, context, runs);
        }
    }

    #[inline(never)]
    fn answer_with_each(
        &mut self,
        list: &'a [Ability],
        hook: Hook,
        relation: Relation,
        context: Context,
        runs: u16,
    ) {
        for ability in list {
            if ability.hears(hook, relation) {
                self.run_if_allowed(ability, context, runs);
            }
        }
    }

    /// Runs an ability that has heard its hook, if its guards allow, with all that it sets off.
    #[inline(always)]
    fn run_if_allowed(&mut self, ability: &'a Ability, context: Context, runs: u16) {
        match context.subject.slot() {
            Ok(subject) if !ability.test.admits(self.state.units[subject].traits) => {}
            Ok(_) if ability.runs_at_once && runs == 1 => self.run_whole(ability, context),
            _ => self.run_with_guards(ability, context, runs),
        }
    }

    #[inline(never)]
    fn run_with_guards(&mut self, ability: &'a Ability, context: Context, runs: u16) {
        if self.may_run(ability, context, true) {
            match runs_of(ability, runs) {
                1 => self.run_whole(ability, context),
                runs => self.run_repeatedly(ability, context, runs),
            }
        }
    }

    /// Runs an ability once, with all that it sets off.
    #[inline(never)]
    fn run_whole(&mut self, ability: &'a Ability, context: Context) {
        if self.spend_fuel(ability.cost) {
            self.resolving(
                #[inline(always)]
                |fight| fight.run_once(ability, context),
            );
        }
    }

    #[inline(never)]
    fn run_repeatedly(&mut self, ability: &'a Ability, context: Context, runs: u16) {
        for _ in 0..runs {
            self.run_whole(ability, context);
        }
    }

    /// [`run_once`](Self::run_once) as a call, for the loop over the event stack.
    #[inline(never)]
    pub(super) fn run_apart(&mut self, ability: &'a Ability, context: Context) {
        self.run_once(ability, context);
    }

    #[inline(always)]
    fn run_once(&mut self, ability: &'a Ability, context: Context) {
        self.report_trigger(ability.hook.trigger, context);
        if ability.is_announced {
            self.run_and_announce(ability, context);
        } else {
            self.execute(&ability.op, context);
        }
    }

    /// Runs a death ability, and then tells those who watch for that.
    #[inline(never)]
    fn run_and_announce(&mut self, ability: &'a Ability, context: Context) {
        self.execute_whole(&ability.op, context);
        let context = Context::about(context.owner);
        self.nested(|fight| fight.announce(Trigger::DeathAbility, context));
    }

    #[inline]
    fn report_trigger(&mut self, trigger: Trigger, context: Context) {
        let side = context.owner.side();
        let passive = match context.owner.slot() {
            Ok(slot) if !slot.is_hero() => {
                return self.emit(Event::Triggered {
                    minion: self.id(slot),
                    trigger,
                });
            }
            Ok(hero) => self
                .program
                .passive_number(self.state.holder(hero, context.holder).kind),
            Err(_) => None,
        };
        if !(trigger == Trigger::Start
            && context.owner.is_hero()
            && self.is_hero_power(side, context.holder))
        {
            let passive = passive.map(|number| HeroPowerId {
                set: self.cards.tag(),
                number,
            });
            self.emit(Event::PassiveTriggered {
                side,
                passive,
                trigger,
            });
        }
    }

    /// Whether a hero's holder is the passive that [`Board::hero_power`](crate::Board::hero_power)
    /// gives.
    #[inline]
    pub(in crate::battle) fn is_hero_power(&self, side: Side, holder: u8) -> bool {
        let power = self.boards[side]
            .hero_power()
            .map(|power| self.program.passive(power.number));
        holder == 1 && power == Some(self.state.holder(Slot::hero(side), holder).kind)
    }
}

/// How often an ability runs when its owner's abilities are to run `runs` times. Watching its own
/// attack among others' is not an ability on its own attack, so that is never repeated.
#[inline]
pub(super) fn runs_of(ability: &Ability, runs: u16) -> u16 {
    if runs == 1 || ability.hook.trigger == Trigger::Attack && ability.relations != Relation::ITSELF
    {
        ability.times
    } else {
        ability.times.saturating_mul(runs)
    }
}
