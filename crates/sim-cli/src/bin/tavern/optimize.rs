//! `tavern optimize`: the best order for the first board of each matchup.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;
use sim_cli::Failure;
use sim_core::{Estimate, Side};
use tavern_engine::data::BestOrderData;
use tavern_engine::{BestOrder, Board, CardSet, Matchup, Objective, Odds};

use crate::against::Against;
use crate::args::OddsArgs;
use crate::input::InputArgs;
use crate::json;
use crate::text::{NEGLIGIBLE, chance_cells, interval, progress, write_caveats, write_table};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// What to make as large as it can be
    #[arg(long, value_enum, ignore_case = true, default_value_t = Aim::Win)]
    objective: Aim,
    /// Set each single board of FILE against the weighted boards of FIELD
    #[arg(long, value_name = "FIELD", conflicts_with = "from")]
    against: Option<PathBuf>,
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

impl From<Aim> for Objective {
    fn from(aim: Aim) -> Self {
        match aim {
            Aim::Win => Objective::Win,
            Aim::Survive => Objective::Survive,
            Aim::Damage => Objective::Damage,
        }
    }
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(flatten)]
    best: BestOrderData,
    #[serde(skip_serializing_if = "Option::is_none")]
    unsupported: Option<Vec<String>>,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let options = args.odds.options()?;
    let objective = args.objective.into();
    if let Some(field) = &args.against {
        let against = Against::read(&args.input, field)?;
        let field = &against.field;
        for (index, entry) in against.boards.iter().enumerate() {
            let best =
                field.optimize_watched(entry.board(), objective, &options, progress("ordering"));
            let Some(best) = best.map_err(Failure::input)? else {
                break;
            };
            if !args.json {
                against.write_title(out, index)?;
            }
            write_result(
                out,
                args,
                entry.label(),
                against.blanks(entry).ids(),
                &best,
                against.set.cards(),
                &Board::default(),
            )?;
        }
        return Ok(());
    }
    args.input
        .open()?
        .answer_each(out, args.json, |entry, out| {
            let (label, matchup) = (entry.scenario.label(), entry.scenario.matchup());
            let Some(best) = matchup.optimize_watched(objective, &options, progress("ordering"))
            else {
                return Ok(());
            };
            if !args.json {
                entry.write_title(out)?;
            }
            let (cards, enemy) = (matchup.cards(), matchup.board(Side::Second));
            write_result(out, args, label, entry.blanks.ids(), &best, cards, enemy)
        })
}

/// The report shows stats as they are against `enemy`, whose auras may change them.
fn write_result(
    out: &mut dyn Write,
    args: &Args,
    label: Option<&str>,
    unsupported: Option<Vec<String>>,
    best: &BestOrder,
    cards: &CardSet,
    enemy: &Board,
) -> Result<(), Failure> {
    if args.json {
        let line = Line {
            label,
            best: BestOrderData::new(best, args.objective.into()),
            unsupported,
        };
        json::write_line(out, &line)?;
    } else {
        let reordered = Matchup::new(cards, best.board(), enemy).map_err(Failure::input)?;
        write_odds(out, best)?;
        write_verdict(out, args.objective, best)?;
        write_order(out, &reordered, best)?;
    }
    Ok(out.flush()?)
}

/// The odds before and after side by side, or just those of an order that is kept.
fn write_odds(out: &mut dyn Write, best: &BestOrder) -> io::Result<()> {
    let both = [best.before(), best.after()];
    let (all, titles) = match best.is_improvement() {
        true => (&both[..], &["", "before", "", "after", ""][..]),
        false => (&both[..1], &[][..]),
    };
    let headlines = || all.iter().map(|odds| odds.headline());
    let battles = headlines().filter_map(Odds::battles).sum::<u64>();
    match headlines().find_map(Odds::seed) {
        Some(seed) => writeln!(
            out,
            "Sampled from {battles} battles, seed {seed}, with 95% intervals"
        )?,
        None if headlines().any(|odds| odds.unfinished() >= NEGLIGIBLE) => {
            writeln!(out, "Solved, with proven bounds")?;
        }
        None => writeln!(out, "Exact odds")?,
    }
    write_caveats(out, all)?;
    writeln!(out)?;

    let row = |name: &str, cells: &dyn Fn(&Odds) -> Option<[String; 2]>| {
        let cells: Vec<_> = headlines().map(cells).collect::<Option<_>>()?;
        Some([vec![name.to_owned()], cells.concat()].concat())
    };
    let chance =
        |name, of: fn(&Odds) -> Option<Estimate>| row(name, &|odds| of(odds).map(chance_cells));
    let mean_damage = |odds: &Odds| {
        let mean = odds.mean_damage_figure().to_string();
        Some([mean, String::new()])
    };
    let rows = [
        (!titles.is_empty()).then(|| titles.iter().map(|&title| title.to_owned()).collect()),
        chance("win", |odds| Some(odds.win())),
        chance("tie", |odds| Some(odds.tie())),
        chance("loss", |odds| Some(odds.loss())),
        chance("lethal dealt", Odds::lethal_dealt),
        chance("lethal taken", Odds::lethal_taken),
        row("mean damage", &mean_damage),
    ];
    write_table(out, 1, rows.into_iter().flatten())
}

fn write_verdict(out: &mut dyn Write, aim: Aim, best: &BestOrder) -> io::Result<()> {
    let (goal, scale, unit) = match (aim, best.board().health()) {
        (Aim::Win, _) => ("the chance of a win", 100.0, " points"),
        (Aim::Survive, Some(_)) => ("the chance of surviving", 100.0, " points"),
        (Aim::Survive, None) => ("the chance of not losing", 100.0, " points"),
        (Aim::Damage, _) => ("mean damage", 1.0, ""),
    };
    writeln!(out)?;
    if best.is_cut_short() {
        writeln!(out, "The search ran out of work, and left some orders out.")?;
    }
    if best.is_improvement() {
        write_gain(out, best, scale, unit)?;
    }
    let orders = best.orders();
    match (best.is_improvement(), best.is_proven()) {
        _ if orders == 1 => write!(out, "This board has only one order"),
        (true, true) => write!(out, "The best of all {orders} orders for {goal}"),
        (true, false) => write!(out, "The best order found among {orders} for {goal}"),
        (false, true) => write!(
            out,
            "No order is better for {goal}, of all {orders}. Keep yours"
        ),
        (false, false) => {
            write!(
                out,
                "No order is clearly better for {goal}, of {orders}. Keep yours"
            )
        }
    }?;
    writeln!(out, ":\n")
}

fn write_gain(out: &mut dyn Write, best: &BestOrder, scale: f64, unit: &str) -> io::Result<()> {
    let gain = best.gain() * scale;
    if gain < 0.005 {
        write!(out, "Reordering gains less than 0.01{unit}")?;
    } else {
        write!(out, "Reordering gains {gain:.2}{unit}")?;
    }
    let (low, high) = best.gain_interval().into_inner();
    if high - low >= NEGLIGIBLE {
        write!(out, " {}", interval(low * scale, high * scale, 2))?;
    }
    if best.after().headline().battles().is_some() {
        write!(out, ", measured on fresh battles")?;
    }
    writeln!(out, ".")
}

/// The minions as lines of notation, ready to paste back, with stats as the game would show them.
fn write_order(out: &mut dyn Write, reordered: &Matchup, best: &BestOrder) -> io::Result<()> {
    let notation = reordered.to_string();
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
