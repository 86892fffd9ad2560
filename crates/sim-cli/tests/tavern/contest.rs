//! `tavern contest`.

use crate::{json, keys, number, stderr, stdout};

const SAMPLE: &str = "1\n3 0 0 3\n2 0 2\n";

#[test]
fn the_sample_has_one_answer_for_each_variant() {
    assert_eq!(stdout("contest", SAMPLE), "5000\n");
    assert_eq!(stdout("contest -", SAMPLE), "5000\n");
    assert_eq!(stdout("contest --example", ""), "5000\n");
    assert_eq!(stdout("contest --variant described", SAMPLE), "0\n");
}

#[test]
fn json_has_every_count_and_the_generators_state() {
    let answer = json("contest", SAMPLE);
    assert_eq!(keys(&answer), "draws final_state losses stalemates wins");
    assert_eq!(answer["final_state"], 3_790_062_145u32);
    assert_eq!(
        number(&answer["losses"]) + number(&answer["draws"]),
        5_000.0
    );

    let eggs = json("contest", "1\n1 0\n1 0\n");
    assert_eq!([&eggs["draws"], &eggs["stalemates"]], [10_000, 10_000]);
}

#[test]
fn bad_input_shows_its_line() {
    assert!(stderr("contest", "1\n1 4\n1 0\n", 1).contains("<stdin>:2:3"));
}
