//! What a control or a key asks for. Most are commands; the rest concern the window alone.

use std::path::PathBuf;
use std::sync::Arc;

use super::arrange_dialog::Arrangement;
use super::canvas::Tool;
use super::file_dialog::Purpose;
use super::finder::Scope;
use super::panel_tabs::PanelTab;
use super::panes::{Pane, Wanted};
use super::share::Export;
use casimulator_core::base::{Name, Point, Rect, State};
use casimulator_workbench::{Clip, Command, OnSelection, Report, Saving};

pub(super) enum Action {
    /// Sends a command to the document in view.
    Send(Command),
    RunOrPause,
    ChooseFile(Purpose),
    Save(Saving),
    ChooseSize,
    Zoom(f64),
    /// Shows the keyboard's cursor on the canvas.
    ShowCursor,
    /// Brings these cells into view, and selects them.
    Show(Rect),
    CentreOn(Point),
    Fit,
    ToggleFollowing,
    /// Locks the camera on to the ship that is selected or alone on the board, or lets it go.
    ToggleLock,
    /// Stops following a creature, and puts the tool for that away.
    StopFollowing,
    Tool(Tool),
    /// Takes the pencil, to draw with this state.
    Pick(State),
    /// Opens a tab of the panel, with all that it keeps folded away.
    Unfold(PanelTab),
    /// Fills the selection at random, as the Draw tab is set.
    Scatter,
    /// Inverts the selection, with the state of the pen.
    Invert,
    /// Asks for the two numbers that this needs.
    Arrange(Arrangement),
    /// Acts on the selection. A turn is for the cells in hand, if there are any.
    OnSelection(OnSelection),
    /// Steps the cells in hand forwards or back. With none in hand, steps the selection forwards.
    StepAlone(i64),
    SelectAll,
    /// Drops the cells in hand, or else the selection.
    LetGo,
    PutDown,
    /// Asks the clipboard for text, to paste onto the board or into a new tab.
    AskToPaste {
        in_a_tab: bool,
    },
    Paste(String),
    /// Puts a text on the clipboard, and tells the user so in these words.
    CopyText(String, String),
    /// Takes cells in hand. They follow the pointer until they are put down.
    Hold(Arc<Clip>),
    /// Keeps a stamp in the library, given its name and its cells as RLE.
    KeepStamp(String, String),
    AddLibraryFolder(PathBuf),
    RemoveLibraryFolder(PathBuf),
    /// Identifies the selection, or else the whole board.
    Identify,
    Open(Pane),
    /// Opens the pane that finds patterns, on this sort.
    Hunt(Wanted),
    /// Opens the editor on the text of the board's rule, which may first have to be written out.
    EditRules,
    /// Opens the template of the automaton with this id in the editor.
    NewText(Name),
    /// Opens the editor on the paragraph of the pen's state.
    EditState,
    BrowseModels,
    /// Moves right by so many tabs, wrapping round at the ends.
    NextTab(isize),
    /// Drops the cells in hand, or else cancels long work, or else stops following a creature, or
    /// else drops the selection.
    Escape,
    ToggleTheme,
    /// Makes the text larger by so many steps, or smaller if the number is negative.
    TextSize(isize),
    ToggleGrid,
    ToggleMap,
    ToggleLabels,
    ToggleFullScreen,
    Tell(Report),
    Find(Scope),
    Share,
    Export(Export),
    Help,
    Quit,
}

impl<T: Into<Command>> From<T> for Action {
    fn from(command: T) -> Self {
        Self::Send(command.into())
    }
}
