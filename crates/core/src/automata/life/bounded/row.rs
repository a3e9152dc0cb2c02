//! A generation under an odd Wolfram number. The lowest row that has a live cell is the present
//! one, and the next is written below it. At the foot of the grid, the rows move up to make room.

use super::Grid;
use crate::base::{Edges, Generation, Point};

pub(super) fn advance(grid: &mut Grid, edges: Edges, number: u8, generation: Generation) {
    let (width, foot) = (i64::from(grid.size.width), i64::from(grid.size.height) - 1);
    let after = |row: &[u8]| -> Vec<u8> {
        let cell = |x: i64| {
            if edges == Edges::Wrap || (0..width).contains(&x) {
                row[x.rem_euclid(width) as usize]
            } else {
                0
            }
        };
        (0..width).map(|x| number >> (4 * cell(x - 1) + 2 * cell(x) + cell(x + 1)) & 1).collect()
    };
    let row = |y: i64| -> Vec<u8> { (0..width).map(|x| grid.get(Point::new(x, y))).collect() };
    let mut y = (grid.live_area().bottom() - 1).max(0);
    let mut next = after(&row(y));
    // A dead row leaves no trace, so only the generation tells whether it has been written.
    if y < foot && !next.contains(&1) && (generation % 2 == 1) != (y % 2 == 1) {
        (y, next) = (y + 1, after(&next));
    }
    if y == foot {
        let (first, second, end) = (grid.line(0, 0), grid.line(1, 0), grid.line(foot + 1, 0));
        grid.bytes.copy_within(second..end, first);
    }
    (0..).zip(next).for_each(|(x, state)| grid.set(Point::new(x, foot.min(y + 1)), state));
}
