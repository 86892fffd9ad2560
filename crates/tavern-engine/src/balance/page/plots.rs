//! The page's bars, axes and curves.

use std::fmt;

use crate::balance::{Effect, Sweep};
use crate::html::Escaped;

/// The edges of a sweep's plot, inside a picture of 360 by 220.
const LEFT: f64 = 36.0;
const RIGHT: f64 = 346.0;
const TOP: f64 = 18.0;
const BOTTOM: f64 = 182.0;
/// The labels under a sweep's plot keep this far apart.
const LABEL_GAP: f64 = 7.0;

/// An axis in whole points that holds 0 and some effects, and ends on ticks.
pub(super) struct Scale {
    low: i32,
    high: i32,
    tick: i32,
}

impl Scale {
    pub(super) fn fitting(effects: impl Iterator<Item = Effect>) -> Self {
        let (low, high) = effects.fold((0.0f64, 1.0f64), |(low, high), effect| {
            (
                low.min(100.0 * effect.low()),
                high.max(100.0 * effect.high()),
            )
        });
        let mut ticks = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0].into_iter();
        let tick = ticks.find(|tick| high - low <= 6.0 * tick).unwrap_or(100.0);
        Self {
            low: ((low / tick).floor() * tick) as i32,
            high: ((high / tick).ceil() * tick) as i32,
            tick: tick as i32,
        }
    }

    /// How far along the axis an effect is, from 0 to 1.
    fn share(&self, effect: f64) -> f64 {
        ((100.0 * effect - f64::from(self.low)) / f64::from(self.high - self.low)).clamp(0.0, 1.0)
    }

    /// Each tick's label, and how far along it is.
    fn ticks(&self) -> impl Iterator<Item = (String, f64)> {
        let ticks = (self.low..=self.high).step_by(self.tick as usize);
        ticks.map(|points| {
            let sign = if points > 0 { "+" } else { "" };
            (
                format!("{sign}{points}"),
                self.share(f64::from(points) / 100.0),
            )
        })
    }

    pub(super) fn write_axis(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<svg aria-hidden=\"true\">")?;
        for (label, share) in self.ticks() {
            write!(
                f,
                "<text x=\"{:.2}%\" y=\"70%\">{label}</text>",
                100.0 * share
            )?;
        }
        f.write_str("</svg>")
    }

    /// A bar from 0 to the effect, under a whisker for its interval.
    pub(super) fn write_bar(&self, f: &mut fmt::Formatter<'_>, effect: Effect) -> fmt::Result {
        let [zero, value, low, high] =
            [0.0, effect.value(), effect.low(), effect.high()].map(|at| 100.0 * self.share(at));
        let (start, width) = (zero.min(value), (zero - value).abs());
        write!(
            f,
            "<svg aria-hidden=\"true\">\
             <rect class=\"{}\" x=\"{start:.2}%\" width=\"{width:.2}%\" y=\"20%\" height=\"60%\"/>\
             <line class=\"zero\" x1=\"{zero:.2}%\" x2=\"{zero:.2}%\" y2=\"100%\"/>\
             <line class=\"whisker\" x1=\"{low:.2}%\" x2=\"{high:.2}%\" y1=\"50%\" y2=\"50%\"/>\
             </svg>",
            class(effect)
        )
    }
}

fn class(effect: Effect) -> &'static str {
    match (effect.is_clear(), effect.value() > 0.0) {
        (false, _) => "unclear",
        (true, true) => "above",
        (true, false) => "below",
    }
}

/// The effect against the swept value, in a band for its interval.
pub(super) fn write_sweep(f: &mut fmt::Formatter<'_>, sweep: &Sweep) -> fmt::Result {
    let steps = sweep.steps();
    let [(first, _), .., (last, _)] = *steps else {
        return Ok(());
    };
    let (first, last) = (f64::from(first), f64::from(last));
    let scale = Scale::fitting(steps.iter().map(|&(_, effect)| effect));
    let x = |value: f64| LEFT + (RIGHT - LEFT) * (value - first) / (last - first);
    let y = |share: f64| BOTTOM + (TOP - BOTTOM) * share;
    let points = |of: fn(Effect) -> f64| {
        let point = |&(value, effect): &(i32, Effect)| {
            format!("{:.1},{:.1} ", x(value.into()), y(scale.share(of(effect))))
        };
        Vec::from_iter(steps.iter().map(point))
    };

    let verdict = sweep.to_string();
    write!(
        f,
        "<svg class=\"sweep\" viewBox=\"0 0 360 220\" role=\"img\" aria-label=\"{}\">",
        Escaped(&verdict)
    )?;
    for (label, share) in scale.ticks() {
        let (y, class) = (y(share), if label == "0" { "zero" } else { "grid" });
        write!(
            f,
            "<path class=\"{class}\" d=\"M{LEFT} {y:.1}H{RIGHT}\"/>\
             <text x=\"16\" y=\"{y:.1}\" dy=\"4\">{label}</text>"
        )?;
    }
    let lows = points(Effect::low).into_iter().rev();
    let band = String::from_iter(points(Effect::high).into_iter().chain(lows));
    write!(
        f,
        "<polygon class=\"band\" points=\"{band}\"/><polyline class=\"curve\" points=\"{}\"/>",
        points(Effect::value).concat()
    )?;
    if let Some(x) = sweep.fair_at().map(x) {
        write!(
            f,
            "<path class=\"fair\" d=\"M{x:.1} {TOP}V{BOTTOM}\"/><text x=\"{x:.1}\" y=\"12\">fair</text>"
        )?;
    }
    let mut free_from = 0.0;
    for &(value, effect) in steps {
        let (x, y) = (x(value.into()), y(scale.share(effect.value())));
        let radius = if value == sweep.current() { 6 } else { 3 };
        let class = class(effect);
        write!(
            f,
            "<circle class=\"{class}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\"/>"
        )?;
        let half_width = 3.5 * value.to_string().len() as f64;
        if x - half_width >= free_from {
            write!(f, "<text x=\"{x:.1}\" y=\"198\">{value}</text>")?;
            free_from = x + half_width + LABEL_GAP;
        }
    }
    let (stat, current) = (Escaped(sweep.stat()), sweep.current());
    writeln!(
        f,
        "<text x=\"191\" y=\"215\">{stat} (now {current})</text></svg>"
    )
}
