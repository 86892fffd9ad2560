//! Many fights together: how many are possible, and whether the odds foretold their results.

use std::fmt;

use super::Check;
use crate::{Odds, Verdict};

/// Totals over a file of fights. It prints as a report.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    possible: usize,
    impossible: usize,
    undecided: usize,
    /// By verdict, from a loss to a win.
    results: [Results; 3],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Results {
    real: usize,
    expected: f64,
    variance: f64,
}

impl Summary {
    /// No fights.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts a fight, unless its record is empty. Given the `odds` of its matchup, it also counts
    /// the real results against them.
    pub fn add(&mut self, check: &Check, odds: Option<&Odds>) {
        match check.is_possible() {
            _ if check.record.is_empty() => {}
            Some(true) => self.possible += 1,
            Some(false) => self.impossible += 1,
            None => self.undecided += 1,
        }
        let Some(odds) = odds else { return };
        let chances = [odds.loss(), odds.tie(), odds.win()].map(|chance| chance.value());
        for score in check.record.results() {
            self.results[(score.signum() + 1) as usize].real += 1;
            for (results, chance) in self.results.iter_mut().zip(chances) {
                results.expected += chance;
                results.variance += chance * (1.0 - chance);
            }
        }
    }

    /// How many fights are possible.
    pub fn possible(&self) -> usize {
        self.possible
    }

    /// How many fights are impossible.
    pub fn impossible(&self) -> usize {
        self.impossible
    }

    /// For how many fights the search could not tell.
    pub fn undecided(&self) -> usize {
        self.undecided
    }

    /// How many real results had this verdict.
    pub fn real(&self, verdict: Verdict) -> usize {
        self.results[verdict as usize].real
    }

    /// How many were expected to: the sum of their chances.
    pub fn expected(&self, verdict: Verdict) -> f64 {
        self.results[verdict as usize].expected
    }

    /// The standard deviation of the real count, if the odds are right.
    pub fn deviation(&self, verdict: Verdict) -> f64 {
        self.results[verdict as usize].variance.max(0.0).sqrt()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (possible, impossible, undecided) = (self.possible, self.impossible, self.undecided);
        let fights = possible + impossible + undecided;
        write!(
            f,
            "{possible} of {fights} possible, {impossible} impossible, {undecided} undecided."
        )?;
        if self.results.iter().all(|results| results.real == 0) {
            return Ok(());
        }
        f.write_str("\n\n          real  expected  standard deviation")?;
        let rows = [
            ("wins", Verdict::Win),
            ("ties", Verdict::Tie),
            ("losses", Verdict::Loss),
        ];
        rows.into_iter().try_for_each(|(name, verdict)| {
            let (real, expected) = (self.real(verdict), self.expected(verdict));
            let deviation = self.deviation(verdict);
            write!(f, "\n{name:<6}{real:>8}{expected:>10.1}{deviation:>20.1}")
        })
    }
}
