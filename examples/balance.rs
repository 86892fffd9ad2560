//! Balancing a set: find its strongest card, and the attack at which that card is fair.
//!
//! `cargo run --release --example balance`

use std::error::Error;

use tavern_engine::CardSet;
use tavern_engine::balance::Study;
use tavern_engine::sim_core::Sampler;

fn main() -> Result<(), Box<dyn Error>> {
    let study = Study::new(&CardSet::classic())?;
    let sampler = Sampler::new().with_trials(2_000)?;

    let ranking = study.play(&sampler).report();
    println!("Points against a card of the same tier, with 95% intervals:\n");
    for card in &ranking.cards()[..5] {
        let (name, effect) = (card.name(), card.effect());
        println!("{name:<24} {effect:>6}  ({})", effect.interval_in_points());
    }

    let study = study.with_sweep(ranking.cards()[0].name(), "attack")?;
    let report = study.play(&sampler).report();
    let sweep = &report.sweeps()[0];
    println!("\n{sweep}\n");
    for (attack, effect) in sweep.steps() {
        println!("attack {attack:>2} {effect:>6}");
    }
    Ok(())
}
