//! Combat is held to the rules three ways: by a second implementation, by results worked out from
//! the rules for each card, and by properties of generated boards.
//!
//! `COMBAT_SCALE=100` in the environment tries 100 times as many generated boards.

mod derived;
mod exact;
#[path = "../common/follow.rs"]
mod follow;
mod generate;
#[path = "../common/grammar.rs"]
mod grammar;
#[path = "../common/group.rs"]
mod group;
mod limits;
mod lockstep;
mod mirror;
mod oracle;
mod outcomes;
mod ownership;
mod properties;
mod seeds;
mod setup;
mod vectors;
