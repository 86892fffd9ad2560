//! The `tavern` command.

mod against;
mod args;
mod balance;
mod cards;
mod check;
mod contest;
mod convert;
mod input;
mod json;
mod odds;
mod optimize;
mod page;
mod replay;
mod sets;
mod text;
mod tournament;

use std::process::ExitCode;

use clap::Parser;

/// Auto-battler combat: who wins, how surely, and in what order to stand.
#[derive(Debug, Parser)]
#[command(name = "tavern", version)]
enum Cli {
    /// Find what each card of the pool is worth, on random boards
    Balance(balance::Args),
    /// Show the card set, or one card, attachment or hero power
    Cards(cards::Args),
    /// Say whether the rules can play each real fight, and if not, where they depart from it
    Check(check::Args),
    /// Count the first player's wins in a contest input's 10,000 battles
    Contest(contest::Args),
    /// Rewrite matchups in another format
    Convert(convert::Args),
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
        Cli::Balance(args) => balance::run(&args, out),
        Cli::Cards(args) => cards::run(&args, out),
        Cli::Check(args) => check::run(&args, out),
        Cli::Contest(args) => contest::run(&args, out),
        Cli::Convert(args) => convert::run(&args, out),
        Cli::Odds(args) => odds::run(&args, out),
        Cli::Optimize(args) => optimize::run(&args, out),
        Cli::Tournament(args) => tournament::run(&args, out),
        Cli::Replay(args) => replay::run(&args, out),
    })
}
