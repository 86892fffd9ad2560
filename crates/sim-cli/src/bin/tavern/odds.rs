//! `tavern odds`: the odds of each matchup in a file.

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;
use sim_cli::Failure;
use tavern_engine::Odds;
use tavern_engine::notation::{Scenario, parse_matchups};

use crate::args::{self, CardArgs, OddsArgs};
use crate::json::{self, OddsJson};
use crate::text::{progress, write_title};

const EXAMPLE: &str = include_str!("example.txt");

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The matchups, in board notation [default: standard input]
    file: Option<PathBuf>,
    /// Run a built-in late-game matchup
    #[arg(long, conflicts_with_all = ["file", "rules"])]
    example: bool,
    #[command(flatten)]
    cards: CardArgs,
    #[command(flatten)]
    odds: OddsArgs,
    /// Print one JSON object a line, one line a matchup
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(flatten)]
    odds: OddsJson,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    actual: Vec<Actual>,
}

#[derive(Serialize)]
struct Actual {
    score: i32,
    at_least: f64,
    at_least_interval: [f64; 2],
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let options = args.odds.options()?;
    let cards = args.cards.load()?;
    let parse = |text: &str| parse_matchups(text, &cards);
    let scenarios = if args.example {
        parse(EXAMPLE).map_err(Failure::input)?
    } else {
        args::read(args.file.as_deref())?.parse(parse)?
    };
    if args.example && !args.json {
        writeln!(out, "{EXAMPLE}")?;
    }
    for (index, scenario) in scenarios.iter().enumerate() {
        let odds = (scenario.matchup()).odds_watched(&options, progress("fighting"));
        if args.json {
            json::write_line(out, &line(scenario, &odds))?;
        } else {
            write_title(out, &scenarios, index)?;
            writeln!(out, "{}", odds.report(scenario.actual()))?;
        }
        out.flush()?;
    }
    Ok(())
}

fn line<'a>(scenario: &'a Scenario, odds: &Odds) -> Line<'a> {
    let actual = scenario.actual().iter().map(|&score| {
        let chance = odds.estimate(|outcome| outcome.score() >= score);
        Actual {
            score,
            at_least: chance.value(),
            at_least_interval: json::interval(chance),
        }
    });
    Line {
        label: scenario.label(),
        odds: odds.into(),
        actual: actual.collect(),
    }
}
