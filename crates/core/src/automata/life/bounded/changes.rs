//! Where a grid differs from what it was a pass ago. Only cells near there can change next.

use std::ops::Range;

use super::Grid;
use super::grid::{COLUMN_BYTES, word_at};
use crate::automata::life::kernel::{COLUMN, HALO, OWN_CELLS, within_a_halo};

/// For each block of rows as high as a halo, the margin's included, the columns that have changed.
#[derive(Default)]
pub(super) struct Changes {
    bytes: Vec<u8>,
    line_bytes: usize,
    /// For each column, the blocks of the grid's rows that are at or beside a change, in order.
    near_changes: Vec<Vec<u32>>,
    /// The share of all the columns' blocks that are at or beside a change.
    pub(super) share_awake: f64,
}

impl Changes {
    /// `grid` and `before` must both have their margins filled for a pass of `generations`.
    pub(super) fn find(&mut self, grid: &Grid, before: &[u8], generations: usize) {
        let (height, reach) = (i64::from(grid.size.height), generations as i64);
        self.line_bytes = grid.line_bytes + 8;
        self.bytes.clear();
        let (columns, blocks) =
            ((grid.size.width as usize).div_ceil(COLUMN), grid.size.height.div_ceil(HALO as u32));
        self.bytes.resize((blocks as usize + 2) * self.line_bytes, 0);
        self.near_changes.resize(columns, Vec::new());
        self.near_changes.iter_mut().for_each(Vec::clear);
        for (nth, changed) in (0_u32..).zip(self.bytes.chunks_exact_mut(self.line_bytes)) {
            let top = (i64::from(nth) - 1) * HALO as i64;
            let [from, to] =
                [top, top + HALO as i64].map(|y| grid.line(y.clamp(-reach, height + reach), 0));
            let (now, before) = (&grid.bytes[from..to], &before[from..to]);
            if now == before {
                continue;
            }
            for (now, before) in
                now.chunks_exact(grid.line_bytes).zip(before.chunks_exact(grid.line_bytes))
            {
                for (changed, (now, before)) in changed.iter_mut().zip(now.iter().zip(before)) {
                    *changed |= now ^ before;
                }
            }
            for (column, near) in self.near_changes.iter_mut().enumerate() {
                if word_at(&changed[column * COLUMN_BYTES..]) != 0 {
                    let first = nth.saturating_sub(2).max(near.last().map_or(0, |last| last + 1));
                    near.extend(first..blocks.min(nth + 1));
                }
            }
        }
        let awake: usize = self.near_changes.iter().map(Vec::len).sum();
        self.share_awake = awake as f64 / (columns * blocks as usize) as f64;
    }

    /// Lists each block within `rows` that may be awake: its first row, and its awake cells across.
    #[inline]
    pub(super) fn awake(
        &self,
        column: usize,
        rows: Range<usize>,
    ) -> impl Iterator<Item = (usize, u64)> {
        let of = move |block: usize| {
            word_at(&self.bytes[block * self.line_bytes + column * COLUMN_BYTES..])
        };
        let near = &self.near_changes[column];
        let [first, end] = [rows.start, rows.end]
            .map(|y| near.partition_point(|&block| block as usize * HALO < y));
        near[first..end].iter().map(|&block| block as usize).map(move |block| {
            (block * HALO, within_a_halo(of(block) | of(block + 1) | of(block + 2)) & OWN_CELLS)
        })
    }
}
