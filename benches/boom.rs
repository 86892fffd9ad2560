//! Boom's speed. Each benchmark first checks its answer.

#![allow(missing_docs, reason = "criterion's macros define public items")]

use std::hint::black_box;
use std::time::Duration;

use boom_engine::{Command, Contest, Deck, Fairness, Game, Lineup, Rules, Skill, Undoable};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use sim_core::sample_range;

macro_rules! vector {
    ($file:literal) => {
        include_str!(concat!("../crates/boom-engine/tests/data/vectors/", $file))
    };
}

fn measure<R>(criterion: &mut Criterion, name: &str, size: Throughput, mut job: impl FnMut() -> R) {
    let mut group = criterion.benchmark_group("boom");
    group.sampling_mode(SamplingMode::Flat).throughput(size);
    group.bench_function(name, |bencher| bencher.iter(&mut job));
}

fn parse(text: &str) -> Contest {
    Contest::parse(black_box(text)).expect("the input is valid")
}

/// The longest game within the contest's limits, from its text to the answer's.
fn longest(criterion: &mut Criterion) {
    let answer = parse(vector!("longest.in")).play();
    assert_eq!(answer.to_string(), vector!("longest.out"));
    let turns = Throughput::Elements(answer.game().turn());
    measure(criterion, "longest", turns, || {
        parse(vector!("longest.in")).play().to_string()
    });
}

/// Ten times the contest's teams and cards.
fn tenfold(criterion: &mut Criterion) {
    // With one card more than there are teams, every team meets every card.
    let cards = (0..1001).map(|card| (format!("word{card}"), 5));
    let contest = Contest::new(1, vec![[Skill::new(1, 1); 2]; 1000], cards).expect("within limits");
    let answer = contest.play();
    assert_eq!(answer.words().flatten().count(), 1001);
    let turns = Throughput::Elements(answer.game().turn());
    measure(criterion, "tenfold", turns, || black_box(&contest).play());
}

/// Shuffled games of a party's size, on one thread.
fn fairness(criterion: &mut Criterion) {
    const GAMES: u64 = 1000;
    let shuffled = parse(vector!("party.in")).shuffled();
    let sample = || {
        let mut fairness = Fairness::default();
        sample_range(black_box(&shuffled), 0, 0..GAMES, &mut fairness);
        fairness
    };
    assert!(sample().seconds().at_most(u64::MAX).value() == 1.0 && sample().games() == GAMES);
    measure(criterion, "fairness", Throughput::Elements(GAMES), sample);
}

/// Ten times the text should take about ten times as long.
fn parsing(criterion: &mut Criterion) {
    for cards in [10_000, 100_000] {
        let words: String = (0..cards).map(|card| format!("word{card}\n50\n")).collect();
        let text = format!("2 60\n1 2 3 4\n4 3 2 1\n{cards}\n{words}");
        assert_eq!(parse(&text).start().deck().len(), cards);
        let bytes = Throughput::Bytes(text.len() as u64);
        measure(criterion, &format!("parse/{cards}"), bytes, || parse(&text));
    }
}

/// What a server that keeps no state does for each request, on a full history.
fn load_and_save(criterion: &mut Criterion) {
    let teams = [Lineup::new("Red", ["Ann", "Bo"])];
    let game = Game::new(Deck::english(), teams, Rules::new()).expect("the game is valid");
    let mut table = Undoable::new(game);
    table
        .apply(Command::StartTurn, &mut ())
        .expect("no turn is running");
    for _ in 0..200 {
        let ticket = table.game().ticket().expect("cards and time are left");
        table
            .apply(Command::GuessAfter(ticket, 100), &mut ())
            .expect("the ticket is fresh");
    }
    let saved = table.save();
    let round_trip = || {
        Undoable::load(black_box(&saved))
            .expect("the save is sound")
            .save()
    };
    assert_eq!(round_trip(), saved);
    measure(
        criterion,
        "load-and-save",
        Throughput::Elements(1),
        round_trip,
    );
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(400))
        .measurement_time(Duration::from_millis(1700));
    targets = longest, tenfold, fairness, parsing, load_and_save
}
criterion_main!(benches);
