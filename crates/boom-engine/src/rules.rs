//! House rules.

use serde::{Deserialize, Serialize};

use crate::SetupError;
use crate::error::within;
use crate::limits::{MAX_NAME_CHARS, MAX_ROUNDS, MAX_TURN_MS};
use crate::text::check_length;

const USUAL_ROUND_NAMES: [&str; 3] = ["describe", "one word", "charades"];

/// House rules, which [`Game::new`](crate::Game::new) checks.
///
/// The default is one round of 60-second turns on the deck as it is given, with free skips.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Rules {
    turn_ms: u64,
    warning_ms: u64,
    rounds: u32,
    carry_over: bool,
    // Naming the function makes the key required: a lost line must not read as "no limit".
    #[serde(deserialize_with = "Option::deserialize")]
    skip_limit: Option<u32>,
    skip_cost_ms: u64,
    skip_cost_points: u32,
    #[serde(deserialize_with = "Option::deserialize")]
    shuffle: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    round_names: Vec<String>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            turn_ms: 60_000,
            warning_ms: 0,
            rounds: 1,
            carry_over: true,
            skip_limit: None,
            skip_cost_ms: 0,
            skip_cost_points: 0,
            shuffle: None,
            round_names: Vec::new(),
        }
    }
}

impl Rules {
    /// The default rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the length of a turn, before any team's handicap.
    pub fn with_turn_ms(mut self, ms: u64) -> Self {
        self.turn_ms = ms;
        self
    }

    /// Sends [`Event::TimeShort`](crate::Event::TimeShort) when a timer comes down to this much.
    /// 0 sends none.
    pub fn with_warning_ms(mut self, ms: u64) -> Self {
        self.warning_ms = ms;
        self
    }

    /// Plays through the same deck this many times.
    pub fn with_rounds(mut self, rounds: u32) -> Self {
        self.rounds = rounds;
        self
    }

    /// Names the rounds, from the first, in place of "describe", "one word" and "charades". There must
    /// be at least as many [rounds](Self::with_rounds) as names.
    pub fn with_round_names(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.round_names = names.into_iter().map(Into::into).collect();
        self
    }

    /// Whether the player who empties the deck opens the next round with the time that was left,
    /// which is the default. If not, the next team opens it.
    pub fn with_carry_over(mut self, carry_over: bool) -> Self {
        self.carry_over = carry_over;
        self
    }

    /// Allows this many skips in a turn.
    pub fn with_skip_limit(mut self, skips: u32) -> Self {
        self.skip_limit = Some(skips);
        self
    }

    /// Takes this much off the timer for each skip.
    pub fn with_skip_cost_ms(mut self, ms: u64) -> Self {
        self.skip_cost_ms = ms;
        self
    }

    /// Takes this much off the team's score for each skip. A score can go below zero.
    pub fn with_skip_cost_points(mut self, points: u32) -> Self {
        self.skip_cost_points = points;
        self
    }

    /// Shuffles the deck before each round. A seed gives the same orders in every release.
    pub fn with_shuffle(mut self, seed: u64) -> Self {
        self.shuffle = Some(seed);
        self
    }

    /// The length of a turn, before any team's handicap.
    pub fn turn_ms(&self) -> u64 {
        self.turn_ms
    }

    /// The time left at which a warning is sent, or 0 for none.
    #[inline]
    pub fn warning_ms(&self) -> u64 {
        self.warning_ms
    }

    /// How many times the deck is played through.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    /// The name of round number `round`, from 1, which says how its cards are explained. Rounds
    /// past the last name have none.
    pub fn round_name(&self, round: u32) -> Option<&str> {
        let index = round.checked_sub(1).filter(|&index| index < self.rounds)? as usize;
        match self.round_names.as_slice() {
            [] => USUAL_ROUND_NAMES.get(index).copied(),
            names => names.get(index).map(String::as_str),
        }
    }

    /// Whether time left at a round's end is carried into the next.
    pub fn carry_over(&self) -> bool {
        self.carry_over
    }

    /// The skips allowed in a turn, if they are limited.
    pub fn skip_limit(&self) -> Option<u32> {
        self.skip_limit
    }

    /// What a skip takes off the timer.
    pub fn skip_cost_ms(&self) -> u64 {
        self.skip_cost_ms
    }

    /// What a skip takes off the score.
    pub fn skip_cost_points(&self) -> u32 {
        self.skip_cost_points
    }

    /// The seed of the shuffles, if the deck is shuffled.
    pub fn shuffle(&self) -> Option<u64> {
        self.shuffle
    }

    pub(crate) fn check(&self) -> Result<(), SetupError> {
        within("a turn's milliseconds", self.turn_ms, 1..=MAX_TURN_MS)?;
        within("the number of rounds", self.rounds, 1..=MAX_ROUNDS.into())?;
        let names = &self.round_names;
        within(
            "the number of round names",
            names.len(),
            0..=self.rounds.into(),
        )?;
        (names.iter()).try_for_each(|name| check_length("a round's name", name, MAX_NAME_CHARS))
    }
}
