//! Auras. Each minion remembers what they give it, and is brought up to date only when the boards
//! change in a way that could matter to it.

use sim_core::Side;

use super::State;
use super::row::Slot;
use super::select::{Selection, Viewpoint};
use crate::Keywords;
use crate::cards::Trigger;
use crate::program::{Features, Lane, Op, Program, Traits, Value};

/// What the auras give one minion.
#[derive(Clone, Copy, Default)]
struct Bonus {
    attack: i32,
    health: i32,
    keywords: Keywords,
}

impl State {
    /// Whose auras may be out of date, if a minion has joined or left `side` (`moved`), and if
    /// that minion gives an aura itself.
    #[inline(always)]
    pub(super) fn stale_auras(&self, side: Side, moved: bool, is_source: bool) -> Selection {
        let features = self.features;
        let stale = if is_source | (moved & features.has(Features::AURA_SHIFTS)) {
            Selection::EVERYONE
        } else if moved & features.has(Features::AURA_COUNTS) {
            Selection::from_fn(|side| self.rows[side].lane(Lane::Aura))
        } else {
            Selection::NOBODY
        };
        if features.has(Features::AURA_ACROSS) {
            stale
        } else {
            Selection::new(side, stale.on(side))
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
        for (side, position) in minions & self.everyone() {
            if self.refresh_aura(program, side, position) {
                changed(self, self.rows[side].order.at(position));
            }
        }
    }

    /// Losing a health aura lowers the maximum, and health only if it is above that, so it never
    /// kills.
    fn refresh_aura(&mut self, program: &Program, side: Side, position: u8) -> bool {
        let bonus = self.bonus(program, side, position);
        let row = &mut self.rows[side];
        let unit = &mut self.units[row.order.at(position)];
        let own = unit.own_traits();
        let keywords = bonus.keywords - own.keywords();
        let attack = bonus.attack.saturating_sub(unit.aura_attack);
        let health = bonus.health.saturating_sub(unit.aura_health);
        let differs = (attack != 0) | (health != 0) | (keywords != unit.aura_keywords);
        unit.attack = unit.attack.saturating_add(attack).max(bonus.attack);
        unit.max_health = unit.max_health.saturating_add(health);
        unit.health = unit
            .health
            .saturating_add(health.max(0))
            .min(unit.max_health);
        unit.traits = own | Traits::of(keywords);
        (unit.aura_attack, unit.aura_health) = (bonus.attack, bonus.health);
        unit.aura_keywords = keywords;
        row.set_dying(position, unit.is_dying());
        row.change_lanes(position, Lane::OF_KEYWORDS, unit.traits.lanes());
        differs
    }

    #[inline(always)]
    fn bonus(&self, program: &Program, side: Side, position: u8) -> Bonus {
        let mut bonus = Bonus::default();
        let minion = Selection::one(side, position);
        let sources = Selection::from_fn(|side| self.rows[side].lane(Lane::Aura));
        let sources = if self.features.has(Features::AURA_ACROSS) {
            sources
        } else {
            Selection::new(side, sources.on(side))
        };
        let slot = self.rows[side].order.at(position);
        for (side, position) in sources {
            let source = self.rows[side].order.at(position);
            self.add_auras(
                program,
                Viewpoint::living(source, position),
                minion,
                slot,
                &mut bonus,
            );
        }
        if self.features.has(Features::AURA_OF_HERO) {
            for side in Side::BOTH {
                self.add_hero_auras(program, side, minion, slot, &mut bonus);
            }
        }
        bonus
    }

    #[cold]
    fn add_hero_auras(
        &self,
        program: &Program,
        side: Side,
        minion: Selection,
        slot: Slot,
        bonus: &mut Bonus,
    ) {
        self.add_auras(program, Viewpoint::hero(side), minion, slot, bonus);
    }

    /// Adds what the auras of `source` give to `minion`, which is in `slot`.
    #[inline(always)]
    fn add_auras(
        &self,
        program: &Program,
        source: Viewpoint,
        minion: Selection,
        slot: Slot,
        bonus: &mut Bonus,
    ) {
        let (owner, unit) = (&self.units[source.owner], &self.units[slot]);
        for effect in program.effects_of(owner.kind, self.attachments[source.owner]) {
            let (Trigger::Aura, Op::Buff(attack, health, gain, _)) = (effect.trigger, &effect.op)
            else {
                continue;
            };
            let test = &effect.selector.test;
            if !(source.group(effect.selector.group) & minion).is_empty()
                && test.admits(unit.own_traits())
                && !(test.other_name && unit.kind / 2 == owner.kind / 2)
            {
                bonus.attack = bonus
                    .attack
                    .saturating_add(self.aura_amount(attack, source));
                bonus.health = bonus
                    .health
                    .saturating_add(self.aura_amount(health, source));
                bonus.keywords = bonus.keywords | *gain;
            }
        }
    }

    #[inline(always)]
    fn aura_amount(&self, value: &Value, source: Viewpoint) -> i32 {
        match *value {
            Value::Fixed(amount) => amount,
            Value::Count(factor, group, ref test) => {
                let counted = self.filter(source.group(group), test, source.owner, |unit| {
                    unit.own_traits()
                });
                factor.saturating_mul(counted.count().into())
            }
            // A set with such an aura does not compile.
            Value::Attack(_) | Value::Health(_) | Value::Excess(_) => 0,
        }
    }
}
