//! Auras. Each minion remembers what they give it, and is brought up to date only when the boards
//! change in a way that could matter to it.

use sim_core::Side;

use super::State;
use super::mask::{NOWHERE, Positions, bit};
use super::select::Viewpoint;
use super::selection::Selection;
use super::slot::Slot;
use super::unit::Unit;
use crate::cards::Trigger;
use crate::program::{Effect, Features, Lane, Op, Program, Shortcut, Traits, Value};

/// What the auras give one minion.
#[derive(Clone, Copy, Default, PartialEq)]
struct Bonus {
    attack: i32,
    health: i32,
    /// As traits, which leaves no padding, so that an array of these is cleared in a few stores.
    keywords: Traits,
}

impl Bonus {
    #[inline(always)]
    fn add(&mut self, other: Self) {
        self.attack = self.attack.saturating_add(other.attack);
        self.health = self.health.saturating_add(other.health);
        self.keywords |= other.keywords;
    }
}

impl State {
    #[inline(always)]
    fn aura_sources(&self) -> Selection {
        Selection::from_fn(|side| self.rows[side].lane(Lane::Aura))
    }

    /// Whose auras may be out of date, now that minions with these traits have joined or left
    /// `side`.
    #[inline(always)]
    pub(super) fn stale_auras(&self, side: Side, movers: Traits) -> Selection {
        let is_counted = movers.has(self.alerts.counted);
        let counters = if is_counted {
            self.aura_sources()
        } else {
            Selection::NOBODY
        };
        if !(movers.has(Traits::AURA_SOURCE) || is_counted && self.has(Features::AURA_SHIFTS)) {
            counters
        } else if self.has(Features::AURA_ACROSS) {
            Selection::EVERYONE
        } else {
            counters | Selection::new(side, 0x7F)
        }
    }

    /// Brings these minions' auras up to date, and calls `changed` for each that differs.
    #[inline(always)]
    pub(super) fn refresh_auras(
        &mut self,
        program: &Program,
        minions: Selection,
        mut changed: impl FnMut(&State, Slot),
    ) {
        let minions = minions & self.everyone();
        if minions.is_empty() {
            return;
        }
        let mut bonuses = [Bonus::default(); 16];
        self.each_aura(program, minions, |covered, bonus| {
            for (side, position) in covered {
                bonuses[Selection::place(side, position)].add(bonus);
            }
        });
        for (side, position) in minions {
            self.set_bonus(
                side,
                position,
                bonuses[Selection::place(side, position)],
                &mut changed,
            );
        }
    }

    /// Gives a newcomer its auras directly, if all that reach it are plain buffs for its whole side.
    /// Returns whether they were.
    #[inline(always)]
    pub(super) fn give_simple_auras(
        &mut self,
        program: &Program,
        side: Side,
        position: u8,
        changed: impl FnMut(&State, Slot),
    ) -> bool {
        let row = &self.rows[side];
        let traits = self.units[row.order.at(position)].own_traits();
        let mut total = Bonus::default();
        for source in Positions(row.lane(Lane::Aura)).map(|at| row.order.at(at)) {
            let Some(Effect {
                trigger: Trigger::Aura,
                shortcut: Shortcut::Rally(change),
                selector,
                ..
            }) = self.sole_effect(program, source)
            else {
                return false;
            };
            if selector.test.admits(traits) {
                total.add(Bonus {
                    attack: change.attack,
                    health: change.health,
                    keywords: Traits::of(change.gain),
                });
            }
        }
        self.set_bonus(side, position, total, changed);
        true
    }

    #[inline(always)]
    fn set_bonus(
        &mut self,
        side: Side,
        position: u8,
        bonus: Bonus,
        mut changed: impl FnMut(&State, Slot),
    ) {
        let slot = self.rows[side].order.at(position);
        let unit = &mut self.units[slot];
        let held = Bonus {
            attack: unit.aura_attack,
            health: unit.aura_health,
            keywords: Traits::of(unit.aura_keywords),
        };
        if bonus == held {
            return;
        }
        let before = *unit;
        unit.set_auras(bonus.attack, bonus.health, bonus.keywords.keywords());
        self.rows[side].update(position, unit);
        if (unit.attack, unit.max_health, unit.traits)
            != (before.attack, before.max_health, before.traits)
        {
            changed(self, slot);
        }
    }

    /// Calls `give` for each aura that covers any of `minions`, with those that it covers.
    #[inline(always)]
    fn each_aura(
        &self,
        program: &Program,
        minions: Selection,
        mut give: impl FnMut(Selection, Bonus),
    ) {
        let mut sources = self.aura_sources();
        if self.has(Features::AURA_OF_HERO) {
            sources = sources | Selection::from_fn(|_| bit(NOWHERE));
        }
        for (side, position) in sources {
            let source = match position {
                NOWHERE => Viewpoint::hero(side),
                _ => Viewpoint::living(self.rows[side].order.at(position), position),
            };
            let owner = source.owner;
            for effect in program.effects_of(self.units[owner].kind, self.attachments[owner]) {
                let (Trigger::Aura, Op::Buff(attack, health, gain, _)) =
                    (effect.trigger, &effect.op)
                else {
                    continue;
                };
                let covered = source.group(effect.selector.group) & minions;
                let covered = self.filter(covered, &effect.selector.test, owner, Unit::own_traits);
                if !covered.is_empty() {
                    let (attack, health) = (
                        self.aura_amount(attack, source),
                        self.aura_amount(health, source),
                    );
                    give(
                        covered,
                        Bonus {
                            attack,
                            health,
                            keywords: Traits::of(*gain),
                        },
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn aura_amount(&self, value: &Value, source: Viewpoint) -> i32 {
        match *value {
            Value::Fixed(amount) => amount,
            _ => self.aura_count(value, source),
        }
    }

    #[inline(never)]
    fn aura_count(&self, value: &Value, source: Viewpoint) -> i32 {
        // A set whose auras have any other amount does not compile.
        let Value::Count(factor, group, test) = value else {
            return 0;
        };
        let counted = self.filter(
            source.group(*group) & self.everyone(),
            test,
            source.owner,
            Unit::own_traits,
        );
        factor.saturating_mul(counted.count().into())
    }
}
