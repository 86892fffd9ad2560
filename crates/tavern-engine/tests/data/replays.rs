//! Events and replays.

use proptest::prelude::*;
use serde_json::json;
use tavern_engine::Matchup;
use tavern_engine::data::EventData;
use tavern_engine::replay::{Replay, StoredReplay};

use crate::generated::{CARDS, matchup};
use crate::{refusal, seeded_cases, through_json};

fn replay(boards: &str) -> Replay {
    Replay::seeded(&Matchup::parse(boards, &CARDS).unwrap(), 0, 0)
}

#[test]
fn a_replay_tells_passives_levels_transformations_and_teammates() {
    let boards = "hp Spark, the First, power = 3\npassive Lucky Egg\ncounter coins = 1\nhand Mint
        * Pupa\n* 9/9 Ant, level 3, charge = 5, Hex x2, damaged 1
        vs\n* 1/3\nteammate\nlevel 2\n* 0/1";
    let replay = replay(boards);
    let (transcript, page) = (replay.to_string(), replay.to_html(""));
    for words in [
        "hero power Spark, the First with power = 3, trinket Lucky Egg, coins = 1, holding 0/1 Mint",
        "The teammate (level 2) takes over.",
        "Minion #3 (0/1) enters at place 1.",
        "Pupa #0 turns into Ant #0 (1/2, flying).",
        "flying, Hex x2, charge = 5",
        "Level 3 Ant",
    ] {
        assert!(transcript.contains(words), "{words}\n{transcript}");
        assert!(page.contains(words), "{words}");
    }
    assert!(transcript.contains("Level 3 Ant #1 (9/9, damaged 1, flying, "));
    assert!(page.contains("<dt>Lucky Egg</dt>"));
}

#[test]
fn events_that_make_no_battle_are_refused() {
    let replay = replay("* 2/2\nvs\n* 0/1");
    let faults = [
        (
            "/steps/0/events/1/position",
            json!(1),
            "steps[0].events[1]: expected a position from 0 to 0",
        ),
        (
            "/steps/0/events/1/minion/id",
            json!(0),
            "steps[0].events[1]: expected a new minion's id",
        ),
        (
            "/steps/0/events/0/minion/id",
            json!(9),
            "expected the id of an earlier minion, found 0",
        ),
        (
            "/steps/0/events/2/type",
            json!("danced"),
            "steps[0].events[2].type: unknown variant",
        ),
        ("/steps", json!([]), "steps: expected a last step"),
        (
            "/outcome/damage",
            json!(5),
            "outcome: expected that of the `ended` event",
        ),
        ("/seed", json!(null), "expected `seed` and `battle`"),
        ("/version", json!(2), "a later release"),
    ];
    for (pointer, damaged, words) in faults {
        let message = refusal::<StoredReplay>(&replay, pointer, damaged);
        assert!(message.contains(words), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded_cases(60))]

    #[test]
    fn a_replay_and_each_of_its_events_come_back(matchup in matchup(), battle in 0..9u64) {
        let replay = Replay::seeded(&matchup, 1, battle).with_max_events(300);
        let stored: StoredReplay = through_json(&replay);
        prop_assert_eq!(&stored, &StoredReplay::from(&replay));
        let transcript = replay.to_string().replace(", at its budget of 300 events", "");
        prop_assert_eq!(stored.to_string(), transcript);
        for frame in replay.frames().take(30) {
            for &event in frame.events() {
                let read: EventData = through_json(&EventData::new(&matchup, event));
                prop_assert_eq!(read.to_event(&CARDS), Ok(event));
            }
        }
    }
}
