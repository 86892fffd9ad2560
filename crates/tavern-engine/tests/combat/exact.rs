//! Exact odds from the oracle, by trying every sequence of choices, and from the engine.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasherDefault, DefaultHasher};

use tavern_engine::sim_core::{RandomSource, Solver};
use tavern_engine::{Matchup, Outcome};

use crate::oracle::{Ending, Game};
use crate::setup::Setup;

/// The probability of each of some things.
pub(crate) type Shares<T> = BTreeMap<T, f64>;

/// Games with their probabilities, in an order that is the same on every run.
pub(crate) type Games = HashMap<Game, f64, BuildHasherDefault<DefaultHasher>>;

/// Makes the choices that it holds, and then always the first.
#[derive(Clone, Default)]
pub(crate) struct Path {
    /// Each choice, and how many options it had.
    choices: Vec<(u32, u32)>,
    made: usize,
}

impl Path {
    pub(crate) fn rewound(&self) -> Path {
        Path {
            choices: self.choices.clone(),
            made: 0,
        }
    }

    pub(crate) fn probability(&self) -> f64 {
        (self.choices.iter()).fold(1.0, |odds, &(_, options)| odds / f64::from(options))
    }
}

impl RandomSource for Path {
    fn choose(&mut self, n: u32) -> u32 {
        if self.made == self.choices.len() {
            self.choices.push((0, n));
        }
        self.made += 1;
        self.choices[self.made - 1].0
    }
}

/// Calls `run` once on each sequence of choices that it can make, or gives up at the `budget`.
pub(crate) fn every_path(budget: &mut u32, mut run: impl FnMut(&mut Path)) -> Option<()> {
    let mut path = Path::default();
    loop {
        *budget = budget.checked_sub(1)?;
        path.made = 0;
        run(&mut path);
        // One path this unlikely is a sign of too many, which saves trying them.
        if path.probability() * f64::from(*budget + 1) < 0.5 {
            return None;
        }
        let Some(last) = path.choices.iter().rposition(|&(made, n)| made + 1 < n) else {
            return Some(());
        };
        path.choices.truncate(last + 1);
        path.choices[last].0 += 1;
    }
}

/// The oracle's odds, unless they take more than `budget` branches.
pub(crate) fn oracle_odds(setup: &Setup, mut budget: u32) -> Option<Shares<Ending>> {
    let mut odds = Shares::new();
    let mut games = Games::from_iter([(Game::new(setup), 1.0)]);
    while !games.is_empty() {
        for (game, mass) in std::mem::take(&mut games) {
            every_path(&mut budget, |path| {
                let mut game = game.clone();
                let share = match game.advance(path) {
                    Some(ending) => odds.entry(ending).or_default(),
                    None => games.entry(game).or_default(),
                };
                *share += mass * path.probability();
            })?;
        }
    }
    Some(odds)
}

pub(crate) fn ending(outcome: Outcome) -> Ending {
    (outcome.score(), outcome.is_stalemate())
}

/// The engine's odds, unless they take more than `budget` branches.
pub(crate) fn engine_odds(matchup: &Matchup, budget: u64) -> Option<Shares<Ending>> {
    let solution = Solver::new().with_max_branches(budget).try_solve(matchup)?;
    let shares = solution.outcomes();
    Some(shares.map(|(&end, mass)| (ending(end), mass)).collect())
}

/// Whether the same things are possible in both, and as likely.
pub(crate) fn agree<T: Ord>(left: &Shares<T>, right: &Shares<T>) -> bool {
    let close = |(a, b): (&f64, &f64)| (a - b).abs() < 1e-9;
    left.keys().eq(right.keys()) && left.values().zip(right.values()).all(close)
}

/// Reads `3` or `-3/4`.
pub(crate) fn fraction(text: &str) -> f64 {
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    top.parse::<f64>().unwrap() / bottom.parse::<f64>().unwrap()
}
