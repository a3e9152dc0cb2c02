//! Weighted sums by Fourier transforms, whose work does not grow with the kernel.
//!
//! The rows are transformed first, four at a time. Four columns at a time are then transformed,
//! multiplied by the kernel's and transformed back while they are in the cache, and last the rows are.

use std::array::from_fn;
use std::sync::Arc;

use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};
use rustfft::num_complex::Complex;
use rustfft::{Fft, FftPlannerScalar};

use super::four::Four;
use super::{Plane, Weights};

/// One place in four rows, or in four columns.
type Value = Complex<Four>;
/// One group of four rows after another, or one group of four columns after another.
pub(super) type Spectrum = Vec<Value>;

/// The groups that a thread takes at a time.
const GROUPS: usize = 8;

pub(super) struct Transform {
    plane: Plane,
    /// The sides of what is transformed. Between walls it has a margin, so that nothing wraps.
    width: usize,
    height: usize,
    /// The lengths of a row's transform and of a column's, rounded up to whole fours.
    row_pitch: usize,
    column_pitch: usize,
    row: Arc<dyn RealToComplex<Four>>,
    row_back: Arc<dyn ComplexToReal<Four>>,
    column: Arc<dyn Fft<Four>>,
    column_back: Arc<dyn Fft<Four>>,
}

/// The next even length that has no prime factor above 5, since those are quick to transform.
fn smooth_length(least: usize) -> usize {
    let without = |mut length: usize, factor: usize| {
        while length.is_multiple_of(factor) {
            length /= factor;
        }
        length
    };
    let is_smooth = |&length: &usize| [2, 3, 5].into_iter().fold(length, without) == 1;
    (least.next_multiple_of(2)..).step_by(2).find(is_smooth).unwrap_or(least)
}

/// Makes the nth group of four columns out of groups of rows, or the other way round.
fn turn_over(groups: &[Value], pitch: usize, nth: usize, out: &mut [Value]) {
    for (group, out) in groups.chunks_exact(pitch).zip(out.as_chunks_mut::<4>().0) {
        let square = &group[4 * nth..][..4];
        let re = Four::transposed(from_fn(|nth| square[nth].re));
        let im = Four::transposed(from_fn(|nth| square[nth].im));
        *out = from_fn(|nth| Complex::new(re[nth], im[nth]));
    }
}

impl Transform {
    pub(super) fn new(plane: Plane, reach: usize) -> Self {
        let [width, height] = [plane.width, plane.height]
            .map(|it| if plane.wraps { it } else { smooth_length(it + reach) });
        let (mut real, mut complex) = (RealFftPlanner::new(), FftPlannerScalar::new());
        Self {
            plane,
            width,
            height,
            row_pitch: (width / 2 + 1).next_multiple_of(4),
            column_pitch: height.next_multiple_of(4),
            row: real.plan_fft_forward(width),
            row_back: real.plan_fft_inverse(width),
            column: complex.plan_fft_forward(height),
            column_back: complex.plan_fft_inverse(height),
        }
    }

    /// Transforms each row of a board's values.
    pub(super) fn of_rows(&self, values: &[f32], out: &mut Spectrum) {
        self.of_rows_of(self.plane.width, values, out);
    }

    fn of_rows_of(&self, width: usize, values: &[f32], out: &mut Spectrum) {
        out.resize(self.row_pitch * self.column_pitch / 4, Value::default());
        self.plane.for_each_chunk(out, GROUPS * self.row_pitch, |band, groups| {
            let mut input = vec![Four::default(); self.width.next_multiple_of(4)];
            let mut scratch = self.row.make_scratch_vec();
            let fours = values.chunks(4 * width).skip(band * GROUPS);
            for (rows, out) in fours.zip(groups.chunks_mut(self.row_pitch)) {
                let mut rows = rows.chunks(width);
                let rows: [_; 4] = from_fn(|_| rows.next().unwrap_or_default());
                for (nth, square) in input.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                    let part = |row: &[f32]| Four::of(row.get(4 * nth..).unwrap_or_default());
                    *square = Four::transposed(from_fn(|row| part(rows[row])));
                }
                // It fails only for buffers of the wrong length.
                let (input, out) = (&mut input[..self.width], &mut out[..self.width / 2 + 1]);
                let _ = self.row.process_with_scratch(input, out, &mut scratch);
            }
        });
    }

    /// The transform of a kernel, column by column, and scaled so that the way back needs no scaling.
    pub(super) fn of_weights(&self, weights: &Weights) -> Spectrum {
        let (mut image, mut rows) = (vec![0.0; self.width * self.height], Spectrum::new());
        let scale = (image.len() as f32).recip();
        for &((x, y), weight) in &weights.0 {
            let [x, y] = [(x, self.width), (y, self.height)]
                .map(|(by, side)| (-by).rem_euclid(side as i32) as usize);
            image[y * self.width + x] += weight * scale;
        }
        self.of_rows_of(self.width, &image, &mut rows);
        let mut columns = vec![Value::default(); rows.len()];
        self.plane.for_each_chunk(&mut columns, self.column_pitch, |nth, columns| {
            turn_over(&rows, self.row_pitch, nth, columns);
            self.column.process(&mut columns[..self.height]);
        });
        columns
    }

    /// Takes the transforms of the rows and of a kernel. `columns` is room for the work between.
    pub(super) fn sum(
        &self,
        rows: &[Value],
        kernel: &[Value],
        columns: &mut Spectrum,
        out: &mut [f32],
    ) {
        let pitch = self.column_pitch;
        columns.resize(rows.len(), Value::default());
        self.plane.for_each_chunk(columns, GROUPS * pitch, |band, groups| {
            let [there, back] = [&self.column, &self.column_back];
            let length = there.get_outofplace_scratch_len().max(back.get_outofplace_scratch_len());
            let mut scratch = vec![Value::default(); length];
            let mut waves = vec![Value::default(); self.height];
            for (nth, columns) in (band * GROUPS..).zip(groups.chunks_mut(pitch)) {
                turn_over(rows, self.row_pitch, nth, columns);
                let columns = &mut columns[..self.height];
                there.process_outofplace_with_scratch(columns, &mut waves, &mut scratch);
                for (wave, weight) in waves.iter_mut().zip(&kernel[nth * pitch..]) {
                    *wave = *wave * *weight;
                }
                back.process_outofplace_with_scratch(&mut waves, columns, &mut scratch);
            }
        });
        self.rows_back(columns, out);
    }

    fn rows_back(&self, columns: &[Value], out: &mut [f32]) {
        let width = self.plane.width;
        self.plane.for_each_chunk(out, GROUPS * 4 * width, |band, out| {
            let mut rows = vec![Value::default(); self.row_pitch];
            let mut sums = vec![Four::default(); self.width.next_multiple_of(4)];
            let mut scratch = self.row_back.make_scratch_vec();
            for (nth, out) in (band * GROUPS..).zip(out.chunks_mut(4 * width)) {
                turn_over(columns, self.column_pitch, nth, &mut rows);
                // It objects to the rounding errors in two imaginary parts, and then ignores them.
                let (input, output) = (&mut rows[..self.width / 2 + 1], &mut sums[..self.width]);
                let _ = self.row_back.process_with_scratch(input, output, &mut scratch);
                for (left, &square) in (0..width).step_by(4).zip(sums.as_chunks::<4>().0) {
                    for (row, four) in out.chunks_exact_mut(width).zip(Four::transposed(square)) {
                        four.store(&mut row[left..]);
                    }
                }
            }
        });
    }
}
