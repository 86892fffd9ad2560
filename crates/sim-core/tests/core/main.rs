//! The public API, on games small enough to work out by hand.

mod budgets;
mod chance;
mod conformance;
mod cycles;
mod estimates;
mod exact;
mod games;
mod parts;
mod sampling;
