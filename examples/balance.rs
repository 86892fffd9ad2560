//! Balancing a card: how its attack moves the win rate, and how often it lives to the end.
//!
//! `cargo run --release --example balance`

use std::error::Error;

use tavern_engine::sim_core::{Estimate, Seeded};
use tavern_engine::{CardSet, Matchup, Side, Verdict};

const CARD: &str = "Cave Hydra";
const BOARDS: &str = "
* Cave Hydra, +5 health
* Rat Pack
* Scavenging Hyena
* Vulgar Homunculus
vs
* Harvest Golem
* Kaboom Bot
* Annoy-o-Module
* Security Rover
";

const SEED: u64 = 0;
const BATTLES: u64 = 20_000;

/// The first side's win rate, and the survival rate of its leftmost minion.
///
/// Battle `i` has the same seed for every version of the card, so the rows differ less by luck.
fn measure(matchup: &Matchup) -> [Estimate; 2] {
    let (mut wins, mut survivals, mut unfinished) = (0, 0, 0);
    for trial in 0..BATTLES {
        let mut battle = matchup.battle();
        let studied = battle.minions(Side::First).next().map(|minion| minion.id());
        let Some(outcome) = battle.finish(&mut Seeded::new(SEED, trial), &mut ()) else {
            unfinished += 1;
            continue;
        };
        let mut survivors = battle.minions(Side::First);
        wins += u64::from(outcome.verdict() == Verdict::Win);
        survivals += u64::from(survivors.any(|minion| Some(minion.id()) == studied));
    }
    [wins, survivals].map(|hits| Estimate::sampled(hits, unfinished, BATTLES))
}

fn with_margin(estimate: Estimate) -> String {
    let margin = 100.0 * estimate.interval().half_width();
    format!("{estimate} ± {margin:.2}")
}

fn main() -> Result<(), Box<dyn Error>> {
    let classic = CardSet::classic();
    let health = classic.card_named(CARD)?.health();
    println!("{CARD}, over {BATTLES} battles a row, with 95% intervals\n");
    println!("{:>6}  {:>14}  {:>14}", "attack", "win rate", "survival");
    for attack in 1..=8 {
        let edited =
            (classic.to_builder()).edit_card(CARD, |card| card.with_stats(attack, health))?;
        let matchup = Matchup::parse(BOARDS, &edited.build()?)?;
        let [wins, survival] = measure(&matchup).map(with_margin);
        println!("{attack:>6}  {wins:>14}  {survival:>14}");
    }
    Ok(())
}
