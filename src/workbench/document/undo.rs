//! Changes that can be taken back, undo and redo, and the memory that the past takes.

use super::Document;
use super::board::{Board, BoardSnapshot};
use crate::automaton::KindId;
use crate::base::Error;
use crate::workbench::Report;
use crate::workbench::past::{Change, Gesture, adopt_options};

/// What an undo leads back to.
pub(super) struct UndoPoint {
    shown: KindId,
    /// The automaton whose board differed, and that board if it had one.
    board: Option<(KindId, Option<BoardSnapshot>)>,
}

/// What can be given up to keep the past within its budget.
#[derive(Clone, Copy)]
pub(in crate::workbench) enum Expendable {
    /// What the timeline has beyond half of the budget.
    LongTimeline,
    ParkedTimelines,
    OldestUndo,
    AnyCheckpoint,
}

impl Expendable {
    /// What is least missed comes first.
    pub(in crate::workbench) const ALL: [Self; 4] =
        [Self::LongTimeline, Self::ParkedTimelines, Self::OldestUndo, Self::AnyCheckpoint];
}

impl Document {
    /// One undo takes it back. If it fails, nothing has changed.
    pub(super) fn undoably(
        &mut self,
        name: &'static str,
        action: impl FnOnce(&mut Board) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let before = self.undo_point(Some(self.board.kind()));
        let result = action(&mut self.board);
        match result {
            Ok(()) => self.undo.push(name, before),
            // Of several changes, the first few may have been made.
            Err(_) => self.return_to(&before)?,
        }
        result
    }

    pub(super) fn change_undoably(
        &mut self,
        name: &'static str,
        changes: Vec<Change>,
    ) -> Result<(), Error> {
        self.check_not_rewinding()?;
        self.undoably(name, |board| board.change(changes, false))
    }

    /// The moves of one slider are undone together.
    pub(super) fn slide(
        &mut self,
        name: &'static str,
        gesture: Gesture,
        change: Change,
    ) -> Result<(), Error> {
        if self.undo.gesture == Some(gesture) {
            return self.board.change(vec![change], true);
        }
        self.change_undoably(name, vec![change])?;
        self.undo.gesture = Some(gesture);
        Ok(())
    }

    /// The present, with the board of one automaton or of none.
    pub(super) fn undo_point(&mut self, with: Option<KindId>) -> UndoPoint {
        let board = with.map(|kind| (kind, self.board_of(kind).map(Board::snapshot)));
        UndoPoint { shown: self.board.kind(), board }
    }

    pub(super) fn undo_or_redo(&mut self, is_undo: bool) -> Result<(), Error> {
        let Some((name, UndoPoint { shown, board })) = self.undo.next(is_undo) else {
            return Ok(());
        };
        let (name, there) = (*name, UndoPoint { shown: *shown, board: board.clone() });
        let here = self.undo_point(there.board.as_ref().map(|&(kind, _)| kind));
        self.pause_for(|it| it.return_to(&there))?;
        self.undo.took(is_undo, here);
        self.reports
            .push(Report::Note(format!("{} {name}.", if is_undo { "Undid" } else { "Redid" })));
        Ok(())
    }

    fn return_to(&mut self, undo_point: &UndoPoint) -> Result<(), Error> {
        if let Some((_, Some(snapshot))) = &undo_point.board {
            let mut board = Board::recall(snapshot, &self.meter)?;
            if board.about.id == self.board.about.id {
                adopt_options(&mut *board.automaton, &self.board.automaton.parameters());
            }
            board.timeline.adopt_checkpoints(&self.board.timeline);
            self.put(board);
        }
        self.show(undo_point.shown);
        if let Some((kind, None)) = &undo_point.board {
            self.parked.remove(kind);
        }
        Ok(())
    }

    /// Frees one checkpoint or undo step of this sort. Returns whether there was one.
    pub(in crate::workbench) fn give_up(&mut self, what: Expendable, budget: usize) -> bool {
        let timeline = &mut self.board.timeline;
        match what {
            Expendable::LongTimeline => {
                (timeline.has_a_long_log(budget) && timeline.forget_the_start())
                    || (timeline.checkpoint_bytes() > budget / 2 && timeline.thin())
            }
            Expendable::ParkedTimelines => self
                .parked
                .values_mut()
                .any(|board| board.timeline.thin() || board.history.shorten()),
            Expendable::OldestUndo => self.undo.forget_one(),
            Expendable::AnyCheckpoint => timeline.thin(),
        }
    }
}
