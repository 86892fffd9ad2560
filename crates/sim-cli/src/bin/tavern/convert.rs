//! `tavern convert`: matchups, rewritten in another format.

use std::io::Write;

use sim_cli::Failure;
use tavern_engine::data::MatchupData;

use crate::input::{Entry, InputArgs};
use crate::json;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The format to write
    #[arg(long, value_enum, value_name = "FORMAT", ignore_case = true)]
    to: Format,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    /// Board notation
    Notation,
    /// One JSON object a line, one line a matchup
    Json,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let (input, mut file_set) = (args.input.open()?, None);
    match args.to {
        Format::Json => input.answer_each(out, true, write_json),
        Format::Notation => input.answer_each(out, false, |entry, out| {
            write_notation(out, entry, file_set.replace(entry.set.name()))
        }),
    }
}

fn write_json(entry: &Entry, out: &mut dyn Write) -> Result<(), Failure> {
    if let Some(blanks) = entry.blanks.sentence() {
        Failure::input(blanks).warn();
    }
    let data = MatchupData::from(&entry.scenario).with_rules(entry.set.name());
    json::write_line(out, &data)
}

/// `file_set` is the set of the matchups written so far, if there are any.
fn write_notation(
    out: &mut dyn Write,
    entry: &Entry,
    file_set: Option<&str>,
) -> Result<(), Failure> {
    match (file_set, entry.set.name()) {
        (None, _) if entry.set.is_default() => {}
        (None, set) => writeln!(out, "rules {set}")?,
        (Some(used), set) if used == set => writeln!(out, "====")?,
        (Some(used), set) => {
            let number = entry.index + 1;
            let problem = format!("matchup {number}: expected the set {used}, found {set}");
            return Err(Failure::input(problem).with_hint("a board file is written for one set"));
        }
    }
    if let Some(blanks) = entry.blanks.sentence() {
        writeln!(out, "# {blanks}")?;
    }
    Ok(write!(out, "{}", entry.scenario)?)
}
