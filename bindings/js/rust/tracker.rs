//! The smaller module behind `tavern-engine/firestone`, with only what `simulateBattle` needs.

#![allow(unreachable_pub, reason = "wasm-bindgen exports only `pub` methods")]
#![allow(dead_code, reason = "the whole engine's module uses the rest")]

mod cards;
mod combat;
mod fault;

use tavern_live::{LiveSet, NamedSet};

use crate::fault::Fault;

/// This module holds no other sets than the live ones.
fn named_set(name: Option<String>) -> Result<NamedSet, Fault> {
    let name = name.unwrap_or_default();
    let live = LiveSet::named(&name).ok_or_else(|| Fault::not_live(&name))?;
    Ok(live.into())
}
