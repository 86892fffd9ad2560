//! The tavern engine's speed. Every benchmark asserts its answer, and an element is a battle.

#![allow(missing_docs, reason = "criterion's macros define public items")]

mod support;

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use support::{
    CONTESTS, build_neighbours, cases, fight_neighbours, live_cases, random_boards, run_contest,
};
use tavern_engine::sim_core::Sampler;
use tavern_engine::{CardSet, Method, Objective};

fn measure(
    criterion: &mut Criterion,
    group: &str,
    name: &str,
    battles: Option<u64>,
    mut job: impl FnMut(),
) {
    let mut group = criterion.benchmark_group(group);
    group.sampling_mode(SamplingMode::Flat);
    if let Some(battles) = battles {
        group.throughput(Throughput::Elements(battles));
    }
    group.bench_function(name, |bencher| bencher.iter(&mut job));
}

fn contest(criterion: &mut Criterion) {
    for (name, text, wins) in CONTESTS {
        measure(criterion, "contest", name, Some(10_000), || {
            run_contest(text, wins);
        });
    }
}

fn sampling(criterion: &mut Criterion) {
    let cases = Vec::from_iter(cases().into_iter().chain(live_cases()));
    for case in &cases {
        measure(criterion, "one-thread", &case.name, Some(10_000), || {
            case.odds(10_000, Some(1));
        });
        measure(criterion, "no-book", &case.name, Some(10_000), || {
            case.sample(10_000);
        });
    }
    let (classic, live) = cases.split_at(6);
    for (cases, battles) in [(classic, 100_000), (live, 8_000)] {
        for case in cases {
            measure(criterion, "all-threads", &case.name, Some(battles), || {
                case.odds(battles, None);
            });
        }
    }
    for battles in [10_000, 100_000, 1_000_000] {
        measure(
            criterion,
            "battles",
            &battles.to_string(),
            Some(battles),
            || cases[1].odds(battles, None),
        );
    }
}

/// 20,000 different matchups at 100 battles each, on two threads of the caller's own.
fn bot(criterion: &mut Criterion) {
    let boards = random_boards(20_001, 7);
    measure(criterion, "bot", "20000-boards", Some(2_000_000), || {
        std::thread::scope(|scope| {
            scope.spawn(|| fight_neighbours(&boards[..=10_000], 100));
            fight_neighbours(&boards[10_000..], 100);
        });
    });
    measure(criterion, "bot", "build-1000-matchups", None, || {
        build_neighbours(&boards[..=1000]);
    });
    for size in [1, 3, 5, 7] {
        let boards = random_boards(501, size);
        measure(
            criterion,
            "board-size",
            &size.to_string(),
            Some(50_000),
            || fight_neighbours(&boards, 100),
        );
    }
}

/// `Matchup::odds`, which solves the two small cases. On the others it tries, and then samples.
fn odds(criterion: &mut Criterion) {
    for case in cases() {
        if matches!(&*case.name, "early" | "keywords") {
            measure(criterion, "exact", &case.name, None, || {
                let odds = case.matchup.odds();
                assert!(
                    odds.method() == Method::Exact && (odds.win().value() - case.win).abs() < 1e-5
                );
            });
        } else {
            let one_battle = Sampler::new()
                .with_trials(1)
                .and_then(|sampler| sampler.with_threads(1));
            let options = tavern_engine::OddsOptions::new()
                .with_sampler(one_battle.expect("the settings are valid"));
            measure(criterion, "failed-exact", &case.name, None, || {
                assert_eq!(case.matchup.odds_with(&options).method(), Method::Sampled);
            });
        }
    }
}

fn optimize(criterion: &mut Criterion) {
    let [.., late] = cases();
    measure(criterion, "optimize", &late.name, None, || {
        let best = late.matchup.optimize(Objective::Win);
        assert!(
            best.orders() == 5040 && best.is_improvement() && best.after().win().value() > late.win
        );
    });
}

fn load_cards(criterion: &mut Criterion) {
    let empty = CardSet::builder().build().expect("an empty set is valid");
    measure(criterion, "cards", "load-classic", None, || {
        let cards = empty.load(concat!(
            include_str!("../crates/tavern-engine/cards/classic/base.toml"),
            include_str!("../crates/tavern-engine/cards/classic/tier-1.toml"),
            include_str!("../crates/tavern-engine/cards/classic/tier-2.toml"),
            include_str!("../crates/tavern-engine/cards/classic/tier-3.toml"),
            include_str!("../crates/tavern-engine/cards/classic/tier-4.toml"),
            include_str!("../crates/tavern-engine/cards/classic/tier-5.toml"),
            include_str!("../crates/tavern-engine/cards/classic/tier-6.toml"),
        ));
        assert_eq!(cards.expect("the file is valid").cards().len(), 166);
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = contest, sampling, bot, odds, optimize, load_cards
}
criterion_main!(benches);
