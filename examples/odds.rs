//! The odds of two boards built in code, exact and then sampled.

use std::error::Error;

use tavern_engine::sim_core::Sampler;
use tavern_engine::{Board, CardSet, Keywords, Matchup, OddsOptions, Strategy};

fn main() -> Result<(), Box<dyn Error>> {
    let cards = CardSet::classic();
    let ours = Board::new([
        cards.minion("Kaboom Bot")?,
        cards.golden_minion("Mecharoo")?,
        cards
            .minion("Harvest Golem")?
            .with_keywords(Keywords::TAUNT),
    ]);
    let theirs = Board::new([
        cards.minion("Rat Pack")?.buffed(1, 1),
        cards.minion("Scavenging Hyena")?,
        cards.minion("Spawn of N'Zoth")?,
    ]);
    let (ours, theirs) = (ours.with_level(3).with_health(5), theirs.with_level(2));
    let matchup = Matchup::new(&cards, &ours, &theirs)?;

    // Boards this small are solved exactly.
    let odds = matchup.odds();
    println!("{odds}\n");

    let options = OddsOptions::new()
        .with_strategy(Strategy::Sample)
        .with_sampler(Sampler::new().with_seed(1).with_precision(0.005)?);
    let sampled = matchup.odds_with(&options).win();
    println!(
        "Sampling gives a win {sampled:.2} of the time, give or take {:.2} points. The truth is {:.2}.",
        sampled.interval().half_width() * 100.0,
        odds.win(),
    );
    Ok(())
}
