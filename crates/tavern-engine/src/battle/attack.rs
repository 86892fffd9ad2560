//! One attack: the target, the hits, and what they set off.

use std::hint::select_unpredictable;

use sim_core::{Observer, RandomSource, Side};

use super::fight::Fight;
use super::row::{Positions, Slot, bit, count, nth};
use super::select::Selection;
use super::stack::Cue;
use crate::cards::Trigger;
use crate::program::{Features, Lane, Traits};
use crate::{Event, Keywords};

/// What some hits on one row did, as masks.
#[derive(Clone, Copy, Default)]
struct Hits {
    shield_lost: u8,
    damaged: u8,
    killed: u8,
}

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    #[inline(always)]
    pub(super) fn attack(&mut self, side: Side, position: u8) {
        let attacker = self.state.rows[side].order.at(position);
        let target_position = self.pick_target(!side, attacker);
        let target = self.state.rows[!side].order.at(target_position);
        self.emit(Event::Attacked {
            attacker: self.id(attacker),
            target: self.id(target),
        });

        let (ours, theirs) = (self.state.units[attacker], self.state.units[target]);
        let watched = Features::WATCHED_COMBAT | Features::AURA_READS_KEYWORDS;
        if (ours.traits | theirs.traits).has(Traits::OWN_COMBAT)
            | ours.traits.has_keyword(Keywords::CLEAVE)
            | self.state.features.has(watched)
        {
            self.eventful_strike(attacker, target);
        } else {
            self.hit(!side, target_position, ours.power(), attacker);
            self.hit(side, position, theirs.power(), target);
        }
        self.resolve_deaths(side);
    }

    #[inline(always)]
    fn pick_target(&mut self, side: Side, attacker: Slot) -> u8 {
        let row = &self.state.rows[side];
        let taunts = row.lane(Lane::Taunt);
        let mut candidates = select_unpredictable(taunts == 0, row.everyone(), taunts);
        if self.state.units[attacker]
            .traits
            .has_keyword(Keywords::TARGETS_WEAKEST)
        {
            candidates = self.weakest(side);
        }
        nth(candidates, self.chance.choose(count(candidates).into()))
    }

    #[cold]
    fn weakest(&self, side: Side) -> u8 {
        let row = &self.state.rows[side];
        let power = |position| self.state.units[row.order.at(position)].power();
        let least = (0..row.len).map(power).min();
        let weakest = (0..row.len).filter(|&position| Some(power(position)) == least);
        weakest.map(bit).sum()
    }

    /// One hit from `source`. It has no branches, because shields and deaths cannot be predicted.
    #[inline(always)]
    fn hit(&mut self, side: Side, position: u8, amount: i32, source: Slot) -> Hits {
        let slot = self.state.rows[side].order.at(position);
        let poisonous = self.state.units[source]
            .traits
            .has_keyword(Keywords::POISONOUS);
        let unit = &mut self.state.units[slot];
        let lands = amount > 0;
        let shielded = unit.traits.has_keyword(Keywords::DIVINE_SHIELD);
        let (shield_lost, damaged) = (lands & shielded, lands & !shielded);
        let destroyed = damaged & poisonous;
        unit.traits.0 ^= u64::from(shield_lost) * Traits::of(Keywords::DIVINE_SHIELD).0;
        unit.traits.0 |= u64::from(destroyed) * Traits::DESTROYED.0;
        unit.health = (unit.health).saturating_sub(select_unpredictable(damaged, amount, 0));
        let mask = |holds: bool| u8::from(holds) << (position % 8);
        let dying = mask((unit.health <= 0) | destroyed);
        let row = &mut self.state.rows[side];
        let killed = dying & !row.dying;
        row.dying |= dying;

        let minion = self.fighter(slot);
        if shield_lost {
            self.emit(Event::ShieldLost { minion });
        }
        if damaged {
            let source = (!source.is_hero()).then(|| self.id(source));
            self.emit(Event::Damaged {
                minion,
                amount,
                source,
            });
        }
        if destroyed {
            self.emit(Event::Destroyed { minion: minion.id });
        }
        Hits {
            shield_lost: mask(shield_lost),
            damaged: mask(damaged),
            killed,
        }
    }

    #[inline(always)]
    fn hit_each(&mut self, side: Side, victims: u8, amount: i32, source: Slot) -> Hits {
        let mut all = Hits::default();
        for position in Positions(victims) {
            let hits = self.hit(side, position, amount, source);
            all.shield_lost |= hits.shield_lost;
            all.damaged |= hits.damaged;
            all.killed |= hits.killed;
        }
        all
    }

    /// An attack that cleaves, or that abilities may answer.
    #[inline(never)]
    fn eventful_strike(&mut self, attacker: Slot, target: Slot) {
        let side = attacker.side();
        let cue = Cue::between(attacker, target);
        self.announce(Trigger::Attack, cue);

        // Those abilities may have summoned, and so moved either minion.
        let position = self.state.rows[side].order.find(attacker);
        let aimed_at = self.state.rows[!side].mask_of(target);
        let (ours, theirs) = (self.state.units[attacker], self.state.units[target]);
        let mut victims = aimed_at;
        if ours.traits.has_keyword(Keywords::CLEAVE) {
            victims |= (aimed_at << 1 | aimed_at >> 1) & self.state.rows[!side].everyone();
        }
        let dealt = self.hit_each(!side, victims, ours.power(), attacker);
        let taken = self.hit(side, position, theirs.power(), target);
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

    /// An ability's hits. They all land, and then what they set off runs, its own side first.
    #[inline]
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
        self.note_lost_shields(on_friends.shield_lost | on_enemies.shield_lost);
        self.defer_wounds(!side, on_enemies, source);
        if overkills {
            self.defer_kills(Trigger::Overkill, source, on_enemies.damaged);
        }
        self.defer_kills(Trigger::Kill, source, on_enemies.killed);
        self.defer_wounds(side, on_friends, source);
    }

    #[inline(always)]
    fn note_lost_shields(&mut self, lost: u8) {
        if self.state.features.has(Features::AURA_READS_KEYWORDS) && lost != 0 {
            self.refresh_auras(Selection::EVERYONE);
        }
    }

    /// Queues the answers to shields lost and damage taken, to run left to right.
    #[inline(always)]
    fn defer_wounds(&mut self, side: Side, hits: Hits, source: Slot) {
        let order = self.state.rows[side].order;
        for position in Positions(hits.shield_lost | hits.damaged).rev() {
            let damaged = hits.damaged & bit(position) != 0;
            let trigger = select_unpredictable(damaged, Trigger::Damaged, Trigger::ShieldLost);
            self.defer(trigger, Cue::between(order.at(position), source));
        }
    }

    /// Queues the answers to `killer`'s kills among the enemy. An overkill needs health below 0.
    #[inline(always)]
    fn defer_kills(&mut self, trigger: Trigger, killer: Slot, victims: u8) {
        if killer.is_hero() || !self.may_be_answered(trigger, killer) {
            return;
        }
        let order = self.state.rows[!killer.side()].order;
        for victim in Positions(victims).rev().map(|position| order.at(position)) {
            let excess = self.state.units[victim].health.saturating_neg().max(0);
            if trigger != Trigger::Overkill || excess > 0 {
                let cue = Cue::between(killer, victim);
                self.defer(trigger, Cue { excess, ..cue });
            }
        }
    }
}
