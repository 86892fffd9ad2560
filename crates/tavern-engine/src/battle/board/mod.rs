//! The boards in memory: rows, masks, slots and units. Nothing here knows of abilities.

pub(super) mod mask;
mod row;
mod selection;
mod slot;
mod unit;

pub(super) use row::{Fallen, Order, Row};
pub(super) use selection::{Found, Members, Named, Selection};
pub(super) use slot::{BySlot, Slot, Slots, Who};
pub(super) use unit::Hit;
