//! The best order of one board, for each objective.

use std::error::Error;

use tavern_engine::notation::write_board;
use tavern_engine::{CardSet, Matchup, Objective};

const BOARDS: &str = "
    health 4
    * Dire Wolf Alpha
    * Harvest Golem
    * Kaboom Bot
    * Selfless Hero
    vs
    level 2
    * Spawn of N'Zoth
    * Rat Pack
    * Vulgar Homunculus
    * Scavenging Hyena";

fn main() -> Result<(), Box<dyn Error>> {
    let cards = CardSet::classic();
    let matchup = Matchup::parse(BOARDS, &cards)?;
    for objective in [Objective::Win, Objective::Survive, Objective::Damage] {
        let best = matchup.optimize(objective);
        if !best.is_improvement() {
            println!("{objective}: no order is clearly better\n");
            continue;
        }
        println!(
            "{objective}: {:+.3}, and the chance of a win goes from {} to {}",
            best.gain(),
            best.before().win(),
            best.after().win(),
        );
        println!("{}", write_board(best.board(), &cards));
    }
    Ok(())
}
