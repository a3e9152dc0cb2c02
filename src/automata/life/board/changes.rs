//! Where a board differs from what it was a pass ago. Only the cells near there can change in the next.

use super::Grid;
use super::grid::{COLUMN_BYTES, word_at};
use crate::automata::life::kernel::{COLUMN, HALO, OWN_CELLS, within_a_halo};

/// For each block of rows as high as a halo, the margin's included, the columns that have changed.
#[derive(Default)]
pub(super) struct Changes {
    bytes: Vec<u8>,
    line_bytes: usize,
    /// Of the board, in blocks of a column.
    pub(super) share_awake: f64,
}

impl Changes {
    /// Both have their margins filled for a pass of `generations`.
    pub(super) fn find(&mut self, grid: &Grid, before: &[u8], generations: usize) {
        let (height, reach) = (i64::from(grid.size.height), generations as i64);
        self.line_bytes = grid.line_bytes + 8;
        self.bytes.clear();
        self.bytes.resize(((height as usize).div_ceil(HALO) + 2) * self.line_bytes, 0);
        for (top, changed) in
            (-(HALO as i64)..).step_by(HALO).zip(self.bytes.chunks_exact_mut(self.line_bytes))
        {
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
        }
        self.share_awake = self.count_awake((grid.size.width as usize).div_ceil(COLUMN));
    }

    /// The cells across a column that are awake, in a block of the board's rows.
    #[inline]
    pub(super) fn awake(&self, column: usize, block: usize) -> u64 {
        let of =
            |block: usize| word_at(&self.bytes[block * self.line_bytes + column * COLUMN_BYTES..]);
        within_a_halo(of(block) | of(block + 1) | of(block + 2)) & OWN_CELLS
    }

    /// Whether any are, in each block of a column.
    fn awake_blocks(&self, column: usize) -> impl Iterator<Item = bool> {
        let changed = self
            .bytes
            .chunks_exact(self.line_bytes)
            .map(move |it| word_at(&it[column * COLUMN_BYTES..]));
        let last_three = |three: &mut u8, changed| {
            *three = *three << 1 & 7 | u8::from(changed != 0);
            Some(*three != 0)
        };
        changed.scan(0, last_three).skip(2)
    }

    fn count_awake(&self, columns: usize) -> f64 {
        let awake =
            (0..columns).flat_map(|column| self.awake_blocks(column)).filter(|&it| it).count();
        awake as f64 / (columns * (self.bytes.len() / self.line_bytes - 2)) as f64
    }
}
