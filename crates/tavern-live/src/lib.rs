#![doc = include_str!("../README.md")]

mod entities;
mod files;
mod firestone;
mod input;
mod lobby;
mod named;
mod set;
mod support;

pub use firestone::{Combat, ReadError};
pub use input::{Entry, Format, Input};
pub use named::{NamedSet, UnknownSet};
pub use set::LiveSet;
pub use support::{Status, Unsupported};
pub use tavern_engine;
