//! Puts a pattern on a board that is not its own.

use crate::automaton::Pattern;
use crate::base::cells::Cells;
use crate::base::{Error, Extent, Lattice, Point, Rect, Size, limits};

/// A board with room around a pattern, for an automaton that cannot run on the plane.
pub(super) fn roomy(pattern: &Pattern) -> Size {
    const ROOM: u64 = 100;
    let live = pattern.cells.bounding_box();
    let side = |cells: u64| (cells + ROOM).clamp(150, limits::SIDE.into()) as u32;
    Size::new(side(live.width), side(live.height))
}

/// The pattern's cells: where they are if the extent is of their own size, and else in its middle.
pub(super) fn placed(
    pattern: &Pattern,
    extent: Extent,
    lattice: impl Fn() -> Lattice,
) -> Result<Cells, Error> {
    if extent == Extent::Plane || extent.sides() == pattern.extent.sides() {
        return Ok(pattern.cells.clone());
    }
    let whole = extent.rect();
    let fits = |area: &Rect| area.width <= whole.width && area.height <= whole.height;
    let live = pattern.cells.bounding_box();
    // Where the file's whole board fits, the cells keep their places on it.
    let own_board = pattern.extent.size().map(Size::rect).filter(|board| board.encloses(live));
    let area = own_board.into_iter().chain([live]).find(fits).ok_or_else(|| {
        Error::Invalid(format!(
            "the pattern is {}x{}, and does not fit on a board of {extent}",
            live.width, live.height
        ))
    })?;
    let shift = |start: i64, side: u64, length: u64, from: i64| {
        i128::from(start) + i128::from((side - length) / 2) - i128::from(from)
    };
    let (x, y) = (
        shift(whole.left, whole.width, area.width, area.left),
        shift(whole.top, whole.height, area.height, area.top),
    );
    // Triangles and blocks must keep their places in the lattice.
    let odd = Point::new((x & 1) as i64, (y & 1) as i64);
    let snapped = lattice().snapped(odd, Point::default());
    let (back_x, back_y) = (i128::from(odd.x - snapped.x), i128::from(odd.y - snapped.y));
    let way =
        |live: i64, by: i128, start: i64| if i128::from(live) + by > start.into() { -1 } else { 1 };
    pattern
        .cells
        .moved(x + back_x * way(live.left, x, whole.left), y + back_y * way(live.top, y, whole.top))
}
