//! `tavern check`: whether the rules can play each real fight of a file.

use std::io::Write;

use serde::Serialize;
use sim_cli::Failure;
use tavern_engine::check::{Check, Checker, Summary};
use tavern_engine::replay::Origin;
use tavern_engine::{Odds, OddsOptions};

use crate::args::{self, SamplerArgs};
use crate::input::{Entry, InputArgs};
use crate::json;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The budget of the search for each fight, in states [default: 1000000]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=args::MAX_STATES))]
    max_states: Option<u64>,
    #[command(flatten)]
    sampler: SamplerArgs,
    /// Print one JSON object a line, one line a matchup
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    label: Option<&'a str>,
    possible: Option<bool>,
    followed: usize,
    attacks: Option<usize>,
    actual: &'a [i32],
    allowed: Option<Allowed>,
    choices: Option<&'a [u32]>,
    expected: Option<Expected>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unsupported: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Allowed {
    attacks: Vec<String>,
    results: Vec<i32>,
}

#[derive(Serialize)]
struct Expected {
    win: f64,
    tie: f64,
    loss: f64,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let options = OddsOptions::new().with_sampler(args.sampler.sampler()?);
    let checker = checker(args.max_states);
    let mut summary = Summary::new();
    args.input
        .open()?
        .answer_each(out, args.json, |entry, out| {
            let scenario = &entry.scenario;
            let check = checker.check(scenario.matchup(), scenario.record());
            let has_result = !scenario.actual().is_empty();
            let odds = has_result.then(|| scenario.matchup().odds_with(&options));
            summary.add(&check, odds.as_ref());
            if args.json {
                return json::write_line(out, &line(entry, &check, odds.as_ref()));
            }
            entry.write_title(out)?;
            writeln!(out, "{check}")?;
            Ok(write_advice(out, entry, &check)?)
        })?;
    if !args.json {
        writeln!(out, "\n{summary}")?;
    }
    Ok(())
}

pub(crate) fn checker(max_states: Option<u64>) -> Checker {
    max_states.map_or_else(Checker::new, |states| {
        Checker::new().with_max_states(states as usize)
    })
}

fn write_advice(out: &mut dyn Write, entry: &Entry, check: &Check) -> std::io::Result<()> {
    let mut flags = match entry.count {
        1 => String::new(),
        _ => format!(" --matchup {}", entry.index + 1),
    };
    let record = entry.scenario.record();
    if record.attacks().is_none() {
        flags += " --outcome actual";
    }
    match check.is_possible() {
        Some(true) if !record.is_empty() => writeln!(out, "`tavern replay{flags}` shows it."),
        None => writeln!(out, "A larger --max-states searches further."),
        _ => Ok(()),
    }
}

fn line<'a>(entry: &'a Entry, check: &'a Check, odds: Option<&Odds>) -> Line<'a> {
    let scenario = &entry.scenario;
    Line {
        unsupported: entry.blanks.ids(),
        label: scenario.label(),
        possible: check.is_possible(),
        followed: check.followed(),
        attacks: scenario.record().attacks().map(<[_]>::len),
        actual: scenario.actual(),
        allowed: check.departure().map(|departure| Allowed {
            attacks: Vec::from_iter(departure.allowed_attacks().map(|attack| attack.to_string())),
            results: departure.allowed_results().collect(),
        }),
        choices: check.replay().and_then(|replay| match replay.origin() {
            Origin::Scripted { choices, .. } => Some(choices.as_slice()),
            _ => None,
        }),
        expected: odds.map(|odds| Expected {
            win: odds.win().value(),
            tie: odds.tie().value(),
            loss: odds.loss().value(),
        }),
    }
}
