//! A generation of some rows of the grid under a kernel that reaches far, one part at a time.

use super::Grid;
use crate::automata::life::kernel::{FarKernel, Part};
use crate::base::{Edges, Generation, Point, Rect};

/// Fills `band` with what the rows of `grid` from `top` on become.
pub(super) fn advance_band(
    (grid, edges): (&Grid, Edges),
    top: usize,
    band: &mut [u8],
    kernel: &dyn FarKernel,
    generation: Generation,
) {
    let (whole, side) = (grid.size.rect(), kernel.good_side().next_multiple_of(8));
    let height = (band.len() / grid.row_bytes()) as u64;
    band.fill(0);
    for left in (0..whole.right()).step_by(side) {
        let area = Rect::new(left, top as i64, side as u64, height).intersection(whole);
        let mut part = Part::new(kernel, area);
        // A grid is no narrower than the range, so what is seen goes round it once at most.
        let rounds = if edges == Edges::Wrap { -1..=1 } else { 0..=0 };
        for (x, y) in rounds.clone().flat_map(|y| rounds.clone().map(move |x| (x, y))) {
            let copy = whole.moved_to(Point::new(x * whole.right(), y * whole.bottom()));
            let seen = part.seen.intersection(copy);
            for y in (seen.top..seen.bottom()).filter(|_| !seen.is_empty()) {
                let (left, right) = (seen.left - copy.left, seen.right() - copy.left);
                grid.for_each_word(y - copy.top, left, right, |x, planes| {
                    for (plane, &bits) in planes.iter().enumerate() {
                        part.add(Point::new(copy.left + x, y), plane, bits);
                    }
                });
            }
        }
        let next = part.advance(generation);
        for y in next.area.top..next.area.bottom() {
            for plane in 0..grid.planes {
                let start = grid.line(y, plane) - grid.line(top as i64, 0) + 1;
                let line = next.line(y, plane);
                band[start + next.area.left as usize / 8..][..line.len()].copy_from_slice(line);
            }
        }
    }
}
