//! Exact, sampled and bounded odds, and the choice among them.

use std::ops::ControlFlow;

use tavern_engine::sim_core::{Estimate, Interval, Sampler};
use tavern_engine::{Method, Odds};

use crate::{FORK, WIDE, assert_close, cheap_matchups, matchup, sampling, solving};

fn verdicts(odds: &Odds) -> [Estimate; 3] {
    [odds.win(), odds.tie(), odds.loss()]
}

/// For estimates that no test reads.
fn brief() -> Sampler {
    Sampler::new().with_trials(1).unwrap()
}

fn assert_shares_sum_to_one(odds: &Odds) {
    let finished: f64 = verdicts(odds).iter().map(|chance| chance.value()).sum();
    assert_close(finished + odds.unfinished(), 1.0);
}

/// The bounds must overlap a 99.9% interval from sampling.
fn assert_bounds_agree_with_sampling(bounded: &Odds, text: &str) {
    assert_eq!(bounded.method(), Method::Bounded);
    assert_shares_sum_to_one(bounded);
    let sampled = matchup(text).odds_with(&sampling(2_000, 0));
    for (bounds, sampled) in verdicts(bounded).into_iter().zip(verdicts(&sampled)) {
        let wide = Interval::wilson((sampled.value() * 2_000.0).round() as u64, 2_000, 3.29);
        let bounds = bounds.interval();
        assert!(bounds.low() <= wide.high() && wide.low() <= bounds.high());
    }
}

#[test]
fn a_cheap_matchup_is_solved_and_a_costly_one_sampled() {
    let describe = |odds: Odds| (odds.method(), odds.battles(), odds.seed());
    assert_eq!(describe(matchup(FORK).odds()), (Method::Exact, None, None));
    assert_eq!(
        describe(matchup(WIDE).odds()),
        (Method::Sampled, Some(10_000), Some(0))
    );
    let insisted = matchup(FORK).odds_with(&sampling(77, 3));
    assert_eq!(describe(insisted), (Method::Sampled, Some(77), Some(3)));
}

#[test]
fn the_sampled_interval_holds_the_exact_value_about_95_times_in_100() {
    let (mut held, mut tried) = (0, 0);
    for (number, matchup) in (0..2_400).zip(cheap_matchups(3)) {
        let exact = matchup.odds();
        // An interval always holds a certainty, which would flatter the rate.
        if (0.02..0.98).contains(&exact.win().value()) {
            let sampled = matchup.odds_with(&sampling(400, number));
            assert_shares_sum_to_one(&sampled);
            held += u32::from(sampled.win().interval().contains(exact.win().value()));
            tried += 1;
        }
    }
    assert!(tried > 800, "only {tried} boards were in doubt");
    let rate = f64::from(held) / f64::from(tried);
    assert!((0.925..0.975).contains(&rate), "{held} of {tried}");
}

#[test]
fn a_precision_bounds_the_farther_end_of_every_interval() {
    // The first is a sure win. So is the second, but half of its wins are lethal.
    for text in [
        "* 9/9 Alleycat\nvs\n* Imp",
        "* 1/9 Alleycat\n* 0/1 Alleycat\nvs\nhealth 2\n* 1/2 Alleycat",
    ] {
        let sampler = Sampler::new().with_precision(0.01).unwrap();
        let odds = matchup(text).odds_with(&sampling(1, 0).with_sampler(sampler));
        for chance in verdicts(&odds).into_iter().chain(odds.lethal_dealt()) {
            let (value, ends) = (chance.value(), chance.interval());
            assert!(
                value - ends.low() <= 0.01 && ends.high() - value <= 0.01,
                "{odds}"
            );
        }
    }
}

#[test]
fn bounds_under_a_small_budget_hold_the_exact_value() {
    let mut informative = 0;
    for matchup in cheap_matchups(4).take(200) {
        let exact = matchup.odds();
        assert_eq!(exact.method(), Method::Exact);
        for states in [1, 3, 6, 12] {
            let bounded =
                matchup.odds_with(&solving().with_max_states(states).with_sampler(brief()));
            assert_shares_sum_to_one(&bounded);
            let all = |odds: &Odds| {
                let lethal = [odds.lethal_dealt(), odds.lethal_taken()];
                verdicts(odds)
                    .into_iter()
                    .chain(lethal.into_iter().flatten())
            };
            for (bounds, exact) in all(&bounded).zip(all(&exact)) {
                let (low, high) = (bounds.interval().low(), bounds.interval().high());
                assert!(
                    (low - 1e-12..=high + 1e-12).contains(&exact.value()),
                    "{matchup}"
                );
            }
            let partial = bounded.method() == Method::Bounded && bounded.unfinished() < 0.5;
            informative += u32::from(partial);
        }
    }
    assert!(informative > 30, "only {informative} bounds said much");
}

#[test]
fn a_step_with_billions_of_branches_hangs_neither_the_default_nor_the_solver() {
    // The Hydra's first blow kills both Bots, and the Baron makes that twelve bombs.
    let text = "
        * 9/90 Cave Hydra
        * 1/50 Alleycat
        * 2/51 Alleycat
        * 3/52 Alleycat
        * 4/53 Alleycat
        * 5/54 Alleycat
        * 6/55 Alleycat
        vs
        * golden Kaboom Bot, taunt
        * golden Kaboom Bot, taunt
        * 30/200 golden Baron Rivendare";
    assert_eq!(matchup(text).odds().method(), Method::Sampled);
    let bounded = matchup(text).odds_with(&solving().with_max_states(2_000));
    assert_bounds_agree_with_sampling(&bounded, text);
}

#[test]
fn cancelled_sampling_keeps_the_battles_so_far() {
    let (fork, mut fractions) = (matchup(FORK), Vec::new());
    let odds = fork.odds_watched(&sampling(100_000, 0), |fraction| {
        fractions.push(fraction);
        if fraction < 0.1 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    let battles = odds.battles().unwrap();
    assert!((10_000..20_000).contains(&battles) && fractions.is_sorted());
    assert_eq!(odds, fork.odds_with(&sampling(battles, 0)));
}

#[test]
fn cancelled_solving_keeps_the_bounds_so_far() {
    let mut calls = 0;
    let odds = matchup(WIDE).odds_watched(&solving(), |_| {
        calls += 1;
        ControlFlow::Break(())
    });
    assert_eq!(calls, 1);
    assert_bounds_agree_with_sampling(&odds, WIDE);
}
