//! Finds the groups of neighbouring cells that have the same value.

use super::grid::{Cell, Grid};

/// The number of cells in each region. `values` has each cell's value, or `None` for a cell that
/// is in no region. Cells touch as a creature steps, and across an edge that wraps.
pub(super) fn sizes(grid: &Grid, mut values: Vec<Option<f32>>) -> Vec<f32> {
    let (mut sizes, mut frontier) = (Vec::new(), Vec::<Cell>::new());
    for first in grid.cells() {
        let Some(value) = values[grid.index(first)].take() else { continue };
        let mut size = 0_u32;
        frontier.push(first);
        while let Some(cell) = frontier.pop() {
            size += 1;
            let around =
                grid.neighbours.directions().iter().filter_map(|&it| grid.beside(cell, it));
            frontier.extend(
                around.filter(|&it| values[grid.index(it)].take_if(|it| *it == value).is_some()),
            );
        }
        sizes.push(size as f32);
    }
    sizes
}
