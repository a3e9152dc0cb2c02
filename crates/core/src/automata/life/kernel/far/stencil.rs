//! Weighted counts over a wide neighbourhood. Running sums along rows, columns or diagonals leave
//! only the places where the weights change, so a square or a diamond costs the same at any range.

use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::{CHUNK, Window};
use crate::automata::life::kernel::bytes::{LOWEST_BITS, gather};
use crate::base::State;

/// Rows down and columns to the right.
type Offset = (i32, i32);

/// The step from each cell to the next in a running sum. Every other cell makes a checkerboard.
const STEPS: [Offset; 5] = [(0, 1), (0, 2), (1, 0), (1, 1), (1, -1)];
const MOST_SUMS: usize = 4;
/// Each running sum moves some taps out by a step.
const PADDING: usize = 2 * MOST_SUMS;

/// The type of the sums. They may wrap around, since a count comes out right if it fits.
pub(super) trait Count:
    PrimInt + WrappingAdd + WrappingSub + WrappingMul + From<u8> + AsPrimitive<usize>
{
    fn wrapped(value: i32) -> Self;
}

impl Count for u16 {
    #[inline(always)]
    fn wrapped(value: i32) -> Self {
        value as Self
    }
}

impl Count for u32 {
    #[inline(always)]
    fn wrapped(value: i32) -> Self {
        value as Self
    }
}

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
    pub(super) fn sums<T: Count>(&self, window: &Window, weights: Option<&[i32; 256]>) -> Sums<T> {
        let width = (window.width + 2 * PADDING).next_multiple_of(16);
        let height = window.height + MOST_SUMS;
        let mut sums = vec![T::zero(); width * height + CHUNK];
        let is_quick = weights.is_none() && self.steps.first() == Some(&0);
        let rows = sums.chunks_exact_mut(width).skip(MOST_SUMS);
        for (y, sums) in rows.take(window.height).enumerate() {
            let (sums, cells) = (&mut sums[PADDING..], &window.cells[y * window.width..]);
            let pairs = sums.iter_mut().zip(&cells[..window.width]);
            match weights {
                _ if is_quick => count_along(cells, window.width, sums),
                None => pairs.for_each(|(sum, &state)| *sum = u8::from(state == 1).into()),
                Some(weights) => {
                    pairs.for_each(|(sum, &state)| *sum = T::wrapped(weights[usize::from(state)]))
                }
            }
        }
        // What a sum takes in at the padding's edge cancels out, so rows may run into each other.
        for &step in &self.steps[usize::from(is_quick)..] {
            let back = (STEPS[step].0 * width as i32 + STEPS[step].1) as usize;
            add_along(&mut sums, back);
        }
        let place =
            |(y, x): Offset| ((y + MOST_SUMS as i32) * width as i32 + x + PADDING as i32) as usize;
        let taps =
            self.taps.iter().map(|&(offset, times)| (place(offset), T::wrapped(times))).collect();
        Sums { sums, width, taps }
    }
}

/// Adds to each sum the one that lies `back` before it.
#[inline(always)]
fn add_along<T: Count>(sums: &mut [T], back: usize) {
    const WIDE: usize = 16;
    let mut done = back;
    while back >= WIDE && done + back <= sums.len() {
        let (before, after) = sums[done - back..].split_at_mut(back);
        for (sums, before) in
            after.as_chunks_mut::<WIDE>().0.iter_mut().zip(before.as_chunks::<WIDE>().0)
        {
            *sums = std::array::from_fn(|nth| sums[nth].wrapping_add(&before[nth]));
        }
        done += back / WIDE * WIDE;
    }
    (done..sums.len()).for_each(|nth| sums[nth] = sums[nth].wrapping_add(&sums[nth - back]));
}

/// Fills `sums`, which are 0, with a running count of the cells in state 1. It reads on past
/// `width`, to the end of a word, which does no harm since no count takes those cells in.
#[inline(always)]
fn count_along<T: Count>(cells: &[State], width: usize, sums: &mut [T]) {
    /// For each eight cells as bits, how many are alive up to each of them.
    static COUNTS: [[u8; 8]; 256] = {
        let (mut counts, mut nth) = ([[0; 8]; 256], 0);
        while nth < 8 * 256 {
            counts[nth / 8][nth % 8] = ((nth / 8) & ((2 << (nth % 8)) - 1)).count_ones() as u8;
            nth += 1;
        }
        counts
    };
    let (eights, mut total) = (cells[..width.next_multiple_of(8)].as_chunks::<8>().0, T::zero());
    if eights.iter().fold(0, |any, &it| any | u64::from_le_bytes(it)) == 0 {
        return;
    }
    for (sums, &eight) in sums.as_chunks_mut::<8>().0.iter_mut().zip(eights) {
        // A byte that is zero, and no other, gets its highest bit.
        let (others, low_bits) = (u64::from_le_bytes(eight) ^ LOWEST_BITS, 0x7f * LOWEST_BITS);
        let alive = gather(!(((others & low_bits) + low_bits) | others) >> 7);
        for (sum, &count) in sums.iter_mut().zip(&COUNTS[usize::from(alive)]) {
            *sum = total.wrapping_add(&count.into());
        }
        total = total.wrapping_add(&(alive.count_ones() as u8).into());
    }
    sums[8 * eights.len()..].fill(total);
}

pub(super) struct Sums<T> {
    sums: Vec<T>,
    width: usize,
    taps: Vec<(usize, T)>,
}

impl<T: Count> Sums<T> {
    /// The counts of a chunk of cells, whose place is counted from the first inside the border.
    #[inline(always)]
    pub(super) fn count(&self, x: usize, y: usize) -> [T; CHUNK] {
        let (sums, mut totals) = (&self.sums[y * self.width + x..], [T::zero(); CHUNK]);
        for (at, times) in &self.taps {
            for (total, sum) in totals.iter_mut().zip(&sums[*at..at + CHUNK]) {
                *total = total.wrapping_add(&sum.wrapping_mul(times));
            }
        }
        totals
    }
}
