//! Weighted counts over a wide neighbourhood. Running sums along rows, columns or diagonals leave
//! only the places where the weights change, so a square or a diamond costs the same at any range.

use super::Window;
use crate::automata::life::kernel::bytes::LOWEST_BITS;
use crate::base::State;

/// Rows down and columns to the right.
type Offset = (i32, i32);

/// The step from each cell to the next in a running sum. Every other cell makes a checkerboard.
const STEPS: [Offset; 5] = [(0, 1), (0, 2), (1, 0), (1, 1), (1, -1)];
const MOST_SUMS: usize = 4;
/// Each running sum moves some taps out by a step.
const PADDING: usize = 2 * MOST_SUMS;
/// How many counts are added up at once, in registers.
const CHUNK: usize = 32;

#[derive(Clone)]
pub(super) struct Stencil {
    /// Which of the [`STEPS`] are summed along, in order.
    steps: Vec<usize>,
    /// Each running sum that a count reads, and its weight, in reading order from the corner.
    taps: Vec<(Offset, i32)>,
}

impl Stencil {
    /// Finds the cheapest stencil for a square of weights.
    pub(super) fn new(side: i32, weight: impl Fn(i32, i32) -> i32) -> Self {
        let places = (0..side).flat_map(|y| (0..side).map(move |x| (y, x)));
        let taps = places.map(|(y, x)| ((y, x), weight(x, y))).filter(|tap| tap.1 != 0).collect();
        let mut best = Self { steps: Vec::new(), taps };
        let mut candidates = vec![best.clone()];
        for _ in 0..MOST_SUMS {
            let longer = candidates.iter().flat_map(|it| {
                (it.steps.last().copied().unwrap_or(0)..STEPS.len()).map(|step| it.summed(step))
            });
            candidates = longer.collect();
            best = candidates
                .iter()
                .fold(&best, |a, b| if b.cost() < a.cost() { b } else { a })
                .clone();
            candidates.retain(|it| it.cost() <= 2 * best.cost());
        }
        best
    }

    fn cost(&self) -> usize {
        self.taps.len() + self.steps.iter().map(|&step| [4, 12, 3, 3, 3][step]).sum::<usize>()
    }

    /// Adds a running sum along `step`. A cell is then its sum less the sum one step before it.
    fn summed(&self, step: usize) -> Self {
        let (down, right) = STEPS[step];
        let before = self.taps.iter().map(|&((y, x), times)| ((y - down, x - right), -times));
        let mut taps: Vec<_> = self.taps.iter().copied().chain(before).collect();
        taps.sort_by_key(|tap| tap.0);
        let alike = taps.chunk_by(|a, b| a.0 == b.0);
        let taps =
            alike.map(|it| (it[0].0, it.iter().map(|tap| tap.1).sum())).filter(|tap| tap.1 != 0);
        Self { steps: [&self.steps[..], &[step]].concat(), taps: taps.collect() }
    }

    /// `weights` is what each state adds to a count. With `None`, state 1 adds 1 and the others 0.
    #[inline(always)]
    pub(super) fn sums(&self, window: &Window, weights: Option<&[i32; 256]>) -> Sums {
        let width = (window.width + 2 * PADDING).next_multiple_of(16);
        let height = window.cells.len() / window.width + MOST_SUMS;
        let mut sums = vec![0; width * height + CHUNK];
        let is_quick = weights.is_none() && self.steps.first() == Some(&0);
        let rows = sums.chunks_exact_mut(width).skip(MOST_SUMS);
        for (sums, cells) in rows.zip(window.cells.chunks_exact(window.width)) {
            let pairs = sums[PADDING..].iter_mut().zip(cells);
            match weights {
                _ if is_quick => count_along(cells, &mut sums[PADDING..]),
                None => pairs.for_each(|(sum, &state)| *sum = i32::from(state == 1)),
                Some(weights) => pairs.for_each(|(sum, &state)| *sum = weights[usize::from(state)]),
            }
        }
        // What a sum takes in at the padding's edge cancels out, so rows may run into each other.
        for &step in &self.steps[usize::from(is_quick)..] {
            let back = (STEPS[step].0 * width as i32 + STEPS[step].1) as usize;
            let mut pieces = sums.chunks_mut(back);
            let mut before = pieces.next().unwrap_or_default();
            for piece in pieces {
                for (sum, before) in piece.iter_mut().zip(&*before) {
                    *sum = sum.wrapping_add(*before);
                }
                before = piece;
            }
        }
        let place =
            |(y, x): Offset| ((y + MOST_SUMS as i32) * width as i32 + x + PADDING as i32) as usize;
        let taps = self.taps.iter().map(|&(offset, times)| (place(offset), times)).collect();
        Sums { sums, width, taps }
    }
}

/// Fills `sums` with a running count of the cells in state 1. Its length is a multiple of 8.
#[inline(always)]
fn count_along(cells: &[State], sums: &mut [i32]) {
    let ((eights, rest), mut total) = (cells.as_chunks::<8>(), 0);
    let rest = rest.iter().rev().fold(0, |word, &state| word << 8 | u64::from(state));
    for (nth, sums) in sums.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let states = match eights.get(nth) {
            Some(&eight) => u64::from_le_bytes(eight),
            None => rest * u64::from(nth == eights.len()),
        };
        // A byte that is zero, and no other, gets its highest bit.
        let (others, low_bits) = (states ^ LOWEST_BITS, 0x7f * LOWEST_BITS);
        let alive = !(((others & low_bits) + low_bits) | others) >> 7 & LOWEST_BITS;
        let counts = alive.wrapping_mul(LOWEST_BITS);
        for (sum, count) in sums.iter_mut().zip(counts.to_le_bytes()) {
            *sum = total + i32::from(count);
        }
        total += (counts >> 56) as i32;
    }
}

pub(super) struct Sums {
    sums: Vec<i32>,
    width: usize,
    taps: Vec<(usize, i32)>,
}

impl Sums {
    pub(super) fn row_of(width: usize) -> Vec<i32> {
        vec![0; width.next_multiple_of(CHUNK)]
    }

    /// Makes the counts of a row of the cells inside the border.
    #[inline(always)]
    pub(super) fn count(&self, y: usize, counts: &mut [i32]) {
        for (nth, counts) in counts.as_chunks_mut::<CHUNK>().0.iter_mut().enumerate() {
            let (sums, mut totals) = (&self.sums[y * self.width + nth * CHUNK..], [0_i32; CHUNK]);
            for &(at, times) in &self.taps {
                for (total, sum) in totals.iter_mut().zip(&sums[at..at + CHUNK]) {
                    *total = total.wrapping_add(sum.wrapping_mul(times));
                }
            }
            *counts = totals;
        }
    }
}
