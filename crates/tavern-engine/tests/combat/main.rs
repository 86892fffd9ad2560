//! Combat is held to the rules three ways: by a second implementation, by results worked out from
//! the rules for each card, and by properties of generated boards.
//!
//! `COMBAT_SCALE=100` in the environment tries 100 times as many generated boards.

mod derived;
mod exact;
#[path = "../common/follow.rs"]
mod follow;
mod generate;
mod limits;
mod lockstep;
mod oracle;
mod outcomes;
mod ownership;
mod properties;
mod seeds;
mod setup;
mod vectors;
