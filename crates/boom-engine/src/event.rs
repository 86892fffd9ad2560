//! What a game reports.

use serde::{Deserialize, Serialize};

use crate::{CardId, PlayerId, TeamId, Ticket};

/// Something that has happened in a game.
///
/// Events name cards that most players must not see yet: send a player a [`View`](crate::View).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Event {
    /// Turn number `turn` began for `team`, with `time_ms` on its timer.
    #[non_exhaustive]
    TurnStarted {
        turn: u64,
        team: TeamId,
        explainer: PlayerId,
        time_ms: u64,
    },
    /// The explainer was shown a card.
    #[non_exhaustive]
    CardShown { ticket: Ticket },
    /// The team won the card.
    #[non_exhaustive]
    Guessed { team: TeamId, card: CardId },
    /// The team skipped the card, which went to the bottom.
    #[non_exhaustive]
    Skipped { team: TeamId, card: CardId },
    /// The card was on show as the turn ended, and went to the bottom.
    #[non_exhaustive]
    CardReturned { card: CardId },
    /// The team's timer came down to the rules' warning time.
    #[non_exhaustive]
    TimeShort { team: TeamId },
    /// The timer stopped.
    #[non_exhaustive]
    Paused {},
    /// The timer started again.
    #[non_exhaustive]
    Resumed {},
    /// The team's turn ended.
    #[non_exhaustive]
    TurnEnded { team: TeamId, reason: TurnEnd },
    /// The last card of round number `round`, from 1, was won.
    #[non_exhaustive]
    RoundEnded { round: u32 },
    /// The last round ended.
    #[non_exhaustive]
    GameEnded {},
    /// The player joined the team.
    #[non_exhaustive]
    Joined { team: TeamId, player: PlayerId },
    /// The player left the team.
    #[non_exhaustive]
    Left { team: TeamId, player: PlayerId },
    /// After its turn, the team was given the card.
    #[non_exhaustive]
    Credited { team: TeamId, card: CardId },
    /// After its turn, the team lost the card.
    #[non_exhaustive]
    TakenBack { team: TeamId, card: CardId },
}

/// Why a turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TurnEnd {
    /// Its time ran out.
    Buzzer,
    /// The last card was won.
    DeckEmpty,
    /// It was ended by [`Command::EndTurn`](crate::Command::EndTurn).
    Early,
}
