//! `tavern balance`.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::{assert_close, json, keys, number, stderr, stdout, tavern};

/// The contest's cards are in no pool, so these are the only ones drawn.
const SET: &str = "--rules described --size 1 --cards -";
/// Alone, two bees tie, as do two ogres, and an ogre beats a bee: it is worth half a win.
const CARDS: &str = "card = [
    { name = '=Bee', attack = 2, health = 2, pool = true },
    { name = 'Ogre: the Large', attack = 2, health = 5, pool = true },
]";
const STORED_V1: &str = include_str!("../data/balance-v1.json");

fn balance(flags: &str) -> String {
    format!("balance {SET} {flags}")
}

fn saved(folder: &TempDir, name: &str, text: &str) -> String {
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    path.display().to_string()
}

#[test]
fn json_ranks_the_cards_from_the_strongest() {
    let report = json(&balance("--deals 100 --seed 3"), CARDS);
    assert_eq!(
        keys(&report),
        "battles cards cut_short deals pairs seed size sweeps unfinished unrated version"
    );
    assert_eq!(
        [&report["deals"], &report["battles"], &report["seed"]],
        [100, 200, 3]
    );
    let [ogre, bee] = [0, 1].map(|rank| &report["cards"][rank]);
    assert_eq!(keys(ogre), "effect effect_interval name tier unfinished");
    assert_eq!([&ogre["name"], &bee["name"]], ["Ogre: the Large", "=Bee"]);
    assert_close(&ogre["effect"], 0.5);
    assert_close(&bee["effect"], -0.5);
    // With no spread, the interval reaches 1.96 squared over the deals.
    assert!((number(&ogre["effect_interval"][1]) - 0.5384).abs() < 1e-4);
}

#[test]
fn the_chart_shows_the_ranking_a_change_and_a_sweep() {
    let folder = TempDir::new().unwrap();
    let earlier = saved(
        &folder,
        "old.toml",
        &CARDS.replace("health = 5", "health = 2"),
    );
    let flags = format!("--deals 100 --sweep Ogre:theLarge:health=1..3 --compare {earlier}");
    let chart = stdout(&balance(&flags), CARDS);
    let lines = chart
        .lines()
        .map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    let lines = Vec::from_iter(lines);
    for line in [
        "No battle was unfinished.",
        "Ogre: the Large 1 +50.0 +46.1 to +53.9 |██████████",
        "=Bee 1 -50.0 -53.9 to -46.1 ██████████|",
        "Ogre: the Large +0.0 +50.0 +50.0 +46.1 to +53.9 |██████████",
        "Ogre: the Large is fair at health 2.0. The fairest is 2: +0.0 points (-3.9 to +3.9).",
        "1 +0.0 -3.9 to +3.9 |",
    ] {
        assert!(lines.iter().any(|found| found == line), "{line}\n{chart}");
    }
}

#[test]
fn csv_has_a_row_a_card_or_a_value_and_keeps_names_as_text() {
    let table = |flags: &str| {
        let text = stdout(&balance(&format!("--deals 100 --csv {flags}")), CARDS);
        let mut csv = csv::Reader::from_reader(text.as_bytes());
        let row = |row: &csv::StringRecord| Vec::from_iter(row.iter().take(4)).join(",");
        let mut rows = vec![row(csv.headers().unwrap())];
        rows.extend(csv.records().map(|record| row(&record.unwrap())));
        rows
    };
    let ranking = [
        "rank,name,tier,effect",
        "1,Ogre: the Large,1,0.5",
        "2,'=Bee,1,-0.5",
    ];
    assert_eq!(table("--seed 0"), ranking);
    let sweep = [
        "name,stat,value,effect",
        "'=Bee,attack,2,-0.5",
        "'=Bee,attack,5,0.0",
    ];
    assert_eq!(table("--sweep bee:attack=5,2"), sweep);
}

#[test]
fn compare_alone_leaves_out_the_last_file() {
    let folder = TempDir::new().unwrap();
    let game = saved(&folder, "game.toml", CARDS);
    let patch = "card = [{ name = 'Ogre: the Large', attack = 2, health = 2, pool = true }]";
    let patch = saved(&folder, "patch.toml", patch);
    let flags =
        format!("balance --rules described --size 1 --cards {game} --cards {patch} --compare");
    let bee = &json(&flags, "")["cards"][0];
    assert_close(&bee["before"], -0.5);
    assert_close(&bee["change"], 0.5);
    let csv = stdout(&format!("{flags} --csv"), "");
    assert!(csv.contains("\"change_high\"\n1,\"'=Bee\",1,0.0,"), "{csv}");
}

#[test]
fn parts_from_other_processes_merge_to_the_whole() {
    let folder = TempDir::new().unwrap();
    let study = "balance --seed 5 --sweep Alleycat:attack=1,2";
    let [a, b, c] = ["0..20", "20..21", "21..50"].map(|deals| {
        let part = stdout(&format!("{study} --part {deals}"), "");
        saved(&folder, &format!("{deals}.json"), &part)
    });
    let merged = json(&format!("balance --merge {c} {a} {b}"), "");
    assert_eq!(merged, json(&format!("{study} --deals 50 --threads 1"), ""));

    let twice = stderr(&format!("balance --merge {a} {a}"), "", 1);
    assert!(twice.contains("found 0..20 twice"), "{twice}");
    let gap = tavern(&format!("balance --merge {a} {c}"), "").success();
    let warning = String::from_utf8_lossy(&gap.get_output().stderr);
    assert!(
        warning.contains("no file has the deals 20..21"),
        "{warning}"
    );
}

#[test]
fn a_stored_part_opens_and_a_damaged_one_is_refused() {
    let report = json("balance --merge -", STORED_V1);
    assert_close(&report["cards"][0]["effect"], 0.5);
    assert_close(&report["cards"][0]["change"], 0.5);
    assert_eq!(report["sweeps"][0]["fairest"], 2);
    let damages: [(&str, Value, &str); 6] = [
        ("/version", 2.into(), "needs a later release"),
        ("/deals/0/end", 0.into(), "a rising range"),
        ("/deals/0/end", 99.into(), "that its `deals` could give"),
        (
            "/totals/cards/0/1",
            i64::MIN.into(),
            "that its `deals` could give",
        ),
        (
            "/totals/swept",
            Value::Array(Vec::new()),
            "for each card and value",
        ),
        ("/study/seed", "one".into(), "line 1 column"),
    ];
    for (place, value, message) in damages {
        let mut part: Value = serde_json::from_str(STORED_V1).unwrap();
        *part.pointer_mut(place).unwrap() = value;
        let error = stderr("balance --merge -", &part.to_string(), 1);
        assert!(error.contains(message), "{place}: {error}");
    }
}

#[test]
fn the_page_goes_to_a_file_or_alone_to_standard_output() {
    let folder = TempDir::new().unwrap();
    let path = saved(&folder, "page.html", "");
    let chart = stdout(&balance(&format!("--deals 100 --html {path}")), CARDS);
    assert_eq!(chart, stdout(&balance("--deals 100"), CARDS));
    let page = stdout(&balance("--deals 100 --html -"), CARDS);
    assert!(page.contains("<b>+50.0</b>") && page.ends_with("</html>\n"));
    assert_eq!(fs::read_to_string(&path).unwrap(), page);
    let error = stderr(&format!("balance --cards {path} --html {path}"), "", 2);
    assert!(error.contains("would replace the input"), "{error}");
}

#[test]
fn bad_input_and_bad_usage_say_what_is_wrong() {
    let cases = [
        ("--rules described", 1, "the pool is empty"),
        ("--size 8", 2, "1 to 7 minions, found 8"),
        ("--precision 0", 2, "expected a precision"),
        ("--compare", 2, "only one version"),
        ("--sweep Alleycat", 2, "such as Ogre:health"),
        ("--sweep Alleycat:health=a..b", 2, "whole numbers"),
        ("--sweep Alleycat:health=0..3", 2, "found 0"),
        ("--sweep Alleycat:speed", 2, "attack, health"),
        ("--sweep Aleycat:health", 2, "did you mean"),
        ("--part 9..3", 2, "a rising range"),
        ("--merge a.json --seed 1", 2, "cannot be used with"),
        ("--merge a.json --cards b.toml", 2, "cannot be used with"),
        ("--csv --html -", 2, "cannot share standard output"),
    ];
    for (flags, status, message) in cases {
        let error = stderr(&format!("balance {flags}"), "", status);
        assert!(error.contains(message), "{flags}: {error}");
    }
}
