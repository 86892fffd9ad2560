//! `boom play`: the contest's answer.

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;
use sim_cli::Failure;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The contest input [default: standard input]
    file: Option<PathBuf>,
    /// Print one JSON object, with the turns played and the seconds they took
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    teams: Vec<TeamReport<'a>>,
    turns: u64,
    seconds: u64,
}

#[derive(Serialize)]
struct TeamReport<'a> {
    cards: usize,
    words: Vec<&'a str>,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let answer = crate::read_contest(args.file.as_deref())?.play();
    if !args.json {
        return Ok(write!(out, "{answer}")?);
    }
    let teams = answer.words().map(|words| TeamReport {
        cards: words.len(),
        words,
    });
    let report = Report {
        teams: teams.collect(),
        turns: answer.game().turn(),
        seconds: answer.game().elapsed_ms() / 1000,
    };
    Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?)
}
