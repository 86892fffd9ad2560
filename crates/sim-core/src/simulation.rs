//! What a game must be for this crate to run it.

use crate::RandomSource;

/// The constant part of a game: its rules and its starting position.
///
/// The changing part is a separate [`State`](Self::State), so one simulation serves many threads.
pub trait Simulation {
    /// Everything that decides how a game in progress goes on.
    type State: Clone;

    /// Working memory that is reused from step to step and never cloned or compared, such as an
    /// event stack or an observer. No step's result may depend on what an earlier one left in it.
    /// Most games use `()`.
    type Scratch: Default;

    /// How a game ended.
    type Outcome;

    /// A game before its first step.
    fn start(&self) -> Self::State;

    /// Advances a game that has not ended. All chance must come from `chance`.
    ///
    /// Small steps suit the exact solver, which merges equal states between them.
    fn step(
        &self,
        state: &mut Self::State,
        scratch: &mut Self::Scratch,
        chance: &mut impl RandomSource,
    ) -> Step<Self::Outcome>;

    /// A game that is still going after this many steps is unfinished.
    fn step_limit(&self) -> u32 {
        100_000
    }

    /// All the work done with this scratch so far, for a game in which one step can cost far more
    /// than another. A unit is some tens of nanoseconds, and a step's work must depend only on its
    /// state and its choices.
    ///
    /// [`Sampler::with_max_work`](crate::Sampler::with_max_work) and the solver's budget count it.
    #[inline]
    fn work_done(&self, _scratch: &Self::Scratch) -> u64 {
        0
    }

    /// Puts a used state back to the start. Override it where that beats building a new one.
    #[inline]
    fn restart(&self, state: &mut Self::State) {
        *state = self.start();
    }

    /// Steps a game to its end, or returns `None` if it is unfinished.
    ///
    /// An override may be faster, but must make the same draws and reach the same outcome.
    #[inline]
    fn play(
        &self,
        state: &mut Self::State,
        scratch: &mut Self::Scratch,
        chance: &mut impl RandomSource,
    ) -> Option<Self::Outcome> {
        for _ in 0..self.step_limit() {
            match self.step(state, scratch, chance) {
                Step::Continue => {}
                Step::Finished(outcome) => return Some(outcome),
                Step::Unfinished => break,
            }
        }
        None
    }
}

/// Where a step has left a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Step<O> {
    /// The game goes on.
    Continue,
    /// The game is over.
    Finished(O),
    /// The game hit a limit and cannot go on. This is an outcome of its own, never a tie.
    Unfinished,
}
