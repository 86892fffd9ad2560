//! What cards are worth, held against exact answers and planted ones.

mod honesty;
mod ranges;
mod studies;
mod versions;

use sim_core::Sampler;
use tavern_engine::CardSet;
use tavern_engine::balance::{Effect, Rating, Report, Study};

/// A pool of one card a line: its name, `attack/health`, and any other keys between ` | `.
fn pool(lines: &str) -> CardSet {
    let card = |line: &str| {
        let mut parts = line.trim().split(" | ");
        let (name, stats) = parts.next().unwrap().rsplit_once(' ').unwrap();
        let (attack, health) = stats.split_once('/').unwrap();
        let keys = Vec::from_iter(parts).join("\n");
        format!(
            "[[card]]\nname = '{name}'\nattack = {attack}\nhealth = {health}\npool = true\n{keys}\n"
        )
    };
    let text = String::from_iter(lines.trim().lines().map(card));
    CardSet::builder().build().unwrap().load(&text).unwrap()
}

fn study(cards: &CardSet, board_size: usize) -> Study {
    let study = Study::new(cards).unwrap();
    study.with_board_size(board_size).unwrap()
}

fn sampler(seed: u64, deals: u64) -> Sampler {
    let sampler = Sampler::new().with_seed(seed);
    sampler.with_trials(deals).unwrap()
}

fn report(study: &Study, deals: u64) -> Report {
    study.play(&sampler(0, deals)).report()
}

fn rating<'a>(report: &'a Report, name: &str) -> &'a Rating {
    let mut cards = report.cards().iter();
    cards.find(|card| card.name() == name).unwrap()
}

/// Sampled effects may stray by twice their interval's reach, which is about four standard errors.
#[track_caller]
fn assert_near(effect: Effect, expected: f64) {
    let (low, high) = effect.interval().into_inner();
    assert!(
        (effect.value() - expected).abs() <= high - low && high - low < 0.1,
        "expected {expected}, found {effect:?}"
    );
}
