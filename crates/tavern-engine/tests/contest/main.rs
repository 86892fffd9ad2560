//! The contest, against its vectors and against a plain implementation of its rules.

mod format;
mod plain;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tavern_engine::contest::{Contest, Lcg, Variant};
use tavern_engine::sim_core::Solver;
use tavern_engine::sim_core::rand_core::{Rng, SeedableRng};
use tavern_engine::{Outcome, Verdict};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(102_864),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

#[test]
fn every_vector_holds() {
    let rows: Vec<&str> = include_str!("../vectors/contest.tsv")
        .lines()
        .skip(1)
        .collect();
    assert!(rows.len() > 60);
    for row in rows {
        let cells: Vec<&str> = row.split('\t').collect();
        let variant = match cells[0] {
            "reference" => Variant::Reference,
            "described" => Variant::Described,
            other => panic!("unknown variant {other}"),
        };
        let answer = Contest::parse(&cells[1..4].join("\n"))
            .unwrap()
            .play(variant);
        let found = [
            answer.wins(),
            answer.stalemates(),
            answer.final_state().into(),
        ];
        assert_eq!(found.map(|n| n.to_string()), cells[4..], "{row}");
        assert_eq!(answer.wins() + answer.draws() + answer.losses(), 10_000);
    }
}

#[test]
fn the_sample_has_three_answers() {
    let sample = Contest::parse("1\n3 0 0 3\n2 0 2").unwrap();
    assert_eq!(sample.play(Variant::Reference).wins(), 5000);
    assert_eq!(sample.play(Variant::Described).wins(), 0);
    let solution = Solver::new().solve(&sample.matchup(Variant::Reference));
    let win = solution.estimate(|outcome: &Outcome| outcome.verdict() == Verdict::Win);
    assert!((win.value() - 113_627.0 / 262_144.0).abs() < 1e-12);
}

#[test]
fn the_lcg_is_a_rand_core_generator_whose_seed_is_its_state() {
    #[allow(deprecated)]
    fn first_two(mut generator: impl tavern_engine::sim_core::rand_core::RngCore) -> [u32; 2] {
        [generator.next_u32(), generator.next_u32()]
    }
    // 22695478 * 22695477 + 1 = 119927 * 2^32 + 2156045615
    assert_eq!(
        first_two(Lcg::seed_from_u64(1)),
        [22_695_478, 2_156_045_615]
    );
    assert_eq!(Lcg::from_seed([1, 0, 0, 0]), Lcg::new(1));
    assert_eq!(Lcg::new(1).next_u64(), 2_156_045_615 << 32 | 22_695_478);
    let mut bytes = [0; 4];
    Lcg::new(1).fill_bytes(&mut bytes);
    assert_eq!(bytes, 22_695_478u32.to_le_bytes());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_engine_agrees_with_a_plain_implementation(
        seed: u32,
        rows in prop::array::uniform2(prop::collection::vec(0..4u8, 0..=7)),
    ) {
        let line = |row: &[u8]| row.iter().fold(row.len().to_string(), |line, n| format!("{line} {n}"));
        let contest = Contest::parse(&format!("{seed}\n{}\n{}", line(&rows[0]), line(&rows[1]))).unwrap();
        for variant in [Variant::Reference, Variant::Described] {
            let answer = contest.play(variant);
            let found = (answer.wins(), answer.losses(), answer.stalemates(), answer.final_state());
            prop_assert_eq!(found, plain::run(seed, &rows, variant == Variant::Described), "{:?}", variant);
        }
    }
}

#[test]
fn a_fork_repeats_neither_its_parent_nor_an_earlier_fork() {
    let mut parent = Lcg::new(1);
    let forks = [
        parent.fork(),
        parent.try_fork().unwrap(),
        Lcg::from_rng(&mut parent),
    ];
    let mut seen = std::collections::BTreeSet::new();
    for mut generator in forks.into_iter().chain([parent]) {
        assert!((0..1_000).all(|_| seen.insert(generator.next_u32())));
    }
}
