//! The public API, on games small enough to work out by hand.

mod chance;
mod conformance;
mod exact;
mod games;
mod parts;
mod sampling;
