//! Which cells count as neighbours.

use std::sync::{Arc, LazyLock};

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
}

pub(super) const LARGEST_RADIUS: u8 = 10;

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

/// A disc has the cells that are nearer than its radius and a half.
static DISCS: LazyLock<Vec<Vec<Offset>>> =
    LazyLock::new(|| by_radius(|(x, y), radius| x * x + y * y <= radius * (radius + 1)));

static RINGS: LazyLock<Vec<Vec<Offset>>> =
    LazyLock::new(|| by_radius(|(x, y), radius| (x - y).abs() <= radius));

fn by_radius(is_within: fn(Offset, i32) -> bool) -> Vec<Vec<Offset>> {
    let cells = |radius: i32| {
        let square = (-radius..=radius).flat_map(|y| (-radius..=radius).map(move |x| (x, y)));
        square.filter(|&it| it != (0, 0) && is_within(it, radius)).collect()
    };
    (0..=LARGEST_RADIUS.into()).map(cells).collect()
}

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

    pub(super) fn are_hexagons(self) -> bool {
        matches!(self, Self::Six | Self::Rings(_))
    }

    /// The squared straight distance to a cell. Each row of hexagons lies half a cell further left.
    pub(super) fn squared_distance(self, (across, down): Offset) -> i32 {
        across * across + down * down - if self.are_hexagons() { across * down } else { 0 }
    }

    /// The offsets in the order that a sum takes them. For a small grid, see [`Neighbourhoods`].
    pub(super) fn offsets(self) -> &'static [Offset] {
        match self {
            Self::Within(radius) => &DISCS[usize::from(radius)],
            Self::Rings(radius) => &RINGS[usize::from(radius)],
            near => near.directions(),
        }
    }

    /// The ways that a creature can face and step.
    pub(super) fn directions(self) -> &'static [Offset] {
        match self {
            Self::Four => &[(0, -1), (1, 0), (0, 1), (-1, 0)],
            Self::Six | Self::Rings(_) => &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
            _ => &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
        }
    }

    pub(super) fn reach(self) -> usize {
        if let Self::Within(radius) | Self::Rings(radius) = self { radius.into() } else { 1 }
    }
}

/// The neighbours that a cell has on one grid. Where they reach all the way round it, no cell is
/// among them twice, and none is its own neighbour.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Neighbourhoods {
    /// The neighbourhoods that overlap themselves, without the repeats. Most grids have none.
    trimmed: Arc<[(Neighbours, Vec<Offset>)]>,
}

impl Neighbourhoods {
    pub(super) fn of_grid(size: Size, wraps: bool) -> Self {
        let narrowest = size.width.min(size.height) as usize;
        let by_radius = (1..=LARGEST_RADIUS)
            .flat_map(|radius| [Neighbours::Six, Neighbours::Eight].map(|it| it.within(radius)));
        let overlapping =
            by_radius.chain([Neighbours::Four]).filter(|it| wraps && narrowest <= 2 * it.reach());
        Self { trimmed: overlapping.map(|it| (it, each_cell_once(it, size))).collect() }
    }

    #[inline(always)]
    pub(super) fn offsets(&self, neighbours: Neighbours) -> &[Offset] {
        let trimmed = self.trimmed.iter().find(|it| it.0 == neighbours);
        trimmed.map_or_else(|| neighbours.offsets(), |it| &it.1)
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
