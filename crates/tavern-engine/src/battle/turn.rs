//! The course of a battle: the opening, whose turn it is, who attacks, and when it ends.

use sim_core::{Alternation, Observer, RandomSource, Side, Step, TurnScheduler};

use super::agenda::Phase;
use super::fight::{FUEL, Fight};
use super::row::{Positions, Slot, bit, leftmost};
use super::stack::Cue;
use crate::cards::Trigger;
use crate::program::{Features, Traits};
use crate::{Event, Keywords, Outcome};

/// `cursor % len`, without a division.
static WRAPPED: [[u8; 8]; 8] = {
    let mut table = [[0; 8]; 8];
    let mut at = 8;
    while at < 64 {
        table[at / 8][at % 8] = (at % 8 % (at / 8)) as u8;
        at += 1;
    }
    table
};

/// What a step does.
enum Move {
    Attack(Side, u8),
    /// It has run a start-of-combat effect, or found nothing to do.
    Done,
    Stalemate,
}

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// One attack or one start-of-combat effect, with the deaths that follow.
    #[inline(always)]
    pub(crate) fn step(&mut self) -> Step<Outcome> {
        self.fuel = FUEL;
        let next = if self.state.agenda.is_clear() {
            self.take_turn()
        } else {
            self.follow_agenda()
        };
        match next {
            Move::Attack(side, position) => self.attack(side, position),
            Move::Done => {}
            Move::Stalemate => return Step::Finished(Outcome::STALEMATE),
        }
        if self.fuel < 0 {
            Step::Unfinished
        } else if self.a_board_is_empty() && self.state.agenda.phase == Phase::Turns {
            Step::Finished(self.outcome())
        } else {
            Step::Continue
        }
    }

    #[inline(always)]
    fn a_board_is_empty(&self) -> bool {
        let rows = &self.state.rows;
        (rows[Side::First].len == 0) | (rows[Side::Second].len == 0)
    }

    #[inline]
    fn outcome(&self) -> Outcome {
        let rows = &self.state.rows;
        let lost = rows[Side::First].len == 0;
        let winner = &rows[if lost { Side::Second } else { Side::First }];
        // Past the last minion the order names the first hero, whose tier is 0.
        let tier = |position| {
            self.state.units[winner.order.at(position)]
                .traits
                .tier_number()
        };
        let tiers = (0..7).map(tier).sum::<u8>() as i8;
        Outcome {
            score: if lost { -tiers } else { tiers },
            stalemate: false,
        }
    }

    #[inline(always)]
    fn take_turn(&mut self) -> Move {
        let side = self.state.turn.current();
        let row = &self.state.rows[side];
        let position = self.wrapped_cursor(side);
        let unit = &self.state.units[row.order.at(position)];
        if unit.can_attack() & (row.dying == 0) {
            self.begin_turn(side, position)
        } else {
            self.search_for_attacker(side)
        }
    }

    #[inline(always)]
    fn wrapped_cursor(&self, side: Side) -> u8 {
        let row = &self.state.rows[side];
        if self.rules.cursor_follows {
            if row.cursor < row.len { row.cursor } else { 0 }
        } else {
            WRAPPED[usize::from(row.len % 8)][usize::from(row.cursor % 8)]
        }
    }

    #[inline(always)]
    fn begin_turn(&mut self, side: Side, position: u8) -> Move {
        self.state.turn.advance();
        let row = &mut self.state.rows[side];
        row.cursor = position + 1;
        if !self.rules.cursor_follows {
            row.cursor = WRAPPED[usize::from(row.len % 8)][usize::from(row.cursor % 8)];
        }
        let slot = row.order.at(position);
        let traits = self.state.units[slot].traits;
        if traits.has_keyword(Keywords::WINDFURY | Keywords::MEGA_WINDFURY) {
            let agenda = &mut self.state.agenda;
            agenda.swinger = slot;
            agenda.swings = if traits.has_keyword(Keywords::MEGA_WINDFURY) {
                3
            } else {
                1
            };
        }
        Move::Attack(side, position)
    }

    /// The turn of a side whose cursor is not simply on a minion that is fit to attack.
    #[inline]
    fn search_for_attacker(&mut self, side: Side) -> Move {
        if self.rules.zero_attack_attacks && self.is_harmless(side) && self.is_harmless(!side) {
            return Move::Stalemate;
        }
        if let Some(position) = self.next_attacker(side) {
            return self.begin_turn(side, position);
        }
        let Some(position) = self.next_attacker(!side) else {
            return Move::Stalemate;
        };
        self.emit(Event::Passed { side });
        self.state.turn.advance();
        self.begin_turn(!side, position)
    }

    /// Whether a side has no attack that it could use, and no death to resolve.
    #[inline(always)]
    fn is_harmless(&self, side: Side) -> bool {
        let row = &self.state.rows[side];
        row.dying == 0 && !row.slots().any(|slot| self.state.units[slot].can_attack())
    }

    /// The first minion that may attack, from the cursor rightward, wrapping.
    #[inline(always)]
    fn next_attacker(&self, side: Side) -> Option<u8> {
        let row = &self.state.rows[side];
        let start = self.wrapped_cursor(side);
        let living = row.everyone() & !row.dying;
        let candidates = if living == 0 { bit(start) } else { living };
        let from_cursor = candidates & !(bit(start) - 1);
        if self.may_attack(row.order.at(leftmost(from_cursor))) && from_cursor != 0 {
            return Some(leftmost(from_cursor));
        }
        (Positions(from_cursor).chain(Positions(candidates & !from_cursor)))
            .find(|&position| self.may_attack(row.order.at(position)))
    }

    #[inline(always)]
    fn may_attack(&self, slot: Slot) -> bool {
        let unit = &self.state.units[slot];
        let has_attack = self.rules.zero_attack_attacks | (unit.attack > 0);
        has_attack & !unit.traits.has_keyword(Keywords::CANNOT_ATTACK)
    }

    /// Whatever comes before an ordinary turn: the opening, immediate attacks, further swings.
    #[inline(never)]
    fn follow_agenda(&mut self) -> Move {
        if self.state.agenda.phase == Phase::Unbegun {
            self.begin();
        }
        while let Some((slot, is_swing)) = self.state.agenda.next_attacker() {
            let side = slot.side();
            // A turn, once begun, goes on even if the attacker loses its attack.
            if (is_swing || self.may_attack(slot)) && self.state.rows[!side].len > 0 {
                return Move::Attack(side, self.state.rows[side].order.find(slot));
            }
        }
        if let Phase::Opening(side) = self.state.agenda.phase
            && self.open(side)
        {
            return Move::Done;
        }
        if self.a_board_is_empty() {
            Move::Done
        } else {
            self.take_turn()
        }
    }

    #[inline(always)]
    fn begin(&mut self) {
        for side in Side::BOTH {
            for (position, slot) in self.state.rows[side].slots().enumerate() {
                let minion = self.fighter(slot);
                self.emit(Event::Deployed {
                    side,
                    position,
                    minion,
                });
            }
        }
        let [ours, theirs] = Side::BOTH.map(|side| self.state.rows[side].len);
        let first = match self.rules.larger_board_starts {
            true if ours > theirs => Side::First,
            true if ours < theirs => Side::Second,
            _ => self.coin(),
        };
        self.state.turn = Alternation::new(first);
        self.emit(Event::Began { first });
        self.state.agenda.phase = Phase::Turns;
        if self.state.features.has(Features::AURA) {
            self.bury_the_stifled(first);
        }
        if self.state.agenda.has_openers {
            let both = Side::BOTH
                .iter()
                .all(|&side| self.next_opener(side).is_some());
            let side = if both { self.coin() } else { Side::First };
            self.state.agenda.phase = Phase::Opening(side);
        }
    }

    /// A minion that an aura leaves no health dies before anything else happens.
    #[inline]
    fn bury_the_stifled(&mut self, first: Side) {
        let is_stifled = |side: Side| {
            let row = &self.state.rows[side];
            Positions(row.dying).any(|at| self.state.units[row.order.at(at)].aura_health < 0)
        };
        if is_stifled(Side::First) || is_stifled(Side::Second) {
            self.resolve_opening_deaths(first);
        }
    }

    #[cold]
    fn resolve_opening_deaths(&mut self, active: Side) {
        self.resolve_deaths(active);
    }

    /// Who on a side has start-of-combat abilities left to run: the hero, then the leftmost.
    fn next_opener(&self, side: Side) -> Option<Slot> {
        let mut slots = [Slot::hero(side)]
            .into_iter()
            .chain(self.state.rows[side].slots());
        slots.find(|&slot| self.state.units[slot].traits.has(Traits::UNOPENED))
    }

    /// Runs the next start-of-combat effect, if one is left.
    #[cold]
    fn open(&mut self, side: Side) -> bool {
        let Some(owner) = self.next_opener(side).or_else(|| self.next_opener(!side)) else {
            self.state.agenda.phase = Phase::Turns;
            return false;
        };
        let side = owner.side();
        let traits = &mut self.state.units[owner].traits;
        *traits = traits.without(Traits::UNOPENED);
        if owner.is_hero() {
            self.emit(Event::HeroPower { side });
        }
        self.run_own_abilities(Trigger::Start, Cue::about(owner), 1);
        self.resolve_opening_deaths(side);
        self.state.agenda.phase = match self.next_opener(!side).or_else(|| self.next_opener(side)) {
            Some(next) => Phase::Opening(next.side()),
            None => Phase::Turns,
        };
        true
    }
}
