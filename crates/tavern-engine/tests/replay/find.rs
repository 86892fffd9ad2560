//! Finding a battle by its verdict.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tavern_engine::replay::{FindError, Finder, Origin, Replay};
use tavern_engine::sim_core::Solver;
use tavern_engine::{Board, CardSet, Matchup, Outcome, Verdict};

use crate::{ENDLESS, LATE, matchup};

const RARE: &str = include_str!("../../../../examples/upset.txt");
const VERDICTS: [Verdict; 3] = [Verdict::Win, Verdict::Tie, Verdict::Loss];

fn verdict(replay: &Replay) -> Option<Verdict> {
    replay.outcome().map(Outcome::verdict)
}

#[test]
fn a_common_verdict_is_the_first_such_battle_of_the_run() {
    let matchup = matchup(LATE);
    for wanted in VERDICTS {
        let mut run = (0..).map(|battle| Replay::seeded(&matchup, 4, battle));
        let first = run.find(|replay| verdict(replay) == Some(wanted));
        assert_eq!(
            Finder::new().with_seed(4).find(&matchup, wanted).ok(),
            first
        );
    }
}

#[test]
fn a_verdict_too_rare_to_sample_is_found_with_choices_that_replay_it() {
    let matchup = matchup(RARE);
    let solution = Solver::new().solve(&matchup);
    let loss = solution.estimate(|outcome| outcome.verdict() == Verdict::Loss);
    assert!(loss.interval().high() < 1e-7);

    let found = Finder::new()
        .with_battles(1000)
        .find(&matchup, Verdict::Loss)
        .unwrap();
    assert_eq!(verdict(&found), Some(Verdict::Loss));
    let Origin::Scripted { choices, .. } = found.origin() else {
        panic!("sampled a battle of under one in ten million");
    };
    assert_eq!(Replay::scripted(&matchup, choices).unwrap(), found);
}

#[test]
fn a_rare_verdict_is_found_in_a_tree_too_large_to_search() {
    let matchup = matchup(
        "* 12/12 The Tide Razor\n* 3/12 Annoy-o-Module\n* 9/10 Tavern Tempest\n* 12/15 Mal'Ganis
        * 9/4 Kindly Grandmother\n* 11/2 Deflect-o-Bot\n* 5/8 Screwjank Clunker
        vs\n* 4/5 Southsea Captain\n* 5/8 Herald of Flame\n* 1/6 Mechano-Egg\n* 7/1 Crackling Cyclone
        * 8/2 Annihilan Battlemaster\n* 2/7 Nathrezim Overseer\n* 4/1 Bronze Warden",
    );
    // The search alone fails on this budget, and most seeds then climb to a loss.
    let finder = Finder::new().with_battles(0).with_max_states(100_000);
    let found = (0..8).find_map(|seed| finder.with_seed(seed).find(&matchup, Verdict::Loss).ok());
    assert_eq!(verdict(&found.unwrap()), Some(Verdict::Loss));
}

#[test]
fn a_search_that_is_cut_short_proves_nothing() {
    let finder = Finder::new().with_battles(10);
    let not_found = Err(FindError::NotFound(Verdict::Loss));
    assert_eq!(
        finder
            .with_max_states(5)
            .find(&matchup(RARE), Verdict::Loss),
        not_found
    );
    assert_eq!(finder.find(&matchup(ENDLESS), Verdict::Loss), not_found);
}

fn board() -> impl Strategy<Value = Board> {
    let cards = CardSet::classic();
    let pool = cards
        .cards()
        .iter()
        .filter(|card| card.is_in_pool() && card.tier() <= 3);
    let minions: Vec<_> = pool
        .map(|card| cards.minion(card.name()).unwrap())
        .collect();
    prop::collection::vec(prop::sample::select(minions), 0..=3).prop_map(Board::new)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_search_finds_every_possible_verdict_and_no_other(first in board(), second in board()) {
        let matchup = Matchup::new(&CardSet::classic(), &first, &second).unwrap();
        let solution = Solver::new().solve(&matchup);
        prop_assume!(solution.unfinished() == 0.0);
        for wanted in VERDICTS {
            let possible = solution.outcomes().any(|(outcome, _)| outcome.verdict() == wanted);
            let expected = if possible { Ok(Some(wanted)) } else { Err(FindError::Impossible(wanted)) };
            let found = Finder::new().with_battles(0).find(&matchup, wanted);
            prop_assert_eq!(found.map(|replay| verdict(&replay)), expected);
        }
    }
}
