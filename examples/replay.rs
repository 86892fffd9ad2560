//! "It said I was all but sure to win. How did I lose?"
//!
//! Run it with `cargo run --example replay`. Give it a file name to get the web page too.

use std::error::Error;
use std::{env, fs};

use tavern_engine::replay::Finder;
use tavern_engine::{CardSet, Matchup, Verdict};

const BOARDS: &str = include_str!("upset.txt");

fn main() -> Result<(), Box<dyn Error>> {
    let matchup = Matchup::parse(BOARDS, &CardSet::classic())?;
    let loss = Finder::new().find(&matchup, Verdict::Loss)?;
    println!("{loss}\n");

    println!(
        "The chance of a loss at the start: {:.4}",
        matchup.odds().loss()
    );
    for (step, frame) in (1..).zip(loss.frames()) {
        if let Some(odds) = frame.battle().odds() {
            println!("after step {step}: {:.4}", odds.loss());
        }
    }

    if let Some(path) = env::args_os().nth(1) {
        fs::write(path, loss.to_html("How did I lose?"))?;
    }
    Ok(())
}
