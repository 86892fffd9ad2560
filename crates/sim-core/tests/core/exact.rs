use sim_core::{Scripted, Search, Simulation, Solution, Solver, Step};

use crate::games::{Game, binomial, game, heads, ruin};

fn assert_mass_is_one(solution: &Solution<u32>) {
    let total: f64 = solution.outcomes().map(|(_, mass)| mass).sum();
    assert!((total + solution.unfinished() - 1.0).abs() < 1e-9);
}

#[test]
fn equal_states_merge() {
    let solution = Solver::new().solve(&heads(100));
    assert!(solution.is_exact());
    // After n flips there are n + 1 states, not 2^n.
    assert_eq!(solution.states(), (1..=100).sum::<u64>());
    for (&k, mass) in solution.outcomes() {
        assert!((mass / binomial(100, k) - 1.0).abs() < 1e-9);
    }
    assert!(solution.estimate(|&k| k > 100).is_impossible());
    assert!(solution.estimate(|&k| k <= 100).is_certain());
    assert!(!solution.estimate(|&k| k < 100).is_certain());
}

#[test]
fn a_weighted_choice_takes_one_branch_for_each_weight() {
    let weighted = game(0, |_, chance| {
        Step::Finished(chance.choose_weighted(&[0, 750_000, 0, 250_000]) as u32)
    });
    let solution = Solver::new().solve(&weighted);
    assert_eq!(
        Vec::from_iter(solution.outcomes()),
        [(&1, 0.75), (&3, 0.25)]
    );
    assert_eq!(solution.branches(), 2);
}

#[test]
fn a_game_that_revisits_states_is_solved_but_proves_nothing_impossible() {
    let solution = Solver::new().solve(&ruin());
    assert!(solution.is_exact());
    assert!((solution.estimate(|&purse| purse == 10).value() - 0.3).abs() < 1e-11);
    assert!(!solution.estimate(|&purse| purse == 5).is_impossible());
}

#[test]
fn the_step_limit_leaves_mass_unfinished() {
    // Only three tails in a row end the game within three flips.
    let solution = Solver::new().solve(&Game { limit: 3, ..ruin() });
    assert_eq!(Vec::from_iter(solution.outcomes()), [(&0, 0.125)]);
    assert_eq!(solution.unfinished(), 0.875);
    assert!(solution.is_exact());
}

#[test]
fn past_any_budget_the_bounds_hold_the_truth() {
    let truth: f64 = (0..=18).map(|k| binomial(40, k)).sum();
    let by_states = [0, 1, 2, 5, 20].map(|states| Solver::new().with_max_states(states));
    let by_branches = [0, 1, 50, 1000].map(|branches| Solver::new().with_max_branches(branches));
    for solver in by_states.into_iter().chain(by_branches) {
        assert_eq!(solver.try_solve(&heads(40)), None);
        let solution = solver.solve(&heads(40));
        assert!(!solution.is_exact());
        assert_mass_is_one(&solution);
        assert!(
            solution.estimate(|&k| k <= 18).interval().contains(truth),
            "{solver:?}"
        );
    }
}

#[test]
fn the_lightest_states_are_the_ones_dropped() {
    let solution = Solver::new().with_max_states(30).solve(&heads(40));
    assert!(solution.unfinished() < 0.01, "{}", solution.unfinished());
}

#[test]
fn the_budget_applies_inside_a_step() {
    let forty_dice = game(0, |_, chance| {
        Step::Finished((0..40).map(|_| chance.choose(6)).sum())
    });
    let solution = Solver::new().with_max_branches(10_000).solve(&forty_dice);
    assert!(solution.branches() <= 10_000 && !solution.is_exact());
    assert_mass_is_one(&solution);
}

#[test]
fn search_finds_an_outcome_too_rare_to_sample() {
    let game = heads(200);
    let Search::Found(choices) = Solver::new().search(&game, |&k| k == 3, |_| 0) else {
        panic!("three heads are possible");
    };
    let mut script = Scripted::new(choices);
    assert_eq!(game.play(&mut game.start(), &mut (), &mut script), Some(3));
    assert!(script.is_faithful() && script.remaining().is_empty());
}

#[test]
fn search_tells_impossible_from_not_found() {
    let search = |solver: Solver| solver.search(&heads(30), |&k| k == 31, |_| 0);
    assert_eq!(search(Solver::new()), Search::Impossible);
    assert_eq!(search(Solver::new().with_max_states(20)), Search::GaveUp);
    assert_eq!(search(Solver::new().with_max_branches(20)), Search::GaveUp);
    assert_eq!(
        Solver::new().search(&ruin(), |&purse| purse == 5, |_| 0),
        Search::Impossible
    );
}
