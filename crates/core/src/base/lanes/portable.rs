//! Plain words, which the compiler turns into whatever vectors the baseline has.

use std::ops::{BitAnd, BitOr, BitXor};

use super::{Four, Lanes};

#[derive(Clone, Copy)]
pub(super) struct Portable([u64; 4]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| operation(self.0[word], other.0[word])))
    }
}

impl BitAnd for Portable {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl BitOr for Portable {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, u64::bitor)
    }
}

impl BitXor for Portable {
    type Output = Self;
    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, u64::bitxor)
    }
}

impl Lanes for Portable {
    const WORDS: usize = 4;
    type Four = Self;

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self(std::array::from_fn(|word| words[word]))
    }
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..4].copy_from_slice(&self.0);
    }
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; 4])
    }
    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self.zip(self, |word, _| word << bits)
    }
    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self.zip(self, |word, _| word >> bits)
    }
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        [Self([a, e, b, f]), Self([c, g, d, h])]
    }
}

impl Four for Portable {
    #[inline(always)]
    fn words_with_a_bit(self) -> u8 {
        (0..4).map(|nth| u8::from(self.0[nth] != 0) << nth).sum()
    }
    #[inline(always)]
    fn previous_lanes(self) -> Self {
        let [a, b, c, _] = self.0;
        Self([0, a, b, c]).shift_right(32) | self.shift_left(32)
    }
    #[inline(always)]
    fn next_lanes(self) -> Self {
        let [_, b, c, d] = self.0;
        Self([b, c, d, 0]).shift_left(32) | self.shift_right(32)
    }
}
