//! Instructions a battle, counted by valgrind's callgrind. Unlike times, they are the same on every
//! run. The program starts itself under valgrind, and leaves a profile of each matchup.

#[allow(dead_code, reason = "the benchmarks share it")]
mod support;

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use support::{cases, live_cases};
use tavern_engine::sim_core::sample_range;
use tavern_engine::{BattleTally, CardSet, Matchup, Side};

const BATTLES: u64 = 1000;
/// The argument of the run under valgrind.
const COUNT: &str = "--count";

/// Each classic case's count on an engine written for the classic cards alone, under the same rules.
const CLASSIC_ONLY: [f64; 6] = [5456.0, 2036.0, 3582.0, 7354.0, 16209.0, 16474.0];

/// The triggers that can be about a friend.
const WATCHABLE: [&str; 21] = [
    "summon",
    "after-summon",
    "attack",
    "targeted",
    "after-attack",
    "attacked",
    "damaged",
    "deal-damage",
    "shield-lost",
    "kill",
    "attack-kill",
    "overkill",
    "death",
    "after-death",
    "death-ability",
    "reborn",
    "buffed",
    "healed",
    "turn-end",
    "get",
    "bell",
];

/// A matchup to count, and what to compare its count with.
struct Row {
    name: String,
    matchup: Matchup,
    against: Against,
}

enum Against {
    Nothing,
    ClassicOnly(f64),
    /// The row with this number.
    Row(usize),
}

/// `plain`, with its first board's last minion made a 3/9 that has these abilities.
fn with_watcher(plain: &Matchup, abilities: &str) -> Matchup {
    let card = "signals = ['bell']\n[[card]]\nname = 'Watcher'\nattack = 3\nhealth = 9";
    let cards = CardSet::classic().load(&format!("{card}\nabilities = [{abilities}]"));
    let cards = cards.expect("the card is valid");
    let text = plain.to_string();
    let (first, second) = text.split_once("\nvs").expect("a matchup has two boards");
    let (kept, _) = first
        .trim_end()
        .rsplit_once('\n')
        .expect("the board is full");
    let watched = Matchup::parse(&format!("{kept}\n* Watcher\nvs{second}"), &cards);
    let watched = watched.expect("the matchup is valid");
    assert_eq!(watched.board(Side::First).minions().len(), 7);
    watched
}

fn rows() -> Vec<Row> {
    let row = |name: &str, matchup, against| Row {
        name: name.to_owned(),
        matchup,
        against,
    };
    let classic = cases();
    let plain = classic[1].matchup.clone();
    let mut rows = Vec::new();
    for (case, count) in classic.into_iter().zip(CLASSIC_ONLY) {
        rows.push(row(&case.name, case.matchup, Against::ClassicOnly(count)));
    }
    rows.extend(
        live_cases()
            .into_iter()
            .map(|case| row(&case.name, case.matchup, Against::Nothing)),
    );
    let without = rows.len();
    rows.push(row(
        "no idle ability",
        with_watcher(&plain, ""),
        Against::Nothing,
    ));
    for trigger in WATCHABLE {
        // No minion has tier 9.
        let idle =
            format!("{{ on = '{trigger}', of = 'friend', if = {{ tier = 9 }}, buff = [1, 0] }}");
        rows.push(row(
            &format!("idle on {trigger}"),
            with_watcher(&plain, &idle),
            Against::Row(without),
        ));
    }
    rows
}

fn sample(matchup: &Matchup, battles: u64) {
    let mut tally = BattleTally::default();
    sample_range(matchup, 0, 0..battles, &mut tally);
    assert!(tally.battles() == battles && tally.unfinished() == 0);
}

/// Callgrind counts only within this, and writes a file after each call.
#[inline(never)]
fn counted(matchup: &Matchup) {
    sample(matchup, BATTLES);
}

/// The instructions a battle in a file that callgrind wrote.
fn read_count(path: &Path) -> f64 {
    let profile = fs::read_to_string(path).expect("callgrind writes a file for each matchup");
    let total = profile
        .lines()
        .find_map(|line| line.strip_prefix("totals: "));
    total
        .and_then(|total| total.parse::<f64>().ok())
        .expect("the file has a total")
        / BATTLES as f64
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if arguments == [COUNT] {
        return rows().iter().for_each(|row| counted(&row.matchup));
    }
    // Cargo passes only `--bench` for a plain run. Anything more is meant for criterion.
    if arguments != ["--bench"] {
        return;
    }
    let profiles = Path::new(env!("CARGO_TARGET_TMPDIR")).join("callgrind");
    let run = Command::new("valgrind")
        .args(["--quiet", "--tool=callgrind"])
        .args([
            "--toggle-collect=instructions::counted",
            "--dump-after=instructions::counted",
        ])
        .arg(format!("--callgrind-out-file={}", profiles.display()))
        .arg(env::current_exe().expect("the program has a path"))
        .arg(COUNT)
        .status();
    match run {
        Ok(status) => assert!(status.success(), "valgrind ended with {status}"),
        Err(error) => return println!("Instructions are not counted without valgrind: {error}"),
    }

    println!(
        "Instructions a battle. Row N has its profile in {}.N",
        profiles.display()
    );
    let count = |at: usize| read_count(&profiles.with_extension((at + 1).to_string()));
    for (at, row) in rows().iter().enumerate() {
        let allocations =
            |battles| allocation_counter::measure(|| sample(&row.matchup, battles)).count_total;
        assert_eq!(
            allocations(BATTLES),
            allocations(1),
            "{} allocates in battle",
            row.name
        );
        print!("  {:2} {:26}{:8.0}", at + 1, row.name, count(at));
        match row.against {
            Against::Nothing => println!(),
            Against::ClassicOnly(other) => {
                println!("{:6.2} times a classic-only engine", count(at) / other);
            }
            Against::Row(other) => {
                println!("{:6.2} times row {}", count(at) / count(other), other + 1);
            }
        }
    }
    println!("No battle allocated.");
}
