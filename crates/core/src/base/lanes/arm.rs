//! The vector type for ARM's NEON.

use std::arch::aarch64::*;

use super::{Lanes, Portable};

vector!(Neon(uint64x2_t; 2, four: Portable) {
    and: vandq_u64, or: vorrq_u64, xor: veorq_u64,
    and_not: |a, b| vbicq_u64(a, b),
    shift: |a, n| (
        vshlq_u64(a, vdupq_n_s64(n.into())),
        vshlq_u64(a, vdupq_n_s64(-i64::from(n)))
    ),
    interleave: |a, b| (vzip1q_u64(a, b), vzip2q_u64(a, b)),
});
