//! A grid with what it takes to step it: the engine of every model that does not run on Life's.

use std::sync::Arc;

use super::dice::Dice;
use super::grid::{Grid, count_of};
use super::ground::GroundKernel;
use super::measures;
use super::program::{Creature, Program};
use super::rows::Kernel;
use super::step::{self, Step};
use crate::base::{State, Stop};
use crate::interface::Census;

/// A step of more operations than this, about a tenth of a second, is taken on a copy of the grid
/// so that it can be interrupted. A shorter one needs no second grid.
const LONG_STEP: usize = 1 << 25;
/// The operations between two checks of whether to stop.
const SLICE: usize = 1 << 21;

pub(super) struct World {
    grid: Grid,
    kernels: Arc<Kernels>,
    /// The next grid, as far as an interrupted step has got with it.
    unfinished: Option<Box<(Grid, Step)>>,
}

struct Kernels {
    ground: GroundKernel,
    totals: Kernel,
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self { grid: self.grid.clone(), kernels: self.kernels.clone(), unfinished: None }
    }
}

impl World {
    pub(super) fn new(program: &Program, grid: Grid) -> Self {
        let ground = GroundKernel::new(program, &grid);
        let totals = Kernel::of(program.totals.iter().map(|total| &total.of), &grid);
        Self { grid, kernels: Kernels { ground, totals }.into(), unfinished: None }
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(super) fn grid_mut(&mut self) -> &mut Grid {
        self.forget_the_unfinished_step();
        &mut self.grid
    }

    /// Makes an interrupted step start over, as it must after any change to the grid or sliders.
    pub(super) fn forget_the_unfinished_step(&mut self) {
        self.unfinished = None;
    }

    pub(super) fn measure(&self, program: &Program, globals: &mut [f32]) {
        measures::measure(program, &self.kernels.totals, &self.grid, globals);
    }

    /// Returns whether the step is complete. If not, the next call carries on with it.
    pub(super) fn step(
        &mut self,
        program: &Program,
        dice: Dice,
        globals: Vec<f32>,
        stop: Stop<'_>,
    ) -> bool {
        let (ground, cells) = (&self.kernels.ground, self.grid.ground.len());
        let is_long = self.unfinished.is_some()
            || step::cost(program, ground, cells, |kind| self.count(kind)) > LONG_STEP;
        self.step_in_slices(program, dice, globals, is_long.then_some(SLICE), stop)
    }

    pub(super) fn step_in_slices(
        &mut self,
        program: &Program,
        dice: Dice,
        mut globals: Vec<f32>,
        slice: Option<usize>,
        stop: Stop<'_>,
    ) -> bool {
        if program.steps_use_measures && self.unfinished.is_none() {
            self.measure(program, &mut globals);
        }
        let (ground, mut step) = (&self.kernels.ground, Step::new(dice, globals));
        let Some(slice) = slice else {
            while !step.work(program, ground, &mut self.grid, None, usize::MAX) {}
            return true;
        };
        let (mut next, mut step) =
            self.unfinished.take().map_or_else(|| (self.grid.clone(), step), |it| *it);
        while !step.work(program, ground, &mut next, Some(&self.grid), slice) {
            if stop.is_raised() {
                self.unfinished = Some(Box::new((next, step)));
                return false;
            }
        }
        self.grid = next;
        true
    }

    fn count(&self, kind: Creature) -> usize {
        count_of(&self.grid.occupants, |occupant| occupant.kind() == kind)
    }

    /// The ground is counted even where a creature stands on it.
    pub(super) fn census(&self, program: &Program) -> Census {
        let Grid { ground, occupants, .. } = &self.grid;
        let mut counts = vec![0; program.ground_states().into()];
        if counts.len() <= 12 {
            for (state, count) in (0..=State::MAX).zip(&mut counts).skip(1) {
                *count = count_of(ground, |it| it == state);
            }
        } else {
            ground
                .iter()
                .filter(|&&state| state > 0)
                .for_each(|&state| counts[usize::from(state)] += 1);
        }
        let others: usize = counts.iter().sum();
        let pairs = ground.iter().zip(occupants).take(if others > 0 { usize::MAX } else { 0 });
        let covered: u32 =
            pairs.map(|(&state, it)| u32::from((state != 0) & (it.kind() != 0))).sum();
        counts.extend((1..=program.creatures.len() as Creature).map(|kind| self.count(kind)));
        Census::new(counts[1..].iter().map(|&count| count as u128)).with_ground(
            if program.states.is_empty() { 0 } else { (ground.len() - others) as u128 },
            covered.into(),
        )
    }
}
