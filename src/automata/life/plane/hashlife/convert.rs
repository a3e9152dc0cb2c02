//! Into and out of HashLife's store: from and to a pattern's tree, and the leaves of the tiles.

use rustc_hash::FxHashMap;

use super::HashLife;
use super::index::Id;
use super::store::{EMPTY, Node, Quarters, UNKNOWN};
use crate::automata::life::kernel::AnyKernel;
use crate::automata::life::plane::anchor::Anchor;
use crate::automata::life::plane::tiles::Tiles;
use crate::base::Error;
use crate::base::cells::tree::{Block, LEAF_LEVEL, NodeId, Planes, Tree};
use crate::base::cells::{Cells, Square};

/// A leaf's column and row, counted in leaves from the anchor.
pub(in crate::automata::life::plane) type LeafPlace = [i64; 2];

impl HashLife {
    pub(in crate::automata::life::plane) fn from_cells(
        cells: &Cells,
        kernel: AnyKernel,
        budget: usize,
    ) -> Result<Self, Error> {
        let Square { node, level, left, top } = cells.root();
        // A lone leaf becomes the south-east quarter of a root.
        let half = if level == LEAF_LEVEL { 0 } else { 1 << (level - 1) };
        let mut life = Self::empty(kernel, Anchor([left + half, top + half]), budget);
        let id = life.import(cells.tree(), node, level, &mut vec![UNKNOWN; cells.tree().len()])?;
        life.root = match (level, id) {
            (_, EMPTY) => life.root,
            (LEAF_LEVEL, _) => life.store.join(level + 1, [EMPTY, EMPTY, EMPTY, id]),
            _ => life.store.trimmed(Node { level, id }),
        };
        Ok(life)
    }

    fn import(
        &mut self,
        tree: &Tree,
        node: NodeId,
        level: u32,
        ids: &mut [Id],
    ) -> Result<Id, Error> {
        if node == NodeId::EMPTY {
            return Ok(EMPTY);
        }
        if ids[node.index()] == UNKNOWN {
            ids[node.index()] = if level == LEAF_LEVEL {
                let mut planes = Planes::default();
                planes[..tree.planes(node).len()].copy_from_slice(tree.planes(node));
                self.store.leaves.leaf(&planes[..self.store.leaves.planes])
            } else {
                let mut quarters = [EMPTY; 4];
                for (quarter, child) in quarters.iter_mut().zip(tree.children(node)) {
                    *quarter = self.import(tree, child, level - 1, ids)?;
                }
                self.check_room()?;
                self.store.join(level, quarters).id
            };
        }
        Ok(ids[node.index()])
    }

    pub(in crate::automata::life::plane) fn to_cells(&self) -> Result<Cells, Error> {
        // What the store holds has kept to the budget, and a save must not fail for want of one.
        let mut tree = Tree::new(usize::MAX);
        let node = self.export(self.root, &mut tree, &mut FxHashMap::default())?;
        let [left, top] = [0, 1].map(|axis| self.anchor.0[axis] + self.corner()[axis]);
        Cells::new(tree, Square { node, level: self.root.level, left, top })
    }

    fn export(
        &self,
        node: Node,
        tree: &mut Tree,
        done: &mut FxHashMap<(u32, Id), NodeId>,
    ) -> Result<NodeId, Error> {
        if node.id == EMPTY {
            return Ok(NodeId::EMPTY);
        }
        if let Some(&exported) = done.get(&(node.level, node.id)) {
            return Ok(exported);
        }
        let exported = if node.level == LEAF_LEVEL {
            tree.leaf(self.store.leaves.get(node.id))?
        } else {
            let mut children = [NodeId::EMPTY; 4];
            for (exported, child) in children.iter_mut().zip(self.store.children(node)) {
                *exported = self.export(child, tree, done)?;
            }
            tree.branch(children)?
        };
        done.insert((node.level, node.id), exported);
        Ok(exported)
    }

    pub(in crate::automata::life::plane) fn from_tiles(
        tiles: &Tiles,
        budget: usize,
    ) -> Result<Self, Error> {
        let mut life = Self::empty(tiles.kernel(), tiles.anchor(), budget);
        life.take_over(tiles).map(|()| life)
    }

    /// Takes the cells of `tiles`, which share the anchor. What the store has learnt stays.
    pub(in crate::automata::life::plane) fn take_over(
        &mut self,
        tiles: &Tiles,
    ) -> Result<(), Error> {
        let mut squares: Vec<(LeafPlace, Id)> = Vec::new();
        let mut has_room = true;
        tiles.for_each_leaf(|place, planes| {
            if has_room {
                squares.push((place, self.store.leaves.leaf(planes)));
                has_room = self.check_room().is_ok();
            }
        });
        self.check_room()?;
        let mut level = LEAF_LEVEL + 1;
        // Halving never brings the four squares around the anchor together, so they end the climb.
        while squares
            .iter()
            .any(|(place, _)| place.iter().any(|coordinate| !(-1..=0).contains(coordinate)))
        {
            self.check_room()?;
            let mut parents: FxHashMap<LeafPlace, Quarters> = FxHashMap::default();
            parents.reserve(squares.len() / 3);
            for ([x, y], id) in squares.drain(..) {
                parents.entry([x >> 1, y >> 1]).or_default()[(x & 1 | (y & 1) << 1) as usize] = id;
            }
            squares.extend(
                parents
                    .into_iter()
                    .map(|(place, quarters)| (place, self.store.join(level, quarters).id)),
            );
            level += 1;
        }
        let mut quarters = [EMPTY; 4];
        squares.into_iter().for_each(|([x, y], id)| quarters[(x + 1 + 2 * (y + 1)) as usize] = id);
        self.root = self.store.join(level, quarters);
        self.check_room()
    }

    /// How many leaves [`for_each_leaf`](Self::for_each_leaf) would visit.
    pub(in crate::automata::life::plane) fn expanded_leaves(&self) -> u128 {
        self.store.counts(self.root, LEAF_LEVEL).values().sum()
    }

    /// Roughly how many leaves the tiles would have, empty ones included.
    pub(in crate::automata::life::plane) fn leaves_in_tiles(&self) -> f64 {
        16.0 * self.store.counts(self.root, LEAF_LEVEL + 2).values().sum::<u128>() as f64
    }

    pub(in crate::automata::life::plane) fn for_each_leaf(
        &self,
        mut visit: impl FnMut(LeafPlace, &[Block]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut pending =
            vec![(self.root, self.corner().map(|coordinate| (coordinate >> LEAF_LEVEL) as i64))];
        while let Some((node, [x, y])) = pending.pop() {
            if node.level == LEAF_LEVEL {
                visit([x, y], self.store.leaves.get(node.id))?;
                continue;
            }
            let side = 1 << (node.level - 1 - LEAF_LEVEL);
            let children =
                (0..).zip(self.store.children(node)).filter(|(_, child)| child.id != EMPTY);
            pending.extend(
                children.map(|(nth, child)| (child, [x + nth % 2 * side, y + nth / 2 * side])),
            );
        }
        Ok(())
    }
}
