//! Hits, from attacks and from abilities, and what they set off.

use sim_core::{Observer, RandomSource, Side};

use crate::battle::Fight;
use crate::battle::board::mask::{Positions, bit, pick};
use crate::battle::board::{Hit, Selection, Slot, Who};
use crate::battle::run::{Context, Prepared};
use crate::cards::Trigger;
use crate::ir::{Change, Features, Targets, Traits, Value};
use crate::{Event, Keywords};

/// What some hits on one row did.
#[derive(Clone, Copy, Default)]
pub(super) struct Hits {
    /// The traits of all who were hit, together, as they were before.
    pub(super) traits: Traits,
    /// The same of the triggers for which they have abilities about themselves.
    own_triggers: u32,
    pub(super) shield_lost: u8,
    pub(super) damaged: u8,
    pub(super) killed: u8,
}

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    #[inline(always)]
    pub(crate) fn damage(
        &mut self,
        targets: &Targets,
        amount: &Value,
        overkills: bool,
        context: Context,
    ) {
        match (targets, amount) {
            (Targets::RandomEnemy, &Value::Fixed(amount)) => {
                self.damage_random_enemy(amount, overkills, context);
            }
            _ => self.damage_targets(targets, amount, overkills, context),
        }
    }

    #[inline(never)]
    fn damage_targets(
        &mut self,
        targets: &Targets,
        amount: &Value,
        overkills: bool,
        context: Context,
    ) {
        let victims = self.find_targets(targets, context).board;
        self.deal_damage(victims, self.prepare(amount, context), overkills, context);
    }

    #[inline(never)]
    fn damage_random_enemy(&mut self, amount: i32, overkills: bool, context: Context) {
        let (state, side) = (&*self.state, !context.owner.side());
        let living = state.rows[side].living();
        if living == 0 {
            return;
        }
        let position = pick(living, self.chance);
        if let Ok(owner) = context.owner.slot() {
            let (victim, traits) = (
                state.rows[side].order.at(position),
                state.units[owner].traits,
            );
            if !self.may_set_off(traits | state.units[victim].traits) && !state.has(Features::EXTRA)
            {
                self.land_hit(side, position, amount, context.owner, traits);
                return;
            }
        }
        self.deal_damage(
            Selection::one(side, position),
            Prepared::Known(amount),
            overkills,
            context,
        );
    }

    /// An ability's hits. They all land, and then what they set off runs, its own side first.
    #[inline(never)]
    pub(crate) fn deal_damage(
        &mut self,
        victims: Selection,
        amount: Prepared<'_>,
        overkills: bool,
        context: Context,
    ) {
        let (side, traits) = (context.owner.side(), self.state.unit(context.owner).traits);
        let [on_friends, on_enemies] = [side, !side].map(|side| match victims.on(side) {
            0 => Hits::default(),
            victims => self.hit_each(side, victims, amount, traits, context),
        });
        if self.may_set_off(traits | on_friends.traits | on_enemies.traits) {
            self.after_ability_hits(context.owner, on_friends, on_enemies, overkills);
        }
    }

    #[inline(never)]
    fn hit_each(
        &mut self,
        side: Side,
        victims: u8,
        amount: Prepared<'_>,
        traits: Traits,
        context: Context,
    ) -> Hits {
        let mut hits = Hits::default();
        for position in Positions(victims) {
            let victim = self.state.rows[side].order.at(position);
            let amount = self.amount_for(amount, context, victim.into());
            self.hit(side, position, amount, context.owner, traits, &mut hits);
        }
        hits
    }

    /// One hit, from a source with these traits, with a note of what it did.
    #[inline(always)]
    pub(super) fn hit(
        &mut self,
        side: Side,
        position: u8,
        mut amount: i32,
        source: Who,
        traits: Traits,
        hits: &mut Hits,
    ) {
        let (slot, own) = (self.state.rows[side].order.at(position), bit(position));
        hits.traits |= self.state.units[slot].traits;
        hits.own_triggers |= self.state.units[slot].own_triggers;
        if self.state.has(Features::ARMOUR | Features::TOUGH_SHIELDS) {
            amount = self.soften(slot, amount);
        }
        let were_dying = self.state.rows[side].dying;
        match self.land_hit(side, position, amount, source, traits) {
            Hit::Nothing => {}
            Hit::Absorbed => hits.shield_lost |= own,
            Hit::Damaged | Hit::Poisoned => {
                let killed = self.state.rows[side].dying ^ were_dying;
                hits.damaged |= own;
                hits.killed |= killed;
                if self.state.has(Features::EXTRA) {
                    self.note_hit(slot, position, amount, (killed != 0).then_some(source));
                }
            }
        }
    }

    /// Lands a hit that armour has no more to say about.
    #[inline(always)]
    fn land_hit(
        &mut self,
        side: Side,
        position: u8,
        amount: i32,
        source: Who,
        traits: Traits,
    ) -> Hit {
        let slot = self.state.rows[side].order.at(position);
        let (row, unit) = (&mut self.state.core.rows[side], &mut self.state.units[slot]);
        let hit = unit.take_hit(amount, traits);
        if matches!(hit, Hit::Damaged | Hit::Poisoned) {
            row.dying |= bit(position) * u8::from(unit.is_dying());
        }
        self.report_hit(hit, slot, amount, source);
        hit
    }

    /// Notes what only the abilities of a battle with an `Extra` can ask about a hit.
    #[inline]
    fn note_hit(&mut self, victim: Slot, position: u8, amount: i32, killer: Option<Who>) {
        self.scratch.last_damage[victim.side()][usize::from(position % 8)] = amount;
        if let Some(killer) = killer {
            self.state.units[victim].killer = killer.0;
        }
    }

    /// What is left of a hit after armour, or nothing if a shield of several hits withstands it.
    #[inline(never)]
    fn soften(&mut self, victim: Slot, amount: i32) -> i32 {
        let mut left = amount;
        if self.state.has(Features::ARMOUR) {
            left = amount.saturating_sub(self.armour_of(victim));
        }
        if left > 0
            && self.state.units[victim]
                .traits
                .has_keyword(Keywords::DIVINE_SHIELD)
        {
            let most = self.shield_hits_of(victim);
            if let Some(counts) = self.state.counts_mut(victim.into()) {
                let withstands = counts.shield_hits + 1 < most;
                counts.shield_hits = if withstands {
                    counts.shield_hits + 1
                } else {
                    0
                };
                left = if withstands { 0 } else { left };
            }
        }
        if amount > 0 && left <= 0 {
            self.emit(Event::Blocked {
                minion: self.id(victim),
            });
        }
        left
    }

    #[inline(always)]
    pub(super) fn report_hit(&mut self, hit: Hit, victim: Slot, amount: i32, source: Who) {
        let minion = self.fighter(victim);
        let source = source
            .slot()
            .ok()
            .filter(|slot| !slot.is_hero())
            .map(|slot| self.id(slot));
        match hit {
            Hit::Nothing => {}
            Hit::Absorbed => self.emit(Event::ShieldLost { minion }),
            Hit::Damaged | Hit::Poisoned => self.emit(Event::Damaged {
                minion,
                amount,
                source,
            }),
        }
        if hit == Hit::Poisoned {
            self.emit(Event::Destroyed { minion: minion.id });
        }
    }

    /// Whether hits among minions with these traits could matter to any ability.
    #[inline]
    pub(super) fn may_set_off(&self, traits: Traits) -> bool {
        traits.has(self.state.alerts.hits)
    }

    #[inline(never)]
    fn after_ability_hits(
        &mut self,
        source: Who,
        on_friends: Hits,
        on_enemies: Hits,
        overkills: bool,
    ) {
        if let Some(slot) = self.state.on_board(source) {
            self.use_up_keywords(
                slot,
                on_friends.damaged | on_enemies.damaged != 0,
                Keywords::NONE,
            );
        }
        if self.state.has(Features::AURA_READS_BUFFS) {
            self.refresh_auras_after_hits(on_friends, on_enemies);
        }
        self.defer_wounds(!source.side(), on_enemies, source);
        if overkills {
            self.defer_kills(Trigger::Overkill, source, on_enemies.damaged);
        }
        self.defer_kills(Trigger::Kill, source, on_enemies.killed);
        self.defer_wounds(source.side(), on_friends, source);
    }

    /// Takes `keywords` from a minion, and its venom too if its hits did damage.
    pub(super) fn use_up_keywords(&mut self, slot: Slot, did_damage: bool, keywords: Keywords) {
        let lost = if did_damage {
            keywords | Keywords::VENOMOUS
        } else {
            keywords
        };
        if self.state.units[slot].traits.has_keyword(lost) {
            self.change_stats(slot, &Change::keywords(Keywords::NONE, lost));
            self.refresh_auras_if(Features::AURA_READS_BUFFS);
        }
    }

    pub(super) fn refresh_auras_after_hits(&mut self, some: Hits, others: Hits) {
        let damaged =
            some.damaged | others.damaged != 0 && self.state.has(Features::AURA_READS_DAMAGE);
        if damaged || some.shield_lost | others.shield_lost != 0 {
            self.refresh_all_auras();
        }
    }

    /// Queues the answers to shields lost and damage taken and dealt, to run left to right.
    #[inline(always)]
    pub(super) fn defer_wounds(&mut self, side: Side, hits: Hits, source: Who) {
        let deals = !source.is_hero() && self.may_be_answered(Trigger::DealDamage, source);
        let heard = hits.own_triggers | self.state.alerts.watched;
        let is_heard = |trigger: Trigger| heard & trigger.bit() != 0;
        let damaged = if deals || is_heard(Trigger::Damaged) {
            hits.damaged
        } else {
            0
        };
        let shield_lost = if is_heard(Trigger::ShieldLost) {
            hits.shield_lost
        } else {
            0
        };
        if damaged | shield_lost != 0 {
            self.defer_each_wound(side, (damaged, shield_lost), source, deals);
        }
    }

    #[inline(never)]
    fn defer_each_wound(
        &mut self,
        side: Side,
        (damaged, shield_lost): (u8, u8),
        source: Who,
        deals: bool,
    ) {
        for position in Positions(shield_lost | damaged).rev() {
            let victim = self.state.rows[side].order.at(position);
            let context = Context::between(victim, source);
            if damaged & bit(position) == 0 {
                self.defer(Trigger::ShieldLost, context);
                continue;
            }
            let amount = self.scratch.last_damage[side][usize::from(position % 8)];
            if deals {
                self.defer(
                    Trigger::DealDamage,
                    Context::between(source, victim).carrying(amount),
                );
            }
            self.defer(Trigger::Damaged, context.carrying(amount));
        }
    }

    /// Queues the answers to `killer`'s kills among the enemy. An overkill needs health below 0.
    #[inline(always)]
    pub(super) fn defer_kills(&mut self, trigger: Trigger, killer: Who, victims: u8) {
        if victims != 0 && self.may_be_answered(trigger, killer) && !killer.is_hero() {
            self.defer_each_kill(trigger, killer, victims);
        }
    }

    #[inline(never)]
    fn defer_each_kill(&mut self, trigger: Trigger, killer: Who, victims: u8) {
        for position in Positions(victims).rev() {
            let victim = self.state.rows[!killer.side()].order.at(position);
            let excess = self.state.units[victim].health.saturating_neg().max(0);
            if trigger != Trigger::Overkill || excess > 0 {
                self.defer_answers(
                    trigger.into(),
                    Context::between(killer, victim).carrying(excess),
                );
            }
        }
    }

    pub(crate) fn destroy(&mut self, targets: Selection, destroyer: Who) {
        for (side, position) in targets {
            let slot = self.state.rows[side].order.at(position);
            self.state.rows[side].set_dying(position, true);
            let unit = &mut self.state.units[slot];
            if !unit.is_dying() {
                unit.killer = destroyer.0;
            }
            unit.traits |= Traits::DESTROYED;
            self.emit(Event::Destroyed {
                minion: self.id(slot),
            });
        }
    }
}
