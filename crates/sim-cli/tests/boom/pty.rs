//! `boom host` on a real pseudo-terminal, with an emulator to read its screen.

use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Host {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    modes_before: String,
}

impl Host {
    pub(crate) fn start(folder: &Path, args: &[&str]) -> Self {
        Self::sized(folder, args, (80, 24))
    }

    /// On a terminal of this many columns and rows.
    pub(crate) fn sized(folder: &Path, args: &[&str], size: (u16, u16)) -> Self {
        let mut command = CommandBuilder::new(crate::BOOM);
        command.arg("host");
        command.args(args);
        Self::spawn(folder, command, size)
    }

    /// Runs a shell script that calls `$boom`.
    pub(crate) fn script(folder: &Path, script: &str) -> Self {
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", script]);
        command.env("boom", crate::BOOM);
        Self::spawn(folder, command, (80, 24))
    }

    fn spawn(folder: &Path, mut command: CommandBuilder, (cols, rows): (u16, u16)) -> Self {
        let size = PtySize {
            rows,
            cols,
            ..PtySize::default()
        };
        let pair = native_pty_system().openpty(size).unwrap();
        let modes_before = modes(&*pair.master);
        command.cwd(folder);
        let child = pair.slave.spawn_command(command).unwrap();

        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        Self {
            child,
            keys: pair.master.take_writer().unwrap(),
            master: pair.master,
            output,
            emulator: vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
            modes_before,
        }
    }

    pub(crate) fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Takes in more output, or returns false if it has ended.
    fn read(&mut self, deadline: Instant) -> bool {
        let bytes = self
            .output
            .recv_timeout(deadline.saturating_duration_since(Instant::now()));
        assert!(
            Instant::now() < deadline,
            "stuck on this screen:\n{}",
            self.screen()
        );
        bytes.map(|bytes| self.emulator.process(&bytes)).is_ok()
    }

    /// Waits until the screen holds `text`.
    pub(crate) fn see(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !self.screen().contains(text) {
            assert!(self.read(deadline), "no {text:?} in:\n{}", self.screen());
        }
        self
    }

    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// The card on show.
    pub(crate) fn word(&mut self) -> String {
        let screen = self.see(" <<").screen();
        let (_, rest) = screen.split_once(">> ").unwrap();
        rest.split_once(" <<").unwrap().0.to_owned()
    }

    pub(crate) fn signal(&mut self, name: &str) -> &mut Self {
        let script = format!("kill -s {name} {}", self.child.process_id().unwrap());
        assert!(
            Command::new("sh")
                .args(["-c", &script])
                .status()
                .unwrap()
                .success()
        );
        self
    }

    pub(crate) fn wait(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) {}
        self.child.wait().unwrap()
    }

    /// Whether the terminal has its old modes, its main screen and its cursor.
    pub(crate) fn is_restored(&self) -> bool {
        let screen = self.emulator.screen();
        let same_modes = modes(&*self.master) == self.modes_before;
        same_modes && !screen.alternate_screen() && !screen.hide_cursor()
    }
}

fn modes(terminal: &dyn MasterPty) -> String {
    format!("{:?}", terminal.get_termios().unwrap())
}

impl Drop for Host {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
        }
    }
}
