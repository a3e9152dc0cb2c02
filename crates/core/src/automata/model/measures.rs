//! The values that are the same for every cell: the sliders, and what is measured of the board.

use std::ops::Range;

use rayon::prelude::*;

use super::dice::Dice;
use super::effort::Effort;
use super::expression::{Expr, Slot};
use super::grid::{Cell, Grid};
use super::ground::WORTH_THREADS;
use super::interpreter::{Interpreter, Scope, Subject};
use super::operator::{Reduction, stored};
use super::program::{Aggregate, Formula, Measures, Program, Summary};
use super::rows::{Evaluator, Kernel, STRETCH};
use super::statistic::Statistic;
use super::{decimal, regions};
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

/// For each of a program's formulas, the kernel of the aggregates that are taken a row at a time.
pub(super) struct Meters(Vec<Kernel>);

impl Aggregate {
    /// The reduction, if the aggregate is taken a row at a time.
    pub(super) fn reduction(&self) -> Option<Reduction> {
        if let Summary::Of(Statistic::Plain(reduction)) = self.summary {
            Some(reduction)
        } else {
            None
        }
    }

    pub(super) fn cost(&self) -> usize {
        self.of.cost() + if self.reduction().is_some() { 0 } else { 10 + self.wanted.cost() }
    }
}

impl Meters {
    pub(super) fn new(program: &Program, grid: &Grid) -> Self {
        let by_rows = |formula: &Formula| {
            Kernel::of(
                formula.aggregates.iter().filter(|it| it.reduction().is_some()).map(|it| &it.of),
                grid,
            )
        };
        Self(program.formulas().map(by_rows).collect())
    }

    /// Fills in the wanted measures, and those that they use.
    pub(super) fn measure(
        &self,
        program: &Program,
        mut wanted: Measures,
        grid: &Grid,
        globals: &mut [f32],
    ) {
        let measures = program.measures.iter().zip(&self.0).enumerate();
        for (nth, (measure, _)) in measures.clone().rev() {
            wanted |= if wanted >> nth & 1 == 1 { measure.formula.uses } else { 0 };
        }
        for (_, (measure, kernel)) in measures.filter(|it| wanted >> it.0 & 1 == 1) {
            // A measure uses no chance, so any dice will do.
            let value =
                value_of((&measure.formula, kernel), program, grid, globals, Dice::of_start(0));
            globals[measure.slot.0] = stored(value);
        }
    }

    /// The index and the next value of each total that a line of this phase applies to.
    pub(super) fn changes(
        &self,
        program: &Program,
        phase: usize,
        grid: &Grid,
        globals: &mut [f32],
        dice: Dice,
    ) -> Vec<(usize, f32)> {
        let earlier: usize = program.phases[..phase].iter().map(|it| it.changes.len()).sum();
        let kernels = self.0[program.measures.len() + 2 * earlier..].chunks(2);
        let mut changes = Vec::<(usize, f32)>::new();
        for ((total, lines), kernels) in program.phases[phase].changes.iter().zip(kernels) {
            let mut part =
                |nth: usize| value_of((&lines[nth], &kernels[nth]), program, grid, globals, dice);
            if changes.iter().all(|it| it.0 != *total) && part(0) != 0.0 {
                changes.push((*total, part(1)));
            }
        }
        changes
    }

    pub(super) fn cost_of_changes(&self, program: &Program, phase: usize, grid: &Grid) -> usize {
        let formulas = program.phases[phase].changes.iter().flat_map(|it| &it.1);
        let most = grid.ground.len().max(grid.crowd.bodies.len());
        formulas.flat_map(|it| &it.aggregates).map(|it| most * it.cost()).sum()
    }

    /// Whether the condition of the `stop` lines holds. `globals` has the measures that it uses.
    pub(super) fn end(&self, program: &Program, grid: &Grid, globals: &mut [f32]) -> bool {
        let end = program.end.as_ref().zip(self.0.last());
        end.is_some_and(|end| value_of(end, program, grid, globals, Dice::of_start(0)) != 0.0)
    }
}

fn value_of(
    (formula, kernel): (&Formula, &Kernel),
    program: &Program,
    grid: &Grid,
    globals: &mut [f32],
    dice: Dice,
) -> f32 {
    let scope = Scope { program, globals, dice, layers: &[] };
    let by_rows: Vec<_> =
        formula.aggregates.iter().filter_map(|it| Some((it, it.reduction()?))).collect();
    let others = formula.aggregates.iter().filter(|it| it.reduction().is_none());
    let mut values: Vec<_> = others.map(|it| (it.slot, one_by_one(scope, grid, it))).collect();
    values.extend(by_rows.iter().map(|it| it.0.slot).zip(of_rows(scope, kernel, grid, &by_rows)));
    values.into_iter().for_each(|(slot, value)| globals[slot.0] = value);
    Scope { program, globals, dice, layers: &[] }.value(
        grid,
        Subject::at(grid, Cell::default()),
        &formula.value,
    )
}

fn one_by_one(scope: Scope<'_>, grid: &Grid, aggregate: &Aggregate) -> f32 {
    let (Aggregate { summary, kinds, wanted, of, .. }, effort) = (aggregate, Effort::default());
    // The creatures are looked at from outside, so that each counts as one of its own kind.
    let outsider = scope.about(grid, Subject::at(grid, Cell::default()), &effort);
    let asks_for_kinds = [wanted, of].iter().any(|it| it.has(&|it| matches!(it, Expr::Has(_))));
    let kinds_by_cell = &if asks_for_kinds { grid.crowd.kinds_by_cell() } else { Vec::new() };
    let outsider = Interpreter { kinds_by_cell, ..outsider };
    let value_of = |it: Subject| {
        effort.begin_a_turn();
        let it = it.itself();
        (outsider.value_of(&it, wanted) != 0.0).then(|| outsider.value_of(&it, of))
    };
    let cells = grid.cells().map(|cell| value_of(Subject::at(grid, cell)));
    match summary {
        Summary::Of(Statistic::Sum) if !kinds.is_empty() && [wanted, of] == [&Expr::TRUE; 2] => {
            grid.crowd.count(*kinds) as f32
        }
        Summary::Of(statistic) if kinds.is_empty() => {
            statistic.of(&mut Vec::from_iter(cells.flatten()))
        }
        Summary::Of(statistic) => {
            let creatures = grid.crowd.roster(*kinds).into_iter();
            statistic.of(&mut Vec::from_iter(
                creatures.filter_map(|who| value_of(Subject::of(grid, who))),
            ))
        }
        Summary::Regions => regions::sizes(grid, cells.collect()).len() as f32,
        Summary::LargestRegion => Statistic::Highest.of(&mut regions::sizes(grid, cells.collect())),
    }
}

fn of_rows(
    scope: Scope<'_>,
    kernel: &Kernel,
    grid: &Grid,
    aggregates: &[(&Aggregate, Reduction)],
) -> Vec<f32> {
    let reductions: Vec<_> = aggregates.iter().map(|it| it.1).collect();
    let band = |top: usize| {
        of_a_band(scope, kernel, &reductions, grid, top..grid.height().min(top + BAND))
    };
    let cost: usize = aggregates.iter().map(|it| it.0.cost()).sum();
    let tops: Vec<_> = (0..grid.height()).step_by(BAND).filter(|_| cost > 0).collect();
    let bands: Vec<_> = if cost * grid.ground.len() >= WORTH_THREADS {
        tops.into_par_iter().map(band).collect()
    } else {
        tops.into_iter().map(band).collect()
    };
    let of_all_bands = |(nth, &reduction): (usize, &Reduction)| {
        let value = combined(reduction, bands.iter().map(|band| band[nth].value));
        match reduction {
            Reduction::DecimalSum => {
                decimal::snapped(value, bands.iter().map(|band| band[nth].size).sum::<f64>() as f32)
            }
            _ => value as f32,
        }
    };
    reductions.iter().enumerate().map(of_all_bands).collect()
}

/// A reduction over one band of rows.
struct Subtotal {
    value: f64,
    /// For a sum of decimals, the sum of its terms without their signs.
    size: f64,
}

fn of_a_band(
    scope: Scope<'_>,
    kernel: &Kernel,
    reductions: &[Reduction],
    grid: &Grid,
    rows: Range<usize>,
) -> Vec<Subtotal> {
    let reach = kernel.reach as isize;
    let mut evaluator = Evaluator::new(kernel, scope, grid.width(), InstructionSet::fastest());
    // Each column of a stretch has a partial total, so that they can be taken side by side.
    let mut partial: Vec<_> =
        reductions.iter().map(|it| [f64::from(it.identity()); STRETCH]).collect();
    let mut sizes = vec![[0.0; STRETCH]; reductions.len()];
    let rows = rows.start as isize..rows.end as isize;
    (rows.start - reach..rows.start + reach).for_each(|y| evaluator.push_row(grid.row(y)));
    for (y, row) in rows.filter_map(|y| Some((y, grid.row(y)?))) {
        evaluator.push_row(grid.row(y + reach));
        for left in (0..grid.width()).step_by(STRETCH) {
            evaluator.evaluate(row, left);
            for (nth, (&reduction, partial)) in reductions.iter().zip(&mut partial).enumerate() {
                let values = &evaluator.output(nth)[..STRETCH.min(grid.width() - left)];
                let pairs = partial.iter_mut().zip(values.iter().map(|&it| f64::from(it)));
                match reduction {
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
    let subtotals =
        reductions.iter().zip(partial).zip(sizes).map(|((&reduction, partial), sizes)| Subtotal {
            value: combined(reduction, partial),
            size: sizes.iter().sum(),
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
