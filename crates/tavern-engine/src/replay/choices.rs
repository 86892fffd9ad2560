//! Playing a list of choices that may not fit the battle.

use sim_core::{RandomSource, Scripted, Seeded, Simulation};

use crate::{Matchup, Outcome};

/// A list of choices that does not fit the battle. Places count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum ChoiceError {
    /// A choice names no option that the battle offers there.
    #[error("choice {place}: expected an option from 0 to {last}, found {found}")]
    #[non_exhaustive]
    NotOnOffer { place: usize, last: u32, found: u32 },
    /// The battle goes on past the end of the list.
    #[error("choice {place}: expected an option from 0 to {last}, found the end of the list")]
    #[non_exhaustive]
    TooFew { place: usize, last: u32 },
    /// The battle ends before the list does.
    #[error("choice {place}: expected the end of the list, as the battle is over, found {found}")]
    #[non_exhaustive]
    TooMany { place: usize, found: u32 },
}

/// A script that remembers where it first failed.
struct Checked {
    script: Scripted,
    length: usize,
    fault: Option<ChoiceError>,
}

impl Checked {
    /// The place of the next choice, and the choice if there is one.
    fn next(&self) -> (usize, Option<u32>) {
        let remaining = self.script.remaining();
        (
            self.length - remaining.len() + 1,
            remaining.first().copied(),
        )
    }

    fn draw<T>(&mut self, options: u32, draw: impl FnOnce(&mut Scripted) -> T) -> T {
        let ((place, next), last) = (self.next(), options - 1);
        let choice = draw(&mut self.script);
        if !self.script.is_faithful() {
            self.fault.get_or_insert(match next {
                Some(found) => ChoiceError::NotOnOffer { place, last, found },
                None => ChoiceError::TooFew { place, last },
            });
        }
        choice
    }
}

impl RandomSource for Checked {
    fn choose(&mut self, n: u32) -> u32 {
        self.draw(n, |script| script.choose(n))
    }

    fn choose_weighted(&mut self, weights: &[u32]) -> usize {
        self.draw(weights.len() as u32, |script| {
            script.choose_weighted(weights)
        })
    }
}

/// The outcome of the battle that makes exactly these choices.
pub(super) fn play(matchup: &Matchup, choices: &[u32]) -> Result<Option<Outcome>, ChoiceError> {
    let mut checked = Checked {
        script: Scripted::new(choices),
        length: choices.len(),
        fault: None,
    };
    let mut chance: &mut dyn RandomSource = &mut checked;
    let outcome = matchup.play(&mut matchup.start(), &mut Default::default(), &mut chance);
    match (checked.fault, checked.next()) {
        (Some(fault), _) => Err(fault),
        (None, (place, Some(found))) => Err(ChoiceError::TooMany { place, found }),
        (None, (_, None)) => Ok(outcome),
    }
}

/// A script that draws further choices once it has run out, and writes them down.
struct Continued {
    choices: Vec<u32>,
    taken: usize,
    dice: Seeded,
}

impl Continued {
    fn draw(&mut self, has_options: bool, draw: impl FnOnce(&mut Seeded) -> u32) -> u32 {
        if !has_options {
            return draw(&mut self.dice);
        }
        if self.taken == self.choices.len() {
            self.choices.push(draw(&mut self.dice));
        }
        self.taken += 1;
        self.choices[self.taken - 1]
    }
}

impl RandomSource for Continued {
    fn choose(&mut self, n: u32) -> u32 {
        self.draw(n > 1, |dice| dice.choose(n))
    }

    fn choose_weighted(&mut self, weights: &[u32]) -> usize {
        let options = weights.iter().filter(|&&weight| weight > 0).count();
        self.draw(options > 1, |dice| dice.choose_weighted(weights) as u32) as usize
    }
}

/// The outcome and all the choices of a battle that begins with these.
pub(super) fn continue_from(matchup: &Matchup, choices: Vec<u32>) -> (Option<Outcome>, Vec<u32>) {
    let mut script = Continued {
        choices,
        taken: 0,
        dice: Seeded::new(0, 0),
    };
    let mut chance: &mut dyn RandomSource = &mut script;
    let outcome = matchup.play(&mut matchup.start(), &mut Default::default(), &mut chance);
    (outcome, script.choices)
}
