//! Every command, in the groups that Help lists. A key that changes cells here does the same in
//! Golly, or nothing.

use super::NamedCommand;
use crate::gui::action::Action;
use crate::gui::arrange_dialog::Arrangement;
use crate::gui::canvas::Tool;
use crate::gui::file_dialog::Purpose;
use crate::gui::finder::Scope;
use crate::gui::panel_tabs::PanelTab;
use crate::gui::panes::{self, Pane, Wanted};
use crate::gui::platform::{ABILITIES, takes_dropped_files};
use crate::gui::share::Export;
use casimulator_core::base::{Orientation, Size};
use casimulator_core::catalog::can_be_written_out;
use casimulator_core::interface::Value;
use casimulator_workbench::FigureFormat::{Png, Svg};
use casimulator_workbench::{
    BoardCommand, Command, DisplayCommand, Editing, FileCommand, Frame, HistoryCommand,
    ListCommand, OnSelection, PlayerCommand, ProgramCommand, REPEATS, RecordsCommand, Saving,
    SweepTable,
};

/// Defines a constant for each command, and `GROUPS`, which lists them all under their headings.
macro_rules! commands {
    ($($heading:literal { $($name:ident($($part:expr),+) $(.$method:ident($value:expr))*;)* })*) => {
        $($(pub(in crate::gui) const $name: NamedCommand =
            NamedCommand::new($($part),+) $(.$method($value))*;)*)*

        pub(in crate::gui) const GROUPS: &[(&str, &[&NamedCommand])] =
            &[$(($heading, &[$(&$name),*])),*];
    };
}

commands! {
    "Running" {
        RUN_OR_PAUSE("Run or pause", "Starts the run, or stops it.", |_| Action::RunOrPause)
            .keys(&["Space"]);
        RUN("RUN", "Runs at the chosen speed. Space does too.", |_| PlayerCommand::Run.into())
            .also("play start go");
        PAUSE("PAUSE", "Stops the run. Space does too.", |_| PlayerCommand::Pause.into());
        STEP("STEP", "Goes on by one generation.", |_| PlayerCommand::Step.into())
            .keys(&["N"]).also("next");
        STEP_BACK("Step back", "Goes back by one generation.", |_| PlayerCommand::StepBack.into())
            .keys(&["Shift+N"]).unless(is_at_the_start).also("rewind previous");
        TO_THE_START("My start", "Goes back to where the timeline starts, with what you drew there.",
            |_| PlayerCommand::GoToStart.into())
            .keys(&["Home"]).unless(is_at_the_start).also("rewind beginning");
        SLOWER("Slower", "Lowers the speed.", |_| PlayerCommand::ShiftSpeed(-1).into()).keys(&["["]);
        FASTER("Faster", "Raises the speed.", |_| PlayerCommand::ShiftSpeed(1).into()).keys(&["]"]);
        STOP_AND_LOOP("Stop and loop as asked", "Pauses a run, or takes it back to its start, where the pattern's STOP and LOOP commands say.",
            |frame| PlayerCommand::FollowDirections(!frame.follows_directions).into())
            .unless(has_no_stop_or_loop).also("lifeviewer");
        GO_TO("Go to…", "Opens the View tab, which goes to a generation or a cell, and sets the step size.",
            |_| Action::Unfold(PanelTab::View))
            .also("jump position engine hashlife");
    }
    "The board" {
        RESET("RESET", "Goes back to the start. The rule stays as now set.", |_| BoardCommand::Reset.into())
            .keys(&["R", "Ctrl+R"]).detail(where_reset_leads).also("restart again");
        CLEAR("CLEAR", "Empties the board.", |_| BoardCommand::Clear.into())
            .keys(&["Ctrl+Backspace"]).also("erase wipe");
        RANDOMIZE("RANDOMIZE", "Makes a fresh random board, with a new seed.",
            |_| BoardCommand::Randomize(None).into())
            .keys(&["Ctrl+Shift+R"]).also("soup shuffle");
        LARGE("600", "Makes a new, empty board of 600 by 600 cells.", |_| resize(600)).also("size");
        MEDIUM("150", "Makes a new, empty board of 150 by 150 cells.", |_| resize(150)).also("size");
        SMALL("40", "Makes a new, empty board of 40 by 40 cells.", |_| resize(40)).also("size");
        OTHER_SIZE("Other size", "Makes a new, empty board of any size, or an infinite one.",
            |_| Action::ChooseSize)
            .detail(|frame| Some(format!("This one is {}.", frame.info.extent))).also("width height resize");
        PLANE("Infinite plane", "Makes a new, empty board with no edges.", |_| BoardCommand::Resize(None).into())
            .unless(|frame| (!frame.kind.runs_on_the_plane || frame.info.needs_bounds)
                .then_some("This automaton needs a bounded board."))
            .also("unbounded");
        UNDO("Undo", "Takes the last change back.", |_| HistoryCommand::Undo.into())
            .keys(&["Ctrl+Z"]).detail(|frame| frame.undo.map(|it| format!("That is {it}.")))
            .unless(|frame| frame.undo.is_none().then_some("There is nothing to undo."));
        REDO("Redo", "Repeats the change that was last undone.", |_| HistoryCommand::Redo.into())
            .keys(&["Ctrl+Y", "Ctrl+Shift+Z"]).detail(|frame| frame.redo.map(|it| format!("That is {it}.")))
            .unless(|frame| frame.redo.is_none().then_some("There is nothing to redo."));
    }
    "Rules" {
        CHANGE_THE_RULE("Change the rule…", "Shows the rule's controls, which also work during a run.",
            |_| Action::Unfold(PanelTab::Rule))
            .also("parameters sliders settings birth survival");
        NAMED_RULES("Other rules…", "Lists the relatives of Life by name. The board keeps its cells.",
            |_| Action::Find(Scope::Rules));
        EDIT_RULES("Edit these rules", "Opens the rules as a text that you can change.", |_| Action::EditRules)
            .unless(|frame| (frame.text.is_none() && !can_be_written_out(&frame.info, &frame.parameters))
                .then_some("This rule cannot be written as a text."))
            .also("code program model");
        EDIT_STATE("Edit this material", "Shows the text of the material that is picked, which you can then change.",
            |_| Action::EditState)
            .unless(|frame| frame.kind.blank_text().is_none().then_some("Only sand has materials."))
            .also("element mod");
        EDITOR("Editor", "Opens the pane in which a model or a material is written.", |_| Action::Open(Pane::Editor))
            .keys_even_while_typing(&["Ctrl+E"]);
        MODELS("Models…", "Opens the library on its models: forest fire, meadow, epidemic and more.",
            |_| Action::BrowseModels);
        RESTART("Restart", "Makes a new random start, on the board that the text asks for.",
            |_| BoardCommand::Restart.into())
            .unless(|frame| frame.text.as_ref().is_none_or(|it| !it.language.makes_a_start)
                .then_some("This board does not run a model."));
    }
    "Drawing" {
        CURSOR("Draw with the keys", "Moves a cursor on the canvas, and Enter draws there. Shift moves by ten cells, and Ctrl moves the view.",
            |_| Action::ShowCursor)
            .keys_on_the_canvas(&["Arrows"]).also("keyboard pan scroll");
        PENCIL("Pencil", "Draws where you click or drag.", |_| Action::Tool(Tool::Pencil))
            .keys(&["P"]).also("brush paint");
        LINE("Line", "Draws a line from one end of a drag to the other.", |_| Action::Tool(Tool::Line))
            .keys(&["L"]);
        RECTANGLE("Rectangle", "Draws a rectangle from corner to corner.", |_| Action::Tool(Tool::Rectangle))
            .keys(&["B"]).also("box");
        FILL("Fill", "Fills the enclosed region that you click.", |_| Action::Tool(Tool::Fill))
            .keys(&["G"]).also("bucket");
        SELECT("Select", "Selects the box that you drag. Drag the box to move its cells.",
            |_| Action::Tool(Tool::Select))
            .keys(&["S"]);
        HAND("Hand", "Moves the view as you drag.", |_| Action::Tool(Tool::Hand)).keys(&["H"]).also("pan");
        PASTE("Paste", "Takes a pattern from the clipboard: RLE, plaintext or an apgcode.",
            |_| Action::AskToPaste { in_a_tab: false })
            .keys(&["Ctrl+V"]);
        PUT_DOWN("Put down", "Puts the floating cells down where they are.", |_| Action::PutDown)
            .keys_on_the_canvas(&["Enter"]).unless(nothing_floats);
        ESCAPE("Let go", "Drops the floating cells or the selection, stops following a creature, or cancels long work.", |_| Action::Escape)
            .keys(&["Esc"]).also("deselect");
    }
    "The selection" {
        SELECT_ALL("Select all", "Selects everything.", |_| Action::SelectAll).keys(&["Ctrl+A"]);
        COPY("Copy", "Copies the selection, or else everything, to the clipboard as RLE.",
            |_| Action::OnSelection(OnSelection::Copy))
            .keys(&["Ctrl+C"]);
        CUT("Cut", "Copies the selection, and erases it.", |_| Action::OnSelection(OnSelection::Cut))
            .keys(&["Ctrl+X"]).unless(nothing_is_selected);
        ERASE("Erase", "Empties the selection.", |_| Action::OnSelection(OnSelection::Erase))
            .keys(&["Delete"]).unless(nothing_is_selected);
        TURN("Turn", "Turns it clockwise by a quarter, or on hexagons and triangles by a sixth.",
            |_| turn(Orientation::CLOCKWISE))
            .keys(&[">"]).unless(nothing_is_in_hand).also("rotate");
        TURN_BACK("Turn back", "Turns it anticlockwise.", |_| turn(Orientation::ANTICLOCKWISE))
            .keys(&["<"]).unless(nothing_is_in_hand).also("rotate");
        FLIP_X("Flip X", "Swaps left and right.", |_| turn(Orientation::LEFT_TO_RIGHT))
            .keys(&["X"]).unless(nothing_is_in_hand).also("mirror");
        FLIP_Y("Flip Y", "Swaps top and bottom.", |_| turn(Orientation::TOP_TO_BOTTOM))
            .keys(&["Y"]).unless(nothing_is_in_hand).also("mirror");
        STEP_ALONE("Advance", "Steps the selection or the floating cells, as if they were alone.",
            |_| Action::StepAlone(1))
            .keys(&["."]).unless(nothing_is_in_hand).also("later phase");
        EARLIER_PHASE("Earlier phase", "Steps the floating cells back.", |_| Action::StepAlone(-1))
            .keys(&[","]).unless(nothing_floats);
        CROP("Crop", "Clears everything outside the selection.", |_| Action::OnSelection(OnSelection::ClearOutside))
            .unless(nothing_is_selected);
        SHRINK("Shrink", "Shrinks the selection to fit its live cells.", |_| Action::OnSelection(OnSelection::Shrink))
            .unless(nothing_is_selected);
        INVERT("Invert", "Empties the selection's live cells, and fills its empty ones.", |_| Action::Invert)
            .unless(nothing_is_selected).also("negative");
        SHIFT("Shift…", "Moves the selection's cells by the amounts that you type.", |_| Action::Arrange(Arrangement::Shift))
            .unless(nothing_is_selected).also("move translate");
        TILE("Tile…", "Repeats the selection across and down, as often as you type.", |_| Action::Arrange(Arrangement::Tile))
            .unless(nothing_is_selected).also("array copies");
        SCATTER("Fill at random", "Fills the selection with the density and symmetry of the Draw tab.",
            |_| Action::Scatter)
            .unless(nothing_is_selected);
        KEEP("Keep as a stamp…", "Puts the selection in the library, to stamp on any board.",
            |_| Action::OnSelection(OnSelection::Keep))
            .unless(nothing_is_selected);
    }
    "The view" {
        FIT("Fit", "Shows everything.", |_| Action::Fit).keys(&["F"]).also("zoom whole centre");
        ZOOM_IN("Zoom in", "Makes the cells larger, as the wheel does.", |_| Action::Zoom(2.0)).keys(&["+", "="]);
        ZOOM_OUT("Zoom out", "Makes the cells smaller, as the wheel does.", |_| Action::Zoom(0.5)).keys(&["-"]);
        FOLLOW("Follow the pattern", "Keeps all of the pattern in view as it moves and grows.",
            |_| Action::ToggleFollowing)
            .keys(&["Shift+F"])
            .unless(|frame| frame.info.extent.size().map(|_| "A pattern cannot leave a bounded board."));
        LOCK_ON("Lock on to a ship", "Moves the view with the spaceship that is selected, or alone on the board, so that it stands still.",
            |_| Action::ToggleLock)
            .unless(has_no_periods).also("track camera spaceship velocity");
        MAP("Small map", "Shows where the view is, once the pattern is far larger. A click on the map goes there.",
            |_| Action::ToggleMap)
            .also("minimap overview");
        SHOW_LABELS("Show labels", "Shows the labels on the board, each near the zoom that it is meant for.", |_| Action::ToggleLabels)
            .also("hide");
        BY_AGE("Colour by age", "New cells glow, old ones turn blue, and those that have died leave a fading trail.",
            |frame| DisplayCommand::ColourByAge(!frame.colours_by_age).into())
            .also("color");
        GRID("Grid", "Shows lines to count along, bold at every tenth, from 5 px a cell.", |_| Action::ToggleGrid);
        LIGHT_THEME("Light theme", "Suits a bright room. The board keeps its own colours.", |_| Action::ToggleTheme)
            .also("dark mode");
        FULL_SCREEN("Full screen", "Fills the screen.", |_| Action::ToggleFullScreen)
            .keys_even_while_typing(&["F11"]);
        LARGER_TEXT("Larger text", "Enlarges all text and controls.", |_| Action::TextSize(1))
            .keys_even_while_typing(&["Ctrl++", "Ctrl+="]).also("bigger font size");
        SMALLER_TEXT("Smaller text", "Shrinks all text and controls.", |_| Action::TextSize(-1))
            .keys_even_while_typing(&["Ctrl+-"]).also("font size");
        USUAL_TEXT("Usual text", "Goes back to a text size of 100%.", |_| Action::TextSize(isize::MIN))
            .keys_even_while_typing(&["Ctrl+0"]).also("font size");
    }
    "Studies" {
        PLOT("Large plot…", "Shows the counts over time, with their means and cycles.", |_| Action::Open(Pane::Plot))
            .also("graph chart population histogram scatter log");
        PIN("Pin", "Keeps this run's curves on the plot, to compare with the next.", |_| RecordsCommand::Pin.into());
        REPEAT("Repeat", "Makes this run again with other seeds, and pins the mean, with a band of one standard deviation.",
            |_| RecordsCommand::Repeat.into())
            .detail(|_| Some(format!("It makes {REPEATS} runs.")));
        IDENTIFY("Identify", "Says what the selection, or else the board, is: still life, oscillator or spaceship, and which objects it has.",
            |_| Action::Identify)
            .keys(&["I"]).unless(has_no_periods).also("what census period");
        SETTLE("Run until it settles", "Goes to the generation from which only still lifes, oscillators and ships remain.",
            |_| RecordsCommand::FindFate.into())
            .unless(has_no_periods).also("lifespan");
        SEARCH("Search…", "Runs thousands of random soups, and shows what they leave.", |_| Action::Open(Pane::Search))
            .unless(has_no_rule_string);
        FIND_A_PATTERN("Find a pattern…", "Looks for a still life, oscillator or spaceship that fits a description, or for a parent.",
            |_| Action::Hunt(Wanted::Spaceship))
            .unless(has_no_rule_string).also("search solver predecessor");
        FIND_A_CATALYST("Find a catalyst…", "Tries the library's still lifes around a reaction, and lists those that take part and come back.",
            |_| Action::Hunt(Wanted::Catalyst))
            .unless(has_no_rule_string).also("search eater");
        EXPLORE("Explore…", "Shows small live boards under other rules, to choose one from.",
            |_| Action::Open(Pane::Explorer))
            .unless(has_no_rule_string);
        SWEEP("Sweep…", "Tries many values of one or two parameters, and draws what comes of them.",
            |_| Action::Open(Pane::Sweep))
            .unless(|frame| (!panes::can_sweep(frame)).then_some("This rule has no slider to vary."))
            .also("experiment");
        PAUSE_AT_EXTINCTION("Pause at an extinction", "Stops the run when a species dies out.",
            |frame| ProgramCommand::PauseAtExtinction(!frame.settings.pauses_at_extinction).into())
            .unless(|frame| frame.info.species().next().is_none().then_some("This board has no species."));
        FOLLOW_A_CREATURE("Follow a creature", "Shows the numbers and the trail of the creature that you then click. A right click does that with any tool.",
            |_| Action::Tool(Tool::Follow))
            .unless(|frame| (!frame.can_follow).then_some("This needs creatures that can be told apart, as a model's can."))
            .also("watch inspect track agent");
        NOTES("Notes…", "Shows this board's notes, to read and to edit.", |_| Action::Open(Pane::Notes))
            .also("comments author");
        LABELS("Labels…", "Lists the labels on this board, to search and to edit.", |_| Action::Open(Pane::Labels))
            .also("lifeviewer annotations");
        PLACE_LABELS("Add or move labels", "Adds a label where you then click, and moves one that you drag.",
            |_| Action::Tool(Tool::Label))
            .also("text caption annotate");
    }
    "Files" {
        LOAD("LOAD", "Opens a pattern, a matrix, a world, a model or a picture.", |_| Action::ChooseFile(Purpose::Load))
            .keys_even_while_typing(&["Ctrl+O"]).also("file import")
            .detail(|_| takes_dropped_files().then(|| "Dropping one on the window does too.".into()));
        LOAD_AN_EXAMPLE("Load an example…", "Opens the folder of the bundled files, which has class matrices such as glider.txt.",
            |_| Action::ChooseFile(Purpose::LoadAnExample))
            .also("sample").only_if(ABILITIES.has_folders);
        SAVE("SAVE", "Saves the board. The name's ending chooses the format: .casim keeps everything, .html is a page that runs it, and .rle, .txt, .cells, .mc, .lif and .apg suit other programs. Share… saves pictures and animations.",
            |_| Action::Save(Saving::Board))
            .keys_even_while_typing(&["Ctrl+S"]);
        SAVE_TEXT("Save text…", "Saves the text as a file, with any sliders as they are now. While you type, the key of SAVE does this.",
            |_| Action::Save(Saving::Text))
            .unless(|frame| frame.text.is_none().then_some("This board's rule has no text."));
        LIBRARY("Library", "Shows patterns, models and scenes, to open or to stamp on the board.",
            |_| Action::Open(Pane::Library))
            .keys_even_while_typing(&["Ctrl+L"]).also("examples");
        ADD_A_FOLDER("Add a folder…", "Makes a shelf in the library from a folder and the folders inside it.",
            |_| Action::ChooseFile(Purpose::Folder))
            .only_if(ABILITIES.has_folders);
    }
    "Sharing" {
        SHARE("Share…", "Saves a web page, a picture, an animation, a figure or a table, or copies the cells.", |_| Action::Share)
            .also("export");
        PAGE("Save as a web page…", "Saves one file that runs this board in any browser, with its model, sliders and notes.",
            |_| Action::Save(Saving::Page))
            .also("export html send");
        LINK("Copy a link", "Copies this page's address with the board in it. No server sees the board.",
            |_| FileCommand::MakeLink.into())
            .also("url send").only_if(ABILITIES.has_an_address);
        PICTURE("Save a picture…", "Saves the selection, or else everything, as a PNG in the colours shown.",
            |_| Action::Export(Export::Picture))
            .also("export screenshot image");
        ANIMATION("Save an animation…", "Saves a GIF of what has just happened, or of what comes next, as chosen in Share.",
            |_| Action::Export(Export::Animation))
            .also("export movie video record film");
        PLOT_PNG("Plot as PNG…", "Saves the large plot as a picture.", |_| Action::Export(Export::Plot(Png)))
            .also("export figure graph");
        PLOT_SVG("Plot as SVG…", "Saves the large plot as a drawing that scales.", |_| Action::Export(Export::Plot(Svg)))
            .also("export figure graph");
        PHASE_PNG("Phase plot as PNG…", "Saves one count against another as a picture.",
            |_| Action::Export(Export::PhasePlot(Png)))
            .unless(has_one_count).also("export figure");
        PHASE_SVG("Phase plot as SVG…", "Saves one count against another as a drawing that scales.",
            |_| Action::Export(Export::PhasePlot(Svg)))
            .unless(has_one_count).also("export figure");
        HISTOGRAM_PNG("Histogram as PNG…", "Saves the large plot's histogram as a picture.",
            |_| Action::Export(Export::Histogram(Png)))
            .unless(has_no_histogram).also("export figure distribution");
        HISTOGRAM_SVG("Histogram as SVG…", "Saves the large plot's histogram as a drawing that scales.",
            |_| Action::Export(Export::Histogram(Svg)))
            .unless(has_no_histogram).also("export figure distribution");
        SCATTER_PNG("Scatter as PNG…", "Saves the large plot's scatter of two numbers as a picture.",
            |_| Action::Export(Export::Scatter(Png)))
            .unless(has_no_scatter).also("export figure");
        SCATTER_SVG("Scatter as SVG…", "Saves the large plot's scatter of two numbers as a drawing that scales.",
            |_| Action::Export(Export::Scatter(Svg)))
            .unless(has_no_scatter).also("export figure");
        SWEEP_PNG("Sweep as PNG…", "Saves the sweep's curve or map as a picture.",
            |_| Action::Export(Export::SweepFigure(Png)))
            .unless(has_no_sweep).also("export figure");
        SWEEP_SVG("Sweep as SVG…", "Saves the sweep's curve or map as a drawing that scales.",
            |_| Action::Export(Export::SweepFigure(Svg)))
            .unless(has_no_sweep).also("export figure");
        COUNTS("Counts as CSV…", "Saves the counts of this run and of the pins, and a note on how to make them again. At high speeds, Life and sand skip generations.",
            |_| Action::Export(Export::Counts))
            .also("export table spreadsheet data");
        SWEEP_ROWS("Sweep's runs…", "Saves a CSV row for each run of the sweep that is done.",
            |_| Action::Export(Export::SweepTable(SweepTable::Rows)))
            .unless(has_no_sweep).also("export table");
        SWEEP_SUMMARY("Sweep's summary…", "Saves a CSV row for each value, with the mean and standard deviation over its repeats.",
            |_| Action::Export(Export::SweepTable(SweepTable::Summary)))
            .unless(has_no_sweep).also("export table");
        SOUP_COUNTS("Soups' census…", "Saves what the soup search has found, as CSV.", |_| Action::Export(Export::Soups))
            .unless(|frame| frame.settings.window.search.is_empty().then_some("There has been no soup search."))
            .also("export table");
        COPY_ALL("Copy all cells", "Copies the whole board to the clipboard, as RLE.",
            |frame| Command::Editor(frame.board, Editing::CopyAll).into());
        SWEEP_COMMAND("Copy the sweep's command", "Copies the casim command that gives the same rows.",
            |_| Action::Export(Export::SweepCommand))
            .unless(has_no_sweep);
    }
    "Boards" {
        NEW_BOARD("Empty board", "Adds an empty board under the same rule.", |_| ListCommand::New.into())
            .keys_even_while_typing(&["Ctrl+T"]).also("new tab");
        DUPLICATE("Duplicate this board", "Adds a copy, with its timeline.", |_| ListCommand::Duplicate.into())
            .keys_even_while_typing(&["Ctrl+D"]).also("new tab");
        BOARD_FROM_A_FILE("From a file…", "Opens a file as another board.", |_| Action::ChooseFile(Purpose::LoadInATab))
            .also("new tab");
        BOARD_FROM_THE_CLIPBOARD("From the clipboard", "Opens the clipboard's text as another board.",
            |_| Action::AskToPaste { in_a_tab: true })
            .keys_even_while_typing(&["Ctrl+Shift+O"]).also("new tab");
        CLOSE("Close this board", "Closes the board in view. The list keeps it under Closed.",
            |frame| ListCommand::Close(frame.document).into())
            .keys_even_while_typing(&["Ctrl+W"]).unless(is_the_only_board).also("tab");
        REOPEN("Reopen the closed board", "Shows the board that was closed last.", |_| ListCommand::Reopen.into())
            .keys_even_while_typing(&["Ctrl+Shift+T"]).also("tab")
            .unless(|frame| frame.list.closed.is_empty().then_some("No board has been closed."));
        NEXT_BOARD("Next board", "Shows the next open board.", |_| Action::NextTab(1))
            .keys_even_while_typing(&["Ctrl+PageDown"]).unless(is_the_only_board).also("tab");
        PREVIOUS_BOARD("Previous board", "Shows the open board before this one.", |_| Action::NextTab(-1))
            .keys_even_while_typing(&["Ctrl+PageUp"]).unless(is_the_only_board).also("tab");
        SIDE_BY_SIDE("Side by side", "Shows the next open board beside this one, or takes it away again.", side_by_side)
            .unless(is_the_only_board).also("compare split");
    }
    "The program" {
        FIND("Find", "Finds any command, model or pattern as you type.", |_| Action::Find(Scope::Everything))
            .keys_even_while_typing(&["Ctrl+K"]);
        HELP("Help", "Explains the mouse, the keys and the rules.", |_| Action::Help)
            .keys_even_while_typing(&["F1"]).also("shortcuts");
        QUIT("QUIT", "Ends the program.", |_| Action::Quit).keys_even_while_typing(&["Ctrl+Q"]).also("exit")
            .only_if(ABILITIES.can_quit);
    }
}

fn resize(side: u32) -> Action {
    BoardCommand::Resize(Some(Size::square(side))).into()
}

fn turn(way: Orientation) -> Action {
    Action::OnSelection(OnSelection::Turn(way))
}

fn side_by_side(frame: &Frame) -> Action {
    let other = frame.list.after(frame.document, 1);
    ListCommand::Beside(other.filter(|_| frame.beside.is_none())).into()
}

fn where_reset_leads(frame: &Frame) -> Option<String> {
    Some(match &frame.file {
        Some(file) => format!("The start is {file} as it was loaded, without your edits."),
        None => "The start is the board as it last stood at generation 0.".into(),
    })
}

fn is_at_the_start(frame: &Frame) -> Option<&'static str> {
    (frame.generation <= *frame.timeline.start()).then_some("The timeline starts here.")
}

fn has_no_stop_or_loop(frame: &Frame) -> Option<&'static str> {
    let asked = frame.notes.viewer.directions();
    (asked.stop.is_none() && asked.looping.is_none()).then_some("This pattern asks for neither.")
}

fn nothing_is_selected(frame: &Frame) -> Option<&'static str> {
    frame.selection.is_none().then_some("Select some cells first, with the Draw tab's Select tool.")
}

fn nothing_floats(frame: &Frame) -> Option<&'static str> {
    frame.floating.is_none().then_some("Paste, stamp or move some cells first.")
}

fn nothing_is_in_hand(frame: &Frame) -> Option<&'static str> {
    nothing_floats(frame).and(nothing_is_selected(frame))
}

fn has_no_periods(frame: &Frame) -> Option<&'static str> {
    (!frame.info.capabilities.is_decided_by_states())
        .then_some("This board steps by chance or by hidden timers, so nothing on it has a period.")
}

fn has_no_rule_string(frame: &Frame) -> Option<&'static str> {
    (!frame.parameters.iter().any(|it| matches!(it.value, Value::Rule(_))))
        .then_some("This needs a board of Life or one of its relatives.")
}

fn has_one_count(frame: &Frame) -> Option<&'static str> {
    (frame.series.len() + frame.states.len() < 2).then_some("This board has only one count.")
}

fn has_no_histogram(frame: &Frame) -> Option<&'static str> {
    frame.distributions.histograms.is_empty().then_some("Show a histogram in the large plot first.")
}

fn has_no_scatter(frame: &Frame) -> Option<&'static str> {
    frame.distributions.scatter.is_none().then_some("Show a scatter in the large plot first.")
}

fn has_no_sweep(frame: &Frame) -> Option<&'static str> {
    frame.sweep.is_none().then_some("This board has had no sweep.")
}

fn is_the_only_board(frame: &Frame) -> Option<&'static str> {
    (frame.list.open.len() < 2).then_some("Only one board is open.")
}
