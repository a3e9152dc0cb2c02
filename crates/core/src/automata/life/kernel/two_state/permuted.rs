//! The logic for any two-state rule, on a processor that can look bytes up in a table of 64. That
//! table is just the rule's 512 bits. One lookup serves the same cell of every byte.

use super::any_table::Functions;
use super::{Logic, Sums};
use crate::automata::life::rule::Transitions;
use crate::base::lanes::{ByteTable, Lanes};

/// The index is the three cells above and the three in the middle. The three below pick a bit.
pub(super) struct Permuted(ByteTable);

/// For each of a byte's first four places, maps the three cells from there to the bit they pick.
const BIT_OF_THREE: [ByteTable; 4] = {
    let (mut tables, mut nth) = ([ByteTable([0; 64]); 4], 0);
    while nth < 4 * 64 {
        tables[nth / 64].0[nth % 64] = 1 << ((nth % 64) >> (nth / 64) & 7);
        nth += 1;
    }
    tables
};

impl Permuted {
    pub(super) const COST: usize = 5;

    pub(super) fn new(transitions: &Transitions) -> Self {
        // A word has the north-west cell lowest, and a square has it highest.
        let next = |cells: usize| transitions.next(cells.reverse_bits() >> (usize::BITS - 9));
        Self(ByteTable(std::array::from_fn(|upper| {
            (0..8).map(|below| u8::from(next(upper | below << 6)) << below).sum()
        })))
    }

    /// Adds one cell of each byte to `next`. Its north-west neighbour is first shifted to `place`.
    #[inline(always)]
    fn with_cell<V: Lanes>(&self, next: V, rows: [Sums<V>; 3], cell: i32, place: i32) -> V {
        let ([above, here, below], by) = (rows, place + 1 - cell);
        let is_above = V::splat(0x0707_0707_0707_0707 << place);
        let six = is_above.select(moved(above.cells, by), moved(here.cells, by + 3));
        let bit = moved(below.cells, by).look_up(&BIT_OF_THREE[place as usize]);
        next.mark_shared(moved(six, -place).look_up(&self.0), bit, 1 << cell)
    }
}

/// Shifts the cells east, or west if `by` is negative.
#[inline(always)]
fn moved<V: Lanes>(cells: V, by: i32) -> V {
    if by < 0 { cells.shift_right(by.unsigned_abs()) } else { cells.shift_left(by as u32) }
}

impl Logic for Permuted {
    const IS_SHORT: bool = false;
    const PERMUTES: bool = true;

    #[inline(always)]
    fn next<V: Lanes>(&self, rows: [Sums<V>; 3], _: &mut Functions) -> V {
        // Cells share their shifts where they can, and no shift pushes a wanted cell out of its
        // word. The compiler would not unroll a loop over them.
        let next = self.with_cell(V::splat(0), rows, 0, 0);
        let next = self.with_cell(next, rows, 1, 1);
        let next = self.with_cell(next, rows, 2, 2);
        let next = self.with_cell(next, rows, 3, 0);
        let next = self.with_cell(next, rows, 4, 0);
        let next = self.with_cell(next, rows, 5, 1);
        let next = self.with_cell(next, rows, 6, 2);
        self.with_cell(next, rows, 7, 3)
    }
}
