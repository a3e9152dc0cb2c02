//! Four numbers that a transform takes for one, so that it transforms four rows or columns at once.
//!
//! rustfft's own vector code rounds differently on each family of processors. Its plain code on this
//! type is as quick, and gives the same bits everywhere.

use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use rustfft::num_traits::{FromPrimitive, Num, One, Signed, Zero};
use wide::f32x4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Four(pub(super) f32x4);

impl Four {
    /// Reads the first four values, with 0 for those that there are not.
    #[inline(always)]
    pub(super) fn of(values: &[f32]) -> Self {
        let padded = || std::array::from_fn(|nth| values.get(nth).copied().unwrap_or(0.0));
        Self(f32x4::from_array(values.first_chunk().copied().unwrap_or_else(padded)))
    }

    /// Writes as many of the four values as there is room for.
    #[inline(always)]
    pub(super) fn store(self, out: &mut [f32]) {
        match out.first_chunk_mut() {
            Some(out) => *out = self.0.to_array(),
            None => out.copy_from_slice(&self.0.to_array()[..out.len()]),
        }
    }

    /// Swaps the rows and the columns of a square.
    #[inline(always)]
    pub(super) fn transposed(square: [Self; 4]) -> [Self; 4] {
        f32x4::transpose(square.map(|it| it.0)).map(Self)
    }

    fn each(self, change: fn(f32) -> f32) -> Self {
        Self(f32x4::from_array(self.0.to_array().map(change)))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Four {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div, Rem rem);

impl Neg for Four {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Zero for Four {
    fn zero() -> Self {
        Self(f32x4::ZERO)
    }

    fn is_zero(&self) -> bool {
        *self == Self::zero()
    }
}

impl One for Four {
    fn one() -> Self {
        Self(f32x4::ONE)
    }
}

impl FromPrimitive for Four {
    fn from_i64(value: i64) -> Option<Self> {
        Self::from_f64(value as f64)
    }

    fn from_u64(value: u64) -> Option<Self> {
        Self::from_f64(value as f64)
    }

    fn from_f64(value: f64) -> Option<Self> {
        Some(Self(f32x4::splat(value as f32)))
    }
}

impl Num for Four {
    type FromStrRadixErr = <f32 as Num>::FromStrRadixErr;

    fn from_str_radix(text: &str, radix: u32) -> Result<Self, Self::FromStrRadixErr> {
        f32::from_str_radix(text, radix).map(|it| Self(f32x4::splat(it)))
    }
}

impl Signed for Four {
    fn abs(&self) -> Self {
        self.each(f32::abs)
    }

    fn abs_sub(&self, other: &Self) -> Self {
        (*self - *other).each(|it| it.max(0.0))
    }

    fn signum(&self) -> Self {
        self.each(f32::signum)
    }

    fn is_positive(&self) -> bool {
        self.0.to_array().iter().all(Signed::is_positive)
    }

    fn is_negative(&self) -> bool {
        self.0.to_array().iter().all(Signed::is_negative)
    }
}
