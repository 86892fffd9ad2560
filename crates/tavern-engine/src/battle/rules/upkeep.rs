//! What happens between attacks in some games: turns end, space is filled, and teammates enter.

use sim_core::{BySide, Observer, RandomSource, Side};

use crate::battle::Fight;
use crate::battle::board::Slot;
use crate::battle::board::mask::Positions;
use crate::battle::run::Context;
use crate::battle::state::{Stage, Start};
use crate::cards::Trigger;
use crate::ir::{Ability, Features, Numbers, TURNS_LEFT};
use crate::outcome::MAX_SCORE;
use crate::{Event, Limit, MAX_MINIONS};

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    #[inline(never)]
    pub(super) fn finish_step(&mut self) {
        self.offer_space();
        if !self.state.agenda.has_attacks()
            && let Some(side) = self.state.agenda.open_turn.take()
            && self.state.has(Features::ENDS_TURNS)
        {
            let row = &self.state.rows[side];
            let taker = Some(row.last_attacker).filter(|&slot| row.position_of(slot).is_some());
            self.end_turn(taker.unwrap_or(Slot::hero(side)));
            self.offer_space();
        }
        if self.state.agenda.stage == Stage::Turns && !self.has_hit_a_limit() {
            self.bring_in_teammates();
        }
    }

    /// Ends the turn that a minion took, or that its hero passed or lost it in.
    pub(super) fn end_turn(&mut self, taker: Slot) {
        let side = taker.side();
        self.announce(Trigger::TurnEnd, Context::about(taker));
        let mut has_changed = false;
        for slot in self.state.rows[side].slots().chain([Slot::hero(side)]) {
            if self.has_timed_attachment(slot) {
                has_changed = true;
                self.state.detach(self.program, slot, |state, holder, _| {
                    let numbers = state
                        .numbers_mut(slot.into(), holder)
                        .filter(|numbers| is_timed(numbers));
                    numbers.is_some_and(|numbers| {
                        numbers[TURNS_LEFT] -= 1;
                        numbers[TURNS_LEFT] == 0
                    })
                });
            }
        }
        if has_changed {
            self.refresh_all_auras();
        }
        self.resolve_deaths(side);
    }

    fn has_timed_attachment(&self, slot: Slot) -> bool {
        let mut held = (1..).zip(self.state.attachments(slot.into()));
        held.any(|(holder, held)| {
            held.count > 0
                && self
                    .state
                    .numbers(slot.into(), holder)
                    .is_some_and(is_timed)
        })
    }

    /// Whether an attachment that lasts some turns is on any hero or minion.
    #[inline]
    pub(super) fn effects_will_wear_off(&self) -> bool {
        let units = |side| self.state.rows[side].slots().chain([Slot::hero(side)]);
        self.state.has(Features::EXTRA)
            && Side::BOTH
                .into_iter()
                .flat_map(units)
                .any(|slot| self.has_timed_attachment(slot))
    }

    /// Lets waiting summons land and `space` abilities run, for as long as they bring minions.
    pub(super) fn offer_space(&mut self) {
        while std::mem::take(&mut self.space_may_be_new) && self.state.has(Features::AWAITS_SPACE) {
            let wants = Side::BOTH.map(|side| self.wants_space(side));
            let first = if wants == [true; 2] {
                self.coin()
            } else {
                Side::First
            };
            for side in [first, !first]
                .into_iter()
                .filter(|&side| wants[side as usize])
            {
                let before = self.state.rows[side].len;
                self.summon_the_waiting(side);
                if !self.state.rows[side].is_full() {
                    self.announce(Trigger::Space, Context::about(Slot::hero(side)));
                }
                self.space_may_be_new |= self.state.rows[side].len != before;
                self.resolve_deaths(side);
            }
            if wants != [false; 2] && !self.spend_fuel(1) {
                return;
            }
        }
    }

    /// Whether a side has room, and a summon or an ability that is waiting for it.
    fn wants_space(&self, side: Side) -> bool {
        let (row, watchers) = (&self.state.rows[side], self.watchers(Trigger::Space, side));
        let minions = Positions(watchers.mask).map(|position| watchers.order.at(position));
        !row.is_full()
            && (self.has_waiting_summons(side)
                || minions
                    .chain([Slot::hero(side)])
                    .any(|slot| self.waits_for_space(slot)))
    }

    /// Whether a hero or a minion has a `space` ability that is ready to run.
    fn waits_for_space(&self, slot: Slot) -> bool {
        let context = Context::about(Slot::hero(slot.side())).owned_by(slot);
        for holder in self
            .state
            .holders_with(self.program, slot.into(), Trigger::Space)
        {
            let (held, reader) = (
                self.state.holder(slot, holder),
                self.reader(Context { holder, ..context }),
            );
            let is_ready = |ability: &Ability| {
                ability.hook.trigger == Trigger::Space
                    && (ability.guards.as_deref()).is_none_or(|guards| {
                        self.state.may_look_at(ability) && reader.is_ready(guards)
                    })
            };
            if held.count > 0
                && self
                    .program
                    .kind(held.kind)
                    .abilities
                    .list
                    .iter()
                    .any(is_ready)
            {
                return true;
            }
        }
        false
    }

    fn has_reserve(&self, side: Side) -> bool {
        self.state
            .player(side)
            .is_some_and(|player| player.has_reserve)
    }

    /// Each empty side with a teammate gets that board, which has a start of combat of its own.
    fn bring_in_teammates(&mut self) {
        let enters =
            BySide::from_fn(|side| self.state.rows[side].len == 0 && self.has_reserve(side));
        let is_beaten = |side: Side| self.state.rows[side].len == 0 && !enters[side];
        let has_beaten_both = Side::BOTH.into_iter().all(is_beaten);
        if has_beaten_both || !(enters[Side::First] || enters[Side::Second]) {
            return;
        }
        for side in Side::BOTH.into_iter().filter(|&side| enters[side]) {
            if !self
                .state
                .bring_in_teammate(self.program, side, &self.boards[side])
            {
                return self.give_up(Limit::Attachments);
            }
            self.emit(Event::TeammateEntered { side });
            for (position, slot) in self.state.rows[side].slots().enumerate() {
                let minion = self.fighter(slot);
                self.emit(Event::Summoned {
                    side,
                    position,
                    minion,
                });
            }
        }
        self.refresh_all_auras();
        // The turn is over, whatever swings it had left.
        self.state.agenda.forget(u32::MAX);
        self.state.agenda.open_turn = None;
        self.state.agenda.start = Start {
            sides: enters,
            counts_after: true,
            ..Start::default()
        };
        self.begin_start_effects();
    }

    /// Where a teammate is waiting, a stalemate clears both boards. Returns whether one was.
    #[cold]
    pub(super) fn break_stalemate(&mut self) -> bool {
        if !Side::BOTH.into_iter().any(|side| self.has_reserve(side)) {
            return false;
        }
        for side in Side::BOTH {
            for slot in self.state.rows[side].slots() {
                self.emit(Event::Died {
                    minion: self.id(slot),
                });
            }
            self.state.rows[side] = Default::default();
        }
        true
    }

    /// A winner's score, given its survivors' tiers. A team adds the tiers of as many of a waiting
    /// teammate's minions as would fit, and what the level of the player on the board has above the
    /// team's lower one.
    #[cold]
    pub(super) fn score_of_team(&self, winner: Side, tiers: i8) -> i8 {
        let (board, survivors) = (&self.boards[winner], self.state.rows[winner].len);
        let Some(teammate) = board.teammate().filter(|_| survivors > 0) else {
            return tiers;
        };
        let (fighter, waiting) = match self.has_reserve(winner) {
            true => (board, teammate.minions()),
            false => (teammate, &[][..]),
        };
        let waiting = waiting.iter().take(MAX_MINIONS - usize::from(survivors));
        let waiting = waiting.map(|minion| i32::from(self.program.kind(minion.kind).unit.tier));
        let lead = fighter
            .level()
            .map_or(0, |level| level - board.lowest_level());
        (i32::from(tiers) + waiting.sum::<i32>() + lead as i32).min(MAX_SCORE) as i8
    }
}

fn is_timed(numbers: &Numbers) -> bool {
    numbers[TURNS_LEFT] > 0
}
