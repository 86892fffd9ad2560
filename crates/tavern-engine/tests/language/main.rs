//! Card files and their language.

mod built_in;
mod support;
mod wording;
