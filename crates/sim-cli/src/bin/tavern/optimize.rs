//! `tavern optimize`: the best order for the first board of each matchup.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;
use sim_cli::Failure;
use sim_core::Side;
use tavern_engine::notation::parse_matchups;
use tavern_engine::{BestOrder, Matchup, Objective};

use crate::args::{self, CardArgs, OddsArgs};
use crate::json::{self, OddsJson};
use crate::text::{interval, progress, write_title};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The matchups, in board notation [default: standard input]
    file: Option<PathBuf>,
    /// What to make as large as it can be
    #[arg(long, value_enum, ignore_case = true, default_value_t = Aim::Win)]
    objective: Aim,
    #[command(flatten)]
    cards: CardArgs,
    #[command(flatten)]
    odds: OddsArgs,
    /// Print one JSON object a line, one line a matchup
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Aim {
    /// The chance of a win
    Win,
    /// The chance that the hero lives; if its health is not given, of not losing
    Survive,
    /// Mean damage, dealt less taken
    Damage,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    objective: String,
    order: Vec<usize>,
    improved: bool,
    proven: bool,
    orders: usize,
    gain: f64,
    gain_interval: [f64; 2],
    before: OddsJson,
    after: OddsJson,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let options = args.odds.options()?;
    let cards = args.cards.load()?;
    let scenarios = args::read(args.file.as_deref())?.parse(|text| parse_matchups(text, &cards))?;
    let objective = match args.objective {
        Aim::Win => Objective::Win,
        Aim::Survive => Objective::Survive,
        Aim::Damage => Objective::Damage,
    };
    for (index, scenario) in scenarios.iter().enumerate() {
        let matchup = scenario.matchup();
        let Some(best) = matchup.optimize_watched(objective, &options, progress("ordering")) else {
            break;
        };
        if args.json {
            let line = Line {
                label: scenario.label(),
                objective: objective.to_string(),
                order: best.order().iter().map(|position| position + 1).collect(),
                improved: best.is_improvement(),
                proven: best.is_proven(),
                orders: best.orders(),
                gain: best.gain(),
                gain_interval: best.gain_interval().into_inner().into(),
                before: best.before().into(),
                after: best.after().into(),
            };
            json::write_line(out, &line)?;
        } else {
            write_title(out, &scenarios, index)?;
            write_report(out, matchup, args.objective, &best)?;
        }
        out.flush()?;
    }
    Ok(())
}

fn write_report(
    out: &mut dyn Write,
    matchup: &Matchup,
    aim: Aim,
    best: &BestOrder,
) -> io::Result<()> {
    let (goal, scale, unit) = match (aim, matchup.board(Side::First).health()) {
        (Aim::Win, _) => ("the chance of a win", 100.0, " points"),
        (Aim::Survive, Some(_)) => ("the chance of surviving", 100.0, " points"),
        (Aim::Survive, None) => ("the chance of not losing", 100.0, " points"),
        (Aim::Damage, _) => ("mean damage", 1.0, ""),
    };
    let orders = best.orders();
    match (best.is_improvement(), best.is_proven()) {
        _ if orders == 1 => write!(out, "This board has only one order")?,
        (true, true) => write!(out, "The best of all {orders} orders for {goal}")?,
        (true, false) => write!(out, "The best order found among {orders} for {goal}")?,
        (false, true) => write!(
            out,
            "No order is better for {goal}, of all {orders}. Keep yours"
        )?,
        (false, false) => write!(
            out,
            "No order is clearly better for {goal}, of {orders} tried. Keep yours"
        )?,
    }
    writeln!(out, ":\n")?;
    write_order(out, matchup, best)?;
    if !best.is_improvement() {
        return writeln!(out, "\n{}", best.before());
    }

    let gain = best.gain() * scale;
    if gain < 0.005 {
        write!(out, "\nIt gains less than 0.01{unit}")?;
    } else {
        write!(out, "\nIt gains {gain:.2}{unit}")?;
    }
    let (low, high) = best.gain_interval().into_inner();
    if low < high {
        write!(out, " {}", interval(low * scale, high * scale, 2))?;
    }
    if best.after().battles().is_some() {
        write!(out, ", measured on battles that the search did not use")?;
    }
    writeln!(out, ".\n\n-- Before --\n{}", best.before())?;
    writeln!(out, "\n-- After --\n{}", best.after())
}

/// The minions as lines of notation, ready to paste back, with stats as the game would show them.
fn write_order(out: &mut dyn Write, given: &Matchup, best: &BestOrder) -> io::Result<()> {
    let reordered = Matchup::new(given.cards(), best.board(), given.board(Side::Second));
    let notation = reordered.map_err(io::Error::other)?.to_string();
    let minions = notation.lines().filter(|line| line.starts_with('*'));
    let lines = Vec::from_iter(minions.zip(best.order()));
    let width = lines.iter().map(|(line, _)| line.chars().count()).max();
    for (line, was) in lines {
        if best.is_improvement() {
            writeln!(out, "{line:0$}  # was {1}", width.unwrap_or(0), was + 1)?;
        } else {
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}
