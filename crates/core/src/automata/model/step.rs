//! A step, which can be taken a slice at a time: first the ground, then each kind of creature.

use super::dice::Dice;
use super::grid::{Cell, Grid};
use super::ground::GroundKernel;
use super::interpreter::Scope;
use super::program::{Action, Creature, Program};
use super::turn::Turns;
use crate::base::lanes::InstructionSet;
use crate::base::random::Random;

/// Roughly how many times faster an operation is on a row than on one cell.
const ROW_SPEEDUP: usize = 32;
/// How many turns are drawn together, so that their cells can be fetched from memory ahead of time.
const BATCH: usize = 256;

pub(super) struct Step {
    dice: Dice,
    globals: Vec<f32>,
    shuffler: Random,
    /// Whose turn it is: 0 for the ground, and then each kind of creature.
    phase: Creature,
    /// The cells that have a turn in this phase. Those that have had it come first.
    queue: Vec<Cell>,
    /// How many rows of ground, or else cells of the queue, are done.
    done: usize,
}

/// Roughly the operations on single cells that a step takes. `count` gives a kind's population.
pub(super) fn cost(
    program: &Program,
    ground: &GroundKernel,
    cells: usize,
    count: impl Fn(Creature) -> usize,
) -> usize {
    let speedup = if program.is_in_random_order { 1 } else { ROW_SPEEDUP };
    let kinds = 1..=program.creatures.len() as Creature;
    cells * ground.cost / speedup
        + kinds.map(|kind| count(kind) * turn_cost(program, kind)).sum::<usize>()
}

fn turn_cost(program: &Program, kind: Creature) -> usize {
    1 + program.creature(kind).turn.iter().map(Action::cost).sum::<usize>()
}

impl Step {
    pub(super) fn new(dice: Dice, globals: Vec<f32>) -> Self {
        Self { dice, globals, shuffler: dice.stream(), phase: 0, queue: Vec::new(), done: 0 }
    }

    /// Does about `budget` operations, and at least some. Returns whether the step is complete.
    ///
    /// A budget that may not suffice needs `before`, the grid as it was when the step began.
    pub(super) fn work(
        &mut self,
        program: &Program,
        ground: &GroundKernel,
        grid: &mut Grid,
        before: Option<&Grid>,
        budget: usize,
    ) -> bool {
        let globals = std::mem::take(&mut self.globals);
        let scope = Scope { program, globals: &globals, dice: self.dice };
        let is_phase_over = match self.phase {
            0 if program.rules.is_empty() => true,
            0 if program.is_in_random_order => {
                self.one_cell_at_a_time(scope, grid, budget / ground.cost)
            }
            0 => {
                let rows = budget.saturating_mul(ROW_SPEEDUP) / (ground.cost * grid.width());
                let rows = self.done..grid.height().min(self.done.saturating_add(rows.max(1)));
                self.done = rows.end;
                ground.step(scope, grid, before, rows, InstructionSet::fastest());
                self.done == grid.height()
            }
            kind if program.creature(kind).turn.is_empty() => true,
            kind => {
                if self.done == 0 {
                    self.queue = grid.cells_of(kind);
                }
                let mut turns = Turns::new(scope, grid, kind);
                self.in_random_order(budget / turn_cost(program, kind), |cells| turns.give(cells))
            }
        };
        self.globals = globals;
        if is_phase_over {
            self.phase += 1;
            self.done = 0;
        }
        let is_complete = usize::from(self.phase) > program.creatures.len();
        if is_complete {
            grid.occupants.iter_mut().for_each(|occupant| *occupant = occupant.ready());
        }
        is_complete
    }

    fn one_cell_at_a_time(&mut self, scope: Scope<'_>, grid: &mut Grid, most: usize) -> bool {
        if self.done == 0 {
            self.queue = grid.cells().collect();
        }
        let mut changes = Vec::new();
        self.in_random_order(most, |cells| {
            for &cell in cells {
                scope.changes(grid, cell, &mut changes);
                changes.iter().for_each(|&(target, value)| grid.write(cell, target, value));
            }
        })
    }

    /// Visits about `most` more cells of the queue. Returns whether the queue is done.
    fn in_random_order(&mut self, most: usize, mut visit: impl FnMut(&[Cell])) -> bool {
        let end = self.queue.len().min(self.done.saturating_add(most.max(1)));
        while self.done < end {
            let batch = BATCH.min(end - self.done);
            visit(self.shuffler.sample(&mut self.queue[self.done..], batch));
            self.done += batch;
        }
        end == self.queue.len()
    }
}
