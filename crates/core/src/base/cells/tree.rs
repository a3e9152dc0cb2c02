//! A quadtree in which equal squares are stored once, so that a small tree can hold 10^20 cells.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::base::{Error, State, limits};

/// The level of a leaf. A square of level `n` has a side of 2^n cells.
pub(crate) const LEAF_LEVEL: u32 = 4;
pub(crate) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// One bit for each cell of a leaf: bit `x` of row `y`.
pub(crate) type Block = [u16; LEAF_SIDE];

/// A leaf's states as bit planes, lowest bit first.
pub(crate) type Planes = [Block; State::BITS as usize];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(u32);

impl NodeId {
    /// An empty square of any level.
    pub(crate) const EMPTY: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Node {
    /// Bit planes, without the empty ones at the end.
    Leaf(Box<[Block]>),
    /// The quarters: north-west, north-east, south-west and south-east.
    Branch([NodeId; 4]),
}

/// The nodes of a quadtree. Each is stored after its children.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    nodes: IndexSet<Node, FxBuildHasher>,
    bytes: usize,
    budget: usize,
}

impl Tree {
    /// The memory of one node, with its hash, its index, room to grow and its share of a survey.
    const NODE_BYTES: usize = 112;
    pub(crate) const LEAF_BYTES: usize = Self::NODE_BYTES + size_of::<Block>();

    pub(crate) fn new(budget: usize) -> Self {
        Self { nodes: IndexSet::from_iter([Node::Branch([NodeId::EMPTY; 4])]), bytes: 0, budget }
    }

    pub(crate) fn leaf(&mut self, planes: &[Block]) -> Result<NodeId, Error> {
        match planes.iter().rposition(|plane| *plane != Block::default()) {
            Some(last) => {
                self.intern(Node::Leaf(planes[..=last].into()), size_of_val(&planes[..=last]))
            }
            None => Ok(NodeId::EMPTY),
        }
    }

    pub(crate) fn branch(&mut self, children: [NodeId; 4]) -> Result<NodeId, Error> {
        self.intern(Node::Branch(children), 0)
    }

    fn intern(&mut self, node: Node, extra_bytes: usize) -> Result<NodeId, Error> {
        let (index, is_new) = self.nodes.insert_full(node);
        if is_new {
            self.bytes += Self::NODE_BYTES + extra_bytes;
            self.check_room(0)?;
        }
        u32::try_from(index).map(NodeId).map_err(|_| limits::out_of_memory(self.budget))
    }

    /// Refuses to go on if the tree and `scratch_bytes` more would pass the budget.
    pub(crate) fn check_room(&self, scratch_bytes: usize) -> Result<(), Error> {
        if self.bytes + scratch_bytes > self.budget {
            return Err(limits::out_of_memory(self.budget));
        }
        Ok(())
    }

    /// Cuts `node` down to its middle square of level `highest` or less, and returns that with its
    /// level. Fails if what is cut away is not empty.
    pub(crate) fn trim(
        &mut self,
        mut node: NodeId,
        level: u32,
        highest: u32,
    ) -> Result<(NodeId, u32), Error> {
        for _ in highest..level {
            let mut rest = self.children(node).map(|quarter| self.children(quarter));
            let inner = std::array::from_fn(|nth| std::mem::take(&mut rest[nth][3 - nth]));
            if rest != [[NodeId::EMPTY; 4]; 4] {
                return Err(limits::off_the_plane());
            }
            node = self.branch(inner)?;
        }
        Ok((node, level.min(highest)))
    }

    /// A copy of the tree with `change` applied to every state, and the id of `root` in the copy.
    pub(super) fn with_states(
        &self,
        root: NodeId,
        change: impl Fn(State) -> State,
    ) -> Result<(Self, NodeId), Error> {
        let (mut tree, mut ids) = (Self::new(self.budget), vec![NodeId::EMPTY]);
        for node in self.nodes.iter().skip(1) {
            ids.push(match node {
                Node::Branch(children) => tree.branch(children.map(|child| ids[child.index()]))?,
                Node::Leaf(old) => {
                    let mut planes = Planes::default();
                    for (x, y) in (0..LEAF_SIDE).flat_map(|y| (0..LEAF_SIDE).map(move |x| (x, y))) {
                        fill(&mut planes, y, 1 << x, change(state_at(old, x, y)));
                    }
                    tree.leaf(&planes)?
                }
            });
        }
        Ok((tree, ids[root.index()]))
    }

    pub(crate) fn children(&self, id: NodeId) -> [NodeId; 4] {
        match self.nodes[id.index()] {
            Node::Branch(children) => children,
            Node::Leaf(_) => [NodeId::EMPTY; 4],
        }
    }

    pub(crate) fn planes(&self, id: NodeId) -> &[Block] {
        match &self.nodes[id.index()] {
            Node::Leaf(planes) => planes,
            Node::Branch(_) => &[],
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn with_budget(self, budget: usize) -> Self {
        Self { budget, ..self }
    }
}

/// How many bit planes it takes to hold the states up to `last_state`.
pub(crate) fn planes_for(last_state: State) -> usize {
    (State::BITS - last_state.leading_zeros()) as usize
}

pub(crate) fn state_at(planes: &[Block], x: usize, y: usize) -> State {
    let bits = planes.iter().rev().map(|plane| (plane[y] >> x & 1) as State);
    bits.fold(0, |state, bit| state << 1 | bit)
}

pub(crate) fn paint_at(planes: &mut Planes, x: usize, y: usize, state: State) {
    for (bit, plane) in planes.iter_mut().enumerate() {
        plane[y] = plane[y] & !(1 << x) | u16::from(state >> bit & 1) << x;
    }
}

/// The cells of a leaf that are in any state but 0.
pub(crate) fn occupied(planes: &[Block]) -> Block {
    std::array::from_fn(|y| planes.iter().fold(0, |row, plane| row | plane[y]))
}

/// Gives `state` to the cells of row `y` that are set in `mask`. They must be empty.
pub(crate) fn fill(planes: &mut Planes, y: usize, mask: u16, state: State) {
    for (bit, plane) in planes[..planes_for(state)].iter_mut().enumerate() {
        plane[y] |= mask * u16::from(state >> bit & 1);
    }
}

/// Groups up to 64 cells, given as one word for each bit plane, by state. Yields each state but 0
/// with a mask of its cells, in order of first appearance.
pub(crate) fn by_state(planes: &[u64]) -> impl Iterator<Item = (State, u64)> {
    let mut left = planes.iter().fold(0, |cells, plane| cells | plane);
    std::iter::from_fn(move || {
        let (state, cells) = first_state(planes, left)?;
        left &= !cells;
        Some((state, cells))
    })
}

/// The runs among up to 64 cells that are set in `wanted`, as first cell, length and state.
#[inline]
pub(super) fn runs_in(planes: &[u64], wanted: u64) -> impl Iterator<Item = (u32, u32, State)> {
    let mut left = planes.iter().fold(0, |cells, plane| cells | plane) & wanted;
    std::iter::from_fn(move || {
        let (state, cells) = first_state(planes, left)?;
        let first = cells.trailing_zeros();
        let length = (cells >> first).trailing_ones();
        left &= u64::MAX.checked_shl(first + length).unwrap_or(0);
        Some((first, length, state))
    })
}

/// The state of the first cell in `among`, and all the cells that share it.
#[inline]
fn first_state(planes: &[u64], among: u64) -> Option<(State, u64)> {
    let first = among & among.wrapping_neg();
    (first != 0).then(|| {
        planes.iter().rev().fold((0, among), |(state, cells), &plane| match plane & first {
            0 => (state << 1, cells & !plane),
            _ => (state << 1 | 1, cells & plane),
        })
    })
}
