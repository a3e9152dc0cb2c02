//! The seeded random stream. The same seed gives the same numbers on every machine.

/// A seeded random stream that is the same on every machine, and can be saved.
///
/// It is xoshiro256++, by Blackman and Vigna. `rand` has that too, but does not expose its state,
/// which a world file needs, and does not promise to keep its ranges or shuffles.
#[derive(Clone, Debug)]
pub struct Random([u64; 4]);

impl Random {
    /// The length of the state in a file.
    pub const BYTES: usize = 32;

    /// The stream that belongs to a seed.
    pub fn new(seed: u64) -> Self {
        Self([1, 2, 3, 4].map(|nth: u64| scrambled(seed.wrapping_add(nth.wrapping_mul(GOLDEN)))))
    }

    /// The state of the stream, for a world file.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        std::array::from_fn(|nth| self.0[nth / 8].to_le_bytes()[nth % 8])
    }

    /// The stream that [`to_bytes`](Self::to_bytes) saved.
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        Self(std::array::from_fn(|nth| u64::from_le_bytes(bytes.as_chunks().0[nth])))
    }

    /// The next 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ b << 17, (b ^ d).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// A number in `0..bound`, uniform to within `bound / 2^64`. It is 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let (bits, bound) = (self.bits(), bound as u64);
        match usize::BITS {
            // This is the same product, for a browser, where one of 128 bits is slow.
            32 => (((bits >> 32) * bound + (((bits & 0xffff_ffff) * bound) >> 32)) >> 32) as usize,
            _ => ((u128::from(bits) * u128::from(bound)) >> 64) as usize,
        }
    }

    /// True with this probability, from 0 to 1.
    pub fn chance(&mut self, probability: f64) -> bool {
        ((self.bits() >> 11) as f64) < probability * (1_u64 << 53) as f64
    }

    /// A seed that is short enough to note down and type back in.
    pub fn short_seed(&mut self) -> u64 {
        1 + self.below(9_999_999) as u64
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

/// 2^64 divided by the golden ratio.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's finaliser: each bit of the result depends on every bit of `value`.
#[inline]
pub(crate) fn scrambled(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// A short seed, drawn anew from the system's randomness at every call.
pub(crate) fn fresh_seed() -> u64 {
    Random::new(rand::random()).short_seed()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn the_stream_is_that_of_rand_and_survives_being_saved() {
        let mut theirs = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(7);
        let mut ours = Random::new(7);
        for _ in 0..100 {
            assert_eq!(ours.bits(), theirs.next_u64());
            ours = Random::from_bytes(&ours.to_bytes());
        }
    }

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
