//! Odds over shuffled decks, against every order of a small deck played the plain way.

use boom_engine::{Contest, Fairness, ShuffleScratch, Shuffled, TeamId};
use sim_core::{Estimate, Sampler, Seeded, Simulation, Solver, Tally, conformance, sample_range};

use crate::oracle::{Ending, Plain};

fn six_cards() -> Plain {
    Plain {
        seconds: 5,
        teams: vec![[1, 1, 1, 1], [3, 1, 0, 2], [1, 2, 2, 1]],
        complexities: vec![3, 4, 6, 9, 12, 17],
    }
}

fn shuffled(plain: &Plain) -> Shuffled {
    Contest::parse(&plain.input()).unwrap().shuffled()
}

fn orders(cards: usize) -> Vec<Vec<usize>> {
    let Some(last) = cards.checked_sub(1) else {
        return vec![vec![]];
    };
    let insert = |order: Vec<usize>| {
        (0..cards).map(move |place| [&order[..place], &[last], &order[place..]].concat())
    };
    orders(last).into_iter().flat_map(insert).collect()
}

/// The mean of `value` over all 720 orders, with team `first` to start.
fn mean(first: usize, value: impl Fn(&Ending) -> f64) -> f64 {
    let endings = orders(6)
        .into_iter()
        .map(|order| six_cards().play(order, first));
    endings.map(|ending| value(&ending)).sum::<f64>() / 720.0
}

fn chance(test: impl Fn(&Ending) -> bool) -> f64 {
    mean(0, |ending| f64::from(test(ending)))
}

fn starters_share() -> f64 {
    let share = |team| {
        mean(team, |ending| {
            let winners = ending.winners();
            f64::from(winners.contains(&team)) / winners.len() as f64
        })
    };
    (0..3).map(share).sum::<f64>() / 3.0
}

#[test]
fn boom_passes_the_conformance_kit() {
    conformance::check(&shuffled(&six_cards())).unwrap();
    conformance::check_exact(&shuffled(&six_cards())).unwrap();
    let party = Contest::parse(include_str!("../data/vectors/party.in")).unwrap();
    conformance::check(&party.shuffled()).unwrap();
}

#[test]
fn exact_odds_equal_a_count_over_every_order() {
    let solution = Solver::new().solve(&shuffled(&six_cards()));
    for team in 0..3 {
        let alone = solution.estimate(|outcome| outcome.winners() == [TeamId::new(team)]);
        let expected = chance(|ending| ending.winners() == [team as usize]);
        assert!((alone.value() - expected).abs() < 1e-12);
    }
    let starter = solution.estimate(|outcome| outcome.starter_won());
    assert!((starter.value() - starters_share()).abs() < 1e-12);
}

#[test]
fn sampled_odds_and_lengths_are_near_that_count() {
    let sampler = Sampler::new().with_trials(40_000).unwrap();
    let fairness: Fairness = sampler.run(&shuffled(&six_cards()));
    let assert_near = |sampled: Estimate, exact: f64| {
        let reach = 2.0 * sampled.interval().half_width();
        assert!(
            (sampled.value() - exact).abs() < reach && reach < 0.01,
            "{sampled} for {exact}"
        );
    };
    for team in 0..3 {
        let id = TeamId::new(team as u32);
        let (wins, alone) = (
            chance(|e| e.winners().contains(&team)),
            chance(|e| e.winners() == [team]),
        );
        assert_near(fairness.wins(id), wins);
        assert_near(fairness.wins_alone(id), alone);
        assert_near(fairness.wins_shared(id), wins - alone);
    }
    assert_near(fairness.starter_wins(), starters_share());
    assert_near(
        fairness.turns().at_most(8),
        chance(|ending| ending.turns <= 8),
    );

    let mut lengths: Vec<_> = orders(6)
        .into_iter()
        .map(|o| six_cards().play(o, 0).seconds)
        .collect();
    lengths.sort_unstable();
    let seconds = fairness.seconds();
    assert_eq!(seconds.quantile(0.0), Some(lengths[0]));
    assert_eq!(seconds.quantile(1.0), Some(lengths[719]));
    assert!((lengths[350]..=lengths[370]).contains(&seconds.quantile(0.5).unwrap()));
    assert!((seconds.mean().unwrap() - mean(0, |ending| ending.seconds as f64)).abs() < 0.2);
    assert_eq!(
        [-0.1, 1.1, f64::NAN].map(|share| seconds.quantile(share)),
        [None; 3]
    );
}

#[test]
fn the_advantage_of_going_first_is_not_the_first_teams_skill() {
    let starter_wins = |text| {
        let solution = Solver::new().solve(&Contest::parse(text).unwrap().shuffled());
        solution.estimate(|outcome| outcome.starter_won()).value()
    };
    // The strong team takes both cards in its first turn, whoever starts.
    assert!((starter_wins("2 2  50 50 50 50  0 0 0 0  2  a 99  b 99") - 0.5).abs() < 1e-12);
    // Whoever starts takes both.
    assert_eq!(starter_wins("2 2  1 1 1 1  1 1 1 1  2  a 1  b 1"), 1.0);
}

#[test]
fn a_run_split_in_two_merges_to_the_same_tally() {
    let game = shuffled(&six_cards());
    let (mut first, mut second) = (Fairness::default(), Fairness::default());
    sample_range(&game, 9, 0..1, &mut first);
    sample_range(&game, 9, 1..1000, &mut second);
    first.merge(second);
    assert_eq!(
        first,
        Sampler::new()
            .with_seed(9)
            .with_trials(1000)
            .unwrap()
            .run(&game)
    );
}

#[test]
fn working_memory_from_another_contest_changes_nothing() {
    let play = |game: &Shuffled, scratch: &mut ShuffleScratch| {
        game.play(&mut game.start(), scratch, &mut Seeded::new(0, 0))
    };
    let (game, mut used) = (shuffled(&six_cards()), ShuffleScratch::default());
    play(
        &Contest::parse("1 9  1 1 1 1  1  a 1").unwrap().shuffled(),
        &mut used,
    );
    assert_eq!(
        play(&game, &mut used),
        play(&game, &mut ShuffleScratch::default())
    );
}
