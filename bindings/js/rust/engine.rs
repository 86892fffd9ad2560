//! The WebAssembly half of the npm package. `src/` checks every argument before it gets here, and
//! results and faults go back as JSON.
//!
//! Nothing here may call the engine's generic battle code, since that would put a second copy of
//! it in the download.

#![cfg_attr(
    not(target_family = "wasm"),
    allow(dead_code, reason = "only WebAssembly has the exports")
)]
#![allow(unreachable_pub, reason = "wasm-bindgen exports only `pub` methods")]

mod cards;
mod combat;
mod fault;
mod list;
mod matchup;
mod options;

use serde::Serialize;
use tavern_live::NamedSet;

use crate::fault::Fault;

fn named_set(name: Option<String>) -> Result<NamedSet, Fault> {
    name.map_or_else(
        || Ok(NamedSet::default()),
        |name| NamedSet::named(&name).map_err(Fault::of_rules),
    )
}

fn to_json(value: &impl Serialize) -> Result<String, Fault> {
    serde_json::to_string(value).map_err(Fault::new)
}
