//! What a square of a tree holds, found with one visit to each distinct square.

use rustc_hash::FxHashMap;

use super::tree::{Block, LEAF_LEVEL, LEAF_SIDE, NodeId, Tree, occupied, state_at};
use crate::base::State;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Survey {
    pub(super) population: u128,
    /// The number of non-empty leaves that the tree would have if it were expanded.
    pub(super) leaves: u64,
    /// The first and last live column and row, from the square's corner.
    pub(super) first: [u128; 2],
    pub(super) last: [u128; 2],
    pub(super) highest_state: State,
}

impl Survey {
    pub(super) fn of(tree: &Tree, node: NodeId, level: u32) -> Self {
        Self::of_branch(tree, node, level, &mut FxHashMap::default()).unwrap_or_default()
    }

    fn of_branch(
        tree: &Tree,
        node: NodeId,
        level: u32,
        known: &mut FxHashMap<NodeId, Self>,
    ) -> Option<Self> {
        if node == NodeId::EMPTY {
            return None;
        }
        if level == LEAF_LEVEL {
            return Some(Self::of_leaf(tree.planes(node)));
        }
        if let Some(&survey) = known.get(&node) {
            return Some(survey);
        }
        let quarters = (0..).zip(tree.children(node)).filter_map(|(nth, child)| {
            let corner = [nth % 2, nth / 2].map(|side: u128| side << (level - 1));
            Some(Self::of_branch(tree, child, level - 1, known)?.moved(corner))
        });
        let survey = quarters.reduce(Self::merged)?;
        // Most branches lie just above the leaves, and those are quick to survey again.
        if level > LEAF_LEVEL + 1 {
            known.insert(node, survey);
        }
        Some(survey)
    }

    fn of_leaf(planes: &[Block]) -> Self {
        let rows = occupied(planes);
        let columns = rows.iter().fold(0, |columns, row| columns | row);
        let live_rows = rows.iter().rev().fold(0_u16, |live, &row| live << 1 | u16::from(row != 0));
        let states =
            (0..LEAF_SIDE * LEAF_SIDE).map(|at| state_at(planes, at % LEAF_SIDE, at / LEAF_SIDE));
        Self {
            population: rows.iter().map(|row| u128::from(row.count_ones())).sum(),
            leaves: 1,
            first: [columns, live_rows].map(|bits| bits.trailing_zeros().into()),
            last: [columns, live_rows].map(|bits| bits.ilog2().into()),
            highest_state: if planes.len() == 1 { 1 } else { states.max().unwrap_or(0) },
        }
    }

    fn moved(self, by: [u128; 2]) -> Self {
        let [first, last] = [self.first, self.last].map(|[x, y]| [x + by[0], y + by[1]]);
        Self { first, last, ..self }
    }

    fn merged(self, other: Self) -> Self {
        Self {
            population: self.population.saturating_add(other.population),
            leaves: self.leaves.saturating_add(other.leaves),
            first: [0, 1].map(|axis| self.first[axis].min(other.first[axis])),
            last: [0, 1].map(|axis| self.last[axis].max(other.last[axis])),
            highest_state: self.highest_state.max(other.highest_state),
        }
    }
}
