//! The odds along a replay, at a bounded cost.

use std::{fmt, iter};

use sim_core::{Estimate, Sampler};

use crate::replay::Replay;
use crate::{Odds, OddsOptions, Outcome, Verdict};

const VERDICTS: [Verdict; 3] = [Verdict::Win, Verdict::Tie, Verdict::Loss];
const MAX_POINTS: usize = 100;
const MAX_BATTLES: u64 = 10_000;
/// The work allowed for sampling all the points. It buys the most battles unless they are unusually
/// long.
const MAX_WORK: u64 = 30_000_000;

pub(in crate::replay) struct Forecast {
    /// The odds after some of the steps, from step 0 on, while the battle lasts.
    points: Vec<(usize, Odds)>,
    steps: usize,
    is_cut_short: bool,
    verdict: Option<Verdict>,
}

impl Forecast {
    pub(super) fn new(replay: &Replay, sampler: &Sampler) -> Self {
        let (steps, is_cut_short) = (replay.shown_frames().count(), replay.is_cut_short());
        let stride = steps.div_ceil(MAX_POINTS);
        let share = MAX_WORK / steps.div_ceil(stride) as u64;
        let sampler = sampler.clone().with_trials(MAX_BATTLES);
        let sampler = sampler.expect("the count is above 0").with_max_work(share);
        let options = OddsOptions::new().with_sampler(sampler);

        let later = replay.shown_frames().map(|frame| frame.battle);
        let battles = iter::once(replay.matchup().battle()).chain(later);
        let (mut points, mut allowed, mut spent) = (Vec::new(), 0, 0);
        for (step, battle) in battles.take(steps).enumerate().step_by(stride) {
            // A battle is never interrupted, so one point may use up the shares of several.
            allowed += share;
            if spent < allowed
                && let Some(odds) = battle.odds_with(&options)
            {
                spent += odds.work();
                points.push((step, odds));
            }
        }
        let verdict = replay.outcome().map(Outcome::verdict);
        Self {
            points,
            ..Self::without_odds(steps, is_cut_short, verdict)
        }
    }

    /// It tells only how the battle ends.
    pub(in crate::replay) fn without_odds(
        steps: usize,
        is_cut_short: bool,
        verdict: Option<Verdict>,
    ) -> Self {
        Self {
            points: Vec::new(),
            steps,
            is_cut_short,
            verdict,
        }
    }

    /// Whether the battle goes on after the last step that is shown.
    pub(super) fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// How many steps are shown.
    pub(super) fn steps(&self) -> usize {
        self.steps
    }

    /// The first board's odds after a step, and how they are known.
    pub(super) fn write_odds(&self, f: &mut fmt::Formatter<'_>, step: usize) -> fmt::Result {
        f.write_str("<p class=\"odds\">")?;
        if step == self.steps && !self.is_cut_short {
            return match self.verdict {
                Some(verdict) => write!(f, "First board: <b class=\"{verdict}\">{verdict}</b></p>"),
                None => f.write_str("Unfinished</p>"),
            };
        }
        let Some((as_of, odds)) = self.points.iter().rfind(|&&(at, _)| at <= step) else {
            return f.write_str("</p>");
        };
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
        if *as_of < step {
            write!(f, ", as of step {as_of}")?;
        }
        f.write_str("</small></p>")
    }

    /// The shares over time, as SVG: wins from the bottom, then ties, and losses from the top.
    pub(super) fn chart(&self) -> String {
        if self.points.is_empty() {
            return "<svg aria-hidden=\"true\"></svg>".to_owned();
        }
        let certain = VERDICTS.map(|verdict| f64::from(self.verdict == Some(verdict)));
        let shares = |odds: &Odds| [odds.win(), odds.tie(), odds.loss()].map(|share| share.value());
        let mut series =
            Vec::from_iter(self.points.iter().map(|(step, odds)| (*step, shares(odds))));
        let last = series.last().filter(|_| self.is_cut_short);
        series.push((self.steps, last.map_or(certain, |&(_, shares)| shares)));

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
