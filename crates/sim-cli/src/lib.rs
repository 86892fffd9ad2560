//! What the `tavern` and `boom` commands share.
