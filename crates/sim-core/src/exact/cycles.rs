//! Noticing that a game comes back to the same states.

use super::table::Table;

/// Short games end before this step, and never pay for the watch.
const FIRST_STEP: u32 = 16;
const WATCHED_STATES: usize = 8;
/// A state may be reached by paths of two or three lengths without lying on a cycle.
const RETURNS: u32 = 4;

/// Brent's method on a sample: a few states are watched for, and replaced each time that the
/// number of steps has doubled.
#[derive(Default)]
pub(super) struct CycleDetector {
    /// Each state's key, and how often it has come back.
    watched: Vec<(Vec<u8>, u32)>,
}

impl CycleDetector {
    /// Takes the states after each step in turn, and says whether some keep coming back.
    pub(super) fn finds_cycle(&mut self, step: u32, states: &Table<f64>) -> bool {
        for (key, returns) in &mut self.watched {
            *returns += u32::from(states.contains(key));
            if *returns == RETURNS {
                return true;
            }
        }
        if step >= FIRST_STEP && step.is_power_of_two() {
            let spread = (0..states.len()).step_by(states.len().div_ceil(WATCHED_STATES).max(1));
            self.watched = spread.map(|at| (states.key(at).to_vec(), 0)).collect();
        }
        false
    }
}
