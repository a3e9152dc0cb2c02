//! Changes every cell of the ground at once, in place, in bands of rows that threads share.

use std::ops::Range;

use rayon::prelude::*;

use super::grid::{Grid, Row, row_of};
use super::interpreter::Scope;
use super::program::{Program, Target};
use super::rows::{Evaluator, Kernel, STRETCH};
use crate::base::State;
use crate::base::lanes::InstructionSet;

/// Below this many operations, waking other threads costs more than it saves.
pub(super) const WORTH_THREADS: usize = 1 << 22;

/// The ground's lines, compiled for a grid of one size and one kind of edges.
pub(super) struct GroundKernel {
    kernel: Kernel,
    targets: Vec<Target>,
    /// The operations for one cell.
    pub(super) cost: usize,
}

/// Copies of the rows around a band, since the bands beside it overwrite the originals.
struct Halo(Vec<Option<SavedRow>>);

struct SavedRow {
    y: usize,
    ground: Vec<State>,
    numbers: Vec<f32>,
}

impl GroundKernel {
    pub(super) fn new(program: &Program, grid: &Grid) -> Self {
        let (kernel, targets) = Kernel::of_rules(&program.rules, grid);
        Self { kernel, targets, cost: program.rules.iter().map(|rule| rule.cost()).sum() }
    }

    /// `before` is the grid at the start of the step, if other rows have been changed since.
    pub(super) fn step(
        &self,
        scope: Scope<'_>,
        grid: &mut Grid,
        before: Option<&Grid>,
        rows: Range<usize>,
        instructions: InstructionSet,
    ) {
        let (width, reach) = (grid.width(), self.kernel.reach);
        let is_large = rows.len() * width * self.cost >= WORTH_THREADS;
        let threads = if is_large { rayon::current_num_threads() } else { 1 };
        let height =
            rows.len().div_ceil(if threads > 1 { 2 * threads } else { 1 }).max(2 * reach).max(1);
        let bands = rows.clone().step_by(height).map(|top| top..rows.end.min(top + height));
        let halos: Vec<_> =
            bands.clone().map(|band| Halo::of(before.unwrap_or(grid), band, reach)).collect();

        let Grid { ground, numbers, number_count, occupants, carried, carried_count, .. } = grid;
        let mut ground = &mut ground[rows.start * width..];
        let mut numbers = &mut numbers[rows.start * width * *number_count..];
        let bands = bands.zip(halos).filter_map(|(rows, halo)| {
            Some(Band {
                ground: ground.split_off_mut(..rows.len() * width)?,
                numbers: numbers.split_off_mut(..rows.len() * width * *number_count)?,
                rows,
                halo,
                shared: Row { y: 0, ground: &[], numbers: &[], occupants, carried },
                lengths: [width, width * *number_count, width * *carried_count],
            })
        });
        let step = |band: Band<'_>| {
            band.step(self, Evaluator::new(&self.kernel, scope, width, instructions));
        };
        if threads > 1 {
            bands.collect::<Vec<_>>().into_par_iter().for_each(step);
        } else {
            bands.for_each(step);
        }
    }
}

impl Halo {
    fn of(grid: &Grid, band: Range<usize>, reach: usize) -> Self {
        let [top, bottom, reach] = [band.start, band.end, reach].map(|it| it as isize);
        let saved = |row: Row<'_>| SavedRow {
            y: row.y,
            ground: row.ground.to_vec(),
            numbers: row.numbers.to_vec(),
        };
        Self(
            (top - reach..top)
                .chain(bottom..bottom + reach)
                .map(|y| grid.row(y).map(saved))
                .collect(),
        )
    }
}

struct Band<'a> {
    rows: Range<usize>,
    ground: &'a mut [State],
    numbers: &'a mut [f32],
    halo: Halo,
    /// The creatures of the whole grid, which the ground's lines only read.
    shared: Row<'a>,
    /// The lengths of a row of ground, of numbers and of carried numbers.
    lengths: [usize; 3],
}

impl Band<'_> {
    /// The nth row, counted from the top of the halo.
    fn row(&self, nth: usize) -> Option<Row<'_>> {
        let ([width, numbers, carried], reach) = (self.lengths, self.halo.0.len() / 2);
        let (y, ground, numbers) = match nth.checked_sub(reach).filter(|&it| it < self.rows.len()) {
            Some(nth) => (
                self.rows.start + nth,
                row_of(self.ground, nth, width),
                row_of(self.numbers, nth, numbers),
            ),
            None => {
                let saved =
                    self.halo.0[if nth < reach { nth } else { nth - self.rows.len() }].as_ref()?;
                (saved.y, &saved.ground[..], &saved.numbers[..])
            }
        };
        let occupants = row_of(self.shared.occupants, y, width);
        Some(Row {
            y,
            ground,
            numbers,
            occupants,
            carried: row_of(self.shared.carried, y, carried),
        })
    }

    fn step(self, rules: &GroundKernel, mut evaluator: Evaluator<'_>) {
        let ([width, numbers, _], reach) = (self.lengths, rules.kernel.reach);
        (0..2 * reach).for_each(|nth| evaluator.push_row(self.row(nth)));
        for nth in 0..self.rows.len() {
            evaluator.push_row(self.row(nth + 2 * reach));
            for left in (0..width).step_by(STRETCH) {
                self.row(nth + reach).into_iter().for_each(|row| evaluator.evaluate(row, left));
                let length = STRETCH.min(width - left);
                for (output, target) in rules.targets.iter().enumerate() {
                    let values = &evaluator.output(output)[..length];
                    if let Target::Number(number) = target {
                        self.numbers[nth * numbers + number * width + left..][..length]
                            .copy_from_slice(values);
                    } else {
                        store_states(&mut self.ground[nth * width + left..][..length], values);
                    }
                }
            }
        }
    }
}

fn store_states(states: &mut [State], values: &[f32]) {
    // Adding 2^23 leaves a small whole number in the low bits. Unlike `as`, that has a vector form.
    for (state, value) in states.iter_mut().zip(values) {
        *state = (value + 8_388_608.0).to_bits() as State;
    }
}
