//! What the `tavern` and `boom` commands share: reading files, reporting errors, showing progress.
//!
//! This library is internal to those two binaries. It is not public API, and may change in any
//! release.
#![doc(hidden)]

mod failure;
mod files;
mod progress;
mod snippet;
mod source;

pub use failure::{Failure, run, use_colour};
pub use files::{LockedFile, write_atomically};
pub use progress::ProgressBar;
pub use source::Source;
