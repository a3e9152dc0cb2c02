//! Into and out of the tiles: from and to HashLife's leaves, and a plain copy to go back to.

use super::layout::Layout;
use super::{Rows, TilePlace, Tiles, has_cells};
use crate::automata::life::Container;
use crate::automata::life::kernel::AnyKernel;
use crate::automata::life::plane::anchor::Anchor;
use crate::automata::life::plane::hashlife::{HashLife, TilesToTree, TreeToTiles};
use crate::base::cells::Cells;
use crate::base::cells::tree::Block;
use crate::base::{Error, Stop, limits};

/// A plain copy of the tiles' cells, which is far quicker to make than a tree.
pub(in crate::automata::life) struct TileCopy {
    kernel: AnyKernel,
    anchor: Anchor,
    is_staggered: bool,
    places: Vec<TilePlace>,
    planes: Vec<Rows>,
}

impl TileCopy {
    pub(in crate::automata::life) fn bytes(&self) -> usize {
        size_of_val(&self.places[..]) + size_of_val(&self.planes[..])
    }

    pub(in crate::automata::life) fn to_cells(&self) -> Result<Cells, Error> {
        self.to_tiles(usize::MAX)?.contents()?.into_cells()
    }

    pub(in crate::automata::life::plane) fn to_tiles(&self, budget: usize) -> Result<Tiles, Error> {
        let mut tiles = Tiles::empty(self.kernel.clone(), self.anchor, budget);
        tiles.is_staggered = self.is_staggered;
        for (&place, planes) in self.places.iter().zip(self.planes.chunks(tiles.layout.length())) {
            let id = tiles.tile_at(place)?;
            tiles.tiles[id as usize].cells_mut(self.is_staggered).copy_from_slice(planes);
        }
        Ok(tiles)
    }
}

impl Tiles {
    pub(super) fn copy(&self) -> TileCopy {
        let cells = self.tiles.iter().map(|tile| (tile.place, tile.cells(self.is_staggered)));
        let (places, live): (Vec<_>, Vec<_>) = cells.filter(|it| has_cells(it.1)).unzip();
        let planes = live.concat();
        TileCopy {
            kernel: self.kernel.clone(),
            anchor: self.anchor,
            is_staggered: self.is_staggered,
            places,
            planes,
        }
    }

    /// Makes empty tiles for the cells of `life`, unless those clearly will not fit.
    pub(in crate::automata::life::plane) fn ready_for(
        life: &HashLife,
        kernel: AnyKernel,
        budget: usize,
    ) -> Result<Self, Error> {
        let layout = Layout::of(&kernel);
        let fewest = life.expanded_leaves() / layout.leaves().iter().product::<usize>() as u128;
        if fewest > (budget / layout.bytes_each()) as u128 {
            return Err(limits::out_of_memory(budget));
        }
        Ok(Self::empty(kernel, life.anchor(), budget))
    }

    pub(in crate::automata::life::plane) fn from_hashlife(
        life: &HashLife,
        kernel: AnyKernel,
        budget: usize,
    ) -> Result<Self, Error> {
        let mut tiles = Self::ready_for(life, kernel, budget)?;
        TreeToTiles::of(life).go_on(life, &mut tiles, Stop::NEVER).map(|_| tiles)
    }

    pub(in crate::automata::life::plane) fn empty_hashlife(&self, budget: usize) -> HashLife {
        HashLife::empty(self.kernel.clone(), self.anchor, budget)
    }

    pub(super) fn to_hashlife(&self) -> Result<HashLife, Error> {
        let mut life = self.empty_hashlife(usize::MAX);
        TilesToTree::of(self).go_on(self, &mut life, Stop::NEVER).map(|_| life)
    }

    pub(in crate::automata::life::plane) fn count(&self) -> usize {
        self.tiles.len()
    }

    pub(in crate::automata::life::plane) fn anchor(&self) -> Anchor {
        self.anchor
    }

    /// A group of tiles is three squares of four by four leaves, side by side. In every layout, a
    /// tile lies within one group.
    pub(in crate::automata::life::plane) fn group_of(&self, nth: usize) -> [i64; 2] {
        let [x, y] = self.first_leaf_of(nth);
        [x.div_euclid(12), y >> 2]
    }

    fn first_leaf_of(&self, nth: usize) -> [i64; 2] {
        [0, 1].map(|axis| self.tiles[nth].place[axis] * self.layout.leaves()[axis] as i64)
    }

    /// The number of leaves in all the tiles, empty ones included.
    pub(in crate::automata::life::plane) fn leaves(&self) -> usize {
        self.count() * self.layout.leaves().iter().product::<usize>()
    }

    /// `leaf` is the leaf's column and row, counted in leaves.
    pub(in crate::automata::life::plane) fn add_leaf(
        &mut self,
        leaf: [i64; 2],
        blocks: &[Block],
    ) -> Result<(), Error> {
        let (place, leaf) = self.locate(leaf);
        let id = self.tile_at(place)?;
        self.layout.write(self.tiles[id as usize].cells_mut(self.is_staggered), leaf, blocks);
        Ok(())
    }

    /// Visits those of a tile's leaves that are not empty, each with its column and row.
    pub(in crate::automata::life::plane) fn for_each_leaf_of(
        &self,
        nth: usize,
        mut visit: impl FnMut([i64; 2], &[Block]),
    ) {
        let [left, top] = self.first_leaf_of(nth);
        self.layout.for_each_leaf(self.tiles[nth].cells(self.is_staggered), |[x, y], leaf| {
            visit([left + x as i64, top + y as i64], leaf)
        });
    }
}
