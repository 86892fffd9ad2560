//! A game with cycles: how much does going first help at Pig, and is holding at 20 best?
//!
//! A player rolls a die as often as they like, and then holds, which banks the turn's total. A 1
//! ends the turn with nothing. The first to 100 wins.

use std::ops::ControlFlow;

use sim_core::{RandomSource, Simulation, Solvable, Solver, Step};

const GOAL: u8 = 100;

struct Pig {
    /// The turn's total at which each player holds.
    hold_at: [u8; 2],
}

#[derive(Clone, Copy, Default)]
struct Table {
    scores: [u8; 2],
    player: u8,
    total: u8,
}

impl Simulation for Pig {
    type State = Table;
    type Scratch = ();
    type Outcome = u8; // the winner

    fn start(&self) -> Table {
        Table::default()
    }

    fn step(&self, table: &mut Table, (): &mut (), chance: &mut impl RandomSource) -> Step<u8> {
        let player = usize::from(table.player);
        let roll = chance.choose(6) as u8 + 1;
        table.total = if roll == 1 { 0 } else { table.total + roll };
        if table.scores[player] + table.total >= GOAL {
            return Step::Finished(table.player);
        }
        if roll == 1 || table.total >= self.hold_at[player] {
            table.scores[player] += std::mem::take(&mut table.total);
            table.player ^= 1;
        }
        Step::Continue
    }
}

impl Solvable for Pig {
    fn pack(&self, table: &Table, key: &mut Vec<u8>) {
        key.extend([table.scores[0], table.scores[1], table.player, table.total]);
    }

    fn unpack(&self, key: &[u8], table: &mut Table) {
        (table.scores, table.player, table.total) = ([key[0], key[1]], key[2], key[3]);
    }
}

fn main() {
    for hold_at in [[20, 20], [25, 20], [15, 20]] {
        // A watcher can show progress, or cancel. This one allows half of the usual budget.
        let solution = Solver::new().solve_with(&Pig { hold_at }, |spent| match spent {
            ..0.5 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        });
        println!(
            "Holding at {} against {}, the first player wins {:.8}, from {} states",
            hold_at[0],
            hold_at[1],
            solution.estimate(|&winner| winner == 0),
            solution.states(),
        );
    }
}
