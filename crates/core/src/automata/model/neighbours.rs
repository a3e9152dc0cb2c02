//! Which cells count as neighbours.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use crate::base::Size;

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
    /// So many rings of hexagons, from 2 up.
    Rings(u8),
    /// So many cells each way, from 2 up.
    Square(u8),
    /// So many cells along each of the four ways, from 2 up.
    Cross(u8),
    /// So many hexagons along each of the six ways, from 2 up.
    Spokes(u8),
}

/// The shape of a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Disc,
    Square,
    Cross,
    /// The cells straight ahead of a creature.
    Line,
}

/// The largest radius of a model's neighbours, and the largest that rows of cells can look.
pub(super) const LARGEST_RADIUS: u8 = 10;
/// The largest radius after `within`.
pub(super) const LONGEST_RANGE: u8 = 50;
/// The number of different [`Neighbours`], with some to spare.
const VARIETIES: usize = 6 * (LONGEST_RANGE as usize + 1);

/// The eight directions, clockwise from the north like every list of directions here.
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

impl Neighbours {
    /// The cells within a radius, on the same lattice as these.
    pub(super) fn within(self, radius: u8) -> Self {
        match (self.are_hexagons(), radius) {
            (true, ..=1) => Self::Six,
            (true, _) => Self::Rings(radius),
            (false, ..=1) => Self::Eight,
            (false, _) => Self::Within(radius),
        }
    }

    /// The cells of a range, on the same lattice as these. On hexagons, a square is a hexagon.
    #[inline(always)]
    pub(super) fn shaped(self, shape: Shape, radius: u8) -> Self {
        match (shape, self.are_hexagons(), radius) {
            (Shape::Square, false, 2..) => Self::Square(radius),
            (Shape::Cross, false, ..=1) => Self::Four,
            (Shape::Cross, false, _) => Self::Cross(radius),
            (Shape::Cross, true, 2..) => Self::Spokes(radius),
            _ => self.within(radius),
        }
    }

    #[inline(always)]
    fn index(self) -> usize {
        let (variety, radius) = match self {
            Self::Four => (0, 0),
            Self::Six => (0, 1),
            Self::Eight => (0, 2),
            Self::Within(radius) => (1, radius),
            Self::Rings(radius) => (2, radius),
            Self::Square(radius) => (3, radius),
            Self::Cross(radius) => (4, radius),
            Self::Spokes(radius) => (5, radius),
        };
        6 * usize::from(radius) + variety
    }

    fn contains(self, (x, y): Offset) -> bool {
        let radius = self.reach() as i32;
        match self {
            // A disc has the cells that are nearer than its radius and a half.
            Self::Within(_) => x * x + y * y <= radius * (radius + 1),
            Self::Rings(_) => (x - y).abs() <= radius,
            Self::Cross(_) => x == 0 || y == 0,
            Self::Spokes(_) => x == 0 || y == 0 || x == y,
            _ => true,
        }
    }

    #[inline(always)]
    pub(super) fn are_hexagons(self) -> bool {
        matches!(self, Self::Six | Self::Rings(_) | Self::Spokes(_))
    }

    /// The squared straight distance to a cell. Each row of hexagons lies half a cell further left.
    #[inline(always)]
    pub(super) fn squared_distance(self, (across, down): Offset) -> i32 {
        across * across + down * down - if self.are_hexagons() { across * down } else { 0 }
    }

    /// The offsets in the order that a sum takes them. For a small grid, see [`Neighbourhoods`].
    pub(super) fn offsets(self) -> &'static [Offset] {
        static KNOWN: [OnceLock<Vec<Offset>>; VARIETIES] = [const { OnceLock::new() }; VARIETIES];
        let radius = self.reach() as i32;
        if radius == 1 {
            return self.directions();
        }
        KNOWN[self.index()].get_or_init(|| {
            let square = (-radius..=radius).flat_map(|y| (-radius..=radius).map(move |x| (x, y)));
            square.filter(|&it| it != (0, 0) && self.contains(it)).collect()
        })
    }

    /// The ways that a creature can face and step.
    pub(super) fn directions(self) -> &'static [Offset] {
        match self {
            Self::Four => &[(0, -1), (1, 0), (0, 1), (-1, 0)],
            Self::Six | Self::Rings(_) => &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
            _ => &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
        }
    }

    #[inline(always)]
    pub(super) fn reach(self) -> usize {
        match self {
            Self::Four | Self::Six | Self::Eight => 1,
            Self::Within(radius)
            | Self::Rings(radius)
            | Self::Square(radius)
            | Self::Cross(radius)
            | Self::Spokes(radius) => radius.into(),
        }
    }
}

/// The neighbours that a cell has on one grid. Where they reach all the way round it, no cell is
/// among them twice, and none is its own neighbour.
#[derive(Clone, Debug, Default)]
pub(super) struct Neighbourhoods {
    /// The grid's size, if it wraps.
    girth: Option<Size>,
    /// The neighbourhoods that overlap themselves, without the repeats. Most grids have none.
    trimmed: Arc<OnceLock<Vec<OnceLock<Vec<Offset>>>>>,
}

impl Neighbourhoods {
    pub(super) fn of_grid(size: Size, wraps: bool) -> Self {
        Self { girth: wraps.then_some(size), trimmed: Arc::default() }
    }

    #[inline(always)]
    pub(super) fn offsets(&self, neighbours: Neighbours) -> &[Offset] {
        match self.girth {
            Some(size) if size.width.min(size.height) as usize <= 2 * neighbours.reach() => {
                let all = self.trimmed.get_or_init(|| vec![OnceLock::new(); VARIETIES]);
                all[neighbours.index()].get_or_init(|| each_cell_once(neighbours, size))
            }
            _ => neighbours.offsets(),
        }
    }
}

impl PartialEq for Neighbourhoods {
    fn eq(&self, other: &Self) -> bool {
        self.girth == other.girth
    }
}

/// Of several ways round the grid to one cell, keeps only the shortest.
fn each_cell_once(neighbours: Neighbours, size: Size) -> Vec<Offset> {
    let mut offsets = neighbours.offsets().to_vec();
    offsets.sort_by_key(|&it| neighbours.squared_distance(it));
    let mut seen = FxHashSet::from_iter([(0, 0)]);
    offsets.retain(|(across, down)| {
        seen.insert((across.rem_euclid(size.width as i32), down.rem_euclid(size.height as i32)))
    });
    offsets
}
