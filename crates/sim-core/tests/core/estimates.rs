//! Margins, ranges and means of estimates.

use sim_core::{Counts, Estimate, RandomSource, Sampler, Seeded, Step, Tally};

use crate::games::game;

#[test]
fn a_mostly_unknown_chance_prints_as_a_range() {
    for (estimate, text) in [
        (Estimate::proven(0.0, 1.0, 0.0), "0.0 to 100.0%"),
        (Estimate::proven(0.0, 0.0625, 0.9375), "0.0 to 6.3%"),
        (Estimate::proven(0.5, 0.0625, 0.4375), "50.0%"),
        (Estimate::proven(0.0, 0.0001, 0.9999), "<0.1%"),
        (Estimate::sampled(0, 10_000, 10_000), "0.0 to 100.0%"),
        // Wilson's interval for 1 in 1 starts at 1 / (1 + 1.96^2).
        (Estimate::sampled(1, 0, 1), "20.6 to 100.0%"),
    ] {
        assert_eq!(estimate.to_string(), text);
    }
}

#[test]
fn a_precision_holds_on_both_sides_of_a_lopsided_chance() {
    for one_in in [1, 30, 200, 5_000] {
        let rare = game(0, |_, chance| Step::Finished(chance.choose(one_in).min(1)));
        let run: Counts<u32> = Sampler::new().with_precision(0.01).unwrap().run(&rare);
        let estimate = run.estimate(|&n| n == 0);
        let (value, interval) = (estimate.value(), estimate.interval());
        assert!(value - interval.low() <= 0.01 && interval.high() - value <= 0.01);
    }
}

#[test]
fn the_margin_of_counts_is_that_of_the_worst_set_of_outcomes() {
    for trials in [10, 100, 1_000] {
        let mut all_different = Counts::default();
        (0..trials).for_each(|outcome| all_different.record(Some(outcome)));
        let margins = (0..=trials).map(|hits| Estimate::sampled(hits, 0, trials).margin());
        let worst = margins.fold(0.0, f64::max);
        assert!((worst..worst * 1.01).contains(&all_different.margin()));
    }
}

#[test]
fn a_mean_of_proven_bounds_is_proven() {
    let (sure, never) = (
        Estimate::proven(1.0, 0.0, 0.0),
        Estimate::proven(0.0, 0.0, 1.0),
    );
    let mean = Estimate::weighted_mean([(3.0, sure), (1.0, Estimate::proven(0.25, 0.5, 0.25))]);
    assert_eq!(mean, Estimate::proven(0.8125, 0.125, 0.0625));
    assert!(Estimate::weighted_mean([(0.1, sure); 7]).is_certain());
    assert!(Estimate::weighted_mean([(0.1, never); 7]).is_impossible());
    assert!(!Estimate::weighted_mean([(1.0, sure), (1e-30, never)]).is_certain());
    assert!(Estimate::weighted_mean([]).is_mostly_unknown());
}

#[test]
fn a_mean_of_sampled_chances_holds_the_truth_about_95_times_in_100() {
    // Weights, and chances in tenths: the mean is (5 * 2 + 3 * 5 + 2 * 9) / 100.
    let parts = [(5.0, 2), (3.0, 5), (2.0, 9)];
    let holds = |&run: &u64| {
        let mut chance = Seeded::new(1, run);
        let sampled = parts.map(|(weight, tenths)| {
            let hits = (0..200).filter(|_| chance.choose(10) < tenths).count();
            (weight, Estimate::sampled(hits as u64, 0, 200))
        });
        Estimate::weighted_mean(sampled).interval().contains(0.43)
    };
    let held = (0..2000).filter(holds).count();
    assert!((1860..=1940).contains(&held), "{held}");
}
