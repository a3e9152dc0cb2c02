//! Vectors of 64-bit words, one type for each instruction set, and the choice among them at run
//! time. Kernels are written once, against [`Lanes`].
//!
//! This is the only module with `unsafe`. The vector types are private to it, and a kernel meets
//! one only through [`InstructionSet::run`], which a processor without the instructions cannot
//! reach. That is the reason behind every use of an intrinsic below.
#![allow(unsafe_code)]

use std::ops::{BitAnd, BitOr, BitXor};

/// Words side by side, each a row of 64 cells with the westernmost in bit 0.
pub(in crate::life) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const WORDS: usize;

    /// The first [`Self::WORDS`] of `words`.
    fn load(words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);
    fn splat(word: u64) -> Self;
    /// Each cell's western neighbour, in the cell's place.
    fn west(self) -> Self;
    fn east(self) -> Self;
    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;
}

/// Work that is compiled once for each instruction set. `run` and all that it calls must be
/// `#[inline(always)]`, or they are compiled for the baseline and run far slower.
pub(in crate::life) trait Job {
    type Output;

    fn run<V: Lanes>(self) -> Self::Output;
}

/// An instruction set that this processor has: there is no way to make one that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct InstructionSet(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

impl InstructionSet {
    /// From the slowest to the fastest.
    pub(crate) fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
        let sets = [
            (Set::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx2, avx2),
            #[cfg(target_arch = "x86_64")]
            (
                Set::Avx512,
                avx2 && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vl"),
            ),
            #[cfg(target_arch = "aarch64")]
            (Set::Neon, std::arch::is_aarch64_feature_detected!("neon")),
        ];
        sets.into_iter().filter(|&(_, present)| present).map(|(set, _)| Self(set)).collect()
    }

    pub(crate) fn fastest() -> Self {
        Self::available().pop().unwrap_or(Self(Set::Portable))
    }

    #[inline]
    pub(in crate::life) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            Set::Portable => job.run::<u64>(),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` found the features that the function enables.
            Set::Avx2 => unsafe { x86::with_avx2(job) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Set::Avx512 => unsafe { x86::with_avx512(job) },
            #[cfg(target_arch = "aarch64")]
            Set::Neon => job.run::<arm::Neon>(),
        }
    }
}

impl Lanes for u64 {
    const WORDS: usize = 1;

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        words[0]
    }
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }
    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }
    #[inline(always)]
    fn west(self) -> Self {
        self << 1
    }
    #[inline(always)]
    fn east(self) -> Self {
        self >> 1
    }
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & !other
    }
}

/// Defines a vector type from its intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! vector {
    ($name:ident($register:ty; $words:literal) {
        and: $and:expr, or: $or:expr, xor: $xor:expr, and_not: |$a:ident, $b:ident| $and_not:expr,
        west: $west:expr, east: $east:expr $(,)?
    }) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name($register);

        vector!(@operator $name, BitAnd, bitand, $and);
        vector!(@operator $name, BitOr, bitor, $or);
        vector!(@operator $name, BitXor, bitxor, $xor);

        impl Lanes for $name {
            const WORDS: usize = $words;

            #[inline(always)]
            fn load(words: &[u64]) -> Self {
                // SAFETY: the slicing checks that there are as many bytes as the register holds.
                Self(unsafe { words[..$words].as_ptr().cast::<$register>().read_unaligned() })
            }
            #[inline(always)]
            fn store(self, words: &mut [u64]) {
                // SAFETY: as for `load`.
                unsafe { words[..$words].as_mut_ptr().cast::<$register>().write_unaligned(self.0) }
            }
            #[inline(always)]
            fn splat(word: u64) -> Self {
                Self::load(&[word; $words])
            }
            #[inline(always)]
            fn west(self) -> Self {
                // SAFETY: this type exists only where the processor has its instructions.
                Self(unsafe { $west(self.0) })
            }
            #[inline(always)]
            fn east(self) -> Self {
                // SAFETY: this type exists only where the processor has its instructions.
                Self(unsafe { $east(self.0) })
            }
            #[inline(always)]
            fn and_not(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                // SAFETY: this type exists only where the processor has its instructions.
                Self(unsafe { $and_not })
            }
        }
    };
    (@operator $name:ident, $operator:ident, $method:ident, $intrinsic:expr) => {
        impl std::ops::$operator for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: this type exists only where the processor has its instructions.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Job, Lanes};

    vector!(Avx2(__m256i; 4) {
        and: _mm256_and_si256, or: _mm256_or_si256, xor: _mm256_xor_si256,
        and_not: |a, b| _mm256_andnot_si256(b, a),
        west: _mm256_slli_epi64::<1>, east: _mm256_srli_epi64::<1>,
    });

    // The compiler fuses pairs of these into three-input instructions.
    vector!(Avx512(__m512i; 8) {
        and: _mm512_and_si512, or: _mm512_or_si512, xor: _mm512_xor_si512,
        and_not: |a, b| _mm512_andnot_si512(b, a),
        west: _mm512_slli_epi64::<1>, east: _mm512_srli_epi64::<1>,
    });

    #[target_feature(enable = "avx2,popcnt")]
    pub(super) fn with_avx2<J: Job>(job: J) -> J::Output {
        job.run::<Avx2>()
    }

    #[target_feature(enable = "avx2,popcnt,avx512f,avx512vl")]
    pub(super) fn with_avx512<J: Job>(job: J) -> J::Output {
        job.run::<Avx512>()
    }
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::*;

    use super::Lanes;

    vector!(Neon(uint64x2_t; 2) {
        and: vandq_u64, or: vorrq_u64, xor: veorq_u64,
        and_not: |a, b| vbicq_u64(a, b),
        west: vshlq_n_u64::<1>, east: vshrq_n_u64::<1>,
    });
}
