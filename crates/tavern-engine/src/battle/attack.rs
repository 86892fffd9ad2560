//! Hits, from attacks and from abilities, and what they set off.

use sim_core::{Observer, RandomSource, Side};

use super::State;
use super::fight::Fight;
use super::mask::{Positions, bit, count, nth};
use super::selection::Selection;
use super::slot::Slot;
use super::stack::Cue;
use super::unit::Hit;
use crate::cards::Trigger;
use crate::program::{Features, Traits};
use crate::{Event, Keywords};

/// What some hits on one row did.
#[derive(Clone, Copy, Default)]
struct Hits {
    /// The traits of all who were hit, together.
    traits: Traits,
    shield_lost: u8,
    damaged: u8,
    killed: u8,
}

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// A whole attack, by a minion on the board, against a board with minions.
    #[inline(always)]
    pub(super) fn attack(&mut self, side: Side, from: u8) {
        let attacker = self.state.rows[side].order.at(from);
        let enemies = &self.state.rows[!side];
        let position = if self.state.units[attacker]
            .traits
            .has_keyword(Keywords::TARGETS_WEAKEST)
        {
            self.pick_weakest(!side)
        } else {
            enemies.pick_target(self.chance)
        };
        let target = self.state.rows[!side].order.at(position);
        self.emit(Event::Attacked {
            attacker: self.id(attacker),
            target: self.id(target),
        });
        let (ours, theirs) = (self.state.units[attacker], self.state.units[target]);
        if self.may_set_off(ours.traits | theirs.traits)
            || ours.traits.has_keyword(Keywords::CLEAVE)
        {
            return self.strike(attacker, target);
        }
        self.hit(!side, position, ours.attack, attacker, &mut Hits::default());
        self.hit(side, from, theirs.attack, target, &mut Hits::default());
        self.resolve_deaths(side);
    }

    #[cold]
    fn pick_weakest(&mut self, side: Side) -> u8 {
        let row = &self.state.rows[side];
        let attack = |position| self.state.units[row.order.at(position)].attack;
        let least = (0..row.len).map(attack).min();
        let weakest = (0..row.len).filter(|&position| Some(attack(position)) == least);
        let weakest = weakest.map(bit).sum();
        nth(weakest, self.chance.choose(count(weakest).into()))
    }

    /// An attack from the moment that its target is picked, to the end of its death phase.
    #[inline(never)]
    pub(super) fn strike(&mut self, attacker: Slot, target: Slot) {
        let side = attacker.side();
        let cue = Cue::between(attacker, target);
        self.announce(Trigger::Attack, cue);

        // Those abilities may have summoned, and so moved either minion.
        let position = self.state.rows[side].order.find(attacker);
        let aimed_at = bit(self.state.rows[!side].order.find(target));
        let (ours, theirs) = (&self.state.units[attacker], &self.state.units[target]);
        let (power, return_power) = (ours.attack, theirs.attack);
        let mut victims = aimed_at;
        if ours.traits.has_keyword(Keywords::CLEAVE) {
            victims |= (aimed_at << 1 | aimed_at >> 1) & self.state.rows[!side].everyone();
        }
        let dealt = self.hit_each(!side, victims, power, attacker);
        let mut taken = Hits::default();
        self.hit(side, position, return_power, target, &mut taken);

        if self.may_set_off(dealt.traits | taken.traits) {
            self.note_lost_shields(dealt.shield_lost | taken.shield_lost);
            // The stack runs these last to first.
            self.defer(Trigger::Attacked, Cue::between(target, attacker));
            self.defer_kills(Trigger::Kill, target, taken.killed);
            self.defer_wounds(!side, dealt, attacker);
            self.defer_kills(Trigger::Overkill, attacker, dealt.damaged & aimed_at);
            self.defer_kills(Trigger::AttackKill, attacker, dealt.killed & aimed_at);
            self.defer_kills(Trigger::Kill, attacker, dealt.killed);
            self.defer_wounds(side, taken, target);
            self.resolve();
            // Only now, since what the hits set off may have given the attacker new neighbours.
            self.announce(Trigger::AfterAttack, cue);
        }
        self.resolve_deaths(side);
    }

    /// An ability's hits. They all land, and then what they set off runs, its own side first.
    #[inline(never)]
    pub(super) fn deal_damage(
        &mut self,
        source: Slot,
        victims: Selection,
        amount: i32,
        overkills: bool,
    ) {
        let side = source.side();
        let on_friends = self.hit_each(side, victims.on(side), amount, source);
        let on_enemies = self.hit_each(!side, victims.on(!side), amount, source);
        if self.may_set_off(on_friends.traits | on_enemies.traits | self.state.units[source].traits)
        {
            self.defer_ability_hits(source, on_friends, on_enemies, overkills);
        }
    }

    /// An ability's hit on one random living enemy.
    #[inline(never)]
    pub(super) fn snipe(&mut self, source: Slot, amount: i32) {
        match source.side() {
            Side::First => self.snipe_at(Side::Second, source, amount),
            Side::Second => self.snipe_at(Side::First, source, amount),
        }
    }

    #[inline(always)]
    fn snipe_at(&mut self, side: Side, source: Slot, amount: i32) {
        let living = self.state.rows[side].everyone() & !self.state.rows[side].dying;
        if living != 0 {
            let position = nth(living, self.chance.choose(count(living).into()));
            let victim = self.state.rows[side].order.at(position);
            if self.may_set_off(self.state.units[victim].traits | self.state.units[source].traits) {
                self.deal_damage(source, Selection::one(side, position), amount, false);
            } else {
                self.hit(side, position, amount, source, &mut Hits::default());
            }
        }
    }

    #[inline(always)]
    fn hit(&mut self, side: Side, position: u8, amount: i32, source: Slot, hits: &mut Hits) {
        let State { rows, units, .. } = &mut *self.state;
        let row = &mut rows[side];
        let (slot, own) = (row.order.at(position), bit(position));
        let source_traits = units[source].traits;
        let unit = &mut units[slot];
        hits.traits |= unit.traits;
        let hit = unit.take_hit(amount, source_traits);
        match hit {
            Hit::Nothing => {}
            Hit::Absorbed => hits.shield_lost |= own,
            Hit::Damaged | Hit::Poisoned => {
                let dying = own * u8::from(unit.is_dying());
                hits.damaged |= own;
                hits.killed |= dying & !row.dying;
                row.dying |= dying;
            }
        }
        self.report_hit(hit, slot, amount, source);
    }

    #[inline(always)]
    pub(super) fn report_hit(&mut self, hit: Hit, victim: Slot, amount: i32, source: Slot) {
        let minion = self.fighter(victim);
        let source = (!source.is_hero()).then(|| self.id(source));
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

    #[inline(always)]
    fn hit_each(&mut self, side: Side, victims: u8, amount: i32, source: Slot) -> Hits {
        let mut hits = Hits::default();
        for position in Positions(victims) {
            self.hit(side, position, amount, source, &mut hits);
        }
        hits
    }

    /// Whether hits among minions with these traits could matter to any ability.
    #[inline(always)]
    fn may_set_off(&self, traits: Traits) -> bool {
        traits.has(self.state.alerts.eventful)
    }

    #[inline(always)]
    fn defer_ability_hits(
        &mut self,
        source: Slot,
        on_friends: Hits,
        on_enemies: Hits,
        overkills: bool,
    ) {
        self.note_lost_shields(on_friends.shield_lost | on_enemies.shield_lost);
        self.defer_wounds(!source.side(), on_enemies, source);
        if overkills {
            self.defer_kills(Trigger::Overkill, source, on_enemies.damaged);
        }
        self.defer_kills(Trigger::Kill, source, on_enemies.killed);
        self.defer_wounds(source.side(), on_friends, source);
    }

    #[inline(always)]
    fn note_lost_shields(&mut self, lost: u8) {
        if self.state.has(Features::AURA_TOUCHY) && lost != 0 {
            self.refresh_auras(Selection::EVERYONE);
        }
    }

    /// Queues the answers to shields lost and damage taken, to run left to right.
    #[inline(always)]
    fn defer_wounds(&mut self, side: Side, hits: Hits, source: Slot) {
        if !self.may_set_off(hits.traits) {
            return;
        }
        for position in Positions(hits.shield_lost | hits.damaged).rev() {
            let cue = Cue::between(self.state.rows[side].order.at(position), source);
            if hits.damaged & bit(position) != 0 {
                self.defer(Trigger::Damaged, cue);
            } else {
                self.defer(Trigger::ShieldLost, cue);
            }
        }
    }

    /// Queues the answers to `killer`'s kills among the enemy. An overkill needs health below 0.
    #[inline(always)]
    fn defer_kills(&mut self, trigger: Trigger, killer: Slot, victims: u8) {
        if !self.may_be_answered(trigger, killer) || killer.is_hero() {
            return;
        }
        for position in Positions(victims).rev() {
            let victim = self.state.rows[!killer.side()].order.at(position);
            let excess = self.state.units[victim].health.saturating_neg().max(0);
            if trigger != Trigger::Overkill || excess > 0 {
                let cue = Cue::between(killer, victim);
                self.defer(trigger, Cue { excess, ..cue });
            }
        }
    }
}
