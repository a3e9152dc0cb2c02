//! The values that are the same for every cell: the sliders, and what is measured of the board.

use std::ops::Range;

use rayon::prelude::*;

use super::board::{Board, Cell};
use super::dice::Dice;
use super::expression::Slot;
use super::ground::WORTH_THREADS;
use super::interpreter::Scope;
use super::operator::{Reduction, stored};
use super::program::Program;
use super::rows::{Evaluator, Kernel, STRETCH};
use crate::base::lanes::InstructionSet;
use crate::base::{Generation, Size};

/// Partial sums are taken over so many rows, whatever the number of threads.
const BAND: usize = 64;

/// By [`Slot`], with every measure still 0.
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
pub(super) fn measure(program: &Program, totals: &Kernel, board: &Board, globals: &mut [f32]) {
    // A measure has no chance in it.
    let dice = Dice::of_start(0);
    let scope = Scope { program, globals, dice };
    let band = |top: usize| totals_of(scope, totals, board, top..board.height().min(top + BAND));
    let cost: usize = program.totals.iter().map(|total| total.of.cost()).sum();
    let tops: Vec<_> = (0..board.height()).step_by(BAND).filter(|_| cost > 0).collect();
    let bands: Vec<_> = if cost * board.ground.len() >= WORTH_THREADS {
        tops.into_par_iter().map(band).collect()
    } else {
        tops.into_iter().map(band).collect()
    };
    for (nth, total) in program.totals.iter().enumerate() {
        globals[total.slot.0] =
            combined(total.reduction, bands.iter().map(|band| band[nth])) as f32;
    }
    for measure in &program.measures {
        let scope = Scope { program, globals, dice };
        globals[measure.slot.0] =
            stored(scope.value_at(board, Cell { x: 0, y: 0 }, &measure.value));
    }
}

fn totals_of(scope: Scope<'_>, kernel: &Kernel, board: &Board, rows: Range<usize>) -> Vec<f64> {
    let (totals, reach) = (&scope.program.totals, kernel.reach as isize);
    let mut evaluator = Evaluator::new(kernel, scope, board.width(), InstructionSet::fastest());
    // One for each column of a stretch, so that they are taken side by side.
    let mut partial: Vec<_> =
        totals.iter().map(|it| [f64::from(it.reduction.of_nothing()); STRETCH]).collect();
    let rows = rows.start as isize..rows.end as isize;
    (rows.start - reach..rows.start + reach).for_each(|y| evaluator.take_in(board.row(y)));
    for (y, row) in rows.filter_map(|y| Some((y, board.row(y)?))) {
        evaluator.take_in(board.row(y + reach));
        for left in (0..board.width()).step_by(STRETCH) {
            evaluator.evaluate(row, left);
            for (nth, (total, partial)) in totals.iter().zip(&mut partial).enumerate() {
                let values = &evaluator.output(nth)[..STRETCH.min(board.width() - left)];
                let pairs = partial.iter_mut().zip(values.iter().map(|&it| f64::from(it)));
                match total.reduction {
                    Reduction::Sum => pairs.for_each(|(sum, value)| *sum += value),
                    other => {
                        pairs.for_each(|(so_far, it)| *so_far = combined(other, [*so_far, it]))
                    }
                }
            }
        }
    }
    totals.iter().zip(partial).map(|(total, partial)| combined(total.reduction, partial)).collect()
}

fn combined(reduction: Reduction, values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(reduction.of_nothing().into(), |so_far, value| match reduction {
        Reduction::Sum => so_far + value,
        Reduction::Highest if value > so_far => value,
        Reduction::Lowest if value < so_far => value,
        _ => so_far,
    })
}
