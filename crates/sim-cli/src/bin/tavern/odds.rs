//! `tavern odds`: the odds of each matchup in a file.

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;
use sim_cli::{Failure, Source};
use tavern_engine::OddsOptions;
use tavern_engine::data::OddsData;

use crate::against::{Against, OpponentJson};
use crate::args::OddsArgs;
use crate::input::{Input, InputArgs};
use crate::json;
use crate::text::progress;

const EXAMPLE: &str = include_str!("example.txt");

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Run a built-in late-game matchup
    #[arg(long, conflicts_with_all = ["file", "rules", "from"])]
    example: bool,
    /// Set each single board of FILE against the weighted boards of FIELD
    #[arg(long, value_name = "FIELD", conflicts_with_all = ["example", "from"])]
    against: Option<PathBuf>,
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
    odds: OddsData,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    opponents: Vec<OpponentJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unsupported: Option<Vec<String>>,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let options = args.odds.options()?;
    if let Some(field) = &args.against {
        return run_against(
            &Against::read(&args.input, field)?,
            &options,
            args.json,
            out,
        );
    }
    let input = if args.example {
        let source =
            Source::from_reader("the example".to_owned(), EXAMPLE.as_bytes(), EXAMPLE.len())?;
        Input::Whole(args.input.read_notation(&source)?)
    } else {
        args.input.open()?
    };
    if args.example && !args.json {
        writeln!(out, "{EXAMPLE}")?;
    }
    input.answer_each(out, args.json, |entry, out| {
        let scenario = &entry.scenario;
        let odds = (scenario.matchup()).odds_watched(&options, progress("fighting"));
        if args.json {
            let line = Line {
                label: scenario.label(),
                odds: OddsData::new(&odds, scenario.actual()),
                opponents: Vec::new(),
                unsupported: entry.blanks.ids(),
            };
            return json::write_line(out, &line);
        }
        entry.write_title(out)?;
        Ok(writeln!(out, "{}", odds.report(scenario.actual()))?)
    })
}

fn run_against(
    against: &Against,
    options: &OddsOptions,
    as_json: bool,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    for (index, entry) in against.boards.iter().enumerate() {
        let odds = (against.field).odds_watched(entry.board(), options, progress("fighting"));
        let Some(odds) = odds.map_err(Failure::input)? else {
            break;
        };
        if as_json {
            let line = Line {
                label: entry.label(),
                odds: OddsData::from(&odds).without_opponents(),
                opponents: against.opponents_json(&odds),
                unsupported: against.blanks(entry).ids(),
            };
            json::write_line(out, &line)?;
        } else {
            against.write_title(out, index)?;
            writeln!(out, "{odds}")?;
            against.write_opponents(out, &odds)?;
        }
        out.flush()?;
    }
    Ok(())
}
