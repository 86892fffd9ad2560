//! What is known of a real fight.

use std::fmt;

use sim_core::Side;

/// One attack, by the places of its minions as the boards then stand.
///
/// It prints as in the notation: `1>3`, or `2<1` if the second side attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Attack {
    side: Side,
    attacker: usize,
    target: usize,
}

impl Attack {
    /// `side`'s minion at `attacker` attacks the enemy at `target`. Both count from the left, from 0.
    pub fn new(side: Side, attacker: usize, target: usize) -> Self {
        Self {
            side,
            attacker,
            target,
        }
    }

    /// The side that attacks.
    pub fn side(self) -> Side {
        self.side
    }

    /// The attacker's place, from 0.
    pub fn attacker(self) -> usize {
        self.attacker
    }

    /// The target's place, from 0.
    pub fn target(self) -> usize {
        self.target
    }
}

impl fmt::Display for Attack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [attacker, target] = [self.attacker, self.target].map(|at| at.saturating_add(1));
        match self.side {
            Side::First => write!(f, "{attacker}>{target}"),
            Side::Second => write!(f, "{target}<{attacker}"),
        }
    }
}

/// A real fight's attacks, its result, or both.
///
/// It prints as the notation's `Attacks:` and `Actual:` lines.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Record {
    pub(crate) attacks: Option<Vec<Attack>>,
    pub(crate) results: Vec<i32>,
}

impl Record {
    /// A fight of which nothing is known.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the attacks, in order, immediate ones included. With a result they are the whole
    /// fight, and without one they may be only its beginning.
    pub fn with_attacks(mut self, attacks: impl IntoIterator<Item = Attack>) -> Self {
        self.attacks = Some(attacks.into_iter().collect());
        self
    }

    /// Sets the result, as [`Outcome::score`](crate::Outcome::score) counts.
    pub fn with_result(mut self, score: i32) -> Self {
        self.results = vec![score];
        self
    }

    /// Whether it says nothing, so that every battle agrees with it.
    pub fn is_empty(&self) -> bool {
        self.attacks.is_none() && self.results.is_empty()
    }

    /// The attacks, if they are known.
    pub fn attacks(&self) -> Option<&[Attack]> {
        self.attacks.as_deref()
    }

    /// The results. A file may give several for boards that fought more than once, unless it gives
    /// the attacks.
    pub fn results(&self) -> &[i32] {
        &self.results
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ATTACKS_PER_LINE: usize = 25;
        if let Some(attacks) = &self.attacks {
            f.write_str("Attacks:")?;
            for (at, attack) in attacks.iter().enumerate() {
                if at > 0 && at.is_multiple_of(ATTACKS_PER_LINE) {
                    f.write_str("\nAttacks:")?;
                }
                write!(f, " {attack}")?;
            }
            writeln!(f)?;
        }
        (self.results.iter()).try_for_each(|score| writeln!(f, "Actual: {score}"))
    }
}
