//! A generation of the board under a kernel that reaches far, one window at a time.

use rayon::prelude::*;

use super::Grid;
use crate::automata::life::kernel::{FarKernel, Window};
use crate::base::{Edges, Generation, Point, Rect};

pub(super) fn next_generation(
    grid: &Grid,
    edges: Edges,
    kernel: &dyn FarKernel,
    generation: Generation,
) -> Grid {
    let (board, side) = (grid.size.rect(), kernel.good_side());
    let mut next = Grid::new(grid.size, grid.planes);
    for top in (0..board.bottom()).step_by(side) {
        let parts: Vec<_> = (0..board.right())
            .step_by(side)
            .map(|left| Rect::new(left, top, side as u64, side as u64).intersection(board))
            .collect();
        let results: Vec<_> = parts
            .par_iter()
            .map(|&part| {
                kernel.advance(&window(grid, edges, part, kernel.range() as i64, generation))
            })
            .collect();
        for (part, cells) in parts.iter().zip(results) {
            for (y, row) in (part.top..).zip(cells.chunks_exact(part.width as usize)) {
                (part.left..)
                    .zip(row)
                    .filter(|&(_, &state)| state != 0)
                    .for_each(|(x, &state)| next.set(Point::new(x, y), state));
            }
        }
    }
    next
}

fn window(grid: &Grid, edges: Edges, part: Rect, range: i64, generation: Generation) -> Window {
    let places = |from: i64, to: i64, side: u32| -> Vec<Option<i64>> {
        let place = |at: i64| {
            Some(at.rem_euclid(side.into()))
                .filter(|&wrapped| wrapped == at || edges == Edges::Wrap)
        };
        (from - range..to + range).map(place).collect()
    };
    let (columns, rows) = (
        places(part.left, part.right(), grid.size.width),
        places(part.top, part.bottom(), grid.size.height),
    );
    let mut cells = Vec::with_capacity(columns.len() * rows.len());
    for y in rows {
        cells.extend(
            columns.iter().map(|x| x.zip(y).map_or(0, |(x, y)| grid.get(Point::new(x, y)))),
        );
    }
    Window {
        width: columns.len(),
        cells,
        corner: part.corner(),
        is_odd_generation: generation % 2 == 1,
    }
}
