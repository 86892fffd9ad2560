//! Odds as text.

use std::fmt::{self, Display, Formatter};

use sim_core::Side;

use super::figure::{Figure, Figures};
use crate::{Method, Odds, Verdict};

const VERDICTS: [Verdict; 3] = [Verdict::Win, Verdict::Tie, Verdict::Loss];
const BAR_WIDTH: f64 = 36.0;
/// Battles that can repeat a position leave the solver less than this, which is not worth a line.
const NEGLIGIBLE: f64 = 1e-12;

impl Odds {
    /// The report that these odds print as, with a line for each of some real results on how
    /// likely one that good or better was. A result is a [score](crate::Outcome::score).
    ///
    /// It leads with the [headline](Self::headline) odds, and ends with any bounds.
    pub fn report<'a>(&'a self, actual: &'a [i32]) -> impl Display + 'a {
        let odds = self.headline();
        Report {
            odds,
            figures: Figures::new(odds),
            bounded: (odds.method != self.method).then_some(self),
            actual,
        }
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
    figures: Figures<'a>,
    /// The bounded odds, if `odds` is their estimate.
    bounded: Option<&'a Odds>,
    actual: &'a [i32],
}

impl Report<'_> {
    fn has_unfinished(&self) -> bool {
        self.odds.unfinished() >= NEGLIGIBLE
    }

    fn heading(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let odds = self.odds;
        if self.bounded.is_some() {
            writeln!(
                f,
                "Bounded: past the solver's budget, so these odds are an estimate"
            )?;
        }
        if let count @ 2.. = odds.opponents.len() {
            writeln!(f, "The weighted mean over {count} opponents")?;
        }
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

    /// What follows a figure: its interval, unless that is a point or is the figure itself.
    fn interval(&self, figure: Figure) -> Option<String> {
        let is_point = self.odds.method == Method::Exact && !self.has_unfinished();
        let ends = figure.estimate.interval().percentages();
        (!is_point && !figure.is_range).then(|| format!("({ends})"))
    }

    fn row(
        &self,
        f: &mut Formatter<'_>,
        name: &str,
        figure: Figure,
        interval: Option<String>,
    ) -> fmt::Result {
        match interval {
            Some(interval) => writeln!(f, "{name:<13}{figure:>7}  {interval}"),
            None if figure.is_range => writeln!(f, "{name:<15}{figure}"),
            None => writeln!(f, "{name:<13}{figure:>7}"),
        }
    }

    fn shares(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for verdict in VERDICTS {
            let figure = self
                .figures
                .of(|result| result.outcome.verdict() == verdict);
            self.row(f, &verdict.to_string(), figure, self.interval(figure))?;
        }
        if self.has_unfinished() {
            self.row(f, "unfinished", self.figures.unfinished(), None)?;
        }
        writeln!(f)?;
        for (name, side) in [
            ("lethal dealt", Side::Second),
            ("lethal taken", Side::First),
        ] {
            if self.odds.knows_health[side] {
                let figure = self.figures.of(|result| result.kills(side));
                self.row(f, name, figure, self.interval(figure))?;
            }
        }
        Ok(())
    }

    fn mean_damage(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let odds = self.odds;
        write!(f, "{:<13}{:>7}", "mean damage", odds.mean_damage_figure())?;
        if odds.is_mostly_unfinished() {
            return Ok(());
        }
        if odds.battles.is_some_and(|battles| battles > 1) {
            let margin = (odds.mean_damage_margin() * 100.0).ceil() / 100.0;
            write!(f, "  (give or take {:.2})", margin.max(0.01))?;
        }
        for (name, mean) in [
            ("in a win", odds.mean_damage_dealt()),
            ("in a loss", odds.mean_damage_taken().map(|taken| -taken)),
        ] {
            if let Some(mean) = mean {
                write!(f, "\n  {name:<11}{mean:>+7.2}")?;
            }
        }
        Ok(())
    }

    fn histogram(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let shares = self.odds.damage().map(|(_, chance)| chance.value());
        let tallest = shares.fold(0.0, f64::max);
        if tallest > 0.0 {
            writeln!(f)?;
            if self.has_unfinished() {
                write!(f, "\nThe battles that finished, as shares of all:")?;
            }
        }
        for (amount, chance) in self.odds.damage().rev() {
            let name = match amount {
                1.. => format!("deal {amount}"),
                0 => "no damage".to_owned(),
                _ => format!("take {}", -amount),
            };
            let figure = self.figures.of(|result| result.damage == amount).known();
            write!(f, "\n{name:<13}{figure:>7}")?;
            let bar = (chance.value() / tallest * BAR_WIDTH).round() as usize;
            if bar > 0 {
                write!(f, "  {}", "#".repeat(bar))?;
            }
        }
        Ok(())
    }

    fn actual_results(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if !self.actual.is_empty() {
            writeln!(f)?;
        }
        for &actual in self.actual {
            let figure = self.figures.of(|result| result.outcome.score() >= actual);
            write!(
                f,
                "\nActual {actual}: the chance of a result that good or better was {figure}"
            )?;
            if let Some(interval) = self.interval(figure) {
                write!(f, " {interval}")?;
            }
        }
        Ok(())
    }

    fn notes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let odds = self.odds;
        if odds.cut_short {
            f.write_str(
                "\n\nCut short: these battles are so long that the budget of work ran out.\n\
                 Ask for a number of battles to sample more.",
            )?;
        }
        if !self.has_unfinished() {
            return Ok(());
        }
        writeln!(f, "\n")?;
        if odds.method == Method::Bounded {
            writeln!(f, "Unfinished battles were past the solver's budget.")?;
        } else if odds.limits.is_empty() {
            writeln!(f, "Unfinished battles hit a limit.")?;
        }
        for (limit, _) in odds.limits() {
            writeln!(f, "Unfinished battles hit the limit on {limit}.")?;
        }
        f.write_str(
            "They could have gone any way: each figure leaves them out, and its interval\n\
             allows for them. They count as 0 in the mean damage.",
        )
    }

    fn bounds(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(bounded) = self.bounded else {
            return Ok(());
        };
        let figures = Figures::new(bounded);
        write!(f, "\n\nThe solver proved these bounds:\n")?;
        for verdict in VERDICTS {
            let figure = figures.of(|result| result.outcome.verdict() == verdict);
            write!(f, "\n  {verdict:<13}{}", figure.range())?;
        }
        Ok(())
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.heading(f)?;
        writeln!(f)?;
        self.shares(f)?;
        self.mean_damage(f)?;
        self.histogram(f)?;
        self.actual_results(f)?;
        self.notes(f)?;
        self.bounds(f)
    }
}
