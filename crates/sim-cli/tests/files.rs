//! Where `tavern replay --html` puts its page, and what it leaves alone.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const BOARDS: &str = "* Alleycat\nvs\n* Alleycat\n";

/// A folder with `in.txt`, in which to run shell commands.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("in.txt", BOARDS);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names = Vec::from_iter(names);
        names.sort();
        names
    }

    /// The exit status, standard output and standard error of a script that calls `$tavern`.
    fn run(&self, script: &str) -> (i32, String, String) {
        let output = Command::new("sh")
            .args(["-c", script])
            .env("tavern", env!("CARGO_BIN_EXE_tavern"))
            .current_dir(self.0.path())
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().unwrap_or(-1);
        (status, text(output.stdout), text(output.stderr))
    }

    #[track_caller]
    fn html(&self, rest: &str) -> String {
        let (status, output, error) = self.run(&format!("\"$tavern\" replay in.txt --html {rest}"));
        assert_eq!(status, 0, "{error}");
        output
    }

    #[track_caller]
    fn refusal(&self, rest: &str) -> String {
        let (status, _, error) = self.run(&format!("\"$tavern\" replay in.txt --html {rest}"));
        assert_eq!(status, 1, "{error}");
        error
    }
}

#[test]
fn a_file_is_replaced_and_keeps_its_permissions() {
    let folder = Folder::new();
    folder.write("out", &"longer than a page ".repeat(100_000));
    fs::set_permissions(folder.path("out"), fs::Permissions::from_mode(0o640)).unwrap();
    folder.html("out");
    assert_eq!(folder.read("out"), folder.html("-"));
    let permissions = fs::metadata(folder.path("out")).unwrap().permissions();
    assert_eq!(permissions.mode() & 0o777, 0o640);
    assert_eq!(folder.names(), ["in.txt", "out"]);
}

#[test]
fn a_stream_that_appends_to_a_log_keeps_the_log() {
    let folder = Folder::new();
    let page = folder.html("-");
    symlink("/dev/stdout", folder.path("link")).unwrap();
    for rest in [
        "/dev/stdout >> app.log",
        "/dev/stderr 2>> app.log",
        "/dev/fd/3 3>> app.log",
        "link >> app.log",
        "app.log >> app.log",
    ] {
        folder.write("app.log", "earlier\n");
        folder.html(rest);
        let log = folder.read("app.log");
        assert!(log.starts_with(&format!("earlier\n{page}")), "{rest}");
    }
}

#[test]
fn the_page_takes_its_turn_in_a_shared_stream() {
    let folder = Folder::new();
    folder.run("{ echo one; \"$tavern\" replay in.txt --html /dev/stdout; echo two; } > out");
    let (out, page) = (folder.read("out"), folder.html("-"));
    assert!(out.starts_with(&format!("one\n{page}")) && out.ends_with("two\n"));
}

#[test]
fn the_file_on_standard_input_is_not_replaced() {
    let folder = Folder::new();
    symlink("in.txt", folder.path("link")).unwrap();
    for page in ["in.txt", "./link", "/dev/stdin", "/dev/stdout >> in.txt"] {
        let (status, _, error) = folder.run(&format!("\"$tavern\" replay --html {page} < in.txt"));
        assert!(status == 2 && error.contains("the input"), "{error}");
        assert_eq!(folder.read("in.txt"), BOARDS);
    }
    let (status, ..) = folder.run("cat in.txt | \"$tavern\" replay --html /dev/stdin");
    assert_eq!(status, 2);
}

#[test]
fn links_are_followed_whether_or_not_their_target_exists() {
    let folder = Folder::new();
    fs::create_dir(folder.path("site")).unwrap();
    symlink("site/latest", folder.path("link")).unwrap();
    symlink("page.html", folder.path("site/latest")).unwrap();
    for _ in 0..2 {
        folder.html("link");
        assert!(folder.path("link").is_symlink() && folder.path("site/latest").is_symlink());
        assert_eq!(folder.read("site/page.html"), folder.html("-"));
        folder.write("site/page.html", "old");
    }
}

#[test]
fn a_link_that_leads_nowhere_is_an_error_and_stays() {
    let folder = Folder::new();
    symlink("loop", folder.path("loop")).unwrap();
    symlink("no/folder.html", folder.path("lost")).unwrap();
    for link in ["loop", "lost"] {
        assert!(
            folder
                .refusal(link)
                .contains(&format!("cannot write {link}"))
        );
        assert!(folder.path(link).is_symlink());
    }
}

#[test]
fn pipes_and_devices_are_written_to_directly() {
    let folder = Folder::new();
    let page = folder.html("-");
    assert!(folder.html("/dev/stdout").starts_with(&page));
    folder.html("/dev/null < /dev/null");
    folder.run("mkfifo pipe; cat pipe > copy & \"$tavern\" replay in.txt --html pipe; wait");
    assert_eq!(folder.read("copy"), page);
    let pipe = fs::metadata(folder.path("pipe")).unwrap();
    assert!(pipe.file_type().is_fifo());
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = Folder::new();
    folder.write("out", "precious");
    fs::set_permissions(folder.path("out"), fs::Permissions::from_mode(0o444)).unwrap();
    assert!(folder.refusal("out").contains("cannot write out"));
    assert_eq!(folder.read("out"), "precious");
}

#[test]
fn a_command_killed_as_it_writes_spoils_nothing_and_the_next_tidies_up() {
    let folder = Folder::new();
    folder.write("out", "old");
    folder.write(".out.backup", "the user's own");
    // Writing past this limit on a file's size kills the command.
    folder.run("ulimit -c 0; ulimit -f 1; exec \"$tavern\" replay in.txt --html out");
    assert_eq!(
        (folder.read("out"), folder.names().len()),
        ("old".into(), 4)
    );
    folder.html("out");
    assert_eq!(folder.names(), [".out.backup", "in.txt", "out"]);
}
