//! A player who does not know the next opponent: one order against a whole field.

use std::error::Error;

use tavern_engine::notation::{parse_boards, write_board};
use tavern_engine::{CardSet, Field, Objective, OddsOptions};

fn main() -> Result<(), Box<dyn Error>> {
    let cards = CardSet::classic();
    let ours = parse_boards(include_str!("mechs.txt"), &cards)?.remove(0);
    let opponents = parse_boards(include_str!("field.txt"), &cards)?;
    let weighted = opponents
        .iter()
        .map(|one| (one.board().clone(), one.weight()));
    let field = Field::new(&cards, weighted)?;

    let best = field.optimize(ours.board(), Objective::Win, &OddsOptions::new())?;
    let (before, after) = (best.before(), best.after());
    println!(
        "The chance of a win goes from {} to {}:",
        before.win(),
        after.win()
    );
    let each = before.opponents().zip(after.opponents());
    for (opponent, ((_, before), (_, after))) in opponents.iter().zip(each) {
        let name = opponent.label().unwrap_or("unnamed");
        println!("  against {name}, from {} to {}", before.win(), after.win());
    }
    println!("\n{}", write_board(best.board(), &cards));
    Ok(())
}
