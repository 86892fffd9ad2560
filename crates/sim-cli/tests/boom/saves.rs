//! No game is lost: second hosts, `--new`, links and other programs.

use std::fs;
use std::os::unix::fs::symlink;

use boom_engine::Game;
use tempfile::TempDir;

use crate::host::{folder_with, guess, host, saved};
use crate::pty::Host;

const WORDS: &str = "one\ntwo\nthree\nfour\n";

/// A host in whose game Red has just scored.
fn scoring(folder: &TempDir, options: &[&str]) -> Host {
    let mut host = host(folder, options);
    guess(host.see("Pass the screen").press("\r"));
    host
}

fn red_score(folder: &TempDir, file: &str) -> i64 {
    let text = fs::read_to_string(folder.path().join(file)).unwrap();
    Game::load(&text).unwrap().teams()[0].score()
}

fn files(folder: &TempDir) -> usize {
    fs::read_dir(folder.path()).unwrap().count()
}

#[test]
fn a_second_host_is_refused_under_any_name_of_the_save() {
    let folder = folder_with(WORDS);
    symlink("boom-save.json", folder.path().join("link")).unwrap();
    let mut first = scoring(&folder, &["--seconds", "600"]);
    for options in [&[][..], &["--new"], &["--save", "link"]] {
        let mut second = host(&folder, options);
        assert_eq!(second.see("another `boom host`").wait().exit_code(), 1);
    }
    guess(&mut first);
    assert!(first.press("q").wait().success());
    assert_eq!((saved(&folder).teams()[0].score(), files(&folder)), (2, 3));
}

#[test]
fn a_killed_host_leaves_no_lock() {
    let folder = folder_with(WORDS);
    scoring(&folder, &[]).signal("KILL").wait();
    let mut second = host(&folder, &[]);
    assert!(second.see("Resumed").press("q").wait().success());
    assert_eq!((saved(&folder).teams()[0].score(), files(&folder)), (1, 2));
}

#[test]
fn new_keeps_each_unfinished_game_that_it_replaces() {
    let folder = folder_with(WORDS);
    scoring(&folder, &["--new"]).press("q").wait();
    let mut second = scoring(&folder, &["--new"]);
    guess(&mut second);
    second
        .press("q")
        .see("boom host --save boom-save.1.json")
        .wait();
    host(&folder, &["--new"]).see("kept in boom-save.2.json");
    let files = ["boom-save.1.json", "boom-save.2.json", "boom-save.json"];
    assert_eq!(files.map(|file| red_score(&folder, file)), [1, 2, 0]);
}

#[test]
fn the_command_that_is_advised_on_quitting_resumes_the_game() {
    let folder = folder_with(WORDS);
    let mut first = scoring(&folder, &["--new", "--save", "Ann's game"]);
    first.press("q").wait();
    let screen = first.screen();
    let (_, arguments) = screen.split_once("run: boom").unwrap();
    Host::script(folder.path(), &format!("exec \"$boom\" {arguments}"))
        .see("Resumed")
        .see("1  Red");
}

#[test]
fn a_save_goes_through_a_link_whose_target_is_yet_to_be_made() {
    let folder = folder_with(WORDS);
    symlink("real.json", folder.path().join("link")).unwrap();
    scoring(&folder, &["--save", "link"]).press("q").wait();
    assert!(folder.path().join("link").is_symlink());
    assert_eq!(red_score(&folder, "real.json"), 1);
}

#[test]
fn a_file_that_another_program_puts_in_the_saves_place_is_left_alone() {
    let folder = folder_with(WORDS);
    let mut host = scoring(&folder, &[]);
    host.press("p").see("Paused");
    let save = folder.path().join("boom-save.json");
    fs::rename(folder.path().join("words.txt"), &save).unwrap();
    assert_eq!(host.press("p").see("another program").wait().exit_code(), 1);
    assert_eq!(fs::read_to_string(save).unwrap(), WORDS);
    assert_eq!(red_score(&folder, "boom-save.1.json"), 1);
}
