//! A model's arithmetic. Each operator gives the same bits on every machine, one cell at a time or
//! many at once, and none of them fails.

use std::hint::select_unpredictable;

use super::decimal;
use super::space::heading_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Unary {
    Negate,
    Not,
    Abs,
    Floor,
    Round,
    Square,
    Sqrt,
    Exp,
    Log,
    /// The height of the bell curve so many deviations from its top, where it is 1.
    Bell,
    /// The sine and the cosine take degrees.
    Sin,
    Cos,
    /// Turns infinity, which is the highest or lowest of no cells, into 0.
    Finite,
    /// Limits a value to what a cell can hold: see [`stored`].
    Stored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Min,
    Max,
    Equal,
    Unequal,
    Less,
    AtMost,
    And,
    Or,
    /// The heading of a way so far to the right and so far down.
    Angle,
    /// These five keep decimals exact, and take longer.
    DecimalAdd,
    DecimalSubtract,
    DecimalMultiply,
    DecimalDivide,
    DecimalModulo,
}

/// How the values of many cells become one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Reduction {
    Sum,
    /// A sum that keeps decimals exact.
    DecimalSum,
    Highest,
    Lowest,
}

/// The largest number that can be written in a text, or stored in a cell.
pub(super) const LARGEST: f32 = 1e30;

#[inline(always)]
pub(super) fn truth(holds: bool) -> f32 {
    if holds { 1.0 } else { 0.0 }
}

/// No NaN or infinity is stored, and nothing so small that the processor would slow down on it.
#[inline(always)]
pub(super) fn stored(value: f32) -> f32 {
    // With branches, this does not become vector code.
    let size = select_unpredictable(value.abs() > LARGEST, LARGEST, value.abs());
    select_unpredictable(size >= 1e-15, size.copysign(value), 0.0)
}

/// The number that the digits of `value` stand for: 0.1, and not 0.10000000149.
pub(super) fn widened(value: f32) -> f64 {
    value.to_string().parse().unwrap_or_default()
}

/// Rounds a tiny error to 0, so that the cosine of 90 degrees is 0.
fn without_noise(value: f64) -> f32 {
    if value.abs() < 1e-12 { 0.0 } else { value as f32 }
}

#[inline(never)]
fn power(a: f32, b: f32) -> f32 {
    if (a == 0.0 && b < 0.0) || (a < 0.0 && b.fract() != 0.0) { 0.0 } else { libm::powf(a, b) }
}

/// `exp(-a² / 2)` in plain arithmetic, which unlike a call becomes vector code.
#[inline(always)]
fn bell(a: f32) -> f32 {
    use std::f32::consts::{LN_2, LOG2_E};
    // Adding this leaves a small number's whole part in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let power = Binary::Max.apply(-100.0, -0.5 * LOG2_E * a * a);
    let rounded = power + ROUNDER;
    let rest = (power - (rounded - ROUNDER)) * LN_2;
    let mut series = 1.0 / 720.0;
    for factor in [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0] {
        series = series * rest + factor;
    }
    let scale = f32::from_bits(rounded.to_bits().wrapping_add(127) << 23);
    select_unpredictable(power > -100.0, series * scale, 0.0)
}

impl Unary {
    #[inline(always)]
    pub(super) fn apply(self, a: f32) -> f32 {
        match self {
            Self::Negate => -a,
            Self::Not => truth(a == 0.0),
            Self::Abs => a.abs(),
            Self::Floor => a.floor(),
            Self::Round => (a + 0.5).floor(),
            Self::Square => a * a,
            Self::Sqrt => Binary::Max.apply(0.0, a).sqrt(),
            Self::Exp => libm::expf(a),
            Self::Bell => bell(a),
            Self::Log if a > 0.0 => libm::logf(a),
            Self::Sin => without_noise(libm::sin(f64::from(a).to_radians())),
            Self::Cos => without_noise(libm::cos(f64::from(a).to_radians())),
            Self::Finite if a.is_finite() => a,
            Self::Log | Self::Finite => 0.0,
            Self::Stored => stored(a),
        }
    }
}

impl Binary {
    #[inline(always)]
    pub(super) fn apply(self, a: f32, b: f32) -> f32 {
        let unless_by_zero = |result| if b == 0.0 { 0.0 } else { result };
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => unless_by_zero(a / b),
            Self::Modulo => unless_by_zero(a - b * (a / b).floor()),
            Self::Power => power(a, b),
            // Not `f32::min`, which may give either of 0 and -0.
            Self::Min if b < a => b,
            Self::Max if b > a => b,
            Self::Min | Self::Max => a,
            Self::Equal => truth(a == b),
            Self::Unequal => truth(a != b),
            Self::Less => truth(a < b),
            Self::AtMost => truth(a <= b),
            Self::And => truth((a != 0.0) & (b != 0.0)),
            Self::Or => truth((a != 0.0) | (b != 0.0)),
            Self::Angle => heading_of([a, b]),
            Self::DecimalAdd => decimal::add(a, b),
            Self::DecimalSubtract => decimal::add(a, -b),
            Self::DecimalMultiply => decimal::multiply(a, b),
            Self::DecimalDivide => unless_by_zero(decimal::divide(a, b)),
            Self::DecimalModulo => unless_by_zero(decimal::modulo(a, b)),
        }
    }

    /// The same operator, in the form that keeps decimals exact if it has one.
    pub(super) fn for_decimals(self) -> Self {
        match self {
            Self::Add => Self::DecimalAdd,
            Self::Subtract => Self::DecimalSubtract,
            Self::Multiply => Self::DecimalMultiply,
            Self::Divide => Self::DecimalDivide,
            Self::Modulo => Self::DecimalModulo,
            other => other,
        }
    }

    /// Whether the operator gives only 1 or 0.
    pub(super) fn is_a_condition(self) -> bool {
        matches!(
            self,
            Self::Equal | Self::Unequal | Self::Less | Self::AtMost | Self::And | Self::Or
        )
    }
}

impl Reduction {
    #[inline(always)]
    pub(super) fn of(self, values: impl Iterator<Item = f32>) -> f32 {
        match self {
            Self::DecimalSum => decimal::sum(values),
            _ => values.fold(self.identity(), |so_far, it| self.operator().apply(so_far, it)),
        }
    }

    #[inline(always)]
    pub(super) fn operator(self) -> Binary {
        match self {
            Self::Sum => Binary::Add,
            Self::DecimalSum => Binary::DecimalAdd,
            Self::Highest => Binary::Max,
            Self::Lowest => Binary::Min,
        }
    }

    /// The result for no cells. A cell with this value changes nothing.
    pub(super) fn identity(self) -> f32 {
        match self {
            Self::Sum | Self::DecimalSum => 0.0,
            Self::Highest => f32::NEG_INFINITY,
            Self::Lowest => f32::INFINITY,
        }
    }
}

/// Gives each of the quick operators a loop of its own, in which it is a constant.
macro_rules! specialised {
    ($operator:ident, $kind:ident: [$($quick:ident),*], $work:expr) => {
        match $operator {
            $($kind::$quick => {
                let $operator = $kind::$quick;
                $work
            })*
            #[allow(unreachable_patterns)]
            _ => $work,
        }
    };
}

pub(super) use specialised;
