//! One pass of the window: take the worker's news, lay everything out, and act on what was asked.

use std::path::PathBuf;

use egui::{Rect, Ui, UiBuilder, vec2};

use super::action::Action;
use super::canvas::{Canvas, Held, Tool, caption};
use super::clipboard::{self, Clipboard};
use super::dialogs::Dialog;
use super::file_dialog::{FileDialog, Purpose};
use super::layout::Layout;
use super::notice::Notice;
use super::panel::Panel;
use super::panel_tabs::PanelTab;
use super::panes::{EditorPane, Pane, Panes, fate_in_words};
use super::quit::Quit;
use super::window::Window;
use super::{CANVAS_SIDE, shortcuts, tab_strip, theme};
use casimulator_core::base::error::{counted, printable};
use casimulator_core::experiments::identify::Fate;
use casimulator_workbench::{
    Activity, BoardCommand, Command, DisplayCommand, Editing, FileCommand, Frame, HistoryCommand,
    JobKind, Link, ListCommand, OnSelection, Opening, Placing, PlayerCommand, ProgramCommand,
    RecordsCommand, Report, Saving, Taken, WindowSettings,
};

const PAN_STEP: f32 = 60.0;

pub(super) struct App {
    pub(super) worker: Box<dyn Link>,
    /// The frame that is on the screen.
    pub(super) frame: Frame,
    pub(super) canvas: Canvas,
    pub(super) quit: Quit,
    window: Window,
    /// The window's settings as they were last sent to the workbench.
    remembered: WindowSettings,
    panes: Panes,
    clipboard: Clipboard,
    panel: Panel,
    notice: Notice,
    dialog: Option<Dialog>,
    file_dialog: FileDialog,
    /// Whether a parameter or a count has been set since the pointer went down.
    is_sliding: bool,
}

impl App {
    /// Makes the app, which shows `frame` until the worker sends another.
    pub(super) fn new(
        ctx: &egui::Context,
        worker: Box<dyn Link>,
        frame: Frame,
        file_dialog: FileDialog,
        stamps_folder: Option<PathBuf>,
    ) -> Self {
        let remembered = frame.settings.window.clone();
        Self {
            worker,
            frame,
            canvas: Canvas::default(),
            quit: Quit::default(),
            window: Window::new(ctx, remembered.clone()),
            panes: Panes::new(&remembered, stamps_folder),
            remembered,
            clipboard: Clipboard::default(),
            panel: Panel::default(),
            notice: Notice::default(),
            dialog: None,
            file_dialog,
            is_sliding: false,
        }
    }

    fn take_news(&mut self, ctx: &egui::Context) {
        let news = self.worker.take_news();
        if let Some(frame) = news.frame {
            if frame.kind.id() != self.frame.kind.id() {
                self.canvas.tools.tool = Tool::Pencil;
            }
            if frame.document != self.frame.document {
                self.canvas.tools.leave_the_board();
            }
            if frame.board != self.frame.board {
                self.canvas.tools.drop_what_was_lifted();
            }
            if self.worker.is_caught_up() {
                self.canvas.tools.adopt_selection(&frame);
            }
            self.frame = frame;
            self.notice.heard_from_worker();
        }
        news.reports.into_iter().for_each(|report| self.tell(ctx, report));
    }

    fn tell(&mut self, ctx: &egui::Context, report: Report) {
        match report {
            Report::Note(text) => self.notice.note(&text),
            Report::Warning(text) => self.notice.alert(&text, theme::colours().warning),
            Report::Error(text) => self.notice.alert(&text, theme::colours().error),
            Report::AskBeforeSaving(task, path, concerns) => {
                self.dialog = Some(Dialog::BeforeSaving { task, path, concerns })
            }
            Report::AskToMend(mistake, path) => self.dialog = Some(Dialog::Mend { mistake, path }),
            Report::AskToChoose(path, members) => {
                self.dialog = Some(Dialog::Choose { path, members })
            }
            Report::OpenedAsLife(path, rule) => {
                let text = format!(
                    "This file has only 0 and 1, so it opened as the Game of Life. Switch opens it as {}.",
                    printable(&rule)
                );
                self.notice.offer(
                    &text,
                    "Switch",
                    FileCommand::Open(Opening::FileUnder(path, rule)).into(),
                );
            }
            Report::FileChanged(path) => {
                let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
                let text = format!(
                    "{name} has changed on disk. Your unsaved edits stay here, and Open shows the file beside them."
                );
                self.notice.offer(
                    &text,
                    "Open",
                    FileCommand::OpenBeside(Opening::File(path)).into(),
                );
            }
            Report::ReadyToSave(task) => self.act(ctx, Action::ChooseFile(Purpose::Save(task))),
            Report::Copied(text, clip) => {
                self.notice.note(&format!(
                    "Copied {}.",
                    counted(clip.cells.population().try_into().unwrap_or(u64::MAX), "cell")
                ));
                self.clipboard.copy(ctx, text, clip);
            }
            Report::Identified(finding) => {
                self.panes.findings.insert(finding.document, *finding);
                self.panes.open(Pane::Findings);
            }
            Report::Fate(document, fate) => {
                if let Some(lifespan) = fate.as_ref().and_then(Fate::lifespan) {
                    self.worker.send(document, PlayerCommand::GoTo(lifespan).into());
                }
                self.notice.alert(
                    &fate_in_words(fate.as_ref(), self.frame.generation),
                    theme::colours().accent,
                );
            }
            Report::SearchOpened(run) => {
                let job = self.frame.jobs.iter().find(|job| job.kind == JobKind::Search);
                if let Some(job) = job {
                    self.send(ProgramCommand::CancelJob(job.id));
                }
                self.panes.search.replace(run);
                self.panes.open(Pane::Search);
            }
            Report::ShowNotes => self.panes.open(Pane::Notes),
            Report::Stamp(cells) => {
                self.dialog = Some(Dialog::Stamp { name: String::new(), cells })
            }
        }
    }

    fn send(&mut self, command: impl Into<Command>) {
        self.worker.send(self.frame.document, command.into());
    }

    fn act_on(&mut self, ctx: &egui::Context, actions: &mut Vec<Action>) {
        actions.drain(..).for_each(|action| self.act(ctx, action));
        // Send the selection after the edits, so that undoing a move brings the old one back.
        if let Some(command) = self.canvas.tools.take_new_selection(&self.frame) {
            self.send(command);
        }
        if let Some(command) = self.canvas.tools.take_new_floating(&self.frame) {
            if self.canvas.tools.held.is_some() {
                self.panel.tabs.open.insert(self.frame.kind.id().clone(), PanelTab::Draw);
            }
            self.send(command);
        }
    }

    fn act(&mut self, ctx: &egui::Context, action: Action) {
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
                        self.notice.note("Closed. Ctrl+Shift+T, or the list at the top of the panel, reopens it.")
                    }
                    // A message has been read once the user moves on.
                    _ => self.notice.dismiss(),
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
            Action::ChooseFile(purpose) => self.file_dialog.ask(ctx, purpose),
            Action::Save(Saving::Board) if EditorPane::has_the_keys(ctx) => {
                self.act(ctx, Action::Save(Saving::Text))
            }
            Action::Save(saving) => self.act(ctx, FileCommand::PrepareSave(saving).into()),
            Action::ChooseSize => {
                let canvas = self.canvas.camera(&self.frame).map(|it| it.canvas());
                self.dialog = Some(Dialog::size(&self.frame, canvas));
            }
            Action::Zoom(factor) => self.canvas.zoom(&self.frame, factor),
            Action::Arrow(by) => match &mut tools.held {
                Some(held) => held.nudge(by),
                None => self.canvas.pan(&self.frame, -PAN_STEP * vec2(by.x as f32, by.y as f32)),
            },
            Action::Show(area) => {
                self.canvas.bring_into_view(&self.frame, area);
                self.canvas.tools.tool = Tool::Select;
                self.canvas.tools.select(&self.frame, area);
            }
            Action::CentreOn(cell) => self.canvas.centre_on(&self.frame, cell),
            Action::Fit => self.canvas.fit(&self.frame),
            Action::Follow(follow) => self.canvas.follow(&self.frame, follow),
            Action::Tool(tool) => {
                if let Some(placing) = self.canvas.tools.drop_what_was_lifted() {
                    self.send(Command::Editor(self.frame.board, Editing::PutDown(placing)));
                }
                self.canvas.tools.tool = tool;
                self.canvas.tools.held = None;
                self.panel.tabs.open.insert(self.frame.kind.id().clone(), PanelTab::Draw);
            }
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
            Action::Hold(clip) => {
                self.notice.dismiss();
                let placing =
                    Placing::of(Taken::Clip(clipboard::with_usual_spelling(clip, &self.frame)));
                self.canvas.tools.held = Some(Held { placing, follows_the_pointer: true });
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
            Action::AddLibraryFolder(folder) => self.panes.library.add_folder(folder),
            Action::RemoveLibraryFolder(folder) => self.panes.library.remove_folder(&folder),
            Action::Identify => self.act(
                ctx,
                RecordsCommand::Identify(self.canvas.tools.selection(&self.frame)).into(),
            ),
            Action::Open(pane) => self.panes.open(pane),
            Action::EditRules => {
                if self.frame.text.is_none() {
                    self.act(ctx, FileCommand::OpenBeside(Opening::WrittenOut).into());
                }
                self.panes.open(Pane::Editor);
            }
            Action::NewText(kind) => {
                self.act(ctx, FileCommand::Open(Opening::Template(kind)).into());
                self.panes.open(Pane::Editor);
            }
            Action::BrowseModels => {
                self.panes.open(Pane::Library);
                self.panes.library.show_models();
            }
            Action::CloseTab => self.act(ctx, ListCommand::Close(self.frame.document).into()),
            Action::NextTab(by) => {
                let open = &self.frame.list.open;
                let place = open.iter().position(|&(id, _)| id == self.frame.document).unwrap_or(0);
                let next =
                    open.get((place as isize + by).rem_euclid(open.len().max(1) as isize) as usize);
                if let Some(&(id, _)) = next {
                    self.send(ListCommand::Show(id));
                }
            }
            Action::Escape => self.escape(ctx),
            Action::LightTheme(is_light) => self.window.set_light(ctx, is_light),
            Action::TextSize(by) => self.window.change_text_size(ctx, by),
            Action::Grid(is_shown) => self.window.settings.hides_the_grid = !is_shown,
            Action::FullScreen => self.window.toggle_full_screen(ctx),
            Action::Tell(report) => self.tell(ctx, report),
            Action::Help => self.dialog = Some(Dialog::Help),
            Action::Quit => self.quit.begin(ctx, &mut *self.worker),
        }
    }

    fn escape(&mut self, ctx: &egui::Context) {
        let job = self.frame.job(JobKind::Identify).or(self.frame.job(JobKind::Load));
        let action = match (job, self.frame.activity) {
            _ if self.canvas.tools.held.is_some() => Action::LetGo,
            (Some(job), _) => ProgramCommand::CancelJob(job.id).into(),
            (_, Activity::Seeking { .. }) => PlayerCommand::Pause.into(),
            _ => Action::LetGo,
        };
        self.notice.dismiss();
        self.act(ctx, action);
    }

    fn take_input(&mut self, ui: &Ui, canvas: Rect, actions: &mut Vec<Action>) {
        let ctx = ui.ctx();
        let takes_presses = !egui::Popup::is_any_open(ctx);
        if self.dialog.is_none()
            && !self.file_dialog.covers_the_window()
            && !self.quit.is_under_way()
        {
            let is_behind = !self.worker.is_caught_up()
                || matches!(self.frame.activity, Activity::Seeking { .. });
            if self.canvas.tools.held.is_none() {
                self.panes.take_typing(ctx);
            }
            shortcuts::take_pressed(ctx, is_behind, actions);
        }
        let dropped =
            ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        actions.extend(dropped.map(|path| FileCommand::Open(Opening::File(path)).into()));
        actions.extend(
            self.canvas.edits(ui, canvas, &self.frame, takes_presses).into_iter().map(Action::Send),
        );
    }

    fn show_boards(&mut self, ui: &mut Ui, layout: &Layout, actions: &mut Vec<Action>) {
        let (frame, has_grid) = (&self.frame, !self.window.settings.hides_the_grid);
        let mut views = vec![(
            frame.document,
            self.canvas.show(&mut part(ui, "canvas", layout.canvas), frame, has_grid),
        )];
        if let Some(other) = &frame.beside {
            let (view, is_clicked) =
                self.canvas.show_beside(&mut part(ui, "beside", layout.beside), other, has_grid);
            views.push((other.document, view));
            caption(ui, layout.canvas, frame);
            caption(ui, layout.beside, other);
            actions.extend(is_clicked.then_some(ListCommand::Show(other.document).into()));
            ui.painter().rect_stroke(
                layout.canvas,
                0.0,
                (2.0, theme::DARK.accent),
                egui::StrokeKind::Inside,
            );
        }
        for (document, view) in
            views.into_iter().filter_map(|(document, view)| Some((document, view?)))
        {
            self.worker.send(document, DisplayCommand::SetView(view).into());
        }
        tab_strip::show(&mut part(ui, "tabs", layout.tab_strip), frame, actions);
    }

    /// Fits the window to its panes, and sends any change of its settings to the workbench.
    fn settle_the_window(&mut self, ctx: &egui::Context) {
        let beside = if self.frame.beside.is_some() { CANVAS_SIDE } else { 0.0 };
        let room = vec2(self.panes.wanted_width() + beside, 0.0);
        self.window.follow(ctx, &self.frame);
        match self.panes.is_being_resized {
            true => self.window.note_room(room),
            false => self.window.make_room(ctx, room),
        }
        self.panes.remember(
            &mut self.window.settings,
            self.frame.jobs.iter().any(|it| it.kind == JobKind::Search),
        );
        if self.window.settings != self.remembered {
            self.remembered = self.window.settings.clone();
            self.send(ProgramCommand::Remember(self.remembered.clone().into()));
        }
    }
}

fn part(ui: &mut Ui, name: &str, place: Rect) -> Ui {
    let mut part = ui.new_child(UiBuilder::new().id_salt(name).max_rect(place));
    part.set_clip_rect(place);
    part
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.quit.follow(ctx, &mut *self.worker);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.quit.before_the_end();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let (ctx, mut actions) = (&ui.ctx().clone(), Vec::new());
        // Strokes come before the news, so that a click is matched with the picture that was seen.
        self.take_input(
            ui,
            Layout::of(ui.max_rect(), &self.panes, &self.frame).canvas,
            &mut actions,
        );
        self.act_on(ctx, &mut actions);
        self.take_news(ctx);
        let typed = self.panes.editor.follow(ctx, &self.frame, self.worker.is_caught_up());
        typed.into_iter().for_each(|(document, typed)| self.worker.send(document, typed));

        let layout = Layout::of(ui.max_rect(), &self.panes, &self.frame);
        self.panel.show(
            &mut part(ui, "panel", layout.panel),
            &self.frame,
            &mut self.canvas,
            &self.window,
            &mut actions,
        );
        self.panes.show(&mut part(ui, "panes", layout.pane), &self.frame, &mut actions);
        self.act_on(ctx, &mut actions);
        self.show_boards(ui, &layout, &mut actions);
        let mut free = layout.boards;
        if let Some(held) = &self.canvas.tools.held {
            actions.extend(clipboard::show_held(ctx, free, &self.frame, held));
            free.min.y += 60.0;
        }
        actions.extend(self.clipboard.wait(ctx));
        self.dialog.take_if(|dialog| !dialog.show(ctx, &self.frame, &mut actions));
        actions.extend(self.file_dialog.show(ctx));
        self.act_on(ctx, &mut actions);
        if !ctx.input(|input| input.pointer.primary_down()) && std::mem::take(&mut self.is_sliding)
        {
            self.send(HistoryCommand::EndGesture);
        }
        if self.quit.is_under_way() {
            self.quit.show(ctx, &self.frame, &mut *self.worker);
        } else {
            let job = self.frame.jobs.iter().rfind(|job| !self.panes.shows(job, &self.frame));
            self.notice.show(
                ctx,
                free,
                &self.frame,
                job,
                !self.worker.is_caught_up(),
                &mut actions,
            );
        }
        self.act_on(ctx, &mut actions);
        self.settle_the_window(ctx);
    }
}
