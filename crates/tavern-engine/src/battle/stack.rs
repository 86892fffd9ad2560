//! Triggers and the event stack: finding the abilities that answer something, and running them in
//! order.
//!
//! The course of a turn calls [`announce`](Fight::announce), which runs each answer and all that it
//! sets off. Inside an ability that would recurse, so there [`defer`](Fight::defer) puts the answers
//! on the stack, unless they are all quiet and can run on the spot.

use sim_core::{Observer, RandomSource};

use super::custom::Order;
use super::fight::Fight;
use super::mask::{NOWHERE, Positions, bit};
use super::slot::Slot;
use crate::Event;
use crate::cards::{Group, Trigger};
use crate::program::{Effect, Effects, Features, Lane, Spawn, Traits};

/// Who an ability is about. A hero stands in for nobody.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(8))]
pub(super) struct Cue {
    pub(super) owner: Slot,
    pub(super) subject: Slot,
    pub(super) opponent: Slot,
    /// The marker that the owner left, if it has died, or else [`NOWHERE`].
    pub(super) marker: u8,
    pub(super) excess: i32,
}

impl Cue {
    #[inline(always)]
    pub(super) fn about(subject: Slot) -> Self {
        Self::between(subject, Slot::default())
    }

    #[inline(always)]
    pub(super) fn between(subject: Slot, opponent: Slot) -> Self {
        Self {
            owner: subject,
            subject,
            opponent,
            marker: NOWHERE,
            excess: 0,
        }
    }
}

/// Work that waits on the event stack.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(super) enum Task {
    /// Runs an effect `runs` times. Its condition is tested before the first.
    Cast {
        begun: bool,
        runs: u16,
        effect: u32,
        cue: Cue,
    },
    /// Goes on with a summon.
    Summon {
        owner: Slot,
        marker: u8,
        from: u8,
        to: u8,
        spawn: Spawn,
    },
    /// Goes on with a newcomer's copies.
    Copy {
        original: Slot,
        copies: Option<u8>,
        attack_now: bool,
    },
    /// Does what a custom action asked for.
    Order {
        owner: Slot,
        target: Slot,
        order: Order,
    },
}

impl<'a, R: RandomSource, O: Observer<Event>> Fight<'a, R, O> {
    #[inline(always)]
    pub(super) fn effects_of(&self, slot: Slot) -> Effects<'a> {
        (self.program).effects_of(self.state.units[slot].kind, self.state.attachments[slot])
    }

    /// A quick test that rules most triggers out.
    #[inline(always)]
    pub(super) fn may_be_answered(&self, trigger: Trigger, subject: Slot) -> bool {
        self.state.units[subject].traits.has(Traits::own(trigger))
            | self.state.has(Features::watched(trigger))
    }

    /// The mask of the minions that may answer `trigger` happening to `subject`.
    #[inline(always)]
    fn listeners(&self, trigger: Trigger, subject: Slot) -> u8 {
        let row = &self.state.rows[subject.side()];
        let answers_own = self.state.units[subject].traits.has(Traits::own(trigger));
        row.lane(Lane::watching(trigger)) | if answers_own { row.mask_of(subject) } else { 0 }
    }

    /// Whether `effect` is for this trigger and this subject.
    #[inline(always)]
    fn answers(&self, effect: &Effect, trigger: Trigger, cue: Cue) -> bool {
        effect.hears & Effect::hearing(trigger, cue.owner == cue.subject) != 0
            && (effect.subjects != Group::Neighbours || self.are_neighbours(cue.owner, cue.subject))
    }

    #[inline(never)]
    fn are_neighbours(&self, owner: Slot, subject: Slot) -> bool {
        let position = self.state.rows[owner.side()].order.find(owner);
        self.viewpoint(subject).beside & bit(position) != 0
    }

    #[inline(always)]
    fn condition_holds(&self, effect: &Effect, cue: Cue) -> bool {
        let (test, subject) = (&effect.condition, &self.state.units[cue.subject]);
        let fails_further = || {
            test.alive && subject.is_dying()
                || test.other_name && subject.kind / 2 == self.state.units[cue.owner].kind / 2
        };
        test.admits(subject.traits) && !(effect.is_fussy && fails_further())
    }

    /// Runs the answers to an attack, left to right, each with all that it sets off.
    #[inline(always)]
    pub(super) fn announce(&mut self, trigger: Trigger, cue: Cue) {
        if self.may_be_answered(trigger, cue.subject) {
            self.announce_attack(trigger, cue);
        }
    }

    #[inline(never)]
    fn announce_attack(&mut self, trigger: Trigger, cue: Cue) {
        let order = self.state.rows[cue.subject.side()].order;
        for position in Positions(self.listeners(trigger, cue.subject)) {
            self.answer::<true>(
                trigger,
                Cue {
                    owner: order.at(position),
                    ..cue
                },
            );
        }
    }

    /// Runs the answers to a death or a summon, left to right. Unless it is to `RESOLVE` what each
    /// sets off, they must all be quiet.
    #[inline(always)]
    pub(super) fn announce_to_watchers<const RESOLVE: bool>(
        &mut self,
        trigger: Trigger,
        subject: Slot,
    ) {
        let row = &self.state.rows[subject.side()];
        let order = row.order;
        for position in Positions(row.lane(Lane::watching(trigger))) {
            self.watch::<RESOLVE>(trigger, order.at(position), subject);
        }
    }

    /// As [`answer`](Self::answer), but with no loop for a minion with one simple ability.
    #[inline(never)]
    fn watch<const RESOLVE: bool>(&mut self, trigger: Trigger, owner: Slot, subject: Slot) {
        let cue = Cue {
            owner,
            ..Cue::about(subject)
        };
        match self.state.sole_effect(self.program, owner) {
            Some(effect) => {
                if effect.hears & Effect::hearing(trigger, owner == subject) != 0
                    && effect.condition.admits(self.state.units[subject].traits)
                {
                    self.run_effect::<RESOLVE>(effect, cue, 1);
                }
            }
            None => self.answer::<RESOLVE>(trigger, cue),
        }
    }

    /// Runs one minion's answers to a trigger.
    #[inline(never)]
    fn answer<const RESOLVE: bool>(&mut self, trigger: Trigger, cue: Cue) {
        for effect in self.effects_of(cue.owner) {
            if self.answers(effect, trigger, cue) && self.condition_holds(effect, cue) {
                self.run_effect::<RESOLVE>(effect, cue, effect.times);
            }
        }
    }

    /// Runs a minion's or a hero's abilities for something that happened to itself, each `runs`
    /// times over. The minion need not be on the board.
    #[inline(never)]
    pub(super) fn run_own_abilities(&mut self, trigger: Trigger, cue: Cue, runs: u16) {
        for effect in self.effects_of(cue.owner) {
            if effect.answers_own(trigger) && self.condition_holds(effect, cue) {
                self.run_effect::<true>(effect, cue, runs * effect.times);
            }
        }
    }

    #[inline(always)]
    pub(super) fn run_effect<const RESOLVE: bool>(&mut self, effect: &Effect, cue: Cue, runs: u16) {
        for _ in 0..runs {
            if !self.burn() {
                return;
            }
            self.apply(effect, cue);
            if RESOLVE {
                self.resolve();
            }
        }
    }

    /// Puts the answers to a trigger on the stack, to run left to right.
    #[inline(always)]
    pub(super) fn defer(&mut self, trigger: Trigger, cue: Cue) {
        if self.may_be_answered(trigger, cue.subject) {
            self.defer_answers(trigger, cue);
        }
    }

    #[inline(never)]
    fn defer_answers(&mut self, trigger: Trigger, cue: Cue) {
        let order = self.state.rows[cue.subject.side()].order;
        for position in Positions(self.listeners(trigger, cue.subject)).rev() {
            self.defer_abilities(
                trigger,
                Cue {
                    owner: order.at(position),
                    ..cue
                },
                1,
            );
        }
    }

    /// Puts one minion's answers to a trigger on the stack, each to run `runs` times over.
    #[inline(always)]
    pub(super) fn defer_abilities(&mut self, trigger: Trigger, cue: Cue, runs: u16) {
        let program = self.program;
        for code in self.state.attachments[cue.owner].codes().rev() {
            self.defer_effects(&program.attachment(code).effects, trigger, cue, runs);
        }
        let own = &program.kind(self.state.units[cue.owner].kind).abilities;
        self.defer_effects(&own.effects, trigger, cue, runs);
    }

    #[inline(always)]
    fn defer_effects(&mut self, effects: &[Effect], trigger: Trigger, cue: Cue, runs: u16) {
        for effect in effects.iter().rev() {
            if self.answers(effect, trigger, cue) {
                let (runs, effect) = (runs * effect.times, effect.id);
                self.push(Task::Cast {
                    begun: false,
                    runs,
                    effect,
                    cue,
                });
            }
        }
    }

    #[inline(always)]
    pub(super) fn perform(&mut self, task: Task) {
        match task {
            Task::Cast {
                begun,
                runs,
                effect: id,
                cue,
            } => {
                let effect = &self.program.effects[id as usize];
                if begun || self.condition_holds(effect, cue) {
                    if runs > 1 {
                        self.push(Task::Cast {
                            begun: true,
                            runs: runs - 1,
                            effect: id,
                            cue,
                        });
                    }
                    self.apply(effect, cue);
                }
            }
            Task::Summon {
                owner,
                marker,
                from,
                to,
                spawn,
            } => self.summon(&spawn, owner, marker, from, to),
            Task::Copy {
                original,
                copies,
                attack_now,
            } => self.copy(original, copies, attack_now),
            Task::Order {
                owner,
                target,
                order,
            } => self.obey(owner, target, order),
        }
    }
}
