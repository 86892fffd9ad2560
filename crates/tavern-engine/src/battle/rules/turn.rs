//! The course of a battle: whose turn it is, who attacks, and when it ends.

use sim_core::{Alternation, Observer, RandomSource, Side, Step, TurnScheduler, next_able};

use super::exchange::Stop;
use crate::battle::Fight;
use crate::battle::board::mask::{self, NOWHERE, Positions, bit};
use crate::battle::board::{Selection, Slot, Who};
use crate::battle::state::{Due, Stage};
use crate::ir::{Features, Lane};
use crate::rules::AttackerRule;
use crate::{Event, Keywords, Limit, Outcome};

/// Neither side has a minion that could do any damage.
struct Stalemate;

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    /// Plays up to `steps` steps. Each is one attack or one start-of-combat effect, with the deaths
    /// that follow.
    #[inline(always)]
    pub(crate) fn run(&mut self, steps: u32) -> Step<Outcome> {
        let mut left = steps;
        let status = self.run_steps(&mut left);
        self.pay_for_looks();
        self.account(steps - left);
        if self.has_hit_a_limit() {
            Step::Unfinished
        } else {
            status
        }
    }

    #[inline(always)]
    fn run_steps(&mut self, steps: &mut u32) -> Step<Outcome> {
        if self.state.agenda.stage == Stage::Unbegun {
            self.begin();
            if self.has_hit_a_limit() {
                return Step::Unfinished;
            }
        }
        // After any step nobody is dying, and a battle that goes on in turns has two boards.
        let mut is_settled = !self.state.anyone_is_dying() && !self.state.a_board_is_empty();
        while *steps > 0 {
            let is_ordinary = is_settled
                & self.state.agenda.is_clear()
                & self.program.has_ordinary_turns
                & !self.state.has(Features::STEALTH);
            match if is_ordinary {
                self.play_ordinary_turns(steps)
            } else {
                Stop::Turn
            } {
                Stop::Rest => {}
                Stop::Turn if self.state.agenda.is_ready_to_count() => {
                    self.count_boards_after_start();
                    is_settled &= !self.state.a_board_is_empty();
                    continue;
                }
                Stop::Turn => {
                    self.begin_step();
                    *steps -= 1;
                    is_settled = true;
                    if let Err(Stalemate) = self.unusual_step()
                        && !self.break_stalemate()
                    {
                        return Step::Finished(Outcome::STALEMATE);
                    }
                }
            }
            if self
                .state
                .has(Features::AWAITS_SPACE | Features::ENDS_TURNS)
            {
                self.finish_step();
            } else if !self.state.agenda.has_attacks() {
                self.state.agenda.open_turn = None;
            }
            if self.state.has(Features::EXTRA) {
                self.settle_accounts();
            }
            if self.has_hit_a_limit() {
                return Step::Unfinished;
            }
            if self.state.a_board_is_empty() && self.state.agenda.stage == Stage::Turns {
                return Step::Finished(self.outcome());
            }
        }
        Step::Continue
    }

    /// What ends each step of a battle with an [`Extra`](crate::battle::state::Extra).
    #[inline(always)]
    pub(super) fn settle_accounts(&mut self) {
        self.pay_for_looks();
        self.state.tidy_stores();
    }

    #[inline(always)]
    fn pay_for_looks(&mut self) {
        let work = self.state.take_work_of_looks();
        self.spend_fuel(work);
    }

    fn outcome(&self) -> Outcome {
        let rows = &self.state.rows;
        let lost = rows[Side::First].len == 0;
        let winner = Side::BOTH[usize::from(lost)];
        // Past the last minion the order names the first hero, whose tier is 0.
        let tier = |position| self.state.units[rows[winner].order.at(position)].tier;
        let mut tiers = (0..NOWHERE).map(tier).sum::<u8>() as i8;
        if self.state.has(Features::EXTRA) {
            tiers = self.score_of_team(winner, tiers);
        }
        Outcome {
            score: if lost { -tiers } else { tiers },
            stalemate: false,
        }
    }

    /// An immediate attack, a further swing, a start-of-combat effect, or else a turn.
    #[inline(never)]
    fn unusual_step(&mut self) -> Result<(), Stalemate> {
        loop {
            while let Some((slot, due)) = self.state.agenda.next_attacker() {
                // A turn, once begun, goes on even if the attacker loses its attack.
                let is_able = due == Due::FurtherSwing || self.may_attack(slot);
                if is_able && self.state.rows[!slot.side()].len > 0 {
                    if due == Due::AllSwings {
                        self.count_swings(slot);
                    }
                    self.attack_and_resolve(slot);
                    return Ok(());
                }
            }
            if self.state.agenda.open_turn.is_some() && self.state.has(Features::ENDS_TURNS) {
                // The attacks that the turn waited for came to nothing.
                self.finish_step();
            } else if self.state.agenda.stage == Stage::Turns {
                break;
            } else if self.state.agenda.stage == Stage::Counting {
                self.count_boards_after_start();
            } else if self.run_start_effect() {
                return Ok(());
            }
            if self.has_hit_a_limit() {
                return Ok(());
            }
        }
        if self.state.a_board_is_empty() {
            Ok(())
        } else {
            self.take_turn()
        }
    }

    #[inline(always)]
    fn take_turn(&mut self) -> Result<(), Stalemate> {
        let rows = &self.state.rows;
        let is_restless = |side: Side| rows[side].lane(Lane::Armed) | rows[side].dying != 0;
        if !is_restless(Side::First) && !is_restless(Side::Second) && !self.effects_will_wear_off()
        {
            return Err(Stalemate);
        }
        let (mut turn, mut position, mut is_interrupted) = (self.state.turn, NOWHERE, false);
        let side = next_able(&mut turn, 2, |side| {
            position = self.next_attacker(side);
            if position == NOWHERE {
                is_interrupted = self.pass(side);
            }
            position != NOWHERE || is_interrupted
        });
        let Some(side) = side else {
            // The end of a turn may have given a minion back its attack.
            let can_attack = |side: Side| {
                self.state.rows[side].lane(Lane::Armed) & !self.state.rows[side].dying != 0
            };
            let goes_on = self.effects_will_wear_off() || Side::BOTH.into_iter().any(can_attack);
            return if goes_on { Ok(()) } else { Err(Stalemate) };
        };
        if is_interrupted {
            return Ok(());
        }
        turn.advance();
        self.state.turn = turn;
        self.state.agenda.open_turn = Some(side);
        let row = &mut self.state.rows[side];
        row.pass_cursor(position, self.rules.cursor_follows);
        let attacker = row.order.at(position);
        self.count_swings(attacker);
        self.attack_and_resolve(attacker);
        Ok(())
    }

    /// A side with no minion that can attack passes. Returns whether what the end of its turn set
    /// off must be played before the next.
    #[cold]
    fn pass(&mut self, side: Side) -> bool {
        self.emit(Event::Passed { side });
        self.state.turn = Alternation::new(!side);
        if self.state.has(Features::ENDS_TURNS) {
            self.end_turn(Slot::hero(side));
            self.offer_space();
        }
        !self.state.agenda.is_clear() || self.state.a_board_is_empty() || self.has_hit_a_limit()
    }

    /// How many swings a minion has on a turn.
    #[inline]
    pub(super) fn swings_of(&self, attacker: Slot) -> u8 {
        let traits = self.state.units[attacker].traits;
        match traits.has_keyword(Keywords::MEGA_WINDFURY) {
            true => 4,
            false => 1 + u8::from(traits.has_keyword(Keywords::WINDFURY)),
        }
    }

    #[inline]
    fn count_swings(&mut self, attacker: Slot) {
        self.state.agenda.swinger = attacker;
        self.state.agenda.swings = self.swings_of(attacker) - 1;
    }

    /// The position of the minion whose turn it is, or [`NOWHERE`].
    #[inline(always)]
    fn next_attacker(&mut self, side: Side) -> u8 {
        let row = &self.state.rows[side];
        let (mut able, mut start) = (row.lane(Lane::Armed) & !row.dying, row.cursor);
        if self.rules.zero_attack_attacks {
            start = row.wrapped_cursor();
            // On a row of nothing but the dying, the one at the cursor attacks.
            able = mask::or_else(row.living(), bit(start));
            for position in Positions(able & !row.lane(Lane::Armed)) {
                able ^= bit(position) * u8::from(!self.may_attack(row.order.at(position)));
            }
        }
        match self.rules.attacker {
            AttackerRule::InTurn => mask::next(able, start),
            _ if able == 0 => NOWHERE,
            AttackerRule::Front => mask::next(able, 0),
            AttackerRule::Back => able.ilog2() as u8,
            AttackerRule::Random => mask::pick(able, self.chance),
        }
    }

    #[inline]
    pub(super) fn may_attack(&self, slot: Slot) -> bool {
        let unit = &self.state.units[slot];
        let has_attack = self.rules.zero_attack_attacks | (unit.attack > 0);
        has_attack & !unit.traits.has_keyword(Keywords::CANNOT_ATTACK)
    }

    /// Tells minions to attack once the deaths are resolved, the owner's side first. A hero's order
    /// is for all their swings, and uses up its side's turn unless it `keeps_turn`.
    pub(crate) fn order_attacks(&mut self, owner: Who, attackers: Selection, keeps_turn: bool) {
        let own = owner.side();
        let by_hero = owner.is_hero() && self.rules.tokens_attack_on_landing;
        for slot in self
            .state
            .each_from(own, attackers.into())
            .filter_map(|who| who.slot().ok())
        {
            self.queue_immediate_attack(slot, by_hero);
        }
        if by_hero && !keeps_turn && attackers.on(own) != 0 {
            self.state.turn = Alternation::new(!own);
            self.state.agenda.start.turn_is_settled = self.state.agenda.stage != Stage::Turns;
        }
    }

    pub(super) fn queue_immediate_attack(&mut self, slot: Slot, all_swings: bool) {
        if !self
            .state
            .agenda
            .queue_attack(slot, all_swings || self.rules.immediate_windfury)
        {
            self.give_up(Limit::ImmediateAttacks);
        }
    }
}
