//! Risk's dice battles, as a game of one's own on `sim-core`.
//!
//! Run it with `cargo run --example risk`.

use std::cmp::Reverse;

use sim_core::{Counts, RandomSource, Sampler, SamplerError, Simulation, Solvable, Solver, Step};

/// The armies that fight. The one that an attacker must leave at home is not among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Armies {
    attackers: u8,
    defenders: u8,
}

/// A battle to the last army, from these starting armies.
struct Risk(Armies);

impl Risk {
    fn new(attackers: u8, defenders: u8) -> Self {
        Self(Armies {
            attackers,
            defenders,
        })
    }
}

/// Rolls up to three dice, and gives them highest first. A die that is not rolled is 0.
fn roll(count: u8, chance: &mut impl RandomSource) -> [u32; 3] {
    let mut dice = [0; 3];
    dice[..usize::from(count)].fill_with(|| chance.choose(6) + 1);
    dice.sort_unstable_by_key(|&die| Reverse(die));
    dice
}

impl Simulation for Risk {
    type State = Armies;
    type Scratch = ();
    /// The survivors.
    type Outcome = Armies;

    fn start(&self) -> Armies {
        self.0
    }

    fn step(&self, left: &mut Armies, _: &mut (), chance: &mut impl RandomSource) -> Step<Armies> {
        let attack = roll(left.attackers.min(3), chance);
        let defence = roll(left.defenders.min(2), chance);
        for pair in attack.into_iter().zip(defence) {
            match pair {
                (0, _) | (_, 0) => break,
                (attack, defence) if attack > defence => left.defenders -= 1,
                _ => left.attackers -= 1,
            }
        }
        if left.attackers == 0 || left.defenders == 0 {
            Step::Finished(*left)
        } else {
            Step::Continue
        }
    }
}

impl Solvable for Risk {
    fn pack(&self, left: &Armies, key: &mut Vec<u8>) {
        key.extend([left.attackers, left.defenders]);
    }

    fn unpack(&self, key: &[u8], left: &mut Armies) {
        (left.attackers, left.defenders) = (key[0], key[1]);
    }
}

fn conquered(left: &Armies) -> bool {
    left.attackers > 0
}

fn main() -> Result<(), SamplerError> {
    println!("The attacker's exact chance: attackers down, 1 to 10 defenders across");
    for attackers in 1..=10 {
        print!("{attackers:>2}");
        for defenders in 1..=10 {
            let solution = Solver::new().solve(&Risk::new(attackers, defenders));
            print!("{:>9.3}", solution.estimate(conquered));
        }
        println!();
    }

    let sampler = Sampler::new().with_precision(0.005)?;
    let counts: Counts<Armies> = sampler.run(&Risk::new(200, 230));
    let (chance, battles) = (counts.estimate(conquered), counts.trials());
    println!("200 against 230: {chance}, within half a point, from {battles} battles");
    Ok(())
}

#[cfg(test)]
mod tests {
    use sim_core::conformance::{self, Violation};

    use super::*;

    fn exact(attackers: u8, defenders: u8) -> f64 {
        let solution = Solver::new().solve(&Risk::new(attackers, defenders));
        solution.estimate(conquered).value()
    }

    #[test]
    fn a_tie_goes_to_the_defender() {
        // Of the 36 rolls of two dice, 6 tie, and the attacker wins half of the rest.
        assert!((exact(1, 1) - 15.0 / 36.0).abs() < 1e-12);
    }

    /// The values are from J. Osborne, "Markov Chains for the RISK Board Game Revisited" (2003).
    #[test]
    fn exact_odds_match_the_published_ones() {
        for (attackers, defenders, published) in [(3, 2, 0.656), (5, 5, 0.506), (10, 10, 0.568)] {
            assert!((exact(attackers, defenders) - published).abs() < 0.0005);
        }
    }

    #[test]
    fn the_game_conforms() -> Result<(), Violation> {
        conformance::check(&Risk::new(6, 5))?;
        conformance::check_exact(&Risk::new(6, 5))
    }
}
