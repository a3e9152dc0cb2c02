//! The recursion at the heart of HashLife. A square of level `n` determines its own middle for
//! 2^(n-2) generations, and that future is worked out once for each distinct square.
//!
//! Nearly all the time goes in waiting for memory. So squares of one level are worked out in
//! batches, one stage at a time, which lets their waits overlap.

use super::index::Id;
use super::store::{Node, Quarters, Store, UNKNOWN};
use crate::automata::life::kernel::{Kernel, Pass};
use crate::base::Stop;
use crate::base::cells::tree::{Block, LEAF_LEVEL};
use crate::base::lanes::prefetch_at;

/// The level whose quarters are leaves, and whose future comes from the kernel.
const BASE_LEVEL: u32 = LEAF_LEVEL + 1;

/// Marks a square that is already on a list to be worked out.
const LISTED: Id = UNKNOWN - 1;

const BATCH: usize = 32;

/// How many futures are worked out between two checks of the stop signal and the memory.
const FUTURES_BETWEEN_CHECKS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Stopped,
    OutOfMemory,
    /// An index has to grow.
    Crowded,
}

/// One level's working lists.
#[derive(Default)]
struct Lists {
    /// The squares whose futures are wanted and not known.
    unknown: Vec<Id>,
    /// For each square of the batch, its quarters, and the five squares that straddle them.
    corners: Vec<Id>,
    between: Vec<Id>,
    /// For each square of the batch, the four squares that take the second half of the step.
    second_half: Vec<Id>,
}

pub(super) struct Step<'a> {
    store: &'a mut Store,
    kernel: &'a dyn Kernel,
    /// The step is 2^`exponent` generations, or less for a square too small for that.
    exponent: u32,
    /// Every part of a step starts an even number of generations after the step does.
    starts_odd: bool,
    stop: Stop<'a>,
    most_bytes: usize,
    since_check: usize,
    /// Squares and leaves on their way into the store, and the ids that they get.
    squares: Vec<Quarters>,
    blocks: Vec<Block>,
    ids: Vec<Id>,
    /// After a halt, the squares that the unfinished work had got to. While they and their futures
    /// are kept, the same step takes up where this one left off.
    pub(super) unfinished: Vec<Node>,
}

impl<'a> Step<'a> {
    pub(super) fn new(
        store: &'a mut Store,
        kernel: &'a dyn Kernel,
        (exponent, starts_odd): (u32, bool),
        stop: Stop<'a>,
        most_bytes: usize,
    ) -> Self {
        let (squares, blocks, ids, unfinished) = Default::default();
        Self {
            store,
            kernel,
            exponent,
            starts_odd,
            stop,
            most_bytes,
            since_check: 0,
            squares,
            blocks,
            ids,
            unfinished,
        }
    }

    /// A future is recorded only once it is whole, so a halt leaves nothing wrong behind.
    pub(super) fn future(&mut self, Node { level, id }: Node) -> Result<Id, Halt> {
        let mut lists: Vec<_> = (0..=level).map(|_| Lists::default()).collect();
        self.ensure_futures(level, [&[id], &[]], &mut lists)?;
        Ok(self.store.levels[level as usize].branches[id as usize].future)
    }

    /// Works out the futures of `wanted` that are not known. `lists` ends with this level's.
    #[inline(always)]
    fn ensure_futures(
        &mut self,
        level: u32,
        wanted: [&[Id]; 2],
        lists: &mut [Lists],
    ) -> Result<(), Halt> {
        let (branches, unknown) =
            (&mut self.store.levels[level as usize].branches, &mut lists[level as usize].unknown);
        unknown.clear();
        for ids in wanted {
            for &id in ids {
                let future = &mut branches[id as usize].future;
                if *future == UNKNOWN {
                    *future = LISTED;
                    unknown.push(id);
                }
            }
        }
        if unknown.is_empty() {
            return Ok(());
        }
        self.work_out(level, lists)
            .inspect_err(|_| wanted.into_iter().for_each(|ids| self.keep(level, ids)))
    }

    fn work_out(&mut self, level: u32, lists: &mut [Lists]) -> Result<(), Halt> {
        let (lists_below, own) = lists.split_at_mut(level as usize);
        let Lists { unknown, corners, between, second_half } = &mut own[0];
        let below = level - 1;
        for batch in unknown.chunks(BATCH) {
            let branches = &self.store.levels[level as usize].branches;
            self.squares.clear();
            self.squares.extend(batch.iter().map(|&id| branches[id as usize].quarters));
            if level == BASE_LEVEL {
                self.middle_leaves(1 << self.exponent.min(BASE_LEVEL - 2));
            } else {
                self.cut_into_nine(below, corners, between);
                self.ensure_futures(below, [corners, between], lists_below)?;
                self.join_into_four(below, corners, between);
                // At full speed the four take the second half of the step. Otherwise it is done.
                if self.exponent >= level - 2 {
                    self.store.levels[below as usize].branch_all(&self.squares, second_half);
                    let finished = self.ensure_futures(below, [second_half, &[]], lists_below);
                    finished.inspect_err(|_| {
                        [&corners, &between].into_iter().for_each(|ids| self.keep(below, ids))
                    })?;
                    let branches = &self.store.levels[below as usize].branches;
                    self.ids.clear();
                    self.ids.extend(second_half.iter().map(|&id| branches[id as usize].future));
                } else {
                    self.middles(below);
                }
                self.squares.clear();
                self.squares.extend_from_slice(self.ids.as_chunks().0);
                self.store.levels[below as usize].branch_all(&self.squares, &mut self.ids);
            }
            let branches = &mut self.store.levels[level as usize].branches;
            batch
                .iter()
                .zip(&self.ids)
                .for_each(|(&id, &future)| branches[id as usize].future = future);
            self.check(batch.len())?;
        }
        Ok(())
    }

    /// Covers each of `self.squares` with nine overlapping squares of half its side.
    #[inline(always)]
    fn cut_into_nine(&mut self, level: u32, corners: &mut Vec<Id>, between: &mut Vec<Id>) {
        let known = &mut self.store.levels[level as usize];
        corners.clear();
        corners.extend_from_slice(self.squares.as_flattened());
        corners.iter().for_each(|&id| prefetch_at(&known.branches, id as usize));
        self.squares.clear();
        for quarters in corners.as_chunks::<4>().0 {
            let of = |nth: usize| known.branches[quarters[nth] as usize].quarters;
            let (a, b, c, d) = (of(0), of(1), of(2), of(3));
            self.squares.extend([
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ]);
        }
        known.branch_all(&self.squares, between);
    }

    /// Sets `self.squares` to four squares for each nine, each made of two by two of their futures.
    #[inline(always)]
    fn join_into_four(&mut self, level: u32, corners: &[Id], between: &[Id]) {
        let branches = &self.store.levels[level as usize].branches;
        let future = |id: Id| branches[id as usize].future;
        self.squares.clear();
        for (&[nw, ne, sw, se], &[n, w, middle, e, s]) in
            corners.as_chunks().0.iter().zip(between.as_chunks().0)
        {
            let (n, w, middle, e, s) = (future(n), future(w), future(middle), future(e), future(s));
            self.squares.extend([
                [future(nw), n, w, middle],
                [n, future(ne), middle, e],
                [w, middle, future(sw), s],
                [middle, e, s, future(se)],
            ]);
        }
    }

    /// Sets `self.ids` to the middles of `self.squares`, which are of `level`, as they stand.
    fn middles(&mut self, level: u32) {
        if level == BASE_LEVEL {
            return self.middle_leaves(0);
        }
        let known = &mut self.store.levels[level as usize - 1];
        for square in &mut self.squares {
            *square =
                std::array::from_fn(|nth| known.branches[square[nth] as usize].quarters[3 - nth]);
        }
        known.branch_all(&self.squares, &mut self.ids);
    }

    /// Sets `self.ids` to the middles of `self.squares`, made of leaves, `generations` later.
    fn middle_leaves(&mut self, generations: usize) {
        let leaves = &mut self.store.leaves;
        self.squares
            .as_flattened()
            .iter()
            .for_each(|&id| prefetch_at(&leaves.blocks, id as usize * leaves.planes));
        self.blocks.resize(self.squares.len() * leaves.planes, Block::default());
        for (&[nw, ne, sw, se], middle) in
            self.squares.iter().zip(self.blocks.chunks_exact_mut(leaves.planes))
        {
            self.kernel.advance_square(
                [leaves.get(nw), leaves.get(ne), leaves.get(sw), leaves.get(se)],
                Pass { generations, starts_odd: self.starts_odd },
                middle,
            );
            leaves.prefetch(middle);
        }
        leaves.leaf_all(&self.blocks, &mut self.ids);
    }

    /// Only finished work counts towards a check, so every call gets some done.
    #[inline(always)]
    fn check(&mut self, futures: usize) -> Result<(), Halt> {
        self.since_check += futures;
        if self.since_check < FUTURES_BETWEEN_CHECKS {
            return Ok(());
        }
        self.since_check = 0;
        if self.store.bytes() > self.most_bytes {
            Err(Halt::OutOfMemory)
        } else if self.store.crowded_bytes() > 0 {
            Err(Halt::Crowded)
        } else if self.stop.is_raised() {
            Err(Halt::Stopped)
        } else {
            Ok(())
        }
    }

    /// Notes squares that a halted step had got to, and takes those not done off the list.
    #[cold]
    fn keep(&mut self, level: u32, ids: &[Id]) {
        for &id in ids {
            let future = &mut self.store.levels[level as usize].branches[id as usize].future;
            if *future == LISTED {
                *future = UNKNOWN;
            }
            self.unfinished.push(Node { level, id });
        }
    }
}
