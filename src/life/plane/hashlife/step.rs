//! The recursion at the heart of HashLife. A square of level `n` determines its own middle for
//! 2^(n-2) generations, and that future is worked out once for each distinct square.

use super::index::Id;
use super::store::{Node, Quarters, Store, UNKNOWN};
use crate::Stop;
use crate::life::kernel::Kernel;
use crate::pattern::tree::{LEAF_LEVEL, Planes};

/// The level whose quarters are leaves, and whose future comes from the kernel.
const BASE_LEVEL: u32 = LEAF_LEVEL + 1;

/// Futures worked out between one look at the stop signal and the memory, and the next.
const FUTURES_BETWEEN_CHECKS: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Stopped,
    OutOfMemory,
}

pub(super) struct Step<'a> {
    store: &'a mut Store,
    kernel: &'a dyn Kernel,
    /// The step is 2^`exponent` generations, or less for a square too small for that.
    exponent: u32,
    stop: Stop<'a>,
    most_bytes: usize,
    until_check: u32,
    middle: Planes,
    /// After a halt, the squares that the unfinished work had got to. While they and their futures
    /// are kept, the same step takes up where this one left off.
    pub(super) unfinished: Vec<Node>,
}

impl<'a> Step<'a> {
    pub(super) fn new(
        store: &'a mut Store,
        kernel: &'a dyn Kernel,
        exponent: u32,
        stop: Stop<'a>,
        most_bytes: usize,
    ) -> Self {
        let until_check = FUTURES_BETWEEN_CHECKS;
        Self {
            store,
            kernel,
            exponent,
            stop,
            most_bytes,
            until_check,
            middle: Planes::default(),
            unfinished: Vec::new(),
        }
    }

    /// A future is recorded only once it is whole, so a halt leaves nothing wrong behind.
    pub(super) fn future(&mut self, node: Node) -> Result<Id, Halt> {
        self.futures(node.level, [node.id])
            .map(|[future]| future)
            .inspect_err(|_| self.unfinished.push(node))
    }

    #[inline(always)]
    fn futures<const N: usize>(&mut self, level: u32, ids: [Id; N]) -> Result<[Id; N], Halt> {
        let mut futures = [UNKNOWN; N];
        for nth in 0..N {
            let branch = self.store.levels[level as usize].branches[ids[nth] as usize];
            futures[nth] = branch.future;
            if branch.future == UNKNOWN {
                futures[nth] = match level {
                    BASE_LEVEL => {
                        self.middle_leaf(branch.quarters, 1 << self.exponent.min(BASE_LEVEL - 2))
                    }
                    _ => self.work_out(level, branch.quarters)?,
                };
                self.store.levels[level as usize].branches[ids[nth] as usize].future = futures[nth];
                if level > BASE_LEVEL {
                    self.check()?;
                }
            }
        }
        Ok(futures)
    }

    fn work_out(&mut self, level: u32, [nw, ne, sw, se]: Quarters) -> Result<Id, Halt> {
        let below = level - 1;
        let squares = &mut self.store.levels[below as usize];
        let [a, b, c, d] = [nw, ne, sw, se].map(|id| squares.branches[id as usize].quarters);
        let [north, west, middle, east, south] = squares.branch_each([
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ]);
        let nine = [nw, north, ne, west, middle, east, sw, south, se];
        let n = self.futures(below, nine).inspect_err(|_| self.keep(below, &nine))?;
        let four = [
            [n[0], n[1], n[3], n[4]],
            [n[1], n[2], n[4], n[5]],
            [n[3], n[4], n[6], n[7]],
            [n[4], n[5], n[7], n[8]],
        ];

        // At full speed the four take the second half of the step. Otherwise it is already done.
        let quarters = if self.exponent >= level - 2 {
            let four = self.store.levels[below as usize].branch_each(four);
            self.futures(below, four).inspect_err(|_| {
                [&nine[..], &four].into_iter().for_each(|ids| self.keep(below, ids))
            })?
        } else {
            four.map(|quarters| self.middle_of(below, quarters))
        };
        Ok(self.store.levels[below as usize].branch(quarters))
    }

    fn middle_of(&mut self, level: u32, quarters: Quarters) -> Id {
        if level == BASE_LEVEL {
            return self.middle_leaf(quarters, 0);
        }
        let squares = &mut self.store.levels[level as usize - 1];
        squares.branch(std::array::from_fn(|nth| {
            squares.branches[quarters[nth] as usize].quarters[3 - nth]
        }))
    }

    fn middle_leaf(&mut self, quarters: Quarters, generations: usize) -> Id {
        let leaves = &mut self.store.leaves;
        let middle = &mut self.middle[..leaves.planes];
        self.kernel.advance_square(quarters.map(|id| leaves.get(id)), generations, middle);
        leaves.leaf(middle)
    }

    /// Counts a future as done. Only finished work counts, so every call gets some done.
    #[inline(always)]
    fn check(&mut self) -> Result<(), Halt> {
        self.until_check -= 1;
        if self.until_check > 0 {
            return Ok(());
        }
        self.until_check = FUTURES_BETWEEN_CHECKS;
        if self.store.bytes() > self.most_bytes {
            Err(Halt::OutOfMemory)
        } else if self.stop.is_raised() {
            Err(Halt::Stopped)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn keep(&mut self, level: u32, ids: &[Id]) {
        self.unfinished.extend(ids.iter().map(|&id| Node { level, id }));
    }
}
