//! The oracle is itself held to the published vectors.

use crate::exact::{fraction, oracle_odds};
use crate::setup::Setup;

/// Checks each matchup of a file, and returns how many there were.
fn check(file: &str) -> usize {
    let check_one = |text: &&str| {
        let (mut minions, mut levels, mut side) = ([Vec::new(), Vec::new()], [0, 0], 0);
        let mut expected = Vec::new();
        for line in text.lines() {
            if let Some(minion) = line.strip_prefix("* ") {
                minions[side].push(minion);
            } else if let Some(level) = line.strip_prefix("level ") {
                levels[side] = level.parse().unwrap();
            } else if let Some(figures) = line.strip_prefix("# expect ") {
                expected.extend(figures.split(' ').skip(1).step_by(2).map(fraction));
            } else if line == "vs" {
                side = 1;
            }
        }
        let mut found = [0.0; 4];
        for ((score, _), mass) in oracle_odds(&Setup::from_screen(minions), u32::MAX).unwrap() {
            let (verdict, damage) = match score {
                1.. => (0, score + levels[0]),
                0 => (1, 0),
                ..0 => (2, score - levels[1]),
            };
            found[verdict] += mass;
            found[3] += mass * f64::from(damage);
        }
        let close = (0..4).all(|at| (found[at] - expected[at]).abs() < 1e-9);
        assert!(close, "{text}the oracle found {found:?}");
    };
    file.split("====").inspect(check_one).count()
}

#[test]
fn the_oracle_gives_the_odds_of_every_rules_vector() {
    assert!(check(include_str!("../vectors/odds/rules.txt")) > 40);
}

#[test]
fn the_oracle_gives_the_odds_of_every_mixed_vector() {
    assert!(check(include_str!("../vectors/odds/mixed.txt")) > 30);
}

/// The command's tests expect this figure.
#[test]
fn the_oracle_gives_the_chance_of_a_win_on_the_early_benchmark_board() {
    let setup = Setup::parse(
        "Harvest Golem; Kaboom Bot; Mecharoo; Vulgar Homunculus",
        "Spawn of N'Zoth; Rat Pack; Rockpool Hunter; Scavenging Hyena",
    );
    let odds = oracle_odds(&setup, u32::MAX).unwrap();
    let wins = odds.iter().filter(|(end, _)| end.0 > 0);
    assert!((wins.map(|(_, share)| share).sum::<f64>() - 17.0 / 256.0).abs() < 1e-9);
}
