//! `tavern odds`.

use std::fs;

use serde_json::{Value, json};

use crate::{FORK, assert_close, json, keys, number, stderr, stdout};

fn benchmark(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../matchups");
    fs::read_to_string(format!("{folder}/{name}.txt")).unwrap()
}

#[test]
fn json_gives_the_odds_derived_by_hand() {
    let odds = json("odds", FORK);
    assert_eq!(
        keys(&odds),
        "battles cut_short damage lethal_dealt lethal_dealt_interval lethal_taken \
         lethal_taken_interval limits loss loss_interval mean_damage mean_damage_dealt \
         mean_damage_taken method seed tie tie_interval unfinished version weights win \
         win_interval"
    );
    assert_eq!(odds["method"], "exact");
    assert_eq!(odds["win_interval"], json!([odds["win"], odds["win"]]));
    assert_eq!(odds["damage"][0], json!({"amount": -3, "probability": 0.5}));
    assert_close(&odds["mean_damage"], 2.0 / 3.0);
    assert_close(&odds["mean_damage_dealt"], 13.0 / 3.0);
    assert_close(&odds["mean_damage_taken"], 3.0);
    assert_close(&odds["lethal_dealt"], 1.0 / 6.0);
    assert!(
        ["lethal_taken", "battles", "seed"]
            .iter()
            .all(|&key| odds[key].is_null())
    );
}

#[test]
fn the_two_cheap_benchmark_boards_are_exact_by_default() {
    for (name, win) in [("early", 0.06641), ("keywords", 0.55641)] {
        let odds = json("odds", &benchmark(name));
        assert_eq!(odds["method"], "exact");
        assert!((number(&odds["win"]) - win).abs() < 1e-5);
    }
}

#[test]
fn the_four_shares_sum_to_one_by_every_method() {
    let twins = "* 1/2000000000 Alleycat\nvs\n* 1/2000000000 Alleycat";
    for (args, input, method, unfinished) in [
        ("odds", FORK, "exact", false),
        ("odds --example", "", "sampled", false),
        (
            "odds --exact --max-states 2",
            &benchmark("early"),
            "bounded",
            true,
        ),
        ("odds", twins, "exact", true),
        ("odds --battles 5", twins, "sampled", true),
    ] {
        let odds = json(args, input);
        assert_eq!(odds["method"], method);
        assert_eq!(number(&odds["unfinished"]) > 0.0, unfinished);
        let rest: f64 = ["win", "tie", "loss"]
            .iter()
            .map(|&key| number(&odds[key]))
            .sum();
        assert_close(&odds["unfinished"], 1.0 - rest);
    }
}

#[test]
fn each_stopping_rule_samples_even_a_cheap_matchup() {
    let counted = json("odds --battles 123 --seed 9", FORK);
    assert_eq!([&counted["battles"], &counted["seed"]], [123, 9]);
    assert_ne!(
        json("odds --battles 999", FORK)["damage"],
        json("odds --battles 999 --seed 1", FORK)["damage"]
    );

    let ends = &json("odds --precision 0.004", FORK)["win_interval"];
    assert!((0.006..=0.008).contains(&(number(&ends[1]) - number(&ends[0]))));
    assert_eq!(
        json("odds --time 0.02 --precision 1e-9", FORK)["method"],
        "sampled"
    );
}

#[test]
fn each_matchup_gets_its_label_and_its_actual_results() {
    let input = format!("Info: \u{1b}[31m\"red\"\n{FORK}Actual: 2\n====\n{FORK}");
    let output = stdout("odds --json", &*input);
    let lines: Vec<Value> = output.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(lines[0]["label"], "\u{1b}[31m\"red\"");
    assert_eq!(lines[0]["actual"][0]["score"], 2);
    assert_close(&lines[0]["actual"][0]["at_least"], 1.0 / 6.0);
    assert_eq!((lines.len(), lines[1].get("label")), (2, None));

    let report = stdout("odds", input);
    assert!(report.contains("that good or better was 16.7%") && report.contains("== Matchup 2 =="));
    assert!(report.contains("\"red\"") && !report.contains('\u{1b}'));
}

#[test]
fn rules_bring_their_own_cards() {
    let sample = "* Egg\n* Egg\n* Kadgar\nvs\n* Egg\n* Apprentice\n";
    let win = number(&json("odds --rules reference", sample)["win"]);
    assert!((win - 0.433).abs() < 0.0005, "{win}");
    assert!(stderr("odds", sample, 1).contains("<stdin>:1:3"));
}

#[test]
fn a_card_file_adds_cards_and_its_faults_name_it() {
    let folder = tempfile::tempdir().unwrap();
    let run = |card: &str| {
        fs::write(folder.path().join("mine.toml"), card).unwrap();
        assert_cmd::Command::new(crate::TAVERN)
            .current_dir(folder.path())
            .args(["odds", "--cards", "mine.toml"])
            .write_stdin("* Ogre\nvs\n* Alleycat")
            .output()
            .unwrap()
    };
    let ogre = "[[card]]\nname = \"Ogre\"\nattack = 6\nhealth = 7\n";
    assert!(String::from_utf8_lossy(&run(ogre).stdout).contains("win           100.0%"));
    let refused = run(&ogre.replace("attack", "atack"));
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("mine.toml:3:1"));
}

#[test]
fn a_bounded_result_keeps_its_proven_keys_and_carries_an_estimate() {
    let input = format!("{FORK}Actual: 2\n");
    let odds = json("odds --exact --max-states 1", &input);
    assert_eq!(odds["method"], "bounded");
    assert!(odds["battles"].is_null());
    assert_eq!(odds["win"], odds["win_interval"][0]);
    assert_eq!(odds["estimate"], json("odds --battles 10000", &input));
    assert_eq!(json("odds --exact", FORK).get("estimate"), None);
}

#[test]
fn json_names_the_limit_that_battles_hit() {
    let odds = json("odds", "* 1/5000 Imp\nvs\n* 1/5000 Imp");
    assert_eq!(
        odds["limits"],
        json!([{"limit": "steps", "probability": 1.0}])
    );
}

#[test]
fn a_system_that_refuses_threads_gets_the_same_odds() {
    for args in [
        "odds --example",
        "odds --example --threads 3",
        "odds --example --time 99 --precision 0.1",
    ] {
        assert_cmd::Command::new(crate::TAVERN)
            .args(args.split(' '))
            .env("RUST_MIN_STACK", "1000000000000000")
            .assert()
            .success()
            .stderr("")
            .stdout(stdout(args, ""));
    }
}
