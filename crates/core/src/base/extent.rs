//! The spaces that automata live in, and how their edges are joined.

use std::fmt;

use crate::base::{Point, Rect, Size};

/// A direction on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Left to right.
    X,
    /// Top to bottom.
    Y,
}

/// What lies past the edge of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edges {
    /// The opposite edge lies there: the board is a torus.
    Wrap,
    /// Nothing lies there: the board ends.
    Walls,
    /// A torus whose two edges along this axis are joined with a shift of this many cells.
    Shifted(Axis, u32),
    /// A Klein bottle: the two edges along this axis are joined back to front, with a shift of one
    /// cell if the flag is set.
    Klein(Axis, bool),
    /// A cross-surface: both pairs of edges are joined back to front.
    Cross,
    /// A sphere, on a square board: the top is joined to the left, and the right to the bottom.
    Sphere,
}

impl Edges {
    /// The cell that is seen at a place just outside a board.
    pub(crate) fn cell_seen_at(self, Point { x, y }: Point, size: Size) -> Option<Point> {
        let (width, height) = (i64::from(size.width), i64::from(size.height));
        // -1 before the board, 0 on it, and 1 past it.
        let (across, down) = (x.div_euclid(width), y.div_euclid(height));
        let (x, y) = match self {
            Self::Walls => return None,
            Self::Shifted(Axis::X, by) => (x + down * i64::from(by), y),
            Self::Shifted(Axis::Y, by) => (x, y + across * i64::from(by)),
            Self::Klein(Axis::X, is_shifted) if down != 0 => (-1 - x - i64::from(is_shifted), y),
            Self::Klein(Axis::Y, is_shifted) if across != 0 => (x, -1 - y - i64::from(is_shifted)),
            Self::Wrap | Self::Klein(..) => (x, y),
            Self::Cross | Self::Sphere if across != 0 && down != 0 => (x - across, y - down),
            Self::Cross if down != 0 => (-1 - x, y),
            Self::Cross => (x, -1 - y),
            Self::Sphere => (y - down, x - across),
        };
        Some(Point::new(x.rem_euclid(width), y.rem_euclid(height)))
    }
}

/// Whether a board is bounded, a tube or the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// A bounded board.
    Board(Size, Edges),
    /// The infinite plane.
    Plane,
    /// A tube: endless along this axis and this many cells across. Its edges wrap or are walls.
    Tube(Axis, u32, Edges),
}

impl Extent {
    /// The size of a bounded board, or `None` for a tube or the plane.
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Board(size, _) => Some(size),
            _ => None,
        }
    }

    /// How the edges are joined, or `None` for the plane.
    pub fn edges(self) -> Option<Edges> {
        match self {
            Self::Board(_, edges) | Self::Tube(.., edges) => Some(edges),
            Self::Plane => None,
        }
    }

    /// The width and the height. An endless side is `None`.
    pub fn sides(self) -> [Option<u32>; 2] {
        match self {
            Self::Board(size, _) => [Some(size.width), Some(size.height)],
            Self::Plane => [None, None],
            Self::Tube(Axis::X, height, _) => [None, Some(height)],
            Self::Tube(Axis::Y, width, _) => [Some(width), None],
        }
    }

    /// The width and the height of a plain torus or tube. A side that does not wrap is `None`.
    pub fn girths(self) -> [Option<i64>; 2] {
        self.sides().map(|side| side.filter(|_| self.edges() == Some(Edges::Wrap)).map(i64::from))
    }

    /// Brings a place beyond an edge that wraps back onto the board.
    pub(crate) fn wrapped(self, at: Point) -> Point {
        let [width, height] = self.girths();
        let within = |at: i64, girth: Option<i64>| girth.map_or(at, |girth| at.rem_euclid(girth));
        Point::new(within(at.x, width), within(at.y, height))
    }

    /// The rectangle that covers every cell of the board.
    pub fn rect(self) -> Rect {
        let [(left, width), (top, height)] = self.sides().map(|side| {
            side.map_or((Rect::PLANE.left, Rect::PLANE.width), |side| (0, side.into()))
        });
        Rect { left, top, width, height }
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(size, _) => size.fmt(f),
            Self::Plane => f.write_str("unbounded"),
            Self::Tube(Axis::X, height, _) => write!(f, "unbounded by {height}"),
            Self::Tube(Axis::Y, width, _) => write!(f, "{width} by unbounded"),
        }
    }
}
