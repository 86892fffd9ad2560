//! The inner loop: ordinary attacks, one after another, until something needs the full rules.
//!
//! Most attacks are one minion hitting another, with nothing to answer it and nobody to mourn the
//! dead. This loop plays those with almost no branch that depends on chance, and hands the rest
//! to [`Fight`] at the point where they stop being ordinary.

use std::hint::select_unpredictable;

use sim_core::{Observer, RandomSource, Side, TurnScheduler};

use super::State;
use super::fight::Fight;
use super::row::{self, NOWHERE, Slot};
use super::unit::{Hit, Unit};
use crate::program::{Features, Lane, Traits};
use crate::{Event, Keywords, MinionId};

/// Why the loop stopped.
pub(super) enum Stop {
    /// A board is empty, or the steps have run out.
    Rest,
    /// The next turn has not begun, and is not ordinary.
    Turn,
    /// An attacker has picked its target, and abilities may answer.
    Strike { attacker: Slot, target: Slot },
    /// This side's attack has landed, and the dying are still on the boards.
    Deaths(Side),
}

/// The keywords that change how a minion takes its turn.
const UNUSUAL_TURN: Keywords = Keywords(
    Keywords::WINDFURY.0
        | Keywords::MEGA_WINDFURY.0
        | Keywords::CANNOT_ATTACK.0
        | Keywords::TARGETS_WEAKEST.0,
);

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// Takes a step from `steps` for each attack that it begins. The agenda must be clear, both
    /// boards held, and nobody dying.
    #[inline(always)]
    pub(super) fn exchange_blows(&mut self, steps: &mut u32) -> Stop {
        let (rules, set) = (self.rules, self.cards.tag());
        let (chance, observer) = (&mut *self.chance, &mut *self.observer);
        let State {
            rows,
            units,
            ids,
            turn,
            alerts,
            taken,
            ..
        } = &mut *self.state;
        let watched = alerts
            .features
            .has(Features::WATCHED_COMBAT | Features::AURA_TOUCHY);
        let eventful = if watched {
            Traits::MINION
        } else {
            Traits::OWN_COMBAT
        };
        let (mut us, mut them) = rows.split_mut(turn.current());
        loop {
            let position = if !rules.zero_attack_attacks {
                row::next(us.lane(Lane::Armed), us.cursor)
            } else if us.lane(Lane::Armed) | them.lane(Lane::Armed) != 0 {
                us.wrapped_cursor(rules.cursor_follows)
            } else {
                NOWHERE
            };
            let attacker = us.order.at(position);
            let ours = units[attacker].traits;
            if position == NOWHERE || ours.has_keyword(UNUSUAL_TURN) {
                return Stop::Turn;
            }
            *steps -= 1;
            turn.advance();
            us.pass_cursor(position, rules.cursor_follows);

            let aimed_at = them.pick_target(chance);
            let target = them.order.at(aimed_at);
            let theirs = units[target].traits;
            let id = |slot| MinionId(ids[slot]);
            observer.observe(Event::Attacked {
                attacker: id(attacker),
                target: id(target),
            });

            let (dealt, returned) = (units[attacker].attack, units[target].attack);
            let (hits, attacker_dies, target_dies);
            if !(ours | theirs).has(eventful | Unit::ALTERS_HITS | Traits::of(Keywords::CLEAVE)) {
                // Both have health left, so neither can overflow.
                units[target].health -= dealt;
                target_dies = units[target].health <= 0;
                units[attacker].health -= returned;
                attacker_dies = units[attacker].health <= 0;
                hits = [dealt, returned].map(|amount| {
                    if amount > 0 {
                        Hit::Damaged
                    } else {
                        Hit::Nothing
                    }
                });
            } else if (ours | theirs).has(eventful) || ours.has_keyword(Keywords::CLEAVE) {
                return Stop::Strike { attacker, target };
            } else {
                hits = [
                    units[target].take_hit(dealt, ours),
                    units[attacker].take_hit(returned, theirs),
                ];
                (attacker_dies, target_dies) =
                    (units[attacker].is_dying(), units[target].is_dying());
            }
            hits[0].report(
                observer,
                units[target].fighter(set, id(target)),
                dealt,
                Some(id(attacker)),
            );
            hits[1].report(
                observer,
                units[attacker].fighter(set, id(attacker)),
                returned,
                Some(id(target)),
            );

            let ours_leaves = select_unpredictable(attacker_dies, position, NOWHERE);
            let theirs_leaves = select_unpredictable(target_dies, aimed_at, NOWHERE);
            // Past the last minion the order names the first hero, which nobody mourns.
            let (ours_dead, theirs_dead) = (us.order.at(ours_leaves), them.order.at(theirs_leaves));
            let mourned = (units[ours_dead].traits.0 & (alerts.mourned | us.recorded).0)
                | (units[theirs_dead].traits.0 & (alerts.mourned | them.recorded).0);
            if mourned != 0 {
                us.dying = row::bit(ours_leaves) & 0x7F;
                them.dying = row::bit(theirs_leaves) & 0x7F;
                return Stop::Deaths(attacker.side());
            }
            let in_order = if attacker.side() == Side::First {
                [ours_dead, theirs_dead]
            } else {
                [theirs_dead, ours_dead]
            };
            for dead in in_order.into_iter().filter(|slot| !slot.is_hero()) {
                observer.observe(Event::Died { minion: id(dead) });
            }
            us.remove(ours_leaves, rules.cursor_follows);
            them.remove(theirs_leaves, rules.cursor_follows);
            *taken &= !(ours_dead.bit() | theirs_dead.bit());
            if us.len == 0 || them.len == 0 || *steps == 0 {
                return Stop::Rest;
            }
            (us, them) = (them, us);
        }
    }
}
