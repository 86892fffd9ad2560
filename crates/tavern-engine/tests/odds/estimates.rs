//! The sampled estimates of bounded odds, and the decisions that rest on them.

use tavern_engine::{CardSet, Method, Objective, Side, Tournament};

use crate::{FORK, WIDE, cheap_matchups, generated, matchup, sampling, solving};

#[test]
fn bounded_odds_carry_the_sampled_odds_and_the_report_leads_with_them() {
    let wide = matchup(WIDE);
    let bounded = wide.odds_with(&solving().with_max_states(50));
    let sampled = wide.odds_with(&sampling(10_000, 0));
    assert!(bounded.method() == Method::Bounded && bounded.unfinished() > 0.9);
    assert_eq!(bounded.sampled_estimate(), Some(&sampled));
    assert_eq!(bounded.headline(), &sampled);

    let report = bounded.to_string();
    let (lead, bounds) = report.split_once("The solver proved these bounds").unwrap();
    assert!(lead.contains(&sampled.to_string()), "{report}");
    assert_eq!(bounds.matches(" to ").count(), 3, "{report}");

    let exact = matchup(FORK).odds_with(&solving());
    assert_eq!((exact.sampled_estimate(), exact.headline()), (None, &exact));
}

#[test]
fn bounds_that_agree_to_the_last_printed_digit_stay_the_headline() {
    // The states differ in how the enemy's blows fell. Only the most lopsided are dropped.
    let text = "* 1/199 Alleycat\n* 0/199 Alleycat\nvs\n* 1/150 Alleycat";
    let tight = matchup(text).odds_with(&solving().with_max_states(60));
    assert!(tight.method() == Method::Bounded && tight.unfinished() < 0.0005);
    assert!(tight.sampled_estimate().is_some());
    assert_eq!(tight.headline(), &tight);
}

#[test]
fn a_bounded_tournament_ranks_as_the_exact_one_does() {
    let cards = CardSet::classic();
    let mut bounds_misled = 0;
    for given in cheap_matchups(4).take(60) {
        let boards = Side::BOTH.map(|side| given.board(side).clone());
        let play = |options| Tournament::play(&cards, &boards, &options).unwrap();
        let (exact, bounded) = (play(solving()), play(solving().with_max_states(2)));
        if exact.ranking()[0].score() > 0.55 {
            let [first, second] = bounded.ranking() else {
                panic!("two boards played");
            };
            assert_eq!(first.board(), exact.ranking()[0].board(), "{given}");
            assert!((first.headline().score() - exact.ranking()[0].score()).abs() < 0.02);
            bounds_misled += u32::from(first.score() < second.score());
        }
    }
    assert!(bounds_misled > 0);
}

#[test]
fn a_search_past_the_solvers_budget_still_finds_a_clear_gain() {
    let gainful = (0..).map(|number| generated(number, 3)).find(|given| {
        let odds = given.odds_with(&solving().with_max_states(1));
        odds.unfinished() > 0.6 && given.optimize(Objective::Win).gain() > 0.1
    });
    let given = gainful.unwrap();
    let best = given.optimize_with(Objective::Win, &solving().with_max_states(1));
    assert_eq!(best.before().method(), Method::Bounded);
    let truth = given.optimize(Objective::Win).gain();
    assert!((best.gain() - truth).abs() < 0.02, "{given}");
}
