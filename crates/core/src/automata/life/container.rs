//! What the containers for a bounded board, the plane and a tube have in common.

use std::sync::Arc;

use super::bounded::Grid;
use super::kernel::words_of;
use super::picture_builder::PictureBuilder;
use super::plane::TileCopy;
use crate::base::cells::Cells;
use crate::base::cells::tree::Block;
use crate::base::{Error, Generation, Point, Rect, State, Stop};

/// Holds cells and advances them with a kernel. It is only asked about cells within its extent.
pub(super) trait Container: Send {
    /// Moves `generation` towards `target`, on the terms of [`CellularAutomaton::advance`].
    fn advance(
        &mut self,
        generation: &mut Generation,
        target: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error>;
    fn cell(&self, at: Point) -> State;
    fn read_cells(&self, states: &mut [State]) -> Result<(), Error> {
        self.contents()?.into_cells().map(|cells| cells.read(self.area(), states))
    }
    fn paint(&mut self, cells: &[Point], state: State) -> Result<(), Error>;
    /// Counts the cells in each state from 1 up.
    fn census(&self) -> Vec<u128>;
    fn draw(&self, builder: &mut PictureBuilder<'_>);
    fn area(&self) -> Rect;
    fn live_area(&self) -> Rect {
        self.area()
    }
    fn contents(&self) -> Result<Contents, Error>;
    /// Takes the contents quickly, in a form that only suits the same rule and engine.
    fn checkpoint(&self) -> Result<Contents, Error> {
        self.contents()
    }
}

/// A container's cells without its working memory.
#[derive(Clone)]
pub(super) enum Contents {
    Grid(Grid),
    Tiles(Arc<TileCopy>),
    Tree(Cells),
}

impl Contents {
    pub(super) fn into_cells(self) -> Result<Cells, Error> {
        match self {
            Self::Grid(grid) => grid.to_cells(),
            Self::Tiles(copy) => copy.to_cells(),
            Self::Tree(cells) => Ok(cells),
        }
    }
}

/// Adds up to 64 cells, given as one word for each bit plane, to the counts of state 1 and up,
/// as many `times` as they occur.
#[inline]
pub(super) fn tally(planes: &[u64], times: u128, counts: &mut [u128]) {
    if let [alive] = planes {
        counts[0] += times * u128::from(alive.count_ones());
        return;
    }
    for (state, cells) in crate::base::cells::tree::by_state(planes) {
        counts[usize::from(state) - 1] += times * u128::from(cells.count_ones());
    }
}

/// Like [`tally`], for 16 by 16 cells that are given as a block for each bit plane.
#[inline]
pub(super) fn tally_leaf(leaf: &[Block], times: u128, counts: &mut [u128]) {
    let mut planes = [0; State::BITS as usize];
    for nth in 0..4 {
        planes.iter_mut().zip(leaf).for_each(|(word, block)| *word = words_of(block)[nth]);
        tally(&planes[..leaf.len()], times, counts);
    }
}
