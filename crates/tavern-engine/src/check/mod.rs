//! Whether the rules can play a real fight, and if not, where they depart from it.
//!
//! ```
//! use tavern_engine::check::Checker;
//! use tavern_engine::{CardSet, notation};
//!
//! let text = "
//!     * 3/3 Alleycat
//!     * 3/3 Alleycat
//!     * 3/3 Alleycat
//!     vs
//!     * 1/1 Imp
//!     * 1/1 Imp, taunt
//!     Attacks: 1>1";
//! let fight = &notation::parse_matchups(text, &CardSet::classic())?[0];
//! let check = Checker::new().check(fight.matchup(), fight.record());
//!
//! // The first attack must be on the minion with taunt.
//! assert_eq!((check.is_possible(), check.followed()), (Some(false), 0));
//! let allowed = check.departure().unwrap().allowed_attacks();
//! assert_eq!(Vec::from_iter(allowed.map(|attack| attack.to_string())), ["1>2"]);
//! # Ok::<(), tavern_engine::ParseError>(())
//! ```

mod branches;
mod climb;
mod follow;
mod record;
mod report;
mod search;
mod summary;

use std::collections::BTreeSet;

use sim_core::{BySide, Side};

pub use record::{Attack, Record};
pub use summary::Summary;

use crate::replay::{FindError, Finder, Replay};
use crate::{Fighter, Matchup};

/// Holds matchups against records of real fights.
///
/// What it finds depends on its settings, the matchup and the record alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Checker {
    max_states: usize,
}

impl Default for Checker {
    fn default() -> Self {
        Self {
            max_states: Finder::DEFAULT_MAX_STATES,
        }
    }
}

impl Checker {
    /// Searches about a million states for each fight.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the budget of each search, in states of an ordinary battle. Time and memory grow in
    /// proportion.
    pub fn with_max_states(mut self, states: usize) -> Self {
        self.max_states = states;
        self
    }

    /// Looks for a battle of `matchup` that agrees with `record`, however unlikely it is.
    pub fn check(&self, matchup: &Matchup, record: &Record) -> Check {
        let finding = match record.attacks() {
            None if !record.results().is_empty() => self.find_results(matchup, record),
            _ => search::search(matchup, record, self.max_states),
        };
        Check {
            matchup: matchup.clone(),
            record: record.clone(),
            finding,
        }
    }

    /// With no attacks to follow, each result is a fight of its own. They share the budget.
    fn find_results(&self, matchup: &Matchup, record: &Record) -> Finding {
        let scores = BTreeSet::from_iter(record.results().iter().copied());
        let finder = Finder::new().with_max_states(self.max_states);
        let finder = finder.shared_among(scores.len());
        let (mut first, mut is_decided) = (None, true);
        for score in scores {
            match finder.find_score(matchup, score) {
                Ok(replay) if score == record.results()[0] => first = Some(replay),
                Ok(_) => {}
                Err(FindError::Impossible(_)) => return Finding::NoSuchResult(score),
                Err(FindError::NotFound(_)) => is_decided = false,
            }
        }
        match first.filter(|_| is_decided) {
            Some(replay) => Finding::Possible(Box::new(replay)),
            None => Finding::Undecided(0),
        }
    }
}

/// What a [`Checker`] found. It prints as a report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    matchup: Matchup,
    record: Record,
    finding: Finding,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Finding {
    Possible(Box<Replay>),
    Departs(Departure),
    /// No battle has this score, whatever its attacks.
    NoSuchResult(i32),
    /// With the most attacks that any battle tried has followed.
    Undecided(usize),
}

impl Check {
    /// Whether some battle agrees with the record. Either answer is proven. It is `None` if the
    /// budget ran out, or if a battle that still agreed hit a limit.
    pub fn is_possible(&self) -> Option<bool> {
        match self.finding {
            Finding::Possible(_) => Some(true),
            Finding::Departs(_) | Finding::NoSuchResult(_) => Some(false),
            Finding::Undecided(_) => None,
        }
    }

    /// How many of the recorded attacks some battle makes, from the first. If the search was
    /// undecided, another battle may make more.
    pub fn followed(&self) -> usize {
        match &self.finding {
            Finding::Possible(_) => self.record.attacks().map_or(0, <[_]>::len),
            Finding::Departs(departure) => departure.followed,
            Finding::NoSuchResult(_) => 0,
            Finding::Undecided(followed) => *followed,
        }
    }

    /// A battle that agrees with the record, if it is possible. Where the record is silent, as on
    /// whom a deathrattle hit, the real fight may have differed.
    pub fn replay(&self) -> Option<&Replay> {
        match &self.finding {
            Finding::Possible(replay) => Some(replay),
            _ => None,
        }
    }

    /// What the rules allow after the [`followed`](Self::followed) attacks, if the record has
    /// attacks and is impossible.
    pub fn departure(&self) -> Option<&Departure> {
        match &self.finding {
            Finding::Departs(departure) => Some(departure),
            _ => None,
        }
    }
}

/// All that can happen at the point where every battle has left the record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Departure {
    followed: usize,
    attacks: BTreeSet<Attack>,
    scores: BTreeSet<i32>,
    boards: BySide<Vec<Fighter>>,
}

impl Departure {
    /// The attacks that can come next, in order.
    pub fn allowed_attacks(&self) -> impl Iterator<Item = Attack> {
        self.attacks.iter().copied()
    }

    /// The [scores](crate::Outcome::score) with which the battle can end there, from the lowest.
    pub fn allowed_results(&self) -> impl Iterator<Item = i32> {
        self.scores.iter().copied()
    }

    /// A side's minions at that point, in one of the battles that reach it. Their ids are not
    /// those of a replay.
    pub fn minions(&self, side: Side) -> &[Fighter] {
        &self.boards[side]
    }
}
