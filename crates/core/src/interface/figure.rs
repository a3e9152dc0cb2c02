//! The small drawings of creatures, and a creature as a picture shows it from near.

use crate::base::{Colour, Point};

/// A small drawing of a creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Figure {
    /// A lady in a skirt.
    Aunt,
    /// A spider with eight legs.
    Spider,
    /// A slim insect.
    Ant,
    /// A round insect.
    Beetle,
    /// An arrowhead, for a creature that moves freely.
    Arrow,
    /// A disc, for a creature of any sort.
    Dot,
}

/// A creature that is drawn as its figure, anywhere in its cell and turned any way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// The creature's [id](super::Individual::id).
    pub id: u64,
    /// The cell that the creature is in.
    pub cell: Point,
    /// How far it is from the middle of that, to the right and down. Neighbours are 1 apart.
    pub offset: [f32; 2],
    /// The way that it faces, in degrees clockwise from the top.
    pub heading: f32,
    /// Its width, in cells.
    pub size: f32,
    /// The colour of its figure.
    pub colour: Colour,
    /// Its shape.
    pub figure: Figure,
}

impl Sprite {
    /// The angle by which its figure is turned clockwise, in radians.
    pub fn rotation(&self) -> f32 {
        if self.figure.has_a_front() { self.heading.to_radians() } else { 0.0 }
    }

    /// The side of its figure where cells are `pitch` apart. An arrow stays large enough to point.
    pub fn side(&self, pitch: f32) -> f32 {
        self.size * pitch.max(if self.figure == Figure::Arrow { 10.0 } else { 0.0 })
    }
}

impl Figure {
    /// The least distance between cells, in points, at which a figure can be made out.
    pub const LEAST_PITCH: f64 = 11.5;

    /// Whether the figure is seen from above, and so can be turned the way that its creature faces.
    pub fn has_a_front(self) -> bool {
        !matches!(self, Self::Aunt | Self::Dot)
    }

    /// How much of a pixel the figure covers, from 0 to 1. The figure is `side` pixels wide, and the
    /// pixel's middle lies so many pixels to the right of the figure's middle, and so many below.
    pub fn coverage(self, [across, down]: [f32; 2], side: f32) -> f32 {
        let pixel = SIDE / side;
        let at = [SIDE / 2.0 - across.abs() * pixel, SIDE / 2.0 + down * pixel];
        let depth =
            strokes(self).iter().map(|stroke| depth_in(*stroke, at)).fold(f32::MIN, f32::max);
        (depth / pixel + 0.5).clamp(0.0, 1.0)
    }
}

const SIDE: f32 = 13.0;

/// A line with round ends on a square of [`SIDE`]: x and y of each end, and the radius. Each is
/// drawn a second time, mirrored about the middle.
type Stroke = [f32; 5];

#[rustfmt::skip]
fn strokes(figure: Figure) -> &'static [Stroke] {
    match figure {
        Figure::Aunt => &[
            [6.5, 0.9, 6.5, 0.9, 0.9], [6.5, 3.0, 6.5, 3.0, 1.8],
            [6.5, 6.0, 6.5, 9.5, 1.3], [6.0, 6.5, 4.0, 10.0, 0.9], [4.0, 10.0, 6.5, 10.0, 1.0],
            [5.5, 5.8, 2.3, 7.3, 0.55], [5.5, 11.0, 5.5, 12.5, 0.5],
        ],
        Figure::Spider => &[
            [6.5, 8.0, 6.5, 8.4, 2.1], [6.5, 4.8, 6.5, 4.8, 1.4],
            [5.5, 4.5, 3.6, 2.6, 0.42], [3.6, 2.6, 3.8, 0.5, 0.42],
            [5.5, 5.4, 2.2, 4.6, 0.42], [2.2, 4.6, 0.6, 2.6, 0.42],
            [5.0, 7.0, 2.0, 7.4, 0.42], [2.0, 7.4, 0.6, 9.6, 0.42],
            [5.0, 8.6, 3.2, 10.2, 0.42], [3.2, 10.2, 3.2, 12.5, 0.42],
        ],
        Figure::Ant => &[
            [6.5, 3.0, 6.5, 3.0, 1.45], [6.5, 5.0, 6.5, 7.0, 0.9], [6.5, 10.0, 6.5, 11.0, 1.7],
            [5.8, 2.0, 4.2, 0.5, 0.35], [6.0, 5.6, 2.6, 3.8, 0.4], [6.0, 6.5, 2.0, 6.5, 0.4],
            [6.0, 7.2, 2.6, 10.0, 0.4],
        ],
        Figure::Beetle => &[
            [6.5, 7.6, 6.5, 9.2, 3.3], [6.5, 3.6, 6.5, 3.6, 1.5],
            [5.6, 2.8, 4.2, 1.6, 0.45], [4.2, 1.6, 5.2, 0.5, 0.45],
            [4.0, 6.0, 1.2, 4.6, 0.45], [4.0, 8.5, 0.6, 8.5, 0.45], [4.0, 10.4, 1.4, 12.2, 0.45],
        ],
        Figure::Arrow => &[
            [6.5, 0.7, 2.6, 12.0, 0.6], [2.6, 12.0, 6.5, 9.0, 0.6], [6.5, 3.0, 4.6, 9.4, 1.1], [6.5, 3.0, 6.5, 8.4, 1.1],
        ],
        Figure::Dot => &[[6.5, 6.5, 6.5, 6.5, 5.2]],
    }
}

/// How far inside the stroke a place lies; outside it, that is negative.
fn depth_in([x1, y1, x2, y2, radius]: Stroke, [x, y]: [f32; 2]) -> f32 {
    let ([x, y], [across, down]) = ([x - x1, y - y1], [x2 - x1, y2 - y1]);
    let share =
        ((x * across + y * down) / (across * across + down * down).max(1e-6)).clamp(0.0, 1.0);
    let [x, y] = [x - share * across, y - share * down];
    radius - (x * x + y * y).sqrt()
}
