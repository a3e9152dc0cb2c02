//! Carries out what a control or a key has asked for.

use super::App;

use crate::gui::action::Action;
use crate::gui::canvas::{Held, Tool};
use crate::gui::clipboard::{self};
use crate::gui::dialogs::Dialog;
use crate::gui::file_dialog::Purpose;
use crate::gui::finder::Finder;
use crate::gui::panel_tabs::PanelTab;
use crate::gui::panes::{EditorPane, Pane};
use crate::gui::platform::ABILITIES;
use crate::gui::{commands, theme};
use casimulator_workbench::{
    Activity, BoardCommand, Command, DisplayCommand, Editing, FileCommand, HistoryCommand, JobKind,
    ListCommand, OnSelection, Opening, PlayerCommand, ProgramCommand, RecordsCommand, Report,
    Saving, Taken,
};

pub(super) const POINTER_TO_SHARE: &str =
    "For a picture or an animation, end the name in .png or .gif, or cancel and press Share…";

impl App {
    pub(in crate::gui) fn act(&mut self, ctx: &egui::Context, action: Action) {
        // Send any typed text first, so that the action sees it.
        if let Some((document, typed)) = self.panes.editor.flush() {
            self.worker.send(document, typed);
        }
        let tools = &mut self.canvas.tools;
        match action {
            Action::Send(Command::History(HistoryCommand::Undo)) if tools.held.is_some() => {
                tools.held = None
            }
            Action::Send(command) => {
                match &command {
                    Command::Editor(_, Editing::ExtendStroke(_) | Editing::EndStroke)
                    | Command::Player(PlayerCommand::Pause) => {}
                    Command::List(ListCommand::Close(_)) if self.frame.list.open.len() > 1 => {
                        self.notice.note(&match commands::REOPEN.key() {
                            Some(key) => format!(
                                "Closed. {key}, or the list at the top of the panel, reopens it."
                            ),
                            None => "Closed. The list at the top of the panel reopens it.".into(),
                        })
                    }
                    // A message has been read once the user moves on.
                    _ => self.notice.dismiss(),
                }
                if let Command::File(
                    FileCommand::Open(Opening::File(path))
                    | FileCommand::OpenBeside(Opening::File(path)),
                ) = &command
                {
                    self.loading = path.file_name().map(|it| it.to_string_lossy().into());
                }
                self.window.settings.has_drawn |= matches!(
                    command,
                    Command::Editor(
                        _,
                        Editing::BeginStroke(..)
                            | Editing::Line(..)
                            | Editing::Rectangle(..)
                            | Editing::Fill(..)
                            | Editing::PutDown(_)
                            | Editing::On(_, OnSelection::Scatter(..))
                    )
                );
                if matches!(
                    command,
                    Command::Board(BoardCommand::Clear | BoardCommand::Randomize(_))
                ) {
                    self.canvas.lock_on(&self.frame, None);
                }
                self.is_sliding |= matches!(
                    command,
                    Command::Board(BoardCommand::SetParameter(..) | BoardCommand::SetCount(..))
                );
                self.send(command);
            }
            Action::RunOrPause if self.frame.activity == Activity::Paused => {
                self.act(ctx, PlayerCommand::Run.into())
            }
            Action::RunOrPause => self.send(PlayerCommand::Pause),
            Action::ChooseFile(_) if self.file_dialog.is_open() => {
                self.notice.note("A file dialog is open already.")
            }
            Action::ChooseFile(Purpose::Save(task)) if !ABILITIES.has_folders => {
                self.dialog = Some(Dialog::Download { name: task.suggested_name(), task })
            }
            Action::ChooseFile(purpose) => {
                // The system's dialog has no room for this.
                if purpose.saves_the_board() {
                    self.notice.alert(POINTER_TO_SHARE, theme::colours().accent);
                }
                self.file_dialog.ask(ctx, purpose)
            }
            Action::Save(Saving::Board) if EditorPane::has_the_keys(ctx) => {
                self.act(ctx, Action::Save(Saving::Text))
            }
            Action::Save(saving) => self.act(ctx, FileCommand::PrepareSave(saving).into()),
            Action::ChooseSize => {
                let canvas = self.canvas.camera(&self.frame).map(|it| it.canvas());
                self.dialog = Some(Dialog::size(&self.frame, canvas));
            }
            Action::Zoom(factor) => self.canvas.zoom(&self.frame, factor),
            Action::ShowCursor => self.canvas.show_cursor(ctx, &self.frame),
            Action::Show(area) => {
                self.canvas.bring_into_view(&self.frame, area);
                self.canvas.tools.tool = Tool::Select;
                self.canvas.tools.select(&self.frame, area);
            }
            Action::CentreOn(cell) => self.canvas.centre_on(&self.frame, cell),
            Action::Fit => self.canvas.fit(&self.frame),
            Action::ToggleFollowing => self.canvas.toggle_following(&self.frame),
            Action::ToggleLock => match self.canvas.track(&self.frame) {
                Some(_) => self.canvas.lock_on(&self.frame, None),
                None => self.act(ctx, RecordsCommand::FindVelocity(self.frame.selection).into()),
            },
            Action::Tool(tool) => {
                if let Some(placing) = self.canvas.tools.drop_what_was_lifted() {
                    self.send(Command::Editor(self.frame.board, Editing::PutDown(placing)));
                }
                self.canvas.tools.tool = tool;
                self.canvas.tools.held = None;
                if tool.is_for_drawing() {
                    self.panel.tabs.unfold(&self.frame, PanelTab::Draw);
                } else if tool == Tool::Label {
                    self.panes.open(Pane::Labels);
                }
            }
            Action::StopFollowing => {
                if tools.tool == Tool::Follow {
                    tools.tool = Tool::Pencil;
                }
                self.send(DisplayCommand::Follow(None));
            }
            Action::Pick(state) => {
                tools.pen(&self.frame).pick(state);
                self.take_the_pencil(ctx);
            }
            Action::Unfold(tab) => self.panel.tabs.unfold(&self.frame, tab),
            Action::Scatter => {
                let scatter = self.panel.tabs.draw.scatter(tools.pen(&self.frame), &self.frame);
                self.act(ctx, Action::OnSelection(scatter));
            }
            Action::Invert => {
                let brush = tools.pen(&self.frame).for_scattering(&self.frame);
                self.act(ctx, Action::OnSelection(OnSelection::Invert(brush)));
            }
            Action::Arrange(how) => self.dialog = Some(Dialog::Arrange(how, String::new())),
            Action::OnSelection(what) => {
                let action = tools.on_selection(&self.frame, what);
                self.act_on(ctx, &mut Vec::from_iter(action));
            }
            Action::StepAlone(by) => match &mut tools.held {
                Some(held) => held.step(by, &self.frame),
                None if by > 0 => self.act(ctx, Action::OnSelection(OnSelection::Step)),
                None => {}
            },
            Action::SelectAll => {
                self.act(ctx, Action::Tool(Tool::Select));
                self.canvas.tools.select(&self.frame, self.frame.area);
            }
            Action::LetGo => tools.let_go(),
            Action::PutDown => {
                let editing = tools.put_down(&self.frame);
                editing
                    .into_iter()
                    .for_each(|it| self.act(ctx, Command::Editor(self.frame.board, it).into()));
            }
            Action::AskToPaste { in_a_tab } => self.clipboard.ask(ctx, in_a_tab),
            Action::Paste(text) => {
                let action = self.clipboard.paste(text);
                self.act(ctx, action);
            }
            Action::CopyText(text, note) => {
                ctx.copy_text(text);
                self.notice.note(&note);
            }
            Action::Hold(clip) => {
                self.notice.dismiss();
                let clip = clipboard::with_usual_spelling(clip, &self.frame);
                self.canvas.tools.held = Some(Held::of(Taken::Clip(clip)));
            }
            Action::KeepStamp(name, cells) => {
                let kept = self.panes.library.keep_stamp(&name, &cells);
                let note = |()| Report::Note("Kept in the library, under My stamps.".into());
                self.tell(ctx, kept.map_or_else(|error| Report::Error(error.to_string()), note));
            }
            Action::AddLibraryFolder(folder) if folder.to_str().is_none() => {
                self.tell(
                    ctx,
                    Report::Error(
                        "that folder's name is not text, and cannot be remembered".into(),
                    ),
                );
            }
            Action::AddLibraryFolder(folder) => {
                self.panes.library.add_folder(folder);
                self.panes.open(Pane::Library);
            }
            Action::RemoveLibraryFolder(folder) => self.panes.library.remove_folder(&folder),
            Action::Identify => self.act(
                ctx,
                RecordsCommand::Identify(self.canvas.tools.selection(&self.frame)).into(),
            ),
            Action::Open(pane) => {
                self.panes.open(pane);
                // After a click, the letters should stay shortcuts until the search is clicked too.
                self.panes.library.wants_the_keys =
                    pane == Pane::Library && !ctx.input(|input| input.pointer.any_click());
            }
            Action::Hunt(wanted) => {
                self.panes.hunt.turn_to(wanted);
                self.panes.open(Pane::Hunt);
            }
            Action::EditRules => {
                if self.frame.text.is_none() {
                    self.act(ctx, FileCommand::OpenBeside(Opening::WrittenOut).into());
                }
                self.panes.open(Pane::Editor);
            }
            Action::EditState => {
                let state = self.canvas.tools.pen(&self.frame).state.filter(|&it| it > 0);
                let name = self
                    .frame
                    .info
                    .states
                    .get(usize::from(state.unwrap_or(1)))
                    .map(|it| it.name.clone());
                self.open_a_paragraph(name.as_deref());
            }
            Action::NewText(kind)
                if kind == *self.frame.kind.id() && self.frame.kind.blank_text().is_some() =>
            {
                self.open_a_paragraph(None);
                self.take_the_pencil(ctx);
            }
            Action::NewText(kind) => {
                self.act(ctx, FileCommand::Open(Opening::Template(kind)).into());
                self.panes.open(Pane::Editor);
            }
            Action::BrowseModels => {
                self.panes.open(Pane::Library);
                self.panes.library.show_models();
            }
            Action::NextTab(by) => {
                let next = self.frame.list.after(self.frame.document, by);
                next.into_iter().for_each(|id| self.send(ListCommand::Show(id)));
            }
            Action::Escape => self.escape(ctx),
            Action::ToggleTheme => self.window.toggle_theme(ctx),
            Action::TextSize(by) => self.window.change_text_size(ctx, by),
            Action::ToggleGrid => {
                self.canvas.toggle_the_grid(&self.frame, &mut self.window.settings.hides_the_grid)
            }
            Action::ToggleMap => self.window.settings.hides_the_map ^= true,
            Action::ToggleLabels => self.canvas.labels.are_hidden ^= true,
            Action::ToggleFullScreen => self.window.toggle_full_screen(ctx),
            Action::Tell(report) => self.tell(ctx, report),
            Action::Find(scope) => self.dialog = Some(Dialog::Find(Finder::new(scope))),
            Action::Share => self.dialog = Some(Dialog::Share),
            Action::Export(export) => {
                let action = self.share.action_for(export, &self.frame, &self.canvas, &self.panes);
                self.act(ctx, action);
            }
            Action::Help => self.dialog = Some(Dialog::Help),
            Action::Quit => self.quit.begin(ctx, &mut *self.worker),
        }
    }

    /// Choosing a tool unfolds the Draw tab, so this does it only where there is need.
    fn take_the_pencil(&mut self, ctx: &egui::Context) {
        if self.canvas.tools.tool != Tool::Pencil || self.canvas.tools.held.is_some() {
            self.act(ctx, Action::Tool(Tool::Pencil));
        }
    }

    /// Shows the paragraph of a state in the editor, or else that of a new state, and picks it.
    fn open_a_paragraph(&mut self, name: Option<&str>) {
        let Some(paragraphs) = self.frame.kind.language.and_then(|it| it.paragraphs) else {
            return;
        };
        let name = self.panes.editor.open(&self.frame, |text| (paragraphs.open)(text, name));
        self.canvas.tools.pen(&self.frame).awaited = Some(name);
        self.panes.open(Pane::Editor);
    }

    fn escape(&mut self, ctx: &egui::Context) {
        let job = self.frame.job(JobKind::Identify).or(self.frame.job(JobKind::Load));
        let action = match (job, self.frame.activity) {
            _ if self.canvas.tools.held.is_some() => Action::LetGo,
            (Some(job), _) => ProgramCommand::CancelJob(job.id).into(),
            (_, Activity::Seeking { .. }) => PlayerCommand::Pause.into(),
            _ if self.is_following_a_creature() => Action::StopFollowing,
            _ if !self.canvas.tools.tool.is_for_drawing() => Action::Tool(Tool::Pencil),
            _ => Action::LetGo,
        };
        self.notice.dismiss();
        self.act(ctx, action);
    }
}
