//! A battle in motion: its state, with all that a step needs beside it.
//!
//! The rules of combat are `impl Fight` blocks in `rules/`, one topic each.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use sim_core::{BySide, EventQueue, Observer, RandomSource, Side, Stack, run_events};

use super::defer::Task;
use super::read::Registers;
use super::{Context, Reader};
use crate::battle::State;
use crate::battle::board::Slot;
use crate::ir::Program;
use crate::{Board, CardSet, Event, Fighter, Limit, MinionId, Rules};

/// How much work one step may take before the battle is unfinished.
const FUEL: i64 = 4096;
/// How many abilities and scripts may be running inside one another.
const MAX_DEPTH: u8 = 48;

/// A battle's working memory, as [`Simulation`](sim_core::Simulation) needs it.
#[derive(Debug, Default)]
pub struct Scratch {
    stack: Stack<Task, 256>,
    pub(super) registers: Registers,
    /// By side and position, the damage of the latest hit there.
    pub(in crate::battle) last_damage: BySide<[i32; 8]>,
    work: u64,
    limit: Option<Limit>,
}

impl Scratch {
    /// All the work done with it so far, at about one unit for each attack and each ability.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// Counts work that was looked up and not done again.
    #[inline]
    pub(crate) fn add_work(&mut self, work: u64) {
        self.work += work;
    }

    /// What stopped the last battle or step, if that was unfinished before its step limit.
    pub(crate) fn limit_hit(&self) -> Option<Limit> {
        self.limit
    }
}

pub(crate) struct Fight<'a, R, O> {
    pub(in crate::battle) cards: &'a CardSet,
    pub(in crate::battle) program: &'a Program,
    pub(in crate::battle) rules: Rules,
    /// The boards as they began.
    pub(in crate::battle) boards: &'a BySide<Board>,
    pub(in crate::battle) state: &'a mut State,
    pub(in crate::battle) chance: &'a mut R,
    pub(in crate::battle) observer: &'a mut O,
    pub(in crate::battle) scratch: &'a mut Scratch,
    /// Below 0 once the step has hit a limit.
    fuel: i64,
    depth: u8,
    /// How many tasks are on the event stack, which is quicker to read here.
    waiting: u32,
    /// Whether this step has had a death or a start-of-combat effect since space was last offered.
    pub(in crate::battle) space_may_be_new: bool,
}

impl<'a, R: RandomSource, O: Observer<Event>> Fight<'a, R, O> {
    #[inline(always)]
    pub(crate) fn new(
        cards: &'a CardSet,
        boards: &'a BySide<Board>,
        state: &'a mut State,
        scratch: &'a mut Scratch,
        chance: &'a mut R,
        observer: &'a mut O,
    ) -> Self {
        scratch.limit = None;
        Self {
            cards,
            program: cards.program(),
            rules: cards.rules(),
            boards,
            state,
            chance,
            observer,
            scratch,
            fuel: FUEL,
            depth: 0,
            waiting: 0,
            space_may_be_new: false,
        }
    }

    #[inline]
    pub(crate) fn emit(&mut self, event: Event) {
        self.observer.observe(event);
    }

    #[inline]
    pub(in crate::battle) fn report_change(&mut self, slot: Slot) {
        self.emit(Event::Changed {
            minion: self.fighter(slot),
        });
    }

    #[inline]
    pub(in crate::battle) fn fighter(&self, slot: Slot) -> Fighter {
        self.state.units[slot].fighter(self.cards.tag())
    }

    #[inline]
    pub(in crate::battle) fn id(&self, slot: Slot) -> MinionId {
        MinionId(self.state.units[slot].id)
    }

    #[inline]
    pub(in crate::battle) fn reader(&self, context: Context) -> Reader<'_> {
        Reader::new(self.program, self.state, context, &self.scratch.registers)
    }

    #[inline]
    pub(crate) fn coin(&mut self) -> Side {
        select_unpredictable(self.chance.choose(2) == 0, Side::First, Side::Second)
    }

    /// Pays for some work, and returns whether the step had that much to give.
    #[inline]
    pub(crate) fn spend_fuel(&mut self, cost: i32) -> bool {
        self.fuel -= i64::from(cost);
        self.fuel >= 0
    }

    #[inline]
    pub(crate) fn has_hit_a_limit(&self) -> bool {
        self.fuel < 0
    }

    /// Gives the next step its allowance of work.
    #[inline]
    pub(crate) fn begin_step(&mut self) {
        self.scratch.work += (FUEL - self.fuel) as u64;
        (self.fuel, self.space_may_be_new) = (FUEL, false);
    }

    /// Records what a run of `steps` steps took.
    #[inline]
    pub(crate) fn account(&mut self, steps: u32) {
        self.scratch.work += FUEL.abs_diff(self.fuel) + u64::from(steps);
        if self.fuel < 0 {
            self.give_up(Limit::Work);
            self.scratch.stack.clear();
        }
    }

    /// Ends the battle as unfinished.
    #[cold]
    pub(crate) fn give_up(&mut self, limit: Limit) {
        self.scratch.limit.get_or_insert(limit);
        self.fuel = -1;
    }

    /// Runs `work` one level further in, unless abilities are too deep inside one another.
    #[inline]
    pub(crate) fn nested(&mut self, work: impl FnOnce(&mut Self)) {
        if self.depth == MAX_DEPTH {
            return self.give_up(Limit::Depth);
        }
        self.depth += 1;
        work(self);
        self.depth -= 1;
    }

    #[inline]
    pub(super) fn push(&mut self, task: Task) {
        match self.scratch.stack.push(task) {
            Ok(()) => self.waiting += 1,
            Err(_) => self.give_up(Limit::Waiting),
        }
    }

    /// Runs `work`, and then all that it leaves on the event stack. What was there before waits.
    #[inline(always)]
    pub(crate) fn resolving(&mut self, work: impl FnOnce(&mut Self)) {
        let waiting = self.waiting;
        work(self);
        if self.waiting > waiting {
            self.resolve_down_to(waiting);
        }
    }

    #[inline(never)]
    fn resolve_down_to(&mut self, waiting: u32) {
        self.nested(|fight| {
            let _ = run_events(
                fight,
                |fight| &mut fight.scratch.stack,
                |stack| stack.len() > waiting as usize,
                |fight, task| {
                    fight.waiting -= 1;
                    fight.perform(task);
                    if fight.has_hit_a_limit() {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                },
            );
        });
    }
}
