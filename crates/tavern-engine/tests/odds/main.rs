//! Odds, their report, the best order and tournaments.

mod budgets;
mod estimates;
mod field;
mod figures;
mod methods;
mod optimize;
mod report;
mod tournament;

use tavern_engine::sim_core::{RandomSource, Sampler, Seeded, Solver};
use tavern_engine::{Board, CardSet, Matchup, OddsOptions, Strategy};

/// The first 3/3 strikes first. If it meets the other 3/3 (1/2), the 1/1 is left to win: score -1.
/// If not, the enemy 3/3 trades with it at once (1/6, score 2), or first kills a 0/1 (1/3, score 1).
const FORK: &str = "
    level 3
    health 3
    * 3/3 Alleycat
    * 0/1 Alleycat
    * 0/1 Alleycat
    vs
    level 2
    health 5
    * 1/1 Alleycat
    * 3/3 Alleycat";

/// No battle ends within the step limit.
const TWINS: &str = "* 1/2000000000 Alleycat\nvs\n* 1/2000000000 Alleycat";

/// Far too many states to solve cheaply.
const WIDE: &str = "
    * 5/9 Alleycat
    * 7/8 Alleycat
    * 3/14 Alleycat
    * 6/11 Alleycat
    * 4/12 Alleycat
    * 8/7 Alleycat
    * 2/15 Alleycat
    vs
    * 6/10 Alleycat
    * 4/13 Alleycat
    * 7/7 Alleycat
    * 3/12 Alleycat
    * 5/11 Alleycat
    * 8/9 Alleycat
    * 2/14 Alleycat";

fn matchup(text: &str) -> Matchup {
    Matchup::parse(text, &CardSet::classic()).unwrap()
}

fn sampling(battles: u64, seed: u64) -> OddsOptions {
    let sampler = Sampler::new().with_seed(seed).with_trials(battles).unwrap();
    OddsOptions::new()
        .with_strategy(Strategy::Sample)
        .with_sampler(sampler)
}

fn solving() -> OddsOptions {
    OddsOptions::new().with_strategy(Strategy::Solve)
}

/// Two boards of `size` classic minions each, with levels and low health.
fn generated(number: u64, size: usize) -> Matchup {
    let cards = CardSet::classic();
    let pool = Vec::from_iter(cards.cards().iter().filter(|card| card.is_in_pool()));
    let mut chance = Seeded::new(99, number);
    let [first, second] = [(); 2].map(|()| {
        let (level, health) = (1 + chance.choose(6), 1 + chance.choose(12));
        let minion = |_| {
            let card = pool[chance.choose(pool.len() as u32) as usize];
            let [attack, health] = [(); 2].map(|()| chance.choose(3) as i32);
            cards.minion(card.name()).unwrap().buffed(attack, health)
        };
        Board::new((0..size).map(minion))
            .with_level(level)
            .with_health(health)
    });
    Matchup::new(&cards, &first, &second).unwrap()
}

/// Generated matchups that are cheap to solve. Random summons can make even a small one costly.
fn cheap_matchups(size: usize) -> impl Iterator<Item = Matchup> {
    let solver = Solver::new().with_max_branches(2_000);
    let all = (0..).map(move |number| generated(number, size));
    all.filter(move |matchup| solver.try_solve(matchup).is_some())
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() < 1e-9,
        "expected {expected}, found {found}"
    );
}
