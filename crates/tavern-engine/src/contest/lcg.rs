//! The contest's generator.

use std::convert::Infallible;

use sim_core::rand_core::{Rng, SeedableRng, TryRng, utils};
use sim_core::{RandomSource, Seeded};

/// The linear congruential generator `state = state * 22695477 + 1 (mod 2^32)`, which returns its
/// whole state.
///
/// Its low bits are far from random: the lowest just alternates. Use it only to match the contest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lcg(u32);

impl Lcg {
    /// Starts in this state.
    pub fn new(state: u32) -> Self {
        Self(state)
    }

    /// The state, which is also the last value returned.
    pub fn state(&self) -> u32 {
        self.0
    }
}

impl TryRng for Lcg {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0 = self.0.wrapping_mul(22_695_477).wrapping_add(1);
        Ok(self.0)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

impl SeedableRng for Lcg {
    /// The state, lowest byte first.
    type Seed = [u8; 4];

    fn from_seed(seed: [u8; 4]) -> Self {
        Self(u32::from_le_bytes(seed))
    }

    /// Takes the low 32 bits as the state, where the default would scramble them.
    fn seed_from_u64(seed: u64) -> Self {
        Self(seed as u32)
    }

    fn from_rng<R: Rng + ?Sized>(source: &mut R) -> Self {
        let Ok(generator) = Self::try_from_rng(source);
        generator
    }

    /// Scrambles what it draws. An `Lcg` returns its own state, so a fork that started from that
    /// value would repeat its parent's stream.
    fn try_from_rng<R: TryRng + ?Sized>(source: &mut R) -> Result<Self, R::Error> {
        let drawn = source.try_next_u32()?;
        Ok(Self(Seeded::new(drawn.into(), 0).choose(u32::MAX)))
    }
}
