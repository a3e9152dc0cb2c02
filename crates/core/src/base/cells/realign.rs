//! Cuts the same cells into squares that start somewhere else, without expanding the tree.

use rustc_hash::FxHashMap;

use super::tree::{Block, LEAF_LEVEL, LEAF_SIDE, NodeId, Planes, Tree};
use super::{Cells, Square};
use crate::base::{Error, limits};

impl Cells {
    /// A tree whose root has its middle at the top-left corner of the cell (`x`, `y`).
    pub(crate) fn centred_on(&self, x: i128, y: i128) -> Result<(Tree, Square), Error> {
        self.centred_with_level(x, y, 0)
    }

    /// Like [`Self::centred_on`], with a root of level `least` or higher.
    pub(super) fn centred_with_level(
        &self,
        x: i128,
        y: i128,
        least: u32,
    ) -> Result<(Tree, Square), Error> {
        let (live, mut old) = (self.bounding_box(), self.root());
        let reach = [
            x - i128::from(live.left),
            i128::from(live.right()) - x,
            y - i128::from(live.top),
            i128::from(live.bottom()) - y,
        ];
        let half = reach.into_iter().fold(1, i128::max).unsigned_abs().next_power_of_two();
        let level = (half.ilog2() + 1).max(old.level).max(least);
        let (left, top) = (x - (1 << (level - 1)), y - (1 << (level - 1)));

        let mut tree = self.tree().clone().with_budget(limits::MEMORY_BYTES.saturating_mul(2));
        while old.level < level {
            old.node = tree.branch([old.node, NodeId::EMPTY, NodeId::EMPTY, NodeId::EMPTY])?;
            old.level += 1;
        }
        // The new root overlaps the old one, so it lies within the old and three empty squares.
        let mut around = [NodeId::EMPTY; 4];
        around[usize::from(left < old.left) + 2 * usize::from(top < old.top)] = old.node;
        let offset = [left - old.left, top - old.top].map(|offset| offset.rem_euclid(1 << level));
        let node =
            Cutter { tree: &mut tree, offset, cut: FxHashMap::default() }.cut(around, level)?;
        Ok((tree, Square { node, level, left, top }))
    }
}

struct Cutter<'a> {
    tree: &'a mut Tree,
    /// Where the cut starts, in x and y. Each level uses only the low bits.
    offset: [i128; 2],
    cut: FxHashMap<[NodeId; 4], NodeId>,
}

impl Cutter<'_> {
    /// Cuts a square of `level` out of two by two squares of that level, starting at the offset.
    fn cut(&mut self, mut around: [NodeId; 4], level: u32) -> Result<NodeId, Error> {
        let [dx, dy] = self.offset.map(|offset| offset & ((1 << level) - 1));
        for (quarter, node) in around.iter_mut().enumerate() {
            if (dx == 0 && quarter % 2 == 1) || (dy == 0 && quarter >= 2) {
                *node = NodeId::EMPTY;
            }
        }
        if (dx, dy) == (0, 0) || around == [NodeId::EMPTY; 4] {
            return Ok(around[0]);
        }
        if let Some(&node) = self.cut.get(&around) {
            return Ok(node);
        }
        let node = if level == LEAF_LEVEL {
            let planes = self.cut_leaves(around, dx as usize, dy as usize);
            self.tree.leaf(&planes)?
        } else {
            let children = around.map(|node| self.tree.children(node));
            let [column, row] = [dx, dy].map(|offset| (offset >> (level - 1)) as usize);
            let at = |x: usize, y: usize| children[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
            let mut quarters = [NodeId::EMPTY; 4];
            for (nth, quarter) in quarters.iter_mut().enumerate() {
                let (x, y) = (column + nth % 2, row + nth / 2);
                *quarter =
                    self.cut([at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)], level - 1)?;
            }
            self.tree.branch(quarters)?
        };
        self.cut.insert(around, node);
        self.tree.check_room(self.cut.len() * 48).map(|()| node)
    }

    fn cut_leaves(&self, around: [NodeId; 4], dx: usize, dy: usize) -> Planes {
        std::array::from_fn(|plane| {
            let blocks: [Block; 4] =
                around.map(|leaf| self.tree.planes(leaf).get(plane).copied().unwrap_or_default());
            std::array::from_fn(|y| {
                let (west, y) = ((y + dy) / LEAF_SIDE * 2, (y + dy) % LEAF_SIDE);
                ((u32::from(blocks[west][y]) | u32::from(blocks[west + 1][y]) << LEAF_SIDE) >> dx)
                    as u16
            })
        })
    }
}
