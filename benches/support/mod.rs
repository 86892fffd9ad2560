//! The workloads that the tavern benchmarks share, each with the answer that it must give.

use tavern_engine::contest::{Contest, Variant};
use tavern_engine::sim_core::{RandomSource, Sampler, Seeded, sample_range};
use tavern_engine::{BattleTally, Board, CardSet, Matchup, OddsOptions, Strategy, Verdict};
use tavern_live::LiveSet;

/// A benchmark matchup.
pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) matchup: Matchup,
    /// The chance of a win, by another implementation of the rules.
    pub(crate) win: f64,
}

impl Case {
    /// Samples the odds as `tavern odds --battles` does, and checks them.
    pub(crate) fn odds(&self, battles: u64, threads: Option<usize>) {
        let mut sampler = Sampler::new().with_trials(battles);
        if let Some(threads) = threads {
            sampler = sampler.and_then(|sampler| sampler.with_threads(threads));
        }
        let options = OddsOptions::new()
            .with_strategy(Strategy::Sample)
            .with_sampler(sampler.expect("the settings are valid"));
        self.check(self.matchup.odds_with(&options).win().value());
    }

    /// Fights each battle from its start on this thread, and checks the result.
    pub(crate) fn sample(&self, battles: u64) {
        let mut tally = BattleTally::default();
        sample_range(&self.matchup, 0, 0..battles, &mut tally);
        self.check(tally.count(Verdict::Win) as f64 / battles as f64);
    }

    fn check(&self, win: f64) {
        assert!((win - self.win).abs() < 0.04, "{}: won {win}", self.name);
    }
}

/// The six classic matchups, with the odds that the tests' plain implementation gives.
pub(crate) fn cases() -> [Case; 6] {
    macro_rules! case {
        ($name:literal, $win:literal) => {{
            let text = include_str!(concat!("../../matchups/", $name, ".txt"));
            Case {
                name: $name.to_owned(),
                matchup: Matchup::parse(text, &CardSet::classic()).expect("the matchup is valid"),
                win: $win,
            }
        }};
    }
    [
        case!("early", 0.06641),
        case!("plain", 0.50979),
        case!("keywords", 0.55641),
        case!("eggs", 0.129),
        case!("beasts-demons", 0.699),
        case!("mechs-murlocs", 0.795),
    ]
}

/// Twelve late battles of today's game, with Firestone's odds from 3,000 battles.
pub(crate) fn live_cases() -> Vec<Case> {
    let case = |line| {
        let vector: serde_json::Value = serde_json::from_str(line).ok()?;
        let combat = LiveSet::latest().read_firestone(&vector["input"].to_string());
        Some(Case {
            name: vector["name"].as_str()?.replace("speed", "live"),
            matchup: combat.ok()?.matchup().clone(),
            win: vector["win"].as_f64()?,
        })
    };
    let lines = include_str!("../../crates/tavern-live/tests/vectors/speed.jsonl").lines();
    lines
        .map(|line| case(line).expect("the line is valid"))
        .collect()
}

/// A name, an input of the contest, and the published program's answer.
pub(crate) const CONTESTS: [(&str, &str, u64); 2] = [
    ("small", "1\n3 0 0 3\n2 0 2", 5000),
    ("full", "1\n7 1 1 2 3 1 1 2\n7 2 1 1 3 2 1 1", 5818),
];

pub(crate) fn run_contest(text: &str, wins: u64) {
    let contest = Contest::parse(std::hint::black_box(text)).expect("the input is valid");
    assert_eq!(contest.play(Variant::Reference).wins(), wins);
}

/// Boards as a bot meets them: `size` cards from the pool, with small buffs.
pub(crate) fn random_boards(count: usize, size: usize) -> Vec<Board> {
    let cards = CardSet::classic();
    let pool = cards.cards().iter().filter(|card| card.is_in_pool());
    let pool: Vec<_> = pool.flat_map(|card| cards.minion(card.name())).collect();
    let mut chance = Seeded::new(size as u64, 0);
    let mut minion = || {
        let [card, attack, health] = [pool.len() as u32, 5, 5].map(|n| chance.choose(n));
        pool[card as usize].buffed(attack as i32, health as i32)
    };
    (0..count)
        .map(|_| (0..size).map(|_| minion()).collect())
        .collect()
}

/// Sets each board against the next for `battles` battles, on this thread.
pub(crate) fn fight_neighbours(boards: &[Board], battles: u64) {
    let cards = CardSet::classic();
    let mut tally = BattleTally::default();
    for (seed, pair) in (0..).zip(boards.windows(2)) {
        let matchup = Matchup::new(&cards, &pair[0], &pair[1]).expect("the boards are valid");
        sample_range(&matchup, seed, 0..battles, &mut tally);
    }
    // Every inner board fights once on each side, so wins and losses must about balance.
    let [wins, losses] = [Verdict::Win, Verdict::Loss].map(|verdict| tally.count(verdict));
    assert!(wins.abs_diff(losses) < tally.battles() / 10 && tally.unfinished() == 0);
}

/// Builds and checks the matchups of [`fight_neighbours`], and fights none.
pub(crate) fn build_neighbours(boards: &[Board]) {
    let cards = CardSet::classic();
    for pair in boards.windows(2) {
        assert!(std::hint::black_box(&Matchup::new(&cards, &pair[0], &pair[1])).is_ok());
    }
}
