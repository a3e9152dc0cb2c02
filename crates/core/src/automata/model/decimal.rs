//! Arithmetic that keeps decimals exact, so that ten times 0.3 taken from 3 leaves 0.
//!
//! An `f32` holds 0.3 only nearly, and such errors add up. So a result is worked out more finely,
//! and if a short decimal lies within the error that the operands bring along, it is that decimal.
//! Whole numbers and halves bring no error, and come out as they do in plain arithmetic.

use std::hint::select_unpredictable;

/// The most that an `f32` is off by, as a share of itself, with a little to spare.
const ERROR: f64 = 0.505 * f32::EPSILON as f64;

/// For each exponent of an `f32`, the power of ten that makes whole numbers of the finest decimals
/// which its error cannot confuse. Those have at least six digits.
static SCALES: [f64; 256] = {
    let (mut scales, mut exponent) = ([1.0; 256], 1);
    while exponent < 255 {
        let tolerance = 2.0 * f32::EPSILON as f64 * f32::from_bits((exponent as u32) << 23) as f64;
        // An `f64` holds no higher power of ten exactly.
        while 10.0 * scales[exponent] * tolerance < 1.0 && scales[exponent] < 1e22 {
            scales[exponent] *= 10.0;
        }
        exponent += 1;
    }
    scales
};

/// Snaps `value` to what it would be if its operands had been exact. For a sum, `size` is the sum
/// of the terms without their signs.
#[inline(always)]
pub(super) fn snapped(value: f64, size: f32) -> f32 {
    // Adding this leaves no bits for a fraction. Unlike `round`, that needs no call.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let scale = SCALES[(size.to_bits() >> 23 & 0xff) as usize];
    let (scaled, error) = (value * scale, f64::from(size) * ERROR * scale);
    let whole = scaled + ROUNDER - ROUNDER;
    select_unpredictable((whole - scaled).abs() <= error, whole / scale, value) as f32
}

#[inline(always)]
pub(super) fn add(a: f32, b: f32) -> f32 {
    snapped(f64::from(a) + f64::from(b), a.abs() + b.abs())
}

#[inline(always)]
pub(super) fn multiply(a: f32, b: f32) -> f32 {
    snapped(f64::from(a) * f64::from(b), 2.0 * (a * b).abs())
}

#[inline(always)]
pub(super) fn divide(a: f32, b: f32) -> f32 {
    snapped(f64::from(a) / f64::from(b), 2.0 * (a / b).abs())
}

#[inline(never)]
pub(super) fn modulo(a: f32, b: f32) -> f32 {
    add(a, -multiply(b, divide(a, b).floor()))
}

pub(super) fn sum(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, size) =
        values.fold((0.0, 0.0), |(sum, size), it| (sum + f64::from(it), size + it.abs()));
    snapped(sum, size)
}

/// Whether an `f32` holds this decimal only nearly, as it does 0.1 but not 0.5.
pub(super) fn is_inexact(value: f32) -> bool {
    value.fract() != 0.0 && super::operator::widened(value) != f64::from(value)
}
