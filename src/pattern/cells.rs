//! The cells of a pattern: a finished quadtree, and where it lies. Cloning one is cheap.

use std::sync::Arc;

use super::tree::{LEAF_LEVEL, LEAF_SIDE, Node, NodeId, Tree, occupied, state_at};
use crate::{Error, Point, Rect, State, limits};

/// Neighbouring cells of one row that share a state other than 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) start: Point,
    pub(crate) length: u64,
    pub(crate) state: State,
}

/// A square of the tree and the place of its top-left cell. A square can be larger than the
/// plane, though its live cells never lie outside it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Square {
    pub(crate) node: NodeId,
    pub(crate) level: u32,
    pub(crate) left: i128,
    pub(crate) top: i128,
}

#[derive(Clone, Debug)]
pub(crate) struct Cells {
    tree: Arc<Tree>,
    root: Square,
    survey: Survey,
}

/// What a square holds.
#[derive(Clone, Copy, Debug, Default)]
struct Survey {
    population: u128,
    /// The leaves that are not empty, were the tree expanded.
    leaves: u64,
    /// The first and last live column and row, from the square's corner.
    first: [u64; 2],
    last: [u64; 2],
    level: u8,
    highest_state: State,
}

impl Cells {
    /// The largest root. Its side is twice the plane's, so it covers the plane from any corner.
    pub(crate) const HIGHEST_LEVEL: u32 = 64;

    pub(crate) fn new(tree: Tree, root: Square) -> Result<Self, Error> {
        let mut surveys: Vec<Survey> = Vec::with_capacity(root.node.index() + 1);
        for node in tree.nodes().take(root.node.index() + 1) {
            surveys.push(Survey::of(node, &surveys));
        }
        let survey = surveys[root.node.index()];
        let tree = Arc::new(tree);
        Self { tree, root, survey }.moved(0, 0)
    }

    pub(crate) fn empty() -> Self {
        Self {
            tree: Arc::new(Tree::new(0)),
            root: Square { node: NodeId::EMPTY, level: LEAF_LEVEL, left: 0, top: 0 },
            survey: Survey::default(),
        }
    }

    pub(crate) fn moved(&self, dx: i128, dy: i128) -> Result<Self, Error> {
        if self.population() == 0 {
            return Ok(Self::empty());
        }
        let mut moved = self.clone();
        moved.root.left += dx;
        moved.root.top += dy;
        let plane = i128::from(-limits::COORDINATE)..i128::from(limits::COORDINATE);
        let fits = [self.survey.first, self.survey.last].iter().all(|&[x, y]| {
            plane.contains(&(moved.root.left + i128::from(x)))
                && plane.contains(&(moved.root.top + i128::from(y)))
        });
        if fits { Ok(moved) } else { Err(limits::off_the_plane()) }
    }

    pub(crate) fn population(&self) -> u128 {
        self.survey.population
    }

    pub(crate) fn highest_state(&self) -> State {
        self.survey.highest_state
    }

    /// How many leaves a walk over every cell would visit.
    pub(crate) fn expanded_leaves(&self) -> u64 {
        self.survey.leaves
    }

    /// The smallest rectangle around the live cells.
    pub(crate) fn bounding_box(&self) -> Rect {
        if self.population() == 0 {
            return Rect::default();
        }
        let Survey { first, last, .. } = self.survey;
        Rect::new(
            (self.root.left + i128::from(first[0])) as i64,
            (self.root.top + i128::from(first[1])) as i64,
            last[0] - first[0] + 1,
            last[1] - first[1] + 1,
        )
    }

    /// Visits the cells inside `within` in reading order, as the longest possible runs.
    pub(crate) fn for_each_run(&self, within: Rect, mut visit: impl FnMut(Run)) {
        let _ = self.try_for_each_run(within, |run| {
            visit(run);
            Ok::<(), std::convert::Infallible>(())
        });
    }

    pub(crate) fn try_for_each_run<E>(
        &self,
        within: Rect,
        mut visit: impl FnMut(Run) -> Result<(), E>,
    ) -> Result<(), E> {
        let Square { node, level, left, top } = self.root;
        self.walk_band(&[(left, node)], top, level, within, &mut visit)
    }

    /// A band is the squares of one level that lie side by side, each with its left edge.
    fn walk_band<E>(
        &self,
        band: &[(i128, NodeId)],
        top: i128,
        level: u32,
        within: Rect,
        visit: &mut impl FnMut(Run) -> Result<(), E>,
    ) -> Result<(), E> {
        let overlaps = |from: i128, level: u32, start: i64, end: i64| {
            from < end.into() && from + (1 << level) > start.into()
        };
        if band.is_empty() || !overlaps(top, level, within.top, within.bottom()) {
            return Ok(());
        }
        if level == LEAF_LEVEL {
            return (0..LEAF_SIDE)
                .filter(|&y| overlaps(top + y as i128, 0, within.top, within.bottom()))
                .try_for_each(|y| self.walk_row(band, y, (top + y as i128) as i64, within, visit));
        }
        let half = 1 << (level - 1);
        for (first_child, top) in [(0, top), (2, top + half)] {
            let halves: Vec<_> = band
                .iter()
                .flat_map(|&(left, node)| {
                    let children = self.tree.children(node);
                    [(left, children[first_child]), (left + half, children[first_child + 1])]
                })
                .filter(|&(left, node)| {
                    node != NodeId::EMPTY && overlaps(left, level - 1, within.left, within.right())
                })
                .collect();
            self.walk_band(&halves, top, level - 1, within, visit)?;
        }
        Ok(())
    }

    fn walk_row<E>(
        &self,
        leaves: &[(i128, NodeId)],
        row: usize,
        y: i64,
        within: Rect,
        visit: &mut impl FnMut(Run) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut open: Option<Run> = None;
        for &(left, leaf) in leaves {
            let planes = self.tree.planes(leaf);
            let mut bits = planes.iter().fold(0, |bits, plane| bits | plane[row]);
            while bits != 0 {
                let column = bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let start = Point::new((left + column as i128) as i64, y);
                let state = state_at(planes, column, row);
                match &mut open {
                    _ if !within.contains(start) => {}
                    Some(run)
                        if run.state == state && start.x.abs_diff(run.start.x) == run.length =>
                    {
                        run.length += 1;
                    }
                    _ => {
                        open.replace(Run { start, length: 1, state }).map_or(Ok(()), &mut *visit)?
                    }
                }
            }
        }
        open.map_or(Ok(()), visit)
    }
}

impl Survey {
    /// `earlier` holds the surveys of the nodes before this one.
    fn of(node: &Node, earlier: &[Self]) -> Self {
        match node {
            Node::Leaf(planes) => {
                let rows = occupied(planes);
                let columns = rows.iter().fold(0, |columns, row| columns | row);
                let live_rows =
                    rows.iter().rev().fold(0_u16, |live, &row| live << 1 | u16::from(row != 0));
                let states = (0..LEAF_SIDE * LEAF_SIDE)
                    .map(|at| state_at(planes, at % LEAF_SIDE, at / LEAF_SIDE));
                Self {
                    population: rows.iter().map(|row| u128::from(row.count_ones())).sum(),
                    leaves: 1,
                    first: [columns, live_rows].map(|bits| bits.trailing_zeros().into()),
                    last: [columns, live_rows].map(|bits| bits.ilog2().into()),
                    level: LEAF_LEVEL as u8,
                    highest_state: if planes.len() == 1 { 1 } else { states.max().unwrap_or(0) },
                }
            }
            Node::Branch(children) => (0_u64..)
                .zip(children)
                .filter(|&(_, &child)| child != NodeId::EMPTY)
                .map(|(quarter, child)| earlier[child.index()].as_quarter(quarter))
                .reduce(Self::merged)
                .unwrap_or_default(),
        }
    }

    /// The same cells, seen from the corner of the parent.
    fn as_quarter(self, quarter: u64) -> Self {
        // Nodes above the highest level are never part of a root, so their figures may be wrong.
        let half = 1_u64.checked_shl(self.level.into()).unwrap_or(0);
        let shift = |[x, y]: [u64; 2]| [x | ((quarter & 1) * half), y | ((quarter >> 1) * half)];
        Self {
            first: shift(self.first),
            last: shift(self.last),
            level: self.level.saturating_add(1),
            ..self
        }
    }

    fn merged(self, other: Self) -> Self {
        Self {
            population: self.population.saturating_add(other.population),
            leaves: self.leaves.saturating_add(other.leaves),
            first: [0, 1].map(|axis| self.first[axis].min(other.first[axis])),
            last: [0, 1].map(|axis| self.last[axis].max(other.last[axis])),
            level: self.level,
            highest_state: self.highest_state.max(other.highest_state),
        }
    }
}
