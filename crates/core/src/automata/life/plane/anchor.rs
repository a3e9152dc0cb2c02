//! Where an engine's own (0, 0) lies on the plane. It is the middle of the pattern's tree as it was
//! loaded, so that loading never has to rebuild the tree.

use crate::base::limits::COORDINATE;
use crate::base::{Point, Rect};

/// A cell, counted from the anchor. It can be further away than an `i64` reaches.
pub(super) type Local = [i128; 2];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Anchor(pub(super) [i128; 2]);

impl Anchor {
    pub(super) fn local(self, at: Point) -> Local {
        [i128::from(at.x) - self.0[0], i128::from(at.y) - self.0[1]]
    }

    /// Converts to the plane's coordinates. A square's corner can lie a little outside the plane,
    /// and one that lies far outside is brought nearer.
    pub(super) fn point(self, [x, y]: Local) -> Point {
        let near = |coordinate: i128| {
            coordinate.clamp((i64::MIN / 4 * 3).into(), (i64::MAX / 4 * 3).into()) as i64
        };
        Point::new(near(x + self.0[0]), near(y + self.0[1]))
    }

    pub(super) fn is_on_the_plane(self, at: Local) -> bool {
        let plane = i128::from(-COORDINATE)..COORDINATE.into();
        plane.contains(&(at[0] + self.0[0])) && plane.contains(&(at[1] + self.0[1]))
    }

    /// The rectangle from one cell to another, both included.
    pub(super) fn rect(self, [first, last]: [Local; 2]) -> Rect {
        let (first, last) = (self.point(first), self.point(last));
        Rect::between(first.x, first.y, last.x + 1, last.y + 1)
    }

    /// Whether the square of `side` cells at `corner` has any cell in `area`.
    pub(super) fn overlaps(self, corner: Local, side: i128, area: Rect) -> bool {
        let (first, end) = (
            self.local(Point::new(area.left, area.top)),
            self.local(Point::new(area.right(), area.bottom())),
        );
        (0..2).all(|axis| corner[axis] < end[axis] && corner[axis] + side > first[axis])
    }
}
