//! How the cells of a tile lie in its words. Outside a pass, they are read and written by leaves.

use super::{HEIGHT, Rows, WIDTH};
use crate::automata::life::kernel::{AnyKernel, HALO, Packing};
use crate::base::cells::tree::{Block, LEAF_SIDE, Planes};

/// The patches along each side of a tile, so that a word has a bit for each.
pub(super) const PATCHES: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// A word for each row of each plane, with the cells in the middle, where a strip has them.
    Rows { planes: usize },
    /// Patches in reading order, on a grid that is staggered by so many cells at every other step.
    Patches { packing: Packing, stagger: usize },
}

impl Layout {
    pub(super) fn of(kernel: &AnyKernel) -> Self {
        match kernel.patches() {
            Some(it) => Self::Patches { packing: it.packing(), stagger: it.stagger() },
            None => Self::Rows { planes: kernel.planes() },
        }
    }

    pub(super) fn planes(self) -> usize {
        match self {
            Self::Rows { planes } => planes,
            Self::Patches { packing, .. } => packing.planes,
        }
    }

    /// How many times 64 words a tile's cells take.
    pub(super) fn length(self) -> usize {
        match self {
            Self::Rows { planes } => planes,
            Self::Patches { packing, .. } => packing.words(),
        }
    }

    /// The bytes that a tile takes: its cells twice, its links and its entry in the map.
    pub(super) fn bytes_each(self) -> usize {
        2 * self.length() * size_of::<Rows>() + 256
    }

    /// A tile's leaves, across and down.
    pub(super) fn leaves(self) -> [usize; 2] {
        match self {
            Self::Rows { .. } => [WIDTH / LEAF_SIDE, HEIGHT / LEAF_SIDE],
            Self::Patches { packing, .. } => [PATCHES * packing.side() / LEAF_SIDE; 2],
        }
    }

    /// A tile's width and height.
    pub(super) fn size(self) -> [i128; 2] {
        self.leaves().map(|leaves| (leaves * LEAF_SIDE) as i128)
    }

    /// By how many cells a tile may move.
    pub(super) fn stagger(self) -> i128 {
        match self {
            Self::Rows { .. } => 0,
            Self::Patches { stagger, .. } => stagger as i128,
        }
    }

    #[inline]
    pub(super) fn read(self, tile: &[Rows], [x, y]: [usize; 2]) -> Planes {
        if let Self::Patches { packing, .. } = self {
            return packing.unpack(tile.as_flattened(), start_of(packing, [x, y]));
        }
        let mut leaf = Planes::default();
        for (block, rows) in leaf.iter_mut().zip(tile) {
            let rows = &rows[y * LEAF_SIDE..][..LEAF_SIDE];
            *block = std::array::from_fn(|row| (rows[row] >> (HALO + x * LEAF_SIDE)) as u16);
        }
        leaf
    }

    pub(super) fn write(self, tile: &mut [Rows], [x, y]: [usize; 2], leaf: &[Block]) {
        if let Self::Patches { packing, .. } = self {
            return packing.pack(leaf, tile.as_flattened_mut(), start_of(packing, [x, y]));
        }
        let left = HALO + x * LEAF_SIDE;
        for (rows, block) in tile.iter_mut().zip(leaf) {
            for (row, &cells) in rows[y * LEAF_SIDE..].iter_mut().zip(block) {
                *row = *row & !(0xffff << left) | u64::from(cells) << left;
            }
        }
    }

    /// Visits those of a tile's leaves that are not empty, each with its column and row in the
    /// tile.
    #[inline]
    pub(super) fn for_each_leaf(self, tile: &[Rows], mut visit: impl FnMut([usize; 2], &[Block])) {
        let [across, down] = self.leaves();
        for place in (0..down).flat_map(|y| (0..across).map(move |x| [x, y])) {
            let leaf = &self.read(tile, place)[..self.planes()];
            if leaf.iter().any(|block| *block != Block::default()) {
                visit(place, leaf);
            }
        }
    }
}

/// Where each patch of a leaf begins among its tile's words.
fn start_of(packing: Packing, leaf: [usize; 2]) -> impl Fn(usize, usize) -> usize {
    let ([left, top], words) = (leaf.map(|it| (it * LEAF_SIDE) >> packing.level), packing.words());
    move |x, y| ((top + y) * PATCHES + left + x) * words
}
