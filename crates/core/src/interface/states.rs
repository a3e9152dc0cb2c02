//! A set of states.

use crate::base::State;

/// Any number of an automaton's states. Collect one from an iterator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StateSet([u64; 4]);

impl StateSet {
    /// Whether the set has this state.
    #[inline(always)]
    pub fn contains(&self, state: State) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    /// Adds a state.
    pub fn insert(&mut self, state: State) {
        self.0[usize::from(state / 64)] |= 1 << (state % 64);
    }
}

impl FromIterator<State> for StateSet {
    fn from_iter<I: IntoIterator<Item = State>>(states: I) -> Self {
        let mut set = Self::default();
        states.into_iter().for_each(|state| set.insert(state));
        set
    }
}
