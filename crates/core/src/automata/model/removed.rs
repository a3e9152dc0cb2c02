//! Remembers the states and the creatures that a new text has taken away. A line that is deleted
//! and typed again then loses nothing that was painted.

use std::sync::Arc;

use super::grid::Grid;
use super::interpreter::Scope;
use super::migrants::Migrants;
use super::program::{Program, Target};
use crate::base::State;

/// How many states, and kinds of creature, are remembered. The oldest are forgotten first.
const MOST_STATES: usize = 8;

#[derive(Clone, Default)]
pub(super) struct RemovedStates {
    /// Each state's name, and a bit for every cell that says whether it was in that state.
    states: Vec<(String, Arc<[u64]>)>,
    creatures: Vec<Arc<Migrants>>,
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

    pub(super) fn add_creatures(&mut self, creatures: Migrants) {
        self.creatures.push(creatures.into());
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
            let place_of = |name: &str| program.carried.iter().position(|it| it == name);
            restored.extend(
                gone.settle_in(scope, grid, kind, place_of).into_iter().map(Target::Carried),
            );
            states.push(program.state_of(kind));
            false
        });
        states
    }
}
