//! The interpreter: which rule each operation calls, and on whom.

use sim_core::{Observer, RandomSource, Side};

use super::{Context, Fight};
use crate::Event;
use crate::battle::board::mask::Positions;
use crate::battle::board::{Found, Named, Slot, Who};
use crate::cards::{Trigger, Verb};
use crate::ir::{Args, Change, Hook, Op, Targets, Unit};

/// The most that `times` comes to, when it is read from the battle.
const MAX_TIMES: i32 = 100;

impl<'a, R: RandomSource, O: Observer<Event>> Fight<'a, R, O> {
    /// Runs an operation once. What its last part sets off is left on the event stack.
    #[inline(always)]
    pub(super) fn execute(&mut self, op: &'a Op, context: Context) {
        match op {
            Op::Summon(summon) => self.summon(summon, context),
            Op::Buff(buff) => self.buff(buff, context),
            Op::Damage {
                targets,
                amount,
                overkills,
            } => self.damage(targets, amount, *overkills, context),
            Op::Verb(verb, args) => self.execute_verb(*verb, args, context),
            _ => self.execute_rest(op, context),
        }
    }

    #[inline(never)]
    fn execute_rest(&mut self, mut op: &'a Op, context: Context) {
        loop {
            op = match op {
                Op::Summon(_) | Op::Buff(_) | Op::Damage { .. } | Op::Verb(..) => {
                    return self.execute(op, context);
                }
                Op::All(targets, ops) => return self.execute_all(targets.as_ref(), ops, context),
                Op::OneOf(ops) => &ops[self.chance.choose(ops.len() as u32) as usize],
                Op::When(condition, op) if self.amount(condition, context) != 0 => op,
                Op::Chance(percent, op) if self.happens(*percent) => op,
                Op::Work(cost, op) if self.spend_fuel(*cost) => op,
                Op::When(..) | Op::Chance(..) | Op::Work(..) => return,
                Op::Repeat(times, op) => {
                    for _ in 0..self.amount(times, context).min(MAX_TIMES) {
                        self.execute_whole(op, context);
                    }
                    return;
                }
                Op::OwnSummons(op) => {
                    let outer = std::mem::take(&mut self.scratch.registers.summoned);
                    self.execute_rest(op, context);
                    self.scratch.registers.summoned = outer;
                    return;
                }
            };
        }
    }

    /// Runs an operation with all that it sets off, which leaves the registers as it left them.
    #[inline(always)]
    pub(super) fn execute_whole(&mut self, op: &'a Op, context: Context) {
        let mut registers = self.scratch.registers;
        if !self.has_hit_a_limit() {
            self.resolving(|fight| {
                fight.nested(|fight| fight.execute_rest(op, context));
                // Abilities that answer a summon run inside it, and have picks of their own.
                registers.summoned = fight.scratch.registers.summoned;
            });
        }
        self.scratch.registers = registers;
    }

    #[inline(never)]
    fn execute_all(&mut self, targets: Option<&Targets>, ops: &'a [Op], context: Context) {
        let outer = self.scratch.registers.picked;
        if let Some(targets) = targets {
            let found = self.find_targets(targets, context);
            if found.is_empty() {
                return;
            }
            self.scratch.registers.picked = self
                .state
                .each_of(found)
                .fold(Named::default(), Named::with);
        }
        for op in ops {
            self.execute_whole(op, context);
        }
        self.scratch.registers.picked = outer;
    }

    pub(in crate::battle) fn set_summoned(&mut self, summoned: Named) {
        self.scratch.registers.summoned = summoned;
    }

    #[inline(never)]
    fn execute_verb(&mut self, verb: Verb, args: &'a Args, context: Context) {
        match verb {
            Verb::Add | Verb::Set => self.change_counters(verb == Verb::Add, args, context),
            Verb::ToHand => self.add_to_hand(args, context),
            Verb::Signal => self.each_subject(args, context, context.owner, Self::send_signal),
            Verb::Call => self.each_subject(args, context, context.subject, Self::call_script),
            _ => self.act_on_targets(verb, args, context),
        }
    }

    #[inline(never)]
    fn act_on_targets(&mut self, verb: Verb, args: &'a Args, context: Context) {
        let (owner, found) = (context.owner, self.find_targets(&args.targets, context));
        let value = |at| {
            args.values
                .get(at)
                .map(|value| self.prepare(value, context))
        };
        let (first, second) = (value(0), value(1));
        let amount = |fight: &Self, value: Option<_>, who| {
            value.map_or(0, |value| fight.amount_for(value, context, who))
        };
        match verb {
            Verb::Destroy => self.destroy(found.board, owner),
            Verb::AttackNow => self.order_attacks(owner, found.board, args.keeps_turn),
            Verb::TriggerDeath => self.set_off(Trigger::Death, found, owner),
            Verb::Trigger => self.set_off(args.trigger, found, owner),
            Verb::Custom => self.call_action(args.number, context, found.board),
            Verb::Attach => self.each_in_slot(found, owner.side(), |fight, slot| {
                let given = [first, second]
                    .map(|value| value.map(|value| fight.amount_for(value, context, slot.into())));
                fight.attach(slot, args.kind, given, args.turns);
            }),
            Verb::Detach => self.each_in_slot(found, owner.side(), |fight, slot| {
                fight.detach(slot, args.kind);
            }),
            Verb::CopyDeaths => {
                let from = self.reader(context).group(args.group, true);
                self.each_in_slot(found, owner.side(), |fight, slot| {
                    fight.copy_death_abilities(from, slot);
                });
            }
            Verb::GainTribe => self.each_in_slot(found, owner.side(), |fight, slot| {
                fight.state.units[slot].traits |= args.tribes;
            }),
            Verb::SetLevel => self.each_in_slot(found, owner.side(), |fight, slot| {
                fight.set_level(slot, amount(fight, first, slot.into()));
            }),
            Verb::Transform => {
                self.each_in_slot(found, owner.side(), |fight, slot| {
                    fight.transform(slot, args, context);
                });
            }
            Verb::Heal => self.heal(found.board, owner, |fight, who| amount(fight, first, who)),
            Verb::SetAttack => self.set_stats(
                found,
                owner.side(),
                |fight, who| amount(fight, first, who),
                Unit::set_attack,
            ),
            Verb::SetHealth => self.set_stats(
                found,
                owner.side(),
                |fight, who| amount(fight, first, who),
                Unit::set_health,
            ),
            Verb::Scale => self.buff_each(found, owner.side(), |fight, who| {
                let more = |stat: i32, factor| {
                    stat.max(0)
                        .saturating_mul(amount(fight, factor, who).max(0) - 1)
                };
                let unit = fight.state.unit(who);
                Change::stats(more(unit.attack, first), more(unit.health, second))
            }),
            Verb::Share => self.share(
                found,
                owner.side(),
                [first, second].map(|value| amount(self, value, owner)),
            ),
            Verb::HoldCount => self.state.hold_count(),
            Verb::Recount => self.state.agenda.start.held_count = None,
            Verb::Remember => self.remember(found, context),
            Verb::Discard => self.discard(found),
            Verb::Add | Verb::Set | Verb::ToHand | Verb::Signal | Verb::Call => {
                unreachable!("these find their own targets")
            }
            // These are auras, which never run. The rules look them up when they matter.
            Verb::CopySummons | Verb::RepeatDeaths | Verb::RepeatAttacks | Verb::RepeatBuffs => {}
            Verb::Armour | Verb::ShieldHits | Verb::RebornWhole => {}
        }
    }

    /// Changes what each hero or minion that was found is, which any aura may notice.
    fn each_in_slot(&mut self, found: Found, own: Side, mut change: impl FnMut(&mut Self, Slot)) {
        for slot in self
            .state
            .each_from(own, found)
            .filter_map(|who| who.slot().ok())
        {
            if !self.has_hit_a_limit() {
                change(self, slot);
            }
        }
        self.refresh_all_auras();
    }

    /// Visits each target, the owner's side first, or else `default` if the action has no targets.
    /// Each comes with the action's amount, if it has one.
    #[inline(always)]
    fn each_subject(
        &mut self,
        args: &Args,
        context: Context,
        default: Who,
        visit: impl Fn(&mut Self, u32, Context, Who, Option<i32>),
    ) {
        if args.has_targets {
            return self.each_target(args, context, visit);
        }
        let amount = args
            .values
            .first()
            .map(|value| self.amount_for(self.prepare(value, context), context, default));
        visit(self, args.number, context, default, amount);
    }

    #[inline(never)]
    fn each_target(
        &mut self,
        args: &Args,
        context: Context,
        visit: impl Fn(&mut Self, u32, Context, Who, Option<i32>),
    ) {
        let found = self.find_targets(&args.targets, context);
        let amount = args
            .values
            .first()
            .map(|value| self.prepare(value, context));
        let picked = self.scratch.registers.picked;
        for who in self.state.each_from(context.owner.side(), found) {
            let amount = amount.map(|amount| self.amount_for(amount, context, who));
            visit(self, args.number, context, who, amount);
        }
        self.scratch.registers.picked = picked;
    }

    #[inline(never)]
    fn send_signal(&mut self, number: u32, context: Context, subject: Who, amount: Option<i32>) {
        if self.may_be_answered(Trigger::Signal, subject) {
            let hook = Hook {
                trigger: Trigger::Signal,
                channel: number as u8,
            };
            let about = Context::between(subject, context.owner).carrying(amount.unwrap_or(0));
            self.nested(|fight| fight.announce_to_all(hook, about));
        }
    }

    #[inline(never)]
    fn call_script(&mut self, number: u32, context: Context, subject: Who, amount: Option<i32>) {
        let (script, amount) = (
            &self.program.scripts[number as usize],
            amount.unwrap_or(context.amount),
        );
        self.execute_whole(
            script,
            Context {
                subject,
                amount,
                ..context
            },
        );
    }

    /// Queues the targets' abilities for a trigger, as if it had happened to each.
    fn set_off(&mut self, trigger: Trigger, targets: Found, owner: Who) {
        // The stack runs these last to first.
        for side in [!owner.side(), owner.side()] {
            let order = self.state.rows[side].order;
            for position in Positions(targets.board.on(side)).rev() {
                let (slot, runs) = (order.at(position), self.own_runs(trigger, side));
                self.defer_abilities(slot, trigger.into(), Context::about(slot), runs);
            }
        }
    }
}
