//! A seed names the same battles in every release.

use tavern_engine::sim_core::Seeded;
use tavern_engine::{CardSet, Matchup};

#[test]
fn each_seed_gives_its_recorded_battles() {
    let mut runs = 0;
    for text in include_str!("../vectors/seeds.txt").split("====") {
        let matchup = Matchup::parse(text, &CardSet::classic()).unwrap();
        for line in text.lines().filter_map(|line| line.strip_prefix("# seed ")) {
            let (seed, recorded) = line.split_once(": ").unwrap();
            let scores = (0..24).map(|battle| {
                let mut chance = Seeded::new(seed.parse().unwrap(), battle);
                let outcome = matchup.battle().finish(&mut chance, &mut ());
                outcome.unwrap().score().to_string()
            });
            assert_eq!(scores.collect::<Vec<_>>().join(" "), recorded, "{text}");
            runs += 1;
        }
    }
    assert_eq!(runs, 12);
}
