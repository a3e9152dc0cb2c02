//! Vectors of 64-bit words, one type for each instruction set, and the choice among them at run
//! time. Kernels are written once, against [`Lanes`].
//!
//! This is the only module with `unsafe`. The vector types are private to it, and a kernel gets one
//! only through [`InstructionSet::run`], which exists only for instructions that the processor has.
//! That is why every use of an intrinsic here is sound.
#![allow(unsafe_code)]

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
#[macro_use]
mod vector;
#[cfg(target_arch = "aarch64")]
mod arm;
mod portable;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor};
use std::sync::LazyLock;

use self::portable::Portable;

/// The bytes from one word to the next, where words overlap in memory.
pub(crate) const STRIDE: usize = 6;

/// Words side by side, each a row of 64 cells with the westernmost in bit 0.
pub(crate) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const WORDS: usize;
    /// The vector of four words that goes with this one.
    type Four: Four;
    /// Whether [`Self::ternary`] is one instruction.
    const HAS_TERNARY: bool = false;

    /// Loads the first [`Self::WORDS`] of `words`.
    fn load(words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);
    fn splat(word: u64) -> Self;
    /// Moves the cells of each word towards the east.
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;
    /// Takes words from the two vectors in turn, starting with this one.
    fn interleave(self, other: Self) -> [Self; 2];

    /// Computes any function of three bits. The result is bit `4a + 2b + c` of `TABLE`.
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let mut values = [a; 8];
        for (nth, value) in values.iter_mut().enumerate() {
            *value = Self::splat(u64::from(TABLE >> nth & 1 == 1).wrapping_neg());
        }
        for (bit, left) in [(c, 4), (b, 2), (a, 1)] {
            for nth in 0..left {
                values[nth] = bit.select(values[2 * nth + 1], values[2 * nth]);
            }
        }
        values[0]
    }

    /// Takes the bits of `yes` where this vector has a 1, and those of `no` elsewhere.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        no ^ (self & (yes ^ no))
    }

    /// Replaces each byte with the entry of `table` at its low six bits. This is quick only under
    /// [`InstructionSet::run_with_permutes`].
    #[inline(always)]
    fn look_up(self, table: &ByteTable) -> Self {
        by_byte([self], |[byte]| table.0[usize::from(byte % 64)])
    }

    /// Adds `mark` to each byte where `a` and `b` have a bit in common. This is quick only under
    /// [`InstructionSet::run_with_permutes`].
    #[inline(always)]
    fn mark_shared(self, a: Self, b: Self, mark: u8) -> Self {
        by_byte(
            [self, a, b],
            |[byte, a, b]| if a & b == 0 { byte } else { byte.wrapping_add(mark) },
        )
    }

    /// Loads words that begin [`STRIDE`] bytes apart, and so overlap. It may read as many bytes as
    /// a vector holds.
    #[inline(always)]
    fn load_overlapping(bytes: &[u8]) -> Self {
        let mut words = [0; 8];
        for (nth, word) in words[..Self::WORDS].iter_mut().enumerate() {
            *word = bytes[nth * STRIDE..].first_chunk().map_or(0, |&it| u64::from_le_bytes(it));
        }
        Self::load(&words)
    }

    /// Stores the low [`STRIDE`] bytes of each word one after another. It may overwrite the bytes
    /// after them, up to the size of a vector.
    #[inline(always)]
    fn store_packed(self, bytes: &mut [u8]) {
        let mut words = [0; 8];
        self.store(&mut words);
        for (nth, word) in words[..Self::WORDS].iter().enumerate() {
            bytes[nth * STRIDE..][..8].copy_from_slice(&word.to_le_bytes());
        }
    }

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

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct ByteTable(pub(crate) [u8; 64]);

fn by_byte<V: Lanes, const N: usize>(vectors: [V; N], byte: impl Fn([u8; N]) -> u8) -> V {
    let words = vectors.map(|vector| {
        let mut words = [0; 8];
        vector.store(&mut words);
        words.map(u64::to_le_bytes)
    });
    let word = |word: usize| std::array::from_fn(|nth| byte(words.map(|it| it[word][nth])));
    V::load(&std::array::from_fn::<_, 8, _>(word).map(u64::from_le_bytes))
}

/// Four words, seen as eight lanes of 32 cells.
pub(crate) trait Four: Lanes {
    /// Each lane gets the lane before it. The first lane is unspecified.
    fn previous_lanes(self) -> Self;
    /// Each lane gets the lane after it. The last lane is unspecified.
    fn next_lanes(self) -> Self;
    /// A bit for each word that is not 0.
    fn words_with_a_bit(self) -> u8;
}

/// Asks for an item to be brought into the cache, without waiting. `index` may be out of bounds.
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
    /// AVX-512 with VBMI, which can look bytes up in a table.
    #[cfg(target_arch = "x86_64")]
    Avx512Vbmi,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl InstructionSet {
    /// The instruction sets that this processor has, from the slowest to the fastest.
    pub(crate) fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        #[cfg(target_arch = "x86_64")]
        let avx512 = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw");
        let sets = [
            (Set::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx2, avx2),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx512, avx2 && avx512),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx512Vbmi, avx2 && avx512 && is_x86_feature_detected!("avx512vbmi")),
            #[cfg(target_arch = "aarch64")]
            (Set::Neon, std::arch::is_aarch64_feature_detected!("neon")),
            #[cfg(target_feature = "simd128")]
            (Set::Simd128, true),
        ];
        sets.into_iter().filter(|&(_, present)| present).map(|(set, _)| Self(set)).collect()
    }

    /// The fastest set whose vectors have no more bits than `CASIM_VECTOR_BITS` says, which lets a
    /// benchmark stand in for a lesser processor.
    pub(crate) fn fastest() -> Self {
        static FASTEST: LazyLock<InstructionSet> = LazyLock::new(|| {
            let most = std::env::var("CASIM_VECTOR_BITS").ok().and_then(|it| it.parse().ok());
            let fits = |it: &InstructionSet| it.bits() <= most.unwrap_or(usize::MAX);
            InstructionSet::available()
                .into_iter()
                .rfind(fits)
                .unwrap_or(InstructionSet(Set::Portable))
        });
        *FASTEST
    }

    fn bits(self) -> usize {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => 256,
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 | Set::Avx512Vbmi => 512,
            _ => 128,
        }
    }

    /// Runs code without vectors that still gains by newer instructions, such as counting bits.
    /// `work` must be `#[inline(always)]`.
    #[inline]
    pub(crate) fn run_plain<T>(self, work: impl FnOnce() -> T) -> T {
        struct Plain<F>(F);
        impl<T, F: FnOnce() -> T> Job for Plain<F> {
            type Output = T;

            #[inline(always)]
            fn run<V: Lanes>(self) -> T {
                self.0()
            }
        }
        self.run(Plain(work))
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
            Set::Avx512 | Set::Avx512Vbmi => unsafe { x86::with_avx512(job) },
            #[cfg(target_arch = "aarch64")]
            Set::Neon => job.run::<arm::Neon>(),
            #[cfg(target_feature = "simd128")]
            Set::Simd128 => job.run::<wasm::Simd128>(),
        }
    }

    pub(crate) fn permutes_bytes(self) -> bool {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Set::Avx512Vbmi => true,
            _ => false,
        }
    }

    /// Runs a job that looks bytes up. It is separate so that other jobs are not compiled for VBMI.
    #[inline]
    pub(crate) fn run_with_permutes<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` found the features that the function enables.
            Set::Avx512Vbmi => unsafe { x86::with_vbmi(job) },
            _ => job.run::<Portable>(),
        }
    }
}

/// Transposes a square of eight by eight words.
#[inline(always)]
pub(crate) fn transpose<V: Lanes>(rows: &mut [impl AsMut<[u64]>; 8]) {
    #[inline(always)]
    fn turned<V: Lanes>(rows: &mut [impl AsMut<[u64]>], left: usize) -> [V; 8] {
        let mut square = [V::splat(0); 8];
        for nth in 0..V::WORDS {
            square[nth] = V::load(&rows[nth].as_mut()[left..]);
        }
        for _ in 0..V::WORDS.ilog2() {
            let before = square;
            for nth in 0..V::WORDS / 2 {
                [square[2 * nth], square[2 * nth + 1]] =
                    before[nth].interleave(before[nth + V::WORDS / 2]);
            }
        }
        square
    }
    for top in (0..8).step_by(V::WORDS) {
        for left in (top..8).step_by(V::WORDS) {
            let (upper, lower) =
                (turned::<V>(&mut rows[top..], left), turned::<V>(&mut rows[left..], top));
            for nth in 0..V::WORDS {
                upper[nth].store(&mut rows[left + nth].as_mut()[top..]);
                lower[nth].store(&mut rows[top + nth].as_mut()[left..]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Check;

    impl Job for Check {
        type Output = ();

        fn run<V: Lanes>(self) {
            let words = |vector: V| {
                let mut words = vec![0; V::WORDS];
                vector.store(&mut words);
                words
            };
            let (a, b, c) = (V::splat(0xf0), V::splat(0xcc), V::splat(0xaa));
            assert_eq!(words(V::ternary::<0x16>(a, b, c))[1], 0x16);
            assert_eq!(words(a.select(b, c))[1], 0xca);

            assert_eq!(V::Four::load(&[0, 1 << 63, 0, 1]).words_with_a_bit(), 0b1010);

            let mut rows: [[u64; 8]; 8] =
                std::array::from_fn(|y| std::array::from_fn(|x| (8 * y + x) as u64));
            transpose::<V>(&mut rows);
            assert_eq!(rows, std::array::from_fn(|y| std::array::from_fn(|x| (8 * x + y) as u64)));

            let (bytes, mut packed) = ((0..64).collect::<Vec<u8>>(), [0; 64]);
            let loaded = V::load_overlapping(&bytes);
            for (nth, word) in words(loaded).into_iter().enumerate() {
                assert_eq!(word.to_le_bytes(), bytes[nth * STRIDE..][..8]);
            }
            loaded.store_packed(&mut packed);
            assert_eq!(packed[..V::WORDS * STRIDE], bytes[..V::WORDS * STRIDE]);

            let table = ByteTable(std::array::from_fn(|nth| 63 - nth as u8));
            assert_eq!(words(V::splat(0x3f41).look_up(&table))[1], 0x3f3f_3f3f_3f3f_003e);
            assert_eq!(words(a.mark_shared(V::splat(0x0306), V::splat(0x0402), 8))[1], 0xf8);
        }
    }

    #[test]
    fn every_instruction_set_moves_words_and_bytes_alike() {
        for instructions in InstructionSet::available() {
            instructions.run(Check);
            instructions.run_with_permutes(Check);
        }
    }
}
