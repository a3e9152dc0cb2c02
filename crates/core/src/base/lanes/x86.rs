//! The vector types for AVX2 and AVX-512.

use std::arch::x86_64::*;

use super::{ByteTable, Four, Job, Lanes};

/// Defines a vector type of 256 bits. Those that go with AVX-512 have ternary logic.
macro_rules! four_words {
    ($name:ident $(, $ternary:ident $(, { $($also:tt)* })?)?) => {
        vector!($name(__m256i; 4, four: $name) {
            and: _mm256_and_si256, or: _mm256_or_si256, xor: _mm256_xor_si256,
            and_not: |a, b| _mm256_andnot_si256(b, a),
            shift: |a, n| (
                _mm256_sll_epi64(a, _mm_cvtsi32_si128(n as i32)),
                _mm256_srl_epi64(a, _mm_cvtsi32_si128(n as i32))
            ),
            interleave: |a, b| {
                let (even, odd) = (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
                (
                    _mm256_permute2x128_si256::<0x20>(even, odd),
                    _mm256_permute2x128_si256::<0x31>(even, odd),
                )
            },
            $(ternary: $ternary,)?
            also: {
                $($($($also)*)?)?
                #[inline(always)]
                fn load_overlapping(bytes: &[u8]) -> Self {
                    let (low, high) = (bytes[..16].as_ptr(), bytes[12..28].as_ptr());
                    // SAFETY: the slicing checks both halves; the processor has the instructions.
                    Self(unsafe {
                        let order = _mm_set_epi64x(0x0d0c_0b0a_0908_0706, 0x0706_0504_0302_0100);
                        let halves = _mm256_loadu2_m128i(high.cast(), low.cast());
                        _mm256_shuffle_epi8(halves, _mm256_broadcastsi128_si256(order))
                    })
                }
                #[inline(always)]
                fn store_packed(self, bytes: &mut [u8]) {
                    let bytes = bytes[..28].as_mut_ptr();
                    // SAFETY: as for `load_overlapping`.
                    unsafe {
                        let order = _mm_set_epi64x(0x0d0c_0b0a, 0x0908_0504_0302_0100);
                        let packed = _mm256_shuffle_epi8(self.0, _mm256_broadcastsi128_si256(order));
                        _mm_storeu_si128(bytes.cast(), _mm256_castsi256_si128(packed));
                        _mm_storeu_si128(bytes.add(12).cast(), _mm256_extracti128_si256::<1>(packed));
                    }
                }
            }
        });

        impl Four for $name {
            #[inline(always)]
            fn words_with_a_bit(self) -> u8 {
                // SAFETY: this type exists only where the processor has its instructions.
                let empty = unsafe {
                    _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())))
                };
                empty as u8 ^ 0b1111
            }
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
    };
}

four_words!(Avx2);
four_words!(HalfAvx512, _mm256_ternarylogic_epi64);
four_words!(HalfVbmi, _mm256_ternarylogic_epi64, {
    #[inline(always)]
    fn look_up(self, table: &ByteTable) -> Self {
        // SAFETY: the table has both halves, and the processor has the instructions.
        Self(unsafe {
            let [low, high] = table.0.as_ptr().cast::<[__m256i; 2]>().read_unaligned();
            _mm256_permutex2var_epi8(low, self.0, high)
        })
    }
    #[inline(always)]
    fn mark_shared(self, a: Self, b: Self, mark: u8) -> Self {
        // SAFETY: this type exists only where the processor has its instructions.
        Self(unsafe {
            let shared = _mm256_test_epi8_mask(a.0, b.0);
            _mm256_mask_add_epi8(self.0, shared, self.0, _mm256_set1_epi8(mark as i8))
        })
    }
});

/// Defines a vector type of 512 bits.
macro_rules! eight_words {
    ($name:ident, $four:ident $(, { $($also:tt)* })?) => {
        vector!($name(__m512i; 8, four: $four) {
            and: _mm512_and_si512, or: _mm512_or_si512, xor: _mm512_xor_si512,
            and_not: |a, b| _mm512_andnot_si512(b, a),
            shift: |a, n| (
                _mm512_sll_epi64(a, _mm_cvtsi32_si128(n as i32)),
                _mm512_srl_epi64(a, _mm_cvtsi32_si128(n as i32))
            ),
            interleave: |a, b| (
                _mm512_permutex2var_epi64(a, _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11), b),
                _mm512_permutex2var_epi64(a, _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15), b)
            ),
            ternary: _mm512_ternarylogic_epi64,
            also: {
                $($($also)*)?
                #[inline(always)]
                fn load_overlapping(bytes: &[u8]) -> Self {
                    // SAFETY: the slicing checks the 64 bytes; the processor has the instructions.
                    Self(unsafe {
                        let bytes = _mm512_loadu_si512(bytes[..64].as_ptr().cast());
                        _mm512_permutexvar_epi16(_mm512_loadu_epi16(const { regrouping(3, 4) }.as_ptr()), bytes)
                    })
                }
                #[inline(always)]
                fn store_packed(self, bytes: &mut [u8]) {
                    // SAFETY: as for `load_overlapping`.
                    unsafe {
                        let order = _mm512_loadu_epi16(const { regrouping(4, 3) }.as_ptr());
                        _mm512_storeu_si512(bytes[..64].as_mut_ptr().cast(), _mm512_permutexvar_epi16(order, self.0));
                    }
                }
            }
        });
    };
}

eight_words!(Avx512, HalfAvx512);
eight_words!(Vbmi, HalfVbmi, {
    #[inline(always)]
    fn look_up(self, table: &ByteTable) -> Self {
        // SAFETY: the table has 64 bytes, and the processor has the instructions.
        Self(unsafe {
            _mm512_permutexvar_epi8(self.0, _mm512_loadu_si512(table.0.as_ptr().cast()))
        })
    }
    #[inline(always)]
    fn mark_shared(self, a: Self, b: Self, mark: u8) -> Self {
        // SAFETY: this type exists only where the processor has its instructions.
        Self(unsafe {
            let shared = _mm512_test_epi8_mask(a.0, b.0);
            _mm512_mask_add_epi8(self.0, shared, self.0, _mm512_set1_epi8(mark as i8))
        })
    }
});

/// A permutation of 16-bit parts that takes `taken` of them at every multiple of `stride`.
const fn regrouping(stride: i16, taken: i16) -> [i16; 32] {
    let (mut order, mut nth) = ([0; 32], 0);
    while nth < 32 {
        order[nth as usize] = nth / taken * stride + nth % taken;
        nth += 1;
    }
    order
}

#[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
pub(super) fn with_avx2<J: Job>(job: J) -> J::Output {
    job.run::<Avx2>()
}

#[target_feature(enable = "avx2,popcnt,bmi1,bmi2,avx512f,avx512vl,avx512bw")]
pub(super) fn with_avx512<J: Job>(job: J) -> J::Output {
    job.run::<Avx512>()
}

#[target_feature(enable = "avx2,popcnt,bmi1,bmi2,avx512f,avx512vl,avx512bw,avx512vbmi")]
pub(super) fn with_vbmi<J: Job>(job: J) -> J::Output {
    job.run::<Vbmi>()
}
