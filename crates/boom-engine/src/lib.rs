//! Boom, the word game: teams take turns to explain cards against the clock.
//!
//! Referee a game. It reads no clock, so you tell it how much time has passed:
//!
//! ```
//! use boom_engine::{Command, Deck, Game, Lineup, Rules};
//!
//! let deck = Deck::new(["kite", "traffic jam", "echo"])?;
//! let teams = [Lineup::new("Red", ["Ann", "Bo"]), Lineup::new("Blue", ["Cy", "Di", "Ed"])];
//! let mut game = Game::new(deck, teams, Rules::new().with_turn_ms(30_000))?;
//! let mut events = Vec::new();
//!
//! game.apply(Command::StartTurn, &mut events)?;
//! let ann = game.teams()[0].players()[0].id();
//! let view = game.view(ann);
//! assert_eq!(view.word(), Some("kite"));
//!
//! let guess = Command::Guess(view.ticket().expect("Ann is explaining"));
//! game.apply(Command::Tick(4_200), &mut events)?;
//! game.apply(guess.clone(), &mut events)?;
//! assert!(game.apply(guess, &mut events).is_err(), "a double tap is refused");
//!
//! assert_eq!(game.next_deadline_ms(), Some(25_800));
//! assert_eq!(Game::load(&game.save())?, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | run a game for people | [`Game`], [`Command`], [`Event`] |
//! | set it up | [`Deck`], [`Lineup`], [`Rules`] |
//! | read a word list, with warnings | [`ListReader`] |
//! | show each player only what they may see | [`Game::view`] |
//! | take back a wrong tap | [`Undoable`] |
//! | correct a turn after the buzzer | [`Review`] |
//! | stop and go on later | [`Game::save`], [`Game::load`] |
//! | play by the contest's skill model | [`Contest`] |
//! | ask whether teams are fair, and how long a game takes | [`Fairness`] |
//!
//! # Features
//!
//! - `threads` (default): sampling on all cores. Without it the crate uses no thread, clock or
//!   file, and gives the same results.

mod command;
mod contest;
mod deck;
mod error;
mod event;
mod game;
mod ids;
pub mod limits;
mod list;
mod rules;
mod save;
mod scores;
mod team;
mod text;
mod undo;
mod view;

pub use sim_core;
#[doc(no_inline)]
pub use sim_core::text::{ParseError, Warning};

pub use command::{Command, Ticket};
pub use contest::{
    Answer, Contest, Fairness, Outcome, ShuffleScratch, ShuffleState, Shuffled, Skill, Spread,
};
pub use deck::Deck;
pub use error::{CommandError, SetupError};
pub use event::{Event, TurnEnd};
pub use game::{Game, Phase, Review};
pub use ids::{CardId, PlayerId, TeamId};
pub use list::{ListFormat, ListReader};
pub use rules::Rules;
pub use team::{Lineup, Player, Team};
pub use undo::Undoable;
pub use view::{TeamView, View};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
