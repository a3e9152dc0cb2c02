//! Counting, measuring and drawing a tree. Each visits a distinct square once, however often it
//! occurs.

use rustc_hash::FxHashMap;

use super::HashLife;
use super::store::{EMPTY, Node, Store};
use super::table::Id;
use crate::automata::life::container::tally_leaf;
use crate::automata::life::kernel::words_of;
use crate::automata::life::picture_builder::PictureBuilder;
use crate::automata::life::plane::anchor::Local;
use crate::base::cells::tree::{LEAF_LEVEL, occupied, state_at};
use crate::base::{Point, State};

impl Store {
    /// Each distinct square of a level that is not empty, and how often it occurs.
    pub(super) fn counts(&self, root: Node, lowest: u32) -> FxHashMap<Id, u128> {
        let mut counts = FxHashMap::from_iter([(root.id, 1)]);
        for level in (lowest + 1..=root.level).rev() {
            let mut below =
                FxHashMap::with_capacity_and_hasher(2 * counts.len(), Default::default());
            for (id, count) in counts {
                for quarter in self
                    .quarters(Node { level, id })
                    .into_iter()
                    .filter(|&quarter| quarter != EMPTY)
                {
                    *below.entry(quarter).or_default() += count;
                }
            }
            counts = below;
        }
        counts
    }

    /// The leaves that are not empty, and how often each occurs in one kind of parent. A table of
    /// the leaves themselves would take more memory than they do.
    fn counted_leaves(&self, root: Node) -> impl Iterator<Item = (Id, u128)> {
        let level = LEAF_LEVEL + 1;
        let leaves = (self.counts(root, level).into_iter())
            .flat_map(move |(id, times)| self.quarters(Node { level, id }).map(|it| (it, times)));
        leaves.filter(|&(id, _)| id != EMPTY)
    }

    pub(super) fn census(&self, root: Node) -> Vec<u128> {
        let mut counts = vec![0; (1 << self.planes()) - 1];
        for (id, times) in self.counted_leaves(root) {
            tally_leaf(&self.cells(id)[..self.planes()], times, &mut counts);
        }
        counts
    }

    /// The first and the last live column and row, counted from the middle of `root`.
    pub(super) fn extremes(&self, root: Node) -> Option<[Local; 2]> {
        let half = 1 << (root.level - 1);
        (root.id != EMPTY).then(|| {
            let first = [0, 1].map(|axis| self.margin(root, axis, false) - half);
            [first, [0, 1].map(|axis| half - 1 - self.margin(root, axis, true))]
        })
    }

    /// Counts the empty columns or rows along one side, following only the squares nearest to it.
    fn margin(&self, root: Node, axis: usize, from_the_end: bool) -> i128 {
        let (mut front, mut margin) = (vec![root.id], 0);
        for level in (LEAF_LEVEL + 1..=root.level).rev() {
            let half = |is_near: bool| -> Vec<Id> {
                let quarters = front
                    .iter()
                    .flat_map(|&id| self.quarters(Node { level, id }).into_iter().enumerate());
                let in_half = |&(nth, id): &(usize, Id)| {
                    id != EMPTY && ((nth >> axis & 1 == 1) == from_the_end) == is_near
                };
                quarters.filter(in_half).map(|(_, id)| id).collect()
            };
            let near = half(true);
            margin += i128::from(near.is_empty()) << (level - 1);
            front = if near.is_empty() { half(false) } else { near };
            front.sort_unstable();
            front.dedup();
        }
        let rows = front.iter().flat_map(|&id| occupied(&self.cells(id)).into_iter().enumerate());
        let live = rows.fold(0, |live, (y, row)| {
            live | if axis == 0 { row } else { u16::from(row != 0) << y }
        });
        margin + i128::from(if from_the_end { live.leading_zeros() } else { live.trailing_zeros() })
    }

    fn population(&self, node: Node, known: &mut Vec<f32>) -> f32 {
        let id = node.id as usize;
        if node.id == EMPTY {
            return 0.0;
        }
        if node.level == LEAF_LEVEL {
            let words = words_of(&occupied(&self.cells(node.id)));
            return words.iter().map(|word| word.count_ones()).sum::<u32>() as f32;
        }
        if known.len() <= id {
            known.resize(self.branches.len(), 0.0);
        }
        if known[id] == 0.0 {
            known[id] =
                self.children(node).into_iter().map(|child| self.population(child, known)).sum();
        }
        known[id]
    }

    /// The state of some live cell of a square.
    fn sample(&self, mut node: Node) -> State {
        if self.planes() == 1 {
            return 1;
        }
        while node.level > LEAF_LEVEL {
            let children = self.children(node);
            node = children.into_iter().find(|child| child.id != EMPTY).unwrap_or(children[0]);
        }
        let leaf = self.cells(node.id);
        let row = occupied(&leaf).into_iter().enumerate().find(|&(_, row)| row != 0);
        row.map_or(1, |(y, row)| state_at(&leaf, row.trailing_zeros() as usize, y))
    }
}

impl HashLife {
    pub(super) fn draw_quarters(
        &self,
        node: Node,
        corner: Local,
        builder: &mut PictureBuilder<'_>,
        known: &mut Vec<f32>,
    ) {
        let (side, area) = (1 << (node.level - 1), builder.area());
        for (nth, child) in (0..).zip(self.store.children(node)) {
            let corner = [corner[0] + nth % 2 * side, corner[1] + nth / 2 * side];
            if child.id == EMPTY || !self.anchor.overlaps(corner, side, area) {
                continue;
            }
            let at = self.anchor.point(corner);
            if child.level <= builder.shrink() {
                // Our squares need not line up with the texels. Each goes to the one at its corner.
                let at = Point::new(at.x.max(area.left), at.y.max(area.top));
                builder.add(at, self.store.population(child, known), self.store.sample(child));
            } else if child.level == LEAF_LEVEL {
                builder.add_leaf(at, &self.store.cells(child.id)[..self.store.planes()]);
            } else {
                self.draw_quarters(child, corner, builder, known);
            }
        }
    }

    /// How many leaves have cells, each counted wherever it occurs.
    pub(in crate::automata::life::plane) fn expanded_leaves(&self) -> u128 {
        self.store.counted_leaves(self.root).map(|(_, times)| times).sum()
    }

    /// Roughly how many leaves the tiles would have, empty ones included.
    pub(in crate::automata::life::plane) fn leaves_in_tiles(&self) -> f64 {
        16.0 * self.store.counts(self.root, LEAF_LEVEL + 2).values().sum::<u128>() as f64
    }
}
