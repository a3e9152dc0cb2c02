//! The vector type for WebAssembly, whose 128-bit instructions are chosen when it is built.
// These intrinsics are safe, and the macro is shared with those that are not.
#![allow(unused_unsafe)]

use std::arch::wasm32::*;

use super::{Lanes, Portable};

vector!(Simd128(v128; 2, four: Portable) {
    and: v128_and, or: v128_or, xor: v128_xor,
    and_not: |a, b| v128_andnot(a, b),
    shift: |a, n| (u64x2_shl(a, n), u64x2_shr(a, n)),
    interleave: |a, b| (u64x2_shuffle::<0, 2>(a, b), u64x2_shuffle::<1, 3>(a, b)),
});
