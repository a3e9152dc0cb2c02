//! A board with what it takes to step it: the engine of every model that is not a rule for Life's.

use std::sync::Arc;

use super::board::{Board, count_of};
use super::dice::Dice;
use super::ground::GroundKernel;
use super::measures;
use super::program::{Creature, Program};
use super::rows::Kernel;
use super::step::{self, Step};
use crate::automaton::Census;
use crate::base::{State, Stop};

/// A step of more operations than this, about a tenth of a second, is taken on a copy of the board
/// so that it can be interrupted. A shorter one needs no second board.
const LONG_STEP: usize = 1 << 25;
/// The operations between two looks at whether to stop.
const SLICE: usize = 1 << 21;

pub(super) struct World {
    board: Board,
    kernels: Arc<Kernels>,
    /// The next board, as far as an interrupted step has got with it.
    unfinished: Option<Box<(Board, Step)>>,
}

struct Kernels {
    ground: GroundKernel,
    totals: Kernel,
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self { board: self.board.clone(), kernels: self.kernels.clone(), unfinished: None }
    }
}

impl World {
    pub(super) fn new(program: &Program, board: Board) -> Self {
        let ground = GroundKernel::new(program, &board);
        let totals = Kernel::of(program.totals.iter().map(|total| &total.of), &board);
        Self { board, kernels: Kernels { ground, totals }.into(), unfinished: None }
    }

    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    pub(super) fn board_mut(&mut self) -> &mut Board {
        self.forget_the_unfinished_step();
        &mut self.board
    }

    /// It then starts over, which it must after any change to the board or the sliders.
    pub(super) fn forget_the_unfinished_step(&mut self) {
        self.unfinished = None;
    }

    pub(super) fn measure(&self, program: &Program, globals: &mut [f32]) {
        measures::measure(program, &self.kernels.totals, &self.board, globals);
    }

    /// Returns whether the step is complete. If not, the next call carries on with it.
    pub(super) fn step(
        &mut self,
        program: &Program,
        dice: Dice,
        globals: Vec<f32>,
        stop: Stop<'_>,
    ) -> bool {
        let (ground, cells) = (&self.kernels.ground, self.board.ground.len());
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
            while !step.work(program, ground, &mut self.board, None, usize::MAX) {}
            return true;
        };
        let (mut next, mut step) =
            self.unfinished.take().map_or_else(|| (self.board.clone(), step), |it| *it);
        while !step.work(program, ground, &mut next, Some(&self.board), slice) {
            if stop.is_raised() {
                self.unfinished = Some(Box::new((next, step)));
                return false;
            }
        }
        self.board = next;
        true
    }

    fn count(&self, kind: Creature) -> usize {
        count_of(&self.board.occupants, |occupant| occupant.kind() == kind)
    }

    /// Ground counts also where a creature stands on it.
    pub(super) fn census(&self, program: &Program) -> Census {
        let Board { ground, occupants, .. } = &self.board;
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
