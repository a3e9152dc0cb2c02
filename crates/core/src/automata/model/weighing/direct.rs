//! Weighted sums that take one weight after the other.

use super::{BAND, Plane, Weights};
use crate::base::lanes::InstructionSet;

/// So many sums are kept in the processor's registers while all weights go by.
const LANES: usize = 64;

/// `padded` is room for a copy of the values with a margin all round.
pub(super) fn sum(
    plane: Plane,
    weights: &Weights,
    values: &[f32],
    padded: &mut Vec<f32>,
    out: &mut [f32],
) {
    let (Plane { width, height, wraps }, [across, down]) = (plane, weights.reaches());
    let pitch = width.next_multiple_of(LANES) + 2 * across;
    let source = |at: usize, margin: usize, side: usize| {
        let at = at as isize - margin as isize;
        (wraps || (0..side as isize).contains(&at)).then(|| at.rem_euclid(side as isize) as usize)
    };
    padded.resize(pitch * (height + 2 * down), 0.0);
    plane.for_each_chunk(padded, pitch, |y, out| {
        let Some(y) = source(y, down, height) else { return out.fill(0.0) };
        let row = &values[y * width..][..width];
        out[across..][..width].copy_from_slice(row);
        for x in (0..across).chain(across + width..2 * across + width) {
            out[x] = source(x, across, width).map_or(0.0, |x| row[x]);
        }
    });
    let start =
        |(x, y): (i32, i32)| (y + down as i32) as usize * pitch + (x + across as i32) as usize;
    let weights: Vec<_> =
        weights.0.iter().map(|&(offset, weight)| (start(offset), weight)).collect();
    plane.for_each_chunk(out, BAND * width, |band, rows| {
        for (y, row) in (band * BAND..).zip(rows.chunks_mut(width)) {
            let values = &padded[y * pitch..];
            InstructionSet::fastest().run_plain(
                #[inline(always)]
                || sum_a_row(&weights, values, row),
            );
        }
    });
}

#[inline(always)]
fn sum_a_row(weights: &[(usize, f32)], values: &[f32], row: &mut [f32]) {
    for (nth, out) in row.chunks_mut(LANES).enumerate() {
        let mut sums = [0.0; LANES];
        for &(start, weight) in weights {
            let values = &values[start + nth * LANES..][..LANES];
            for lane in 0..LANES {
                sums[lane] += weight * values[lane];
            }
        }
        out.copy_from_slice(&sums[..out.len()]);
    }
}
