//! A difference in score: in one deal, summed over many, and as an estimate.

use std::fmt;
use std::ops::{RangeInclusive, Sub};

/// A whole win, in the integers that sums are kept in so that they merge exactly. A mean over up to
/// ten other cards is exact, and any other is rounded by at most 0.005 of a point.
pub(super) const WIN: i64 = 10_080;
/// No difference between two differences of scores is greater than this.
const WIDEST: f64 = 2.0;

/// The standard errors that this many intervals must reach to hold all at once, 95% of the time.
pub(super) fn z_for_all(intervals: usize) -> f64 {
    // A normal error passes `z` with a chance below `exp(-z * z / 2)`.
    (2.0 * (intervals.max(1) as f64 / 0.05).ln()).sqrt()
}

/// A difference in score in one deal. Unfinished battles score nothing, and could have made it
/// `below` less or `above` more.
#[derive(Clone, Copy, Debug)]
pub(super) struct Difference {
    pub(super) value: i64,
    pub(super) below: i64,
    pub(super) above: i64,
}

impl Sub for Difference {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            value: self.value - other.value,
            below: self.below + other.above,
            above: self.above + other.below,
        }
    }
}

/// The sums of some deals' differences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "[i64; 5]", into = "[i64; 5]"))]
pub(super) struct Sums {
    pub(super) deals: i64,
    pub(super) values: i64,
    pub(super) squares: i64,
    pub(super) below: i64,
    pub(super) above: i64,
}

impl From<[i64; 5]> for Sums {
    fn from([deals, values, squares, below, above]: [i64; 5]) -> Self {
        Self {
            deals,
            values,
            squares,
            below,
            above,
        }
    }
}

impl From<Sums> for [i64; 5] {
    fn from(sums: Sums) -> Self {
        [
            sums.deals,
            sums.values,
            sums.squares,
            sums.below,
            sums.above,
        ]
    }
}

impl From<Difference> for Sums {
    fn from(one: Difference) -> Self {
        [1, one.value, one.value * one.value, one.below, one.above].into()
    }
}

impl Sums {
    fn combine(self, other: Self, by: impl Fn(i64, i64) -> i64) -> Self {
        let [own, other] = [self, other].map(<[i64; 5]>::from);
        std::array::from_fn(|at| by(own[at], other[at])).into()
    }

    pub(super) fn add(&mut self, more: Self) {
        *self = self.combine(more, |own, more| own + more);
    }

    /// The sums of the deals that are not in `part`.
    pub(super) fn without(self, part: Self) -> Self {
        self.combine(part, |whole, part| whole - part)
    }

    /// The mean, with an interval of `z` standard errors, if there was a deal.
    pub(super) fn effect(self, z: f64) -> Option<Effect> {
        (self.deals > 0).then(|| {
            let (deals, win) = (self.deals as f64, WIN as f64);
            let mean = |sum: i64| sum as f64 / win / deals;
            let value = mean(self.values);
            let spread = (self.squares as f64 / (win * win) - deals * value * value).max(0.0);
            Effect {
                value,
                // As in Wilson's interval, `z * z` allows for large differences too rare to be seen yet.
                error: z * (spread + z * z).sqrt() / deals,
                below: mean(self.below),
                above: mean(self.above),
            }
        })
    }
}

/// A difference in score, where a win scores 1 and a tie a half, and how well it is known.
///
/// It prints in points, which are hundredths: `+3.2`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    value: f64,
    /// How far sampling alone makes the interval reach.
    pub(super) error: f64,
    below: f64,
    pub(super) above: f64,
}

impl Effect {
    /// The estimate, in which unfinished battles score nothing.
    pub fn value(self) -> f64 {
        self.value
    }

    /// A 95% interval, widened for unfinished battles, which might have gone either way.
    pub fn interval(self) -> RangeInclusive<f64> {
        self.low()..=self.high()
    }

    /// The interval in points, rounded outward: `+2.6 to +3.8`.
    pub fn interval_in_points(self) -> String {
        // Adding 0 turns a negative zero into a plain one.
        let low = (self.low() * 1000.0).floor() / 10.0 + 0.0;
        let high = (self.high() * 1000.0).ceil() / 10.0 + 0.0;
        format!("{low:+.1} to {high:+.1}")
    }

    /// Whether the interval leaves out 0.
    pub fn is_clear(self) -> bool {
        !self.interval().contains(&0.0)
    }

    pub(super) fn low(self) -> f64 {
        (self.value - self.error - self.below).max(-WIDEST)
    }

    pub(super) fn high(self) -> f64 {
        (self.value + self.error + self.above).min(WIDEST)
    }

    /// This less `other`, which must come from other deals.
    pub(super) fn less(self, other: Self) -> Self {
        Self {
            value: self.value - other.value,
            error: (self.error * self.error + other.error * other.error).sqrt(),
            below: self.below + other.above,
            above: self.above + other.below,
        }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = (self.value * 1000.0).round() / 10.0 + 0.0;
        f.pad(&format!("{points:+.1}"))
    }
}
