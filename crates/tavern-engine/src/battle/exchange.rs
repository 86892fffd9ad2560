//! The inner loop: ordinary attacks, one after another, until something needs the full rules.
//!
//! Most attacks are one minion hitting another with no ability to answer it. This loop plays
//! those, and hands over at the point where an attack stops being ordinary.

use std::ops::ControlFlow::{self, Break, Continue};

use sim_core::{Observer, RandomSource, Side, TurnScheduler};

use super::State;
use super::fight::{FUEL, Fight};
use super::mask::{self, NOWHERE};
use super::slot::Slot;
use super::unit::{Hit, Unit};
use crate::program::{Lane, Traits};
use crate::{Event, Keywords};

/// Why the loop stopped.
pub(super) enum Stop {
    /// A step has ended, and so may the battle have.
    Rest,
    /// The next turn has not begun, and is not ordinary.
    Turn,
    /// An attacker has picked its target, and abilities may answer.
    Strike { attacker: Slot, target: Slot },
}

/// The keywords that change how a minion takes its turn.
const UNUSUAL_TURN: Keywords = Keywords(
    Keywords::WINDFURY.0
        | Keywords::MEGA_WINDFURY.0
        | Keywords::CANNOT_ATTACK.0
        | Keywords::TARGETS_WEAKEST.0,
);

/// One of the two minions in an attack.
#[derive(Clone, Copy)]
struct Party {
    slot: Slot,
    position: u8,
    /// As they were before the hits.
    traits: Traits,
    attack: i32,
    /// The hit that it took.
    hit: Hit,
    dies: bool,
}

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// Takes one from `steps` for each attack that it begins. The agenda must be clear, both boards
    /// held, and nobody dying.
    #[inline(always)]
    pub(super) fn exchange_blows(&mut self, steps: &mut u32) -> Stop {
        let stop;
        (stop, *steps) = match self.rules.zero_attack_attacks {
            true => self.ordinary_turns::<true>(*steps),
            false => self.ordinary_turns::<false>(*steps),
        };
        stop
    }

    /// Each side gets its own copy of the code: its addresses are then constants, and the processor
    /// learns its branches apart from the other side's.
    #[inline(never)]
    fn ordinary_turns<const ALL_ATTACK: bool>(&mut self, mut steps: u32) -> (Stop, u32) {
        let mut first_to_move = self.state.turn.current() == Side::First;
        loop {
            if first_to_move
                && let Break(stop) = self.ordinary_turn(Side::First, ALL_ATTACK, &mut steps)
            {
                return (stop, steps);
            }
            if let Break(stop) = self.ordinary_turn(Side::Second, ALL_ATTACK, &mut steps) {
                return (stop, steps);
            }
            first_to_move = true;
        }
    }

    #[inline(always)]
    fn ordinary_turn(
        &mut self,
        side: Side,
        all_attack: bool,
        steps: &mut u32,
    ) -> ControlFlow<Stop> {
        let state = &mut *self.state;
        let position = state.ordinary_attacker(side, all_attack);
        let mut attacker = state.party(side, position);
        if position == NOWHERE || attacker.traits.has_keyword(UNUSUAL_TURN) {
            return Break(Stop::Turn);
        }
        *steps -= 1;
        state.turn.advance();
        // Only rules under which every minion attacks have a bare cursor.
        state.rows[side].pass_cursor(position, !all_attack || self.rules.cursor_follows);
        let mut target = state.party(!side, state.rows[!side].pick_target(self.chance));
        self.observer.observe(Event::Attacked {
            attacker: state.id(attacker.slot),
            target: state.id(target.slot),
        });

        let both = attacker.traits | target.traits;
        if !both.has(state.alerts.eventful | Unit::ALTERS_HITS | Traits::of(Keywords::CLEAVE)) {
            state.take_plain_hit(&mut target, attacker);
            state.take_plain_hit(&mut attacker, target);
        } else if both.has(state.alerts.eventful) || attacker.traits.has_keyword(Keywords::CLEAVE) {
            return Break(Stop::Strike {
                attacker: attacker.slot,
                target: target.slot,
            });
        } else {
            state.take_hit(&mut target, attacker);
            state.take_hit(&mut attacker, target);
        }

        if !both.has(
            state.alerts.mourned
                | state.rows[Side::First].recorded
                | state.rows[Side::Second].recorded,
        ) {
            state.remove_if_dead(side, attacker);
            state.remove_if_dead(!side, target);
            let is_over = state.a_board_is_empty();
            self.report(attacker, target);
            if is_over {
                return Break(Stop::Rest);
            }
        } else if attacker.dies || target.dies {
            self.report(attacker, target);
            self.fuel = FUEL;
            self.fell(side, attacker);
            self.fell(!side, target);
            self.mourn(side);
            self.resolve_deaths(side);
            if self.state.agenda.has_attacks() || self.fuel < 0 || self.state.a_board_is_empty() {
                return Break(Stop::Rest);
            }
        } else {
            self.report(attacker, target);
        }
        if *steps == 0 {
            Break(Stop::Rest)
        } else {
            Continue(())
        }
    }

    /// Reports the two hits, and then the deaths: the first side's first, as in any round.
    #[inline(always)]
    fn report(&mut self, attacker: Party, target: Party) {
        self.report_hit(target.hit, target.slot, attacker.attack, attacker.slot);
        self.report_hit(attacker.hit, attacker.slot, target.attack, target.slot);
        let in_order = if attacker.slot.side() == Side::First {
            [attacker, target]
        } else {
            [target, attacker]
        };
        for party in in_order {
            if party.dies {
                self.emit(Event::Died {
                    minion: self.id(party.slot),
                });
            }
        }
    }

    /// Begins a side's round of deaths, of which `party` is the only one, if it is one.
    #[inline(always)]
    fn fell(&mut self, side: Side, party: Party) {
        let (state, fallen) = (&mut *self.state, &mut self.fallen[side]);
        if party.dies {
            fallen.begin(state.rows[side].order, mask::bit(party.position));
            fallen.traits = party.traits;
            state.rows[side].remove(party.position);
            state.record(self.program, side, party.slot);
        } else {
            fallen.clear();
        }
    }
}

impl State {
    /// Whose turn it is, or [`NOWHERE`] if it may be nobody's.
    #[inline(always)]
    fn ordinary_attacker(&self, side: Side, all_attack: bool) -> u8 {
        let rows = &self.rows;
        if !all_attack {
            mask::next(rows[side].lane(Lane::Armed), rows[side].cursor)
        } else if rows[Side::First].lane(Lane::Armed) | rows[Side::Second].lane(Lane::Armed) != 0 {
            rows[side].wrapped_cursor()
        } else {
            NOWHERE
        }
    }

    #[inline(always)]
    fn party(&self, side: Side, position: u8) -> Party {
        let slot = self.rows[side].order.at(position);
        let Unit { traits, attack, .. } = self.units[slot];
        Party {
            slot,
            position,
            traits,
            attack,
            hit: Hit::Nothing,
            dies: false,
        }
    }

    /// With no shield or poison, a hit is a subtraction. The victim has health, so it cannot overflow.
    #[inline(always)]
    fn take_plain_hit(&mut self, victim: &mut Party, source: Party) {
        let health = &mut self.units[victim.slot].health;
        *health -= source.attack;
        victim.dies = *health <= 0;
        victim.hit = if source.attack > 0 {
            Hit::Damaged
        } else {
            Hit::Nothing
        };
    }

    #[inline(always)]
    fn take_hit(&mut self, victim: &mut Party, source: Party) {
        let unit = &mut self.units[victim.slot];
        victim.hit = unit.take_hit(source.attack, source.traits);
        victim.dies = unit.is_dying();
    }

    /// For a minion that nobody would mourn. It has no branch, since a death cannot be predicted.
    #[inline(always)]
    fn remove_if_dead(&mut self, side: Side, party: Party) {
        // Setting all of a position's bits makes it `NOWHERE`.
        let survives = u8::from(party.dies).wrapping_sub(1);
        self.rows[side].remove(party.position | survives & NOWHERE);
    }
}
