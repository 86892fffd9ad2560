//! What a set of odds says.

use tavern_engine::sim_core::{Tally, sample_range};
use tavern_engine::{BattleTally, Odds, TallyError, Verdict};

use crate::{FORK, TWINS, assert_close, matchup, sampling};

#[test]
fn odds_damage_and_lethal_odds_are_those_derived_by_hand() {
    let odds = matchup(FORK).odds();
    assert_close(odds.win().value(), 0.5);
    assert!(odds.tie().is_impossible());
    assert_close(odds.loss().value(), 0.5);
    assert_close(odds.lethal_dealt().unwrap().value(), 1.0 / 6.0);
    assert_close(odds.lethal_taken().unwrap().value(), 0.5);
    assert_close(odds.mean_damage(), 2.0 / 3.0);
    // A win deals 4 twice as often as 5.
    assert_close(odds.mean_damage_dealt().unwrap(), 13.0 / 3.0);
    assert_close(odds.mean_damage_taken().unwrap(), 3.0);
    let sixths = odds
        .damage()
        .map(|(amount, chance)| (amount, (chance.value() * 6.0).round()));
    assert_eq!(Vec::from_iter(sixths), [(-3, 3.0), (4, 2.0), (5, 1.0)]);
}

#[test]
fn lethal_odds_need_that_heros_health_and_enough_damage() {
    for health in ["health 4", "health 2000000000"] {
        let odds = matchup(&FORK.replace("health 3", health).replace("health 5", "")).odds();
        assert!(odds.lethal_taken().unwrap().is_impossible());
        assert_eq!(odds.lethal_dealt(), None);
    }
}

#[test]
fn a_stalemate_is_a_tie_with_no_damage() {
    let odds = matchup("* 0/1 Alleycat\nvs\n* 0/1 Alleycat").odds();
    assert!(odds.tie().is_certain());
    assert_eq!(Vec::from_iter(odds.damage()), [(0, odds.tie())]);
    assert_eq!(
        (odds.mean_damage_dealt(), odds.mean_damage_taken()),
        (None, None)
    );
}

#[test]
fn an_unfinished_battle_is_no_tie_and_could_have_gone_any_way() {
    let twins = matchup(TWINS);
    for odds in [twins.odds(), twins.odds_with(&sampling(20, 0))] {
        assert_eq!(odds.unfinished(), 1.0);
        for chance in [odds.win(), odds.tie(), odds.loss()] {
            assert_eq!((chance.value(), chance.interval().high()), (0.0, 1.0));
        }
    }
}

#[test]
fn a_run_split_stored_and_merged_gives_the_odds_of_the_whole() {
    let fork = matchup(FORK);
    let mut merged = BattleTally::default();
    for trials in [700..1000, 0..700] {
        let mut part = BattleTally::default();
        sample_range(&fork, 5, trials, &mut part);
        let scores = part
            .outcomes()
            .map(|(outcome, count)| (outcome.score(), count));
        let stored = BattleTally::from_counts(scores, part.stalemates(), part.unfinished());
        merged.merge(stored.unwrap());
    }
    let (merged, whole) = (
        Odds::from_tally(&fork, &merged),
        fork.odds_with(&sampling(1000, 5)),
    );
    assert_eq!((merged.battles(), merged.seed()), (Some(1000), None));
    assert!(merged.damage().eq(whole.damage()));
}

#[test]
fn stored_stalemates_count_among_the_ties() {
    let tally = BattleTally::from_counts([(0, 4), (2, 1), (0, 1)], 3, 7).unwrap();
    assert_eq!((tally.count(Verdict::Tie), tally.stalemates()), (5, 3));
    assert_eq!((tally.battles(), tally.unfinished()), (13, 7));
}

#[test]
fn counts_that_no_run_could_give_are_refused() {
    let refusal = |scores: &[(i32, u64)], stalemates, unfinished| {
        BattleTally::from_counts(scores.iter().copied(), stalemates, unfinished).unwrap_err()
    };
    assert_eq!(refusal(&[(71, 1)], 0, 0), TallyError::Score(71));
    assert_eq!(refusal(&[(i32::MIN, 1)], 0, 0), TallyError::Score(i32::MIN));
    assert_eq!(refusal(&[(0, 1)], 3, 0), TallyError::Stalemates(2));
    assert_eq!(
        refusal(&[(1, 1), (2, u64::MAX)], 0, 0),
        TallyError::TooManyBattles
    );
    assert_eq!(refusal(&[], 0, u64::MAX), TallyError::TooManyBattles);
}

#[test]
fn an_empty_tally_rules_nothing_out() {
    let odds = Odds::from_tally(&matchup(FORK), &BattleTally::default());
    assert_eq!(odds.win().interval().half_width(), 0.5);
    assert_eq!((odds.mean_damage(), odds.unfinished()), (0.0, 0.0));
    assert!(!odds.to_string().contains("NaN"));
}
