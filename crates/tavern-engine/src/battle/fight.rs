//! A battle in motion: its state, with all that a step needs beside it.
//!
//! The rules of combat are `impl Fight` blocks in the files next to this one, one topic each.

use std::hint::select_unpredictable;

use sim_core::{BySide, EventQueue, Observer, RandomSource, Side, Stack};

use super::State;
use super::row::Fallen;
use super::selection::Selection;
use super::slot::Slot;
use super::stack::Task;
use crate::program::{Features, Program};
use crate::{CardSet, Event, Fighter, MinionId, Rules};

/// How many abilities and rounds of deaths one step may take before the battle is unfinished.
pub(super) const FUEL: i32 = 4096;

/// A battle's working memory, as [`Simulation`](sim_core::Simulation) needs it.
#[derive(Debug, Default)]
pub struct Scratch {
    stack: Stack<Task, 256>,
}

pub(crate) struct Fight<'a, R, O> {
    pub(super) cards: &'a CardSet,
    pub(super) program: &'a Program,
    pub(super) rules: Rules,
    pub(super) state: &'a mut State,
    pub(super) chance: &'a mut R,
    pub(super) observer: &'a mut O,
    stack: &'a mut Stack<Task, 256>,
    pub(super) fallen: BySide<Fallen>,
    /// Below 0 once the step has hit a limit.
    pub(super) fuel: i32,
}

impl<'a, R: RandomSource, O: Observer<Event>> Fight<'a, R, O> {
    #[inline(always)]
    pub(crate) fn new(
        cards: &'a CardSet,
        state: &'a mut State,
        scratch: &'a mut Scratch,
        chance: &'a mut R,
        observer: &'a mut O,
    ) -> Self {
        Self {
            cards,
            program: cards.program(),
            rules: cards.rules(),
            state,
            chance,
            observer,
            stack: &mut scratch.stack,
            fallen: BySide::default(),
            fuel: FUEL,
        }
    }

    #[inline(always)]
    pub(super) fn emit(&mut self, event: Event) {
        self.observer.observe(event);
    }

    #[inline(always)]
    pub(super) fn fighter(&self, slot: Slot) -> Fighter {
        self.state.fighter(self.cards.tag(), slot)
    }

    #[inline(always)]
    pub(super) fn id(&self, slot: Slot) -> MinionId {
        self.state.id(slot)
    }

    #[inline(always)]
    pub(super) fn coin(&mut self) -> Side {
        select_unpredictable(self.chance.choose(2) == 0, Side::First, Side::Second)
    }

    /// Updates the auras on some minions, and reports the changes.
    #[inline(never)]
    pub(super) fn refresh_auras(&mut self, minions: Selection) {
        self.state.refresh_auras(
            self.program,
            minions,
            report_change(self.cards, self.observer),
        );
    }

    /// Updates the auras on a newcomer, and on any minion that its arrival concerns.
    #[inline(always)]
    pub(super) fn settle_auras(&mut self, side: Side, position: u8, newcomer: Slot) {
        let stale = self
            .state
            .stale_auras(side, self.state.units[newcomer].traits);
        let is_simple = stale.is_empty()
            && !self
                .state
                .has(Features::AURA_ACROSS | Features::AURA_OF_HERO);
        if !(is_simple
            && self.state.give_simple_auras(
                self.program,
                side,
                position,
                report_change(self.cards, self.observer),
            ))
        {
            self.refresh_auras(stale | Selection::one(side, position));
        }
    }

    /// Pays for one piece of work, if the step has any left to give.
    #[inline(always)]
    pub(super) fn burn(&mut self) -> bool {
        self.fuel -= 1;
        self.fuel >= 0
    }

    /// Ends the battle as unfinished, because some limit was hit.
    #[cold]
    pub(super) fn give_up(&mut self) {
        self.fuel = -1;
    }

    #[inline(always)]
    pub(super) fn push(&mut self, task: Task) {
        if self.stack.push(task).is_err() {
            self.give_up();
        }
    }

    /// Does everything on the event stack. Tasks never call this, so nothing recurses.
    #[inline(always)]
    pub(super) fn resolve(&mut self) {
        if !self.stack.is_empty() {
            self.drain();
        }
    }

    #[inline(never)]
    fn drain(&mut self) {
        while let Some(task) = self.stack.pop() {
            if !self.burn() {
                return self.stack.clear();
            }
            self.perform(task);
        }
    }
}

#[inline(always)]
fn report_change(cards: &CardSet, observer: &mut impl Observer<Event>) -> impl FnMut(&State, Slot) {
    |state, slot| {
        observer.observe(Event::Changed {
            minion: state.fighter(cards.tag(), slot),
        });
    }
}
