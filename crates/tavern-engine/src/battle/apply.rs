//! What each action does.

use sim_core::{Observer, RandomSource};

use super::fight::Fight;
use super::selection::Selection;
use super::slot::Slot;
use super::stack::Cue;
use crate::cards::{Group, Trigger};
use crate::program::{Change, Effect, Features, Op, Selector, Shortcut, Traits};
use crate::{Event, MAX_MINIONS};

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// Runs an effect once. What it sets off is left on the event stack.
    #[inline(always)]
    pub(super) fn apply(&mut self, effect: &Effect, cue: Cue) {
        if !cue.owner.is_hero() {
            self.emit(Event::Triggered {
                minion: self.id(cue.owner),
                trigger: effect.trigger,
            });
        }
        match &effect.shortcut {
            Shortcut::Summon(spawn, count) => self.summon(spawn, cue.owner, cue.marker, 0, *count),
            Shortcut::Strengthen(change, on_subject) if !self.state.has(Features::AURA_TOUCHY) => {
                self.strengthen(if *on_subject { cue.subject } else { cue.owner }, change);
            }
            Shortcut::Rally(change) if !self.state.has(Features::AURA_TOUCHY) => {
                self.rally(&effect.selector, cue.owner, change);
            }
            Shortcut::Snipe(amount) => self.snipe(cue.owner, *amount),
            _ => self.apply_in_full(effect, cue),
        }
    }

    #[inline(never)]
    fn apply_in_full(&mut self, effect: &Effect, cue: Cue) {
        if let Op::Summon(spawn, count) = &effect.op {
            let count = self.amount(count, cue).clamp(0, MAX_MINIONS as i32);
            return self.summon(spawn, cue.owner, cue.marker, 0, count as u8);
        }
        let targets = self.select(&effect.selector, cue);
        match effect.op {
            Op::Buff(ref attack, ref health, gain, lose) => {
                let (attack, health) = (self.amount(attack, cue), self.amount(health, cue));
                self.buff(
                    targets,
                    Change {
                        attack,
                        health,
                        gain,
                        lose,
                    },
                );
            }
            Op::Damage {
                ref amount,
                overkills,
            } => {
                self.deal_damage(cue.owner, targets, self.amount(amount, cue), overkills);
            }
            Op::Destroy => self.destroy(targets),
            Op::AttackNow => {
                for (side, position) in targets {
                    self.rush(self.state.rows[side].order.at(position));
                }
            }
            Op::TriggerDeath => {
                for slot in self.slots_reversed(targets) {
                    let runs = self.death_runs(slot.side());
                    self.defer_abilities(Trigger::Death, Cue::about(slot), runs);
                }
            }
            Op::Attach(code) => self.attach(targets, code),
            Op::Custom(number) => self.call_action(number, cue, targets),
            Op::Summon(..) | Op::CopySummons(_) | Op::RepeatDeaths(_) => {}
        }
    }

    /// Gives a gentle buff to a minion on the board.
    #[inline(always)]
    fn strengthen(&mut self, slot: Slot, change: &Change) {
        let unit = &mut self.state.units[slot];
        if unit.strengthen(change) {
            let row = &mut self.state.rows[slot.side()];
            row.update(row.order.find(slot), unit);
        }
        self.emit(Event::Changed {
            minion: self.fighter(slot),
        });
    }

    #[inline(never)]
    fn rally(&mut self, selector: &Selector, owner: Slot, change: &Change) {
        let left_out = if selector.group == Group::Friends {
            owner
        } else {
            Slot::default()
        };
        for slot in self.state.rows[owner.side()].slots() {
            if slot != left_out && selector.test.admits(self.state.units[slot].traits) {
                self.strengthen(slot, change);
            }
        }
    }

    /// A buff can save a minion that has no health left, but not one that is destroyed.
    #[inline(always)]
    pub(super) fn buff(&mut self, targets: Selection, change: Change) {
        let is_gentle = change.is_gentle();
        for (side, position) in targets {
            let slot = self.state.rows[side].order.at(position);
            if is_gentle {
                self.strengthen(slot, &change);
            } else {
                let unit = &mut self.state.units[slot];
                unit.change(&change);
                self.state.rows[side].update(position, unit);
                self.emit(Event::Changed {
                    minion: self.fighter(slot),
                });
            }
        }
        // An aura may still give a keyword that was just lost.
        if self.state.has(if change.lose.is_empty() {
            Features::AURA_TOUCHY
        } else {
            Features::AURA
        }) {
            self.refresh_auras(Selection::EVERYONE);
        }
    }

    pub(super) fn destroy(&mut self, targets: Selection) {
        for (side, position) in targets {
            let row = &mut self.state.rows[side];
            let slot = row.order.at(position);
            row.set_dying(position, true);
            self.state.units[slot].traits |= Traits::DESTROYED;
            self.emit(Event::Destroyed {
                minion: self.id(slot),
            });
        }
    }

    #[inline(never)]
    fn attach(&mut self, targets: Selection, code: u8) {
        for (side, position) in targets {
            let mut all = self.state.attachments[self.state.rows[side].order.at(position)];
            if !all.push(code) {
                return self.give_up();
            }
            self.state
                .set_attachments(self.program, side, position, all);
        }
        if self.state.has(Features::AURA) {
            self.refresh_auras(Selection::EVERYONE);
        }
    }
}
