//! The order in which a sweep's runs are made.

use std::str::FromStr;

use super::Plan;
use crate::base::Error;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Order {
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
    /// The number of the run that is made in this place. Each run has exactly one place.
    pub(super) fn run_at(&self, place: u64) -> u64 {
        if self.order == Order::Nested {
            return place;
        }
        let (mut rest, mut combination, mut earlier) = (place, 0, 0);
        for (_, values) in &self.varied {
            let length = values.len() as u64;
            // Each parameter moves on with the one before it, as in a Fibonacci lattice.
            earlier = (rest % length + earlier) * golden_stride(length) % length;
            combination = combination * length + earlier;
            rest /= length;
        }
        combination * u64::from(self.repeats) + rest
    }
}

/// Steps of this length visit each of `length` values once, and always land in a wide gap.
fn golden_stride(length: u64) -> u64 {
    let is_coprime = |&stride: &u64| {
        let (mut a, mut b) = (length, stride);
        while b > 0 {
            (a, b) = (b, a % b);
        }
        a == 1
    };
    let golden = (length as f64 * 0.381_966).round() as u64;
    let nearby = (0..length).flat_map(|off| [golden + off, golden.saturating_sub(off)]);
    nearby.into_iter().find(is_coprime).unwrap_or(1)
}
