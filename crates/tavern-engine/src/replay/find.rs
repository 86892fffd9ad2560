//! Finding a battle with a given verdict, however rare.

use sim_core::{Search, Seeded, Side, Simulation, Solver};

use super::Replay;
use crate::battle::State;
use crate::{Matchup, Outcome, Verdict};

const BRANCHES_PER_STATE: u64 = 10;

/// Looks for a battle with a given verdict: among the battles of a sampled run, and then by
/// searching the tree of all battles. What it finds depends on its settings and the matchup alone.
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

    /// Sets how many battles of the run to try before searching. It may be 0.
    pub fn with_battles(mut self, battles: u64) -> Self {
        self.battles = battles;
        self
    }

    /// Sets how many states the search may hold, at least 1. Its time and memory grow in proportion.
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
        let wanted = |outcome: &Outcome| outcome.verdict() == verdict;
        let (mut state, mut scratch) = (matchup.start(), Default::default());
        let sampled = (0..self.battles).find(|&battle| {
            matchup.restart(&mut state);
            let outcome = matchup.play(
                &mut state,
                &mut scratch,
                &mut Seeded::new(self.seed, battle),
            );
            outcome.as_ref().is_some_and(wanted)
        });
        if let Some(battle) = sampled {
            return Ok(Replay::seeded(matchup, self.seed, battle));
        }

        let solver = Solver::new()
            .with_max_states(self.max_states)
            .with_max_branches((self.max_states as u64).saturating_mul(BRANCHES_PER_STATE));
        let promise = |state: &State| promise(matchup, state, verdict);
        match solver.search(matchup, wanted, promise) {
            Search::Found(choices) => {
                Replay::scripted(matchup, &choices).map_err(|_| FindError::NotFound(verdict))
            }
            Search::Impossible => Err(FindError::Impossible(verdict)),
            Search::GaveUp => Err(FindError::NotFound(verdict)),
        }
    }
}

/// How well a state is placed for the verdict, going by each side's total stats.
fn promise(matchup: &Matchup, state: &State, verdict: Verdict) -> i64 {
    let [ours, theirs] = Side::BOTH.map(|side| {
        let minions = state.fighters(matchup.cards.tag(), side);
        minions
            .map(|minion| i64::from(minion.attack()) + i64::from(minion.health()))
            .sum::<i64>()
    });
    match verdict {
        Verdict::Win => ours - theirs,
        Verdict::Loss => theirs - ours,
        Verdict::Tie => -ours.max(theirs),
    }
}
