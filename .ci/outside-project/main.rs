//! A stranger's program: the odds of a board file, and the answer to a Boom input.

use std::error::Error;
use std::{env, fs};

use boom_engine::Contest;
use tavern_engine::{CardSet, Matchup};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, boards, game] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("expected a board file and a Boom input".into());
    };
    let odds = Matchup::parse(&fs::read_to_string(boards)?, &CardSet::classic())?.odds();
    println!("{} {} {}", odds.win(), odds.tie(), odds.loss());
    print!("{}", Contest::parse(&fs::read_to_string(game)?)?.play());
    Ok(())
}
