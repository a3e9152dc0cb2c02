//! Colours, and how they are mixed.

/// A colour, as red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// The usual colour of state 0.
    pub const EMPTY: Self = Self([0x19, 0x1e, 0x27]);

    /// A soft colour of the rainbow. `hue` goes once round the colour wheel from 0 to 1.
    pub fn of_hue(hue: f32) -> Self {
        let wave = |peak: f32| ((hue - peak) * std::f32::consts::TAU).cos();
        Self([0.0, 1.0 / 3.0, 2.0 / 3.0].map(|peak| (165.0 + 88.0 * wave(peak)) as u8))
    }

    /// Whether the two colours are hard to tell apart.
    pub fn is_like(self, other: Self) -> bool {
        self.0.iter().zip(other.0).map(|(own, other)| u32::from(own.abs_diff(other))).sum::<u32>()
            < 60
    }

    /// A mix of the two colours: this one where `share` is 0, and `other` where it is 1.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share + 0.5) as u8
        }))
    }
}
