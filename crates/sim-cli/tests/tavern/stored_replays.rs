//! Replays that an earlier release wrote.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{FORK, stderr, stdout, tavern};

/// Each sample, with the minions that it leaves on the two boards.
const SAMPLES: [(&str, &[&str]); 7] = [
    (
        include_str!("../data/replays-v1/hero-power.json"),
        &["4/2 Kaboom Bot, 2/5 Maexxna vs"],
    ),
    (
        include_str!("../data/replays-v1/custom.json"),
        &["1/1 Cub \"Bo\" vs"],
    ),
    (
        include_str!("../data/replays-v1/unfinished.json"),
        &["1/50 Hoarder vs 0/48 Alleycat"],
    ),
    (include_str!("../data/replays-v1/contest.json"), &["vs"]),
    (
        include_str!("../data/replays-v1/choices.json"),
        &["1/1 Imp vs"],
    ),
    (
        include_str!("../data/replays-v1/several.json"),
        &["0/1 Alleycat vs 0/1 Alleycat", "2/2 Alleycat vs"],
    ),
    (
        include_str!("../data/replays-v1/missing.json"),
        &["2/2 Alleycat vs"],
    ),
];

fn battles(sample: &str) -> impl Iterator<Item = Value> {
    let lines = sample
        .lines()
        .map(|line| serde_json::from_str(line).unwrap());
    lines
        .inspect(|line: &Value| assert_eq!(line["version"], 1))
        .filter(|line| line.get("missing").is_none())
}

fn events(battle: &Value) -> impl Iterator<Item = &Value> {
    let steps = battle["steps"].as_array().unwrap().iter();
    steps.flat_map(|step| step["events"].as_array().unwrap())
}

/// Both boards after the last event, as `2/1 Imp, 1/1 Rat vs 3/3 Imp`.
fn final_boards(battle: &Value) -> String {
    let mut boards: [Vec<&Value>; 2] = Default::default();
    for event in events(battle) {
        let minion = &event["minion"];
        let find = |id: &Value| {
            let on = |side: usize| Some((side, boards[side].iter().position(|m| m["id"] == *id)?));
            on(0).or(on(1)).unwrap()
        };
        if let Some(position) = event["position"].as_u64() {
            boards[usize::from(event["side"] == "second")].insert(position as usize, minion);
        } else if event["type"] == "died" {
            let (side, position) = find(&event["id"]);
            boards[side].remove(position);
        } else if minion.is_object() {
            let (side, position) = find(&minion["id"]);
            boards[side][position] = minion;
        }
    }
    let show = |m: &&Value| {
        let card = m["card"].as_str().unwrap();
        format!("{}/{} {card}", m["attack"], m["health"])
    };
    let boards = boards.map(|board| Vec::from_iter(board.iter().map(show)).join(", "));
    boards.join(" vs ").trim().to_owned()
}

#[test]
fn the_samples_are_version_1_and_rebuild_their_boards() {
    for (sample, expected) in SAMPLES {
        let found = Vec::from_iter(battles(sample).map(|battle| final_boards(&battle)));
        assert_eq!(found, expected);
    }
}

#[test]
fn the_samples_show_every_event_of_version_1() {
    let all = Vec::from_iter(SAMPLES.iter().flat_map(|(sample, _)| battles(sample)));
    let kinds = all
        .iter()
        .flat_map(events)
        .map(|event| event["type"].as_str().unwrap());
    assert_eq!(
        Vec::from_iter(BTreeSet::from_iter(kinds)).join(" "),
        "attacked began changed damaged deployed destroyed died ended hero_power passed \
         shield_lost summoned triggered"
    );
}

#[test]
fn loading_a_sample_prints_the_same_json_to_the_byte() {
    for (sample, _) in SAMPLES {
        assert_eq!(stdout("replay --load - --json", sample), sample);
    }
}

#[test]
fn a_sample_is_told_from_its_own_events_with_no_card_file() {
    let custom = stdout("replay --load -", SAMPLES[1].0);
    assert!(custom.contains("Cub \"Bo\" #"), "{custom}");
    let page = stdout("replay --load - --html -", SAMPLES[1].0);
    assert!(page.contains("<b>Cub &#34;Bo&#34;</b>"));

    let expected = "\
== standoff ==
no battle is stored, since the one asked for was impossible

== rout ==
Seed 0, battle 0

The first board
  Alleycat #0 (2/2)

The second board
  Alleycat #1 (0/1)

Step 1
  first   The first board begins.
  first   Alleycat #0 attacks Alleycat #1.
  second  Alleycat #1 takes 2 damage, leaving 0/-1.
  second  Alleycat #1 dies.

The first board wins and deals 1 damage.
";
    assert_eq!(stdout("replay --load -", SAMPLES[6].0), expected);
    let second = stdout("replay --load - --matchup 2", SAMPLES[6].0);
    assert!(second.starts_with("== rout ==") && expected.ends_with(&second));
}

#[test]
fn a_new_replay_loads_to_its_own_transcript_however_it_is_indented() {
    let stored: Value = stdout("replay --battle 3 --json", FORK).parse().unwrap();
    let indented = serde_json::to_string_pretty(&stored).unwrap();
    assert_eq!(
        stdout("replay --load -", indented),
        stdout("replay --battle 3", FORK)
    );
}

#[test]
fn a_damaged_line_gets_an_error_and_the_next_is_still_shown() {
    let good = SAMPLES[4].0;
    let later = good.replace("\"version\":1", "\"version\":2");
    let run = tavern(
        "replay --load - --json",
        format!("{}\n{later}{good}", &good[..99]),
    )
    .code(1);
    let output = String::from_utf8_lossy(&run.get_output().stdout);
    let lines = Vec::from_iter(output.lines().map(|line| line.parse::<Value>().unwrap()));
    assert_eq!([&lines[0]["line"], &lines[1]["line"]], [1, 2]);
    assert!(lines[1]["error"].to_string().contains("a later release"));
    assert!(output.ends_with(good));
    assert!(stderr("replay --load -", FORK, 1).contains("found no JSON object"));
    assert!(stderr("replay --load - --battle 1", good, 2).contains("cannot be used with"));
}
