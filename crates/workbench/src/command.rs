//! What a front end can ask for, grouped by the part that handles it.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use casimulator_core::base::{Generation, Name, Rect, Size, State};
use casimulator_core::experiments::sweep::Plan;
use casimulator_core::formats::data::Labels;
use casimulator_core::interface::{DataPart, LabelEdit, Notes, RuleText, Value};

use crate::{
    BoardId, Consent, DistributionsWanted, DocumentId, Editing, HuntRun, JobId, Opening, PinId,
    Quarry, SaveTask, Saving, SearchRun, Speed, View, WindowSettings,
};

/// Any command. Each group turns into one with `into`.
#[derive(derive_more::From)]
pub enum Command {
    /// Starts the board afresh, or changes its rule.
    Board(BoardCommand),
    /// Draws or selects on the board with this id. It is ignored if that board has been replaced.
    Editor(BoardId, Editing),
    /// Changes the text or the notes.
    Source(SourceCommand),
    /// Undoes or redoes.
    History(HistoryCommand),
    /// Moves the board through time.
    Player(PlayerCommand),
    /// Starts an experiment, or keeps a run.
    Records(RecordsCommand),
    /// Changes what the frames show.
    Display(DisplayCommand),
    /// Opens or saves.
    File(FileCommand),
    /// Changes which documents there are, and which are in view.
    List(ListCommand),
    /// Concerns the program as a whole.
    Program(ProgramCommand),
}

/// A command for the automaton and its cells.
pub enum BoardCommand {
    /// Goes back to the file, or else to the board as it last stood at generation 0.
    Reset,
    /// Empties the board.
    Clear,
    /// Makes a random start from this seed, or else from a fresh one.
    Randomize(Option<u64>),
    /// Makes an empty board of this size, or else an infinite plane, under the same rule.
    Resize(Option<Size>),
    /// Makes a random start on the board that the document's text asks for.
    Restart,
    /// Gives the board another generation count, and leaves its cells.
    SetGeneration(Generation),
    /// Gives the parameter of this name a value.
    SetParameter(Name, Value),
    /// Gives these parameters their default values.
    SetDefaults(Vec<Name>),
    /// Adds or removes cells of a state until there are so many.
    SetCount(State, u64),
}

/// A command for what the user has written.
pub enum SourceCommand {
    /// Gives the document a new text, which the board runs unless it has a mistake.
    SetText(Arc<str>),
    /// Gives the document a text that is not finished, and so does not run yet.
    SetDraft(Arc<str>),
    /// Changes the notes. It is ignored if the board with this id has been replaced.
    SetNotes(BoardId, Notes),
    /// Changes the labels. It is ignored if the board with this id has been replaced.
    Label(BoardId, LabelEdit),
}

/// A command for undo.
pub enum HistoryCommand {
    /// Takes the last change back.
    Undo,
    /// Repeats the change that was last undone.
    Redo,
    /// Says that a slider was let go or typing has paused, so the next change is a new undo step.
    EndGesture,
}

/// A command for running and rewinding.
pub enum PlayerCommand {
    /// Takes one step, and pauses.
    Step,
    /// Goes one step back, and pauses.
    StepBack,
    /// Runs at the chosen speed.
    Run,
    /// Stops a run, or a jump to a generation.
    Pause,
    /// Goes forwards or back to a generation.
    GoTo(Generation),
    /// Goes to where the timeline starts, with the edits that were made there.
    GoToStart,
    /// Chooses the speed of a run.
    SetSpeed(Speed),
    /// Moves the speed by so many of its [stops](Speed::stops).
    ShiftSpeed(isize),
    /// Chooses the generations in a step. `None` means one.
    SetStepSize(Option<NonZeroU64>),
    /// Chooses whether a run stops and loops where the pattern's commands say.
    FollowDirections(bool),
}

/// A command for the plot and for experiments, which work on copies of the board.
pub enum RecordsCommand {
    /// Keeps the run so far on the plot.
    Pin,
    /// Pins the mean and the spread of many runs like this one.
    Repeat,
    /// Takes one pin off the plot, or all pins if `None`.
    Unpin(Option<PinId>),
    /// Starts a sweep, which replaces the document's last sweep.
    Sweep(Box<Plan>),
    /// Like `Sweep`, but each run starts from the board as it stands. That board takes the place of
    /// the plan's setup and pattern.
    SweepTheBoard(Box<Plan>),
    /// Runs a soup search until it is cancelled.
    Search(SearchRun),
    /// Identifies a selection, or else the whole board.
    Identify(Option<Rect>),
    /// Finds out whether and when the board settles.
    FindFate,
    /// Finds out how a selection, or else the whole board, moves. [`Report::Ship`](crate::Report::Ship) answers it.
    FindVelocity(Option<Rect>),
    /// Looks for a pattern under the board's rule. [`Report::Hunted`](crate::Report::Hunted) answers it.
    Hunt(HuntRun),
}

/// A command for the picture.
pub enum DisplayCommand {
    /// Says what the front end wants a picture of.
    SetView(View),
    /// Switches the colouring by age on or off.
    ColourByAge(bool),
    /// Says which histograms and which scatter the frames are to have.
    Gather(DistributionsWanted),
    /// Follows a creature, so that the frames have its numbers and its trail. `None` stops that.
    Follow(Option<Quarry>),
}

/// A command for files.
pub enum FileCommand {
    /// Opens something in place of this board, or in a new document if this one has unsaved work.
    Open(Opening),
    /// Opens something as a document of its own.
    OpenBeside(Opening),
    /// Loads a map or a table into a part of this board, which goes back to its start.
    LoadData(DataPart, PathBuf, Option<Labels>),
    /// Copies what is to be saved. [`Report::ReadyToSave`](crate::Report::ReadyToSave) answers it.
    PrepareSave(Saving),
    /// Writes the copy from [`PrepareSave`](Self::PrepareSave) to the file that the user chose.
    Save(SaveTask, PathBuf, Consent),
    /// Makes a [link](crate::Report::Link) to the board.
    MakeLink,
}

/// A command for the list of documents.
#[derive(Clone, Debug)]
pub enum ListCommand {
    /// Brings a document into view, also one that was closed.
    Show(DocumentId),
    /// Goes to the latest board of the automaton with this id, or else makes one.
    Choose(Name),
    /// Gives a rule, perhaps with its text, to the latest board whose automaton can run it.
    UseRule(String, Option<RuleText>),
    /// Adds an empty board under this document's rule.
    New,
    /// Adds a copy of this document.
    Duplicate,
    /// Closes a document. It can be shown again, at least while it has unsaved work.
    Close(DocumentId),
    /// Shows the document that was closed last.
    Reopen,
    /// Shows a second document beside the one in view. `None` goes back to a single document.
    Beside(Option<DocumentId>),
    /// Chooses whether the two documents in view move through time together.
    InStep(bool),
}

/// A command for the program as a whole.
pub enum ProgramCommand {
    /// Keeps the window's settings for the next launch.
    Remember(Box<WindowSettings>),
    /// Chooses whether a run pauses when a species dies out.
    PauseAtExtinction(bool),
    /// Cancels long work.
    CancelJob(JobId),
    /// Saves the session. The sender then hears that the program may end, or what would be lost.
    Quit(Sender<Result<(), String>>),
    /// Takes a [`Quit`](Self::Quit) back.
    Stay,
}
