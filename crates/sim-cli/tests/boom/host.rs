//! Live games, played with keys.

use std::fs;

use boom_engine::{Game, Phase};
use tempfile::TempDir;

use crate::pty::Host;

const TEAMS: [&str; 4] = ["--team", "Red: Ann, Bo", "--team", "Blue: Cy"];

pub(crate) fn folder_with(words: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("words.txt"), words).unwrap();
    folder
}

pub(crate) fn host(folder: &TempDir, options: &[&str]) -> Host {
    Host::start(
        folder.path(),
        &[&["words.txt"], &TEAMS[..], options].concat(),
    )
}

pub(crate) fn saved(folder: &TempDir) -> Game {
    Game::load(&fs::read_to_string(folder.path().join("boom-save.json")).unwrap()).unwrap()
}

/// Guesses the card on show, and returns it.
pub(crate) fn guess(host: &mut Host) -> String {
    let word = host.word();
    host.press(" ").see(&format!("Guessed: {word}"));
    word
}

#[test]
fn a_game_is_played_to_its_end() {
    let folder = folder_with("traffic jam\r\n\r\nдом\r\n猫\r\n");
    let mut host = host(
        &folder,
        &["--seconds", "600", "--skips", "1", "--handicap", "blue=60"],
    );
    host.see("Pass the screen to Ann").see("q: quit");
    assert!(!host.is_restored() && !host.screen().contains(">>"));

    let skipped = host.press("\r").word();
    host.press("s")
        .see("Skipped.")
        .press("s")
        .see("no skips are left");
    let mut words = vec![guess(&mut host)];
    assert_ne!(words[0], skipped);
    host.press("e")
        .see("Blue: Cy explains")
        .see("11:00")
        .see("Pass the screen to Cy");
    host.press("\r");
    words.extend([guess(&mut host), guess(&mut host)]);
    words.sort();
    assert_eq!(words, ["traffic jam", "дом", "猫"]);

    host.see("Game over.").press("q");
    assert!(host.wait().success() && host.is_restored());
    assert_eq!(
        host.screen().trim_end(),
        "   2  Blue (Cy)\n   1  Red (Ann, Bo)\nBlue wins."
    );
    assert_eq!(saved(&folder).phase(), Phase::Over);
}

#[test]
fn a_game_killed_in_mid_turn_resumes_with_no_guess_lost() {
    let folder = folder_with("one\ntwo\nthree\nfour\n");
    let mut first = host(&folder, &["--seconds", "600"]);
    first.see("Pass the screen").press("\r");
    let guessed = [guess(&mut first), guess(&mut first)];
    let on_show = first.word();
    assert!(!first.see("9:5").signal("KILL").wait().success());

    let game = saved(&folder);
    let red = &game.teams()[0];
    let won = red.won().iter().map(|&card| game.deck().get(card).unwrap());
    assert_eq!(Vec::from_iter(won), guessed);
    assert!(game.phase() == Phase::Running && red.time_left_ms() <= 599_000);

    let mut second = Host::start(folder.path(), &[]);
    second
        .see("Resumed")
        .see("Paused.")
        .see("2 cards left")
        .see("2  Red");
    assert_eq!(saved(&folder).teams()[0].time_left_ms(), red.time_left_ms());
    second.press("\r");
    assert_eq!(guess(&mut second), on_show);
    guess(&mut second);
    assert!(second.see("Red wins.").press("q").wait().success());
    assert_eq!(saved(&folder).teams()[0].score(), 4);
}

#[test]
fn the_countdown_runs_to_the_buzzer_by_itself() {
    let folder = folder_with("one\ntwo\n");
    let mut host = host(&folder, &["--seconds", "1"]);
    host.see("0:01").press("\r").see("BOOM!").see("Cy explains");
    // A late tap neither scores nor starts the next turn.
    assert!(host.press(" q").wait().success());
    let game = saved(&folder);
    assert_eq!(
        (game.turn(), game.elapsed_ms(), game.remaining().len()),
        (1, 1000, 2)
    );
}

#[test]
fn undo_takes_back_a_guess_and_holds_the_timer() {
    let folder = folder_with("only\n");
    let mut host = host(&folder, &["--seconds", "600"]);
    guess(host.see("Pass the screen").press("\r"));
    host.see("Game over.")
        .press("u")
        .see("Took back the guess")
        .see("Paused.");
    assert_eq!(saved(&folder).teams()[0].score(), 0);
    assert_eq!(host.press("p").word(), "only");
}

#[test]
fn players_join_and_leave_between_turns() {
    let folder = folder_with("one\n");
    let mut host = host(&folder, &[]);
    host.see("Pass the screen")
        .press("aЮля qx\u{7f}\r")
        .see("Red (Ann, Bo, Юля q)");
    host.press("r").see("Red (Bo, Юля q)").see("Bo explains");
}

#[test]
fn a_card_cannot_give_the_terminal_orders() {
    let folder = folder_with("\u{1b}[?1049lkite\n");
    let mut host = host(&folder, &[]);
    assert_eq!(
        host.see("Pass the screen").press("\r").word(),
        "\\u{1b}[?1049lkite"
    );
}

#[test]
fn the_terminal_is_restored_and_the_turn_held_however_the_host_is_stopped() {
    for stop in ["q", "\u{3}", "INT", "TERM", "HUP", "QUIT"] {
        let folder = tempfile::tempdir().unwrap();
        let mut host = Host::start(folder.path(), &["--seconds", "600"]);
        host.see("40 cards left").press("\r").word();
        if stop.len() == 1 {
            host.press(stop);
        } else {
            host.signal(stop);
        }
        assert!(host.wait().success() && host.is_restored(), "{stop:?}");
        assert_eq!(saved(&folder).phase(), Phase::Paused);
    }
}

#[test]
fn the_terminal_is_restored_when_saving_fails() {
    let folder = folder_with("one\n");
    fs::create_dir(folder.path().join("saves")).unwrap();
    let mut host = host(&folder, &["--save", "saves/game.json"]);
    host.see("Pass the screen");
    fs::remove_dir_all(folder.path().join("saves")).unwrap();
    assert_eq!(host.press("\r").wait().exit_code(), 1);
    assert!(host.is_restored() && host.screen().contains("cannot write saves/game.json"));
}

#[test]
fn keys_come_from_the_terminal_when_the_words_come_from_a_pipe() {
    let folder = folder_with("kite\n");
    let mut host = Host::script(folder.path(), "cat words.txt | \"$boom\" host -");
    assert_eq!(host.see("Pass the screen").press("\r").word(), "kite");
    assert!(host.press("q").wait().success());
}

/// On macOS only this feature lets the test above pass, and no other system can show its lack.
#[test]
fn crossterm_is_built_to_read_dev_tty() {
    let manifest = include_str!("../../Cargo.toml");
    let line = manifest.lines().find(|line| line.starts_with("crossterm"));
    assert!(line.unwrap().contains("use-dev-tty"));
}
