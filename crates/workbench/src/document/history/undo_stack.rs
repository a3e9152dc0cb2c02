//! The undo and redo stacks.

use std::collections::VecDeque;

use casimulator_core::base::{Name, State};

const MOST_STEPS: usize = 1000;

/// A continuous action of the user. Consecutive commands of one gesture are undone together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    /// Steps, runs and rewinds.
    Time,
    Slider(Name),
    Count(State),
    Text,
    Notes,
    LabelsPlace(usize),
    LabelsWords(usize),
}

/// The undo and redo steps, each with a name for the user and the state to return to.
pub(crate) struct UndoStack<T> {
    behind: VecDeque<(&'static str, T)>,
    ahead: VecDeque<(&'static str, T)>,
    pub(crate) gesture: Option<Gesture>,
}

impl<T> UndoStack<T> {
    pub(crate) fn new() -> Self {
        Self { behind: VecDeque::new(), ahead: VecDeque::new(), gesture: None }
    }

    pub(crate) fn push(&mut self, name: &'static str, before: T, gesture: Option<Gesture>) {
        self.ahead.clear();
        self.behind.push_back((name, before));
        self.behind.drain(..self.behind.len().saturating_sub(MOST_STEPS));
        self.gesture = gesture;
    }

    /// The step that an undo, or else a redo, would take.
    pub(crate) fn next(&self, is_undo: bool) -> Option<&(&'static str, T)> {
        if is_undo { self.behind.back() } else { self.ahead.back() }
    }

    /// Notes that the [next](Self::next) step was taken, and keeps `here` as the way back.
    pub(crate) fn took(&mut self, is_undo: bool, here: T) {
        let Self { behind, ahead, gesture } = self;
        let (from, to) = if is_undo { (behind, ahead) } else { (ahead, behind) };
        to.extend(from.pop_back().map(|(name, _)| (name, here)));
        *gesture = None;
    }

    /// Drops the furthest step, but never the nearest either way. Returns whether there was one.
    pub(crate) fn forget_one(&mut self) -> bool {
        let mut stacks = [&mut self.behind, &mut self.ahead].into_iter();
        stacks.find(|stack| stack.len() > 1).and_then(VecDeque::pop_front).is_some()
    }
}
