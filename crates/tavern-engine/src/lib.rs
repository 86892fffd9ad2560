//! Seven-slot auto-battler combat: two boards in, the odds out.
//!
//! ```
//! use tavern_engine::{CardSet, Matchup, Method};
//!
//! let text = "
//!     * 3/1 Fiendish Servant
//!     * 2/2 Dire Wolf Alpha
//!     vs
//!     * Fiendish Servant
//!     * Vulgar Homunculus";
//! let odds = Matchup::parse(text, &CardSet::classic())?.odds();
//! println!("{odds}");
//!
//! assert_eq!(odds.method(), Method::Exact);
//! assert!(odds.win().is_impossible());
//! assert_eq!(odds.tie().value(), 0.25);
//! # Ok::<(), tavern_engine::ParseError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read boards from text | [`Matchup::parse`], [`notation`] |
//! | build boards in code | [`CardSet::minion`], [`Board`], [`Matchup::new`] |
//! | get the odds | [`Matchup::odds`], [`OddsOptions`] |
//! | sample inside a bot's own loop | [`sim_core::sample_range`], [`BattleTally`] |
//! | sample one matchup a part at a time | [`LongRun`] |
//! | order a board, or rank several | [`Matchup::optimize`], [`Tournament`] |
//! | score or order a board against several opponents | [`Field`] |
//! | step and animate a battle | [`Battle`], [`Event`] |
//! | see how a battle went | [`replay`] |
//! | ask whether a real fight could have happened | [`check`] |
//! | write and read JSON, with the `serde` feature | `data` |
//! | add or change cards | [`CardSet::load`], [`cards`] |
//! | find what each card is worth | [`balance`] |
//! | answer the programming contest | [`contest`] |
//!
//! The default `threads` feature samples on all cores. Without it the crate uses no thread, clock or
//! file, and gives the same results.

pub mod balance;
mod battle;
mod board;
mod card_search;
pub mod cards;
pub mod check;
mod compile;
pub mod contest;
#[cfg(feature = "serde")]
pub mod data;
mod event;
mod field;
mod html;
mod ir;
mod keywords;
mod limit;
mod matchup;
mod minion;
mod names;
pub mod notation;
mod odds;
mod openings;
mod optimize;
mod outcome;
mod reachable;
pub mod replay;
mod rules;
mod tournament;

pub use sim_core::text::ParseError;
pub use sim_core::{self, Side};

pub use battle::Battle;
pub use board::{Board, MAX_MINIONS, Passive};
pub use card_search::CardSearch;
pub use cards::error::CardError;
pub use cards::set::{CardId, CardSet, HeroPowerId};
pub use event::{Event, Fighter, MinionId};
pub use field::{Field, FieldError};
pub use keywords::Keywords;
pub use limit::Limit;
pub use matchup::{BoardError, Matchup};
pub use minion::Minion;
pub use odds::{Method, Odds, OddsOptions, Strategy};
pub use openings::LongRun;
pub use optimize::{BestOrder, Objective};
pub use outcome::{BattleTally, Outcome, TallyError, Verdict};
pub use rules::Rules;
pub use tournament::{Standing, Tournament, TournamentError};
