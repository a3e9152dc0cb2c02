//! What goes into the workbench, and what comes out.

use std::path::PathBuf;
use std::sync::Arc;

use super::{History, Speed};
use crate::automaton::Series;
use crate::catalog::KindId;
use crate::pattern::Notes;
use crate::{Generation, Info, Parameter, Picture, Point, Rect, RuleSources, Setup, Size, State};

#[derive(Debug)]
pub(crate) enum Command {
    Step,
    Run,
    Pause,
    SetSpeed(Speed),
    GoTo(Generation),
    Reset,
    Clear,
    /// With this seed, or else a fresh one.
    Randomize(Option<u64>),
    /// A cleared board of this size, or else the infinite plane.
    NewBoard(Option<Size>),
    Switch(KindId),
    /// A file, or else a random board, and what the command line says of it.
    Open(Option<PathBuf>, Option<Box<Setup>>),
    Save(PathBuf, Consent),
    SetParameter(&'static str, String),
    SetCount(State, u64),
    /// On this board: one that has replaced it is not drawn on.
    BeginStroke(BoardId, Point, Ink),
    ExtendStroke(Point),
    Look(View),
}

/// What a stroke paints.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ink {
    /// The state after the one that the user saw, which a running board may since have changed.
    After(State),
    /// The state after the cell's own, when the view is too far out to show single cells.
    Next,
    /// This state from the palette.
    Chosen(State),
}

/// What the user has agreed to for a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Consent {
    None,
    ToReplace,
    ToEverything,
}

/// What the window wants a picture of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    /// A view of a board that has gone is not applied to its successor.
    pub(crate) board: BoardId,
    /// `None` for wherever the pattern now is.
    pub(crate) area: Option<Rect>,
    pub(crate) shrink: u32,
    /// The canvas, in pixels.
    pub(crate) canvas: Size,
}

/// Changes when a board is replaced by one that needs a new camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BoardId(pub(super) u64);

/// How a new board is first shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Framing {
    Fill,
    /// Centred, at a cell size that suits its larger side.
    BySize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    Paused,
    Running,
    Seeking { from: Generation, to: Generation },
}

/// All that the window shows, as of one moment.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub(crate) kind: KindId,
    pub(crate) board: BoardId,
    pub(crate) framing: Framing,
    pub(crate) activity: Activity,
    pub(crate) info: Info,
    pub(crate) generation: Generation,
    /// The board, or on the plane the live cells.
    pub(crate) area: Rect,
    pub(crate) picture: Picture,
    pub(crate) series: Vec<Series>,
    pub(crate) history: History,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) rule_sources: RuleSources,
    /// The seed of the random start, if the board had one.
    pub(crate) seed: Option<u64>,
    /// The name of the file that RESET returns to.
    pub(crate) file: Option<String>,
    pub(crate) notes: Arc<Notes>,
}

/// Something to tell or ask the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Report {
    Note(String),
    Warning(String),
    Error(String),
    /// The file has not been saved, and will be only with [`Consent::ToEverything`].
    AskBeforeSaving(PathBuf, String),
}
