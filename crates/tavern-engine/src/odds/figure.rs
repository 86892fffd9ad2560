//! Shares as they are printed, rounded so that they add up.

use std::fmt::{self, Display, Formatter};

use sim_core::Estimate;

use super::Weighted;
use crate::{Odds, Verdict};

/// Shares are printed in tenths of a percent.
const WHOLE: u32 = 1000;

impl Odds {
    /// The mean damage as the report prints it: signed and to two decimals, or `unknown` if most
    /// battles are unfinished.
    pub fn mean_damage_figure(&self) -> impl Display + use<> {
        if self.is_mostly_unfinished() {
            return "unknown".to_owned();
        }
        // Adding 0 turns a negative zero into a positive one.
        format!("{:+.2}", (self.mean_damage() * 100.0).round() / 100.0 + 0.0)
    }

    pub(super) fn is_mostly_unfinished(&self) -> bool {
        self.unfinished() > 0.5
    }

    /// A verdict's share as the report prints it.
    pub(crate) fn figure(&self, verdict: Verdict) -> impl Display + use<> {
        Figures::new(self).of(|result| result.outcome.verdict() == verdict)
    }
}

pub(super) struct Figures<'a> {
    odds: &'a Odds,
    /// Each result's printed share. Every figure is a sum of these, so the figures agree.
    tenths: Vec<u32>,
}

impl<'a> Figures<'a> {
    /// Rounds running totals, not single shares, so that errors never pile up. The unfinished
    /// battles stand between the losses and the ties, so wins and losses round to the nearest.
    pub(super) fn new(odds: &'a Odds) -> Self {
        let total = odds.weight(|_| true) + odds.unfinished;
        let rounded = |weight: f64| (weight / total * f64::from(WHOLE)).round() as u32;
        let mut gap = Some(odds.unfinished);
        let mut below = 0.0;
        let tenths = odds.results.iter().map(|result| {
            if result.damage >= 0 {
                below += gap.take().unwrap_or(0.0);
            }
            let start = rounded(below);
            below += result.weight;
            rounded(below) - start
        });
        Self {
            odds,
            tenths: tenths.collect(),
        }
    }

    /// The share of the results that pass `test`.
    pub(super) fn of(&self, test: impl Fn(&Weighted) -> bool) -> Figure {
        let results = self.odds.results.iter().zip(&self.tenths);
        let passing = results.filter(|(result, _)| test(result));
        let tenths = passing.map(|(_, tenths)| tenths).sum();
        self.figure(tenths, self.odds.chance(test))
    }

    pub(super) fn unfinished(&self) -> Figure {
        let tenths = WHOLE.saturating_sub(self.tenths.iter().sum());
        self.figure(tenths, self.odds.unfinished_chance())
    }

    fn figure(&self, tenths: u32, estimate: Estimate) -> Figure {
        // The few battles of a run that was cut short cannot show that a chance is under 0.1%.
        let overstated = self.odds.cut_short && (tenths == 0 || tenths == WHOLE);
        Figure {
            tenths,
            estimate,
            is_range: estimate.is_mostly_unknown() || overstated,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Figure {
    tenths: u32,
    pub(super) estimate: Estimate,
    /// Whether it prints as its interval.
    pub(super) is_range: bool,
}

impl Figure {
    /// The share of battles known to have the result, however much is unknown.
    pub(super) fn known(self) -> Self {
        Self {
            is_range: false,
            ..self
        }
    }

    /// The interval, however much is known.
    pub(super) fn range(self) -> Self {
        Self {
            is_range: true,
            ..self
        }
    }
}

impl Display for Figure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.tenths {
            _ if self.is_range => f.pad(&format!("{}%", self.estimate.interval().percentages())),
            0 if !self.estimate.is_impossible() => f.pad("<0.1%"),
            WHOLE if !self.estimate.is_certain() => f.pad(">99.9%"),
            tenths => f.pad(&format!("{}.{}%", tenths / 10, tenths % 10)),
        }
    }
}
