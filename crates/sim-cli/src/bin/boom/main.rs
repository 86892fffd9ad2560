//! The `boom` command.

fn main() {}
