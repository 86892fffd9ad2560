//! Teams and their players.

use serde::{Deserialize, Serialize};

use crate::error::within;
use crate::limits::{MAX_NAME_CHARS, MAX_TURN_MS};
use crate::scores::RoundScores;
use crate::text::{check_length, fold};
use crate::{CardId, PlayerId, Rules, SetupError, TeamId};

/// A team as it enters a game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Lineup {
    name: String,
    players: Vec<String>,
    handicap_ms: i64,
}

impl Lineup {
    /// A team with these players, who explain in this order.
    ///
    /// Teams may be of any size. A lone player explains in every turn of the team, and a team
    /// with nobody is passed over until somebody joins it.
    pub fn new(
        name: impl Into<String>,
        players: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self {
            name: name.into(),
            players: players.into_iter().map(Into::into).collect(),
            handicap_ms: 0,
        }
    }

    /// Adds this much to each of the team's turns, or takes it off if it is negative.
    pub fn with_handicap_ms(mut self, ms: i64) -> Self {
        self.handicap_ms = ms;
        self
    }

    /// Whether this is the team's name, whatever its letter case and however its accents are encoded.
    pub fn is_named(&self, name: &str) -> bool {
        fold(&self.name) == fold(name)
    }

    pub(crate) fn size(&self) -> usize {
        self.players.len()
    }

    /// Checks the team, and numbers its players from `first_player`.
    pub(crate) fn seat(
        self,
        id: TeamId,
        first_player: u32,
        rules: &Rules,
    ) -> Result<Team, SetupError> {
        let number = id.index() + 1;
        check_length(
            format_args!("team {number}'s name"),
            &self.name,
            MAX_NAME_CHARS,
        )?;
        let turn_ms = i128::from(rules.turn_ms()) + i128::from(self.handicap_ms);
        within(
            format_args!("team {number}'s milliseconds a turn, with its handicap,"),
            turn_ms,
            1..=MAX_TURN_MS,
        )?;
        let players = self.players.into_iter().zip(first_player..);
        Ok(Team {
            id,
            name: self.name,
            players: players
                .map(|(name, id)| Player::new(PlayerId::new(id), name))
                .collect::<Result<_, _>>()?,
            turn_ms: turn_ms as u64,
            timer_ms: turn_ms as u64,
            won: Vec::new(),
            won_earlier: 0,
            penalty: 0,
            rounds: RoundScores::new(),
        })
    }
}

/// Somebody seated in a team.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Player {
    pub(crate) id: PlayerId,
    name: String,
}

impl Player {
    pub(crate) fn new(id: PlayerId, name: String) -> Result<Self, SetupError> {
        check_length("a player's name", &name, MAX_NAME_CHARS)?;
        Ok(Self { id, name })
    }

    /// The player's id.
    #[inline]
    pub fn id(&self) -> PlayerId {
        self.id
    }

    /// The player's name, which others may share.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// A team in a game: its players, its timer and its cards.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Team {
    id: TeamId,
    name: String,
    turn_ms: u64,
    pub(crate) players: Vec<Player>,
    pub(crate) timer_ms: u64,
    pub(crate) won: Vec<CardId>,
    pub(crate) won_earlier: u32,
    /// The points lost to skips, and to cards that were taken back once their round had ended.
    pub(crate) penalty: u32,
    pub(crate) rounds: RoundScores,
}

impl Team {
    /// The team's id.
    #[inline]
    pub fn id(&self) -> TeamId {
        self.id
    }

    /// The team's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The players, in the order in which they explain.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The length of the team's full turn, handicap included.
    #[inline]
    pub fn turn_ms(&self) -> u64 {
        self.turn_ms
    }

    /// The team's timer: what is left of its turn in progress, or else what its next will have.
    #[inline]
    pub fn time_left_ms(&self) -> u64 {
        self.timer_ms
    }

    /// The cards won in the present round, or in the last if the game is over, in the order won.
    pub fn won(&self) -> &[CardId] {
        &self.won
    }

    /// A point for each card won in any round, less what skips and reviews have cost.
    pub fn score(&self) -> i64 {
        self.won.len() as i64 + i64::from(self.won_earlier) - i64::from(self.penalty)
    }

    /// The points of each round so far, the present one last. One is `None` only if the game comes
    /// from a save of version 1 that does not tell it.
    pub fn round_scores(&self) -> Vec<Option<i64>> {
        self.rounds.list(self.score())
    }
}
