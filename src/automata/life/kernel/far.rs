//! The kernel for Larger than Life, whose neighbourhoods outreach the halo of a strip. It takes a
//! window of cells a byte each. With running sums along the rows, a square neighbourhood costs the
//! same at any range, and a diamond or a circle costs in proportion to the range.

use super::planes_for;
use crate::automata::life::rule::Larger;
use crate::base::State;

pub(in crate::automata::life) struct FarKernel {
    last_state: State,
    /// For each row of the neighbourhood, how far it reaches to either side.
    half_widths: Vec<usize>,
    /// For each count of live cells, the cell's own included: whether a dead cell is born, and
    /// whether a live one survives.
    lives: Vec<[bool; 2]>,
}

/// Cells in rows, with a border as wide as the range around those that are to be advanced.
pub(in crate::automata::life) struct Window {
    pub(in crate::automata::life) width: usize,
    pub(in crate::automata::life) cells: Vec<State>,
}

impl FarKernel {
    pub(super) fn new(rule: &Larger) -> Self {
        let half_widths: Vec<_> = (0..=2 * rule.range)
            .map(|row| rule.half_width(row.abs_diff(rule.range)) as usize)
            .collect();
        let mut lives = vec![[false; 2]; half_widths.len().pow(2) + 2];
        for alive in [0, 1] {
            // In order, so that spans that overlap are not filled in again and again.
            let mut spans: Vec<_> = rule
                .lives_at(alive == 1)
                .map(|span| (*span.start() as usize, *span.end() as usize + 1))
                .collect();
            spans.sort_unstable();
            spans.into_iter().fold(0, |filled, (start, end)| {
                (start.max(filled)..end).for_each(|count| lives[count + alive][alive] = true);
                end.max(filled)
            });
        }
        Self { last_state: rule.last_state, half_widths, lives }
    }

    pub(in crate::automata::life) fn planes(&self) -> usize {
        planes_for(self.last_state)
    }

    pub(in crate::automata::life) fn range(&self) -> usize {
        self.half_widths.len() / 2
    }

    /// A side for the part of a window inside its border, at which the border costs little.
    pub(in crate::automata::life) fn good_side(&self) -> usize {
        (2 * self.range()).max(192)
    }

    /// The next generation of the cells inside the border.
    pub(in crate::automata::life) fn advance(&self, window: &Window) -> Vec<State> {
        let range = self.range();
        let rows: Vec<_> = window.cells.chunks_exact(window.width).collect();
        let sums: Vec<_> = rows.iter().map(|row| running_sums(row)).collect();
        let width = window.width - 2 * range;
        let is_square = self.half_widths.iter().all(|&half| half == range);
        let mut counts = vec![0_u32; width];
        let add_row = |counts: &mut [u32], y: usize, half: usize, sign: u32| {
            if let Some(sums) = &sums[y] {
                for ((count, right), left) in
                    counts.iter_mut().zip(&sums[range + half + 1..]).zip(&sums[range - half..])
                {
                    *count =
                        count.wrapping_add(u32::from(right.wrapping_sub(*left)).wrapping_mul(sign));
                }
            }
        };
        let mut next = Vec::with_capacity(width * (rows.len() - 2 * range));
        for top in 0..rows.len() - 2 * range {
            if is_square && top > 0 {
                add_row(&mut counts, top - 1, range, u32::MAX);
                add_row(&mut counts, top + 2 * range, range, 1);
            } else {
                counts.fill(0);
                self.half_widths
                    .iter()
                    .enumerate()
                    .for_each(|(dy, &half)| add_row(&mut counts, top + dy, half, 1));
            }
            next.extend(counts.iter().zip(&rows[top + range][range..]).map(|(&count, &state)| {
                match state {
                    0 | 1 if self.lives[count as usize][usize::from(state)] => 1,
                    _ if state == 0 || state == self.last_state => 0,
                    _ => state + 1,
                }
            }));
        }
        next
    }
}

/// The live cells before each place in a row, or `None` if it has none. Only differences of at
/// most 1001 are taken, so the sums may wrap around.
fn running_sums(row: &[State]) -> Option<Vec<u16>> {
    row.contains(&1).then(|| {
        let mut sum = 0_u16;
        let after_each = row.iter().map(|&state| {
            sum = sum.wrapping_add(u16::from(state == 1));
            sum
        });
        std::iter::once(0).chain(after_each).collect()
    })
}
