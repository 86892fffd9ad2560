//! The contest's sample, and why it has three answers.

use tavern_engine::contest::{Contest, Variant};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let contest = Contest::parse("1\n3 0 0 3\n2 0 2\n")?;
    for variant in [Variant::Reference, Variant::Described] {
        let wins = contest.play(variant).wins();
        let odds = contest.matchup(variant).odds();
        println!(
            "{variant:?}: {wins} wins in 10,000 on the contest's generator, {} on fair chance",
            odds.win()
        );
    }
    Ok(())
}
