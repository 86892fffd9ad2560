//! The draws and events of about 100,000 battles, pinned by their hashes in `vectors/pinned.txt`.
//!
//! A change to the engine that keeps the rules keeps every hash. The generators here are frozen,
//! since any change to them changes the battles.
//!
//! `PINNED_DUMP=FOLDER` writes each group's cards, boards, draws and events to a text file there,
//! so that two builds can be compared with `diff`. `PINNED_GROUP=17` runs that group alone.
//!
//! After the correction of a rule or a card, write the hashes anew:
//! `cargo test -p tavern-engine --test pinned -- --ignored`.

#[path = "../common/grammar.rs"]
mod grammar;
#[path = "../common/group.rs"]
mod group;
mod record;

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use tavern_engine::Matchup;
use tavern_engine::sim_core::Seeded;

use group::Group;
use record::Record;

const GROUPS: u64 = 400;
const MATCHUPS: u32 = 32;
const BATTLES: u64 = 9;

const HEADER: &str = "\
# Each line has a group, the hashes of its draws and of its events, and a mask of its matchups that
# are left out for coming near a limit. Only the correction of a rule or a card may change a line.
";

fn seeds(group: u64, matchup: u32) -> impl Iterator<Item = Seeded> {
    let seed = group * u64::from(MATCHUPS) + u64::from(matchup);
    (0..BATTLES).map(move |battle| Seeded::new(seed, battle))
}

fn matchups(group: &mut Group) -> Vec<(u32, Matchup)> {
    (0..MATCHUPS).map(|at| (at, group.next_matchup())).collect()
}

/// A group's line of the vectors, without the matchups in the mask `left_out`.
fn line(number: u64, left_out: u32) -> String {
    let mut group = Group::new(number);
    let folder = env::var_os("PINNED_DUMP");
    let (mut watched, mut sampled) = (Record::default(), Record::default());
    watched.text = folder.as_ref().map(|_| group.file.clone());
    let mut unlike = String::new();
    for (at, matchup) in matchups(&mut group) {
        if left_out >> at & 1 == 1 {
            continue;
        }
        for (battle, seeded) in seeds(number, at).enumerate() {
            if let Some(text) = &mut watched.text {
                writeln!(text, "\nmatchup {at}, battle {battle}\n{matchup}").unwrap();
            }
            let outcome = watched.watch(&matchup, seeded.clone());
            let is_alike = sampled.sample(&matchup, seeded) == outcome;
            if unlike.is_empty() && !(is_alike && sampled.draws == watched.draws) {
                unlike = format!(" (matchup {at}, battle {battle} goes another way unwatched)");
            }
        }
    }
    if let (Some(folder), Some(text)) = (folder, watched.text) {
        fs::create_dir_all(&folder).unwrap();
        fs::write(Path::new(&folder).join(format!("{}.txt", group.name)), text).unwrap();
    }
    let (draws, events) = (watched.draws.folded(), watched.events.folded());
    format!(
        "{} {draws:08x} {events:08x} {left_out:08x}{unlike}",
        group.name
    )
}

/// Each group's number, stored line, and mask of matchups left out.
fn pins() -> impl Iterator<Item = (u64, &'static str, u32)> {
    let lines = include_str!("../vectors/pinned.txt").lines();
    let mask = |line: &str| u32::from_str_radix(line.rsplit(' ').next().unwrap(), 16).unwrap();
    let numbered = (0..).zip(lines.filter(|line| !line.starts_with('#')));
    numbered.map(move |(number, line)| (number, line, mask(line)))
}

#[test]
fn every_group_has_its_pinned_draws_and_events() {
    let only: Option<u64> = env::var("PINNED_GROUP").ok().map(|n| n.parse().unwrap());
    let chosen = pins().filter(|pin| only.is_none_or(|number| number == pin.0));
    let faults = Vec::from_iter(chosen.filter_map(|(number, pinned, left_out)| {
        let found = line(number, left_out);
        (found != pinned).then(|| format!("expected {pinned}\n   found {found}"))
    }));
    let first = faults[..faults.len().min(20)].join("\n");
    assert!(
        faults.is_empty(),
        "{} groups differ:\n{first}",
        faults.len()
    );
}

#[test]
fn at_least_100_000_battles_are_pinned() {
    let matchups: u32 = pins().map(|(.., left_out)| left_out.count_zeros()).sum();
    assert!(u64::from(matchups) * BATTLES >= 100_000, "{matchups}");
}

#[test]
#[ignore = "it overwrites the vectors"]
fn write_the_hashes_anew() {
    let mut text = String::from(HEADER);
    for number in 0..GROUPS {
        let mut left_out = 0;
        for (at, matchup) in matchups(&mut Group::new(number)) {
            let is_near_a_limit = |seeded| Record::default().watch(&matchup, seeded).is_none();
            left_out |= u32::from(seeds(number, at).any(is_near_a_limit)) << at;
        }
        writeln!(text, "{}", line(number, left_out)).unwrap();
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/vectors/pinned.txt");
    fs::write(path, text).unwrap();
}
