//! What goes into the workbench, and what comes out.

use std::path::PathBuf;
use std::sync::Arc;

use super::load::Loaded;
use super::quit::QuitAnswer;
use super::{
    Clip, Consent, Editing, JobId, PinId, Placing, SaveTask, Saving, SearchRun, Speed, TabRequest,
    WindowSettings,
};
use crate::automaton::{KindId, Notes, Pattern, RuleText, Value};
use crate::base::{Generation, Point, Rect, Size, State};
use crate::catalog::{Opened, Setup};
use crate::study::identify::{Fate, Identity};
use crate::study::sweep::Plan;

pub(crate) enum Request {
    To(DocumentId, Command),
    /// The second half of a save, once the user has chosen the file.
    Save(SaveTask, PathBuf, Consent),
    Tabs(TabRequest),
    Remember(WindowSettings),
    CancelJob(JobId),
    PauseAtExtinction(bool),
    Quit(QuitAnswer),
    /// Takes a [`Quit`](Self::Quit) back.
    Stay,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct DocumentId(pub(super) u64);

/// What one document is asked to do.
pub(crate) enum Command {
    Step,
    StepBack,
    Run,
    Pause,
    SetSpeed(Speed),
    /// By so many stops.
    ShiftSpeed(isize),
    /// None is 1.
    SetStepSize(Option<std::num::NonZeroU64>),
    /// The cells stay as they are.
    SetGeneration(Generation),
    RunUntilSettled,
    /// Forwards or back.
    GoTo(Generation),
    /// To where the timeline starts, with the edits that were made there.
    GoToStart,
    Undo,
    Redo,
    /// A slider has been let go, or typing has paused, so what comes next is an undo of its own.
    EndSlide,
    Reset,
    Clear,
    /// With this seed, or else a fresh one.
    Randomize(Option<u64>),
    /// A cleared board of this size, or else the infinite plane.
    NewBoard(Option<Size>),
    Switch(KindId),
    /// Switches the automaton too, if it is another one's rule.
    UseRule(String, Option<RuleText>),

    /// A file, or else a random board, and what the command line says of it.
    Open(Option<PathBuf>, Option<Box<Setup>>),
    /// A file, under this rule in place of its own.
    OpenUnder(PathBuf, String),
    OpenPattern(Box<Pattern>),
    OpenFileInATab(PathBuf),
    OpenTextInATab(String),
    /// The start of a run of the sweep in view, by its number.
    OpenRunInATab(u64),
    /// What a load has come to.
    Install(Box<Loaded>),
    /// The first half of a save: it is answered with [`Report::ReadyToSave`].
    PrepareSave(Saving),
    SetParameter(&'static str, Value),
    /// Gives these parameters their default values.
    SetDefaults(Vec<&'static str>),
    SetCount(State, u64),
    /// Of the model or the rule file of this automaton's board.
    SetText(KindId, Arc<str>),
    NewModel,
    /// A model's file that has a mistake, and what it holds.
    OpenDraft(PathBuf, Arc<str>),
    /// The board in view, with its rules written out.
    OpenAsAModel,
    RestartModel,
    /// On this board: one that has replaced it is not drawn on.
    Edit(BoardId, Editing),
    Select(BoardId, Option<Rect>),
    /// What is about to be put down, and the generations to look ahead.
    Float(Option<(Placing, u32)>),
    Sweep(Box<Plan>),
    /// It goes on until it is cancelled.
    Search(SearchRun),
    /// The run so far stays on the plot.
    Pin,
    /// Pins the mean and the spread of many runs like this one.
    Repeat,
    /// One pin, or else all.
    Unpin(Option<PinId>),
    /// For this board: one that has replaced it keeps its own.
    SetNotes(BoardId, Notes),
    /// A selection, or else the whole board.
    Identify(Option<Rect>),
    ColourByAge(bool),
    SetView(View),
}

/// What the window wants a picture of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    /// A view of a board that has gone is not applied to its successor.
    pub(crate) board: BoardId,
    /// `None` for wherever the pattern now is.
    pub(crate) area: Option<Rect>,
    pub(crate) shrink: u32,
    /// The most texels that a picture of everything may have.
    pub(crate) canvas: Size,
    /// The cell to describe.
    pub(crate) pointer: Option<Point>,
}

impl Default for View {
    fn default() -> Self {
        let (board, canvas) = (BoardId::default(), Size::square(600));
        Self { board, area: None, shrink: 0, canvas, pointer: None }
    }
}

/// Within one document, it changes when a board is replaced by one that needs a new camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BoardId(pub(super) u64);

/// How a new board is first shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Framing {
    Fill,
    /// Centred, at a cell size that suits its larger side.
    BySize,
}

impl Framing {
    /// For a file. A painting has no cells to count, and is best as large as it can be.
    pub(super) fn of(opened: &Opened) -> Self {
        if opened.automaton.info().ui.has_gaps { Self::BySize } else { Self::Fill }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    Paused,
    Running,
    Seeking { from: Generation, to: Generation },
}

/// Something to tell or ask the user.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Report {
    Note(String),
    Warning(String),
    Error(String),
    /// The file has not been saved, and will be only with [`Consent::ToEverything`].
    AskBeforeSaving(SaveTask, PathBuf, String),
    ReadyToSave(SaveTask),
    /// A model has not been opened, for this mistake. It could be opened as a draft.
    AskToMend(String, PathBuf, Arc<str>),
    /// A zip file has not been opened, since it holds all these.
    AskToChoose(PathBuf, Vec<String>),
    /// A file of 0 and 1 has opened as Life. It could be opened under the rule that was in view.
    OpenedAsLife(PathBuf, String),
    /// As text for the clipboard, and as cells, which keep their colours.
    Copied(String, Arc<Clip>),
    Identified(Box<Finding>),
    /// If it has a lifespan, the window goes there.
    Fate(DocumentId, Option<Fate>),
    SearchOpened(SearchRun),
    /// The selection as RLE, to be kept once it has a name.
    Stamp(String),
    /// A file has come with notes that were written for its reader.
    ShowNotes,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Finding {
    pub(crate) document: DocumentId,
    pub(crate) board: BoardId,
    pub(crate) identity: Identity,
    pub(crate) generation: Generation,
    pub(crate) is_selection: bool,
}
