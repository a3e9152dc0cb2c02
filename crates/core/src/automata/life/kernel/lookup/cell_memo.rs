//! A memo of each cell's next state, for a rule that is slow to evaluate.

use super::patch::{Memo, hash};
use crate::base::State;

/// An entry has a byte for each input, and the next state in its highest byte.
#[derive(Default)]
pub(super) struct CellMemo(Memo<u128>);

impl CellMemo {
    /// The highest byte of the inputs must be 0.
    #[inline(always)]
    pub(super) fn next(&mut self, inputs: u128, ask: impl FnOnce() -> State) -> State {
        self.0.grow_if_crowded(1 << 20);
        let mask = self.0.entries.len() - 1;
        let entry =
            &mut self.0.entries[hash(&[inputs as u64, (inputs >> 64) as u64]) as usize & mask];
        if *entry << 8 != inputs << 8 {
            *entry = inputs | u128::from(ask()) << 120;
            self.0.misses += 1;
        }
        (*entry >> 120) as State
    }
}
