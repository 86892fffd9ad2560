//! Boards, matchups, odds, tallies, events and replays, out as JSON and back.

#![cfg(feature = "serde")]

mod boards;
#[path = "../common/whole_boards.rs"]
mod generated;
mod replays;
mod results;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tavern_engine::data::from_json;

fn through_json<T: DeserializeOwned>(value: &impl Serialize) -> T {
    let text = serde_json::to_string(value).unwrap();
    from_json(&text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The message of the error that a value gets once its part at `pointer` is replaced.
fn refusal<T: DeserializeOwned + std::fmt::Debug>(
    value: &impl Serialize,
    pointer: &str,
    damaged: serde_json::Value,
) -> String {
    let mut json = serde_json::to_value(value).unwrap();
    *json.pointer_mut(pointer).unwrap() = damaged;
    let error = from_json::<T>(&json.to_string()).unwrap_err();
    error.message().to_owned()
}

fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Default::default()
    }
}
