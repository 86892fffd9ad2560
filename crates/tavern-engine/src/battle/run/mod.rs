//! Running abilities: finding those that answer a trigger, their targets and amounts, and the one
//! interpreter of their operations.

mod answer;
mod context;
mod custom;
mod defer;
mod dispatch;
mod fight;
mod guards;
mod interpret;
mod read;
mod select;

pub(super) use context::Context;
pub use custom::ActionContext;
pub(super) use dispatch::Listeners;
pub(crate) use fight::{Fight, Scratch};
pub(super) use read::{Candidate, Reader};
pub(super) use select::Prepared;
