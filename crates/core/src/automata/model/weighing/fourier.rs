//! Weighted sums by Fourier transforms, whose work does not grow with the kernel.
//!
//! The rows are transformed first. A few columns at a time are then transformed, multiplied by the
//! kernel's and transformed back while they are in the cache, and last the rows are.

use std::sync::Arc;

use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};
use rustfft::num_complex::Complex32;
use rustfft::{Fft, FftPlanner};

use super::{BAND, Plane, Weights};
use crate::base::lanes::InstructionSet;

pub(super) type Spectrum = Vec<Complex32>;

/// So many columns, or rows, are turned over at a time. Eight values fill a cache line.
const BLOCK: usize = 8;

pub(super) struct Transform {
    plane: Plane,
    /// The sides of what is transformed. Between walls it has a margin, so that nothing wraps.
    width: usize,
    height: usize,
    /// The length of a row's transform, rounded up to whole blocks.
    pitch: usize,
    row: Arc<dyn RealToComplex<f32>>,
    row_back: Arc<dyn ComplexToReal<f32>>,
    column: Arc<dyn Fft<f32>>,
    column_back: Arc<dyn Fft<f32>>,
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

impl Transform {
    pub(super) fn new(plane: Plane, reach: usize) -> Self {
        let [width, height] = [plane.width, plane.height]
            .map(|it| if plane.wraps { it } else { smooth_length(it + reach) });
        let (mut real, mut complex) = (RealFftPlanner::new(), FftPlanner::new());
        Self {
            plane,
            width,
            height,
            pitch: (width / 2 + 1).next_multiple_of(BLOCK),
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
        out.resize(self.pitch * self.height, Complex32::ZERO);
        self.plane.for_each_chunk(out, BAND * self.pitch, |band, rows| {
            let (mut input, mut scratch) = (self.row.make_input_vec(), self.row.make_scratch_vec());
            for (row, out) in
                values.chunks(width).skip(band * BAND).zip(rows.chunks_mut(self.pitch))
            {
                input[..width].copy_from_slice(row);
                input[width..].fill(0.0);
                // It fails only for buffers of the wrong length.
                let _ = self.row.process_with_scratch(
                    &mut input,
                    &mut out[..self.width / 2 + 1],
                    &mut scratch,
                );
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
        let mut columns = vec![Complex32::ZERO; rows.len()];
        self.plane.for_each_chunk(&mut columns, BLOCK * self.height, |block, columns| {
            self.turn_over(&rows, block, columns);
            self.column.process(columns);
        });
        columns
    }

    /// Copies a block of columns out of the rows.
    fn turn_over(&self, rows: &[Complex32], block: usize, columns: &mut [Complex32]) {
        for (y, row) in rows.chunks_exact(self.pitch).enumerate() {
            for (nth, &value) in row[block * BLOCK..][..BLOCK].iter().enumerate() {
                columns[nth * self.height + y] = value;
            }
        }
    }

    /// Takes the transforms of the rows and of a kernel. `columns` is room for the work between.
    pub(super) fn sum(
        &self,
        rows: &[Complex32],
        kernel: &[Complex32],
        columns: &mut Spectrum,
        out: &mut [f32],
    ) {
        columns.resize(rows.len(), Complex32::ZERO);
        self.plane.for_each_chunk(columns, BLOCK * self.height, |block, columns| {
            let length = self
                .column
                .get_inplace_scratch_len()
                .max(self.column_back.get_inplace_scratch_len());
            let (mut scratch, kernel) =
                (vec![Complex32::ZERO; length], &kernel[block * BLOCK * self.height..]);
            self.turn_over(rows, block, columns);
            self.column.process_with_scratch(columns, &mut scratch);
            InstructionSet::fastest().run_plain(
                #[inline(always)]
                || {
                    for (value, weight) in columns.iter_mut().zip(kernel) {
                        *value *= weight;
                    }
                },
            );
            self.column_back.process_with_scratch(columns, &mut scratch);
        });
        let (width, length) = (self.plane.width, self.width / 2 + 1);
        self.plane.for_each_chunk(out, BLOCK * width, |block, out| {
            let (mut output, mut scratch) =
                (self.row_back.make_output_vec(), self.row_back.make_scratch_vec());
            let mut rows = vec![Complex32::ZERO; BLOCK * length];
            for (x, column) in columns.chunks_exact(self.height).take(length).enumerate() {
                for (nth, &value) in column[block * BLOCK..].iter().take(BLOCK).enumerate() {
                    rows[nth * length + x] = value;
                }
            }
            for (row, out) in rows.chunks_mut(length).zip(out.chunks_mut(width)) {
                // It objects to the rounding errors in two imaginary parts, and then ignores them.
                let _ = self.row_back.process_with_scratch(row, &mut output, &mut scratch);
                out.copy_from_slice(&output[..width]);
            }
        });
    }
}
