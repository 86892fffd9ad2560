//! What a game is told.

use serde::{Deserialize, Serialize};

use crate::{CardId, PlayerId, TeamId};

/// A card as it is shown in one turn. A guess or a skip hands it back, so that one which comes
/// twice or late cannot fall on the next card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ticket {
    turn: u64,
    card: CardId,
}

impl Ticket {
    /// The ticket for `card` in turn number `turn`.
    #[inline]
    pub const fn new(turn: u64, card: CardId) -> Self {
        Self { turn, card }
    }

    /// The turn, counted from 1 over the whole game.
    #[inline]
    pub const fn turn(self) -> u64 {
        self.turn
    }

    /// The card.
    #[inline]
    pub const fn card(self) -> CardId {
        self.card
    }
}

/// Something for [`Game::apply`](crate::Game::apply) to do.
///
/// As JSON, commands look like `"start_turn"`, `{"tick": 250}` and
/// `{"guess": {"turn": 3, "card": 17}}`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Starts the next team's timer, and shows the top card.
    StartTurn,
    /// This many milliseconds pass, or fewer if the turn ends first. It is always legal, and does
    /// nothing unless a turn is running.
    Tick(u64),
    /// The team wins the card on show.
    Guess(Ticket),
    /// This many milliseconds pass, and the team then wins the card on show. It differs from a
    /// tick and a guess in one way: a guess at the very moment of the buzzer counts.
    GuessAfter(Ticket, u64),
    /// The card on show goes to the bottom, at the cost that the rules set.
    Skip(Ticket),
    /// Stops the timer, and hides the card.
    Pause,
    /// Starts the timer again.
    Resume,
    /// Ends a running or paused turn early, as after a foul. The card on show goes to the bottom.
    EndTurn,
    /// Between turns, seats a player of this name after a team's last.
    Join(TeamId, String),
    /// Between turns, takes a player out. A team that is left with nobody keeps its score.
    Leave(PlayerId),
    /// After a turn, counts a card of its [`Review`](crate::Review) that does not count now, such as
    /// the one that was guessed as the buzzer went. If it is the last card, the round ends.
    Credit(Ticket),
    /// After a turn, takes back a card of its [`Review`](crate::Review), as for a foul. The card goes
    /// to the bottom. If its round has ended, the team only loses the point.
    TakeBack(Ticket),
}

impl Command {
    /// Whether this is a player's action, which [`Undoable::undo`](crate::Undoable::undo) takes
    /// back. Ticks, pauses and resumes only run the clock, and are not.
    pub fn is_action(&self) -> bool {
        !matches!(self, Self::Tick(_) | Self::Pause | Self::Resume)
    }
}
