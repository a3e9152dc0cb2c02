//! A step, which can be taken a slice at a time. In each of its phases the ground and the totals
//! change, and then the creatures have their turns.

use super::action::Action;
use super::crowd::{Everyone, Who};
use super::dice::Dice;
use super::effort::{Effort, MOST_ROUNDS, Overrun};
use super::grid::{Cell, Grid};
use super::ground::GroundKernel;
use super::interpreter::{Scope, Subject};
use super::machine::{Code, Machine};
use super::measures::Meters;
use super::operator::stored;
use super::program::{Creature, Kinds, Program};
use super::turn::Actor;
use super::weighing::{Layers, Weigher};
use crate::base::lanes::InstructionSet;
use crate::base::random::Random;

/// Roughly how many times faster an operation is on a row than on one cell.
const ROW_SPEEDUP: usize = 32;
/// Roughly how many times faster a compiled turn is than its cost says.
const TURN_SPEEDUP: usize = 4;
/// How many turns are taken between two looks at the work done.
const BATCH: usize = 16;
/// How many turns ahead the order is known, so that creatures can be fetched from memory in time.
const FORESIGHT: usize = 2 * BATCH;

/// A program, compiled for one grid and one setting of its sliders.
pub(super) struct Plan {
    stages: Vec<Stage>,
    /// The ground's lines of each phase.
    grounds: Vec<GroundKernel>,
    pub(super) weigher: Weigher,
    code: Code,
    pub(super) meters: Meters,
    is_open_ended: bool,
    /// Whether turns are left to the interpreter, which the tests compare the machine with.
    pub(super) interprets_turns: bool,
}

#[derive(Clone, Copy)]
enum Stage {
    Measure,
    /// The lines of this phase, for the ground and for the totals.
    Ground(usize),
    /// One part of the turns of some kinds.
    Turns(Kinds, usize),
}

impl Plan {
    pub(super) fn new(program: &Program, grid: &Grid, globals: &[f32]) -> Self {
        let mut stages = Vec::new();
        for (nth, phase) in program.phases.iter().enumerate() {
            let has_lines = !program.rules_of(nth).is_empty() || !phase.changes.is_empty();
            let is_empty = !has_lines && phase.kinds.is_empty();
            stages.extend((program.measures_in_steps != 0 && !is_empty).then_some(Stage::Measure));
            stages.extend(has_lines.then_some(Stage::Ground(nth)));
            let groups = match program.are_turns_mixed {
                true => vec![phase.kinds],
                false => phase.kinds.iter().map(Kinds::just).collect(),
            };
            for group in groups {
                for part in
                    0..group.iter().map(|it| program.creature(it).turn.len()).max().unwrap_or(0)
                {
                    let acts = |&kind: &Creature| {
                        program.creature(kind).turn.get(part).is_some_and(|it| !it.is_empty())
                    };
                    let kinds: Kinds = group.iter().filter(acts).collect();
                    stages.extend(
                        (program.measures_in_steps != 0 && part > 0).then_some(Stage::Measure),
                    );
                    stages.extend((!kinds.is_empty()).then_some(Stage::Turns(kinds, part)));
                }
            }
        }
        let ground = |phase| GroundKernel::new(program, phase, grid, globals);
        Self {
            stages,
            grounds: (0..program.phases.len()).map(ground).collect(),
            weigher: Weigher::new(
                Scope { program, globals, dice: Dice::of_start(0), layers: &[] },
                grid,
                None,
            ),
            code: Code::of(program),
            meters: Meters::new(program, grid),
            is_open_ended: program.is_open_ended,
            interprets_turns: false,
        }
    }

    /// Roughly the operations on single cells that a step takes, as far as its text says.
    pub(super) fn cost(&self, program: &Program, grid: &Grid) -> usize {
        let of_turns =
            |kind| grid.crowd.count(Kinds::just(kind)) * turn_cost(program, Kinds::just(kind));
        self.grounds.iter().map(|it| ground_cost(it, grid)).sum::<usize>()
            + program.kinds().iter().map(of_turns).sum::<usize>()
    }
}

fn ground_cost(ground: &GroundKernel, grid: &Grid) -> usize {
    grid.ground.len() * ground.cost / if ground.is_by_rows() { ROW_SPEEDUP } else { 1 }
}

fn turn_cost(program: &Program, kinds: Kinds) -> usize {
    let of = |kind| program.creature(kind).turn.iter().flatten().map(Action::cost).sum::<usize>();
    1 + kinds.iter().map(of).max().unwrap_or(0) / TURN_SPEEDUP
}

pub(super) struct Step {
    dice: Dice,
    /// The value of each slot, and then the machine's other registers.
    values: Vec<f32>,
    shuffler: Random,
    effort: Effort,
    machine: Machine,
    /// The index of the stage that is under way, and how often its lines have been applied.
    stage: usize,
    round: u32,
    /// How many rows, cells or turns of the stage are done.
    done: usize,
    /// The creatures that have a turn in this stage, or under `order random` the cells. Those whose
    /// place in the order has been drawn come first.
    queue: Vec<Who>,
    cells: Vec<Cell>,
    drawn: usize,
    everyone: Everyone,
    /// The ground as it was when the round began, if the round needs that.
    earlier: Option<Grid>,
    /// The values that the totals will have when the round is over, by their indices.
    totals: Vec<(usize, f32)>,
    /// The layers of the round, and how many of them have been filled.
    layers: Layers,
    weighed: usize,
}

impl Step {
    pub(super) fn new(plan: &Plan, dice: Dice, mut globals: Vec<f32>) -> Self {
        globals.extend(&plan.code.registers);
        Self {
            dice,
            values: globals,
            shuffler: dice.stream(),
            effort: Effort::new(plan.is_open_ended),
            machine: Machine::default(),
            stage: 0,
            round: 0,
            done: 0,
            queue: Vec::new(),
            cells: Vec::new(),
            drawn: 0,
            everyone: Everyone::default(),
            earlier: None,
            totals: Vec::new(),
            layers: Layers::default(),
            weighed: 0,
        }
    }

    /// Does about `budget` operations, and at least some. Returns whether the step is complete.
    ///
    /// `before` is the grid as it was when the step began, if that is at hand.
    pub(super) fn work(
        &mut self,
        (program, plan): (&Program, &Plan),
        grid: &mut Grid,
        before: Option<&Grid>,
        budget: usize,
    ) -> Result<bool, Overrun> {
        let is_stage_over = match plan.stages.get(self.stage) {
            None => true,
            Some(Stage::Measure) => {
                plan.meters.measure(program, program.measures_in_steps, grid, &mut self.values);
                true
            }
            Some(&Stage::Ground(phase)) => {
                let before = before.filter(|_| phase == 0 && self.round == 0);
                self.change_the_ground((program, plan), phase, grid, before, budget)?
            }
            Some(&Stage::Turns(kinds, part)) => {
                self.give_turns((program, plan), (kinds, part), grid, budget)
            }
        };
        self.effort.check()?;
        if is_stage_over {
            (self.stage, self.round, self.done) = (self.stage + 1, 0, 0);
        }
        let is_complete = self.stage >= plan.stages.len();
        if is_complete {
            grid.crowd.settle();
            grid.totals = program.totals.iter().map(|it| self.values[it.slot.0]).collect();
        }
        Ok(is_complete)
    }

    fn change_the_ground(
        &mut self,
        (program, plan): (&Program, &Plan),
        phase: usize,
        grid: &mut Grid,
        before: Option<&Grid>,
        budget: usize,
    ) -> Result<bool, Overrun> {
        let (ground, repeats) = (&plan.grounds[phase], program.phases[phase].repeats);
        let dice =
            if self.round == 0 { self.dice } else { self.dice.other(u64::from(self.round) << 8) };
        if let Some(&nth) = ground.weighings.get(self.weighed) {
            let previous = self.weighed.checked_sub(1).map(|it| ground.weighings[it]);
            if previous.is_none() {
                self.layers = plan.weigher.take_room();
            }
            let scope = Scope { program, globals: &self.values, dice, layers: &[] };
            plan.weigher.weigh(scope, grid, nth, previous, &mut self.layers);
            self.weighed += 1;
            return Ok(false);
        }
        if self.done == 0 {
            self.totals = plan.meters.changes(program, phase, grid, &mut self.values, dice);
            let is_sliced = ground_cost(ground, grid) >= budget && before.is_none();
            let needs_a_copy = match ground.is_by_rows() {
                true => is_sliced,
                false => !program.is_in_random_order,
            };
            self.earlier = (needs_a_copy || repeats.is_some()).then(|| grid.bare_copy());
        }
        let (values, layers) = (std::mem::take(&mut self.values), std::mem::take(&mut self.layers));
        let scope = Scope { program, globals: &values, dice, layers: &layers.all };
        let is_round_over = if ground.rules.is_empty() {
            true
        } else if ground.is_by_rows() {
            let is_whole = ground_cost(ground, grid) < budget;
            let rows = if is_whole {
                grid.height()
            } else {
                budget * ROW_SPEEDUP / (ground.cost * grid.width())
            };
            let rows = self.done..grid.height().min(self.done + rows.max(1));
            self.done = rows.end;
            ground.step(
                scope,
                grid,
                before.or(self.earlier.as_ref()),
                rows,
                InstructionSet::fastest(),
            );
            self.done == grid.height()
        } else {
            self.one_cell_at_a_time(scope, ground, grid, budget)
        };
        self.values = values;
        if !is_round_over {
            self.layers = layers;
            return Ok(false);
        } else if std::mem::take(&mut self.weighed) > 0 {
            plan.weigher.give_back(layers);
        }
        for (nth, value) in self.totals.drain(..) {
            self.values[program.totals[nth].slot.0] = stored(value);
        }
        let earlier = self.earlier.take();
        let has_changed =
            || earlier.is_some_and(|it| it.ground != grid.ground || it.numbers != grid.numbers);
        let Some(line) = repeats.filter(|_| has_changed()) else { return Ok(true) };
        self.effort
            .add(ground_cost(ground, grid) + plan.meters.cost_of_changes(program, phase, grid));
        (self.round, self.done) = (self.round + 1, 0);
        if self.round == MOST_ROUNDS { Err(Overrun::Rounds(line)) } else { Ok(false) }
    }

    /// Applies the lines to some more cells. Returns whether that was the last of them.
    fn one_cell_at_a_time(
        &mut self,
        scope: Scope<'_>,
        ground: &GroundKernel,
        grid: &mut Grid,
        budget: usize,
    ) -> bool {
        if self.done == 0 {
            self.cells = grid.cells().collect();
        }
        let (is_random, mut changes) = (scope.program.is_in_random_order, Vec::new());
        let (first, spent) = (self.done, self.effort.spent());
        while self.done < self.cells.len() {
            if is_random {
                self.shuffler.sample(&mut self.cells[self.done..], 1);
            }
            let cell = self.cells[self.done];
            self.effort.begin_a_turn();
            scope
                .about(grid, Subject::at(grid, cell), &self.effort)
                .changes(&ground.rules, &mut changes);
            // Cells that change at once write to the copy, which becomes the ground in the end.
            let next = self.earlier.as_mut().filter(|_| !is_random).unwrap_or(grid);
            changes.iter().for_each(|&(target, value)| next.write(cell, target, value));
            self.done += 1;
            if (self.done - first) * ground.cost + (self.effort.spent() - spent) as usize >= budget
            {
                break;
            }
        }
        let is_over = self.done == self.cells.len();
        if let Some(next) = self.earlier.as_mut().filter(|_| is_over && !is_random) {
            std::mem::swap(&mut grid.ground, &mut next.ground);
            std::mem::swap(&mut grid.numbers, &mut next.numbers);
        }
        is_over
    }

    /// Gives some more creatures their turns, in a random order. Returns whether all have had one.
    fn give_turns(
        &mut self,
        (program, plan): (&Program, &Plan),
        (kinds, part): (Kinds, usize),
        grid: &mut Grid,
        budget: usize,
    ) -> bool {
        if self.done == 0 {
            (self.queue, self.drawn) = (grid.crowd.roster(kinds), 0);
            if program.looks_anywhere {
                self.everyone = Everyone::of(&grid.crowd, program.kinds());
            }
        }
        let (first, spent, cost) = (self.done, self.effort.spent(), turn_cost(program, kinds));
        let mut actor = Actor::new(
            (program, self.dice),
            grid,
            &mut self.values,
            &self.effort,
            &mut self.everyone,
        );
        while self.done < self.queue.len() && self.effort.check().is_ok() {
            let count = BATCH.min(self.queue.len() - self.done);
            let end = self.queue.len().min(self.done + count + FORESIGHT);
            self.shuffler.sample(&mut self.queue[self.drawn..], end - self.drawn);
            let queue = &self.queue[self.done..end];
            if plan.interprets_turns {
                let actions = |kind| &program.creature(kind).turn[part];
                actor.give_turns(queue, count, kinds, |actor| {
                    let _ = actor.perform(actions(actor.kind));
                });
            } else {
                self.machine.run(&plan.code, &mut actor, (queue, count), (kinds, part));
            }
            (self.done, self.drawn) = (self.done + count, end);
            if (self.done - first) * cost + (self.effort.spent() - spent) as usize >= budget {
                break;
            }
        }
        self.done == self.queue.len()
    }
}
