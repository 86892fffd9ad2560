//! The board notation, and the odds of the matchups that are written in it.

mod boards;
mod errors;
mod frozen;
#[path = "../common/whole_boards.rs"]
mod generated;
mod matchups;
mod minions;
mod names;
mod properties;
mod records;
mod vectors;
mod warnings;
mod whole_boards;
mod whole_files;

use tavern_engine::{Board, CardSet, Matchup, Minion, Side};

fn parse(text: &str) -> Matchup {
    Matchup::parse(text, &CardSet::classic()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// The first board of a matchup with an empty enemy.
fn first(lines: &str) -> Board {
    parse(&format!("{lines}\nvs")).board(Side::First).clone()
}

fn card(name: &str) -> Minion {
    CardSet::classic().minion(name).unwrap()
}

fn golden(name: &str) -> Minion {
    CardSet::classic().golden_minion(name).unwrap()
}

fn stats(board: &Board) -> Vec<(i32, i32)> {
    let minions = board.minions().iter();
    minions.map(|m| (m.attack(), m.health())).collect()
}
