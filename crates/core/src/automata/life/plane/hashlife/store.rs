//! The squares that HashLife has met, each stored once: the leaves in one table, and the branches
//! of all levels in another.

use super::table::{Id, Table};
use crate::automata::life::kernel::Packing;
use crate::automata::life::pages::Allowance;
use crate::base::cells::tree::{Block, LEAF_LEVEL, Planes};
use crate::base::limits;

pub(super) const EMPTY: Id = 0;

/// Marks the id of a leaf that is not empty, so that branches of two levels are never alike.
pub(super) const LEAF: Id = 1 << 31;

#[inline(always)]
pub(super) fn marked_as_leaf(id: Id) -> Id {
    if id == EMPTY { EMPTY } else { id | LEAF }
}

/// A square's north-west, north-east, south-west and south-east quarters.
pub(super) type Quarters = [Id; 4];

/// A branch's key: its northern and its southern quarters. Its record goes on with its future.
pub(super) type Key = [u64; 2];

#[inline(always)]
pub(super) fn key_of([nw, ne, sw, se]: Quarters) -> Key {
    [u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32]
}

#[inline(always)]
pub(super) fn quarters_of([north, south]: Key) -> Quarters {
    [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node {
    pub(super) level: u32,
    pub(super) id: Id,
}

/// One of the two tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shelf {
    Leaves,
    Branches,
}

/// Only a step sees how small the leaves are. To all else, a square of 16 by 16 is a leaf.
pub(super) struct Store {
    pub(super) packing: Packing,
    pub(super) leaves: Table<0>,
    pub(super) branches: Table<1>,
    pub(super) allowance: Allowance,
}

/// The most words that 16 by 16 cells take.
const MOST_WORDS: usize = size_of::<Planes>() / size_of::<u64>();

/// The store's share of a budget. The rest is for the collector's marks and copies.
pub(super) fn allowance_within(budget: usize) -> Allowance {
    /// An index has at most 2^31 slots, and is at most half full. The smallest record takes a word.
    const MOST_BYTES: u64 = 1 << 34;
    /// Within a smaller budget, the memory that huge pages waste would count.
    const ROOM_FOR_HUGE_PAGES: usize = 256 * limits::MIB;
    let most_bytes = (budget as u64 / 4 * 3).min(MOST_BYTES) as usize;
    Allowance { most_bytes, has_huge_pages: budget >= ROOM_FOR_HUGE_PAGES }
}

impl Store {
    pub(super) fn new(packing: Packing, budget: usize) -> Self {
        let allowance = allowance_within(budget);
        let (leaves, branches) =
            (Table::new(packing.leaf_words(), allowance), Table::new(2, allowance));
        Self { packing, leaves, branches, allowance }
    }

    pub(super) fn planes(&self) -> usize {
        self.packing.planes
    }

    /// Where a patch begins among the words of 16 by 16 cells, which go leaf by leaf.
    fn start_of(&self) -> impl Fn(usize, usize) -> usize + use<> {
        let (in_a_leaf, words) =
            (self.packing.leaf_level() - self.packing.level, self.packing.words());
        move |x, y| {
            let (leaf, mask) = (2 * (y >> in_a_leaf) + (x >> in_a_leaf), (1 << in_a_leaf) - 1);
            ((((leaf << in_a_leaf) + (y & mask)) << in_a_leaf) + (x & mask)) * words
        }
    }

    /// The id of the square of 16 by 16 cells with these planes.
    pub(super) fn leaf(&mut self, planes: &[Block]) -> Id {
        let (mut words, length) = ([0; MOST_WORDS], self.packing.leaf_words());
        self.packing.pack(planes, &mut words, self.start_of());
        let mut leaf = |nth: usize| {
            marked_as_leaf(self.leaves.intern(
                &words[nth * length..][..length],
                self.allowance,
                || self.branches.bytes(),
            ))
        };
        if self.packing.leaf_level() == LEAF_LEVEL {
            return leaf(0);
        }
        let quarters = std::array::from_fn(leaf);
        self.join(LEAF_LEVEL, quarters).id
    }

    /// The cells of a square of 16 by 16.
    pub(super) fn cells(&self, id: Id) -> Planes {
        if self.packing.leaf_level() == LEAF_LEVEL {
            return self.packing.unpack(self.leaves.record(id & !LEAF), |_, _| 0);
        }
        let (mut words, leaves) = ([0; MOST_WORDS], self.quarters(Node { level: LEAF_LEVEL, id }));
        for (words, id) in words.chunks_exact_mut(self.packing.leaf_words()).zip(leaves) {
            words.copy_from_slice(self.leaves.record(id & !LEAF));
        }
        self.packing.unpack(&words, self.start_of())
    }

    pub(super) fn join(&mut self, level: u32, quarters: Quarters) -> Node {
        Node {
            level,
            id: self.branches.intern(&key_of(quarters), self.allowance, || self.leaves.bytes()),
        }
    }

    #[inline]
    pub(super) fn quarters(&self, node: Node) -> Quarters {
        let record = self.branches.record(node.id);
        quarters_of([record[0], record[1]])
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

    pub(super) fn bytes(&self) -> usize {
        self.leaves.bytes() + self.branches.bytes()
    }

    /// The bytes that the store would have with no room to spare.
    pub(super) fn used_bytes(&self) -> usize {
        self.leaves.bytes_with(self.leaves.len()) + self.branches.bytes_with(self.branches.len())
    }

    /// A larger capacity for a full table that keeps the store within its allowance, and how many
    /// bytes have to be read to grow to it.
    pub(super) fn larger_capacity(&self, shelf: Shelf) -> Option<(usize, usize)> {
        fn of<const VALUES: usize>(table: &Table<VALUES>, room: usize) -> Option<(usize, usize)> {
            table.larger_capacity(room).ok().map(|it| (it, table.work_to_grow(it)))
        }
        let room = self.allowance.most_bytes.saturating_sub(self.bytes());
        match shelf {
            Shelf::Leaves => of(&self.leaves, room),
            Shelf::Branches => of(&self.branches, room),
        }
    }

    pub(super) fn grow(&mut self, shelf: Shelf, capacity: usize) {
        match shelf {
            Shelf::Leaves => self.leaves.grow(capacity, self.allowance),
            Shelf::Branches => self.branches.grow(capacity, self.allowance),
        }
    }
}
