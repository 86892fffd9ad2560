//! The report's text.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tavern_engine::{BattleTally, Odds};

use crate::{FORK, TWINS, WIDE, assert_close, matchup, sampling, solving};

fn from_counts(scores: &[(i32, u64)], unfinished: u64) -> Odds {
    let tally = BattleTally::from_counts(scores.iter().copied(), 0, unfinished).unwrap();
    Odds::from_tally(&matchup(FORK), &tally)
}

/// The sum of the percentages on the lines that start so, in tenths, as a reader would add them.
fn tenths(report: &str, start: &str) -> i64 {
    let lines = report.lines().filter(|line| line.starts_with(start));
    let figures = lines.map(|line| line.split(' ').find(|word| word.ends_with('%')).unwrap());
    let read = |figure: &str| match figure {
        "<0.1%" => 0,
        ">99.9%" => 1000,
        _ => figure.replace(['.', '%'], "").parse().unwrap(),
    };
    figures.map(read).sum()
}

#[test]
fn an_exact_report_has_no_intervals_and_may_say_never() {
    insta::assert_snapshot!(matchup(FORK).odds().report(&[2, -1]), @r"
    Exact odds

    win            50.0%
    tie             0.0%
    loss           50.0%

    lethal dealt   16.7%
    lethal taken   50.0%
    mean damage    +0.67
      in a win     +4.33
      in a loss    -3.00

    deal 5         16.7%  ############
    deal 4         33.3%  ########################
    take 3         50.0%  ####################################

    Actual 2: the chance of a result that good or better was 16.7%
    Actual -1: the chance of a result that good or better was 100.0%
    ");
}

#[test]
fn a_sampled_report_has_wilson_intervals_rounded_outward() {
    // Wilson: 75 in 100 is 65.70 to 82.45, and 0 in 100 is 0 to 3.70. The damage has a standard
    // deviation of 3.046, so the mean's margin is 0.597.
    insta::assert_snapshot!(from_counts(&[(1, 75), (-1, 25)], 0), @r"
    Sampled from 100 battles, with 95% intervals

    win            75.0%  (65.6 to 82.5)
    tie            <0.1%  (0.0 to 3.7)
    loss           25.0%  (17.5 to 34.4)

    lethal dealt   <0.1%  (0.0 to 3.7)
    lethal taken   25.0%  (17.5 to 34.4)
    mean damage    +2.25  (give or take 0.60)
      in a win     +4.00
      in a loss    -3.00

    deal 4         75.0%  ####################################
    take 3         25.0%  ############
    ");
}

#[test]
fn an_exact_chance_that_rounds_to_nothing_does_not_print_as_zero() {
    // The 1/99 strikes first, and kills the enemy in 13 exchanges. That leaves the enemy twelve
    // blows at most, and the 0/12 dies only if they all fall on it.
    let text = "* 1/99 Alleycat\n* 0/12 Alleycat\nvs\n* 1/13 Alleycat";
    let odds = matchup(text).odds();
    assert_close(
        odds.estimate(|outcome| outcome.score() == 1).value(),
        1.0 / 4096.0,
    );
    let report = odds.to_string();
    for line in [
        "win           100.0%",
        "deal 2        >99.9%",
        "deal 1         <0.1%",
    ] {
        assert!(report.contains(line), "{report}");
    }
}

#[test]
fn the_report_names_its_method_and_says_when_battles_were_unfinished() {
    let twins = matchup(TWINS);
    for (odds, heading, share) in [
        (twins.odds(), "Exact odds", "100.0%"),
        (
            twins.odds_with(&sampling(9, 4)),
            "Sampled from 9 battles, seed 4,",
            ">99.9%",
        ),
    ] {
        let report = odds.to_string();
        assert!(report.starts_with(heading), "{report}");
        assert!(
            report.contains(&format!("unfinished    {share}")),
            "{report}"
        );
        assert!(
            report.contains("Unfinished battles hit the limit on steps."),
            "{report}"
        );
    }
    let report = matchup(WIDE)
        .odds_with(&solving().with_max_states(50))
        .to_string();
    assert!(
        report.starts_with("Bounded") && report.contains("solver's budget"),
        "{report}"
    );
}

#[test]
fn a_chance_that_is_mostly_unknown_prints_as_a_range() {
    insta::assert_snapshot!(matchup(TWINS).odds().report(&[1]), @r"
    Exact odds, with proven bounds

    win            0.0 to 100.0%
    tie            0.0 to 100.0%
    loss           0.0 to 100.0%
    unfinished    100.0%

    mean damage  unknown

    Actual 1: the chance of a result that good or better was 0.0 to 100.0%

    Unfinished battles hit the limit on steps.
    They could have gone any way: each figure leaves them out, and its interval
    allows for them. They count as 0 in the mean damage.
    ");
    // A tenth is unfinished, which swamps the ties but not the wins.
    let report = from_counts(&[(1, 900_000)], 100_000).to_string();
    for line in ["win            90.0%  (", "tie            0.0 to 10.1%"] {
        assert!(report.contains(line), "{report}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2_000,
        max_global_rejects: 10_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn sampled_figures_add_up_and_never_claim_certainty(
        scores in prop::collection::vec((-9..=9, prop_oneof![1..9u64, 1..99_999u64]), 1..14),
        unfinished in prop_oneof![Just(0), 0..9u64, 0..99_999u64],
    ) {
        let odds = from_counts(&scores, unfinished);
        prop_assume!([odds.win(), odds.tie(), odds.loss()].iter().all(|e| !e.is_mostly_unknown()));
        let report = odds.report(&[1]).to_string();
        let [win, tie, loss, rest] = ["win", "tie", "loss", "unfinished"].map(|s| tenths(&report, s));
        prop_assert_eq!(win + tie + loss + rest, 1000);
        prop_assert_eq!(["deal", "no damage", "take"].map(|s| tenths(&report, s)), [win, tie, loss]);
        prop_assert_eq!(tenths(&report, "Actual"), win);
        if !odds.lethal_dealt().unwrap().is_mostly_unknown() {
            prop_assert!(tenths(&report, "lethal dealt") <= win);
        }
        prop_assert_eq!(tenths(&report, "lethal taken"), loss);
        for (printed, chance, error) in [(win, odds.win(), 0.5), (loss, odds.loss(), 0.5), (tie, odds.tie(), 1.0)] {
            prop_assert!((printed as f64 - chance.value() * 1000.0).abs() <= error + 1e-6);
        }
        prop_assert!(!report.contains(" 0.0%") && !report.contains("100.0%"), "{}", report);
    }
}
