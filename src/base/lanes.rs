//! Vectors of 64-bit words, one type for each instruction set, and the choice among them at run
//! time. Kernels are written once, against [`Lanes`].
//!
//! This is the only module with `unsafe`. The vector types are private to it, and a kernel meets
//! one only through [`InstructionSet::run`], which a processor without the instructions cannot
//! reach. That is the reason behind every use of an intrinsic below.
#![allow(unsafe_code)]

use std::ops::{BitAnd, BitOr, BitXor};

/// Words side by side, each a row of 64 cells with the westernmost in bit 0.
pub(crate) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const WORDS: usize;
    /// The vector of four words that goes with this one.
    type Four: Four;

    /// The first [`Self::WORDS`] of `words`.
    fn load(words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);
    fn splat(word: u64) -> Self;
    /// Within each word, towards the east.
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    /// Each cell's western neighbour, in the cell's place.
    #[inline(always)]
    fn west(self) -> Self {
        self.shift_left(1)
    }
    #[inline(always)]
    fn east(self) -> Self {
        self.shift_right(1)
    }
}

/// Four words, seen as eight lanes of 32 cells.
pub(crate) trait Four: Lanes {
    /// Each lane gets the one before it. The first gets anything.
    fn previous_lanes(self) -> Self;
    /// Each lane gets the one after it. The last gets anything.
    fn next_lanes(self) -> Self;
}

/// Asks for an item to be brought into the cache, without waiting for it. Any index will do.
#[inline(always)]
pub(crate) fn prefetch_at<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it takes any address without a fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Work that is compiled once for each instruction set. `run` and all that it calls must be
/// `#[inline(always)]`, or they are compiled for the baseline and run far slower.
pub(crate) trait Job {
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
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            Set::Portable => job.run::<Portable>(),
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

/// Plain words, which the compiler turns into whatever vectors the baseline has.
#[derive(Clone, Copy)]
struct Portable([u64; 4]);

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
}

impl Four for Portable {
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

/// Defines a vector type from its intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! vector {
    ($name:ident($register:ty; $words:literal, four: $four:ty) {
        and: $and:expr, or: $or:expr, xor: $xor:expr, and_not: |$a:ident, $b:ident| $and_not:expr,
        shift: |$word:ident, $bits:ident| ($left:expr, $right:expr) $(,)?
    }) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name($register);

        vector!(@operator $name, BitAnd, bitand, $and);
        vector!(@operator $name, BitOr, bitor, $or);
        vector!(@operator $name, BitXor, bitxor, $xor);

        impl Lanes for $name {
            const WORDS: usize = $words;
            type Four = $four;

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
            fn shift_left(self, $bits: u32) -> Self {
                let $word = self.0;
                // SAFETY: this type exists only where the processor has its instructions.
                Self(unsafe { $left })
            }
            #[inline(always)]
            fn shift_right(self, $bits: u32) -> Self {
                let $word = self.0;
                // SAFETY: this type exists only where the processor has its instructions.
                Self(unsafe { $right })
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

    use super::{Four, Job, Lanes};

    vector!(Avx2(__m256i; 4, four: Avx2) {
        and: _mm256_and_si256, or: _mm256_or_si256, xor: _mm256_xor_si256,
        and_not: |a, b| _mm256_andnot_si256(b, a),
        shift: |a, n| (
            _mm256_sll_epi64(a, _mm_cvtsi32_si128(n as i32)),
            _mm256_srl_epi64(a, _mm_cvtsi32_si128(n as i32))
        ),
    });

    impl Four for Avx2 {
        #[inline(always)]
        fn previous_lanes(self) -> Self {
            // SAFETY: this type exists only where the processor has its instructions.
            Self(unsafe {
                _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6))
            })
        }
        #[inline(always)]
        fn next_lanes(self) -> Self {
            // SAFETY: this type exists only where the processor has its instructions.
            Self(unsafe {
                _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0))
            })
        }
    }

    // The compiler fuses pairs of these into three-input instructions.
    vector!(Avx512(__m512i; 8, four: Avx2) {
        and: _mm512_and_si512, or: _mm512_or_si512, xor: _mm512_xor_si512,
        and_not: |a, b| _mm512_andnot_si512(b, a),
        shift: |a, n| (
            _mm512_sll_epi64(a, _mm_cvtsi32_si128(n as i32)),
            _mm512_srl_epi64(a, _mm_cvtsi32_si128(n as i32))
        ),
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

    use super::{Lanes, Portable};

    vector!(Neon(uint64x2_t; 2, four: Portable) {
        and: vandq_u64, or: vorrq_u64, xor: veorq_u64,
        and_not: |a, b| vbicq_u64(a, b),
        shift: |a, n| (
            vshlq_u64(a, vdupq_n_s64(n.into())),
            vshlq_u64(a, vdupq_n_s64(-i64::from(n)))
        ),
    });
}
