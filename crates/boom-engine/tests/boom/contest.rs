//! The skill model's answers.

use std::fs;

use boom_engine::{Contest, Event, Skill};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::oracle::Plain;
use crate::seeded;

#[test]
fn every_vector_gets_the_published_programs_answer() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/vectors"));
    let mut paths: Vec<_> = folder.unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().unwrap() == "in");
    assert_eq!(paths.len(), 9);
    for path in paths {
        let contest = Contest::parse(&fs::read_to_string(&path).unwrap()).unwrap();
        let expected = fs::read_to_string(path.with_extension("out")).unwrap();
        assert_eq!(contest.play().to_string(), expected, "{path:?}");
    }
}

fn assert_agrees(plain: &Plain) {
    let contest = Contest::parse(&plain.input()).unwrap();
    let (answer, expected) = (
        contest.play(),
        plain.play((0..plain.complexities.len()).collect(), 0),
    );
    assert_eq!(answer.to_string(), expected.output());
    assert_eq!(answer.game().turn(), expected.turns);
    assert_eq!(answer.game().elapsed_ms(), expected.seconds * 1000);
    assert!(expected.turns <= contest.max_turns());
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_plain_implementation_agrees(
        seconds in prop_oneof![1..4i64, 1..101i64],
        teams in vec(prop_oneof![[0..6i64, 0..6, 0..6, 0..6], [1..50i64, 1..50, 1..50, 1..50]], 1..7),
        complexities in vec(prop_oneof![0..20i64, 1..101i64], 0..25),
    ) {
        assert_agrees(&Plain { seconds, teams, complexities });
    }
}

#[test]
fn ten_times_the_contests_teams_and_cards_works() {
    assert_agrees(&Plain {
        seconds: 4,
        teams: (0..1000)
            .map(|team| [team % 3, team % 5, team % 7, 1])
            .collect(),
        complexities: (0..1000).map(|card| 1 + card * 37 % 19).collect(),
    });
    let hardest = (0..1000).map(|card| (card.to_string(), 100));
    let hardest = Contest::new(1, vec![[Skill::new(1, 1); 2]; 1000], hardest).unwrap();
    assert_eq!(hardest.max_turns(), 1000 + 1000 * 1000 * 97);
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let text = "2 1000000  0 0 0 0  1000000 1000000 1000000 1000000  2  a 1000000  b 1000000";
    let answer = Contest::parse(text).unwrap().play();
    assert_eq!(answer.to_string(), "1 a\n1 b\n");
    assert_eq!(answer.game().elapsed_ms(), 1_000_001_000);
}

#[test]
fn no_cards_and_repeated_words_have_answers() {
    let answer = |text| Contest::parse(text).unwrap().play().to_string();
    assert_eq!(answer("2 5  1 1 1 1  1 1 1 1  0"), "0\n0\n");
    assert_eq!(
        answer("2 1  1 1 1 1  1 1 1 1  3  a 1  a 1  a 1"),
        "2 a a\n1 a\n"
    );
}

#[test]
fn an_observer_hears_the_game_that_the_model_plays() {
    let contest = Contest::parse("2 2  1 1 1 1  1 1 1 1  2  hard 5  easy 1").unwrap();
    let mut guesses = Vec::new();
    contest.play_with(&mut |event| {
        if let Event::Guessed { team, card, .. } = event {
            guesses.push((team.index(), card.index()));
        }
    });
    assert_eq!(guesses, [(1, 1), (0, 0)]);
}
