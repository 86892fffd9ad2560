//! What each action does.

use sim_core::{Observer, RandomSource, Side};

use super::fight::Fight;
use super::select::Selection;
use super::stack::Cue;
use crate::cards::Trigger;
use crate::program::{Change, Effect, Features, Lane, Op, Traits};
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
        if let Op::Summon(spawn, count) = &effect.op {
            let count = self.amount(count, cue).clamp(0, MAX_MINIONS as i32);
            self.summon(spawn, cue.owner, 0..count as u8);
        } else {
            self.apply_to_targets(effect, cue);
        }
    }

    #[inline(never)]
    fn apply_to_targets(&mut self, effect: &Effect, cue: Cue) {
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

    /// A buff can save a minion that has no health left, but not one that is destroyed.
    #[inline(always)]
    pub(super) fn buff(&mut self, targets: Selection, change: Change) {
        let changes_keywords = !(change.gain | change.lose).is_empty();
        for (side, position) in targets {
            let row = &mut self.state.rows[side];
            let slot = row.order.at(position);
            let unit = &mut self.state.units[slot];
            unit.attack = unit
                .attack
                .saturating_add(change.attack)
                .max(unit.aura_attack);
            unit.health = unit.health.saturating_add(change.health);
            unit.max_health = unit.max_health.saturating_add(change.health);
            row.set_dying(position, unit.is_dying());
            if changes_keywords {
                self.change_keywords(side, position, change);
            }
            self.emit(Event::Changed {
                minion: self.fighter(slot),
            });
        }
        if changes_keywords && self.state.features.has(Features::AURA) {
            let everyone = self.state.features.has(Features::AURA_READS_KEYWORDS);
            // An aura may still give a keyword that was just lost.
            if everyone || !change.lose.is_empty() {
                self.refresh_auras(Selection::EVERYONE);
            }
        }
    }

    #[inline(always)]
    fn change_keywords(&mut self, side: Side, position: u8, change: Change) {
        let row = &mut self.state.rows[side];
        let unit = &mut self.state.units[row.order.at(position)];
        let lost = change.lose - unit.aura_keywords;
        unit.traits = unit.traits.without(Traits::of(lost)) | Traits::of(change.gain);
        unit.aura_keywords = unit.aura_keywords - change.gain;
        row.change_lanes(position, Lane::OF_KEYWORDS, unit.traits.lanes());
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
        if self.state.features.has(Features::AURA) {
            self.refresh_auras(Selection::EVERYONE);
        }
    }
}
