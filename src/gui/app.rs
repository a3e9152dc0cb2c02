//! One pass of the window: take the worker's news, lay everything out, and act on what was asked.

use std::path::Path;

use egui::{Ui, Vec2, ViewportCommand};

use super::canvas::Canvas;
use super::dialogs::Dialog;
use super::file_dialog::{FileDialog, Purpose};
use super::notice::Notice;
use super::panel::Panel;
use super::{PANEL_WIDTH, shortcuts, theme};
use crate::State;
use crate::workbench::{Activity, Command, Frame, Report, Speed, Workbench, Worker};

/// What a control or a key asks for. Most are commands; the rest concern the window alone.
pub(super) enum Action {
    Send(Command),
    RunOrPause,
    SetSpeed(Speed),
    /// By so many stops.
    ShiftSpeed(isize),
    Load,
    Save,
    ChooseSize,
    Zoom(f64),
    Pan(Vec2),
    Fit,
    Follow(bool),
    Brush(Option<State>),
    Tell(Report),
    Help,
    Quit,
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Send(command)
    }
}

pub(super) struct App {
    pub(super) worker: Worker,
    /// What is on the screen.
    pub(super) frame: Frame,
    pub(super) canvas: Canvas,
    pub(super) speed: Speed,
    panel: Panel,
    notice: Notice,
    dialog: Option<Dialog>,
    file_dialog: FileDialog,
    /// A save has been sent and not yet answered.
    is_saving: bool,
    quits_once_saved: bool,
}

impl App {
    /// `first` is what the command line asked for.
    pub(super) fn new(
        ctx: &egui::Context,
        bench: Workbench,
        file_dialog: FileDialog,
        first: Option<Command>,
    ) -> std::io::Result<Self> {
        theme::apply(ctx);
        let frame = bench.frame();
        let waker = ctx.clone();
        let mut app = Self {
            worker: Worker::start(bench, move || waker.request_repaint())?,
            frame,
            canvas: Canvas::default(),
            speed: Speed::USUAL,
            panel: Panel::default(),
            notice: Notice::default(),
            dialog: None,
            file_dialog,
            is_saving: false,
            quits_once_saved: false,
        };
        app.canvas.upload(ctx, &app.frame);
        first.into_iter().for_each(|command| app.worker.send(command));
        Ok(app)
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
            self.canvas.upload(ctx, &frame);
            self.frame = frame;
            self.notice.heard_from_worker();
        }
        news.reports.into_iter().for_each(|report| self.tell(report));
    }

    /// Nothing else delays QUIT.
    fn hold_quit_while_saving(&mut self, ctx: &egui::Context) {
        self.is_saving &= !self.worker.is_caught_up();
        if self.is_saving && ctx.input(|input| input.viewport().close_requested()) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.quits_once_saved = true;
        } else if !self.is_saving && std::mem::take(&mut self.quits_once_saved) {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn tell(&mut self, report: Report) {
        // A save that failed, or that has a question, must be seen.
        self.quits_once_saved &= matches!(report, Report::Note(_));
        match report {
            Report::Note(text) => self.notice.note(&text),
            Report::Warning(text) => self.notice.alert(&text, theme::WARNING),
            Report::Error(text) => self.notice.alert(&text, theme::ERROR),
            Report::AskBeforeSaving(path, concerns) => {
                self.dialog = Some(Dialog::BeforeSaving { path, concerns })
            }
        }
    }

    fn act_on(&mut self, ctx: &egui::Context, actions: &mut Vec<Action>) {
        actions.drain(..).for_each(|action| self.act(ctx, action));
    }

    fn act(&mut self, ctx: &egui::Context, action: Action) {
        match action {
            Action::Send(command) => {
                // A message has been read once the user moves on.
                if !matches!(command, Command::Look(_) | Command::ExtendStroke(_) | Command::Pause)
                {
                    self.notice.dismiss();
                }
                self.is_saving |= matches!(command, Command::Save(..));
                self.worker.send(command);
            }
            Action::RunOrPause => {
                let command = if self.frame.activity == Activity::Paused {
                    Command::Run
                } else {
                    Command::Pause
                };
                self.act(ctx, command.into());
            }
            Action::SetSpeed(speed) => {
                self.speed = speed;
                self.worker.send(Command::SetSpeed(speed));
            }
            Action::ShiftSpeed(by) => {
                let stops = Speed::stops();
                let now = stops.iter().position(|&stop| stop == self.speed).unwrap_or(0);
                self.act(
                    ctx,
                    Action::SetSpeed(stops[now.saturating_add_signed(by).min(stops.len() - 1)]),
                );
            }
            Action::Load => self.file_dialog.ask(ctx, Purpose::Load),
            Action::Save => {
                // What is saved is what was on the screen at the click.
                self.worker.send(Command::Pause);
                self.file_dialog.ask(ctx, Purpose::Save(self.suggested_name()));
            }
            Action::ChooseSize => self.dialog = Some(Dialog::size(&self.frame)),
            Action::Zoom(factor) => self.canvas.zoom(&self.frame, factor),
            Action::Pan(by) => self.canvas.pan(&self.frame, by),
            Action::Brush(state) => self.canvas.pick_brush(&self.frame, state),
            Action::Fit => self.canvas.fit(&self.frame),
            Action::Follow(follow) => self.canvas.follow(&self.frame, follow),
            Action::Tell(report) => self.tell(report),
            Action::Help => self.dialog = Some(Dialog::Help),
            Action::Quit => ctx.send_viewport_cmd(ViewportCommand::Close),
        }
    }

    /// Not the loaded file's own name, so that one Enter too many does not replace it.
    fn suggested_name(&self) -> String {
        let loaded = self.frame.file.as_ref().and_then(|file| Path::new(file).file_stem());
        let stem =
            loaded.map_or(self.frame.kind.usual_rule().into(), |stem| stem.to_string_lossy());
        format!("{}-{}.rle", stem.trim_start_matches('-'), self.frame.generation)
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        let mut actions = Vec::new();
        let takes_presses = !egui::Popup::is_any_open(ctx);
        if self.dialog.is_none() && !self.file_dialog.covers_the_window() {
            shortcuts::take_pressed(ctx, &mut actions);
        }
        let dropped =
            ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        actions.extend(dropped.map(|path| Command::Open(Some(path), None).into()));
        // Strokes come before the news, so that a click is matched with the picture that was seen.
        let canvas = ui.max_rect().with_max_x(ui.max_rect().right() - PANEL_WIDTH);
        actions.extend(
            self.canvas
                .strokes(ui, canvas, &self.frame, takes_presses)
                .into_iter()
                .map(Action::Send),
        );
        self.act_on(ctx, &mut actions);
        self.take_news(ctx);
        self.hold_quit_while_saving(ctx);

        let style = egui::Frame::new().fill(theme::PANEL).inner_margin(10);
        egui::Panel::right("panel")
            .exact_size(PANEL_WIDTH)
            .resizable(false)
            .show_separator_line(false)
            .frame(style)
            .show(ui, |ui| {
                self.panel.show(ui, &self.frame, &self.canvas, self.speed, &mut actions);
            });
        self.act_on(ctx, &mut actions);
        egui::CentralPanel::no_frame().show(ui, |ui| {
            actions
                .extend(self.canvas.show(ui, &self.frame).map(|view| Command::Look(view).into()));
        });
        self.dialog.take_if(|dialog| !dialog.show(ctx, &self.frame, &mut actions));
        actions.extend(self.file_dialog.show(ctx).map(Action::Send));
        self.act_on(ctx, &mut actions);
        self.notice.show(ctx, canvas, &self.frame, !self.worker.is_caught_up(), &mut actions);
        self.act_on(ctx, &mut actions);
    }
}
