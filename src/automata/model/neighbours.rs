//! Which cells count as neighbours.

use std::sync::LazyLock;

/// Columns to the right, and rows down.
pub(super) type Offset = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Neighbours {
    Four,
    /// All but the north-east and the south-west, as in the hexagonal rules of Life.
    Six,
    Eight,
    /// A disc, with a radius from 2 up.
    Within(u8),
}

pub(super) const LARGEST_RADIUS: u8 = 10;

/// Clockwise from the north, as are the four and the six.
pub(super) const COMPASS: [(&str, Offset); 8] = [
    ("north", (0, -1)),
    ("northeast", (1, -1)),
    ("east", (1, 0)),
    ("southeast", (1, 1)),
    ("south", (0, 1)),
    ("southwest", (-1, 1)),
    ("west", (-1, 0)),
    ("northwest", (-1, -1)),
];

static DISCS: LazyLock<Vec<Vec<Offset>>> = LazyLock::new(|| {
    let disc = |radius: i32| {
        let square = (-radius..=radius).flat_map(|y| (-radius..=radius).map(move |x| (x, y)));
        // Nearer than the radius and a half.
        square.filter(|(x, y)| (1..=radius * (radius + 1)).contains(&(x * x + y * y))).collect()
    };
    (0..=LARGEST_RADIUS.into()).map(disc).collect()
});

impl Neighbours {
    pub(super) fn within(radius: u8) -> Self {
        if radius > 1 { Self::Within(radius) } else { Self::Eight }
    }

    /// A sum over them is taken in this order.
    pub(super) fn offsets(self) -> &'static [Offset] {
        match self {
            Self::Within(radius) => &DISCS[usize::from(radius)],
            near => near.directions(),
        }
    }

    /// The ways that a creature can face and step.
    pub(super) fn directions(self) -> &'static [Offset] {
        match self {
            Self::Four => &[(0, -1), (1, 0), (0, 1), (-1, 0)],
            Self::Six => &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
            _ => &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
        }
    }

    pub(super) fn reach(self) -> usize {
        if let Self::Within(radius) = self { radius.into() } else { 1 }
    }
}
