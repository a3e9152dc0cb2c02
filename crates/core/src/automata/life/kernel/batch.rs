//! The squares that a container hands to a kernel in one go.

use super::LANES;
use super::two_state::Functions;

/// Unrelated squares, each of four leaves or of four patches, and what each of them gives.
#[derive(Default)]
pub(in crate::automata::life) struct Squares {
    /// The words of all north-west quarters, and those of the north-east, south-west and
    /// south-east.
    pub(in crate::automata::life) quarters: [Vec<u64>; 4],
    pub(in crate::automata::life) results: Vec<u64>,
    pub(super) count: usize,
    /// Room for two-state logic. To clear it each time would take a tenth of a small batch.
    pub(super) functions: Functions,
}

impl Squares {
    /// Makes room for `count` squares with `words` in a quarter, without clearing it.
    #[inline]
    pub(in crate::automata::life) fn reshape(&mut self, count: usize, words: usize) {
        // The last vector may overshoot.
        let length = count * words + LANES;
        if self.results.len() < length {
            self.quarters.iter_mut().chain([&mut self.results]).for_each(|it| it.resize(length, 0));
        }
        self.count = count;
    }

    /// Visits each square of leaves of 16 by 16 cells, with the room for its result.
    #[inline(always)]
    pub(super) fn for_each_of_leaves(
        &mut self,
        planes: usize,
        mut visit: impl FnMut([&[Plane]; 4], &mut [Plane]),
    ) {
        let [nw, ne, sw, se] = self.quarters.each_ref().map(|words| words.as_chunks().0);
        let results = self.results.as_chunks_mut().0;
        for nth in 0..self.count {
            let own = nth * planes..(nth + 1) * planes;
            let leaves = [&nw[own.clone()], &ne[own.clone()], &sw[own.clone()], &se[own.clone()]];
            visit(leaves, &mut results[own]);
        }
    }
}

/// One bit plane of a leaf of 16 by 16 cells, with four rows in each word.
pub(super) type Plane = [u64; 4];
