//! The squares that HashLife has met, each stored once, in a list for each level.

use super::index::{Id, Index, mix};
use super::pages::move_to_own_pages;
use crate::base::cells::tree::{Block, LEAF_LEVEL};
use crate::base::lanes::prefetch_at;

pub(super) const EMPTY: Id = 0;
pub(super) const UNKNOWN: Id = Id::MAX;

/// A square's north-west, north-east, south-west and south-east quarters.
pub(super) type Quarters = [Id; 4];

#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) quarters: Quarters,
    /// The square in the middle, one step on: a node of the level below, or [`UNKNOWN`].
    pub(super) future: Id,
}

pub(super) struct Level {
    pub(super) branches: Vec<Branch>,
    index: Index,
}

impl Level {
    fn new() -> Self {
        Self { branches: vec![Branch { quarters: [EMPTY; 4], future: EMPTY }], index: Index::new() }
    }

    #[inline(always)]
    fn hash([nw, ne, sw, se]: Quarters) -> u64 {
        mix(u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32)
    }

    /// Sets `ids` to those of `squares`. The slots are all prefetched first, and then the nodes
    /// that they point to, so that the waits for memory overlap.
    pub(super) fn branch_all(&mut self, squares: &[Quarters], ids: &mut Vec<Id>) {
        squares.iter().for_each(|&square| self.index.prefetch(Self::hash(square)));
        ids.clear();
        ids.extend(squares.iter().map(|&square| {
            let guess = self.index.guess(Self::hash(square));
            prefetch_at(&self.branches, guess as usize);
            guess
        }));
        for (id, &square) in ids.iter_mut().zip(squares) {
            if self.branches[*id as usize].quarters != square {
                *id = self.branch(square);
            }
        }
    }

    #[inline(always)]
    pub(super) fn branch(&mut self, quarters: Quarters) -> Id {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        let hash = Self::hash(quarters);
        self.index.find(hash, |id| self.branches[id as usize].quarters == quarters).unwrap_or_else(
            |vacancy| {
                let id = self.branches.len() as Id;
                self.branches.push(Branch { quarters, future: UNKNOWN });
                if self.index.insert(vacancy, hash, id) {
                    self.reindex();
                }
                id
            },
        )
    }

    pub(super) fn reindex(&mut self) {
        move_to_own_pages(&mut self.branches);
        self.index
            .rebuild(self.branches.len(), |id| Self::hash(self.branches[id as usize].quarters));
    }
}

pub(super) struct Leaves {
    pub(super) planes: usize,
    /// A block for each plane of each leaf.
    pub(super) blocks: Vec<Block>,
    index: Index,
}

impl Leaves {
    pub(super) fn len(&self) -> usize {
        self.blocks.len() / self.planes
    }

    #[inline(always)]
    pub(super) fn get(&self, id: Id) -> &[Block] {
        &self.blocks[id as usize * self.planes..][..self.planes]
    }

    #[inline(always)]
    fn hash(planes: &[Block]) -> u64 {
        planes.iter().fold(0, |hash, block| {
            let [a, b, c, d] = crate::automata::life::kernel::words(block);
            mix(mix(a, b) ^ hash, mix(c, d).rotate_left(29))
        })
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, planes: &[Block]) {
        self.index.prefetch(Self::hash(planes));
    }

    /// `planes` must have the store's number of blocks.
    #[inline(always)]
    pub(super) fn leaf(&mut self, planes: &[Block]) -> Id {
        if planes.iter().all(|block| *block == Block::default()) {
            return EMPTY;
        }
        let hash = Self::hash(planes);
        let is_it = |id| self.get(id).iter().zip(planes).all(|(ours, theirs)| ours == theirs);
        self.index.find(hash, is_it).unwrap_or_else(|vacancy| {
            let id = self.len() as Id;
            planes.iter().for_each(|&block| self.blocks.push(block));
            if self.index.insert(vacancy, hash, id) {
                self.reindex();
            }
            id
        })
    }

    /// Sets `ids` to those of the leaves in `blocks`, which should all have been prefetched.
    pub(super) fn leaf_all(&mut self, blocks: &[Block], ids: &mut Vec<Id>) {
        for planes in blocks.chunks_exact(self.planes) {
            prefetch_at(&self.blocks, self.index.guess(Self::hash(planes)) as usize * self.planes);
        }
        ids.clear();
        ids.extend(blocks.chunks_exact(self.planes).map(|planes| self.leaf(planes)));
    }

    pub(super) fn reindex(&mut self) {
        move_to_own_pages(&mut self.blocks);
        let (planes, blocks) = (self.planes, &self.blocks);
        self.index.rebuild(self.len(), |id| Self::hash(&blocks[id as usize * planes..][..planes]));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node {
    pub(super) level: u32,
    pub(super) id: Id,
}

pub(super) struct Store {
    pub(super) leaves: Leaves,
    /// The branches by level. The lists up to the leaves' level stay empty.
    pub(super) levels: Vec<Level>,
}

impl Store {
    /// An index has at most 2^32 slots, and is at most half full.
    pub(super) const MOST_BYTES: u64 = (1 << 30) * size_of::<Branch>() as u64;

    pub(super) fn new(planes: usize) -> Self {
        let leaves = Leaves { planes, blocks: vec![Block::default(); planes], index: Index::new() };
        Self { leaves, levels: Vec::new() }
    }

    pub(super) fn join(&mut self, level: u32, quarters: Quarters) -> Node {
        if self.levels.len() <= level as usize {
            self.levels.resize_with(level as usize + 1, Level::new);
        }
        Node { level, id: self.levels[level as usize].branch(quarters) }
    }

    #[inline(always)]
    pub(super) fn quarters(&self, node: Node) -> Quarters {
        self.levels[node.level as usize].branches[node.id as usize].quarters
    }

    pub(super) fn children(&self, node: Node) -> [Node; 4] {
        self.quarters(node).map(|id| Node { level: node.level - 1, id })
    }

    /// The same cells with a border of empty space, one level up.
    pub(super) fn padded(&mut self, node: Node) -> Node {
        let inner = self.quarters(node);
        let quarters = std::array::from_fn(|nth| {
            let mut quarters = [EMPTY; 4];
            quarters[3 - nth] = inner[nth];
            self.join(node.level, quarters).id
        });
        self.join(node.level + 1, quarters)
    }

    /// The same cells one level down, if the border is empty and there is a branch to go down to.
    pub(super) fn unpadded(&mut self, node: Node) -> Option<Node> {
        if node.level <= LEAF_LEVEL + 1 {
            return None;
        }
        let mut rest = self.children(node).map(|child| self.quarters(child));
        let inner = std::array::from_fn(|nth| std::mem::take(&mut rest[nth][3 - nth]));
        (rest == [[EMPTY; 4]; 4]).then(|| self.join(node.level - 1, inner))
    }

    pub(super) fn trimmed(&mut self, mut node: Node) -> Node {
        while let Some(inner) = self.unpadded(node) {
            node = inner;
        }
        node
    }

    /// How many nodes a level has, the empty one included.
    pub(super) fn count(&self, level: u32) -> usize {
        if level == LEAF_LEVEL {
            self.leaves.len()
        } else {
            self.levels[level as usize].branches.len()
        }
    }

    /// The bytes of the lists whose indexes are waiting to grow.
    pub(super) fn crowded_bytes(&self) -> usize {
        let crowded = self.levels.iter().filter(|it| it.index.is_crowded(it.branches.len()));
        let leaves = usize::from(self.leaves.index.is_crowded(self.leaves.len()));
        crowded.map(|it| size_of_val(&it.branches[..])).sum::<usize>()
            + leaves * size_of_val(&self.leaves.blocks[..])
    }

    pub(super) fn grow(&mut self) {
        let crowded = self.levels.iter_mut().filter(|it| it.index.is_crowded(it.branches.len()));
        crowded.for_each(Level::reindex);
        if self.leaves.index.is_crowded(self.leaves.len()) {
            self.leaves.reindex();
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let branches =
            self.levels.iter().map(|level| size_of_val(&level.branches[..]) + level.index.bytes());
        size_of_val(&self.leaves.blocks[..]) + self.leaves.index.bytes() + branches.sum::<usize>()
    }
}
