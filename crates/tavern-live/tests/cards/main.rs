//! What each live entity does in combat, held against Firestone's odds and against battles that
//! were worked out by hand.

mod cases;
mod removal;
mod vectors;
