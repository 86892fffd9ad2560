//! A small game from nothing: cards in TOML, and one action that the card language lacks, in Rust.
//!
//! `cargo run --example custom_game`

use std::error::Error;

use tavern_engine::cards::ActionContext;
use tavern_engine::{CardSet, Matchup};

const CARDS: &str = r#"
tribes = ["swimmer", "runner"]

[[card]]
name = "Tortoise"
attack = 1
health = 7
tribe = "swimmer"
keywords = ["taunt"]

[[card]]
name = "Frog"
attack = 2
health = 2
tribe = "swimmer"
abilities = [{ on = "death", summon = "Tadpole", count = 2 }]

[[card]]
name = "Tadpole"
attack = 1
health = 1
tribe = "swimmer"

[[card]]
name = "Heron"
tier = 2
attack = 3
health = 3
abilities = [{ on = "aura", target = "friends", only = "swimmer", buff = [1, 0] }]

[[card]]
name = "Hare"
attack = 3
health = 4
tribe = "runner"
keywords = ["windfury"]

[[card]]
name = "Fox"
tier = 2
attack = 3
health = 4
tribe = "runner"
abilities = [{ on = "start", target = "random-enemy", action = "swap attack and health" }]
"#;

const BOARDS: &str = "
* Fox
* Hare
* Hare
vs
* Frog
* Heron
* Tortoise
";

/// An action reads the boards and queues the engine's own effects, so exact odds and replays work
/// with it as they do without.
fn swap(context: &mut ActionContext<'_>) {
    for minion in context.targets() {
        let gap = minion.health().saturating_sub(minion.attack());
        context.buff(minion.id(), gap, gap.saturating_neg());
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let actions = CardSet::builder().with_action("swap attack and health", swap);
    let cards = actions.build()?.load(CARDS)?;
    for card in cards.cards() {
        let (attack, health, keywords) = (card.attack(), card.health(), card.keywords());
        println!("{} {attack}/{health} {keywords}", card.name());
        for ability in card.abilities() {
            println!("  {ability}");
        }
    }

    let matchup = Matchup::parse(BOARDS, &cards)?;
    println!("\n{matchup}\n{}", matchup.odds());
    Ok(())
}
