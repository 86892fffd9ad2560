//! The engine and the oracle, compared on how whole battles end.

use tavern_engine::sim_core::{Seeded, sample_range};
use tavern_engine::{BattleTally, CardSet};

use crate::exact::{agree, engine_odds, oracle_odds};
use crate::generate::{seeds, setup};
use crate::oracle::Game;
use crate::setup::Setup;

#[test]
fn small_boards_have_the_same_exact_odds_as_in_the_oracle() {
    let (cards, mut compared) = (CardSet::classic(), 0);
    for seed in seeds(1500) {
        let setup = setup(seed, 1..=3);
        let Some(oracle) = oracle_odds(&setup, 600) else {
            continue;
        };
        let engine = engine_odds(&setup.matchup(&cards), 1_000_000).unwrap();
        assert!(
            agree(&engine, &oracle),
            "{setup}\nengine {engine:?}\noracle {oracle:?}"
        );
        compared += 1;
    }
    assert!(2 * compared > seeds(1500).end, "only {compared} boards");
    println!("{compared} boards compared");
}

/// Minus the logarithm of a bound on the chance that two samples of one distribution, each given
/// as hits and size, differ this much in this direction.
///
/// Given the total of the hits, the first sample's are hypergeometric, and Chernoff's bound on the
/// binomial holds for those too.
fn surprise(first: (usize, usize), second: (usize, usize)) -> f64 {
    let (hits, size) = ((first.0 + second.0) as f64, (first.1 + second.1) as f64);
    let term = |(own_hits, own_size): (usize, usize)| match own_hits as f64 {
        0.0 => 0.0,
        found => found * (found / (hits * own_size as f64 / size)).ln(),
    };
    term(first) + term(second)
}

/// The greatest surprise over "at most this score" and "above it", for every score.
fn greatest_surprise(first: &[i32], second: &[i32]) -> f64 {
    let at = |score| {
        let count = |sample: &[i32]| (sample.iter().filter(|&&s| s <= score).count(), sample.len());
        let rest = |(hits, size)| (size - hits, size);
        let (first, second) = (count(first), count(second));
        surprise(first, second).max(surprise(rest(first), rest(second)))
    };
    (-42..=42).map(at).fold(0.0, f64::max)
}

/// With 85 scores, 2 events and 2 directions, a sound board passes this less than once in 10^7.
const TOO_SURPRISING: f64 = 22.0;

#[test]
fn the_statistical_test_tells_a_fair_coin_from_a_bent_one() {
    let coin = |heads, size| Vec::from_iter((0..size).map(|toss| i32::from(toss < heads)));
    assert!(greatest_surprise(&coin(160, 300), &coin(1500, 3000)) < 1.0);
    assert!(greatest_surprise(&coin(240, 300), &coin(1500, 3000)) > TOO_SURPRISING);
    assert!(greatest_surprise(&coin(12, 300), &coin(0, 3000)) > TOO_SURPRISING);
}

/// Holds 3,000 of the engine's battles to `trials` of the oracle's, and returns the oracle's scores.
fn compare_samples(setup: &Setup, seed: u64, trials: u64) -> Vec<i32> {
    let mut tally = BattleTally::default();
    sample_range(
        &setup.matchup(&CardSet::classic()),
        seed,
        0..3000,
        &mut tally,
    );
    if tally.unfinished() > 0 {
        return Vec::new();
    }
    let scores = tally.outcomes();
    let engine = scores.flat_map(|(end, count)| vec![end.score(); count as usize]);
    let play = |trial| {
        let (mut game, mut chance) = (Game::new(setup), Seeded::new(!seed, trial));
        let ending = (0..10_000).find_map(|_| game.advance(&mut chance));
        ending.unwrap_or_else(|| panic!("{setup} does not end")).0
    };
    let oracle: Vec<i32> = (0..trials).map(play).collect();
    let surprise = greatest_surprise(&oracle, &Vec::from_iter(engine));
    assert!(surprise < TOO_SURPRISING, "{setup}: {surprise}");
    oracle
}

#[test]
fn large_boards_have_the_same_sampled_scores_as_in_the_oracle() {
    for seed in seeds(25) {
        compare_samples(&setup(seed, 5..=7), seed, 300);
    }
}

/// The benchmarks expect the shares that this prints with `COMBAT_SCALE=20`.
#[test]
fn the_late_benchmark_boards_have_the_same_sampled_scores_as_in_the_oracle() {
    for text in [
        include_str!("../../../../matchups/eggs.txt"),
        include_str!("../../../../matchups/beasts-demons.txt"),
        include_str!("../../../../matchups/mechs-murlocs.txt"),
    ] {
        let (first, second) = text.split_once("\nvs").unwrap();
        let minions = [first, second].map(|side| {
            side.lines()
                .filter_map(|line| line.strip_prefix("* "))
                .collect()
        });
        let trials = seeds(1000).end;
        let scores = compare_samples(&Setup::from_screen(minions), 0, trials);
        assert_eq!(scores.len() as u64, trials);
        let wins = scores.iter().filter(|&&score| score > 0).count();
        println!("the oracle won {:.3}", wins as f64 / trials as f64);
    }
}
