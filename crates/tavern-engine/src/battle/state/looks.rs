//! The work of reading auras and conditions, which is done where a battle cannot be changed.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::State;
use crate::ir::Ability;

const LOOKS_PER_WORK: u32 = 64;
/// What an ability with small amounts and filters counts as.
const SMALL_ABILITY: u32 = 8;
/// More than a step can pay for.
const TOO_MANY: u32 = 8192 * LOOKS_PER_WORK;

/// How many looks have yet to be paid for. It is atomic only so that threads can share a matchup.
#[derive(Debug, Default)]
pub(super) struct Looks(AtomicU32);

/// A state is cloned between steps, when all is paid for.
impl Clone for Looks {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl State {
    /// Returns whether the step may still be able to pay. If not, the battle will be unfinished,
    /// so nothing more need be read.
    #[inline]
    pub(crate) fn count_looks(&self, looks: u32) -> bool {
        self.extra.as_deref().is_none_or(|extra| {
            let total = (extra.looks.0.load(Relaxed) + looks).min(TOO_MANY);
            extra.looks.0.store(total, Relaxed);
            total < TOO_MANY
        })
    }

    /// As [`count_looks`](Self::count_looks), for reading an ability's amounts and filters.
    #[inline]
    pub(crate) fn may_look_at(&self, ability: &Ability) -> bool {
        self.count_looks(SMALL_ABILITY + (ability.cost as u32 - 1) * LOOKS_PER_WORK)
    }

    #[inline]
    pub(crate) fn take_work_of_looks(&mut self) -> i32 {
        let extra = self.extra.as_deref_mut();
        extra.map_or(0, |extra| {
            std::mem::take(extra.looks.0.get_mut()) / LOOKS_PER_WORK
        }) as i32
    }
}
