//! A check in words.

use std::fmt;

use sim_core::Side;
use sim_core::text::printable;

use super::{Check, Departure, Finding};
use crate::replay::entry::NamedFighter;
use crate::replay::narrator::{self, SIDE_NAMES};

/// The finding, and for an impossible fight what the rules allow, with the boards at that point.
/// Names are made safe for a terminal.
impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        let Some(departure) = self.departure() else {
            return Ok(());
        };
        f.write_str("\nThe boards there, in one such battle:")?;
        for side in Side::BOTH {
            let minions = departure.minions(side);
            if minions.is_empty() {
                write!(f, "\n  {:<8}no minions", SIDE_NAMES[side])?;
            }
            for (place, minion) in (1..).zip(minions) {
                let heading = if place == 1 { SIDE_NAMES[side] } else { "" };
                let named = NamedFighter::new(&self.matchup, *minion);
                let (stats, name) = (narrator::stats(&named), narrator::name(&named));
                write!(f, "\n  {heading:<8}{place}  {stats} {}", printable(&name))?;
                (minion.keywords().names()).try_for_each(|keyword| write!(f, ", {keyword}"))?;
            }
        }
        Ok(())
    }
}

impl Check {
    /// The first line of the report: the finding, without the boards.
    pub fn headline(&self) -> String {
        let (attacks, results) = (self.record.attacks(), self.record.results());
        let followed = self.followed();
        match (&self.finding, attacks) {
            _ if self.record.is_empty() => {
                "Nothing to check: there is no Attacks or Actual line.".to_owned()
            }
            (Finding::Possible(_), None) => {
                format!("Possible: a battle can end with {}.", list(results, "and"))
            }
            (Finding::Possible(_), Some(_)) => {
                let made = match followed {
                    0 => "no attack".to_owned(),
                    1 => "this attack".to_owned(),
                    _ => format!("these {followed} attacks"),
                };
                match results.first() {
                    Some(score) => {
                        format!("Possible: a battle makes {made} and ends with {score}.")
                    }
                    None => format!("Possible: a battle begins with {made}."),
                }
            }
            (Finding::NoSuchResult(score), _) => {
                format!("Impossible: no battle ends with {score}.")
            }
            (Finding::Departs(departure), _) => {
                let (place, recorded) = match attacks.unwrap_or_default().get(followed) {
                    Some(attack) => (format!("attack {}", followed + 1), attack.to_string()),
                    None => ("the end".to_owned(), ending(&results[..1])),
                };
                let allowed = departure.allowed();
                format!(
                    "Impossible at {place}: the record has {recorded}, and the rules allow {allowed}."
                )
            }
            (Finding::Undecided(_), _) => {
                let best = attacks.map_or(String::new(), |attacks| {
                    format!(
                        " The best made {followed} of the {} attacks.",
                        attacks.len()
                    )
                });
                format!("Undecided: no such battle was found, but not all could be followed.{best}")
            }
        }
    }
}

impl Departure {
    fn allowed(&self) -> String {
        let mut options = Vec::from_iter(self.attacks.iter().map(ToString::to_string));
        if !self.scores.is_empty() {
            options.push(ending(&Vec::from_iter(self.allowed_results())));
        }
        format!("only {}", list(&options, "or"))
    }
}

fn ending(scores: &[i32]) -> String {
    format!("an end with {}", list(scores, "or"))
}

/// `1, 2 or 3`.
fn list(items: &[impl ToString], conjunction: &str) -> String {
    let mut words = Vec::from_iter(items.iter().map(ToString::to_string));
    let last = words.pop().unwrap_or_default();
    if words.is_empty() {
        return last;
    }
    format!("{} {conjunction} {last}", words.join(", "))
}
