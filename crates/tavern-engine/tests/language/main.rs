//! Card files and their language.
//!
//! `LANGUAGE_SCALE=100` in the environment tries 100 times as many generated card sets.

mod actions;
mod built_in;
mod custom;
mod derived;
mod errors;
mod files;
#[path = "../common/follow.rs"]
mod follow;
mod generated;
mod hostile;
mod selecting;
mod support;
mod version_1;
mod wording;
