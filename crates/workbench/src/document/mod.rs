//! A document: one board, and the parts that serve it. Each part owns its state and knows no
//! document. What takes several parts at once is done here: `changes` holds the few ways in which
//! a board changes, `starts` its fresh starts, and `playback` its way through time.

pub(crate) mod board;
mod changes;
mod data;
pub(crate) mod display;
pub(crate) mod editor;
pub(crate) mod history;
mod playback;
pub(crate) mod player;
pub(crate) mod records;
pub(crate) mod source;
mod starts;

use std::panic::{AssertUnwindSafe, catch_unwind};

use casimulator_core::base::Error;

use self::board::Board;
use self::display::Display;
use self::editor::Editor;
use self::history::History;
use self::player::Player;
use self::records::Records;
use self::source::Source;
use crate::meter::SharedSnapshot;
use crate::open::Loaded;
use crate::report::describe_panic;
use crate::{Command, Context, DocumentId, FileCommand, Framing, Report, SaveTask};

pub(crate) struct Document {
    pub(crate) id: DocumentId,
    pub(crate) board: Board,
    pub(crate) source: Source,
    pub(crate) history: History,
    pub(crate) player: Player,
    pub(crate) editor: Editor,
    pub(crate) records: Records,
    pub(crate) display: Display,
}

/// What can be given up to keep the histories within their budget.
#[derive(Clone, Copy)]
pub(crate) enum Expendable {
    /// The part of a timeline that takes more than its share of the budget.
    LongTimeline,
    TimelineOutOfView,
    OldestUndo,
    AnyCheckpoint,
}

impl Expendable {
    /// The order in which things are given up, the least missed first.
    pub(crate) const ALL: [Self; 4] =
        [Self::LongTimeline, Self::TimelineOutOfView, Self::OldestUndo, Self::AnyCheckpoint];
}

impl Document {
    pub(crate) fn new(mut loaded: Loaded, context: &mut Context) -> Self {
        context.reports.extend(loaded.opened.warnings.drain(..).map(Report::Warning));
        context.reports.extend(loaded.offer.take());
        let (source, runs) = (Source::new(&loaded), loaded.runs);
        let studies = std::mem::take(&mut loaded.studies);
        let board = Board::new(loaded, context);
        let mut history = History::new(&board, &context.meter);
        if source.file.is_some() {
            history.mark_origin(&board, &source);
        }
        let (mut player, records) =
            (Player::default(), Records::new(&board, studies, &context.meter));
        player.take_the_pace(&Default::default(), source.directions());
        if runs {
            player.run();
        }
        let (editor, display) = (Editor::default(), Display::default());
        Self {
            id: DocumentId(context.next_id()),
            board,
            source,
            history,
            player,
            editor,
            records,
            display,
        }
    }

    /// Hands a command to the part that it is for. One that fails changes nothing.
    pub(crate) fn apply(&mut self, command: Command, context: &mut Context) -> Result<(), Error> {
        match command {
            Command::Board(command) => self.command_board(command, context)?,
            Command::Editor(board, editing) => self.edit(board, editing, context)?,
            Command::Source(command) => self.write(command, context)?,
            Command::History(command) => self.undo_or_redo(command, context)?,
            Command::Player(command) => self.command_player(command, context)?,
            Command::Records(command) => records::apply(self, command, context)?,
            Command::Display(command) => {
                context.reports.extend(self.display.apply(command, &self.board, self.history.start))
            }
            Command::File(FileCommand::Open(opening)) => {
                let task = opening.task(self, false, context);
                context.tasks.push(task);
            }
            Command::File(FileCommand::OpenBeside(opening)) => {
                let task = opening.task(self, true, context);
                context.tasks.push(task);
            }
            Command::File(FileCommand::LoadData(part, path, labels)) => {
                context.tasks.push(data::reading(part, path, labels))
            }
            Command::File(FileCommand::PrepareSave(saving)) => {
                let task = SaveTask::new(saving, self, context);
                context.reports.push(Report::ReadyToSave(task));
            }
            Command::File(FileCommand::MakeLink) => {
                let mut board = self.board.automaton.to_pattern()?;
                board.notes = (*self.source.notes).clone();
                context
                    .reports
                    .push(Report::Link(context.setup.link_to(&board, self.board.about.seed)));
            }
            Command::File(FileCommand::Save(..)) | Command::List(_) | Command::Program(_) => {}
        }
        Ok(())
    }

    /// Runs `action` and reports any error. After a panic, the board goes back to a checkpoint.
    pub(crate) fn guarded<T>(
        &mut self,
        context: &mut Context,
        action: impl FnOnce(&mut Self, &mut Context) -> Result<T, Error>,
    ) -> Option<T> {
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let (board, sides) = (self.board.about.id, self.board.automaton.info().extent.sides());
            let result = action(self, context);
            // A rule can bring bounds of its own, and going back can take them away.
            if self.board.about.id == board && self.board.automaton.info().extent.sides() != sides {
                self.reframe(context);
                // A board that a text has sized fills the canvas, as it does when it is opened.
                if self.source.edited_text(&self.board).is_some_and(|it| it.language.makes_a_start)
                {
                    self.board.about.framing = Framing::Fill;
                }
            }
            result
        }));
        let outcome = outcome.unwrap_or_else(|panic| {
            let board = match catch_unwind(AssertUnwindSafe(|| self.fall_back())) {
                Ok(Ok(generation)) => format!("The board is as it was at generation {generation}"),
                _ => "The last good board could not be brought back".into(),
            };
            Err(Error::Invalid(format!("{} {board}.", describe_panic(&*panic))))
        });
        outcome.map_err(|error| context.reports.push(error.into())).ok()
    }

    /// The board as it stands, for work on a copy.
    pub(crate) fn checkpoint(&mut self) -> SharedSnapshot {
        self.history.timeline.present(&*self.board.automaton)
    }

    /// Pauses the run, and ends any stroke.
    pub(crate) fn pause(&mut self) {
        self.player.pause();
        self.editor.end_stroke();
    }

    /// Pauses a document that is out of view, and frees its picture and most of its checkpoints.
    pub(crate) fn put_away(&mut self) {
        self.pause();
        self.history.timeline.thin_to(8);
        self.display.forget_the_picture();
        self.editor.trial = Default::default();
    }

    /// Frees one checkpoint or undo step of this sort. Returns whether there was one.
    pub(crate) fn give_up(&mut self, what: Expendable, is_shown: bool, budget: usize) -> bool {
        let timeline = &mut self.history.timeline;
        match what {
            Expendable::LongTimeline => {
                (timeline.has_a_long_log(budget) && timeline.forget_the_start())
                    || (timeline.checkpoint_bytes() > budget / 2 && timeline.thin())
            }
            Expendable::TimelineOutOfView => {
                !is_shown && (timeline.thin() || self.records.series_history.shorten())
            }
            Expendable::OldestUndo => self.history.undo.forget_one(),
            Expendable::AnyCheckpoint => timeline.thin(),
        }
    }
}
