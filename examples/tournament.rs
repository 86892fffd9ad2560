//! Every board of a file against every other: the ranking, and each board's worst opponent.

use std::error::Error;

use tavern_engine::{CardSet, OddsOptions, Tournament, notation};

fn main() -> Result<(), Box<dyn Error>> {
    let cards = CardSet::classic();
    let entries = notation::parse_boards(include_str!("tournament.txt"), &cards)?;
    let boards: Vec<_> = entries.iter().map(|entry| entry.board().clone()).collect();
    let name = |board: usize| entries[board].label().unwrap_or("unnamed");

    let tournament = Tournament::play(&cards, &boards, &OddsOptions::new())?;
    for standing in tournament.ranking() {
        let board = standing.board();
        println!(
            "{}. {} scores {:.3}",
            standing.rank(),
            name(board),
            standing.score()
        );

        let losses = (0..boards.len())
            .filter_map(|enemy| Some((enemy, tournament.odds(board, enemy)?.loss())));
        if let Some((enemy, loss)) = losses.max_by(|a, b| a.1.value().total_cmp(&b.1.value())) {
            println!("   and loses most to {}: {loss}", name(enemy));
        }
    }
    Ok(())
}
