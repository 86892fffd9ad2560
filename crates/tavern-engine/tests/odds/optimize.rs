//! The best order.

use std::ops::ControlFlow;

use tavern_engine::sim_core::Solver;
use tavern_engine::{Matchup, Objective, OddsOptions, Side};

use crate::{FORK, TWINS, assert_close, cheap_matchups, matchup, sampling};

pub(crate) const OBJECTIVES: [Objective; 3] =
    [Objective::Win, Objective::Survive, Objective::Damage];

pub(crate) fn permutations(size: usize) -> Vec<Vec<usize>> {
    let Some(last) = size.checked_sub(1) else {
        return vec![Vec::new()];
    };
    let with_last =
        |short: Vec<usize>| (0..size).map(move |at| [&short[..at], &[last], &short[at..]].concat());
    permutations(last).into_iter().flat_map(with_last).collect()
}

/// The objective under one order, straight from the solver.
pub(crate) fn value(given: &Matchup, order: &[usize], objective: Objective) -> f64 {
    let board = given.board(Side::First);
    let board = board
        .clone()
        .with_minions(order.iter().map(|&at| board.minions()[at]));
    let matchup = Matchup::new(given.cards(), &board, given.board(Side::Second)).unwrap();
    let solution = Solver::new().try_solve(&matchup).unwrap();
    let worth = |damage: i32| match (objective, board.health()) {
        (Objective::Win, _) => i32::from(damage > 0),
        (Objective::Survive, Some(health)) => i32::from(-damage < health as i32),
        (Objective::Survive, None) => i32::from(damage >= 0),
        _ => damage,
    };
    let terms = solution.outcomes();
    terms
        .map(|(&outcome, chance)| f64::from(worth(matchup.damage(outcome))) * chance)
        .sum()
}

fn best_value(given: &Matchup, objective: Objective) -> f64 {
    let orders = permutations(given.board(Side::First).minions().len());
    orders
        .iter()
        .map(|order| value(given, order, objective))
        .fold(f64::MIN, f64::max)
}

#[test]
fn a_small_board_gets_the_order_that_solving_every_order_finds() {
    let mut improved = [0; 3];
    for given in cheap_matchups(3).take(60) {
        for (objective, improved) in OBJECTIVES.into_iter().zip(&mut improved) {
            let (best, top) = (given.optimize(objective), best_value(&given, objective));
            assert!(best.is_proven(), "{given}");
            assert_close(value(&given, best.order(), objective), top);
            assert_close(best.gain(), top - value(&given, &[0, 1, 2], objective));
            assert_eq!(best.is_improvement(), best.gain() > 0.0);
            *improved += u32::from(best.is_improvement());
        }
    }
    assert!(improved.iter().all(|&count| count >= 5), "{improved:?}");
}

#[test]
fn an_aura_moves_with_its_minion() {
    // The 4/1 is a 3/1 beside the Wolf. With the Wolf between the cats, each kills a 9/4: the
    // first by attacking, and the taunt by being attacked.
    let given = matchup(
        "* 2/2 Dire Wolf Alpha\n* 4/1 Alleycat\n* 3/1 Tabbycat, taunt\nvs\n* 9/4 Alleycat\n* 9/4 Alleycat",
    );
    let best = given.optimize(Objective::Win);
    assert!(best.before().win().is_impossible() && best.after().win().is_certain());
    assert_eq!(best.order(), [1, 0, 2]);
    assert_eq!(best.board().minions()[0].attack(), 3);
}

#[test]
fn survival_is_not_losing_when_health_is_not_given() {
    let text = "* 5/1 Alleycat\n* 1/1 Alleycat\nvs\n* 1/5 Alleycat, divine shield";
    let order = |text: &str| matchup(text).optimize(Objective::Survive).order().to_vec();
    assert_eq!(order(text), [1, 0]);
    assert_eq!(order(&format!("health 1\n{text}")), [1, 0]);
    assert_eq!(order(&format!("health 2\n{text}")), [0, 1]);
}

#[test]
fn equal_minions_make_one_order() {
    let orders = |minions: &str| {
        let line = |size| format!("* {size}/{size} Alleycat\n");
        let board: String = minions.chars().map(line).collect();
        matchup(&format!("board\n{board}vs\n"))
            .optimize(Objective::Win)
            .orders()
    };
    assert_eq!(
        ["", "1", "1111111", "1212", "1121231", "1234567"].map(orders),
        [1, 1, 1, 6, 105, 5040]
    );
}

#[test]
fn the_race_ends_at_or_beside_the_true_best() {
    for given in cheap_matchups(4).take(6) {
        let best = given.optimize_with(Objective::Win, &sampling(40_000, 1));
        assert!(!best.is_proven());
        let shortfall =
            best_value(&given, Objective::Win) - value(&given, best.order(), Objective::Win);
        assert!(shortfall < 0.02, "{shortfall} on\n{given}");
    }
}

#[test]
fn before_and_after_are_what_sampling_those_boards_afresh_gives() {
    let given = matchup(
        "* 5/1 Alleycat\n* 1/1 Alleycat\n* 2/3 Alleycat\nvs\n* 2/5 Alleycat, divine shield\n* 1/2 Alleycat",
    );
    let options = sampling(5_000, 8);
    let best = given.optimize_with(Objective::Damage, &options);
    assert!(best.is_improvement());
    let reordered = Matchup::new(given.cards(), best.board(), given.board(Side::Second)).unwrap();
    assert_eq!(best.before(), &given.odds_with(&options));
    assert_eq!(best.after(), &reordered.odds_with(&options));
    let truth = |order| value(&given, order, Objective::Damage);
    assert!(
        best.gain_interval()
            .contains(&(truth(best.order()) - truth(&[0, 1, 2])))
    );
}

#[test]
fn luck_is_not_reported_as_a_gain() {
    // Only the 3/3 attacks, and targets are drawn evenly, so every order has the same odds.
    let given = matchup(&FORK.replacen("0/1", "0/2", 1));
    for (seed, objective) in (0..6).zip(OBJECTIVES.into_iter().cycle()) {
        let best = given.optimize_with(objective, &sampling(2_000, seed));
        assert!(!best.is_improvement());
        assert_eq!((best.order(), best.gain()), (&[0, 1, 2][..], 0.0));
        assert_eq!(
            (best.board(), best.after()),
            (given.board(Side::First), best.before())
        );
    }
}

#[test]
fn endless_battles_get_a_smaller_race_and_prove_nothing() {
    let walls = (1..=4).map(|attack| format!("* {attack}/2000000000 Alleycat\n"));
    let given = matchup(&format!("{}{TWINS}", walls.collect::<String>()));
    let best = given.optimize(Objective::Win);
    assert!(!best.is_improvement() && !best.is_proven());
    assert!(best.before().battles().unwrap() <= 10_000 && best.before().is_cut_short());
}

#[test]
fn progress_only_rises_and_a_search_can_be_cancelled_at_any_report() {
    let given = matchup(FORK);
    for options in [OddsOptions::new(), sampling(600, 0)] {
        let mut fractions = Vec::new();
        let finished = given.optimize_watched(Objective::Win, &options, |fraction| {
            fractions.push(fraction);
            ControlFlow::Continue(())
        });
        assert!(finished.is_some() && fractions.is_sorted());
        assert!(fractions.last().is_some_and(|&last| last <= 1.0));
        for stop in fractions {
            let watch = |at| {
                if at < stop {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            assert_eq!(
                given.optimize_watched(Objective::Win, &options, watch),
                None
            );
        }
    }
}
