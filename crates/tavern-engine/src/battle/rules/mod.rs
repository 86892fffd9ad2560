//! The rules of combat, a file for each topic. Each rule is one function.

mod attack;
mod aura;
mod counters;
mod damage;
mod death;
mod exchange;
mod forms;
mod modifiers;
mod start;
mod stats;
mod store;
mod summon;
mod turn;
mod upkeep;
