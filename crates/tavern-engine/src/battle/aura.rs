//! Auras. Each minion remembers what they give it, and is brought up to date only when the boards
//! change in a way that could matter to it.

use sim_core::Side;

use super::State;
use super::select::Viewpoint;
use super::selection::Selection;
use super::slot::Slot;
use super::unit::Unit;
use crate::cards::Trigger;
use crate::program::{Features, Lane, Op, Program, Traits, Value};

/// What the auras give one minion.
#[derive(Clone, Copy, Default, PartialEq)]
struct Bonus {
    attack: i32,
    health: i32,
    /// As traits, which leaves no padding, so that an array of these is cleared in a few stores.
    keywords: Traits,
}

/// A bonus for each place of a [`Selection`].
type Bonuses = [Bonus; 16];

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

    /// Whether any aura could cover a newcomer to `side`.
    #[inline(always)]
    pub(super) fn auras_reach(&self, side: Side) -> bool {
        self.rows[side].lane(Lane::Aura) != 0
            || self.has(Features::AURA_ACROSS | Features::AURA_OF_HERO)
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
        let mut bonuses = Bonuses::default();
        for (side, position) in self.aura_sources() {
            let source = Viewpoint::living(self.rows[side].order.at(position), position);
            self.add_auras(program, source, minions, &mut bonuses);
        }
        if self.has(Features::AURA_OF_HERO) {
            self.add_hero_auras(program, minions, &mut bonuses);
        }
        for (side, position) in minions {
            let bonus = bonuses[Selection::place(side, position)];
            let slot = self.rows[side].order.at(position);
            let unit = &mut self.units[slot];
            let held = Bonus {
                attack: unit.aura_attack,
                health: unit.aura_health,
                keywords: Traits::of(unit.aura_keywords),
            };
            if bonus != held {
                let seen = |unit: &Unit| (unit.attack, unit.max_health, unit.traits);
                let before = seen(unit);
                unit.set_auras(bonus.attack, bonus.health, bonus.keywords.keywords());
                self.rows[side].update(position, unit);
                if seen(unit) != before {
                    changed(self, slot);
                }
            }
        }
    }

    #[cold]
    fn add_hero_auras(&self, program: &Program, minions: Selection, bonuses: &mut Bonuses) {
        for side in Side::BOTH {
            self.add_auras(program, Viewpoint::hero(side), minions, bonuses);
        }
    }

    /// Adds what the auras of `source` give to `minions`.
    #[inline(always)]
    fn add_auras(
        &self,
        program: &Program,
        source: Viewpoint,
        minions: Selection,
        bonuses: &mut Bonuses,
    ) {
        let owner = source.owner;
        for effect in program.effects_of(self.units[owner].kind, self.attachments[owner]) {
            let (Trigger::Aura, Op::Buff(attack, health, gain, _)) = (effect.trigger, &effect.op)
            else {
                continue;
            };
            let covered = source.group(effect.selector.group) & minions;
            let covered = self.filter(covered, &effect.selector.test, owner, Unit::own_traits);
            if covered.is_empty() {
                continue;
            }
            let (attack, health) = (
                self.aura_amount(attack, source),
                self.aura_amount(health, source),
            );
            for (side, position) in covered {
                let bonus = &mut bonuses[Selection::place(side, position)];
                bonus.attack = bonus.attack.saturating_add(attack);
                bonus.health = bonus.health.saturating_add(health);
                bonus.keywords |= Traits::of(*gain);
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
