//! Are these teams fair, and how long will the game take?

use std::collections::BTreeMap;

use sim_core::{Estimate, Tally};

use crate::{Outcome, TeamId};

/// A [`Tally`] of [`Shuffled`](crate::Shuffled) games: who wins, and how long it takes.
///
/// ```
/// use boom_engine::sim_core::Sampler;
/// use boom_engine::{Contest, Fairness, TeamId};
///
/// let contest = Contest::parse("2 10  4 4 4 4  1 1 1 1  3  kite 12  echo 30  owl 9")?;
/// let fairness: Fairness = Sampler::new().run(&contest.shuffled());
/// println!("team 1 wins {}", fairness.wins_alone(TeamId::new(0)));
/// println!("done in a minute: {}", fairness.seconds().at_most(60));
/// assert_eq!(fairness.games(), 10_000);
/// # Ok::<(), boom_engine::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fairness {
    /// By team, up to the last that has won.
    wins: Vec<Wins>,
    starter_wins: u64,
    seconds: Spread,
    turns: Spread,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Wins {
    alone: u64,
    shared: u64,
}

impl Fairness {
    /// How many games were counted.
    pub fn games(&self) -> u64 {
        self.seconds.games
    }

    /// The chance that a team has the most cards, alone or not.
    pub fn wins(&self, team: TeamId) -> Estimate {
        let wins = self.wins_of(team);
        self.seconds.estimate(wins.alone + wins.shared)
    }

    /// The chance that a team has more cards than any other.
    pub fn wins_alone(&self, team: TeamId) -> Estimate {
        self.seconds.estimate(self.wins_of(team).alone)
    }

    /// The chance that a team ties for the most cards.
    pub fn wins_shared(&self, team: TeamId) -> Estimate {
        self.seconds.estimate(self.wins_of(team).shared)
    }

    /// The chance that whoever starts wins, when lots say who starts and settle any tie.
    ///
    /// If the order of play made no difference this would be one over the number of teams,
    /// whatever their skills. What it has beyond that is the advantage of going first.
    pub fn starter_wins(&self) -> Estimate {
        self.seconds.estimate(self.starter_wins)
    }

    /// The games' lengths in seconds on the timers. Time between turns is not counted.
    pub fn seconds(&self) -> &Spread {
        &self.seconds
    }

    /// The games' lengths in turns.
    pub fn turns(&self) -> &Spread {
        &self.turns
    }

    fn wins_of(&self, team: TeamId) -> Wins {
        self.wins.get(team.index()).copied().unwrap_or_default()
    }

    fn wins_mut(&mut self, team: usize) -> &mut Wins {
        if team >= self.wins.len() {
            self.wins.resize(team + 1, Wins::default());
        }
        &mut self.wins[team]
    }
}

impl Tally<Outcome> for Fairness {
    fn record(&mut self, outcome: Option<Outcome>) {
        self.seconds.record(outcome.as_ref().map(Outcome::seconds));
        self.turns.record(outcome.as_ref().map(Outcome::turns));
        let Some(outcome) = outcome else { return };
        self.starter_wins += u64::from(outcome.starter_won());
        match outcome.winners() {
            [winner] => self.wins_mut(winner.index()).alone += 1,
            winners => {
                for winner in winners {
                    self.wins_mut(winner.index()).shared += 1;
                }
            }
        }
    }

    fn merge(&mut self, other: Self) {
        for (team, theirs) in other.wins.into_iter().enumerate() {
            let ours = self.wins_mut(team);
            ours.alone += theirs.alone;
            ours.shared += theirs.shared;
        }
        self.starter_wins += other.starter_wins;
        self.seconds.merge(other.seconds);
        self.turns.merge(other.turns);
    }

    fn margin(&self) -> f64 {
        let counts = |wins: &Wins| [wins.alone, wins.shared, wins.alone + wins.shared];
        let counts = self.wins.iter().flat_map(counts).chain([self.starter_wins]);
        let margin = |hits| Estimate::sampled(hits, 0, self.games()).margin();
        counts.map(margin).fold(0.0, f64::max)
    }
}

/// How the lengths of sampled games are spread.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spread {
    counts: BTreeMap<u64, u64>,
    games: u64,
    /// A shuffled contest always ends, but a tally must count what it is given.
    unfinished: u64,
}

impl Spread {
    /// The mean length. `None` if no game has ended.
    pub fn mean(&self) -> Option<f64> {
        let total = |(&length, &count)| u128::from(length) * u128::from(count);
        let total: u128 = self.counts.iter().map(total).sum();
        (!self.counts.is_empty()).then(|| total as f64 / (self.games - self.unfinished) as f64)
    }

    /// The least length within which this share of the games ended: 0 gives the shortest seen, 0.5
    /// the median and 1 the longest. `None` if no game has ended, or the share is not 0 to 1.
    pub fn quantile(&self, share: f64) -> Option<u64> {
        let mut seen = 0;
        let reached = self.counts.iter().find(|&(_, count)| {
            seen += count;
            seen as f64 / self.games as f64 >= share
        });
        reached.filter(|_| share >= 0.0).map(|(&length, _)| length)
    }

    /// The chance that a game is no longer than this.
    pub fn at_most(&self, length: u64) -> Estimate {
        self.estimate(self.counts.range(..=length).map(|(_, count)| count).sum())
    }

    fn estimate(&self, hits: u64) -> Estimate {
        Estimate::sampled(hits, self.unfinished, self.games)
    }

    fn record(&mut self, length: Option<u64>) {
        self.games += 1;
        match length {
            Some(length) => *self.counts.entry(length).or_default() += 1,
            None => self.unfinished += 1,
        }
    }

    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.unfinished += other.unfinished;
        for (length, count) in other.counts {
            *self.counts.entry(length).or_default() += count;
        }
    }
}
