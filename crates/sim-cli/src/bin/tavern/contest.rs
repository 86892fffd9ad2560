//! `tavern contest`: the contest's answer.

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;
use sim_cli::Failure;
use tavern_engine::contest::{Contest, Variant};

use crate::{args, json};

const EXAMPLE: &str = "1\n3 0 0 3\n2 0 2\n";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The contest input: a seed and two boards [default: standard input]
    file: Option<PathBuf>,
    /// Run the contest's sample input
    #[arg(long, conflicts_with = "file")]
    example: bool,
    /// Whose rules to follow
    #[arg(long, value_enum, ignore_case = true, default_value_t = VariantName::Reference)]
    variant: VariantName,
    /// Print one JSON object, with every count and the generator's final state
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum VariantName {
    /// The contest's published program
    Reference,
    /// The contest's published explanation
    Described,
}

#[derive(Serialize)]
struct Report {
    wins: u64,
    losses: u64,
    draws: u64,
    stalemates: u64,
    final_state: u32,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let contest = if args.example {
        Contest::parse(EXAMPLE).map_err(Failure::input)?
    } else {
        args::read(args.file.as_deref())?.parse(Contest::parse)?
    };
    let answer = contest.play(match args.variant {
        VariantName::Reference => Variant::Reference,
        VariantName::Described => Variant::Described,
    });
    if !args.json {
        return Ok(writeln!(out, "{}", answer.wins())?);
    }
    let report = Report {
        wins: answer.wins(),
        losses: answer.losses(),
        draws: answer.draws(),
        stalemates: answer.stalemates(),
        final_state: answer.final_state(),
    };
    json::write_line(out, &report)
}
