//! HashLife: the plane as a quadtree whose squares remember their futures. The more a pattern
//! repeats itself in space and time, the less there is to work out.

mod collect;
mod convert;
mod shared;
mod step;
mod store;
mod survey;
mod table;
mod transfer;
mod upkeep;

use std::cell::RefCell;

pub(super) use self::transfer::{TilesToTree, TreeToTiles};

use self::collect::Futures;
use self::step::{Halt, Leap, Worker};
use self::store::{EMPTY, Node, Store, allowance_within};
use self::upkeep::{LentStore, Upkeep};
use super::anchor::{Anchor, Local};
use crate::automata::life::kernel::{AnyKernel, Kernel};
use crate::automata::life::picture_builder::PictureBuilder;
use crate::automata::life::{Container, Contents};
use crate::base::cells::Cells;
use crate::base::cells::tree::{LEAF_LEVEL, LEAF_SIDE, Planes, paint_at, state_at};
use crate::base::{Error, Generation, Point, Rect, State, Stop, limits};

pub(super) struct HashLife {
    kernel: AnyKernel,
    store: Store,
    lent: Option<LentStore>,
    /// The root is always a branch, with its middle at the anchor.
    root: Node,
    anchor: Anchor,
    budget: usize,
    workers: Vec<Worker>,
    /// The last step was 2^`exponent` generations.
    exponent: u32,
    /// Steps grow with this count, so that the first results come at once.
    generations_done: Generation,
    /// The largest exponent that has not lately run out of memory or off the plane.
    ceiling: u32,
    steps_under_ceiling: u32,
    /// A cache for drawing: each branch's population by id, or 0 until it is needed.
    populations: RefCell<Vec<f32>>,
}

impl HashLife {
    pub(super) fn empty(kernel: AnyKernel, anchor: Anchor, budget: usize) -> Self {
        let mut store = Store::new(kernel.leaf_packing(), budget);
        Self {
            root: store.join(LEAF_LEVEL + 1, [EMPTY; 4]),
            kernel,
            store,
            lent: None,
            anchor,
            budget,
            workers: Vec::new(),
            exponent: 0,
            generations_done: 0,
            ceiling: Generation::BITS,
            steps_under_ceiling: 0,
            populations: RefCell::default(),
        }
    }

    #[cfg(test)]
    pub(super) fn budget(&self) -> usize {
        self.budget
    }

    pub(super) fn set_budget(&mut self, budget: usize) {
        (self.budget, self.store.allowance) = (budget, allowance_within(budget));
    }

    fn check_room(&self) -> Result<(), Error> {
        if self.store.bytes() > self.store.allowance.most_bytes {
            Err(limits::out_of_memory(self.budget))
        } else {
            Ok(())
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.store.bytes() + self.lent.as_ref().map_or(0, |lent| lent.bytes)
    }

    pub(super) fn is_store_lent(&self) -> bool {
        self.lent.is_some()
    }

    pub(super) fn anchor(&self) -> Anchor {
        self.anchor
    }

    /// Takes the low bits of `remaining` first, so steps only grow and few futures are forgotten.
    pub(super) fn next_step(&self, remaining: Generation) -> Generation {
        1 << remaining.trailing_zeros().min(self.generations_done.max(8).ilog2()).min(self.ceiling)
    }

    /// With nothing left to do, the next call is likely to ask for what the last did.
    pub(super) fn likely_step(&self, remaining: Generation) -> Generation {
        if remaining > 0 { self.next_step(remaining) } else { self.last_step() }
    }

    pub(super) fn last_step(&self) -> Generation {
        1 << self.exponent
    }

    /// Takes one step of the `remaining` generations unless stopped. Returns the generations done.
    fn step(
        &mut self,
        kernel: &dyn Kernel,
        (remaining, starts_odd): (Generation, bool),
        stop: Stop<'_>,
    ) -> Result<Generation, Error> {
        loop {
            let exponent = self.next_step(remaining).ilog2();
            match self.try_step(kernel, Leap { exponent, starts_odd }, stop) {
                Ok(false) => return Ok(0),
                Ok(true) => {
                    self.generations_done = self.generations_done.saturating_add(1 << exponent);
                    self.steps_under_ceiling = (self.steps_under_ceiling + 1) % 16;
                    self.ceiling +=
                        u32::from(self.steps_under_ceiling == 0 && exponent == self.ceiling);
                    return Ok(1 << exponent);
                }
                Err(error) if exponent == 0 => return Err(error),
                Err(_) => (self.ceiling, self.steps_under_ceiling) = (exponent - 1, 0),
            }
        }
    }

    /// Returns whether the step was finished. If not, the root is as it was.
    fn try_step(&mut self, kernel: &dyn Kernel, leap: Leap, stop: Stop<'_>) -> Result<bool, Error> {
        loop {
            if !self.wait_for_the_store(stop)? {
                return Ok(false);
            }
            self.exponent = leap.exponent;
            // The future is half as wide, and must hold all that can spread from the pattern.
            let mut padded = self.store.padded(self.root);
            while padded.level < leap.exponent + 2 {
                padded = self.store.padded(padded);
            }
            let padded = self.store.padded(padded);
            match step::future((&mut self.store, &mut self.workers), kernel, (padded, leap), stop) {
                Ok(id) => {
                    let root = self.store.trimmed(Node { level: padded.level - 1, id });
                    self.check_on_the_plane(root)?;
                    self.root = root;
                    // What is added between steps may have taken the store past its allowance.
                    if self.check_room().is_err() {
                        let _ = self.begin(self.collection(Vec::new()));
                    }
                    return Ok(true);
                }
                Err((Halt::Stopped, _)) => return Ok(false),
                Err((Halt::Full(shelf), unfinished)) => {
                    self.begin(match self.store.larger_capacity(shelf) {
                        Some((capacity, work)) => Upkeep::Grow { shelf, capacity, work },
                        None => self.collection(unfinished),
                    })?
                }
            }
        }
    }

    /// Drops everything in the store but the current cells.
    pub(super) fn forget(&mut self) {
        let mut roots = [self.root.id];
        self.populations.take();
        self.store.collect(&mut roots, Futures::OfTheRootsOnly);
        (self.root.id, self.lent) = (roots[0], None);
    }

    fn check_on_the_plane(&self, root: Node) -> Result<(), Error> {
        let is_inside = |corners: [Local; 2]| {
            corners.into_iter().all(|corner| self.anchor.is_on_the_plane(corner))
        };
        let fits = root.level <= Cells::HIGHEST_LEVEL && {
            let half = 1 << (root.level - 1);
            is_inside([[-half; 2], [half - 1; 2]])
                || self.store.extremes(root).is_none_or(is_inside)
        };
        if fits { Ok(()) } else { Err(limits::off_the_plane()) }
    }

    /// The root's top-left cell.
    fn corner(&self) -> Local {
        [-(1 << (self.root.level - 1)); 2]
    }

    /// A cell counted from the root's corner, if the root holds it.
    fn within_root(&self, at: Point) -> Option<[u128; 2]> {
        let (at, corner) = (self.anchor.local(at), self.corner());
        let offset = [0, 1].map(|axis| (at[axis] - corner[axis]) as u128);
        ((offset[0] | offset[1]) >> self.root.level == 0).then_some(offset)
    }

    fn with_leaf_changed(
        &mut self,
        node: Node,
        at: [u128; 2],
        change: &impl Fn(&mut Planes),
    ) -> Node {
        if node.level == LEAF_LEVEL {
            let mut planes = self.store.cells(node.id);
            change(&mut planes);
            return Node { id: self.store.leaf(&planes), ..node };
        }
        let (mut children, quarter) = (self.store.children(node), quarter_of(at, node.level));
        children[quarter] = self.with_leaf_changed(children[quarter], at, change);
        self.store.join(node.level, children.map(|child| child.id))
    }
}

fn quarter_of([x, y]: [u128; 2], level: u32) -> usize {
    (x >> (level - 1) & 1) as usize + 2 * (y >> (level - 1) & 1) as usize
}

impl Container for HashLife {
    fn advance(
        &mut self,
        generation: &mut Generation,
        target: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let AnyKernel::Near(kernel) = self.kernel.clone() else {
            return Err(Error::Invalid("HashLife runs only rules of range 1".into()));
        };
        while *generation < target {
            let starts_odd = kernel.alternates() && *generation % 2 == 1;
            let done = self.step(&*kernel, (target - *generation, starts_odd), stop)?;
            *generation += done;
            if done == 0 || stop.is_raised() {
                break;
            }
        }
        Ok(())
    }

    fn cell(&self, at: Point) -> State {
        let Some(at) = self.within_root(at) else {
            return 0;
        };
        let mut node = self.root;
        while node.level > LEAF_LEVEL {
            node = self.store.children(node)[quarter_of(at, node.level)];
        }
        state_at(&self.store.cells(node.id), at[0] as usize % LEAF_SIDE, at[1] as usize % LEAF_SIDE)
    }

    fn paint(&mut self, cells: &[Point], state: State) -> Result<(), Error> {
        if self.check_room().is_err() {
            self.do_now(self.collection(Vec::new()))?;
        }
        let anchor = self.anchor;
        let leaf_of = |at: &Point| anchor.local(*at).map(|coordinate| coordinate >> LEAF_LEVEL);
        for cells in cells.chunk_by(|a, b| leaf_of(a) == leaf_of(b)) {
            let at = loop {
                match self.within_root(cells[0]) {
                    Some(at) => break at,
                    None => self.root = self.store.padded(self.root),
                }
            };
            self.root = self.with_leaf_changed(self.root, at, &|planes| {
                for [x, y] in cells
                    .iter()
                    .map(|&at| anchor.local(at).map(|coordinate| coordinate as usize % LEAF_SIDE))
                {
                    paint_at(planes, x, y, state);
                }
            });
        }
        Ok(())
    }

    fn census(&self) -> Vec<u128> {
        self.store.census(self.root)
    }

    fn draw(&self, builder: &mut PictureBuilder<'_>) {
        self.draw_quarters(self.root, self.corner(), builder, &mut self.populations.borrow_mut());
    }

    fn area(&self) -> Rect {
        self.store.extremes(self.root).map(|corners| self.anchor.rect(corners)).unwrap_or_default()
    }

    fn contents(&self) -> Result<Contents, Error> {
        self.to_cells().map(Contents::Tree)
    }
}
