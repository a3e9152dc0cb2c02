//! A small picture that a rule gives a state.

/// A square of pixels in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Icon {
    pub(crate) side: usize,
    /// Red, green, blue and opacity.
    pub(crate) pixels: Vec<[u8; 4]>,
    /// Otherwise it is white, and takes its state's colour.
    pub(crate) has_own_colours: bool,
}

impl Icon {
    /// `depth` says how far inside the shape a place lies, on a square from -1 to 1.
    pub(crate) fn of_shape(depth: impl Fn(f32, f32) -> f32) -> Self {
        const SIDE: usize = 31;
        let pixel = |index: usize| {
            let [x, y] = [index % SIDE, index / SIDE].map(|nth| (2 * nth + 1) as f32 / SIDE as f32);
            [255, 255, 255, (255.0 * (depth(x - 1.0, y - 1.0) * SIDE as f32 / 2.0 + 0.5)) as u8]
        };
        Self { side: SIDE, pixels: (0..SIDE * SIDE).map(pixel).collect(), has_own_colours: false }
    }
}
