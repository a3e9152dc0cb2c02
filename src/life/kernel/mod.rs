//! A kernel is a rule made fast. It advances a block of cells and knows nothing of where the block
//! came from, so every container can take every kernel.

mod lanes;
mod square;
mod totalistic;

use std::sync::Arc;

pub(crate) use lanes::InstructionSet;
pub(super) use lanes::prefetch_at;
pub(super) use square::words;

use super::rule::Rule;
use crate::pattern::tree::Block;

/// Columns of cells that a strip advances side by side.
pub(super) const LANES: usize = 8;

/// The cells at each side of a column that are only there as neighbours. What lies beyond them
/// is unknown, and that spreads inwards by one cell a generation, so this is also the most
/// generations in one pass.
pub(super) const HALO: usize = 8;

/// The cells across a column that come out right.
pub(super) const COLUMN: usize = 64 - 2 * HALO;

/// Below this many cell updates in a pass, waking other threads costs more than it saves.
pub(super) const WORTH_THREADS: u64 = 1 << 23;

/// One row of each column.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [u64; LANES]);

/// Unrelated columns of cells, small enough to stay in the first-level cache while they go
/// through several generations. A cell's state is spread over bit planes.
#[derive(Default)]
pub(super) struct Strip {
    rows: Vec<Row>,
    height: usize,
}

impl Strip {
    /// Makes room. The rows are left as they happen to be.
    pub(super) fn reshape(&mut self, planes: usize, height: usize) {
        self.rows.resize(planes * height, Row::default());
        self.height = height;
    }

    #[inline(always)]
    pub(super) fn plane(&mut self, plane: usize) -> &mut [Row] {
        &mut self.rows[plane * self.height..][..self.height]
    }
}

pub(super) trait Kernel: Send + Sync {
    /// The bits in a cell's state.
    fn planes(&self) -> usize {
        1
    }

    /// Takes the strip through up to [`HALO`] generations. Each one uses up the top and bottom
    /// rows, and moves the rest up by one.
    fn advance_strip(&self, strip: &mut Strip, generations: usize);

    /// Takes four leaves, a square of 32 cells, through up to [`HALO`] generations, and gives the
    /// leaf in the middle. Each leaf is a block for each bit plane.
    fn advance_square(&self, leaves: [&[Block]; 4], generations: usize, middle: &mut [Block]);
}

pub(super) fn for_rule(rule: &Rule, instructions: InstructionSet) -> Arc<dyn Kernel> {
    totalistic::kernel(rule, instructions)
}
