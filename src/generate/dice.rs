//! Random numbers that a seed fixes for good.

use std::ops::RangeInclusive;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// Only ChaCha's raw output is promised to stay the same, so it is seeded and mapped here.
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// Dice whose numbers `seed` fixes, the same in every release.
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A number from 0 to `count - 1`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        let count = range.end().abs_diff(*range.start()) as usize + 1;
        range.start().wrapping_add_unsigned(self.below(count) as u32)
    }

    /// How many numbers these dice have given, which measures work without a clock.
    pub fn throws(&self) -> usize {
        (self.0.get_word_pos() / 2) as usize
    }

    /// True with a probability of `chance` percent.
    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }
}
