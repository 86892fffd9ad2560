//! The `tavern` command.

mod args;
mod cards;
mod contest;
mod json;
mod odds;
mod optimize;
mod replay;
mod text;
mod tournament;

use std::process::ExitCode;

use clap::Parser;

/// Auto-battler combat: who wins, how surely, and in what order to stand.
#[derive(Debug, Parser)]
#[command(name = "tavern", version)]
enum Cli {
    /// Show the card set, or one card, attachment or hero power
    Cards(cards::Args),
    /// Count the first player's wins in a contest input's 10,000 battles
    Contest(contest::Args),
    /// Give the odds of each matchup: exact when that is cheap, otherwise sampled
    Odds(odds::Args),
    /// Find the best order for the first board
    Optimize(optimize::Args),
    /// Set every board against every other, and rank them
    Tournament(tournament::Args),
    /// Show one battle event by event, as text, JSON or a web page
    Replay(replay::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    sim_cli::run(|out| match cli {
        Cli::Cards(args) => cards::run(&args, out),
        Cli::Contest(args) => contest::run(&args, out),
        Cli::Odds(args) => odds::run(&args, out),
        Cli::Optimize(args) => optimize::run(&args, out),
        Cli::Tournament(args) => tournament::run(&args, out),
        Cli::Replay(args) => replay::run(&args, out),
    })
}
