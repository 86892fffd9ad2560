//! What holds for every subcommand.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::{FORK, TAVERN, stderr, stdout};

const BOARDS: &str = "* Kaboom Bot\n* Rat Pack\n====\n* Harvest Golem\n* Mecharoo\n====\n\
    * Imp Gang Boss\n* Mal’Ganis\n";
const JOBS: [(&str, &str); 4] = [
    ("contest", "1\n3 0 0 3\n2 0 2\n"),
    ("odds", FORK),
    ("optimize", FORK),
    ("tournament", BOARDS),
];

#[test]
fn the_thread_count_never_changes_the_output() {
    let matchup = "* Kaboom Bot\n* Rat Pack\n* Mecharoo\nvs\n* Harvest Golem\n* 4/4 Alleycat\n";
    for (args, input) in [
        ("odds --example", ""),
        ("odds --precision 0.01", matchup),
        ("optimize", matchup),
        ("optimize --battles 3000", matchup),
        ("tournament", BOARDS),
        ("tournament --battles 3000", BOARDS),
    ] {
        let [one, two, eight] =
            [1, 2, 8].map(|n| stdout(&format!("{args} --json --threads {n}"), input));
        assert_eq!([&two, &eight], [&one, &one], "{args}");
    }
}

#[test]
fn utf16_with_windows_line_ends_reads_the_same() {
    for (command, input) in JOBS {
        let text = format!("\u{feff}{}", input.replace('\n', "\r\n"));
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let encoded = Vec::from_iter(text.encode_utf16().flat_map(bytes));
            assert_eq!(stdout(command, encoded), stdout(command, input));
        }
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let more = [("odds --json", FORK), ("tournament --csv", BOARDS)];
    for (args, input) in JOBS.into_iter().chain(more) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = Command::new(TAVERN)
            .args(args.split(' '))
            .stdin(Stdio::piped())
            .stdout(writer)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{args}: {output:?}"
        );
    }
}

#[test]
fn bad_input_exits_with_1() {
    for (command, _) in JOBS {
        assert!(stderr(command, "", 1).contains("expected"));
        assert!(stderr(command, "\n* Kabom Bot\n", 1).contains("<stdin>:2:"));
        assert!(stderr(&format!("{command} no-such-file"), "", 1).contains("no-such-file"));
    }
}

#[test]
fn bad_usage_exits_with_2_before_any_input_is_read() {
    for (flags, complaint) in [
        ("--battles 0", "--battles"),
        ("--threads 0", "threads"),
        ("--threads 100000", "threads"),
        ("--precision 0", "above 0"),
        ("--precision -0.1", "above 0"),
        ("--precision nan", "above 0"),
        ("--precision inf", "above 0"),
        ("--precision fine", "--precision"),
        ("--precision 1e-9", "at least 0.00001"),
        ("--time 0", "above 0"),
        ("--time -1", "above 0"),
        ("--time 1e99", "seconds"),
        ("--exact --battles 5", "cannot be used"),
        ("--exact --precision 0.1", "cannot be used"),
        ("--exact --time 1", "cannot be used"),
        ("--battles 5 --precision 0.1", "cannot be used"),
        ("--battles 5 --time 1", "cannot be used"),
        ("--battles 5 --max-states 5", "cannot be used"),
        ("--max-states 5", "--exact"),
        ("--exact --max-states 0", "--max-states"),
        ("--rules chess", "battlegrounds"),
    ] {
        for command in ["odds", "optimize", "tournament"] {
            let error = stderr(&format!("{command} no-such-file {flags}"), "", 2);
            assert!(error.contains(complaint), "{flags}: {error}");
        }
    }
    for args in [
        "odds --example file",
        "contest --example file",
        "tournament --csv --json",
    ] {
        assert!(stderr(args, "", 2).contains("cannot be used"));
    }
}
