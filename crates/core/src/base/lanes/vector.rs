//! What the vector types have in common.

/// Defines a vector type from its intrinsics.
macro_rules! vector {
    ($name:ident($register:ty; $words:literal, four: $four:ty) {
        and: $and:expr, or: $or:expr, xor: $xor:expr, and_not: |$a:ident, $b:ident| $and_not:expr,
        shift: |$word:ident, $bits:ident| ($left:expr, $right:expr),
        interleave: |$first:ident, $second:ident| $interleave:expr,
        $(ternary: $ternary:ident,)?
        $(also: { $($also:tt)* })?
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
            #[inline(always)]
            fn interleave(self, other: Self) -> [Self; 2] {
                let ($first, $second) = (self.0, other.0);
                // SAFETY: this type exists only where the processor has its instructions.
                let (low, high) = unsafe { $interleave };
                [Self(low), Self(high)]
            }
            $(
                const HAS_TERNARY: bool = true;

                #[inline(always)]
                fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
                    // SAFETY: this type exists only where the processor has its instructions.
                    Self(unsafe { $ternary::<TABLE>(a.0, b.0, c.0) })
                }
                #[inline(always)]
                fn select(self, yes: Self, no: Self) -> Self {
                    Self::ternary::<0xca>(self, yes, no)
                }
            )?
            $($($also)*)?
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
