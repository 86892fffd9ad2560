//! The odds along a replay, at a bounded cost.

use std::fmt;

use sim_core::{Estimate, Sampler};

use crate::replay::Replay;
use crate::{Matchup, Odds, OddsOptions, Outcome, Verdict};

const VERDICTS: [Verdict; 3] = [Verdict::Win, Verdict::Tie, Verdict::Loss];
const MAX_POINTS: usize = 100;
const MAX_BATTLES: u64 = 10_000;
/// The work allowed for one point. It buys the most battles unless they are unusually long.
const EVENTS_PER_POINT: u64 = 4_000_000;
const PILOT_BATTLES: u64 = 8;

pub(super) struct Forecast {
    /// The odds after step 0, `stride`, twice `stride` and so on, short of the last step.
    points: Vec<Odds>,
    stride: usize,
    steps: usize,
    outcome: Option<Outcome>,
}

impl Forecast {
    pub(super) fn new(replay: &Replay, sampler: &Sampler) -> Self {
        let steps = replay.frames().count();
        let stride = steps.div_ceil(MAX_POINTS);
        let sampler = sampler
            .clone()
            .with_trials(affordable_battles(replay.matchup()));
        let options = OddsOptions::new().with_sampler(sampler.expect("the count is above 0"));
        let later = replay.frames().skip(stride - 1).step_by(stride);
        let mut points = vec![replay.matchup().odds_with(&options)];
        points.extend(later.filter_map(|frame| frame.battle().odds_with(&options)));
        Self {
            points,
            stride,
            steps,
            outcome: replay.outcome(),
        }
    }

    /// How many steps the battle takes.
    pub(super) fn steps(&self) -> usize {
        self.steps
    }

    /// The first board's odds after a step, and how they are known.
    pub(super) fn write_odds(&self, f: &mut fmt::Formatter<'_>, step: usize) -> fmt::Result {
        f.write_str("<p class=\"odds\">")?;
        if step == self.steps {
            return match self.outcome.map(Outcome::verdict) {
                Some(verdict) => write!(f, "First board: <b class=\"{verdict}\">{verdict}</b></p>"),
                None => f.write_str("Unfinished</p>"),
            };
        }
        let odds = &self.points[step / self.stride];
        f.write_str("First board: ")?;
        for verdict in VERDICTS {
            let share = odds.figure(verdict);
            write!(f, "<b class=\"{verdict}\">{verdict} {share}</b> ")?;
        }
        write!(f, "<small>{}", odds.method())?;
        if let Some(battles) = odds.battles() {
            let widest = Estimate::sampled(battles / 2, 0, battles).interval();
            let points = (widest.half_width() * 1000.0).ceil() / 10.0;
            write!(f, " from {battles} battles, ±{points:.1}")?;
        }
        if odds.unfinished() >= 0.0005 {
            write!(f, ", the rest unfinished")?;
        }
        if !step.is_multiple_of(self.stride) {
            write!(f, ", as of step {}", step - step % self.stride)?;
        }
        f.write_str("</small></p>")
    }

    /// The shares over time, as SVG: wins from the bottom, then ties, and losses from the top.
    pub(super) fn chart(&self) -> String {
        let verdict = self.outcome.map(Outcome::verdict);
        let certain = VERDICTS.map(|v| f64::from(verdict == Some(v)));
        let shares = |odds: &Odds| [odds.win(), odds.tie(), odds.loss()].map(|share| share.value());
        let mut series: Vec<_> = ((0..).step_by(self.stride))
            .zip(self.points.iter().map(shares))
            .collect();
        series.push((self.steps, certain));

        let steps = self.steps;
        let area = |class: Verdict, base: u8, edge: fn([f64; 3]) -> f64| {
            let corner = |&(step, shares): &(usize, _)| format!("L{step} {:.3}", edge(shares));
            let outline: String = series.iter().map(corner).collect();
            format!("<path class=\"{class}\" d=\"M0 {base}{outline}V{base}Z\"/>")
        };
        format!(
            "<svg viewBox=\"0 0 {steps} 1\" preserveAspectRatio=\"none\" aria-hidden=\"true\">{}{}{}</svg>",
            area(Verdict::Tie, 1, |[win, tie, _]| 1.0 - win - tie),
            area(Verdict::Win, 1, |[win, _, _]| 1.0 - win),
            area(Verdict::Loss, 0, |[_, _, loss]| loss),
        )
    }
}

/// How many battles to sample for each point, going by how eventful the first few are.
fn affordable_battles(matchup: &Matchup) -> u64 {
    let mut events = 0;
    for trial in 0..PILOT_BATTLES {
        let frames = Replay::seeded(matchup, 0, trial).frames();
        events += frames.map(|frame| frame.events().len() as u64).sum::<u64>();
    }
    (EVENTS_PER_POINT * PILOT_BATTLES / events).clamp(2, MAX_BATTLES)
}
