//! Card files and their language.

mod actions;
mod built_in;
mod custom;
mod errors;
mod files;
#[path = "../common/follow.rs"]
mod follow;
mod generated;
mod selecting;
mod support;
mod version_1;
mod wording;
