//! A grid with what it takes to step it: the engine of every model that does not run on Life's.

use std::sync::Arc;

use super::dice::Dice;
use super::effort::Overrun;
use super::grid::{Grid, count_of};
use super::program::{Kinds, Measures, Program};
use super::step::{Plan, Step};
use crate::base::{State, Stop};
use crate::interface::Census;

/// A step of more operations than this, about a tenth of a second, is taken on a copy of the grid
/// so that it can be interrupted. So is one that may meet a limit. Any other needs no second grid.
const LONG_STEP: usize = 1 << 25;
/// The operations between two checks of whether to stop.
const SLICE: usize = 1 << 21;

pub(super) struct World {
    grid: Grid,
    pub(super) plan: Arc<Plan>,
    /// The next grid, as far as an interrupted step has got with it.
    unfinished: Option<Box<(Grid, Step)>>,
}

/// A world between two steps.
#[derive(Clone)]
pub(super) struct WorldSnapshot(Grid, Arc<Plan>);

impl WorldSnapshot {
    pub(super) fn resume(&self) -> World {
        World { grid: self.0.clone(), plan: self.1.clone(), unfinished: None }
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

impl World {
    /// `globals` has the sliders, on which the way that the world is stepped can depend.
    pub(super) fn new(program: &Program, mut grid: Grid, globals: &[f32]) -> Self {
        grid.crowd.settle();
        Self { plan: Plan::new(program, &grid, globals).into(), grid, unfinished: None }
    }

    /// Takes up new values of the sliders.
    pub(super) fn replan(&mut self, program: &Program, globals: &[f32]) {
        (self.plan, self.unfinished) = (Plan::new(program, &self.grid, globals).into(), None);
    }

    pub(super) fn snapshot(&self) -> WorldSnapshot {
        WorldSnapshot(self.grid.clone(), self.plan.clone())
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Changes the grid. An interrupted step starts over.
    pub(super) fn change<T>(&mut self, change: impl FnOnce(&mut Grid) -> T) -> T {
        self.unfinished = None;
        let result = change(&mut self.grid);
        self.grid.crowd.settle();
        result
    }

    /// Adds the totals to `globals`, and then these measures.
    pub(super) fn measured(
        &self,
        program: &Program,
        wanted: Measures,
        mut globals: Vec<f32>,
    ) -> Vec<f32> {
        for (total, &value) in program.totals.iter().zip(&self.grid.totals) {
            globals[total.slot.0] = value;
        }
        self.plan.meters.measure(program, wanted, &self.grid, &mut globals);
        globals
    }

    pub(super) fn has_ended(&self, program: &Program, globals: Vec<f32>) -> bool {
        program.end.as_ref().is_some_and(|end| {
            let mut globals = self.measured(program, end.uses, globals);
            self.plan.meters.end(program, &self.grid, &mut globals)
        })
    }

    /// Returns whether the step is complete. If not, the next call carries on with it. After an
    /// overrun, the grid is as it was.
    pub(super) fn step(
        &mut self,
        program: &Program,
        dice: Dice,
        globals: Vec<f32>,
        stop: Stop<'_>,
    ) -> Result<bool, Overrun> {
        let needs_a_copy = self.unfinished.is_some()
            || program.is_open_ended
            || self.plan.cost(program, &self.grid) > LONG_STEP;
        self.step_in_slices(program, dice, globals, needs_a_copy.then_some(SLICE), stop)
    }

    pub(super) fn step_in_slices(
        &mut self,
        program: &Program,
        dice: Dice,
        globals: Vec<f32>,
        slice: Option<usize>,
        stop: Stop<'_>,
    ) -> Result<bool, Overrun> {
        let (plan, mut step) =
            (&*self.plan, Step::new(&self.plan, dice, self.measured(program, 0, globals)));
        let Some(slice) = slice else {
            while !step.work((program, plan), &mut self.grid, None, usize::MAX)? {}
            return Ok(true);
        };
        let (mut next, mut step) =
            self.unfinished.take().map_or_else(|| (self.grid.clone(), step), |it| *it);
        while !step.work((program, plan), &mut next, Some(&self.grid), slice)? {
            if stop.is_raised() {
                self.unfinished = Some(Box::new((next, step)));
                return Ok(false);
            }
        }
        self.grid = next;
        Ok(true)
    }

    /// The ground is counted even where a creature stands on it.
    pub(super) fn census(&self, program: &Program) -> Census {
        let Grid { ground, crowd, .. } = &self.grid;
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
        let pairs =
            ground.iter().zip(&crowd.occupants).take(if others > 0 { usize::MAX } else { 0 });
        let mut covered = pairs
            .map(|(&state, &kind)| u32::from((state != 0) & (kind != 0)))
            .sum::<u32>() as usize;
        crowd.for_each_shared(0..crowd.firsts.len(), |index| {
            let has_no_occupant = crowd.occupants.get(index).is_none_or(|&it| it == 0);
            covered += usize::from(ground[index] != 0 && has_no_occupant);
        });
        counts.extend(program.kinds().iter().map(|kind| crowd.count(Kinds::just(kind))));
        Census::new(counts[1..].iter().map(|&count| count as u128)).with_ground(
            if program.states.is_empty() { 0 } else { (ground.len() - others) as u128 },
            covered as u128,
        )
    }
}
