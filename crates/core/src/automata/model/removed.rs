//! Remembers the states and the creatures that a new text has taken away. A line that is deleted
//! and typed again then loses nothing that was painted.

use std::sync::Arc;

use super::grid::{Cell, Grid};
use super::interpreter::Scope;
use super::program::{Creature, Program, Target};
use crate::base::State;

/// How many states, and kinds of creature, are remembered. The oldest are forgotten first.
const MOST_STATES: usize = 8;

#[derive(Clone, Default)]
pub(super) struct RemovedStates {
    /// Each state's name, and a bit for every cell that says whether it was in that state.
    states: Vec<(String, Arc<[u64]>)>,
    creatures: Vec<Arc<RemovedCreatures>>,
}

/// All creatures of one kind.
struct RemovedCreatures {
    name: String,
    /// Where each stood, and the way that it faced.
    places: Vec<(Cell, u8)>,
    /// The name of each number that they carried, and its value at each of those places.
    numbers: Vec<(String, Vec<f32>)>,
}

impl RemovedStates {
    pub(super) fn add(&mut self, name: &str, state: State, grid: &Grid) {
        let word =
            |cells: &[State]| cells.iter().rfold(0, |all, &it| all << 1 | u64::from(it == state));
        self.states.push((name.into(), grid.ground.chunks(64).map(word).collect()));
        self.states.drain(..self.states.len().saturating_sub(MOST_STATES));
    }

    /// Puts back the states that `program` has again, in those cells that are in the first state.
    pub(super) fn bring_back(&mut self, program: &Program, grid: &mut Grid) {
        self.states.retain(|(name, words)| {
            let Some(state) = program.states.iter().position(|it| it.name == *name) else {
                return true;
            };
            for (cells, word) in grid.ground.chunks_mut(64).zip(words.iter()) {
                let cells = cells.iter_mut().enumerate();
                cells
                    .filter(|(nth, it)| **it == 0 && word >> nth & 1 == 1)
                    .for_each(|it| *it.1 = state as State);
            }
            false
        });
    }

    pub(super) fn add_creatures(&mut self, kind: Creature, program: &Program, grid: &Grid) {
        let (species, cells) = (program.creature(kind), grid.cells_of(kind));
        let values =
            |nth| cells.iter().map(|&cell| grid.read(cell, Target::Carried(nth))).collect();
        self.creatures.push(Arc::new(RemovedCreatures {
            name: species.name.clone(),
            places: cells.iter().map(|&cell| (cell, grid.occupant(cell).facing())).collect(),
            numbers: species
                .has
                .iter()
                .map(|it| (program.carried[it.0].clone(), values(it.0)))
                .collect(),
        }));
        self.creatures.drain(..self.creatures.len().saturating_sub(MOST_STATES));
    }

    /// Puts back the creatures that the program has again, in free cells. Returns their states.
    pub(super) fn bring_creatures_back(
        &mut self,
        scope: Scope<'_>,
        grid: &mut Grid,
        restored: &mut Vec<Target>,
    ) -> Vec<State> {
        let (program, mut states) = (scope.program, Vec::new());
        self.creatures.retain(|gone| {
            let Some((kind, _)) = (1..).zip(&program.creatures).find(|it| it.1.name == gone.name)
            else {
                return true;
            };
            let ways = program.neighbours.directions().len() as u8;
            for (nth, &(cell, facing)) in gone.places.iter().enumerate() {
                if grid.occupant(cell).kind() != 0 {
                    continue;
                }
                scope.create(grid, cell, kind, facing % ways);
                for (name, values) in &gone.numbers {
                    if let Some(number) = program.carried.iter().position(|it| it == name) {
                        grid.write(cell, Target::Carried(number), values[nth]);
                    }
                }
            }
            let numbers = gone
                .numbers
                .iter()
                .filter_map(|(name, _)| program.carried.iter().position(|it| it == name));
            restored.extend(numbers.map(Target::Carried));
            states.push(program.state_of(kind));
            false
        });
        states
    }
}
