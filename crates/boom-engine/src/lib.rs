//! The word game Boom.
