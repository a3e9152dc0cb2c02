//! What a control or a key asks for. Most are commands; the rest concern the window alone.

use std::path::PathBuf;
use std::sync::Arc;

use super::canvas::{SelectionAction, Tool};
use super::file_dialog::Purpose;
use super::panes::Pane;
use crate::base::{Point, Rect};
use crate::workbench::{Clip, Command, Report, Request, Saving, TabRequest};

pub(super) enum Action {
    /// To the document in view.
    Send(Command),
    Ask(Request),
    RunOrPause,
    ChooseFile(Purpose),
    Save(Saving),
    ChooseSize,
    Zoom(f64),
    /// An arrow key, which moves the cells in hand by so many cells, or else the view.
    Arrow(Point),
    /// Brings these cells into view, and selects them.
    Show(Rect),
    CentreOn(Point),
    Fit,
    Follow(bool),
    Tool(Tool),
    Handle(SelectionAction),
    /// Onto the board, or else into a new tab.
    AskToPaste {
        in_a_tab: bool,
    },
    Paste(String),
    /// These cells follow the pointer until they are put down.
    Hold(Arc<Clip>),
    /// A name, and the cells as RLE.
    KeepStamp(String, String),
    AddLibraryFolder(PathBuf),
    RemoveLibraryFolder(PathBuf),
    /// The selection, or else the board.
    Identify,
    Open(Pane),
    /// Opens the editor on the text of the board's rule, which may first have to be written out.
    EditRules,
    NewModel,
    BrowseModels,
    CloseTab,
    /// By so many tabs, round the end.
    NextTab(isize),
    /// Lets go of what is held, or else cancels long work, or else drops the message and the selection.
    Escape,
    LightTheme(bool),
    /// By so many steps.
    TextSize(isize),
    Grid(bool),
    FullScreen,
    Tell(Report),
    Help,
    Quit,
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Send(command)
    }
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::Ask(request)
    }
}

impl From<TabRequest> for Action {
    fn from(request: TabRequest) -> Self {
        Self::Ask(Request::Tabs(request))
    }
}
