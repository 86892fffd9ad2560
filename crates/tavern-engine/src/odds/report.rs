//! Odds as text.

use std::fmt::{self, Display, Formatter};

use sim_core::{Estimate, Side};

use super::Weighted;
use crate::{Method, Odds, Verdict};

/// Shares are printed in tenths of a percent.
const WHOLE: u32 = 1000;
const BAR_WIDTH: f64 = 36.0;
/// Battles that can repeat a position leave the solver less than this, which is not worth a line.
const NEGLIGIBLE: f64 = 1e-12;

impl Odds {
    /// The report that these odds print as, with a line for each of some real results on how
    /// likely one that good or better was. A result is a [score](crate::Outcome::score).
    pub fn report<'a>(&'a self, actual: &'a [i32]) -> impl Display + 'a {
        Report::new(self, actual)
    }

    /// A verdict's share as the report prints it, rounded so that the shares add up.
    pub(crate) fn figure(&self, verdict: Verdict) -> impl Display + use<> {
        Report::new(self, &[]).figure(|result| result.outcome.verdict() == verdict)
    }
}

/// Lines of text, with no line end after the last.
impl Display for Odds {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.report(&[]).fmt(f)
    }
}

struct Report<'a> {
    odds: &'a Odds,
    actual: &'a [i32],
    /// Each result's printed share. Every figure is a sum of these, so the figures agree.
    tenths: Vec<u32>,
}

impl<'a> Report<'a> {
    /// Rounds running totals, not single shares, so that errors never pile up. The unfinished
    /// battles stand between the losses and the ties, so wins and losses round to the nearest.
    fn new(odds: &'a Odds, actual: &'a [i32]) -> Self {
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
            actual,
            tenths: tenths.collect(),
        }
    }

    fn figure(&self, test: impl Fn(&Weighted) -> bool) -> Figure {
        let results = self.odds.results.iter().zip(&self.tenths);
        let passing = results.filter(|(result, _)| test(result));
        Figure {
            tenths: passing.map(|(_, tenths)| tenths).sum(),
            estimate: self.odds.chance(test),
        }
    }

    fn has_unfinished(&self) -> bool {
        self.odds.unfinished >= NEGLIGIBLE
    }

    fn has_intervals(&self) -> bool {
        self.odds.method != Method::Exact || self.has_unfinished()
    }

    fn heading(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let odds = self.odds;
        match (odds.method, odds.battles) {
            (_, Some(battles)) => {
                let plural = if battles == 1 { "" } else { "s" };
                write!(f, "Sampled from {battles} battle{plural}")?;
                if let Some(seed) = odds.seed {
                    write!(f, ", seed {seed}")?;
                }
                writeln!(f, ", with 95% intervals")
            }
            (Method::Bounded, _) => writeln!(f, "Bounded: solved in part, with proven bounds"),
            _ if self.has_unfinished() => writeln!(f, "Exact odds, with proven bounds"),
            _ => writeln!(f, "Exact odds"),
        }
    }

    fn row(&self, f: &mut Formatter<'_>, name: &str, figure: Figure) -> fmt::Result {
        write!(f, "{name:<13}{figure:>7}")?;
        if self.has_intervals() {
            write!(f, "  {}", figure.interval())?;
        }
        writeln!(f)
    }

    fn shares(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let odds = self.odds;
        for verdict in [Verdict::Win, Verdict::Tie, Verdict::Loss] {
            let figure = self.figure(|result| result.outcome.verdict() == verdict);
            self.row(f, &verdict.to_string(), figure)?;
        }
        if self.has_unfinished() {
            let finished = odds.weight(|_| true);
            let figure = Figure {
                tenths: WHOLE.saturating_sub(self.tenths.iter().sum()),
                estimate: match odds.battles {
                    Some(battles) => Estimate::sampled(odds.unfinished as u64, 0, battles),
                    None => Estimate::proven(odds.unfinished, 0.0, finished),
                },
            };
            writeln!(f, "{:<13}{figure:>7}", "unfinished")?;
        }
        writeln!(f)?;
        for (name, side) in [
            ("lethal dealt", Side::Second),
            ("lethal taken", Side::First),
        ] {
            if odds.health[side].is_some() {
                self.row(f, name, self.figure(|result| odds.kills(side, result)))?;
            }
        }
        // Adding 0 turns a negative zero into a positive one.
        let mean = (odds.mean_damage() * 100.0).round() / 100.0 + 0.0;
        write!(f, "{:<13}{mean:>+7.2}", "mean damage")?;
        if odds.battles.is_some_and(|battles| battles > 1) {
            let margin = (odds.mean_damage_margin() * 100.0).ceil() / 100.0;
            write!(f, "  (give or take {:.2})", margin.max(0.01))?;
        }
        Ok(())
    }

    fn histogram(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let shares = self.odds.damage().map(|(_, chance)| chance.value());
        let tallest = shares.fold(0.0, f64::max);
        if tallest > 0.0 {
            writeln!(f)?;
        }
        for (amount, chance) in self.odds.damage().rev() {
            let name = match amount {
                1.. => format!("deal {amount}"),
                0 => "no damage".to_owned(),
                _ => format!("take {}", -amount),
            };
            let figure = self.figure(|result| result.damage == amount);
            write!(f, "\n{name:<13}{figure:>7}")?;
            let bar = (chance.value() / tallest * BAR_WIDTH).round() as usize;
            if bar > 0 {
                write!(f, "  {}", "#".repeat(bar))?;
            }
        }
        Ok(())
    }

    fn notes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if !self.actual.is_empty() {
            writeln!(f)?;
        }
        for &actual in self.actual {
            let figure = self.figure(|result| result.outcome.score() >= actual);
            write!(
                f,
                "\nActual {actual}: the chance of a result that good or better was {figure}"
            )?;
            if self.has_intervals() {
                write!(f, " {}", figure.interval())?;
            }
        }
        if self.has_unfinished() {
            let cause = match self.odds.method {
                Method::Bounded => "were past the solver's budget, or hit a limit",
                _ => "hit the limit on attacks or on effects",
            };
            write!(
                f,
                "\n\nUnfinished battles {cause}.\n\
                 They could have gone any way: each figure leaves them out, and its interval\n\
                 allows for them. They count as 0 in the mean damage."
            )?;
        }
        Ok(())
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.heading(f)?;
        writeln!(f)?;
        self.shares(f)?;
        self.histogram(f)?;
        self.notes(f)
    }
}

/// A share as it is printed.
#[derive(Clone, Copy)]
struct Figure {
    tenths: u32,
    estimate: Estimate,
}

impl Figure {
    /// The ends are rounded outward, so the printed interval holds the true one.
    fn interval(self) -> String {
        let (interval, whole) = (self.estimate.interval(), f64::from(WHOLE));
        let (low, high) = (
            (interval.low() * whole).floor(),
            (interval.high() * whole).ceil(),
        );
        format!("({:.1} to {:.1})", low / 10.0, high / 10.0)
    }
}

impl Display for Figure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.tenths {
            0 if !self.estimate.is_impossible() => f.pad("<0.1%"),
            WHOLE if !self.estimate.is_certain() => f.pad(">99.9%"),
            tenths => f.pad(&format!("{}.{}%", tenths / 10, tenths % 10)),
        }
    }
}
