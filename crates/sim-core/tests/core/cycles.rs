//! Games that come back to earlier states.

use std::ops::ControlFlow;

use sim_core::{Solution, Solver, Step};

use crate::games::{Game, Rule, game};

/// Pig: a turn's rolls add up until the player holds, at 20 or at the goal, and a 1 loses them.
/// The state's bytes are who rolls, that player's score, the other's, and the turn's total.
fn pig(goal: u8) -> Game<impl Rule> {
    game(0, move |state, chance| {
        let [player, score, other, turn] = state.to_le_bytes();
        let roll = chance.choose(6) as u8 + 1;
        *state = u32::from_le_bytes(match turn + roll {
            _ if roll == 1 => [1 - player, other, score, 0],
            turn if score + turn >= goal => return Step::Finished(player.into()),
            turn @ 20.. => [1 - player, other, score + turn, 0],
            turn => [player, score, other, turn],
        });
        Step::Continue
    })
}

/// The first player's chance, another way: the players never affect each other, so it is the
/// chance of needing no more turns than the second does.
fn first_player_wins(goal: usize) -> f64 {
    let mut by_score = vec![0.0; goal];
    by_score[0] = 1.0;
    let mut wins = 0.0;
    for _ in 0..1_000 {
        let second_is_still_going: f64 = by_score.iter().sum();
        let (mut next, mut finishes) = (vec![0.0; goal], 0.0);
        for (score, &mass) in by_score.iter().enumerate() {
            let mut by_total = [0.0; 26];
            by_total[0] = mass;
            for total in 0..26 {
                let mass = by_total[total];
                if score + total >= goal {
                    finishes += mass;
                } else if total >= 20 {
                    next[score + total] += mass;
                } else {
                    next[score] += mass / 6.0;
                    (2..=6).for_each(|roll| by_total[total + roll] += mass / 6.0);
                }
            }
        }
        wins += finishes * second_is_still_going;
        by_score = next;
    }
    wins
}

fn assert_bounds_hold(solution: &Solution<u32>, truth: f64) {
    let total: f64 = solution.outcomes().map(|(_, mass)| mass).sum();
    assert!((total + solution.unfinished() - 1.0).abs() < 1e-9);
    let bounds = solution.estimate(|&winner| winner == 0).interval();
    assert!((bounds.low() - 1e-12..=bounds.high() + 1e-12).contains(&truth));
}

#[test]
fn pig_is_solved_to_twelve_places_without_playing_its_states_again_and_again() {
    let solution = Solver::new().solve(&pig(100));
    assert!(solution.is_exact() && solution.unfinished() < 1e-12);
    let error = solution.estimate(|&winner| winner == 0).value() - first_player_wins(100);
    assert!(error.abs() < 1e-12, "{error}");
    assert!(solution.states() < 500_000, "{}", solution.states());
}

#[test]
fn a_graph_that_outgrows_any_budget_leaves_true_bounds() {
    let by_states = [10, 300, 1_500].map(|states| Solver::new().with_max_states(states));
    let by_branches = [9_000, 60_000, 90_000].map(|n| Solver::new().with_max_branches(n));
    for solver in by_states.into_iter().chain(by_branches) {
        let solution = solver.solve(&pig(40));
        assert!(!solution.is_exact(), "{solver:?}");
        assert_bounds_hold(&solution, first_player_wins(40));
        assert_eq!(solver.try_solve(&pig(40)), None);
    }
}

#[test]
fn cancelling_at_any_report_leaves_true_bounds() {
    for stop in 1..=8 {
        let mut reports = 0;
        let solution = Solver::new().solve_with(&pig(40), |_| {
            reports += 1;
            if reports == stop {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        assert_eq!(reports, stop);
        assert_bounds_hold(&solution, first_player_wins(40));
    }
}

#[test]
fn states_that_never_all_fit_at_once_are_still_solved_step_by_step() {
    // Each of 300 stages is left with a chance of 9 in 10, so only a band of them is ever likely.
    let stages = game(0, |stage, chance| {
        *stage += chance.choose_weighted(&[1, 9]) as u32;
        match *stage {
            300 => Step::Finished(0),
            _ => Step::Continue,
        }
    });
    let solution = Solver::new().with_max_states(200).solve(&stages);
    assert!(solution.is_exact());
    assert_bounds_hold(&solution, 1.0);
}

#[test]
fn the_step_limit_counts_steps_round_a_cycle_too() {
    let waiting = game(0, |_, chance| match chance.choose(100) {
        0 => Step::Finished(0),
        1 => Step::Unfinished,
        _ => Step::Continue,
    });
    let solution = Solver::new().solve(&Game {
        limit: 90,
        ..waiting
    });
    let ended = (1.0 - 0.98f64.powi(90)) / 2.0;
    assert!((solution.estimate(|_| true).value() - ended).abs() < 1e-12);
    assert!((solution.at_limit() - (1.0 - ended)).abs() < 1e-12);
    assert!(solution.states() < 30);
}

#[test]
fn a_game_that_never_ends_is_all_at_its_limit() {
    let endless = game(0, |state, chance| {
        *state = chance.choose(9);
        Step::Continue
    });
    let solution = Solver::new().solve(&endless);
    assert!(solution.is_exact() && (solution.at_limit() - 1.0).abs() < 1e-9);
}
