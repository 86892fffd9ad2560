//! The start of a battle: who attacks first, and start-of-combat effects.

use std::cmp::Ordering;

use sim_core::{Alternation, BySide, Observer, RandomSource, Side, TurnScheduler};

use crate::Event;
use crate::battle::board::mask::Positions;
use crate::battle::board::{Found, Selection, Slot, Who};
use crate::battle::run::Context;
use crate::battle::state::{Snapshot, Stage, Zone};
use crate::battle::{Fight, State};
use crate::ir::{Features, Hook, Traits, Unit};

impl State {
    /// Whether the start has come as far as this phase, or is over.
    pub(crate) fn has_reached_phase(&self, phase: u8) -> bool {
        !matches!(self.agenda.stage, Stage::Starting(_)) || phase < self.agenda.start.phases_begun
    }

    /// The first board's size against the second's, as it counts for who attacks first.
    #[inline]
    fn count_of_boards(&self) -> Ordering {
        let now = self.rows[Side::First].len.cmp(&self.rows[Side::Second].len);
        self.agenda.start.held_count.unwrap_or(now)
    }

    /// Keeps what comes or goes from now on out of that count, until an ability asks for a new one.
    pub(crate) fn hold_count(&mut self) {
        self.agenda.start.held_count = Some(self.count_of_boards());
    }

    /// Those of a side's hero, hand and board that have start abilities.
    #[inline]
    pub(crate) fn starters(&self, side: Side) -> Found {
        let traits = Traits::STARTS;
        let in_hand =
            |stored: &Snapshot| stored.unit.traits.has(traits) && stored.zone == Zone::Hand;
        let board = Selection::new(side, self.mask_where(side, |unit| unit.traits.has(traits)));
        let found = Found::from(board).with(self.stored_where(side, in_hand).into());
        match self.units[Slot::hero(side)].traits.has(traits) {
            true => found.with_off_board(Slot::hero(side).into()),
            false => found,
        }
    }

    /// A bit for each phase in which a unit has start abilities that run from where it is.
    #[inline]
    fn phases_of(&self, who: Who) -> u16 {
        let starts = self.unit(who).starts;
        (if who.slot().is_ok() {
            starts
        } else {
            starts >> Hook::PHASES
        }) as u16
    }

    /// Everyone with start abilities, on the sides that take part.
    fn all_starters(&self) -> Found {
        let sides = Side::BOTH
            .into_iter()
            .filter(|&side| self.agenda.start.sides[side]);
        sides.fold(Found::NOBODY, |all, side| all.with(self.starters(side)))
    }

    /// The next phase in which anyone has something to do, and everyone with start abilities.
    fn next_phase(&self) -> Option<(u8, Found)> {
        let begun = self.agenda.start.phases_begun;
        if self.reach.phases() >> begun == 0 {
            return None;
        }
        let (starters, mut phases) = (self.all_starters(), 0);
        for who in self.each_of(starters) {
            phases |= self.phases_of(who);
        }
        let later = u32::from(phases) >> begun;
        (later != 0).then(|| (begun + later.trailing_zeros() as u8, starters))
    }

    /// The hero goes first, then the hand, then the board.
    fn next_due(&self, side: Side) -> Option<Who> {
        let is_due = |unit: &Unit| unit.traits.has(Traits::DUE_TO_START);
        if is_due(&self.units[Slot::hero(side)]) {
            return Some(Slot::hero(side).into());
        }
        let on_board = || Positions(self.mask_where(side, is_due)).next();
        (self
            .stored_where(side, |stored| {
                is_due(&stored.unit) && stored.zone == Zone::Hand
            })
            .next())
        .or_else(|| on_board().map(|position| self.rows[side].order.at(position).into()))
    }

    fn set_due(&mut self, who: Who, is_due: bool) {
        let traits = match who.slot() {
            Ok(slot) => &mut self.units[slot].traits,
            Err(index) => &mut self.stored_mut(who.side(), index).unit.traits,
        };
        *traits = if is_due {
            *traits | Traits::DUE_TO_START
        } else {
            traits.without(Traits::DUE_TO_START)
        };
    }
}

impl<R: RandomSource, O: Observer<Event>> Fight<'_, R, O> {
    #[inline(always)]
    pub(super) fn begin(&mut self) {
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
        self.state.agenda.stage = Stage::Turns;
        if !self.rules.counts_after_start {
            self.settle_who_attacks_first();
        }
        let sides = self.state.agenda.start.sides;
        if sides[Side::First]
            | sides[Side::Second]
            | self.rules.counts_after_start
            | self.state.anyone_is_dying()
        {
            self.state.agenda.start.counts_after = self.rules.counts_after_start;
            self.begin_start_effects();
        }
    }

    #[inline]
    fn settle_who_attacks_first(&mut self) {
        let count = self.state.count_of_boards();
        let first = match self.rules.larger_board_starts {
            _ if self.state.agenda.start.turn_is_settled => self.state.turn.current(),
            true if count.is_gt() => Side::First,
            true if count.is_lt() => Side::Second,
            _ => self.coin(),
        };
        self.state.turn = Alternation::new(first);
        self.emit(Event::Began { first });
    }

    #[inline(never)]
    pub(super) fn count_boards_after_start(&mut self) {
        self.state.agenda.stage = Stage::Turns;
        self.settle_who_attacks_first();
    }

    #[inline(never)]
    pub(super) fn begin_start_effects(&mut self) {
        self.state.agenda.stage = Stage::Starting(Side::First);
        let has_phase = self.enter_next_phase();
        // A minion that an aura leaves no health dies before anything else happens.
        let is_stifled = |side: Side| {
            let row = &self.state.rows[side];
            Positions(row.dying).any(|at| self.state.units[row.order.at(at)].aura_health < 0)
        };
        if self.state.has(Features::AURA) && (is_stifled(Side::First) || is_stifled(Side::Second)) {
            self.resolve_deaths(self.state.turn.current());
        }
        if has_phase {
            self.settle_who_starts();
        } else {
            self.end_start();
            self.offer_space();
        }
    }

    /// Moves on to the next phase that anyone has abilities in, and notes who is due in it.
    fn enter_next_phase(&mut self) -> bool {
        let Some((phase, mut starters)) = self.state.next_phase() else {
            return false;
        };
        self.state.agenda.start.phases_begun = phase + 1;
        self.space_may_be_new = true;
        if self.state.has(Features::AWAITS_SPACE) {
            self.offer_space();
            starters = self.state.all_starters();
        }
        self.state.agenda.start.passives_done = BySide::default();
        for who in self.state.each_of(starters) {
            if self.state.phases_of(who) >> phase & 1 == 1 {
                self.state.set_due(who, true);
            }
        }
        true
    }

    fn settle_who_starts(&mut self) {
        let both = Side::BOTH
            .iter()
            .all(|&side| self.state.next_due(side).is_some());
        self.state.agenda.stage = Stage::Starting(if both { self.coin() } else { Side::First });
    }

    fn end_start(&mut self) {
        let agenda = &mut self.state.agenda;
        agenda.stage = if agenda.start.counts_after {
            Stage::Counting
        } else {
            Stage::Turns
        };
        self.space_may_be_new = true;
    }

    /// Runs the next start-of-combat effect, if one is left.
    #[inline(never)]
    pub(super) fn run_start_effect(&mut self) -> bool {
        let owner = loop {
            let Stage::Starting(side) = self.state.agenda.stage else {
                return false;
            };
            if let Some(owner) = self
                .state
                .next_due(side)
                .or_else(|| self.state.next_due(!side))
            {
                break owner;
            }
            if self.enter_next_phase() {
                self.settle_who_starts();
            } else {
                self.end_start();
                self.offer_space();
            }
        };
        let (side, phase) = (owner.side(), self.state.agenda.start.phases_begun - 1);
        if owner.is_hero() {
            self.start_next_passive(side, phase);
        } else {
            self.state.set_due(owner, false);
            self.answer_with_attachments(
                Hook::start(phase, owner.slot().is_err()),
                Context::about(owner),
                1,
            );
        }
        self.resolve_deaths(side);
        self.space_may_be_new = true;
        let next = if self.rules.start_by_side {
            side
        } else {
            !side
        };
        match self
            .state
            .next_due(next)
            .or_else(|| self.state.next_due(!next))
        {
            Some(next) => self.state.agenda.stage = Stage::Starting(next.side()),
            None if self.state.next_phase().is_some() => {}
            None => self.end_start(),
        }
        true
    }

    /// Each of a hero's passives is an effect of its own.
    fn start_next_passive(&mut self, side: Side, phase: u8) {
        let (hero, program) = (Slot::hero(side), self.program);
        let next_after = |state: &State, done: u8| {
            (done + 1..=state.units[hero].attached).find(|&holder| {
                let held = state.holder(hero, holder);
                held.count > 0 && program.kind(held.kind).abilities.starts >> phase & 1 == 1
            })
        };
        let due = next_after(self.state, self.state.agenda.start.passives_done[side]);
        let more = due.and_then(|holder| next_after(self.state, holder));
        self.state.set_due(hero.into(), more.is_some());
        if let Some(holder) = due {
            self.state.agenda.start.passives_done[side] = holder;
            if self.is_hero_power(side, holder) {
                self.emit(Event::HeroPower { side });
            }
            let context = Context {
                holder,
                ..Context::about(hero)
            };
            self.answer_with_holder(
                self.state.holder(hero, holder),
                Hook::start(phase, false),
                context,
                1,
            );
        }
    }
}
