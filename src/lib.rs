//! The README and each page under `docs/`, so that `cargo test` runs their Rust blocks.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
