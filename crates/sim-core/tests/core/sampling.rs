use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sim_core::{Counts, Sampler, SamplerError, Tally, sample_range};

use crate::games::{Game, binomial, heads, ruin};

fn counts(seed: u64, trials: std::ops::Range<u64>) -> Counts<u32> {
    let mut counts = Counts::default();
    sample_range(&heads(5), seed, trials, &mut counts);
    counts
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(64)
    })]

    #[test]
    fn two_parts_of_a_run_merge_into_the_whole(seed: u64, cut in 0..=500u64) {
        let mut merged = counts(seed, cut..500);
        merged.merge(counts(seed, 0..cut));
        prop_assert_eq!(merged, counts(seed, 0..500));
    }
}

#[test]
fn intervals_hold_the_truth_about_95_times_in_100() {
    let holds = |&seed: &u64| {
        counts(seed, 0..1000)
            .estimate(|&n| n == 2)
            .interval()
            .contains(binomial(5, 2))
    };
    let held = (0..2000).filter(holds).count();
    // 1900 expected, with a standard deviation of 10.
    assert!((1860..=1940).contains(&held), "{held}");
}

#[test]
fn a_run_is_ten_thousand_trials_unless_told_otherwise() {
    assert_eq!(
        Sampler::new().run::<_, Counts<u32>>(&heads(5)),
        counts(0, 0..10_000)
    );
}

#[test]
fn a_run_stops_soon_after_its_precision_is_met() {
    let run: Counts<u32> = Sampler::new().with_precision(0.005).unwrap().run(&heads(1));
    // A fair coin needs (1.96 * 0.5 / 0.005)^2 trials.
    assert!((38_400..48_100).contains(&run.trials()), "{}", run.trials());
    assert!(run.margin() <= 0.005);
}

#[test]
fn a_precision_holds_for_a_set_of_outcomes_too() {
    let run: Counts<u32> = Sampler::new().with_precision(0.01).unwrap().run(&heads(21));
    let majority = run.estimate(|&heads| heads > 10).interval();
    assert!(majority.half_width() <= 0.01, "{majority:?}");
}

#[test]
fn the_first_rule_to_be_met_ends_a_run() {
    let sampler = Sampler::new()
        .with_precision(1e-9)
        .unwrap()
        .with_trials(777)
        .unwrap();
    assert_eq!(sampler.run::<_, Counts<u32>>(&heads(5)), counts(0, 0..777));
}

#[test]
fn a_cancelled_run_holds_the_trials_that_it_last_reported() {
    let mut reports = Vec::new();
    let sampler = Sampler::new().with_trials(1_000_000).unwrap();
    let run: Counts<u32> = sampler.run_with(&heads(5), |progress| {
        reports.push((progress.trials(), progress.fraction()));
        if reports.len() == 3 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    assert_eq!(reports, [(256, 256e-6), (512, 512e-6), (768, 768e-6)]);
    assert_eq!(run, counts(0, 0..768));
}

#[test]
fn a_game_past_its_step_limit_is_unfinished() {
    let run: Counts<u32> = Sampler::new().run(&Game { limit: 2, ..ruin() });
    assert_eq!((run.unfinished(), run.outcomes().count()), (10_000, 0));
}

#[test]
fn impossible_settings_are_errors() {
    assert_eq!(Sampler::new().with_trials(0), Err(SamplerError::NoTrials));
    for precision in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(Sampler::new().with_precision(precision).is_err());
    }
}

#[cfg(feature = "threads")]
mod threads {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_thread_count_changes_nothing() {
        let precise = Sampler::new().with_seed(7).with_precision(0.004).unwrap();
        for threads in [1, 2, 8] {
            let sampler = precise.clone().with_threads(threads).unwrap();
            let run: Counts<u32> = sampler.run(&heads(5));
            assert_eq!(run, precise.run(&heads(5)));
            assert_eq!(run, counts(7, 0..run.trials()));
            assert_eq!(sampler.map(&[1, 2, 3, 4, 5], |n| n * n), [1, 4, 9, 16, 25]);
        }
    }

    #[test]
    fn a_timed_run_covers_the_first_trials_with_no_gap() {
        for time in [Duration::from_nanos(1), Duration::from_millis(5)] {
            let sampler = Sampler::new()
                .with_time(time)
                .unwrap()
                .with_threads(4)
                .unwrap();
            let run: Counts<u32> = sampler.run(&heads(5));
            assert!(run.trials() > 0);
            assert_eq!(run, counts(0, 0..run.trials()));
        }
    }

    #[test]
    fn no_threads_and_no_time_are_errors() {
        assert_eq!(
            Sampler::new().with_threads(0),
            Err(SamplerError::Threads(0))
        );
        assert_eq!(
            Sampler::new().with_time(Duration::ZERO),
            Err(SamplerError::NoTime)
        );
    }
}
