//! Puts a pattern on a board that is not its own.

use crate::base::cells::Cells;
use crate::base::{Error, Extent, Lattice, Point, Rect, Size, limits};
use crate::interface::Pattern;

/// The size of a bounded board with room around a pattern, for an automaton that needs bounds.
pub(super) fn roomy(pattern: &Pattern) -> Size {
    const ROOM: u64 = 100;
    let live = pattern.cells.bounding_box();
    let side = |cells: u64| (cells + ROOM).clamp(150, limits::SIDE.into()) as u32;
    Size::new(side(live.width), side(live.height))
}

/// Places the pattern's cells on `extent`: unmoved if it is the pattern's own size, and else in its
/// middle. Triangles and blocks may move one cell more, to keep their phase.
pub(super) fn placed(
    pattern: &Pattern,
    extent: Extent,
    lattice: impl Fn() -> Lattice,
) -> Result<Cells, Error> {
    let (x, y) = centring(pattern, extent)?;
    let odd = Point::new((x & 1) as i64, (y & 1) as i64);
    let (whole, cells) = (extent.rect(), pattern.cells.moved(x, y)?);
    // Learning the lattice can take as long as reading a rule file.
    if odd == pattern.phase_shift() && whole.encloses(cells.bounding_box()) {
        return Ok(cells);
    }
    let (lattice, live) = (lattice(), cells.bounding_box());
    let snapped = lattice.snapped(odd, pattern.phase_shift());
    let step = |is_out_of_phase: bool, has_room_before: bool| {
        i128::from(is_out_of_phase) * if has_room_before { -1 } else { 1 }
    };
    let cells = cells.moved(
        step(snapped.x != odd.x, live.left > whole.left),
        step(snapped.y != odd.y, live.top > whole.top),
    )?;
    // Golly leaves out the squares that lie beyond a board, and so do we.
    let repeats_in_twos = matches!(lattice, Lattice::Blocks | Lattice::Triangular);
    if repeats_in_twos { wrapped(cells, extent) } else { Ok(cells) }
}

/// How far the pattern must move to lie in the middle of an extent that is not its own.
fn centring(pattern: &Pattern, extent: Extent) -> Result<(i128, i128), Error> {
    if extent == Extent::Plane || extent.sides() == pattern.extent.sides() {
        return Ok((0, 0));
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
    Ok((
        shift(whole.left, whole.width, area.width, area.left),
        shift(whole.top, whole.height, area.height, area.top),
    ))
}

/// Where the board wraps, brings back in at one edge the cells that were moved out over the other.
fn wrapped(mut cells: Cells, extent: Extent) -> Result<Cells, Error> {
    let [width, height] = extent.girths();
    let live = cells.bounding_box();
    if let Some(width) = width.filter(|&width| live.width <= width as u64) {
        let beyond = cells.cut_to(Rect { left: width, width: width as u64, ..Rect::PLANE })?;
        cells = cells.without(&beyond)?.under(&beyond.moved((-width).into(), 0)?)?;
    }
    if let Some(height) = height.filter(|&height| live.height <= height as u64) {
        let beyond = cells.cut_to(Rect { top: height, height: height as u64, ..Rect::PLANE })?;
        cells = cells.without(&beyond)?.under(&beyond.moved(0, (-height).into())?)?;
    }
    Ok(cells)
}
