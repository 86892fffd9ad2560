use std::convert::Infallible;

use sim_core::rand_core::TryRng;
use sim_core::{Modulo, RandomSource, Scripted, Seeded, Unbiased};

/// A generator that returns a list.
struct Fixed(std::vec::IntoIter<u64>);

impl TryRng for Fixed {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.try_next_u64().map(|word| word as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.0.next().unwrap())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        sim_core::rand_core::utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}

/// The expected choices come from a separate implementation of the documented mapping.
#[test]
fn a_seed_and_a_trial_give_the_same_choices_in_every_release() {
    for (seed, trial, expected) in [
        (0, 0, [0, 6, 0, 701, 86_553_171]),
        (0, 1, [1, 6, 0, 728, 4_222_255_682]),
        (1, 0, [1, 3, 0, 598, 2_924_902_869]),
        (u64::MAX, 9999, [0, 4, 0, 338, 3_273_620_541]),
    ] {
        let mut chance = Seeded::new(seed, trial);
        assert_eq!(
            [2, 7, 1, 1000, u32::MAX].map(|n| chance.choose(n)),
            expected
        );
    }
}

#[test]
fn unbiased_rejects_the_word_that_would_favour_an_option() {
    // 2^64 is one more than a multiple of 3, so the word 0 is thrown away.
    let mut chance = Unbiased::new(Fixed(vec![0, u64::MAX, 1].into_iter()));
    assert_eq!([chance.choose(3), chance.choose(3)], [2, 0]);
}

#[test]
fn modulo_draws_even_for_a_choice_of_one() {
    let mut chance = Modulo::new(Fixed(vec![9, 9, 10].into_iter()));
    assert_eq!([4, 1, 7].map(|n| chance.choose(n)), [1, 0, 3]);
}

#[test]
fn each_weight_owns_that_many_tickets() {
    let mut chance = Modulo::new(Fixed(Vec::from_iter(0..5).into_iter()));
    assert_eq!(
        [(); 5].map(|()| chance.choose_weighted(&[0, 2, 0, 3])),
        [1, 1, 3, 3, 3]
    );
}

#[test]
fn a_script_skips_forced_choices_and_notices_when_it_does_not_fit() {
    let mut script = Scripted::new([2, 1, 9]);
    assert_eq!([script.choose(1), script.choose(3)], [0, 2]);
    assert_eq!(
        [
            script.choose_weighted(&[0, 5]),
            script.choose_weighted(&[9, 1])
        ],
        [1, 1]
    );
    assert!(script.is_faithful());
    assert_eq!(script.remaining(), [9]);
    assert_eq!(script.choose(3), 0);
    assert!(!script.is_faithful());

    let mut empty = Scripted::new([]);
    assert_eq!(empty.choose_weighted(&[0, 1, 1]), 1);
    assert!(!empty.is_faithful());
}
