//! The start of a battle: who attacks first, and start-of-combat effects.

use sim_core::{Alternation, Observer, RandomSource, Side};

use super::agenda::Phase;
use super::fight::Fight;
use super::mask::Positions;
use super::slot::Slot;
use super::stack::Cue;
use crate::Event;
use crate::cards::Trigger;
use crate::program::{Features, Traits};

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
        let [ours, theirs] = Side::BOTH.map(|side| self.state.rows[side].len);
        let first = match self.rules.larger_board_starts {
            true if ours > theirs => Side::First,
            true if ours < theirs => Side::Second,
            _ => self.coin(),
        };
        self.state.turn = Alternation::new(first);
        self.emit(Event::Began { first });
        self.state.agenda.phase = Phase::Turns;
        if self.anyone_is_dying() && self.state.has(Features::AURA) {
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
    #[cold]
    fn bury_the_stifled(&mut self, first: Side) {
        let is_stifled = |side: Side| {
            let row = &self.state.rows[side];
            Positions(row.dying).any(|at| self.state.units[row.order.at(at)].aura_health < 0)
        };
        if is_stifled(Side::First) || is_stifled(Side::Second) {
            self.resolve_deaths(first);
        }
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
    pub(super) fn open(&mut self, side: Side) -> bool {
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
        self.resolve_deaths(side);
        self.state.agenda.phase = match self.next_opener(!side).or_else(|| self.next_opener(side)) {
            Some(next) => Phase::Opening(next.side()),
            None => Phase::Turns,
        };
        true
    }
}
