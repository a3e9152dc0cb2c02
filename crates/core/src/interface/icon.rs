//! A small picture that a rule gives a state.

/// A square of pixels in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Icon {
    /// The number of pixels along a side.
    pub side: usize,
    /// Each pixel's red, green, blue and opacity.
    pub pixels: Vec<[u8; 4]>,
    /// Whether the pixels have colours. If not, the icon is white and takes its state's colour.
    pub has_own_colours: bool,
}

impl Icon {
    /// Draws a white shape. `depth` says how far inside it a place lies, on a square from -1 to 1.
    pub(crate) fn of_shape(depth: impl Fn(f32, f32) -> f32) -> Self {
        const SIDE: usize = 31;
        let pixel = |index: usize| {
            let [x, y] = [index % SIDE, index / SIDE].map(|nth| (2 * nth + 1) as f32 / SIDE as f32);
            [255, 255, 255, (255.0 * (depth(x - 1.0, y - 1.0) * SIDE as f32 / 2.0 + 0.5)) as u8]
        };
        Self { side: SIDE, pixels: (0..SIDE * SIDE).map(pixel).collect(), has_own_colours: false }
    }
}
