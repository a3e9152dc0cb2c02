//! The history: the timeline of the run, the board that RESET leads to, and undo.

mod change;
mod timeline;
mod undo_stack;

pub(crate) use change::{Change, adopt_options, adopt_parameters};
pub use timeline::Edition;
pub(crate) use timeline::Timeline;
pub(crate) use undo_stack::{Gesture, UndoStack};

use std::sync::Arc;

use casimulator_core::base::Rect;
use casimulator_core::interface::{Language, Notes, Parameter, RuleText, Value};

use super::board::{Board, BoardFacts};
use super::source::Source;
use crate::SeriesHistory;
use crate::meter::{MemoryMeter, SharedSnapshot, Tracked};
use crate::session::Revision;

pub(crate) struct History {
    pub(crate) timeline: Timeline,
    /// Identifies the timeline's start, and is renewed whenever the timeline starts anew.
    pub(crate) start: Revision,
    /// Where RESET leads, once the board is from a file or has left generation 0.
    pub(crate) origin: Option<Origin>,
    pub(crate) undo: UndoStack<Arc<Tracked<Moment>>>,
}

#[derive(Clone)]
pub(crate) struct Origin {
    pub(crate) board: SharedSnapshot,
    pub(crate) notes: Arc<Notes>,
    pub(crate) revision: Revision,
}

/// A document as it was, for undo. The cells are the present of its timeline.
#[derive(Clone)]
pub(crate) struct Moment {
    pub(super) about: BoardFacts,
    pub(super) parameters: Vec<Parameter>,
    pub(super) source: Source,
    pub(super) timeline: Timeline,
    pub(super) start: Revision,
    pub(super) origin: Option<Origin>,
    pub(super) series_history: SeriesHistory,
    pub(super) selection: Option<Rect>,
}

impl History {
    pub(super) fn new(board: &Board, meter: &MemoryMeter) -> Self {
        let timeline = Timeline::new(meter, &*board.automaton);
        Self { timeline, start: Revision::fresh(), origin: None, undo: UndoStack::new() }
    }

    /// Makes the board as it stands the one that RESET leads to.
    pub(super) fn mark_origin(&mut self, board: &Board, source: &Source) {
        let (board, notes) = (self.timeline.present(&*board.automaton), source.notes.clone());
        self.origin = Some(Origin { board, notes, revision: Revision::fresh() });
    }

    /// Gives RESET's board a new text. It needs each text in turn, since with only the last a
    /// renamed state could not be told from an inserted one.
    pub(super) fn revise_origin(
        &mut self,
        text: &RuleText,
        language: Option<Language>,
        meter: &MemoryMeter,
    ) {
        if let Some(origin) = &mut self.origin
            && let Ok(mut board) = origin.board.resume()
            && (board.rule_file().is_some() || language.is_some_and(|it| it.only_adds()))
            && board.set_value(Parameter::RULE, &Value::RuleFile(text.clone())).is_ok()
        {
            (origin.board, origin.revision) = (meter.snapshot_of(&*board), Revision::fresh());
        }
    }
}
