//! Boom through its public API.

mod contest;
mod fairness;
mod inputs;
mod lists;
mod oracle;
mod properties;
mod review;
mod rules;
mod saves;
mod serving;
mod table;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(120),
        failure_persistence: None,
        ..Config::default()
    }
}

#[test]
fn public_types_can_cross_threads() {
    use boom_engine::*;
    fn check<T: std::fmt::Debug + Send + Sync + 'static>() {}
    check::<(Game, Undoable, View, Deck, Lineup, Team, Player, Rules)>();
    check::<(Command, Event, Ticket, CommandError, SetupError)>();
    check::<(TeamView, Review<'static>, ListReader, ListFormat)>();
    check::<(
        Contest,
        Answer,
        Shuffled,
        ShuffleState,
        ShuffleScratch,
        Outcome,
        Fairness,
    )>();
}
