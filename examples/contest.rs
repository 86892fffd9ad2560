//! The contest.

fn main() {}
