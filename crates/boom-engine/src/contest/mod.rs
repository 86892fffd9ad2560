//! The contest's skill model: a driver that plays a [`Game`] by arithmetic.

mod driver;
mod fairness;
mod parse;
mod shuffled;

use std::fmt;
use std::sync::Arc;

use sim_core::Observer;
use sim_core::text::printable;

use crate::error::within;
use crate::limits::{MAX_CONTEST_NUMBER, MAX_CONTEST_PAIRS, MAX_CONTEST_TURNS};
use crate::{Deck, Event, Game, Lineup, Rules, SetupError};
use driver::Model;
pub use fairness::{Fairness, Spread};
pub use shuffled::{Outcome, ShuffleScratch, ShuffleState, Shuffled};

/// How good a player is. Each point takes a second off the time that a card needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Skill {
    explaining: u32,
    understanding: u32,
}

impl Skill {
    /// A player with these two skills.
    pub const fn new(explaining: u32, understanding: u32) -> Self {
        Self {
            explaining,
            understanding,
        }
    }

    /// The skill that counts when this player explains.
    pub const fn explaining(self) -> u32 {
        self.explaining
    }

    /// The skill that counts when this player's partner explains.
    pub const fn understanding(self) -> u32 {
        self.understanding
    }
}

/// Boom as Codeforces problem 120 G sets it: teams of two with known skills, and cards of known
/// complexity. A clone shares its data.
///
/// A card takes a team its complexity in seconds, less the explainer's skill at explaining, the
/// partner's at understanding, and the time that the team has already spent on it; but at least a
/// second.
///
/// ```
/// use boom_engine::Contest;
///
/// let contest = Contest::parse("2 2  1 1 1 1  1 1 1 1  3  home 1  car 1  brother 1")?;
/// let answer = contest.play();
/// assert_eq!(answer.to_string(), "2 home car\n1 brother\n");
/// assert_eq!((answer.game().turn(), answer.game().elapsed_ms()), (2, 3000));
/// # Ok::<(), boom_engine::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contest(Arc<Model>);

impl Contest {
    /// A contest of these teams, and these words with their complexities, top of the deck first.
    ///
    /// # Errors
    ///
    /// If there is no team, a turn has no time, a word is blank, or the contest's size or work is
    /// past the [`limits`](crate::limits).
    pub fn new(
        turn_seconds: u32,
        teams: impl IntoIterator<Item = [Skill; 2]>,
        cards: impl IntoIterator<Item = (impl Into<String>, u32)>,
    ) -> Result<Self, SetupError> {
        let teams: Vec<_> = teams.into_iter().collect();
        let (words, complexities): (Vec<_>, Vec<_>) = cards.into_iter().unzip();
        let most = u64::from(MAX_CONTEST_NUMBER);
        within("the seconds in a turn", turn_seconds, 1..=most)?;
        for skill in teams.iter().flatten() {
            within(
                "a skill",
                skill.explaining.max(skill.understanding),
                0..=most,
            )?;
        }
        for &complexity in &complexities {
            within("a complexity", complexity, 0..=most)?;
        }
        let pairs = teams.len().saturating_mul(words.len());
        within("teams times cards", pairs, 0..=MAX_CONTEST_PAIRS as u64)?;

        let lineup = |number| Lineup::new(format!("Team {number}"), ["Player 1", "Player 2"]);
        let rules = Rules::new().with_turn_ms(u64::from(turn_seconds) * 1000);
        let start = Game::new(Deck::new(words)?, (1..=teams.len()).map(lineup), rules)?;
        let model = Model::new(start, &teams, &complexities);
        let what = "the most turns that the game could take";
        within(what, model.max_turns, 0..=MAX_CONTEST_TURNS)?;
        Ok(Self(Arc::new(model)))
    }

    /// The game before its first turn.
    pub fn start(&self) -> &Game {
        &self.0.start
    }

    /// A bound on the game's turns, whatever the order of the deck.
    ///
    /// It counts a turn for each card won, and for each team and card the whole turns that the
    /// team could spend on the card in vain.
    pub fn max_turns(&self) -> u64 {
        self.0.max_turns
    }

    /// Plays the game to its end.
    pub fn play(&self) -> Answer {
        self.play_with(&mut ())
    }

    /// Plays the game to its end, and tells `observer` what happens.
    pub fn play_with(&self, observer: &mut impl Observer<Event>) -> Answer {
        let mut game = self.start().clone();
        self.0.play(&mut game, &mut Vec::new(), observer);
        Answer(game)
    }

    /// The contest on a shuffled deck, for sampling into a [`Fairness`] or for solving exactly.
    pub fn shuffled(&self) -> Shuffled {
        Shuffled(self.clone())
    }
}

/// A contest's finished game. It prints in the contest's output format: a line for each team, with
/// the number of cards it won and then their words. Control characters in words are escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer(Game);

impl Answer {
    /// The game at its end.
    pub fn game(&self) -> &Game {
        &self.0
    }

    /// Each team's words, in the order won.
    pub fn words(&self) -> impl ExactSizeIterator<Item = Vec<&str>> {
        let text = |&card| self.0.deck().get(card);
        let teams = self.0.teams().iter();
        teams.map(move |team| team.won().iter().filter_map(text).collect())
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for words in self.words() {
            write!(f, "{}", words.len())?;
            for word in words {
                write!(f, " {}", printable(word))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
