//! Why a game could not be set up, and why a command was refused.

use std::ops::RangeInclusive;

use crate::{Phase, PlayerId, TeamId};

/// A deck, a team, a rule or a contest that is outside the [`limits`](crate::limits).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {what} to be {}, found {found}", span(*.low, *.high))]
pub struct SetupError {
    what: String,
    low: u64,
    high: u64,
    found: i128,
}

fn span(low: u64, high: u64) -> String {
    if low == high {
        low.to_string()
    } else {
        format!("{low} to {high}")
    }
}

/// Holds a number to its range. `what` is formatted only on failure.
pub(crate) fn within(
    what: impl std::fmt::Display,
    found: impl TryInto<i128>,
    range: RangeInclusive<u64>,
) -> Result<(), SetupError> {
    let found = found.try_into().unwrap_or(i128::MAX);
    if u64::try_from(found).is_ok_and(|found| range.contains(&found)) {
        return Ok(());
    }
    Err(SetupError {
        what: what.to_string(),
        low: *range.start(),
        high: *range.end(),
        found,
    })
}

/// A command that is not legal now. The game is as it was, and has sent no event.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// The command does not apply in this phase, which is the game's present one.
    #[error("{}", match .0 {
        Phase::Waiting => "no turn is in progress",
        Phase::Running => "a turn is running",
        Phase::Paused => "the turn is paused",
        Phase::Over => "the game is over",
    })]
    WrongPhase(Phase),
    /// The ticket is for another turn or another card, as after a double tap.
    #[error("that card is not the one on show")]
    StaleTicket,
    /// The guess would come after the buzzer.
    #[error("the guess comes after the buzzer")]
    TooLate,
    /// The turn has had all the skips that the rules allow.
    #[error("no skips are left in this turn")]
    NoSkipsLeft,
    /// There is no other card to skip to.
    #[error("the last card cannot be skipped")]
    LastCard,
    /// The game has no such team.
    #[error("there is no team with id {}", .0.index())]
    UnknownTeam(TeamId),
    /// No such player is seated.
    #[error("there is no player with id {}", .0.index())]
    UnknownPlayer(PlayerId),
    /// Nobody else is seated.
    #[error("the last player cannot leave")]
    LastPlayer,
    /// The newcomer's name is blank or too long, or the game is full.
    #[error(transparent)]
    CannotJoin(SetupError),
    /// The history holds no action.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// The ticket is not one of the last turn's, or its card has already been so corrected.
    #[error("the last turn has no such card to correct")]
    NothingToCorrect,
}
