//! Finding a battle with a given verdict, however rare.

use sim_core::{Search, Seeded, Side, Simulation, Solver};

use super::Replay;
use super::climb::climb;
use crate::battle::State;
use crate::{Matchup, Outcome, Verdict};

const BRANCHES_PER_STATE: u64 = 10;
const STATES_PER_CLIMBING_BATTLE: u64 = 5;
/// Each of these costs as much as a hundred ordinary battles, and shows nothing.
pub(super) const MAX_UNFINISHED: u32 = 1_000;

/// Looks for a battle with a given verdict: among the battles of a sampled run, then by searching
/// the tree of all battles, and last by changing the luck of battles that came near.
///
/// What it finds depends on its settings and the matchup alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Finder {
    seed: u64,
    battles: u64,
    max_states: usize,
}

/// Why a [`Finder`] has no battle to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FindError {
    /// Every battle was followed to its end, and none has the verdict.
    #[error("a {0} is impossible: every battle was followed to its end")]
    Impossible(Verdict),
    /// The budget, or a battle's own limit, left some battles unexplored.
    #[error(
        "no {0} was found, but it is not proven impossible: some battles were not followed to their end"
    )]
    NotFound(Verdict),
}

impl Default for Finder {
    fn default() -> Self {
        Self {
            seed: 0,
            battles: 100_000,
            max_states: 1_000_000,
        }
    }
}

impl Finder {
    /// Tries 100,000 battles from seed 0, then searches a million states.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the seed of the run.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Sets how many battles of the run to try before searching. It may be 0. Sampling also
    /// stops once over 1,000 battles have been unfinished.
    pub fn with_battles(mut self, battles: u64) -> Self {
        self.battles = battles;
        self
    }

    /// Sets how many states the search may hold, at least 1. The time and memory of all that
    /// follows sampling grow in proportion.
    pub fn with_max_states(mut self, states: usize) -> Self {
        self.max_states = states;
        self
    }

    /// The first battle of the run with this verdict, or else any that the search finds.
    ///
    /// # Errors
    ///
    /// If there is provably no such battle, or none was found within the budget.
    pub fn find(&self, matchup: &Matchup, verdict: Verdict) -> Result<Replay, FindError> {
        if let Some(battle) = self.sample(matchup, verdict) {
            return Ok(Replay::seeded(matchup, self.seed, battle));
        }

        let wanted = |outcome: &Outcome| outcome.verdict() == verdict;
        let promise = |state: &State| match (verdict, total_stats(matchup, state)) {
            (Verdict::Win, [ours, theirs]) => ours - theirs,
            (Verdict::Loss, [ours, theirs]) => theirs - ours,
            (Verdict::Tie, [ours, theirs]) => -ours.max(theirs),
        };
        let states = self.max_states as u64;
        let solver = Solver::new()
            .with_max_states(self.max_states)
            .with_max_branches(states.saturating_mul(BRANCHES_PER_STATE));
        let choices = match solver.search(matchup, wanted, promise) {
            Search::Found(choices) => Some(choices),
            Search::Impossible => return Err(FindError::Impossible(verdict)),
            Search::GaveUp => {
                let stakes = total_stats(matchup, &matchup.start).iter().sum();
                let battles = states / STATES_PER_CLIMBING_BATTLE;
                climb(matchup, self.seed, battles, wanted, promise, stakes)
            }
        };
        let replay = choices.and_then(|choices| Replay::scripted(matchup, &choices).ok());
        replay.ok_or(FindError::NotFound(verdict))
    }

    /// The number of the run's first battle with this verdict.
    fn sample(&self, matchup: &Matchup, verdict: Verdict) -> Option<u64> {
        let (mut state, mut scratch) = (matchup.start(), Default::default());
        let mut unfinished = 0;
        for battle in 0..self.battles {
            matchup.restart(&mut state);
            let mut chance = Seeded::new(self.seed, battle);
            match matchup.play(&mut state, &mut scratch, &mut chance) {
                Some(outcome) if outcome.verdict() == verdict => return Some(battle),
                Some(_) => {}
                None if unfinished == MAX_UNFINISHED => break,
                None => unfinished += 1,
            }
        }
        None
    }
}

/// The sum of attack and health on each board.
fn total_stats(matchup: &Matchup, state: &State) -> [i64; 2] {
    Side::BOTH.map(|side| {
        let minions = state.fighters(matchup.cards.tag(), side);
        minions
            .map(|minion| i64::from(minion.attack()) + i64::from(minion.health()))
            .sum()
    })
}
