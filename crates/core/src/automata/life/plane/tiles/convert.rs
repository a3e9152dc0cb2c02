//! Into and out of the tiles: from and to HashLife's leaves, and a plain copy to go back to.

use super::{HEIGHT, Rows, TilePlace, Tiles, WIDTH};
use crate::automata::life::Container;
use crate::automata::life::kernel::{AnyKernel, HALO};
use crate::automata::life::plane::anchor::Anchor;
use crate::automata::life::plane::hashlife::{HashLife, TilesToTree, TreeToTiles};
use crate::base::cells::Cells;
use crate::base::cells::tree::{Block, LEAF_SIDE, Planes};
use crate::base::{Error, Stop, limits};

/// A tile's leaves, across and down.
const LEAVES: [usize; 2] = [WIDTH / LEAF_SIDE, HEIGHT / LEAF_SIDE];

/// A plain copy of the tiles' cells, which is far quicker to make than a tree.
pub(in crate::automata::life) struct TileCopy {
    kernel: AnyKernel,
    anchor: Anchor,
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
        for (&place, planes) in self.places.iter().zip(self.planes.chunks(self.kernel.planes())) {
            let id = tiles.tile_at(place)?;
            tiles.tiles[id as usize].planes.copy_from_slice(planes);
        }
        Ok(tiles)
    }
}

impl Tiles {
    pub(super) fn copy(&self) -> TileCopy {
        let live: Vec<_> = self.tiles.iter().filter(|tile| tile.columns() != 0).collect();
        let mut planes = Vec::with_capacity(live.len() * self.kernel.planes());
        live.iter().for_each(|tile| planes.extend_from_slice(&tile.planes));
        let places = live.iter().map(|tile| tile.place).collect();
        TileCopy { kernel: self.kernel.clone(), anchor: self.anchor, places, planes }
    }

    /// Makes empty tiles for the cells of `life`, unless those clearly will not fit.
    pub(in crate::automata::life::plane) fn ready_for(
        life: &HashLife,
        kernel: AnyKernel,
        budget: usize,
    ) -> Result<Self, Error> {
        let fewest = life.expanded_leaves() / (LEAVES[0] * LEAVES[1]) as u128;
        if fewest > (budget / Self::bytes_each(kernel.planes())) as u128 {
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

    /// Four tiles side by side make a group, which is three squares of four by four leaves.
    pub(in crate::automata::life::plane) fn group_of(&self, nth: usize) -> [i64; 2] {
        const _: () = assert!(matches!(LEAVES, [3, 4]));
        let [x, y] = self.tiles[nth].place;
        [x >> 2, y]
    }

    /// The number of leaves in all the tiles, empty ones included.
    pub(in crate::automata::life::plane) fn leaves(&self) -> usize {
        self.count() * LEAVES[0] * LEAVES[1]
    }

    /// `leaf` is the leaf's column and row, counted in leaves.
    pub(in crate::automata::life::plane) fn add_leaf(
        &mut self,
        leaf: [i64; 2],
        blocks: &[Block],
    ) -> Result<(), Error> {
        let id = self.tile_at([0, 1].map(|axis| leaf[axis].div_euclid(LEAVES[axis] as i64)))?;
        let [x, y] =
            [0, 1].map(|axis| leaf[axis].rem_euclid(LEAVES[axis] as i64) as usize * LEAF_SIDE);
        for (rows, block) in self.tiles[id as usize].planes.iter_mut().zip(blocks) {
            for (row, &cells) in rows[y..].iter_mut().zip(block) {
                *row |= u64::from(cells) << (HALO + x);
            }
        }
        Ok(())
    }

    /// Visits those of a tile's leaves that are not empty, each with its column and row.
    pub(in crate::automata::life::plane) fn for_each_leaf_of(
        &self,
        nth: usize,
        mut visit: impl FnMut([i64; 2], &[Block]),
    ) {
        let (tile, mut leaf) = (&self.tiles[nth], Planes::default());
        let leaf = &mut leaf[..tile.planes.len()];
        let corner = [0, 1].map(|axis| tile.place[axis] * LEAVES[axis] as i64);
        for (x, y) in (0..LEAVES[1]).flat_map(|y| (0..LEAVES[0]).map(move |x| (x, y))) {
            for (block, rows) in leaf.iter_mut().zip(&tile.planes) {
                *block = std::array::from_fn(|row| {
                    (rows[y * LEAF_SIDE + row] >> (HALO + x * LEAF_SIDE)) as u16
                });
            }
            if leaf.iter().any(|block| *block != Block::default()) {
                visit([corner[0] + x as i64, corner[1] + y as i64], leaf);
            }
        }
    }
}
