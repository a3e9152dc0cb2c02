//! Where the states were that a new text has taken away. A line that is deleted and typed again
//! then costs nothing that was painted.

use std::sync::Arc;

use super::board::Board;
use super::program::Program;
use crate::base::State;

/// The oldest are forgotten first.
const MOST_STATES: usize = 8;

/// Each name has a bit for every cell.
#[derive(Clone, Default)]
pub(super) struct RemovedStates(Vec<(String, Arc<[u64]>)>);

impl RemovedStates {
    pub(super) fn add(&mut self, name: &str, state: State, board: &Board) {
        let word =
            |cells: &[State]| cells.iter().rfold(0, |all, &it| all << 1 | u64::from(it == state));
        self.0.push((name.into(), board.ground.chunks(64).map(word).collect()));
        self.0.drain(..self.0.len().saturating_sub(MOST_STATES));
    }

    /// Those that `program` has again return to the cells that are in the first state.
    pub(super) fn bring_back(&mut self, program: &Program, board: &mut Board) {
        self.0.retain(|(name, words)| {
            let Some(state) = program.states.iter().position(|it| it.name == *name) else {
                return true;
            };
            for (cells, word) in board.ground.chunks_mut(64).zip(words.iter()) {
                let cells = cells.iter_mut().enumerate();
                cells
                    .filter(|(nth, it)| **it == 0 && word >> nth & 1 == 1)
                    .for_each(|it| *it.1 = state as State);
            }
            false
        });
    }
}
