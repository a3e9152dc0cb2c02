//! The undo and redo stacks.

use std::collections::VecDeque;

use crate::base::State;

const MOST_STEPS: usize = 1000;

/// Commands in a row that share one are undone together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::workbench) enum Gesture {
    /// Steps, runs and rewinds.
    Time,
    Slider(&'static str),
    Count(State),
    Text,
    Notes,
}

/// Each step has a name for the user, and what it takes to go there.
pub(in crate::workbench) struct UndoStack<T> {
    behind: VecDeque<(&'static str, T)>,
    ahead: VecDeque<(&'static str, T)>,
    pub(in crate::workbench) gesture: Option<Gesture>,
}

impl<T> UndoStack<T> {
    pub(in crate::workbench) fn new() -> Self {
        Self { behind: VecDeque::new(), ahead: VecDeque::new(), gesture: None }
    }

    pub(in crate::workbench) fn push(&mut self, name: &'static str, before: T) {
        self.ahead.clear();
        self.behind.push_back((name, before));
        self.behind.drain(..self.behind.len().saturating_sub(MOST_STEPS));
        self.gesture = None;
    }

    /// The step that an undo, or else a redo, would take.
    pub(in crate::workbench) fn next(&self, is_undo: bool) -> Option<&(&'static str, T)> {
        if is_undo { self.behind.back() } else { self.ahead.back() }
    }

    /// That step has been taken, from `here`.
    pub(in crate::workbench) fn took(&mut self, is_undo: bool, here: T) {
        let Self { behind, ahead, gesture } = self;
        let (from, to) = if is_undo { (behind, ahead) } else { (ahead, behind) };
        to.extend(from.pop_back().map(|(name, _)| (name, here)));
        *gesture = None;
    }

    /// Drops the furthest step, but never the nearest either way. Returns whether there was one.
    pub(in crate::workbench) fn forget_one(&mut self) -> bool {
        let mut stacks = [&mut self.behind, &mut self.ahead].into_iter();
        stacks.find(|stack| stack.len() > 1).and_then(VecDeque::pop_front).is_some()
    }
}
