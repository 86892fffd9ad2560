//! Splitting a run, and what it holds in memory.

use std::ops::{ControlFlow, Range};

use tavern_engine::balance::{BalanceError, Sample, Study};

use crate::{pool, sampler, study};

const FIELD: &str = "Pike 3/2\nWall 2/3\nAxe 4/1\nOgre 3/5 | tier = 2\nTroll 5/3 | tier = 2";

fn whole_study() -> Study {
    let study = study(&pool(FIELD), 3).with_sweep_over("Axe", "health", &[1, 2]);
    let earlier = pool(&FIELD.replace("Wall 2/3", "Gate 1/6"));
    study.unwrap().with_earlier(&earlier).unwrap()
}

fn play(study: &Study, seed: u64, deals: Range<u64>) -> Result<Sample, BalanceError> {
    study.play_range(&sampler(seed, 1), deals, |_| ControlFlow::Continue(()))
}

#[test]
fn ranges_merge_to_the_whole_run_in_any_order() {
    let study = whole_study();
    let mut merged = play(&study, 7, 4_300..4_500).unwrap();
    merged.merge(play(&study, 7, 0..1).unwrap()).unwrap();
    assert_eq!(merged.ranges(), [0..1, 4_300..4_500]);
    merged.merge(play(&study, 7, 1..4_300).unwrap()).unwrap();
    assert_eq!(merged, study.play(&sampler(7, 4_500)));
    let other_seed = study.play(&sampler(8, 4_500));
    assert_ne!(merged.report().cards(), other_seed.report().cards());
}

#[test]
fn samples_of_other_studies_or_the_same_deals_do_not_merge() {
    let plain = study(&pool(FIELD), 3);
    let mut sample = play(&plain, 0, 0..10).unwrap();
    let untouched = sample.clone();
    let mut merge = |study, seed, deals| sample.merge(play(study, seed, deals).unwrap());
    assert_eq!(merge(&plain, 0, 5..20), Err(BalanceError::Overlap(5..10)));
    let with_taunt = pool(&FIELD.replace("2/3", "2/3 | keywords = 'taunt'"));
    let others = [
        (&plain, 1),
        (&study(&pool(FIELD), 4), 0),
        (&study(&with_taunt, 3), 0),
        (&whole_study(), 0),
    ];
    for (other, seed) in others {
        let merged = merge(other, seed, 10..20);
        assert!(matches!(merged, Err(BalanceError::OtherStudy(_))));
    }
    assert_eq!(sample, untouched);
    for deals in [5..5, 0..u64::MAX] {
        assert_eq!(
            play(&plain, 0, deals.clone()),
            Err(BalanceError::Deals(deals))
        );
    }
}

#[cfg(feature = "threads")]
#[test]
fn threads_change_nothing_and_memory_stays_flat() {
    let study = whole_study();
    let run = |deals, threads| study.play(&sampler(0, deals).with_threads(threads).unwrap());
    assert_eq!(run(1_000, 1), run(1_000, 3));
    let [short, long] = [600, 6_000].map(|deals| {
        let memory = allocation_counter::measure(|| drop(run(deals, 1)));
        memory.bytes_max
    });
    assert!(long <= short + short / 10, "{short} bytes, then {long}");
}
