//! Seven-slot auto-battler combat.

mod battle;
mod board;
pub mod cards;
mod event;
mod keywords;
mod matchup;
mod names;
pub mod notation;
mod outcome;
mod program;
mod rules;

pub use sim_core::{self, Side};

pub use battle::Battle;
pub use board::{Board, MAX_MINIONS, Minion};
pub use cards::error::CardError;
pub use cards::set::{CardId, CardSet, HeroPowerId};
pub use event::{Event, Fighter, MinionId};
pub use keywords::Keywords;
pub use matchup::{BoardError, Matchup};
pub use outcome::{BattleTally, Outcome, Verdict};
pub use rules::Rules;
