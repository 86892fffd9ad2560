//! Seven-slot auto-battler combat.

mod battle;
mod board;
pub mod cards;
pub mod contest;
mod event;
mod keywords;
mod matchup;
mod names;
pub mod notation;
mod odds;
mod optimize;
mod outcome;
mod program;
pub mod replay;
mod rules;
mod tournament;

pub use sim_core::{self, Side};

pub use battle::Battle;
pub use board::{Board, MAX_MINIONS, Minion};
pub use cards::error::CardError;
pub use cards::set::{CardId, CardSet, HeroPowerId};
pub use event::{Event, Fighter, MinionId};
pub use keywords::Keywords;
pub use matchup::{BoardError, Matchup};
pub use odds::{Method, Odds, OddsOptions, Strategy};
pub use optimize::{BestOrder, Objective};
pub use outcome::{BattleTally, Outcome, TallyError, Verdict};
pub use rules::Rules;
pub use tournament::{Standing, Tournament, TournamentError};
