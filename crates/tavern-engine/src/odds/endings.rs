//! A matchup whose unfinished battles say which limit they hit.

use std::collections::BTreeMap;

use sim_core::{RandomSource, Simulation, Solvable, Step, Tally};

use crate::battle::{Scratch, State};
use crate::openings::Book;
use crate::{BattleTally, Limit, Matchup, Outcome};

pub(crate) type Ending = Result<Outcome, Limit>;

/// It plays as the matchup does. Only a battle that runs out of steps is left without an ending.
pub(crate) struct WithLimits<'a>(&'a Matchup, Book);

impl<'a> WithLimits<'a> {
    pub(crate) fn new(matchup: &'a Matchup) -> Self {
        Self(matchup, Book::default())
    }
}

impl Simulation for WithLimits<'_> {
    type State = State;
    type Scratch = Scratch;
    type Outcome = Ending;

    fn start(&self) -> State {
        self.0.start()
    }

    fn step(
        &self,
        state: &mut State,
        scratch: &mut Scratch,
        chance: &mut impl RandomSource,
    ) -> Step<Ending> {
        match self.0.step(state, scratch, chance) {
            Step::Continue => Step::Continue,
            Step::Finished(outcome) => Step::Finished(Ok(outcome)),
            Step::Unfinished => {
                (scratch.limit_hit()).map_or(Step::Unfinished, |limit| Step::Finished(Err(limit)))
            }
        }
    }

    fn step_limit(&self) -> u32 {
        self.0.step_limit()
    }

    #[inline]
    fn work_done(&self, scratch: &Scratch) -> u64 {
        self.0.work_done(scratch)
    }

    /// `play` restarts a battle itself, as far along as the book allows.
    #[inline]
    fn restart(&self, _: &mut State) {}

    #[inline]
    fn play(
        &self,
        state: &mut State,
        scratch: &mut Scratch,
        chance: &mut impl RandomSource,
    ) -> Option<Ending> {
        let Self(matchup, book) = self;
        let outcome = match chance.as_seeded() {
            Some(seeded) => book.play_seeded(matchup, state, scratch, seeded),
            None => {
                matchup.restart(state);
                matchup.play(state, scratch, chance)
            }
        };
        match outcome {
            Some(outcome) => Some(Ok(outcome)),
            None => scratch.limit_hit().map(Err),
        }
    }
}

impl Solvable for WithLimits<'_> {
    fn pack(&self, state: &State, key: &mut Vec<u8>) {
        self.0.pack(state, key);
    }

    fn unpack(&self, key: &[u8], state: &mut State) {
        self.0.unpack(key, state);
    }
}

/// A [`BattleTally`], with its unfinished battles counted by limit too.
#[derive(Default)]
pub(super) struct EndingTally {
    pub(super) battles: BattleTally,
    pub(super) limits: BTreeMap<Limit, u64>,
}

impl EndingTally {
    #[cold]
    fn count_limit(&mut self, limit: Limit, battles: u64) {
        *self.limits.entry(limit).or_default() += battles;
    }
}

impl Tally<Ending> for EndingTally {
    #[inline]
    fn record(&mut self, ending: Option<Ending>) {
        let ending = ending.unwrap_or(Err(Limit::Steps));
        self.battles.record(ending.ok());
        if let Err(limit) = ending {
            self.count_limit(limit, 1);
        }
    }

    fn merge(&mut self, other: Self) {
        self.battles.merge(other.battles);
        for (limit, battles) in other.limits {
            self.count_limit(limit, battles);
        }
    }

    fn margin(&self) -> f64 {
        self.battles.margin()
    }
}
