//! The course of a battle: whose turn it is, who attacks, and when it ends.

use sim_core::{Observer, RandomSource, Side, Step, TurnScheduler};

use super::agenda::Phase;
use super::exchange::Stop;
use super::fight::{FUEL, Fight};
use super::mask::{self, NOWHERE, Positions, bit};
use super::slot::Slot;
use crate::program::Lane;
use crate::{Event, Keywords, Outcome};

/// Neither side has a minion that could do any damage.
struct Stalemate;

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// Plays up to `steps` steps. Each is one attack or one start-of-combat effect, with the deaths
    /// that follow.
    #[inline(always)]
    pub(crate) fn run(&mut self, mut steps: u32) -> Step<Outcome> {
        if self.state.agenda.phase == Phase::Unbegun {
            self.begin();
            if self.fuel < 0 {
                return Step::Unfinished;
            }
        }
        // After any step nobody is dying, and a battle that goes on in turns has two boards.
        let rows = &self.state.rows;
        let mut is_settled = rows[Side::First].dying | rows[Side::Second].dying == 0
            && !self.state.a_board_is_empty();
        while steps > 0 {
            let is_ordinary = is_settled && self.state.agenda.is_clear();
            match if is_ordinary {
                self.exchange_blows(&mut steps)
            } else {
                Stop::Turn
            } {
                Stop::Rest => {}
                Stop::Strike { attacker, target } => {
                    self.fuel = FUEL;
                    self.strike(attacker, target);
                }
                Stop::Turn => {
                    self.fuel = FUEL;
                    steps -= 1;
                    is_settled = true;
                    if let Err(Stalemate) = self.unusual_step() {
                        return Step::Finished(Outcome::STALEMATE);
                    }
                }
            }
            if self.fuel < 0 {
                return Step::Unfinished;
            }
            if self.state.a_board_is_empty() && self.state.agenda.phase == Phase::Turns {
                return Step::Finished(self.outcome());
            }
        }
        Step::Continue
    }

    #[inline(always)]
    fn outcome(&self) -> Outcome {
        let rows = &self.state.rows;
        let lost = rows[Side::First].len == 0;
        let winner = &rows[Side::BOTH[usize::from(lost)]];
        // Past the last minion the order names the first hero, whose tier is 0.
        let tier = |position| {
            self.state.units[winner.order.at(position)]
                .traits
                .tier_number()
        };
        let tiers = (0..NOWHERE).map(tier).sum::<u8>() as i8;
        Outcome {
            score: if lost { -tiers } else { tiers },
            stalemate: false,
        }
    }

    /// An immediate attack, a further swing, a start-of-combat effect, or else a turn.
    #[inline(never)]
    fn unusual_step(&mut self) -> Result<(), Stalemate> {
        while let Some((slot, is_swing)) = self.state.agenda.next_attacker() {
            // A turn, once begun, goes on even if the attacker loses its attack.
            if (is_swing || self.may_attack(slot)) && self.state.rows[!slot.side()].len > 0 {
                self.attack(slot.side(), self.state.rows[slot.side()].order.find(slot));
                return Ok(());
            }
        }
        if let Phase::Opening(side) = self.state.agenda.phase
            && self.open(side)
        {
            return Ok(());
        }
        if self.state.a_board_is_empty() {
            Ok(())
        } else {
            self.take_turn()
        }
    }

    #[inline(always)]
    fn take_turn(&mut self) -> Result<(), Stalemate> {
        let is_restless =
            |side: Side| self.state.rows[side].lane(Lane::Armed) | self.state.rows[side].dying != 0;
        if !is_restless(Side::First) && !is_restless(Side::Second) {
            return Err(Stalemate);
        }
        let mut side = self.state.turn.current();
        let mut position = self.next_attacker(side);
        if position == NOWHERE {
            self.emit(Event::Passed { side });
            self.state.turn.advance();
            side = !side;
            position = Some(self.next_attacker(side))
                .filter(|&at| at != NOWHERE)
                .ok_or(Stalemate)?;
        }
        self.state.turn.advance();
        let row = &mut self.state.rows[side];
        row.pass_cursor(position, self.rules.cursor_follows);
        let attacker = row.order.at(position);
        let traits = self.state.units[attacker].traits;
        self.state.agenda.swinger = attacker;
        self.state.agenda.swings = match traits.has_keyword(Keywords::MEGA_WINDFURY) {
            true => 3,
            false => traits.has_keyword(Keywords::WINDFURY).into(),
        };
        self.attack(side, position);
        Ok(())
    }

    /// The first minion that may attack, from the cursor rightward, wrapping, or [`NOWHERE`].
    #[inline(always)]
    fn next_attacker(&self, side: Side) -> u8 {
        let row = &self.state.rows[side];
        if !self.rules.zero_attack_attacks {
            return mask::next(row.lane(Lane::Armed) & !row.dying, row.cursor);
        }
        let start = row.wrapped_cursor();
        // On a row of nothing but the dying, the one at the cursor attacks.
        let living = row.everyone() & !row.dying;
        let mut candidates = if living == 0 { bit(start) } else { living };
        for position in Positions(candidates & !row.lane(Lane::Armed)) {
            candidates ^= bit(position) * u8::from(!self.may_attack(row.order.at(position)));
        }
        mask::next(candidates, start)
    }

    #[inline(always)]
    fn may_attack(&self, slot: Slot) -> bool {
        let unit = &self.state.units[slot];
        let has_attack = self.rules.zero_attack_attacks | (unit.attack > 0);
        has_attack & !unit.traits.has_keyword(Keywords::CANNOT_ATTACK)
    }
}
