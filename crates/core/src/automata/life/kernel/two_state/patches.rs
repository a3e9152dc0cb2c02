//! Two-state cells in patches of 8 by 8, a word each. Every lane of a vector takes its own square.

use super::any_table::Functions;
use super::{Logic, Sums, TwoState};
use crate::automata::life::kernel::{Packing, Pass, PatchKernel, Squares};
use crate::base::lanes::{Job, Lanes};

pub(in crate::automata::life::kernel) const PACKING: Packing = Packing { level: 3, planes: 1 };
const SIDE: u32 = 8;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The next patches reach two cells into their neighbours, in the direction of the step.
pub(in crate::automata::life::kernel) fn shared_cells(is_staggered: bool) -> [u64; 2] {
    let first = [3 * FIRST_COLUMN, 0xffff];
    if is_staggered { first.map(u64::reverse_bits) } else { first }
}

impl<L: Logic> PatchKernel for TwoState<L> {
    fn packing(&self) -> Packing {
        PACKING
    }

    fn stagger(&self) -> usize {
        1
    }

    fn shared_cells(&self, is_staggered: bool) -> [u64; 2] {
        shared_cells(is_staggered)
    }

    fn advance_patches(&self, squares: &mut Squares, _: Pass, is_staggered: bool) {
        self.run(PatchesJob { logic: &self.logic, squares, is_staggered });
    }
}

/// The patch that begins `by` columns into `west`.
#[inline(always)]
fn across<V: Lanes>(west: V, east: V, by: u32) -> V {
    match by {
        0 => west,
        SIDE => east,
        _ => V::splat((0xff >> by) * FIRST_COLUMN)
            .select(west.shift_right(by), east.shift_left(SIDE - by)),
    }
}

/// The patch that begins `by` rows into `north`.
#[inline(always)]
fn down<V: Lanes>(north: V, south: V, by: u32) -> V {
    match by {
        0 => north,
        SIDE => south,
        _ => north.shift_right(SIDE * by) | south.shift_left(SIDE * (SIDE - by)),
    }
}

/// The next generation of the patch that begins `by` columns and rows into a square.
#[inline(always)]
fn next<V: Lanes>(
    (logic, functions): (&impl Logic, &mut Functions),
    [nw, ne, sw, se]: [V; 4],
    by: u32,
) -> V {
    #[inline(always)]
    fn row<V: Lanes>(north: [V; 3], south: [V; 3], by: u32) -> Sums<V> {
        let ([a, b, c], [d, e, f]) = (north, south);
        Sums::between(down(a, d, by), down(b, e, by), down(c, f, by))
    }
    let north = [across(nw, ne, by - 1), across(nw, ne, by), across(nw, ne, by + 1)];
    let south = [across(sw, se, by - 1), across(sw, se, by), across(sw, se, by + 1)];
    let rows = [row(north, south, by - 1), row(north, south, by), row(north, south, by + 1)];
    logic.next(rows, functions)
}

#[inline(always)]
fn load<V: Lanes>([nw, ne, sw, se]: &[Vec<u64>; 4], at: usize) -> [V; 4] {
    [V::load(&nw[at..]), V::load(&ne[at..]), V::load(&sw[at..]), V::load(&se[at..])]
}

struct PatchesJob<'a, L> {
    logic: &'a L,
    squares: &'a mut Squares,
    is_staggered: bool,
}

impl<L: Logic> Job for PatchesJob<'_, L> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Squares { quarters, results, count, functions } = self.squares;
        for at in (0..*count).step_by(V::WORDS) {
            let (logic, square) = ((self.logic, &mut *functions), load::<V>(quarters, at));
            let next = if self.is_staggered {
                next(logic, square, SIDE - 1)
            } else {
                next(logic, square, 1)
            };
            next.store(&mut results[at..]);
        }
    }
}

/// Advances squares of four leaves, each of which is one patch.
pub(super) struct SmallLeavesJob<'a, L> {
    pub(super) logic: &'a L,
    pub(super) squares: &'a mut Squares,
    pub(super) generations: usize,
}

/// The squares that begin at each of a square's quarters. What they take from beyond it is unknown.
#[inline(always)]
fn from_each_quarter<V: Lanes>([nw, ne, sw, se]: [V; 4]) -> [[V; 4]; 4] {
    [[nw, ne, sw, se], [ne, ne, se, se], [sw, se, sw, se], [se; 4]]
}

impl<L: Logic> Job for SmallLeavesJob<'_, L> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Squares { quarters, results, count, functions } = self.squares;
        let unused = SIDE / 2 - self.generations as u32;
        for at in (0..*count).step_by(V::WORDS) {
            // Each generation moves the cells by one, so the middle ends as the first quarter.
            let mut square = load::<V>(quarters, at);
            for (quarter, [nw, ne, sw, se]) in from_each_quarter(square).into_iter().enumerate() {
                square[quarter] = down(across(nw, ne, unused), across(sw, se, unused), unused);
            }
            for left in (0..self.generations).rev() {
                let before = from_each_quarter(square);
                for quarter in 0..if left == 0 { 1 } else { 4 } {
                    square[quarter] = next((self.logic, functions), before[quarter], 1);
                }
            }
            square[0].store(&mut results[at..]);
        }
    }
}
