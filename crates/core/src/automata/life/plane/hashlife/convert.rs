//! Into and out of HashLife's store: from and to a pattern's tree.

use rustc_hash::FxHashMap;

use super::HashLife;
use super::store::{EMPTY, Node};
use super::table::Id;
use crate::automata::life::kernel::AnyKernel;
use crate::automata::life::plane::anchor::Anchor;
use crate::base::Error;
use crate::base::cells::tree::{LEAF_LEVEL, NodeId, Planes, Tree};
use crate::base::cells::{Cells, Square};

const UNKNOWN: Id = Id::MAX;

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
                self.store.leaf(&planes)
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
        // The store has kept to the budget already, and a save must not fail for want of memory.
        let mut tree = Tree::new(usize::MAX);
        let node = self.export(self.root, &mut tree, &mut FxHashMap::default())?;
        let [left, top] = [0, 1].map(|axis| self.anchor.0[axis] + self.corner()[axis]);
        Cells::new(tree, Square { node, level: self.root.level, left, top })
    }

    fn export(
        &self,
        node: Node,
        tree: &mut Tree,
        done: &mut FxHashMap<Id, NodeId>,
    ) -> Result<NodeId, Error> {
        if node.id == EMPTY {
            return Ok(NodeId::EMPTY);
        }
        if let Some(&exported) = done.get(&node.id) {
            return Ok(exported);
        }
        let exported = if node.level == LEAF_LEVEL {
            tree.leaf(&self.store.cells(node.id)[..self.store.planes()])?
        } else {
            let mut children = [NodeId::EMPTY; 4];
            for (exported, child) in children.iter_mut().zip(self.store.children(node)) {
                *exported = self.export(child, tree, done)?;
            }
            tree.branch(children)?
        };
        done.insert(node.id, exported);
        Ok(exported)
    }
}
