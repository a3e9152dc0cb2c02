//! The canvas: shows the newest picture through the camera, and turns the pointer into edits,
//! pans and zooms. A pan or zoom moves the picture that is already there, so it shows at once.

mod camera;
mod paint;
mod toolbox;

pub(super) use paint::image_of;
pub(super) use toolbox::{Pen, SelectionAction, Tool, Toolbox};

use std::collections::HashMap;

use egui::{Event, PointerButton, Pos2, Sense, Ui, Vec2};

use self::camera::Camera;
use self::paint::{BoardPainter, Textures};
use super::theme;
use super::widgets::legend_entry;
use crate::automaton::KindId;
use crate::base::Size;
use crate::workbench::{BoardId, Command, DocumentId, Frame, Framing, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    /// As first shown, or as Fit left it. It is framed again when the window is resized.
    Framed(Framing),
    Following,
    Free,
}

#[derive(Clone, Copy)]
struct Viewport {
    board: BoardId,
    camera: Camera,
    aim: Aim,
}

#[derive(Default)]
pub(super) struct Canvas {
    /// Each automaton keeps its view along with its board.
    viewports: HashMap<(DocumentId, KindId), Viewport>,
    textures: Textures,
    requested: Option<View>,
    pub(super) tools: Toolbox,
}

impl Canvas {
    pub(super) fn upload(&mut self, ctx: &egui::Context, frame: &Frame) {
        self.textures.upload(ctx, &frame.picture);
    }

    pub(super) fn camera(&self, frame: &Frame) -> Option<Camera> {
        self.viewports.get(&frame.place()).map(|viewport| viewport.camera)
    }

    pub(super) fn is_following(&self, frame: &Frame) -> bool {
        self.viewports.get(&frame.place()).is_some_and(|viewport| viewport.aim == Aim::Following)
    }

    pub(super) fn follow(&mut self, frame: &Frame, follow: bool) {
        if let Some(viewport) = self.viewports.get_mut(&frame.place()) {
            viewport.aim = if follow { Aim::Following } else { Aim::Free };
        }
    }

    pub(super) fn fit(&mut self, frame: &Frame) {
        if let Some(viewport) = self.viewports.get_mut(&frame.place()) {
            viewport.camera = Camera::framing(
                Framing::Fill,
                frame.area,
                frame.info.extent,
                viewport.camera.canvas(),
            );
            if viewport.aim != Aim::Following {
                viewport.aim = Aim::Framed(Framing::Fill);
            }
        }
    }

    /// Zooms about the middle.
    pub(super) fn zoom(&mut self, frame: &Frame, factor: f64) {
        self.steer(frame, |camera| camera.zoom(factor, camera.canvas() / 2.0, frame.info.extent));
    }

    pub(super) fn pan(&mut self, frame: &Frame, by: Vec2) {
        self.steer(frame, |camera| camera.pan(by, frame.info.extent));
    }

    fn steer(&mut self, frame: &Frame, change: impl FnOnce(&mut Camera)) {
        if let Some(viewport) = self.viewports.get_mut(&frame.place()) {
            change(&mut viewport.camera);
            viewport.aim = Aim::Free;
        }
    }

    /// Returns the view to ask the workbench for, if it has changed.
    pub(super) fn show(&mut self, ui: &mut Ui, frame: &Frame) -> Option<View> {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Board"));
        if response.dragged_by(PointerButton::Secondary)
            || response.dragged_by(PointerButton::Middle)
        {
            self.pan(frame, response.drag_delta());
            ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
        }
        if let Some(pointer) = response.hover_pos() {
            let factor = ui
                .input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 120.0).exp2());
            if factor != 1.0 {
                self.steer(frame, |camera| {
                    camera.zoom(factor.into(), pointer - rect.min, frame.info.extent)
                });
            }
        }

        let viewport = self.aim(frame, rect.size());
        let painter =
            BoardPainter { painter: &ui.painter_at(rect), camera: viewport.camera, frame };
        let pointer = response
            .hover_pos()
            .map(|pointer| viewport.camera.board_from_canvas(pointer - rect.min));
        painter.board(&self.textures);
        painter.tools(&mut self.tools, &mut self.textures, pointer);
        let asks = !ui.input(|input| input.pointer.any_down());
        if let Some(pointer) = response.hover_pos().filter(|_| asks && self.tools.held.is_none()) {
            describe_cell(ui, frame, pointer);
        }
        let scale = ui.pixels_per_point();
        let longest_side = ui.input(|input| input.max_texture_side) as f32;
        // A canvas too large for one texture gets a coarser picture.
        let scale = scale.min((longest_side - 4.0) / rect.size().max_elem());
        let view = View {
            board: frame.board,
            area: (viewport.aim != Aim::Following)
                .then(|| viewport.camera.visible().intersection(frame.info.extent.rect())),
            shrink: viewport.camera.shrink(scale),
            canvas: Size::new((rect.width() * scale) as u32, (rect.height() * scale) as u32),
            pointer: pointer.filter(|_| asks),
        };
        (self.requested.replace(view) != Some(view)).then_some(view)
    }

    /// Brings the viewport up to date with the board and the size of the canvas.
    fn aim(&mut self, frame: &Frame, canvas: Vec2) -> Viewport {
        let extent = frame.info.extent;
        let framed = |framing| Camera::framing(framing, frame.area, extent, canvas);
        let fresh = Viewport {
            board: frame.board,
            camera: framed(frame.framing),
            aim: Aim::Framed(frame.framing),
        };
        let viewport = self.viewports.entry(frame.place()).or_insert(fresh);
        match viewport.aim {
            _ if viewport.board != frame.board => *viewport = fresh,
            Aim::Following
                if viewport.camera.canvas() != canvas
                    || !(frame.area.is_empty() || viewport.camera.suits(frame.area, extent)) =>
            {
                viewport.camera = framed(Framing::Fill);
            }
            _ if viewport.camera.canvas() == canvas => {}
            Aim::Framed(framing) if extent.size().is_some() => viewport.camera = framed(framing),
            _ => viewport.camera.resize(canvas, extent),
        }
        *viewport
    }

    /// Goes by the events and not by where the pointer ended up, so that neither a quick click nor
    /// a bend in a quick stroke falls between two frames.
    ///
    /// `takes_presses` is false while a press is meant to close a menu.
    pub(super) fn edits(
        &mut self,
        ui: &Ui,
        rect: egui::Rect,
        frame: &Frame,
        takes_presses: bool,
    ) -> Vec<Command> {
        let Some(camera) = self.camera(frame).filter(|_| rect.size().min_elem() >= 1.0) else {
            return Vec::new();
        };
        let is_uncovered = |at: Pos2| {
            rect.contains(at)
                && at.x < rect.right()
                && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id())
        };
        let cell = |at: Pos2| camera.board_from_canvas(rect.shrink(0.01).clamp(at) - rect.min);
        let (tools, mut edits) = (&mut self.tools, Vec::new());
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                    edits.extend(tools.release(frame));
                    if pressed && takes_presses && is_uncovered(pos) {
                        edits.extend(tools.press(frame, cell(pos)));
                    }
                }
                Event::PointerMoved(pos) => edits.extend(tools.drag_to(frame, cell(pos))),
                _ => {}
            }
        }
        if !ui.input(|input| input.pointer.primary_down()) {
            edits.extend(tools.release(frame));
        }
        edits.into_iter().map(|editing| Command::Edit(frame.board, editing)).collect()
    }
}

/// The kind of the creature under the pointer, and its timers.
fn describe_cell(ui: &Ui, frame: &Frame, pointer: Pos2) {
    let Some((state, facts)) = frame.pointed_at.as_ref().filter(|(_, facts)| !facts.is_empty())
    else {
        return;
    };
    let area = egui::Area::new(egui::Id::unique("pointed at"))
        .order(egui::Order::Tooltip)
        .interactable(false);
    area.fixed_pos(pointer + Vec2::splat(16.0)).fade_in(false).show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.spacing_mut().item_spacing.y = 1.0;
            if let Some(info) = frame.info.states.get(usize::from(*state)) {
                let name = if info.is_species { info.name.strip_suffix('s') } else { None };
                ui.horizontal(|ui| {
                    legend_entry(ui, theme::colour(info.colour), name.unwrap_or(&info.name).into())
                });
            }
            facts.iter().for_each(|(name, value)| drop(ui.label(format!("{name}: {value}"))));
        });
    });
}
