//! Places and shapes, in cells. x grows to the right and y downwards.

use std::fmt;
use std::str::FromStr;

use crate::base::Error;
use crate::base::error::quoted;
use crate::base::limits::COORDINATE;

/// The place of a cell. The top-left cell of a bounded board is (0, 0).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Point {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The cell that lies `by` from this one, as far as coordinates go.
    pub fn plus(self, by: Self) -> Self {
        Self::new(self.x.saturating_add(by.x), self.y.saturating_add(by.y))
    }

    /// How far this cell lies from `other`, as far as coordinates go.
    pub fn minus(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }

    /// A key that sorts cells into reading order, and is compared without a branch.
    pub fn in_reading_order(self) -> i128 {
        (i128::from(self.y) << 64) + i128::from(self.x)
    }
}

/// The size of a bounded board. As text it is `WIDTHxHEIGHT`, or one number for a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Size {
    /// A size, width first.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The size of a square.
    pub const fn square(side: u32) -> Self {
        Self::new(side, side)
    }

    /// The number of cells.
    pub fn cells(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// The rectangle of this size whose top-left cell is (0, 0).
    pub fn rect(self) -> Rect {
        Rect::new(0, 0, self.width.into(), self.height.into())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width @ 1..), Ok(height @ 1..)) => Ok(Self { width, height }),
            _ => Err(Error::Invalid(format!(
                "{} is not a size: write 150 or 200x100, with sides from 1 to 2^26",
                quoted(text)
            ))),
        }
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The first column.
    pub left: i64,
    /// The first row.
    pub top: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

impl Rect {
    /// Every cell of the infinite plane.
    pub const PLANE: Self = Self::new(-COORDINATE, -COORDINATE, 1 << 63, 1 << 63);

    /// The rectangle whose top-left cell is (`left`, `top`).
    pub const fn new(left: i64, top: i64, width: u64, height: u64) -> Self {
        Self { left, top, width, height }
    }

    /// The rectangle from `left` and `top` up to, but not including, `right` and `bottom`.
    pub fn between(left: i64, top: i64, right: i64, bottom: i64) -> Self {
        let span = |from: i64, to: i64| to.max(from).abs_diff(from);
        Self::new(left, top, span(left, right), span(top, bottom))
    }

    /// The smallest rectangle that holds these cells.
    pub fn around(cells: impl IntoIterator<Item = Point>) -> Self {
        let grow = |[left, top, right, bottom]: [i64; 4], at: Point| {
            [left.min(at.x), top.min(at.y), right.max(at.x), bottom.max(at.y)]
        };
        match cells.into_iter().fold([i64::MAX, i64::MAX, i64::MIN, i64::MIN], grow) {
            [left, _, right, _] if left > right => Self::default(),
            [left, top, right, bottom] => {
                Self::between(left, top, right.saturating_add(1), bottom.saturating_add(1))
            }
        }
    }

    /// The smallest rectangle around the cells of this one for which `is_wanted` holds.
    pub(crate) fn around_those(self, is_wanted: impl Fn(Point) -> bool) -> Self {
        let (rows, columns) = (self.top..self.bottom(), self.left..self.right());
        let in_row = |&y: &i64| columns.clone().any(|x| is_wanted(Point::new(x, y)));
        let Some(top) = rows.clone().find(in_row) else { return Self::default() };
        let rows = top..rows.clone().rfind(in_row).unwrap_or(top) + 1;
        let in_column = |&x: &i64| rows.clone().any(|y| is_wanted(Point::new(x, y)));
        let [left, right] = [columns.clone().find(in_column), columns.clone().rfind(in_column)]
            .map(Option::unwrap_or_default);
        Self::between(left, top, right + 1, rows.end)
    }

    /// A rectangle of this size with the same middle, as nearly as cells allow.
    pub fn middle(self, width: u64, height: u64) -> Self {
        // Rounding towards 0, so that two quarter turns lead back to the same place.
        let start = |start: i64, old: u64, new: u64| {
            start.saturating_add(((i128::from(old) - i128::from(new)) / 2) as i64)
        };
        Self::new(
            start(self.left, self.width, width),
            start(self.top, self.height, height),
            width,
            height,
        )
    }

    /// The rectangle moved as little as will bring it inside `room`, or `None` if it is too large.
    pub fn pushed_into(self, room: Self) -> Option<Self> {
        let spare = (room.width.checked_sub(self.width)?, room.height.checked_sub(self.height)?);
        let left = self.left.clamp(room.left, room.left.saturating_add_unsigned(spare.0));
        let top = self.top.clamp(room.top, room.top.saturating_add_unsigned(spare.1));
        Some(Self { left, top, ..self })
    }

    /// The rectangle with a margin all round, cut off where the plane ends.
    pub fn grown(self, margin: u64) -> Self {
        let [left, top] = [self.left, self.top].map(|edge| edge.saturating_sub_unsigned(margin));
        let [right, bottom] =
            [self.right(), self.bottom()].map(|edge| edge.saturating_add_unsigned(margin));
        Self::between(left, top, right, bottom).intersection(Self::PLANE)
    }

    /// The top-left cell.
    pub fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    /// The cell in the middle, or the one right of and below the middle.
    pub fn middle_cell(self) -> Point {
        let half = |start: i64, side: u64| start.saturating_add_unsigned(side / 2);
        Point::new(half(self.left, self.width), half(self.top, self.height))
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Point> + Clone {
        let row = move |y| (self.left..self.right()).map(move |x| Point::new(x, y));
        (self.top..self.bottom()).flat_map(row)
    }

    /// The rectangle of the same size that lies `by` from this one.
    pub fn moved_by(self, by: Point) -> Self {
        self.moved_to(self.corner().plus(by))
    }

    /// The rectangle of the same size whose top-left cell is `corner`.
    pub fn moved_to(self, corner: Point) -> Self {
        Self { left: corner.x, top: corner.y, ..self }
    }

    /// The first column past the rectangle.
    pub fn right(self) -> i64 {
        self.left.saturating_add_unsigned(self.width)
    }

    /// The first row past the rectangle.
    pub fn bottom(self) -> i64 {
        self.top.saturating_add_unsigned(self.height)
    }

    /// Whether the rectangle has no cells.
    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// Whether the cell lies inside.
    pub fn contains(self, at: Point) -> bool {
        (self.left..self.right()).contains(&at.x) && (self.top..self.bottom()).contains(&at.y)
    }

    /// The cells that lie in both rectangles.
    pub fn intersection(self, other: Self) -> Self {
        Self::between(
            self.left.max(other.left),
            self.top.max(other.top),
            self.right().min(other.right()),
            self.bottom().min(other.bottom()),
        )
    }

    /// The rectangle grown to whole squares of 2^`level` cells a side, so that a shrunk picture
    /// does not shimmer as it is panned.
    pub fn aligned(self, level: u32) -> Self {
        let mask = (1_i64 << level.min(62)) - 1;
        let up = |end: i64| end.saturating_add(mask) & !mask;
        Self::between(self.left & !mask, self.top & !mask, up(self.right()), up(self.bottom()))
    }

    /// The smallest rectangle around both. An empty rectangle is ignored.
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, true) => Self::default(),
            (true, false) => other,
            (false, true) => self,
            (false, false) => Self::between(
                self.left.min(other.left),
                self.top.min(other.top),
                self.right().max(other.right()),
                self.bottom().max(other.bottom()),
            ),
        }
    }

    /// The number of columns or of rows between the two rectangles, whichever is larger.
    pub(crate) fn gap_to(self, other: Self) -> u64 {
        let between = |ends: [i64; 2], starts: [i64; 2]| {
            let (end, start) = (ends[0].min(ends[1]), starts[0].max(starts[1]));
            start.max(end).abs_diff(end)
        };
        between([self.right(), other.right()], [self.left, other.left])
            .max(between([self.bottom(), other.bottom()], [self.top, other.top]))
    }

    /// Whether `other` lies wholly inside this rectangle.
    pub fn encloses(self, other: Self) -> bool {
        self.intersection(other) == other
    }
}

/// One of the eight ways to turn or mirror a rectangle. Bit 0 mirrors the columns, bit 1 mirrors
/// the rows, and bit 2 then swaps the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation(u8);

impl Orientation {
    /// All eight orientations.
    pub const ALL: [Self; 8] = [
        Self::UPRIGHT,
        Self::LEFT_TO_RIGHT,
        Self::TOP_TO_BOTTOM,
        Self::HALF_TURN,
        Self::TRANSPOSED,
        Self::ANTICLOCKWISE,
        Self::CLOCKWISE,
        Self(7),
    ];
    /// Neither turned nor mirrored.
    pub const UPRIGHT: Self = Self(0);
    /// Mirrored from left to right.
    pub const LEFT_TO_RIGHT: Self = Self(1);
    /// Mirrored from top to bottom.
    pub const TOP_TO_BOTTOM: Self = Self(2);
    /// Turned by 180°.
    pub const HALF_TURN: Self = Self(3);
    pub(crate) const TRANSPOSED: Self = Self(4);
    /// Turned anticlockwise by 90°.
    pub const ANTICLOCKWISE: Self = Self(5);
    /// Turned clockwise by 90°.
    pub const CLOCKWISE: Self = Self(6);

    /// Whether the width and the height change places.
    pub fn swaps_sides(self) -> bool {
        self.0 & 4 != 0
    }

    /// Where a cell goes, while the cell (0, 0) stays.
    pub(crate) fn about_the_origin(self, at: Point) -> Point {
        self.apply(at, 1, 1)
    }

    /// Whether left and right change places, however it is turned.
    pub(crate) fn mirrors(self) -> bool {
        self.0.count_ones() % 2 == 1
    }

    /// The one orientation that does what this one and then `next` do.
    pub(crate) fn then(self, next: Self) -> Self {
        let flips =
            if self.swaps_sides() { (next.0 & 1) << 1 | (next.0 & 2) >> 1 } else { next.0 & 3 };
        Self(self.0 ^ flips ^ (next.0 & 4))
    }

    /// The orientation that undoes this one.
    pub(crate) fn undone(self) -> Self {
        match self {
            Self::CLOCKWISE => Self::ANTICLOCKWISE,
            Self::ANTICLOCKWISE => Self::CLOCKWISE,
            _ => self,
        }
    }

    /// Where a cell goes, in a rectangle of this size that keeps its corner at (0, 0).
    pub fn apply(self, at: Point, width: u64, height: u64) -> Point {
        let x = if self.0 & 1 != 0 { (width - 1) as i64 - at.x } else { at.x };
        let y = if self.0 & 2 != 0 { (height - 1) as i64 - at.y } else { at.y };
        if self.swaps_sides() { Point::new(y, x) } else { Point::new(x, y) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orientations_combine_as_they_move_cells() {
        let at = Point::new(2, 5);
        for first in Orientation::ALL {
            assert_eq!(first.then(first.undone()), Orientation::UPRIGHT);
            for next in Orientation::ALL {
                let in_turn = next.about_the_origin(first.about_the_origin(at));
                assert_eq!(first.then(next).about_the_origin(at), in_turn);
            }
        }
    }
}
