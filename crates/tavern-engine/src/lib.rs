//! Seven-slot auto-battler combat.
