//! The kit passes sound games, and names the fault in each broken one.
#![cfg(feature = "conformance")]

use std::cell::Cell;
use std::rc::Rc;

use sim_core::conformance::{Violation, check, check_exact};
use sim_core::{RandomSource, Simulation, Solvable, Step};

use crate::games::{game, heads, ruin};

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    NeverEnds,
    HiddenChance,
    StaleScratch,
    SharedClone,
    PartialCopy,
    LossyKey,
    BiasedPlay,
    Sometimes,
}

/// The sum of three dice, with one fault.
struct Dice {
    fault: Fault,
    calls: Cell<u32>,
}

struct Rolled {
    dice: u8,
    sum: Rc<Cell<u32>>,
    fault: Fault,
}

impl Clone for Rolled {
    fn clone(&self) -> Self {
        let sum = if self.fault == Fault::SharedClone {
            self.sum.clone()
        } else {
            Rc::new(Cell::new(self.sum.get()))
        };
        Self { sum, ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.dice = source.dice;
        if self.fault != Fault::PartialCopy {
            self.sum.set(source.sum.get());
        }
    }
}

impl Simulation for Dice {
    type State = Rolled;
    type Scratch = u32;
    type Outcome = u32;

    fn start(&self) -> Rolled {
        Rolled {
            dice: 0,
            sum: Rc::default(),
            fault: self.fault,
        }
    }

    fn step(
        &self,
        state: &mut Rolled,
        scratch: &mut u32,
        chance: &mut impl RandomSource,
    ) -> Step<u32> {
        self.calls.set(self.calls.get() + 1);
        let extra = match self.fault {
            Fault::NeverEnds => return Step::Continue,
            Fault::Sometimes if chance.choose_weighted(&[1, 100_000]) == 0 => {
                return Step::Unfinished;
            }
            Fault::HiddenChance => self.calls.get(),
            Fault::StaleScratch => std::mem::replace(scratch, 1),
            _ => 0,
        };
        state.sum.set(state.sum.get() + chance.choose(6) + extra);
        state.dice += 1;
        if state.dice == 3 {
            Step::Finished(state.sum.get())
        } else {
            Step::Continue
        }
    }

    fn restart(&self, state: &mut Rolled) {
        *state = self.start();
        state.sum.set(u32::from(self.fault == Fault::BiasedPlay));
    }
}

impl Solvable for Dice {
    fn pack(&self, state: &Rolled, key: &mut Vec<u8>) {
        let sum = if self.fault == Fault::LossyKey {
            0
        } else {
            state.sum.get()
        };
        key.extend([state.dice, sum as u8]);
    }

    fn unpack(&self, key: &[u8], state: &mut Rolled) {
        state.dice = key[0];
        state.sum.set(key[1].into());
    }
}

fn dice(fault: Fault) -> Dice {
    let calls = Cell::new(0);
    Dice { fault, calls }
}

#[test]
fn sound_games_pass() -> Result<(), Violation> {
    check(&dice(Fault::None))?;
    check_exact(&dice(Fault::None))?;
    check(&heads(30))?;
    check_exact(&heads(30))?;
    check(&ruin())?;
    check_exact(&ruin())
}

#[test]
fn each_fault_is_named() {
    use Violation::*;
    assert!(matches!(
        check(&dice(Fault::NeverEnds)),
        Err(Unfinished { .. })
    ));
    assert!(matches!(
        check(&dice(Fault::HiddenChance)),
        Err(NotRepeatable { .. })
    ));
    assert!(matches!(
        check(&dice(Fault::StaleScratch)),
        Err(StaleMemory { .. })
    ));
    for fault in [Fault::SharedClone, Fault::PartialCopy] {
        assert!(matches!(check(&dice(fault)), Err(SharedClone { .. })));
    }
    assert!(matches!(
        check_exact(&dice(Fault::LossyKey)),
        Err(LossyKey { .. })
    ));
    assert!(matches!(
        check_exact(&dice(Fault::BiasedPlay)),
        Err(Disagreement { .. })
    ));
    assert!(matches!(
        check_exact(&dice(Fault::Sometimes)),
        Err(Mass { .. })
    ));
}

#[test]
fn a_game_too_large_to_solve_is_not_waved_through() {
    let wide = game(0, |state, chance| match *state {
        0 => {
            *state = 1 + chance.choose(3_000_000);
            Step::Continue
        }
        _ => Step::Finished(0),
    });
    assert_eq!(check_exact(&wide), Err(Violation::TooLarge));
}
