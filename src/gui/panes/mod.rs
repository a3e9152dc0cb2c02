//! The larger windows that float over the canvas, one at a time, and leave the panel usable.

mod identity;
mod library;
mod map;
mod plot;
mod sweep;

pub(super) use sweep::can_sweep;

use egui::{Align2, Button, Rect, Ui, vec2};

use self::library::LibraryBrowser;
use self::plot::LargePlot;
use self::sweep::SweepPane;
use super::app::Action;
use super::theme::BUTTON_HEIGHT;
use super::widgets::{inside, row};
use crate::workbench::{Finding, Frame};

pub(super) enum Pane {
    Library,
    Plot,
    Sweep,
    Identity(Finding),
}

/// A pane that is closed keeps what was in it, and a sweep goes on.
#[derive(Default)]
pub(super) struct Panes {
    pub(super) open: Option<Pane>,
    library: LibraryBrowser,
    plot: LargePlot,
    sweep: SweepPane,
}

impl Panes {
    pub(super) fn show(
        &mut self,
        ctx: &egui::Context,
        canvas: Rect,
        frame: &Frame,
        actions: &mut Vec<Action>,
    ) {
        self.open.take_if(|pane| matches!(pane, Pane::Sweep) && !can_sweep(frame));
        let Some(pane) = &self.open else {
            return;
        };
        let (title, size, anchor) = match pane {
            Pane::Library => ("Library", vec2(548.0, 490.0), Align2::CENTER_TOP),
            Pane::Plot => ("Counts", vec2(548.0, 430.0), Align2::CENTER_TOP),
            Pane::Sweep => ("Sweep", vec2(548.0, 400.0), Align2::CENTER_TOP),
            Pane::Identity(_) => ("What this is", vec2(250.0, 300.0), Align2::RIGHT_TOP),
        };
        let room = canvas.shrink(10.0);
        let size = size.min(room.size() - vec2(32.0, 64.0)).max(vec2(250.0, 250.0));
        let corner = anchor.align_size_within_rect(size + vec2(30.0, 0.0), room).min;
        let area = egui::Area::new(egui::Id::unique(title))
            .default_pos(corner)
            .default_size(size)
            .movable(true);
        let style = egui::Frame::popup(&ctx.global_style()).inner_margin(14).corner_radius(8);
        let shown = area.fade_in(false).constrain_to(canvas).show(ctx, |ui| {
            let contents = |ui: &mut Ui| {
                ui.set_width(size.x);
                let [heading, close] = row(ui, BUTTON_HEIGHT, [size.x - 60.0, 60.0]);
                inside(ui, heading).heading(title);
                let is_closed = ui.place(close, Button::new("Close")).clicked();
                let stays = match pane {
                    Pane::Library => self.library.show(ui, size.y, frame, actions),
                    Pane::Plot => self.plot.show(ui, size.y, frame, actions),
                    Pane::Sweep => self.sweep.show(ui, size.y, frame, actions),
                    Pane::Identity(finding) => identity::show(ui, size.y, finding),
                };
                stays && !is_closed
            };
            style.show(ui, contents).inner
        });
        self.open.take_if(|_| !shown.inner);
    }
}
