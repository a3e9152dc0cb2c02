//! Puts a pattern on a board that is not its own.

use crate::pattern::Cells;
use crate::{Error, Pattern, Rect, Size};

/// A board with room around a pattern, for an automaton that cannot run on the plane.
pub(super) fn roomy(pattern: &Pattern) -> Size {
    const ROOM: u64 = 100;
    let live = pattern.cells.bounding_box();
    let side = |cells: u64| u32::try_from((cells + ROOM).max(150)).unwrap_or(u32::MAX);
    Size::new(side(live.width), side(live.height))
}

/// The pattern's cells in the middle of a board of `size`.
pub(super) fn centred(pattern: &Pattern, size: Size) -> Result<Cells, Error> {
    let fits = |area: &Rect| area.width <= size.width.into() && area.height <= size.height.into();
    let live = pattern.cells.bounding_box();
    // Where the file's whole board fits, the cells keep their places on it.
    let own_board = pattern.extent.size().map(Size::rect).filter(|board| board.encloses(live));
    let area = own_board.into_iter().chain([live]).find(fits).ok_or_else(|| {
        Error::Invalid(format!(
            "the pattern is {}x{}, and does not fit on a board of {size}",
            live.width, live.height
        ))
    })?;
    let shift = |side: u32, length: u64, from: i64| {
        i128::from((u64::from(side) - length) / 2) - i128::from(from)
    };
    pattern
        .cells
        .moved(shift(size.width, area.width, area.left), shift(size.height, area.height, area.top))
}
