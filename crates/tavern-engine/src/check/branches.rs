//! Listing the branches of one step, without those that differ only after a departure.

use std::cell::Cell;

use sim_core::{RandomSource, Seeded};

/// One random choice of a step. Its options are tried in a circle.
#[derive(Clone, Copy, Debug)]
struct Wheel {
    /// The option's rank among those on offer.
    rank: u32,
    options: u32,
    untried: u32,
}

/// Where the listing of a step's branches has got to. The last choice changes fastest.
#[derive(Debug, Default)]
pub(super) struct Branches(Vec<Wheel>);

impl Branches {
    /// The rank of each choice of the current branch.
    pub(super) fn ranks(&self) -> Vec<u32> {
        self.0.iter().map(|wheel| wheel.rank).collect()
    }

    /// Moves to the next branch, if there is one.
    pub(super) fn advance(&mut self) -> bool {
        while let Some(wheel) = self.0.last_mut() {
            if wheel.untried > 0 {
                wheel.untried -= 1;
                wheel.rank = (wheel.rank + 1) % wheel.options;
                return true;
            }
            self.0.pop();
        }
        false
    }
}

/// The chance of the current branch of a listing.
pub(super) struct Draws<'a> {
    branches: &'a mut Branches,
    /// The ranks to try first, as far as they go. The dice give the rest.
    hints: &'a [u32],
    dice: &'a mut Seeded,
    /// Once this is set, no later choice can matter, so none is listed.
    has_departed: &'a Cell<bool>,
    /// As [`Scripted`](sim_core::Scripted) reads them.
    pub(super) choices: Vec<u32>,
}

impl<'a> Draws<'a> {
    pub(super) fn new(
        branches: &'a mut Branches,
        hints: &'a [u32],
        dice: &'a mut Seeded,
        has_departed: &'a Cell<bool>,
    ) -> Self {
        Self {
            branches,
            hints,
            dice,
            has_departed,
            choices: Vec::new(),
        }
    }

    /// Picks one of `options`, and gives the number that `name` has for its rank.
    fn draw(&mut self, options: u32, name: impl Fn(u32) -> u32) -> u32 {
        if options == 1 || self.has_departed.get() {
            return name(0);
        }
        let wheels = &mut self.branches.0;
        if wheels.len() == self.choices.len() {
            let hint = self.hints.get(wheels.len());
            wheels.push(Wheel {
                rank: hint.map_or_else(|| self.dice.choose(options), |hint| hint % options),
                options,
                untried: options - 1,
            });
        }
        let choice = name(wheels[self.choices.len()].rank);
        self.choices.push(choice);
        choice
    }
}

impl RandomSource for Draws<'_> {
    fn choose(&mut self, n: u32) -> u32 {
        self.draw(n, |rank| rank)
    }

    /// How likely an option is does not matter here, only that it can happen.
    fn choose_weighted(&mut self, weights: &[u32]) -> usize {
        let possible = Vec::from_iter((0..).zip(weights).filter(|&(_, &weight)| weight > 0));
        self.draw(possible.len() as u32, |rank| possible[rank as usize].0) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_branch_is_listed_once_but_none_past_a_departure() {
        let (mut branches, mut dice, mut seen) = (Branches::default(), Seeded::new(0, 0), vec![]);
        loop {
            let has_departed = Cell::new(false);
            let mut draws = Draws::new(&mut branches, &[], &mut dice, &has_departed);
            has_departed.set(draws.choose(3) != 1);
            draws.choose(1);
            draws.choose_weighted(&[0, 5, 0, 1]);
            seen.push(draws.choices);
            if !branches.advance() {
                break;
            }
        }
        seen.sort();
        assert_eq!(seen, [&[0][..], &[1, 1], &[1, 3], &[2]]);
    }
}
