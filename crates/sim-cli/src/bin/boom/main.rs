//! The `boom` command.

mod fairness;
mod host;
mod play;

use std::path::Path;
use std::process::ExitCode;

use boom_engine::Contest;
use boom_engine::limits::MAX_TEXT_BYTES;
use clap::Parser;
use sim_cli::{Failure, Source};

/// Boom, the word game: teams take turns to explain cards against the clock.
#[derive(Debug, Parser)]
#[command(name = "boom", version)]
enum Cli {
    /// Play a contest input by the skill model, and print each team's cards
    Play(play::Args),
    /// Shuffle a contest input's deck many times: who wins, and how long does it take?
    Fairness(fairness::Args),
    /// Referee a live game in this terminal
    Host(host::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    sim_cli::run(|out| match cli {
        Cli::Play(args) => play::run(&args, out),
        Cli::Fairness(args) => fairness::run(&args, out),
        Cli::Host(args) => host::run(&args, out),
    })
}

fn read_contest(file: Option<&Path>) -> Result<Contest, Failure> {
    Source::read(file, MAX_TEXT_BYTES)?.parse(Contest::parse)
}

/// A length of time as a clock shows it: `4:05`, or `1:04:05`.
fn clock(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A count with its noun: `1 card`, `2 cards`.
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
