//! The cells of a pattern: a finished quadtree, and where it lies. Cloning one is cheap.

mod builder;
mod combine;
mod realign;
mod survey;
pub mod tree;

use std::sync::Arc;

pub(crate) use builder::CellsBuilder;

use self::survey::Survey;
use self::tree::{LEAF_LEVEL, LEAF_SIDE, NodeId, Tree, runs_in};
use crate::base::{Error, Point, Rect, State, limits};

/// Neighbouring cells of one row that share a state other than 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub(crate) start: Point,
    pub(crate) length: u64,
    /// The state that the cells share.
    pub state: State,
}

impl Run {
    /// The cells of the run, from left to right.
    pub fn cells(self) -> impl Iterator<Item = Point> {
        (self.start.x..).take(self.length as usize).map(move |x| Point::new(x, self.start.y))
    }
}

/// A square of the tree and the place of its top-left cell. A square can be larger than the
/// plane, though its live cells never lie outside it.
#[derive(Clone, Copy, Debug)]
pub struct Square {
    pub(crate) node: NodeId,
    pub(crate) level: u32,
    pub(crate) left: i128,
    pub(crate) top: i128,
}

/// The live cells of a pattern, with their places and states.
#[derive(Clone, Debug)]
pub struct Cells {
    tree: Arc<Tree>,
    root: Square,
    survey: Survey,
}

impl Cells {
    /// The level of the largest root. Such a root covers the plane wherever its middle lies.
    pub(crate) const HIGHEST_LEVEL: u32 = 66;

    pub(crate) fn new(tree: Tree, root: Square) -> Result<Self, Error> {
        let survey = Survey::of(&tree, root.node, root.level);
        let tree = Arc::new(tree);
        Self { tree, root, survey }.moved(0, 0)
    }

    /// No cells at all.
    pub fn empty() -> Self {
        Self {
            tree: Arc::new(Tree::new(0)),
            root: Square { node: NodeId::EMPTY, level: LEAF_LEVEL, left: 0, top: 0 },
            survey: Survey::default(),
        }
    }

    /// Builds cells from a list of places and states, which must be in reading order.
    pub fn of_list(cells: impl Iterator<Item = (Point, State)> + Clone) -> Result<Self, Error> {
        let Rect { left, top, .. } = Rect::around(cells.clone().map(|(at, _)| at));
        let mut tree = CellsBuilder::new();
        for (at, state) in cells {
            tree.push(at.x.abs_diff(left), at.y.abs_diff(top), 1, state)?;
        }
        tree.finish_at(left.into(), top.into())
    }

    /// The same cells, moved right by `dx` and down by `dy`. Fails if any would leave the plane.
    pub fn moved(&self, dx: i128, dy: i128) -> Result<Self, Error> {
        if self.population() == 0 {
            return Ok(Self::empty());
        }
        let mut moved = self.clone();
        moved.root.left += dx;
        moved.root.top += dy;
        let plane = i128::from(-limits::COORDINATE)..i128::from(limits::COORDINATE);
        let fits = [self.survey.first, self.survey.last].iter().all(|&[x, y]| {
            plane.contains(&(moved.root.left + x as i128))
                && plane.contains(&(moved.root.top + y as i128))
        });
        if fits { Ok(moved) } else { Err(limits::off_the_plane()) }
    }

    /// The same cells, with `change` applied to each state. It must map 0 to 0.
    pub fn with_states(&self, change: impl Fn(State) -> State) -> Result<Self, Error> {
        if (1..=self.highest_state()).all(|state| change(state) == state) {
            return Ok(self.clone());
        }
        let (tree, node) = self.tree.with_states(self.root.node, change)?;
        Self::new(tree, Square { node, ..self.root })
    }

    pub(crate) fn tree(&self) -> &Tree {
        &self.tree
    }

    pub(crate) fn bytes(&self) -> usize {
        self.tree.bytes()
    }

    pub(crate) fn root(&self) -> Square {
        self.root
    }

    /// The number of cells in any state but 0.
    pub fn population(&self) -> u128 {
        self.survey.population
    }

    /// The highest state of any cell, or 0 if there are no cells.
    pub fn highest_state(&self) -> State {
        self.survey.highest_state
    }

    /// How many leaves a walk over every cell would visit.
    pub(crate) fn expanded_leaves(&self) -> u64 {
        self.survey.leaves
    }

    /// The smallest rectangle around the live cells.
    pub fn bounding_box(&self) -> Rect {
        if self.population() == 0 {
            return Rect::default();
        }
        let Survey { first, last, .. } = self.survey;
        Rect::new(
            (self.root.left + first[0] as i128) as i64,
            (self.root.top + first[1] as i128) as i64,
            (last[0] - first[0] + 1) as u64,
            (last[1] - first[1] + 1) as u64,
        )
    }

    pub(crate) fn state_at(&self, at: Point) -> State {
        let Square { mut node, level, left, top } = self.root;
        let [x, y] = [i128::from(at.x) - left, i128::from(at.y) - top].map(|offset| offset as u128);
        if (x | y) >> level != 0 {
            return 0;
        }
        for bit in (LEAF_LEVEL..level).rev() {
            node = self.tree.children(node)[((x >> bit & 1) + 2 * (y >> bit & 1)) as usize];
        }
        tree::state_at(self.tree.planes(node), x as usize % LEAF_SIDE, y as usize % LEAF_SIDE)
    }

    /// The live cells inside `within` in reading order, or `None` if there are more than `most`.
    pub fn listed(&self, within: Rect, most: usize) -> Option<Vec<(Point, State)>> {
        // A walk holds a whole row of leaves at once, which for a vast pattern is too many.
        let width = self.bounding_box().intersection(within).width;
        let is_whole = within.encloses(self.bounding_box());
        if (is_whole && self.population() > most as u128)
            || self.expanded_leaves().min(width >> LEAF_LEVEL) > 1 << 22
        {
            return None;
        }
        let mut cells = Vec::new();
        let add = |run: Run| {
            let fits = run.length <= (most - cells.len()) as u64;
            fits.then(|| cells.extend(run.cells().map(|at| (at, run.state)))).ok_or(())
        };
        self.try_for_each_run(within, add).ok().map(|()| cells)
    }

    /// Writes the state of each cell of `area` into `states`, in reading order.
    pub(crate) fn read(&self, area: Rect, states: &mut [State]) {
        states.fill(0);
        self.for_each_run(area, |run| {
            let [x, y] = [run.start.x.abs_diff(area.left), run.start.y.abs_diff(area.top)];
            states[(y * area.width + x) as usize..][..run.length as usize].fill(run.state);
        });
    }

    /// Visits the cells inside `within` in reading order, as the longest possible runs.
    pub fn for_each_run(&self, within: Rect, mut visit: impl FnMut(Run)) {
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

    /// Visits the runs of a band: squares of one level side by side, each with its left edge.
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
            let mut words = [0; State::BITS as usize];
            words.iter_mut().zip(planes).for_each(|(word, plane)| *word = plane[row].into());
            let bits_before =
                |x: i64| (1_u64 << (i128::from(x) - left).clamp(0, LEAF_SIDE as i128)) - 1;
            let wanted = bits_before(within.right()) & !bits_before(within.left);
            for (column, length, state) in runs_in(&words[..planes.len()], wanted) {
                let (start, length) =
                    (Point::new((left + i128::from(column)) as i64, y), u64::from(length));
                match &mut open {
                    Some(run)
                        if run.state == state && start.x.abs_diff(run.start.x) == run.length =>
                    {
                        run.length += length
                    }
                    _ => open.replace(Run { start, length, state }).map_or(Ok(()), &mut *visit)?,
                }
            }
        }
        open.map_or(Ok(()), visit)
    }
}
