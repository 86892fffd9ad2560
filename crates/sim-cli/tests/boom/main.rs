//! The `boom` command, run as a user runs it.

mod batch;
#[cfg(unix)]
mod host;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod saves;
#[cfg(unix)]
mod table;

const BOOM: &str = env!("CARGO_BIN_EXE_boom");
