//! The seeded random stream. The same seed gives the same numbers on every machine.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// `rand` promises to keep this generator's stream, but not its ranges or shuffles, so those
/// are made here.
#[derive(Clone, Debug)]
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    #[inline]
    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform in `0..bound`, to within `bound / 2^64`. Gives 0 when `bound` is 0.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// 64 bits, each set with the given probability (rounded to a multiple of 2^-24).
    pub(crate) fn bits_with_density(&mut self, density: f64) -> u64 {
        const PLACES: u32 = 24;
        let fraction = (density * f64::from(1 << PLACES)).round() as u32;
        if fraction >= 1 << PLACES {
            return u64::MAX;
        }
        // Each binary place, from the last, halves the chance so far and may add a half.
        (fraction.trailing_zeros()..PLACES).fold(0, |word, place| match fraction >> place & 1 {
            1 => word | self.bits(),
            _ => word & self.bits(),
        })
    }

    /// Moves a uniform sample of `count` items, in random order, to the front.
    pub(crate) fn sample<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a [T] {
        for next in 0..count {
            items.swap(next, next + self.below(items.len() - next));
        }
        &items[..count]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        self.sample(items, items.len());
    }
}

/// A seed that is short enough to note down and type back in.
pub(crate) fn fresh_seed() -> u64 {
    rand::random_range(1..10_000_000)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bits_come_at_the_density_asked_for() {
        let mut random = Random::new(1);
        for density in [0.0, 0.01, 0.35, 0.5, 0.99, 1.0] {
            let set: u32 =
                (0..10_000).map(|_| random.bits_with_density(density).count_ones()).sum();
            assert!((f64::from(set) / 640_000.0 - density).abs() < 0.002, "{density}");
        }
    }
}
