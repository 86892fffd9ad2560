//! Finding a battle with a given verdict, however rare.

use sim_core::{Search, Seeded, Side, Simulation, Solver};

use super::Replay;
use super::climb::climb;
use super::costly::Costly;
use crate::battle::{Scratch, State};
use crate::{Matchup, Outcome, Verdict};

const BRANCHES_PER_STATE: u64 = 10;
const STATES_PER_CLIMBING_BATTLE: u64 = 5;
/// Enough for 100,000 late battles.
const MAX_SAMPLING_WORK: u64 = 15_000_000;
/// Battles that take more work than this are busy. Their abilities may also be slow ones, so the
/// search gets a fraction of its budget.
const BUSY_WORK: u64 = 10_000;
const BUSY_DIVISOR: u64 = 8;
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
    /// There is none once a number of battles is asked for.
    max_sampling_work: Option<u64>,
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
            max_states: Self::DEFAULT_MAX_STATES,
            max_sampling_work: Some(MAX_SAMPLING_WORK),
        }
    }
}

impl Finder {
    pub(crate) const DEFAULT_MAX_STATES: usize = 1_000_000;

    /// Tries 100,000 battles from seed 0, then searches a million states. Busy battles count as
    /// several of either, so that the time stays much the same with any cards.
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
        (self.battles, self.max_sampling_work) = (battles, None);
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
        self.find_where(matchup, verdict, |outcome| outcome.verdict() == verdict)
    }

    /// As [`find`](Self::find), for a battle with exactly this score.
    pub(crate) fn find_score(&self, matchup: &Matchup, score: i32) -> Result<Replay, FindError> {
        let verdict = match score {
            ..0 => Verdict::Loss,
            0 => Verdict::Tie,
            1.. => Verdict::Win,
        };
        let scores = Outcome::EXTREMES.map(Outcome::score);
        if !(scores[0]..=scores[1]).contains(&score) {
            return Err(FindError::Impossible(verdict));
        }
        self.find_where(matchup, verdict, |outcome| outcome.score() == score)
    }

    /// An equal share of the budget, for one of several searches.
    pub(crate) fn shared_among(mut self, searches: usize) -> Self {
        self.battles /= searches as u64;
        self.max_states /= searches;
        self.max_sampling_work = self.max_sampling_work.map(|work| work / searches as u64);
        self
    }

    /// Every `wanted` outcome has this `verdict`.
    fn find_where(
        &self,
        matchup: &Matchup,
        verdict: Verdict,
        wanted: impl Fn(&Outcome) -> bool + Copy,
    ) -> Result<Replay, FindError> {
        let divisor = match self.sample(matchup, wanted) {
            Sampled::Found(battle) => return Ok(Replay::seeded(matchup, self.seed, battle)),
            Sampled::Missed { is_busy: true } => BUSY_DIVISOR,
            Sampled::Missed { is_busy: false } => 1,
        };

        let promise = |state: &State| match (verdict, total_stats(matchup, state)) {
            (Verdict::Win, [ours, theirs]) => ours - theirs,
            (Verdict::Loss, [ours, theirs]) => theirs - ours,
            (Verdict::Tie, [ours, theirs]) => -ours.max(theirs),
        };
        let states = (self.max_states as u64).div_ceil(divisor);
        let solver = Solver::new()
            .with_max_states(self.max_states)
            .with_max_branches(states.saturating_mul(BRANCHES_PER_STATE));
        let choices = match solver.search(&Costly(matchup), wanted, promise) {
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

    /// Looks for the run's first battle that ends as `wanted`.
    fn sample(&self, matchup: &Matchup, wanted: impl Fn(&Outcome) -> bool) -> Sampled {
        let (mut state, mut scratch) = (matchup.start(), Scratch::default());
        let (mut played, mut unfinished) = (0u64, 0);
        for battle in 0..self.battles {
            played += 1;
            matchup.restart(&mut state);
            let mut chance = Seeded::new(self.seed, battle);
            match matchup.play(&mut state, &mut scratch, &mut chance) {
                Some(outcome) if wanted(&outcome) => return Sampled::Found(battle),
                Some(_) => {}
                None if unfinished == MAX_UNFINISHED => break,
                None => unfinished += 1,
            }
            if self
                .max_sampling_work
                .is_some_and(|most| scratch.work() > most)
            {
                break;
            }
        }
        Sampled::Missed {
            is_busy: scratch.work() > played.saturating_mul(BUSY_WORK),
        }
    }
}

enum Sampled {
    /// The battle's number.
    Found(u64),
    Missed {
        is_busy: bool,
    },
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
