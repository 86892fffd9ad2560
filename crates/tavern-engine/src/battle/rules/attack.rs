//! An attack: picking its target, the hits, and the abilities around them.

use sim_core::{Observer, RandomSource, Side};

use super::damage::Hits;
use crate::battle::Fight;
use crate::battle::board::Slot;
use crate::battle::board::mask::{self, Positions, bit};
use crate::battle::run::{Context, Listeners};
use crate::cards::Trigger;
use crate::ir::{Features, Unit};
use crate::rules::TargetRule;
use crate::{Event, Keywords};

const KILLS: u32 = Trigger::Kill.bit() | Trigger::AttackKill.bit() | Trigger::Overkill.bit();
/// The keywords that a minion can lose by taking part in an attack, apart from its shield.
const USED_UP: Keywords = Keywords(Keywords::VENOMOUS.0 | Keywords::STEALTH.0);

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// A whole attack on a board with minions, and the deaths that follow.
    #[inline(always)]
    pub(super) fn attack_and_resolve(&mut self, attacker: Slot) {
        let target = self.pick_target(attacker, self.state.rows[!attacker.side()].everyone());
        self.report_attack(attacker, target);
        self.strike_and_resolve(attacker, target);
    }

    /// An attack from the moment that its target is picked, and the deaths that follow.
    #[inline(always)]
    pub(super) fn strike_and_resolve(&mut self, attacker: Slot, target: Slot) {
        match attacker.side() {
            Side::First => self.strike_from::<false>(attacker, target),
            Side::Second => self.strike_from::<true>(attacker, target),
        }
    }

    /// As in the loop of ordinary attacks, each side has its own copy of the code.
    #[inline(never)]
    fn strike_from<const SECOND: bool>(&mut self, attacker: Slot, target: Slot) {
        let side = Side::BOTH[usize::from(SECOND)];
        self.before_hits(attacker, target);
        if !self.exchange_if_ordinary(side, attacker, target) {
            self.trade_hits::<SECOND>(attacker, target);
            self.resolve_deaths(side);
        }
    }

    /// A newcomer's attack, on `wanted` or else a living enemy. The deaths that it causes wait.
    #[inline(never)]
    pub(super) fn attack_on_landing(&mut self, attacker: Slot, wanted: Option<Slot>) {
        let swings = if self.rules.immediate_windfury {
            self.swings_of(attacker)
        } else {
            1
        };
        for _ in 0..swings {
            let enemies = &self.state.rows[!attacker.side()];
            let among = enemies.living() & wanted.map_or(!0, |slot| enemies.mask_of(slot));
            if among == 0 || self.state.units[attacker].is_dying() || !self.may_attack(attacker) {
                return;
            }
            let target = wanted.unwrap_or_else(|| self.pick_target(attacker, among));
            self.nested(|fight| {
                fight.report_attack(attacker, target);
                fight.before_hits(attacker, target);
                match attacker.side() {
                    Side::First => fight.trade_hits::<false>(attacker, target),
                    Side::Second => fight.trade_hits::<true>(attacker, target),
                }
            });
        }
    }

    /// Picks an attack's target from some of the enemies.
    #[inline(always)]
    fn pick_target(&mut self, attacker: Slot, among: u8) -> Slot {
        let state = &*self.state;
        let enemies = &state.rows[!attacker.side()];
        let enemy = |position| &state.units[enemies.order.at(position)];
        let mut visible = among;
        if state.has(Features::STEALTH) {
            let is_hidden =
                |position| i32::from(enemy(position).traits.has_keyword(Keywords::STEALTH));
            visible = mask::least(among, is_hidden);
        }
        let attackable = enemies.attackable(visible);
        let candidates = match self.rules.target {
            _ if state.units[attacker]
                .traits
                .has_keyword(Keywords::TARGETS_WEAKEST) =>
            {
                mask::least(visible, |position| enemy(position).attack)
            }
            TargetRule::Random => attackable,
            TargetRule::Front => bit(mask::next(attackable, 0)),
            TargetRule::Back => bit(attackable.ilog2() as u8),
            TargetRule::Opposite => state.opposite(attacker.into(), attackable),
            TargetRule::Weakest => mask::least(attackable, |position| enemy(position).health),
        };
        enemies.order.at(mask::pick(candidates, self.chance))
    }

    #[inline(always)]
    pub(super) fn report_attack(&mut self, attacker: Slot, target: Slot) {
        self.emit(Event::Attacked {
            attacker: self.id(attacker),
            target: self.id(target),
        });
    }

    /// The hits of an attack, and all that they set off but the deaths.
    #[inline(never)]
    fn trade_hits<const SECOND: bool>(&mut self, attacker: Slot, target: Slot) {
        let side = Side::BOTH[usize::from(SECOND)];
        // Abilities may have summoned, and so moved either minion.
        let (own_row, enemies) = (&self.state.rows[side], &self.state.rows[!side]);
        let (position, aimed_at) = (own_row.order.find(attacker), enemies.order.find(target));
        let (ours, theirs) = (&self.state.units[attacker], &self.state.units[target]);
        let (power, return_power) = (ours.attack, theirs.attack);
        let (traits, their_traits) = (ours.traits, theirs.traits);
        let trades = self.rules.dying_trade_hits || !(ours.is_dying() || theirs.is_dying());
        let (mut dealt, mut taken) = (Hits::default(), Hits::default());
        if traits.has_keyword(Keywords::CLEAVE) && (trades || !ours.is_dying()) {
            let beside = (bit(aimed_at) << 1 | bit(aimed_at) >> 1) & enemies.everyone();
            let victims = beside | if trades { bit(aimed_at) } else { 0 };
            dealt = self.cleave::<SECOND>(attacker, victims);
        } else if trades {
            self.hit(!side, aimed_at, power, attacker.into(), traits, &mut dealt);
        }
        if trades & self.rules.strikes_back {
            if !traits.has_keyword(Keywords::IMMUNE_WHILE_ATTACKING) {
                self.hit(
                    side,
                    position,
                    return_power,
                    target.into(),
                    their_traits,
                    &mut taken,
                );
            } else if return_power > 0 {
                self.emit(Event::Blocked {
                    minion: self.id(attacker),
                });
            }
        }
        if self.may_set_off(traits | their_traits | dealt.traits) {
            self.after_hits(attacker, target, dealt, taken);
        }
    }

    #[inline(never)]
    fn cleave<const SECOND: bool>(&mut self, attacker: Slot, victims: u8) -> Hits {
        let Unit { attack, traits, .. } = self.state.units[attacker];
        let (side, mut dealt) = (Side::BOTH[usize::from(SECOND)], Hits::default());
        for victim in Positions(victims) {
            self.hit(!side, victim, attack, attacker.into(), traits, &mut dealt);
        }
        dealt
    }

    #[inline(always)]
    fn before_hits(&mut self, attacker: Slot, target: Slot) {
        if self.triggers_heard(target) & Trigger::Targeted.bit() != 0 {
            self.announce_to_all(Trigger::Targeted.into(), Context::between(target, attacker));
        }
        if self.triggers_heard(attacker) & Trigger::Attack.bit() != 0 {
            self.announce_attack(attacker, target);
        }
    }

    /// As any trigger, but the attacker's own abilities may be repeated, and may come last.
    #[inline(never)]
    fn announce_attack(&mut self, attacker: Slot, target: Slot) {
        let (side, trigger) = (attacker.side(), Trigger::Attack);
        let context = Context::between(attacker, target);
        let runs = |fight: &Self| fight.own_runs(trigger, side);
        if self.state.alerts.watched & trigger.bit() == 0 {
            return self.answer_own(attacker, trigger.into(), context, runs(self));
        }
        let Listeners { order, mask } = self.listeners(trigger, attacker.into());
        let own = self.state.rows[side].mask_of(attacker);
        let before = if self.rules.watchers_first {
            !own
        } else {
            own - 1
        };
        self.announce_to_hero(trigger, side, context);
        self.announce_to(
            Listeners {
                order,
                mask: mask & before,
            },
            trigger,
            context,
        );
        if mask & own != 0 {
            self.answer_own(attacker, trigger.into(), context, runs(self));
        }
        self.announce_to(
            Listeners {
                order,
                mask: mask & !(before | own),
            },
            trigger,
            context,
        );
        self.announce_to_enemies(trigger, context);
    }

    #[inline(never)]
    fn after_hits(&mut self, attacker: Slot, target: Slot, dealt: Hits, taken: Hits) {
        let side = attacker.side();
        let (ours, theirs) = (&self.state.units[attacker], &self.state.units[target]);
        let traits = ours.traits | theirs.traits;
        let heard = self.triggers_heard(attacker) | self.triggers_heard(target);
        self.resolving(|fight| {
            if traits.has_keyword(USED_UP) {
                fight.use_up_keywords(attacker, dealt.damaged != 0, Keywords::STEALTH);
                fight.use_up_keywords(target, taken.damaged != 0, Keywords::STEALTH);
            }
            if fight.state.has(Features::AURA_READS_BUFFS) {
                fight.refresh_auras_after_hits(dealt, taken);
            }
            // The stack runs these last to first.
            fight.defer(Trigger::Attacked, Context::between(target, attacker));
            if heard & KILLS != 0 {
                fight.defer_kills(Trigger::Kill, target.into(), taken.killed);
            }
            fight.defer_wounds(!side, dealt, attacker.into());
            if heard & KILLS != 0 {
                let aimed_at = fight.state.rows[!side].mask_of(target);
                fight.defer_kills(Trigger::Overkill, attacker.into(), dealt.damaged & aimed_at);
                fight.defer_kills(
                    Trigger::AttackKill,
                    attacker.into(),
                    dealt.killed & aimed_at,
                );
                fight.defer_kills(Trigger::Kill, attacker.into(), dealt.killed);
            }
            fight.defer_wounds(side, taken, target.into());
        });
        // Only now, since what the hits set off may have given the attacker new neighbours.
        self.announce(Trigger::AfterAttack, Context::between(attacker, target));
    }
}
