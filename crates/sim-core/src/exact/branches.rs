//! Listing the branches of one step, by running it again on every sequence of choices.

use std::ops::ControlFlow;

use crate::chance::total_weight;
use crate::{RandomSource, Simulation, Step};

/// A branch that hit a game's own limit did as much work as hundreds that did not.
const UNFINISHED_COST: u64 = 256;
/// This much of a game's own work takes about as long as the solver spends on any branch.
const WORK_PER_BRANCH: u64 = 32;

/// One choice within a step.
struct Wheel {
    choice: u32,
    /// The option to take on the next turn of this wheel, if any is left.
    next: Option<u32>,
}

/// A random source that turns like an odometer: the last choice fastest.
#[derive(Default)]
pub(super) struct Odometer {
    wheels: Vec<Wheel>,
    drawn: usize,
    probability: f64,
    cost: u64,
}

impl Odometer {
    /// The choices of the branch just run, as [`Scripted`](crate::Scripted) reads them.
    pub(super) fn choices(&self) -> impl Iterator<Item = u32> {
        self.wheels.iter().map(|wheel| wheel.choice)
    }

    /// The chance of the branch just run, given the state before it.
    pub(super) fn probability(&self) -> f64 {
        self.probability
    }

    /// What the branch just run takes from the budget.
    pub(super) fn cost(&self) -> u64 {
        self.cost
    }

    fn read(&mut self, first: u32, after: impl Fn(u32) -> Option<u32>) -> u32 {
        if self.drawn == self.wheels.len() {
            self.wheels.push(Wheel {
                choice: first,
                next: None,
            });
        }
        let wheel = &mut self.wheels[self.drawn];
        wheel.next = after(wheel.choice);
        self.drawn += 1;
        wheel.choice
    }

    /// Moves to the next branch, if there is one.
    fn turn(&mut self) -> bool {
        while let Some(wheel) = self.wheels.last_mut() {
            if let Some(next) = wheel.next.take() {
                wheel.choice = next;
                return true;
            }
            self.wheels.pop();
        }
        false
    }
}

impl RandomSource for Odometer {
    #[inline]
    fn choose(&mut self, n: u32) -> u32 {
        assert!(n > 0, "a choice needs at least one option");
        if n == 1 {
            return 0;
        }
        self.probability /= f64::from(n);
        self.read(0, |choice| Some(choice + 1).filter(|&next| next < n))
    }

    fn choose_weighted(&mut self, weights: &[u32]) -> usize {
        let total = total_weight(weights);
        let option_from =
            |from: u32| (from..weights.len() as u32).find(|&i| weights[i as usize] > 0);
        let first = option_from(0).unwrap_or(0);
        if option_from(first + 1).is_none() {
            return first as usize;
        }
        let index = self.read(first, |choice| option_from(choice + 1)) as usize;
        self.probability *= f64::from(weights[index]) / f64::from(total);
        index
    }
}

/// How far the listing of a step's branches got.
pub(super) struct Listing {
    /// What it took from the budget of branches.
    pub(super) cost: u64,
    /// Whether every branch was visited.
    pub(super) complete: bool,
}

/// The working memory for listing branches.
pub(super) struct Brancher<'a, S: Simulation> {
    simulation: &'a S,
    state: S::State,
    scratch: S::Scratch,
    odometer: Odometer,
}

impl<'a, S: Simulation> Brancher<'a, S> {
    pub(super) fn new(simulation: &'a S) -> Self {
        Self {
            simulation,
            state: simulation.start(),
            scratch: S::Scratch::default(),
            odometer: Odometer::default(),
        }
    }

    /// Visits each branch of the step from `from`, until `allowance` is spent or `visit` breaks.
    pub(super) fn list(
        &mut self,
        from: &S::State,
        allowance: u64,
        mut visit: impl FnMut(Step<S::Outcome>, &S::State, &Odometer) -> ControlFlow<()>,
    ) -> Listing {
        let odometer = &mut self.odometer;
        odometer.wheels.clear();
        let mut listing = Listing {
            cost: 0,
            complete: false,
        };
        while !listing.complete && listing.cost < allowance {
            odometer.drawn = 0;
            odometer.probability = 1.0;
            self.state.clone_from(from);
            let work_before = self.simulation.work_done(&self.scratch);
            let step = (self.simulation).step(&mut self.state, &mut self.scratch, odometer);
            let work = (self.simulation.work_done(&self.scratch)).saturating_sub(work_before);
            odometer.cost = 1 + odometer.drawn as u64 / 3 + work / WORK_PER_BRANCH;
            if matches!(step, Step::Unfinished) {
                odometer.cost += UNFINISHED_COST;
            }
            listing.cost += odometer.cost;
            if visit(step, &self.state, odometer).is_break() {
                break;
            }
            listing.complete = !odometer.turn();
        }
        listing
    }
}
