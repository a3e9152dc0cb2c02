//! The block of cells that a container hands to a kernel.

use std::ops::Range;

/// Columns of cells that a strip advances side by side.
pub(in crate::automata::life) const LANES: usize = 8;

/// The cells at each side of a column that are only there as neighbours. What lies beyond them
/// is unknown, and that spreads inwards by one cell a generation, so this is also the most
/// generations in one pass.
pub(in crate::automata::life) const HALO: usize = 8;

/// The cells across a column that come out right, and their bits.
pub(in crate::automata::life) const COLUMN: usize = 64 - 2 * HALO;
pub(in crate::automata::life) const OWN_CELLS: u64 = ((1 << COLUMN) - 1) << HALO;

/// One row of each column.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(in crate::automata::life) struct Row(pub(in crate::automata::life) [u64; LANES]);

impl AsMut<[u64]> for Row {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

/// A row of a folded grid in each lane, word by word.
pub(in crate::automata::life) type Line = Box<[Row]>;

/// The part of a column that a kernel has to read. The rest is unknown, as beyond the halo.
#[derive(Clone, Copy, Default)]
pub(in crate::automata::life) struct UsedArea {
    /// The cells across the column, one bit each.
    pub(in crate::automata::life) across: u64,
    /// The number of rows, counted from the top.
    pub(in crate::automata::life) rows: usize,
}

/// Unrelated columns of cells, small enough to stay in the first-level cache while they go
/// through several generations. A cell's state is spread over bit planes.
#[derive(Default)]
pub(in crate::automata::life) struct Strip {
    pub(super) rows: Vec<Row>,
    pub(super) height: usize,
    pub(in crate::automata::life) used: [UsedArea; LANES],
    /// Working strips for a kernel that is built on others.
    pub(super) layers: Vec<Strip>,
}

impl Strip {
    /// Makes room for `planes` planes of `height` rows, without clearing them.
    #[inline]
    pub(in crate::automata::life) fn reshape(&mut self, planes: usize, height: usize) {
        if self.rows.len() < planes * height {
            self.rows.resize(planes * height, Row::default());
        }
        self.height = height;
    }

    #[inline(always)]
    pub(in crate::automata::life) fn plane(&mut self, plane: usize) -> &mut [Row] {
        &mut self.rows[plane * self.height..][..self.height]
    }
}

/// The range from the lowest set bit to the highest. The word must not be 0.
#[inline(always)]
pub(in crate::automata::life) fn bit_range(word: u64) -> Range<u32> {
    word.trailing_zeros()..u64::BITS - word.leading_zeros()
}

/// The cells across that are within a halo of these.
#[inline(always)]
pub(in crate::automata::life) fn within_a_halo(cells: u64) -> u64 {
    [1, 2, 5].into_iter().fold(cells, |cells, by| cells | cells << by | cells >> by)
}
