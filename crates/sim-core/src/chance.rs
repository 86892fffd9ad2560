//! The one door through which a game meets chance.

use rand_core::Rng;

/// Where a game's random choices come from.
///
/// A game that draws only through this trait can be sampled, solved exactly and replayed.
pub trait RandomSource {
    /// One of `0..n`, each equally likely.
    ///
    /// # Panics
    ///
    /// May panic if `n` is 0.
    fn choose(&mut self, n: u32) -> u32;

    /// An index into `weights`, in proportion to its weight.
    ///
    /// The exact solver takes one branch for each weight above 0, where [`choose`](Self::choose)
    /// would take one for each unit of their sum.
    ///
    /// # Panics
    ///
    /// If the weights sum to 0, or to more than `u32::MAX`.
    fn choose_weighted(&mut self, weights: &[u32]) -> usize {
        let mut ticket = self.choose(total_weight(weights));
        let mut index = 0;
        while ticket >= weights[index] {
            ticket -= weights[index];
            index += 1;
        }
        index
    }

    /// The source itself, if it is a [`Seeded`]. With this a large game compiles one copy of its
    /// rules for sampling and one for all other sources, and not a copy for each.
    #[doc(hidden)]
    #[inline]
    fn as_seeded(&mut self) -> Option<&mut Seeded> {
        None
    }
}

pub(crate) fn total_weight(weights: &[u32]) -> u32 {
    let total = weights.iter().try_fold(0u32, |sum, &w| sum.checked_add(w));
    total
        .filter(|&total| total > 0)
        .expect("weights must sum to between 1 and u32::MAX")
}

impl<R: RandomSource + ?Sized> RandomSource for &mut R {
    #[inline]
    fn choose(&mut self, n: u32) -> u32 {
        (**self).choose(n)
    }

    #[inline]
    fn choose_weighted(&mut self, weights: &[u32]) -> usize {
        (**self).choose_weighted(weights)
    }

    #[inline]
    fn as_seeded(&mut self) -> Option<&mut Seeded> {
        (**self).as_seeded()
    }
}

/// One of `0..n`, exactly uniform, by Lemire's multiply-and-reject method.
#[inline(always)]
fn below(n: u32, mut next_word: impl FnMut() -> u64) -> u32 {
    let mut draw = || u128::from(next_word()) * u128::from(n);
    let mut product = draw();
    // The threshold is below `n`, so this test nearly always spares the division.
    if (product as u64) < u64::from(n) {
        let threshold = rejection_threshold(n.into());
        while (product as u64) < threshold {
            product = draw();
        }
    }
    (product >> 64) as u32
}

#[cold]
fn rejection_threshold(n: u64) -> u64 {
    n.wrapping_neg() % n
}

/// Exactly uniform choices from any `rand_core` generator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unbiased<R>(R);

impl<R: Rng> Unbiased<R> {
    /// Draws from `generator`.
    pub fn new(generator: R) -> Self {
        Self(generator)
    }

    /// The generator, as the draws have left it.
    pub fn into_inner(self) -> R {
        self.0
    }
}

impl<R: Rng> RandomSource for Unbiased<R> {
    #[inline]
    fn choose(&mut self, n: u32) -> u32 {
        below(n, || self.0.next_u64())
    }
}

/// The generator's next 32 bits modulo `n`: biased, and only for matching programs that draw so.
///
/// Every choice takes one draw, even a choice of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Modulo<R>(R);

impl<R: Rng> Modulo<R> {
    /// Draws from `generator`.
    pub fn new(generator: R) -> Self {
        Self(generator)
    }

    /// The generator, as the draws have left it.
    pub fn into_inner(self) -> R {
        self.0
    }
}

impl<R: Rng> RandomSource for Modulo<R> {
    #[inline]
    fn choose(&mut self, n: u32) -> u32 {
        self.0.next_u32() % n
    }
}

/// The chance of one trial of a run. The same seed and trial always give the same choices, in
/// every release.
///
/// With `split(s)` for the `SplitMix64` sequence from state `s`, the run's key is the first value
/// of `split(seed)`, and the trial's state is value number `trial` (from 0) of `split(key)`. From
/// that state it draws [`Unbiased`] choices from the `wyrand` generator (final version 4.2).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seeded(u64);

impl Seeded {
    /// The source that trial number `trial` of a run with this `seed` draws from.
    #[inline]
    pub fn new(seed: u64, trial: u64) -> Self {
        /// Value number `index` of the `SplitMix64` sequence from `state`.
        #[inline]
        fn split(state: u64, index: u64) -> u64 {
            let word =
                state.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
            let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
            word ^ word >> 31
        }
        Self(split(split(seed, 0), trial))
    }

    /// Both generators are written out, and not taken from a crate, because they must never change.
    #[inline(always)]
    fn next_word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x2D35_8DCC_AA6C_78A5);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0x8BB8_4B93_962E_ACC9);
        product as u64 ^ (product >> 64) as u64
    }
}

impl RandomSource for Seeded {
    #[inline]
    fn choose(&mut self, n: u32) -> u32 {
        below(n, || self.next_word())
    }

    #[inline]
    fn as_seeded(&mut self) -> Option<&mut Seeded> {
        Some(self)
    }
}

/// Choices read from a list, for tests and replays.
///
/// A choice of one takes nothing from the list. A weighted choice takes the index itself. Where
/// the list has run out, or its next entry is not on offer, the first option is taken and
/// [`is_faithful`](Self::is_faithful) turns false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scripted {
    choices: Vec<u32>,
    taken: usize,
    faithful: bool,
}

impl Scripted {
    /// Makes these choices, in order.
    pub fn new(choices: impl Into<Vec<u32>>) -> Self {
        Self {
            choices: choices.into(),
            taken: 0,
            faithful: true,
        }
    }

    /// The choices not yet made.
    pub fn remaining(&self) -> &[u32] {
        &self.choices[self.taken..]
    }

    /// Whether every choice so far came from the list.
    pub fn is_faithful(&self) -> bool {
        self.faithful
    }

    fn take(&mut self, on_offer: impl Fn(u32) -> bool) -> Option<u32> {
        let next = self.remaining().first().copied();
        self.taken += usize::from(next.is_some());
        let choice = next.filter(|&choice| on_offer(choice));
        self.faithful &= choice.is_some();
        choice
    }
}

impl RandomSource for Scripted {
    fn choose(&mut self, n: u32) -> u32 {
        if n == 1 {
            return 0;
        }
        self.take(|choice| choice < n).unwrap_or(0)
    }

    fn choose_weighted(&mut self, weights: &[u32]) -> usize {
        total_weight(weights);
        let first = weights.iter().take_while(|&&w| w == 0).count();
        if weights.iter().filter(|&&w| w > 0).count() == 1 {
            return first;
        }
        self.take(|choice| weights.get(choice as usize).is_some_and(|&w| w > 0))
            .map_or(first, |choice| choice as usize)
    }
}
