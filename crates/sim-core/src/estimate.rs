//! A probability, with how well it is known.

use std::fmt;

/// The normal quantile of a two-sided 95% interval.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;
/// Unfinished games with a smaller share than this move no printed figure.
const VISIBLE: f64 = 0.0005;

/// A closed range of probabilities.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    low: f64,
    high: f64,
}

impl Interval {
    /// The Wilson score interval for `hits` in `trials`, reaching `z` standard deviations each
    /// way: 1.96 for 95% confidence, 3.29 for 99.9%. With no trials it is all of 0 to 1.
    pub fn wilson(hits: u64, trials: u64, z: f64) -> Self {
        if trials == 0 {
            return Self {
                low: 0.0,
                high: 1.0,
            };
        }
        let (k, n) = (hits.min(trials) as f64, trials as f64);
        let centre = (k + z * z / 2.0) / (n + z * z);
        let reach = z * (k * (n - k) / n + z * z / 4.0).sqrt() / (n + z * z);
        Self {
            low: if hits == 0 { 0.0 } else { centre - reach },
            high: if hits >= trials { 1.0 } else { centre + reach },
        }
    }

    /// The lower end.
    pub fn low(self) -> f64 {
        self.low
    }

    /// The upper end.
    pub fn high(self) -> f64 {
        self.high
    }

    /// Half the distance between the ends.
    pub fn half_width(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// Whether `probability` lies inside, ends included.
    pub fn contains(self, probability: f64) -> bool {
        (self.low..=self.high).contains(&probability)
    }

    /// The ends in percent, as in `65.6 to 82.5`, to one decimal unless the format asks for
    /// another precision. They are rounded outward, so the printed interval holds the true one.
    pub fn percentages(self) -> impl fmt::Display {
        Percentages(self)
    }
}

struct Percentages(Interval);

impl fmt::Display for Percentages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(1).min(12);
        let scale = 10f64.powi(decimals as i32);
        let low = (self.0.low * (100.0 * scale)).floor() / scale;
        let high = (self.0.high * (100.0 * scale)).ceil() / scale;
        write!(f, "{low:.decimals$} to {high:.decimals$}")
    }
}

/// The probability of some outcome, and the interval in which the truth lies.
///
/// It prints as a percentage, to one decimal unless the format asks for another precision. It
/// never prints as 0% or 100% unless that is proven, and one that is
/// [mostly unknown](Self::is_mostly_unknown) prints as its interval:
///
/// ```
/// use sim_core::Estimate;
///
/// assert_eq!(Estimate::sampled(4_312, 0, 10_000).to_string(), "43.1%");
/// assert_eq!(Estimate::sampled(10_000, 0, 10_000).to_string(), ">99.9%");
/// assert_eq!(Estimate::proven(0.125, 0.75, 0.125).to_string(), "12.5 to 87.5%");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    value: f64,
    /// The share of games that might have gone either way.
    unfinished: f64,
    interval: Interval,
}

impl Estimate {
    /// From `hits` in `trials`, with a 95% Wilson interval. The `unfinished` trials might have
    /// gone either way, so they raise the interval's upper end.
    pub fn sampled(hits: u64, unfinished: u64, trials: u64) -> Self {
        let share = |count: u64| count.min(trials) as f64 / trials.max(1) as f64;
        Self {
            value: share(hits),
            unfinished: share(unfinished),
            interval: Interval {
                low: Interval::wilson(hits, trials, Z_95).low,
                high: Interval::wilson(hits.saturating_add(unfinished), trials, Z_95).high,
            },
        }
    }

    /// From proven masses of probability that sum to 1: `hit` has the outcome, `miss` has another,
    /// and `unfinished` might have either. The value is 1 only if the other two are 0.
    pub fn proven(hit: f64, unfinished: f64, miss: f64) -> Self {
        // Rounding must neither make a certainty nor spoil one.
        let share = |part: f64, rest: f64| match (part > 0.0, rest > 0.0) {
            (false, _) => 0.0,
            (true, false) => 1.0,
            (true, true) => part.min(1.0f64.next_down()),
        };
        let low = share(hit, unfinished + miss);
        let high = share(hit + unfinished, miss);
        Self {
            value: low,
            unfinished: high - low,
            interval: Interval { low, high },
        }
    }

    /// The mean of some estimates, each with a weight above 0. Sampled ones must come from
    /// independent runs.
    ///
    /// Sampling errors add in squares on each side, as in Newcombe's method, and unfinished shares
    /// add in full. The mean of proven bounds is therefore proven. With no estimate it is unknown.
    pub fn weighted_mean(parts: impl IntoIterator<Item = (f64, Estimate)>) -> Self {
        let in_squares = |errors: &[f64]| errors.iter().map(|e| e * e).sum::<f64>().sqrt();
        Self::mean(&Vec::from_iter(parts), in_squares)
    }

    /// The plain mean of estimates whose errors need not cancel, such as those of runs with one
    /// seed. Its interval has them all at their low ends, and all at their high ends.
    pub fn correlated_mean(parts: impl IntoIterator<Item = Estimate>) -> Self {
        let parts = Vec::from_iter(parts.into_iter().map(|part| (1.0, part)));
        Self::mean(&parts, |errors| errors.iter().sum())
    }

    fn mean(parts: &[(f64, Estimate)], add_errors: fn(&[f64]) -> f64) -> Self {
        if parts.is_empty() {
            return Self::sampled(0, 0, 0);
        }
        let total: f64 = parts.iter().map(|(weight, _)| weight).sum();
        let terms = |of: fn(Self) -> f64| parts.iter().map(move |&(weight, e)| weight * of(e));
        let mean = |of| terms(of).sum::<f64>() / total;
        let error = |of| add_errors(&Vec::from_iter(terms(of).map(|term| term / total)));
        // Rounding must not make a certainty.
        let certain = parts.iter().all(|(_, part)| part.is_certain());
        let ceiling = if certain { 1.0 } else { 1.0f64.next_down() };
        let (value, unfinished) = (mean(|e| e.value), mean(|e| e.unfinished));
        let below = error(|e| e.value - e.interval.low);
        let above = error(|e| e.interval.high - e.value - e.unfinished);
        Self {
            value,
            unfinished,
            interval: Interval {
                low: (value - below).clamp(0.0, ceiling),
                high: (value + unfinished + above).min(1.0),
            },
        }
    }

    /// The share of games known to have the outcome.
    pub fn value(self) -> f64 {
        self.value
    }

    /// A 95% interval if sampled; otherwise proven bounds, which are one point if exact.
    pub fn interval(self) -> Interval {
        self.interval
    }

    /// The distance from the value to the farther end of the interval. Near 0 and 1 that is up to
    /// twice the [half-width](Interval::half_width).
    pub fn margin(self) -> f64 {
        (self.value - self.interval.low).max(self.interval.high - self.value)
    }

    /// Whether the value alone would mislead: unfinished games could more than double it, or the
    /// interval covers over half of 0 to 1.
    pub fn is_mostly_unknown(self) -> bool {
        self.unfinished > self.value.max(VISIBLE) || self.interval.half_width() > 0.25
    }

    /// Whether the outcome is proven never to happen.
    pub fn is_impossible(self) -> bool {
        self.interval.high == 0.0
    }

    /// Whether the outcome is proven always to happen.
    pub fn is_certain(self) -> bool {
        self.interval.low == 1.0
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(1).min(12);
        let scale = 10f64.powi(decimals as i32);
        let units = (self.value * 100.0 * scale).round();
        let (sign, units) = if units == 0.0 && !self.is_impossible() {
            ("<", 1.0)
        } else if units == 100.0 * scale && !self.is_certain() {
            (">", units - 1.0)
        } else {
            ("", units)
        };
        let text = if self.is_mostly_unknown() {
            format!("{:.decimals$}%", self.interval.percentages())
        } else {
            format!("{sign}{:.decimals$}%", units / scale)
        };
        let width = f.width().unwrap_or(0);
        match f.align() {
            Some(fmt::Alignment::Left) => write!(f, "{text:<width$}"),
            Some(fmt::Alignment::Center) => write!(f, "{text:^width$}"),
            _ => write!(f, "{text:>width$}"),
        }
    }
}
