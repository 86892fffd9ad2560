//! The `tavern` command.

fn main() {}
