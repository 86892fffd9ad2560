//! What the table sees: warnings before play, reviews, rounds, and a small screen.

use std::path::Path;

use crate::host::{folder_with, guess, host, saved};
use crate::pty::Host;

fn small(folder: &Path, options: &[&str]) -> Host {
    let teams = ["words.txt", "--team", "Red: Ann, Bo", "--team", "Blue: Cy"];
    Host::sized(folder, &[&teams, options].concat(), (36, 12))
}

#[test]
fn a_misread_list_is_named_before_play_and_its_flag_then_reads_it() {
    for (words, cause, format) in [
        ("kite, dog, cat, ice cream", "commas", "commas"),
        (
            "# Toys\n- kite\n- dog\n- cat\n- ice cream",
            "bullets",
            "bullets",
        ),
        (
            "word,level\nkite,1\ndog,1\ncat,1\nice cream,2",
            "spreadsheet",
            "csv",
        ),
        (r#"["kite", "dog", "cat", "ice cream"]"#, "JSON", "json"),
        ("words:\n- kite\n- dog\n- cat\n- ice cream", "YAML", "yaml"),
    ] {
        let (folder, flag) = (folder_with(words), format!("--format {format}"));
        let mut first = small(folder.path(), &[]);
        first.see("Pass the screen").see(cause).see("q: quit");
        assert!(first.screen().replace('\n', " ").contains(&flag));
        first.press("q").wait();

        let mut second = host(&folder, &["--format", format]);
        second.see("4 cards left").press("q").wait();
        let game = saved(&folder);
        let mut cards = Vec::from_iter(game.deck().iter());
        cards.sort_unstable();
        assert_eq!(cards, ["cat", "dog", "ice cream", "kite"]);
    }
}

#[test]
fn warnings_stay_on_standard_error_with_their_places() {
    let folder = folder_with("café\nkite\ncafe\u{301}\n");
    let team = [
        "--team",
        "Équipe: Di",
        "--handicap",
        "3=5",
        "--handicap",
        "e\u{301}quipe=9",
    ];
    let mut host = host(&folder, &team);
    host.see("Warning, line 3").press("q").wait();
    host.see("words.txt:3:1").see("an earlier --handicap");
    assert_eq!(saved(&folder).teams()[2].turn_ms(), 69_000);
}

#[test]
fn the_last_card_is_credited_after_the_buzzer() {
    let folder = folder_with("one\ntwo\n");
    let mut host = host(&folder, &["--seconds", "1"]);
    host.see("Pass the screen")
        .press("\r")
        .see("BOOM!")
        .see("c: credit");
    host.press("cc")
        .see("Credited")
        .see("1  Red")
        .see("1 card left");
    host.press("u")
        .see("Took back the correction")
        .see("0  Red");
}

#[test]
fn a_review_takes_back_an_earlier_card_and_keeps_the_later() {
    let folder = folder_with("one\ntwo\nthree\nfour\n");
    let mut host = host(&folder, &["--seconds", "600"]);
    host.see("Pass the screen").press("\r");
    let [foul, fair] = [guess(&mut host), guess(&mut host)];
    host.press("ev").see("Review: Red, score 2");
    host.press("\u{1b}[A\u{1b}[A ")
        .see(&format!("> [ ] {foul}"));
    host.press("\r")
        .see("Pass the screen to Cy")
        .see("3 cards left");
    let game = saved(&folder);
    let won = game.teams()[0]
        .won()
        .iter()
        .map(|&card| game.deck().get(card));
    assert_eq!(Vec::from_iter(won), [Some(fair.as_str())]);
}

#[test]
fn rounds_show_their_names_and_scores() {
    let folder = folder_with("one\n");
    let mut usual = host(&folder, &["--rounds", "3"]);
    usual
        .see("1 of 3: describe")
        .press("\r ")
        .see("2 of 3: one word");
    usual
        .press("\re\r ")
        .see("3 of 3: charades")
        .see("Blue (Cy)  0 + 1 + 0");
    host(&folder, &["--save", "own", "--round-names", "hum, draw"]).see("1 of 2: hum");
}

#[test]
fn a_screen_of_36_by_12_shows_the_card_the_clock_every_key_and_the_scores() {
    let folder = folder_with(
        "the quick brown fox jumps over the lazy dog\n猫猫猫猫猫猫猫猫猫猫猫猫猫猫猫猫猫猫猫猫\n",
    );
    let mut host = small(folder.path(), &["--seconds", "600", "--rounds", "3"]);
    let mut expect = |keys: &str, parts: &[&str]| {
        host.press(keys);
        for part in parts
            .iter()
            .chain(&["1/3: describe", "explains", "q: quit", "Red", "0  Blue"])
        {
            host.see(part);
        }
    };
    expect(
        "",
        &[
            "10:00",
            "enter: start",
            "a: add a player",
            "r: remove this player",
        ],
    );
    expect(
        "\r",
        &[
            ">>",
            "<<",
            "space: guessed",
            "s: skip",
            "p: pause",
            "u: undo",
            "e: end turn",
        ],
    );
    expect("s", &["Skipped", ">>", "<<", "#]"]);
    expect(
        "e",
        &[
            "Pass the screen to Cy",
            "c: credit last card",
            "v: review",
            "u: undo",
        ],
    );
}

#[test]
fn a_small_screen_scrolls_a_long_review_and_packs_many_teams() {
    let words = Vec::from_iter((0..30).map(|number| format!("card {number}.")));
    let folder = folder_with(&words.join("\n"));
    let more = [
        "--team=Gold: A",
        "--team=Pink: B",
        "--team=Grey: C",
        "--seconds=600",
    ];
    let mut host = small(folder.path(), &more);
    host.see("Pass the screen").press("\r");
    let first = guess(&mut host);
    host.press(&" ".repeat(19))
        .press("e")
        .see("20 Red")
        .see("0 Grey");
    host.press("v").see("> [ ]").see("enter: done");
    host.press(&"\u{1b}[A".repeat(25))
        .see(&format!("> [x] {first}"));
}

#[test]
fn the_smallest_screens_still_take_keys() {
    for size in [(3, 2), (7, 3)] {
        let folder = folder_with("猫猫猫\nkite\n");
        let mut host = Host::sized(folder.path(), &["words.txt"], size);
        assert!(host.press("\n evq").wait().success());
        assert_eq!(saved(&folder).teams()[0].score(), 1);
    }
}
