//! What is kept of the past: the timeline, the undo stack and the counts, within one budget.

mod change;
mod history;
mod meter;
mod timeline;
mod undo_stack;

pub(super) use change::{Change, adopt_options, adopt_parameters};
pub(crate) use history::{Mark, SeriesHistory};
pub(super) use meter::{BUDGET, MemoryMeter, SharedSnapshot, Tracked};
pub(super) use timeline::Timeline;
pub(super) use undo_stack::{Gesture, UndoStack};
