//! The JSON that several subcommands share.

use std::io::Write;

use serde::Serialize;
use sim_cli::Failure;

pub(crate) fn write_line(out: &mut dyn Write, value: &impl Serialize) -> Result<(), Failure> {
    serde_json::to_writer(&mut *out, value)?;
    Ok(writeln!(out)?)
}
