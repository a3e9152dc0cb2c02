//! Changes every cell of the ground at once, in place, in bands of rows that threads share.

use std::ops::Range;

use rayon::prelude::*;

use super::crowd::Crowd;
use super::dice::Dice;
use super::expression::Expr;
use super::grid::{Cell, Grid, Row, row_of};
use super::interpreter::{Scope, Subject};
use super::program::{Program, Rule, Target};
use super::rows::{Evaluator, Kernel, STRETCH};
use super::weighing::Weigher;
use crate::base::State;
use crate::base::lanes::InstructionSet;

/// Below this many operations, waking other threads costs more than it saves.
pub(super) const WORTH_THREADS: usize = 1 << 22;

/// The ground's lines of one phase, for one grid and one setting of the sliders.
pub(super) struct GroundKernel {
    pub(super) rules: Vec<Rule>,
    /// The lines as operations on rows, with the targets that they change, if they can be that.
    compiled: Option<(Kernel, Vec<Target>)>,
    /// The weighings that must be taken first, in order.
    pub(super) weighings: Vec<usize>,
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
    pub(super) fn new(program: &Program, phase: usize, grid: &Grid, globals: &[f32]) -> Self {
        let mut rules = program.rules_of(phase).to_vec();
        for part in rules.iter_mut().flat_map(|it| [&mut it.condition, &mut it.value]) {
            fix_ranges(
                part,
                Scope { program, globals, dice: Dice::of_start(0), layers: &[] },
                grid,
            );
        }
        let suits_rows = |rule: &Rule| rule.condition.suits_rows() && rule.value.suits_rows();
        let is_by_rows = !program.is_in_random_order && rules.iter().all(suits_rows);
        let compiled = is_by_rows.then(|| Kernel::of_rules(&rules, grid));
        let weighings = Weigher::order(program, phase);
        let of_weighings = weighings.iter().map(|&nth| program.weighings[nth].cost());
        let cost = rules.iter().map(Rule::cost).chain(of_weighings).sum::<usize>().max(1);
        Self { compiled, cost, rules, weighings }
    }

    pub(super) fn is_by_rows(&self) -> bool {
        self.compiled.is_some()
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
        let Some((kernel, targets)) = &self.compiled else { return };
        let (width, reach) = (grid.width(), kernel.reach);
        let is_large = rows.len() * width * self.cost >= WORTH_THREADS;
        let threads = if is_large { rayon::current_num_threads() } else { 1 };
        let height =
            rows.len().div_ceil(if threads > 1 { 2 * threads } else { 1 }).max(2 * reach).max(1);
        let bands = rows.clone().step_by(height).map(|top| top..rows.end.min(top + height));
        let halos: Vec<_> =
            bands.clone().map(|band| Halo::of(before.unwrap_or(grid), band, reach)).collect();

        let Grid { ground, numbers, number_count, crowd, .. } = grid;
        let mut ground = &mut ground[rows.start * width..];
        let mut numbers = &mut numbers[rows.start * width * *number_count..];
        let bands = bands.zip(halos).filter_map(|(rows, halo)| {
            Some(Band {
                ground: ground.split_off_mut(..rows.len() * width)?,
                numbers: numbers.split_off_mut(..rows.len() * width * *number_count)?,
                rows,
                halo,
                crowd,
                lengths: [width, width * *number_count],
            })
        });
        let step = |band: Band<'_>| {
            band.step(targets, Evaluator::new(kernel, scope, width, instructions));
        };
        if threads > 1 {
            bands.collect::<Vec<_>>().into_par_iter().for_each(step);
        } else {
            bands.for_each(step);
        }
    }
}

/// Turns each look whose range depends only on sliders into one that rows can take, if it is near.
fn fix_ranges(expr: &mut Expr, scope: Scope<'_>, grid: &Grid) {
    expr.parts_mut().iter_mut().for_each(|part| fix_ranges(part, scope, grid));
    if let Expr::Over(statistic, search) = expr
        && scope.program.is_a_setting(&search.parts[0])
    {
        let mut fixed = search.clone();
        fixed.parts[0] =
            Expr::Constant(scope.value(grid, Subject::at(grid, Cell::default()), &search.parts[0]));
        let by_rows = fixed.for_rows(*statistic, scope.program);
        let by_rows = by_rows.or_else(|| fixed.written_out(*statistic, &grid.neighbourhoods));
        *expr = by_rows.unwrap_or(expr.clone());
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
    crowd: &'a Crowd,
    /// The lengths of a row of ground, and of a row of numbers.
    lengths: [usize; 2],
}

impl Band<'_> {
    /// The nth row, counted from the top of the halo.
    fn row(&self, nth: usize) -> Option<Row<'_>> {
        let ([width, numbers], reach) = (self.lengths, self.halo.0.len() / 2);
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
        Some(Row { y, ground, numbers, crowd: Some(self.crowd) })
    }

    fn step(self, targets: &[Target], mut evaluator: Evaluator<'_>) {
        let ([width, numbers], reach) = (self.lengths, self.halo.0.len() / 2);
        (0..2 * reach).for_each(|nth| evaluator.push_row(self.row(nth)));
        for nth in 0..self.rows.len() {
            evaluator.push_row(self.row(nth + 2 * reach));
            for left in (0..width).step_by(STRETCH) {
                self.row(nth + reach).into_iter().for_each(|row| evaluator.evaluate(row, left));
                let length = STRETCH.min(width - left);
                for (output, target) in targets.iter().enumerate() {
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
