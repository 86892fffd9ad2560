//! A probability, with how well it is known.

use std::fmt;

/// The normal quantile of a two-sided 95% interval.
const Z_95: f64 = 1.959_963_984_540_054;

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
}

/// The probability of some outcome, and the interval in which the truth lies.
///
/// It prints as a percentage, to one decimal unless the format asks for another precision. It
/// never prints as 0% or 100% unless that is proven:
///
/// ```
/// use sim_core::Estimate;
///
/// assert_eq!(Estimate::sampled(4_312, 0, 10_000).to_string(), "43.1%");
/// assert_eq!(Estimate::sampled(10_000, 0, 10_000).to_string(), ">99.9%");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    value: f64,
    interval: Interval,
}

impl Estimate {
    /// From `hits` in `trials`, with a 95% Wilson interval. The `unfinished` trials might have
    /// gone either way, so they raise the interval's upper end.
    pub fn sampled(hits: u64, unfinished: u64, trials: u64) -> Self {
        Self {
            value: hits.min(trials) as f64 / trials.max(1) as f64,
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
            interval: Interval { low, high },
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
        let text = format!("{sign}{:.decimals$}%", units / scale);
        let width = f.width().unwrap_or(0);
        match f.align() {
            Some(fmt::Alignment::Left) => write!(f, "{text:<width$}"),
            Some(fmt::Alignment::Center) => write!(f, "{text:^width$}"),
            _ => write!(f, "{text:>width$}"),
        }
    }
}
