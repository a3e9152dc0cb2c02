//! The order in which a sweep's runs are made.

use std::str::FromStr;

use super::Plan;
use crate::base::Error;

/// The order in which a sweep's runs are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// The first parameter changes slowest, and the seed fastest.
    #[default]
    Nested,
    /// Every combination gets one run before any gets another, and the first runs of each round
    /// are spread over the whole range of every parameter.
    Even,
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "nested" => Ok(Self::Nested),
            "even" => Ok(Self::Even),
            _ => Err(Error::Invalid("the order is nested or even".into())),
        }
    }
}

impl Plan {
    /// The number of the run that is made at `place` in the order. Each run has exactly one place.
    pub(super) fn run_at(&self, place: u64) -> u64 {
        if self.order == Order::Nested {
            return place;
        }
        let (mut rest, mut combination, mut earlier) = (place, 0, 0);
        for (_, values) in &self.varied {
            let length = values.len() as u64;
            // Each parameter moves on with the one before it, as in a Fibonacci lattice.
            earlier = spread((rest + earlier) % length, length);
            combination = combination * length + earlier;
            rest /= length;
        }
        combination * u64::from(self.repeats) + rest
    }
}

/// The `nth` of `length` values, in an order that always lands in a wide gap: it goes by steps of
/// the golden section, and moves on by one whenever those come full circle.
fn spread(nth: u64, length: u64) -> u64 {
    let stride = (length as f64 * 0.381_966).round() as u64;
    let (mut divisor, mut rest) = (length, stride);
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (nth * stride + nth / (length / divisor)) % length
}
