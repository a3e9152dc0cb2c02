//! One pass of the window: take the worker's news, lay everything out, and act on what was asked.

use std::sync::Arc;

use egui::{Ui, Vec2, ViewportCommand};

use super::canvas::{Canvas, SelectionAction, Tool};
use super::clipboard::{self, Clipboard};
use super::dialogs::Dialog;
use super::file_dialog::{FileDialog, Purpose};
use super::notice::Notice;
use super::panel::Panel;
use super::panel_tabs::PanelTab;
use super::panes::{Pane, Panes};
use super::quit::Quit;
use super::{PANEL_WIDTH, shortcuts, theme};
use crate::workbench::{Activity, Clip, Command, Editing, Frame, Report, Request, Saving, Worker};

/// What a control or a key asks for. Most are commands; the rest concern the window alone.
pub(super) enum Action {
    /// To the document in view.
    Send(Command),
    Ask(Request),
    RunOrPause,
    Load,
    Save(Saving),
    ChooseSize,
    Zoom(f64),
    Pan(Vec2),
    Fit,
    Follow(bool),
    Tool(Tool),
    Handle(SelectionAction),
    AskToPaste,
    Paste(String),
    /// These cells follow the pointer until they are put down.
    Hold(Arc<Clip>),
    /// The selection, or else the board.
    Identify,
    Open(Pane),
    /// Closes the pane, or else lets go of what is held or selected.
    Escape,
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

pub(super) struct App {
    pub(super) worker: Worker,
    /// What is on the screen.
    pub(super) frame: Frame,
    pub(super) canvas: Canvas,
    pub(super) panes: Panes,
    clipboard: Clipboard,
    panel: Panel,
    notice: Notice,
    dialog: Option<Dialog>,
    file_dialog: FileDialog,
    pub(super) quit: Quit,
    /// A parameter or a count has been set since the pointer went down.
    is_sliding: bool,
}

impl App {
    /// `frame` is shown until the worker has another.
    pub(super) fn new(
        ctx: &egui::Context,
        worker: Worker,
        frame: Frame,
        file_dialog: FileDialog,
    ) -> Self {
        theme::apply(ctx);

        let mut app = Self {
            worker,
            frame,
            canvas: Canvas::default(),
            panes: Panes::default(),
            clipboard: Clipboard::default(),
            panel: Panel::default(),
            notice: Notice::default(),
            dialog: None,
            file_dialog,
            quit: Quit::default(),
            is_sliding: false,
        };
        app.canvas.upload(ctx, &app.frame);
        app
    }

    fn take_news(&mut self, ctx: &egui::Context) {
        let news = self.worker.take_news();
        if let Some(frame) = news.frame {
            if frame.file != self.frame.file {
                let title = frame
                    .file
                    .as_ref()
                    .map_or("casimulator".into(), |file| format!("{file} - casimulator"));
                ctx.send_viewport_cmd(ViewportCommand::Title(title));
            }
            if frame.kind.id() != self.frame.kind.id() {
                self.canvas.tools.tool = Tool::Pencil;
            }
            if !Arc::ptr_eq(&frame.picture, &self.frame.picture) {
                self.canvas.upload(ctx, &frame);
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
            Report::Warning(text) => self.notice.alert(&text, theme::WARNING),
            Report::Error(text) => self.notice.alert(&text, theme::ERROR),
            Report::AskBeforeSaving(task, path, concerns) => {
                self.dialog = Some(Dialog::BeforeSaving { task, path, concerns })
            }
            Report::ReadyToSave(task) => self.file_dialog.ask(ctx, Purpose::Save(task)),
            Report::Copied(text, clip) => {
                self.notice.note(&format!(
                    "Copied {}.",
                    crate::base::error::counted(clip.cells.len() as u64, "cell")
                ));
                self.clipboard.copy(ctx, text, clip);
            }
            Report::Identified(finding) => self.panes.open = Some(Pane::Identity(finding)),
        }
    }

    fn act_on(&mut self, ctx: &egui::Context, actions: &mut Vec<Action>) {
        actions.drain(..).for_each(|action| self.act(ctx, action));
        // After the edits, so that undoing a move brings the old selection back.
        if let Some(command) = self.canvas.tools.take_new_selection(&self.frame) {
            self.worker.send(Request::To(self.frame.document, command));
        }
    }

    fn act(&mut self, ctx: &egui::Context, action: Action) {
        match action {
            Action::Send(command) => {
                // A message has been read once the user moves on.
                let goes_on = matches!(
                    command,
                    Command::Edit(_, Editing::ExtendStroke(_) | Editing::EndStroke)
                );
                if !goes_on && !matches!(command, Command::SetView(_) | Command::Pause) {
                    self.notice.dismiss();
                }

                self.is_sliding |=
                    matches!(command, Command::SetParameter(..) | Command::SetCount(..));
                self.worker.send(Request::To(self.frame.document, command));
            }
            Action::Ask(request) => {
                self.notice.dismiss();
                self.worker.send(request);
            }
            Action::RunOrPause => {
                let command = if self.frame.activity == Activity::Paused {
                    Command::Run
                } else {
                    Command::Pause
                };
                self.act(ctx, command.into());
            }
            Action::Load => self.file_dialog.ask(ctx, Purpose::Load),
            Action::Save(saving) => self.act(ctx, Command::PrepareSave(saving).into()),
            Action::ChooseSize => self.dialog = Some(Dialog::size(&self.frame)),
            Action::Zoom(factor) => self.canvas.zoom(&self.frame, factor),
            Action::Pan(by) => self.canvas.pan(&self.frame, by),
            Action::Tool(tool) => {
                self.canvas.tools.tool = tool;
                self.canvas.tools.held = None;
                self.panel.tabs.open.insert(self.frame.kind.id(), PanelTab::Draw);
            }
            Action::Handle(handling) => {
                if matches!(handling, SelectionAction::SelectAll) {
                    self.act(ctx, Action::Tool(Tool::Select));
                }
                let mut actions = self.canvas.tools.handle(&self.frame, handling);
                self.act_on(ctx, &mut actions);
            }
            Action::AskToPaste => self.clipboard.ask(ctx),
            Action::Paste(text) => {
                let action = self.clipboard.paste(&text);
                self.act(ctx, action);
            }
            Action::Hold(clip) => {
                self.notice.dismiss();
                self.panes.open = None;
                self.canvas.tools.held = Some(clipboard::with_usual_spelling(clip, &self.frame));
            }
            Action::Identify => {
                self.act(ctx, Command::Identify(self.canvas.tools.selection(&self.frame)).into())
            }
            Action::Open(pane) => (self.panes.open, self.canvas.tools.held) = (Some(pane), None),
            Action::Escape if self.panes.open.is_some() => self.panes.open = None,
            Action::Escape => self.act(ctx, Action::Handle(SelectionAction::LetGo)),
            Action::Fit => self.canvas.fit(&self.frame),
            Action::Follow(follow) => self.canvas.follow(&self.frame, follow),
            Action::Tell(report) => self.tell(ctx, report),
            Action::Help => self.dialog = Some(Dialog::Help),
            Action::Quit => self.quit.begin(ctx, &mut self.worker),
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.quit.follow(ctx, &mut self.worker);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.quit.before_the_end();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        let mut actions = Vec::new();
        let takes_presses = !egui::Popup::is_any_open(ctx);
        if self.dialog.is_none()
            && !self.file_dialog.covers_the_window()
            && !self.quit.is_under_way()
        {
            let is_behind = !self.worker.is_caught_up()
                || matches!(self.frame.activity, Activity::Seeking { .. });
            shortcuts::take_pressed(ctx, is_behind, &mut actions);
        }
        let dropped =
            ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        actions.extend(dropped.map(|path| Command::Open(Some(path), None).into()));
        // Strokes come before the news, so that a click is matched with the picture that was seen.
        let canvas = ui.max_rect().with_max_x(ui.max_rect().right() - PANEL_WIDTH);
        actions.extend(
            self.canvas.edits(ui, canvas, &self.frame, takes_presses).into_iter().map(Action::Send),
        );
        self.act_on(ctx, &mut actions);
        self.take_news(ctx);

        let style = egui::Frame::new().fill(theme::PANEL).inner_margin(10);
        egui::Panel::right("panel")
            .exact_size(PANEL_WIDTH)
            .resizable(false)
            .show_separator_line(false)
            .frame(style)
            .show(ui, |ui| {
                self.panel.show(ui, &self.frame, &mut self.canvas, &mut actions);
            });
        self.act_on(ctx, &mut actions);
        egui::CentralPanel::no_frame().show(ui, |ui| {
            actions.extend(
                self.canvas.show(ui, &self.frame).map(|view| Command::SetView(view).into()),
            );
        });
        self.panes.show(ctx, canvas, &self.frame, &mut actions);
        let held = self.canvas.tools.held.as_ref();
        actions.extend(held.and_then(|clip| clipboard::show_held(ctx, canvas, &self.frame, clip)));
        actions.extend(self.clipboard.wait(ctx));
        self.dialog.take_if(|dialog| !dialog.show(ctx, &self.frame, &mut actions));
        actions.extend(self.file_dialog.show(ctx));
        self.act_on(ctx, &mut actions);
        if !ctx.input(|input| input.pointer.primary_down()) && std::mem::take(&mut self.is_sliding)
        {
            self.worker.send(Request::To(self.frame.document, Command::EndSlide));
        }
        if self.quit.is_under_way() {
            self.quit.show(ctx, &self.frame, &mut self.worker);
        } else {
            self.notice.show(ctx, canvas, &self.frame, !self.worker.is_caught_up(), &mut actions);
        }
        self.act_on(ctx, &mut actions);
    }
}
