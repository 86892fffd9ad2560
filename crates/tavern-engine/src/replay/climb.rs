//! Reaching a rare outcome by changing a battle's luck a little at a time.
//!
//! A search of the tree can spend its whole budget under one bad early choice. This is simulated
//! annealing on all of a battle's choices at once, which has no such blind spot but proves nothing.

use sim_core::{RandomSource, Seeded, Simulation};

use crate::battle::{Scratch, State};
use crate::{Matchup, Outcome};

/// A battle that makes more choices than this goes round the tape again.
const TAPE_LENGTH: usize = 256;
const BATTLES_PER_CLIMB: u64 = 5_000;
const MAX_CHANGES: u32 = 3;
/// What the budget allows for each battle, on average.
const WORK_PER_BATTLE: u64 = 100;

/// Luck as fractions of 2^32, each of which answers a choice of any size. So a change early in a
/// battle leaves the later luck much as it was.
struct Tape<'a> {
    fractions: &'a [u32; TAPE_LENGTH],
    /// The answers so far, as [`Scripted`](sim_core::Scripted) reads them.
    choices: &'a mut Vec<u32>,
}

impl RandomSource for Tape<'_> {
    fn choose(&mut self, n: u32) -> u32 {
        let fraction = self.fractions[self.choices.len() % TAPE_LENGTH];
        let choice = ((u64::from(fraction) * u64::from(n)) >> 32) as u32;
        if n > 1 {
            self.choices.push(choice);
        }
        choice
    }

    /// How likely an option is does not matter here, only that it can happen.
    fn choose_weighted(&mut self, weights: &[u32]) -> usize {
        let possible: Vec<usize> = (0..weights.len()).filter(|&at| weights[at] > 0).collect();
        let index = possible[self.choose(possible.len() as u32) as usize];
        if let (2.., Some(last)) = (possible.len(), self.choices.last_mut()) {
            *last = index as u32;
        }
        index
    }
}

/// The choices of a battle that ends as `wanted`, if one turns up in this many ordinary battles.
///
/// `nearness` rates where a battle ended, and `stakes` is about how far it can range.
pub(super) fn climb(
    matchup: &Matchup,
    seed: u64,
    battles: u64,
    wanted: impl Fn(&Outcome) -> bool,
    nearness: impl Fn(&State) -> i64,
    stakes: i64,
) -> Option<Vec<u32>> {
    let (mut state, mut scratch, mut choices) = (matchup.start(), Scratch::default(), Vec::new());
    let mut dice = Seeded::new(seed, u64::MAX);
    let (mut kept, mut kept_nearness, mut in_use) = ([0; TAPE_LENGTH], i64::MIN, 1);
    let mut unfinished = 0;
    for battle in 0..battles {
        if scratch.work() > battles.saturating_mul(WORK_PER_BATTLE) {
            break;
        }
        if battle.is_multiple_of(BATTLES_PER_CLIMB) {
            kept.fill_with(|| dice.choose(u32::MAX));
            kept_nearness = i64::MIN;
        }
        let mut fractions = kept;
        for _ in 0..=dice.choose(MAX_CHANGES) {
            fractions[dice.choose(in_use) as usize] = dice.choose(u32::MAX);
        }

        choices.clear();
        matchup.restart(&mut state);
        let mut tape: &mut dyn RandomSource = &mut Tape {
            fractions: &fractions,
            choices: &mut choices,
        };
        match matchup.play(&mut state, &mut scratch, &mut tape) {
            Some(outcome) if wanted(&outcome) => return Some(choices),
            Some(_) => {}
            None if unfinished == super::find::MAX_UNFINISHED => break,
            None => unfinished += 1,
        }

        // A step back is half as likely to be kept for each 150th of the stakes that it loses.
        let halvings = i64::from(dice.choose(u32::MAX).trailing_zeros());
        let slack = stakes * (8 * halvings + i64::from(dice.choose(8))) / (8 * 150);
        let near = nearness(&state);
        if near + slack >= kept_nearness {
            (kept, kept_nearness) = (fractions, near);
            in_use = choices.len().clamp(1, TAPE_LENGTH) as u32;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use sim_core::Scripted;

    use super::*;

    #[test]
    fn a_tapes_choices_play_back_through_a_script() {
        fn draws(chance: &mut impl RandomSource) -> [usize; 4] {
            let plain = [1, 6].map(|n| chance.choose(n) as usize);
            let weighted = [&[0, 3, 0][..], &[0, 9, 0, 1]].map(|w| chance.choose_weighted(w));
            [plain[0], plain[1], weighted[0], weighted[1]]
        }
        let (fractions, mut choices) = ([u32::MAX; TAPE_LENGTH], Vec::new());
        let mut tape = Tape {
            fractions: &fractions,
            choices: &mut choices,
        };
        assert_eq!(draws(&mut tape), [0, 5, 1, 3]);
        assert_eq!(choices, [5, 3]);
        assert_eq!(draws(&mut Scripted::new(choices)), [0, 5, 1, 3]);
    }
}
