//! The odds of a battle in Firestone's JSON: that of the file given, or else a built-in one.

use std::error::Error;
use std::{env, fs};

use tavern_live::LiveSet;

fn main() -> Result<(), Box<dyn Error>> {
    let json = match env::args_os().nth(1) {
        Some(path) => fs::read_to_string(path)?,
        None => include_str!("battle.json").to_owned(),
    };
    let combat = LiveSet::latest().read_firestone(&json)?;
    println!("{}", combat.matchup().odds());
    Ok(())
}
