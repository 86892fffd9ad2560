//! Saves: old ones open, and damaged ones are refused.

use boom_engine::limits::{MAX_NAME_CHARS, MAX_PLAYERS, MAX_SAVE_BYTES, MAX_TEAMS, MAX_TEXT_BYTES};
use boom_engine::{Command, Deck, Game, Lineup, Phase, Rules, Undoable};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::properties::{assert_sound, attempts, tables};
use crate::seeded;
use crate::table::{scores, up};

/// Written by the first release. Never change it: every later release must open it.
const VERSION_1: &str = include_str!("../data/save-v1.json");

#[test]
fn a_version_1_save_opens_with_its_history() {
    let mut table = Undoable::load(VERSION_1).unwrap();
    let game = table.game();
    assert_eq!(
        (game.phase(), game.round(), game.turn()),
        (Phase::Paused, 2, 4)
    );
    assert_eq!((up(game), scores(game)), (("Bo", 21_500), vec![2, 1]));
    assert_eq!(
        Vec::from_iter(game.teams()[1].players().iter().map(|p| p.name())),
        ["Di", "Юля"]
    );

    for _ in 0..9 {
        table.undo().unwrap();
    }
    assert!(table.undo().is_err());
    assert_eq!(
        (up(table.game()), scores(table.game())),
        (("Cy", 33_000), vec![0, 1])
    );
}

/// Never change this one either.
const VERSION_2: &str = include_str!("../data/save-v2.json");

fn round_scores(game: &Game) -> Value {
    json!(Vec::from_iter(
        game.teams().iter().map(|team| team.round_scores())
    ))
}

#[test]
fn a_version_2_save_opens_with_its_rounds_and_its_review() {
    let mut table = Undoable::load(VERSION_2).unwrap();
    let counts = |game: &Game| Vec::from_iter(game.review().unwrap().cards().map(|card| card.1));
    assert_eq!(table.game().rules().round_name(2), Some("hum"));
    assert_eq!(round_scores(table.game()), json!([[1, 0], [1, 1]]));
    assert_eq!(counts(table.game()), [false, true]);
    table.undo().unwrap();
    table.undo().unwrap();
    assert_eq!(counts(table.game()), [true, false]);
}

#[test]
fn round_scores_that_version_1_did_not_record_are_not_made_up() {
    // The history of this one reaches back into round 1, and Red has skipped once in each round.
    let game = Game::load(VERSION_1).unwrap();
    assert_eq!(round_scores(&game), json!([[2, 0], [1, 0]]));

    let mut old: Value = serde_json::from_str(&game.save()).unwrap();
    old["version"] = json!(1);
    old.as_object_mut().unwrap().remove("last_turn");
    for team in old["teams"].as_array_mut().unwrap() {
        team.as_object_mut().unwrap().remove("round_scores");
    }
    let loaded = Game::load(&old.to_string()).unwrap();
    assert_eq!(round_scores(&loaded), json!([[null, null], [1, 0]]));
    assert_eq!(scores(&loaded), scores(&game));
    assert_eq!(Game::load(&loaded.save()), Ok(loaded));
}

#[test]
fn a_version_2_save_whose_additions_do_not_fit_is_refused() {
    let edits = [
        ("/version", json!(1), "did not expect"),
        ("/last_turn", json!(null), "expected \"last_turn\""),
        ("/last_turn/team", json!(2), "last_turn/team"),
        ("/last_turn/round", json!(3), "last_turn/round"),
        ("/last_turn/cards/0/1", json!(false), "the remaining cards"),
        ("/last_turn/cards/1/1", json!(true), "the team's cards"),
        ("/teams/0/round_scores", json!([1]), "2 rounds' scores"),
        ("/teams/0/round_scores/0", json!(7), "add up to 1"),
    ];
    for (pointer, value, expected) in edits {
        let mut save: Value = serde_json::from_str(VERSION_2).unwrap();
        *save.pointer_mut(pointer).unwrap() = value;
        let error = Game::load(&save.to_string()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_save_survives_an_editor() {
    let edited = format!("\u{feff}{}\r\n", VERSION_1.replace('\n', "\r\n"));
    assert_eq!(
        Undoable::load(&edited).unwrap(),
        Undoable::load(VERSION_1).unwrap()
    );
}

#[test]
fn a_damaged_save_gets_an_error_with_its_place() {
    let edits = [
        (VERSION_1, ""),
        (VERSION_1, "kite\necho\n"),
        (VERSION_1, "{}"),
        (&VERSION_1[400..], ""),
        ("boom-save", "other"),
        ("\"version\": 1", "\"version\": 3, \"more\": 0"),
        ("\"skip_limit\": 2,", ""),
        ("\"turn_ms\": 30000", "\"turn_ms\": 0"),
        ("\"round\": 1", "\"round\": \"one\""),
        ("\"round\": 1", "\"round\": 3"),
        ("\"round\": 1", "\"round\": 2"),
        ("\"won\": [", "\"won\": [9,"),
        ("\"won\": [", "\"won\": [0, 1, 2, 3,"),
        ("\"echo\"", "\"echo\", \"extra\""),
        ("\"id\": 1", "\"id\": 0"),
        ("\"explainer\": 1", "\"explainer\": 2"),
        ("\"team\": 1", "\"team\": 2"),
        ("\"running\"", "\"over\""),
        ("\"time_left_ms\": 33000", "\"time_left_ms\": 35001"),
        ("\"skips\": 0", "\"skips\": 3"),
        ("\"end_turn\"", "\"resume\""),
    ];
    let errors = edits.map(|(from, to)| {
        let error = Game::load(&VERSION_1.replacen(from, to, 1));
        error.expect_err(from).to_string()
    });
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn a_save_that_lost_its_end_or_a_line_is_refused() {
    let text = VERSION_1.trim_end();
    for (end, _) in text.char_indices() {
        assert!(Game::load(&text[..end]).is_err());
    }
    for line in text.lines().filter(|line| line.contains("\": ")) {
        assert!(Game::load(&text.replacen(line, "", 1)).is_err(), "{line}");
    }
}

#[test]
fn the_largest_game_fits_in_a_save() {
    // A control character takes the most room in JSON.
    let name = "\u{1}".repeat(MAX_NAME_CHARS);
    let teams = vec![Lineup::new(&name, vec![&name; MAX_PLAYERS / MAX_TEAMS]); MAX_TEAMS];
    let deck = Deck::new(vec!["\u{1}".repeat(42); MAX_TEXT_BYTES / 42]).unwrap();
    let mut game = Game::new(deck, teams, Rules::new()).unwrap();
    game.apply(Command::StartTurn, &mut ()).unwrap();
    // The rest is for a million rounds' scores of up to 22 bytes, a turn in which every card was
    // guessed, cards in the teams' piles, longer numbers, and a full history.
    assert!(game.save().len() < MAX_SAVE_BYTES - (34 << 20));
}

fn numbers<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Number(_) => found.push(value),
        Value::Array(items) => items.iter_mut().for_each(|item| numbers(item, found)),
        Value::Object(items) => items.values_mut().for_each(|item| numbers(item, found)),
        _ => {}
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_save_with_a_number_changed_is_refused_or_is_a_sound_game(
        mut table in tables(), before in attempts(), after in attempts(), place: Index,
        number in prop_oneof![0..6u64, Just(u32::MAX.into()), Just(i64::MAX as u64), Just(u64::MAX)],
    ) {
        for attempt in before {
            let _ = attempt.on(&mut table);
        }
        let (mut save, mut found) = (serde_json::from_str(&table.save()).unwrap(), Vec::new());
        numbers(&mut save, &mut found);
        **place.get_mut(&mut found) = json!(number);
        if let Ok(mut loaded) = Undoable::load(&save.to_string()) {
            for attempt in after {
                assert_sound(loaded.game());
                let _ = attempt.on(&mut loaded);
            }
            prop_assert_eq!(Undoable::load(&loaded.save()), Ok(loaded));
        }
    }

    #[test]
    fn no_text_panics_the_loader(at: Index, cut in 0..9usize, new in "(?s)[\\[\\]{}\",:0-9\n]{0,3}.?") {
        let mut text: Vec<_> = VERSION_1.chars().collect();
        let at = at.index(text.len());
        text.splice(at..(at + cut).min(text.len()), new.chars());
        let text = String::from_iter(text);
        match Game::load(&text) {
            Ok(game) => assert_sound(&game),
            Err(error) => prop_assert!(text.get(error.span()).is_some()),
        }
    }
}
