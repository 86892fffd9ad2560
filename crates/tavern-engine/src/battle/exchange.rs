//! The inner loop: ordinary attacks, one after another, until something needs the full rules.
//!
//! Most attacks are one minion hitting another with no ability to answer it. This loop plays
//! those, and hands over at the point where an attack stops being ordinary.

use std::ops::ControlFlow::{self, Break, Continue};

use sim_core::{Observer, RandomSource, Side, TurnScheduler};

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
    dies: bool,
}

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// Takes one from `steps` for each attack that it begins. The agenda must be clear, both boards
    /// held, and nobody dying.
    #[inline(never)]
    pub(super) fn exchange_blows(&mut self, steps: &mut u32) -> Stop {
        // Each side gets its own copy of the code: its addresses are then constants, and the
        // processor learns its branches apart from the other side's.
        loop {
            if self.state.turn.current() == Side::First
                && let Break(stop) = self.ordinary_turn(Side::First, steps)
            {
                return stop;
            }
            if let Break(stop) = self.ordinary_turn(Side::Second, steps) {
                return stop;
            }
        }
    }

    #[inline(always)]
    fn ordinary_turn(&mut self, side: Side, steps: &mut u32) -> ControlFlow<Stop> {
        let position = self.ordinary_attacker(side);
        let mut attacker = self.party(side, position);
        if position == NOWHERE || attacker.traits.has_keyword(UNUSUAL_TURN) {
            return Break(Stop::Turn);
        }
        *steps -= 1;
        self.state.turn.advance();
        self.state.rows[side].pass_cursor(position, self.rules.cursor_follows);
        let position = self.state.rows[!side].pick_target(self.chance);
        let mut target = self.party(!side, position);
        self.emit(Event::Attacked {
            attacker: self.id(attacker.slot),
            target: self.id(target.slot),
        });

        let both = attacker.traits | target.traits;
        let eventful = self.state.alerts.eventful;
        if !both.has(eventful | Unit::ALTERS_HITS | Traits::of(Keywords::CLEAVE)) {
            self.trade_plain_hits(&mut attacker, &mut target);
        } else if both.has(eventful) || attacker.traits.has_keyword(Keywords::CLEAVE) {
            return Break(Stop::Strike {
                attacker: attacker.slot,
                target: target.slot,
            });
        } else {
            self.trade_hits(&mut attacker, &mut target);
        }
        self.report_deaths(attacker, target);

        let rows = &self.state.rows;
        let mourned =
            self.state.alerts.mourned | rows[Side::First].recorded | rows[Side::Second].recorded;
        if !both.has(mourned) {
            self.remove_if_dead(side, attacker);
            self.remove_if_dead(!side, target);
        } else if attacker.dies || target.dies {
            self.fuel = FUEL;
            self.fell(side, attacker);
            self.fell(!side, target);
            self.mourn(side);
            self.resolve_deaths(side);
            if self.state.agenda.has_attacks() || self.fuel < 0 {
                return Break(Stop::Rest);
            }
        }
        if self.a_board_is_empty() || *steps == 0 {
            return Break(Stop::Rest);
        }
        Continue(())
    }

    /// Whose turn it is, or [`NOWHERE`] if it may be nobody's.
    #[inline(always)]
    fn ordinary_attacker(&self, side: Side) -> u8 {
        let rows = &self.state.rows;
        if !self.rules.zero_attack_attacks {
            mask::next(rows[side].lane(Lane::Armed), rows[side].cursor)
        } else if rows[Side::First].lane(Lane::Armed) | rows[Side::Second].lane(Lane::Armed) != 0 {
            rows[side].wrapped_cursor()
        } else {
            NOWHERE
        }
    }

    #[inline(always)]
    fn party(&self, side: Side, position: u8) -> Party {
        let slot = self.state.rows[side].order.at(position);
        Party {
            slot,
            position,
            traits: self.state.units[slot].traits,
            dies: false,
        }
    }

    /// With no shield or poison, a hit is a subtraction. Both have health, so neither overflows.
    #[inline(always)]
    fn trade_plain_hits(&mut self, attacker: &mut Party, target: &mut Party) {
        let attacks = [attacker.slot, target.slot].map(|slot| self.state.units[slot].attack);
        for (victim, source, amount) in [
            (target.slot, attacker.slot, attacks[0]),
            (attacker.slot, target.slot, attacks[1]),
        ] {
            self.state.units[victim].health -= amount;
            self.report_hit(
                if amount > 0 {
                    Hit::Damaged
                } else {
                    Hit::Nothing
                },
                victim,
                amount,
                source,
            );
        }
        attacker.dies = self.state.units[attacker.slot].health <= 0;
        target.dies = self.state.units[target.slot].health <= 0;
    }

    #[inline(always)]
    fn trade_hits(&mut self, attacker: &mut Party, target: &mut Party) {
        let mut land = |victim: &mut Party, source: Party| {
            let amount = self.state.units[source.slot].attack;
            let hit = self.state.units[victim.slot].take_hit(amount, source.traits);
            victim.dies = self.state.units[victim.slot].is_dying();
            self.report_hit(hit, victim.slot, amount, source.slot);
        };
        land(target, *attacker);
        land(attacker, *target);
    }

    /// The first side's first, as in any round of deaths.
    #[inline(always)]
    fn report_deaths(&mut self, attacker: Party, target: Party) {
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

    /// For a minion that nobody would mourn. It has no branch, since a death cannot be predicted.
    #[inline(always)]
    fn remove_if_dead(&mut self, side: Side, party: Party) {
        // Setting all of a position's bits makes it `NOWHERE`.
        let survives = u8::from(party.dies).wrapping_sub(1);
        self.state.rows[side].remove(party.position | survives & NOWHERE);
        self.state.taken &= !(u32::from(party.dies) << party.slot.index());
    }

    /// Begins a side's round of deaths, of which `party` is the only one, if it is one.
    #[inline(always)]
    fn fell(&mut self, side: Side, party: Party) {
        let (row, fallen) = (&mut self.state.rows[side], &mut self.fallen[side]);
        if party.dies {
            fallen.begin(row.order, mask::bit(party.position));
            fallen.add(party.slot, party.traits);
            row.remove(party.position);
            self.state.record(self.program, side, party.slot);
        } else {
            fallen.clear();
        }
    }
}
