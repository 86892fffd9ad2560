//! A seed names the same battles of a set in every release. docs/compatibility.md has the promise.

use std::fmt::Write;

use tavern_live::LiveSet;
use tavern_live::tavern_engine::sim_core::sample_range;
use tavern_live::tavern_engine::{BattleTally, LongRun, Verdict};

/// Only a corrected rule or card may change the snapshot.
#[test]
fn the_first_battles_of_seed_0_end_as_they_always_have() {
    let set = LiveSet::named("2026-10").unwrap();
    let mut table = String::from("board: wins ties losses, and the sum of the damage\n");
    for line in include_str!("vectors/boards.jsonl").lines() {
        let combat = set.read_firestone(line).unwrap();
        let mut tally = BattleTally::default();
        sample_range(combat.matchup(), 0, 0..50, &mut tally);
        let [wins, ties, losses] =
            [Verdict::Win, Verdict::Tie, Verdict::Loss].map(|it| tally.count(it));
        let damages = tally
            .outcomes()
            .map(|(outcome, count)| i64::from(combat.matchup().damage(outcome)) * count as i64);
        let (name, sum) = (combat.label().unwrap(), damages.sum::<i64>());
        writeln!(table, "{name}: {wins} {ties} {losses} {sum}").unwrap();
    }
    insta::assert_snapshot!("2026-10", table);
}

#[test]
fn a_long_run_plays_the_same_battles() {
    for line in include_str!("vectors/boards.jsonl").lines() {
        let combat = LiveSet::latest().read_firestone(line).unwrap();
        let plain = BattleTally::sample(combat.matchup(), 0, 0..1000);
        let run = LongRun::new(combat.matchup().clone());
        assert_eq!(run.sample(0, 0..1000), plain, "{:?}", combat.label());
    }
}
