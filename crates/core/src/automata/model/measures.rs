//! The values that are the same for every cell: the sliders, and what is measured of the board.

use std::ops::Range;

use rayon::prelude::*;

use super::decimal;
use super::dice::Dice;
use super::expression::Slot;
use super::grid::{Cell, Grid};
use super::ground::WORTH_THREADS;
use super::interpreter::Scope;
use super::operator::{Reduction, stored};
use super::program::Program;
use super::rows::{Evaluator, Kernel, STRETCH};
use crate::base::lanes::InstructionSet;
use crate::base::{Generation, Size};

/// Partial sums are taken over so many rows, whatever the number of threads.
const BAND: usize = 64;

/// The value of each [`Slot`], with every measure still 0.
pub(super) fn globals(
    program: &Program,
    sliders: &[f64],
    size: Size,
    step: Generation,
) -> Vec<f32> {
    let mut globals = vec![0.0; program.slots];
    globals[Slot::STEP.0] = step as f32;
    globals[Slot::WIDTH.0] = size.width as f32;
    globals[Slot::HEIGHT.0] = size.height as f32;
    for (slider, &value) in program.sliders.iter().zip(sliders) {
        globals[slider.slot.0] = value as f32;
    }
    globals
}

/// Fills in the measures. `totals` is the kernel of the program's totals.
pub(super) fn measure(program: &Program, totals: &Kernel, grid: &Grid, globals: &mut [f32]) {
    // A measure uses no chance, so any dice will do.
    let dice = Dice::of_start(0);
    let scope = Scope { program, globals, dice };
    let band = |top: usize| totals_of(scope, totals, grid, top..grid.height().min(top + BAND));
    let cost: usize = program.totals.iter().map(|total| total.of.cost()).sum();
    let tops: Vec<_> = (0..grid.height()).step_by(BAND).filter(|_| cost > 0).collect();
    let bands: Vec<_> = if cost * grid.ground.len() >= WORTH_THREADS {
        tops.into_par_iter().map(band).collect()
    } else {
        tops.into_iter().map(band).collect()
    };
    for (nth, total) in program.totals.iter().enumerate() {
        let value = combined(total.reduction, bands.iter().map(|band| band[nth].value));
        globals[total.slot.0] = match total.reduction {
            Reduction::DecimalSum => {
                decimal::snapped(value, bands.iter().map(|band| band[nth].size).sum::<f64>() as f32)
            }
            _ => value as f32,
        };
    }
    for measure in &program.measures {
        let scope = Scope { program, globals, dice };
        globals[measure.slot.0] = stored(scope.value_at(grid, Cell { x: 0, y: 0 }, &measure.value));
    }
}

/// A total over one band of rows.
struct Subtotal {
    value: f64,
    /// For a sum of decimals, the sum of its terms without their signs.
    size: f64,
}

fn totals_of(scope: Scope<'_>, kernel: &Kernel, grid: &Grid, rows: Range<usize>) -> Vec<Subtotal> {
    let (totals, reach) = (&scope.program.totals, kernel.reach as isize);
    let mut evaluator = Evaluator::new(kernel, scope, grid.width(), InstructionSet::fastest());
    // Each column of a stretch has a partial total, so that they can be taken side by side.
    let mut partial: Vec<_> =
        totals.iter().map(|it| [f64::from(it.reduction.identity()); STRETCH]).collect();
    let mut sizes = vec![[0.0; STRETCH]; totals.len()];
    let rows = rows.start as isize..rows.end as isize;
    (rows.start - reach..rows.start + reach).for_each(|y| evaluator.push_row(grid.row(y)));
    for (y, row) in rows.filter_map(|y| Some((y, grid.row(y)?))) {
        evaluator.push_row(grid.row(y + reach));
        for left in (0..grid.width()).step_by(STRETCH) {
            evaluator.evaluate(row, left);
            for (nth, (total, partial)) in totals.iter().zip(&mut partial).enumerate() {
                let values = &evaluator.output(nth)[..STRETCH.min(grid.width() - left)];
                let pairs = partial.iter_mut().zip(values.iter().map(|&it| f64::from(it)));
                match total.reduction {
                    Reduction::Sum => pairs.for_each(|(sum, value)| *sum += value),
                    Reduction::DecimalSum => {
                        for ((sum, value), size) in pairs.zip(&mut sizes[nth]) {
                            *sum += value;
                            *size += value.abs();
                        }
                    }
                    other => {
                        pairs.for_each(|(so_far, it)| *so_far = combined(other, [*so_far, it]))
                    }
                }
            }
        }
    }
    let subtotals = totals.iter().zip(partial).zip(sizes).map(|((total, partial), sizes)| {
        Subtotal { value: combined(total.reduction, partial), size: sizes.iter().sum() }
    });
    subtotals.collect()
}

fn combined(reduction: Reduction, values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(reduction.identity().into(), |so_far, value| match reduction {
        Reduction::Sum | Reduction::DecimalSum => so_far + value,
        Reduction::Highest if value > so_far => value,
        Reduction::Lowest if value < so_far => value,
        _ => so_far,
    })
}
