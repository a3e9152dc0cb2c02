//! One pass of the window: take the worker's news, lay everything out, and act on what was asked.

mod actions;
mod reports;

use std::path::PathBuf;

use egui::{Rect, Ui, UiBuilder, vec2};

use super::action::Action;
use super::canvas::{Canvas, Tool, caption, drawing_hint};
use super::clipboard::{self, Clipboard};
use super::dialogs::Dialog;
use super::file_dialog::FileDialog;
use super::layout::Layout;
use super::notice::Notice;
use super::panel::Panel;
use super::panel_tabs::PanelTab;
use super::panes::Panes;
use super::quit::Quit;
use super::share::Share;
use super::window::Window;
use super::{CANVAS_SIDE, commands, creature_card, tab_strip, theme};
use casimulator_core::base::error::{counted, printable};
use casimulator_workbench::{
    Activity, Command, DisplayCommand, DistributionsWanted, DocumentId, FileCommand, Frame,
    HistoryCommand, JobKind, Link, ListCommand, Opening, ProgramCommand, WindowSettings,
};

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
    /// The document that has been asked to gather distributions, and which.
    gathering: Option<(DocumentId, DistributionsWanted)>,
    clipboard: Clipboard,
    panel: Panel,
    notice: Notice,
    share: Share,
    dialog: Option<Dialog>,
    file_dialog: FileDialog,
    /// The name of the file that was last asked for, until another board comes into view.
    loading: Option<String>,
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
            gathering: None,
            clipboard: Clipboard::default(),
            panel: Panel::default(),
            notice: Notice::default(),
            share: Share::default(),
            dialog: None,
            file_dialog,
            loading: None,
            is_sliding: false,
        }
    }

    fn take_news(&mut self, ctx: &egui::Context) {
        let news = self.worker.take_news();
        if let Some(frame) = news.frame {
            let has_none_to_follow = self.canvas.tools.tool == Tool::Follow && !frame.can_follow;
            if frame.kind.id() != self.frame.kind.id() || has_none_to_follow {
                self.canvas.tools.tool = Tool::Pencil;
            }
            if frame.document != self.frame.document {
                self.canvas.tools.leave_the_board();
            }
            if frame.board != self.frame.board {
                self.canvas.tools.drop_what_was_lifted();
                let name = self.loading.take().filter(|it| frame.file.as_ref() == Some(it));
                let labels = frame.notes.viewer.labels().len() as u64;
                let is_new = self.canvas.camera_once_aimed(&frame).is_none();
                let labels = (is_new && labels > 0).then(|| {
                    format!("It has {}: see Labels… in the Study tab.", counted(labels, "label"))
                });
                let news = Vec::from_iter(
                    name.map(|it| format!("Loaded {}.", printable(&it))).into_iter().chain(labels),
                );
                if !news.is_empty() {
                    self.notice.note(&news.join(" "));
                }
            }
            if self.worker.is_caught_up() {
                self.canvas.tools.adopt_selection(&frame);
            }
            self.frame = frame;
            self.notice.heard_from_worker();
        }
        // The tools may know of a selection that the workbench has not heard of yet.
        self.frame.selection = self.canvas.tools.selection(&self.frame);
        news.reports.into_iter().for_each(|report| self.tell(ctx, report));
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
                self.panel.tabs.unfold(&self.frame, PanelTab::Draw);
            }
            self.send(command);
        }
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
            commands::take_pressed(ctx, &self.frame, is_behind, actions);
            if takes_presses {
                let edits = self.canvas.take_keys(ui, &self.frame).into_iter();
                actions.extend(edits.map(|it| Command::Editor(self.frame.board, it).into()));
            }
        }
        let dropped =
            ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        actions.extend(dropped.map(|path| FileCommand::Open(Opening::File(path)).into()));
        actions.extend(
            self.canvas.edits(ui, canvas, &self.frame, takes_presses).into_iter().map(Action::Send),
        );
    }

    fn show_boards(&mut self, ui: &mut Ui, layout: &Layout, actions: &mut Vec<Action>) {
        let (frame, settings) = (&self.frame, &self.window.settings);
        let mut views = vec![(
            frame.document,
            self.canvas.show(&mut part(ui, "canvas", layout.canvas), frame, settings, actions),
        )];
        if self.is_following_a_creature() {
            let creature =
                self.canvas.place_of_the_followed(frame).map(|it| layout.canvas.min + it);
            actions.extend(creature_card::show(ui.ctx(), layout.canvas, frame, creature));
        } else if !settings.has_drawn
            && self.canvas.tools.held.is_none()
            && self.canvas.tools.tool.is_for_drawing()
        {
            drawing_hint(ui, layout.canvas, frame);
        }
        if let Some(other) = &frame.beside {
            let (view, is_clicked) =
                self.canvas.show_beside(&mut part(ui, "beside", layout.beside), other, settings);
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

    /// Whether a creature is followed, or the tool for that is in hand.
    fn is_following_a_creature(&self) -> bool {
        self.frame.followed.is_some() || self.canvas.tools.tool == Tool::Follow
    }

    /// Has the document in view gather what the plot shows, and has any other stop.
    fn ask_for_distributions(&mut self) {
        let wanted = Some((self.frame.document, self.panes.distributions_wanted(&self.frame)))
            .filter(|(_, wanted)| *wanted != DistributionsWanted::default());
        if wanted != self.gathering {
            let last = std::mem::replace(&mut self.gathering, wanted.clone());
            let stop = last.filter(|it| wanted.is_none() || it.0 != self.frame.document);
            for (document, wanted) in
                stop.map(|it| (it.0, Default::default())).into_iter().chain(wanted)
            {
                self.worker.send(document, DisplayCommand::Gather(wanted).into());
            }
        }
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
        self.panes.show(
            &mut part(ui, "panes", layout.pane),
            &self.frame,
            &mut self.canvas,
            &mut actions,
        );
        self.act_on(ctx, &mut actions);
        self.ask_for_distributions();
        self.show_boards(ui, &layout, &mut actions);
        let mut free = layout.boards;
        if let Some(held) = &self.canvas.tools.held {
            actions.extend(clipboard::show_held(ctx, free, &self.frame, held));
            free.min.y += 60.0;
        }
        actions.extend(self.clipboard.wait(ctx));
        let share =
            |ui: &mut Ui, actions: &mut _| self.share.show(ui, &self.frame, &self.canvas, actions);
        self.dialog.take_if(|dialog| !dialog.show(ctx, &self.frame, share, &mut actions));
        let was_waiting = self.file_dialog.waits_for_the_system();
        actions.extend(self.file_dialog.show(ctx));
        if was_waiting && !self.file_dialog.waits_for_the_system() {
            self.notice.withdraw(actions::POINTER_TO_SHARE);
        }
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
