//! The speed goals, as ratios. Each is the median of rounds that time its two parts back to back,
//! which cancels most of a machine's noise.

mod support;
#[path = "support/yardstick.rs"]
mod yardstick;

use std::time::Instant;

use support::{
    CONTESTS, build_neighbours, cases, fight_neighbours, live_cases, random_boards, run_contest,
};
use tavern_engine::Objective;

const ROUNDS: usize = 11;
const BATTLES: u64 = 100_000;

/// The tuned C++ simulator's speed on each case, as a share of the yardstick's.
const CPP_SHARES: [f64; 6] = [0.270, 0.228, 0.294, 0.108, 0.072, 0.075];
/// The same for the contest's Python program, on each input.
const PYTHON_SHARES: [f64; 2] = [0.0106, 0.0085];

/// How many times as long `slow` takes as `fast`.
fn ratio(mut slow: impl FnMut(), mut fast: impl FnMut()) -> f64 {
    let seconds = |job: &mut dyn FnMut()| {
        let start = Instant::now();
        job();
        start.elapsed().as_secs_f64()
    };
    let mut ratios = [(); ROUNDS].map(|()| seconds(&mut slow) / seconds(&mut fast));
    ratios.sort_by(f64::total_cmp);
    ratios[ROUNDS / 2]
}

fn main() {
    // Cargo passes only `--bench` for a plain run. Anything more is meant for criterion.
    if !std::env::args().skip(1).eq(["--bench"]) {
        return;
    }
    let cases = cases();

    println!("One thread against the tuned C++ simulator, and the same with no book of openings");
    let mut products = [1.0; 2];
    for (case, share) in cases.iter().zip(CPP_SHARES) {
        let times = ratio(|| yardstick::run(BATTLES), || case.odds(BATTLES, Some(1))) / share;
        let plain = ratio(|| yardstick::run(BATTLES), || case.sample(BATTLES)) / share;
        println!("  {:16}{times:7.2} times{plain:7.2} times", case.name);
        products = [products[0] * times, products[1] * plain];
    }
    let [times, plain] = products.map(|product| product.powf(1.0 / 6.0));
    println!(
        "  {:16}{times:7.2} times{plain:7.2} times",
        "geometric mean"
    );

    println!("The contest, against its Python program");
    for ((name, text, wins), share) in CONTESTS.into_iter().zip(PYTHON_SHARES) {
        let times = ratio(|| yardstick::run(10_000), || run_contest(text, wins)) / share;
        println!("  {name:16}{times:7.0} times");
    }

    println!("Two threads, against one");
    let live = live_cases();
    for (case, battles) in [
        (&cases[1], 4 * BATTLES),
        (&cases[4], 2 * BATTLES),
        (&live[3], BATTLES / 2),
        (&live[7], BATTLES / 2),
    ] {
        let sample = |threads| case.odds(battles, Some(threads));
        println!(
            "  {:16}{:7.2} times",
            case.name,
            ratio(|| sample(1), || sample(2))
        );
    }

    let apart = || {
        std::thread::scope(|scope| {
            scope.spawn(|| cases[4].sample(2 * BATTLES));
            cases[4].sample(2 * BATTLES);
        });
    };
    let ceiling = ratio(|| cases[4].sample(4 * BATTLES), apart);
    println!("  {:16}{ceiling:7.2} times, with no runner", cases[4].name);

    println!("The best of all orders of today's boards, on all threads");
    let mut seconds = Vec::from_iter(live.iter().map(|case| {
        let start = Instant::now();
        let best = case.matchup.optimize(Objective::Win);
        assert!(best.after().win().value() > case.win - 0.04);
        start.elapsed().as_secs_f64()
    }));
    seconds.sort_by(f64::total_cmp);
    println!("  {:16}{:7.2} s", "median", (seconds[5] + seconds[6]) / 2.0);
    println!("  {:16}{:7.2} s", "slowest", seconds[11]);

    println!("Building and checking a matchup, against one of its battles");
    let boards = random_boards(1001, 7);
    let battles = 100.0
        * ratio(
            || build_neighbours(&boards),
            || fight_neighbours(&boards, 100),
        );
    println!("  {:16}{battles:7.2} battles", "random boards");
}
