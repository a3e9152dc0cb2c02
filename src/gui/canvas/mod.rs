//! The canvas: shows the newest picture through the camera, and turns the pointer into edits,
//! pans and zooms. A pan or zoom moves the picture that is already there, so it shows at once.

mod camera;
mod creature;
mod cursor;
mod figures;
mod fingers;
mod floating;
mod overlay;
mod paint;
mod sprites;
mod status;
mod texture;
mod tiled;
mod toolbox;

pub(super) use status::{caption, drawing_hint, name_of_one};
pub(super) use texture::image_of;
pub(super) use toolbox::{Held, Pen, Tool, Toolbox};

use std::collections::HashMap;

use egui::{CursorIcon, Event, PointerButton, Pos2, Response, Sense, Ui, Vec2};

use self::camera::Camera;
use self::fingers::Fingers;
use self::paint::{BoardPainter, Textures};
use self::toolbox::Drag;
use casimulator_core::base::{Extent, Point, Size};
use casimulator_workbench::{
    BoardId, Command, DocumentId, Footprint, Frame, Framing, Quarry, View,
};

/// The cells beyond the view that a picture has for creatures, which reach in or lead the view on.
const SURROUND: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    /// The view is as first shown or as Fit left it, and is framed again on a resize.
    Framed(Framing),
    Following,
    Free,
}

#[derive(Clone, Copy)]
struct Viewport {
    board: BoardId,
    extent: Extent,
    camera: Camera,
    aim: Aim,
    /// Where the creature that is followed was when the view last kept it in sight.
    sighted: Option<Footprint>,
}

#[derive(Default)]
pub(super) struct Canvas {
    viewports: HashMap<DocumentId, Viewport>,
    /// The textures of the documents in view.
    textures: HashMap<DocumentId, Textures>,
    requested: HashMap<DocumentId, View>,
    /// Where the pointer was when it last moved the view with its left button.
    grip: Pos2,
    fingers: Fingers,
    /// The cell that the keys draw on.
    cursor: Option<(BoardId, Point)>,
    /// Whether Enter has begun a drag, which the next Enter ends.
    is_dragging_by_keys: bool,
    /// Whether Enter has asked to follow the creature at the cursor.
    follows_by_keys: bool,
    /// The creature that the user has just chosen to follow.
    pub(super) quarry: Option<Quarry>,
    pub(super) tools: Toolbox,
}

impl Canvas {
    pub(super) fn camera(&self, frame: &Frame) -> Option<Camera> {
        self.viewports.get(&frame.document).map(|viewport| viewport.camera)
    }

    pub(super) fn is_following(&self, frame: &Frame) -> bool {
        self.viewports.get(&frame.document).is_some_and(|viewport| viewport.aim == Aim::Following)
    }

    pub(super) fn toggle_following(&mut self, frame: &Frame) {
        if let Some(viewport) = self.viewports.get_mut(&frame.document) {
            viewport.aim = if viewport.aim == Aim::Following { Aim::Free } else { Aim::Following };
        }
    }

    pub(super) fn fit(&mut self, frame: &Frame) {
        if let Some(viewport) = self.viewports.get_mut(&frame.document) {
            viewport.camera = Camera::framing(
                Framing::Fill,
                frame.area,
                (frame.info.extent, frame.info.lattice),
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

    pub(super) fn centre_on(&mut self, frame: &Frame, cell: Point) {
        self.steer(frame, |camera| camera.centre_on(cell));
    }

    /// Shows `area` with a margin around it.
    pub(super) fn bring_into_view(&mut self, frame: &Frame, area: casimulator_core::base::Rect) {
        let around = area.grown(20 + area.width.max(area.height) / 4);
        self.steer(frame, |camera| {
            *camera = Camera::framing(
                Framing::Fill,
                around,
                (frame.info.extent, frame.info.lattice),
                camera.canvas(),
            )
        });
    }

    fn steer(&mut self, frame: &Frame, change: impl FnOnce(&mut Camera)) {
        if let Some(viewport) = self.viewports.get_mut(&frame.document) {
            change(&mut viewport.camera);
            viewport.aim = Aim::Free;
        }
    }

    /// Returns the view to ask the workbench for, if it has changed.
    pub(super) fn show(&mut self, ui: &mut Ui, frame: &Frame, has_grid: bool) -> Option<View> {
        let in_view = [Some(frame.document), frame.beside.as_ref().map(|other| other.document)];
        self.textures.retain(|&document, _| in_view.contains(&Some(document)));
        let (response, viewport) =
            self.show_board(ui, frame, has_grid, (cursor::canvas_id(), "Board"));
        let (rect, camera) = (response.rect, viewport.camera);
        let painter = BoardPainter { painter: &ui.painter_at(rect), camera, frame };
        if response.gained_focus() && self.tools.held.is_none() {
            self.show_cursor(ui.ctx(), frame);
        }
        let mouse = response.hover_pos().map(|at| (at, camera.board_from_canvas(at - rect.min)));
        self.tools.held.iter_mut().for_each(|it| it.follow(mouse.map(|it| it.1), camera));
        let cursor =
            self.cursor(frame).filter(|_| response.has_focus() && self.tools.held.is_none());
        cursor.into_iter().for_each(|cell| painter.cursor(cell));
        let pointer = cursor.map(|cell| (painter.centre(cell), cell)).or(mouse);
        let is_chosen = response.secondary_clicked()
            || (self.tools.tool == Tool::Follow && response.clicked_by(PointerButton::Primary));
        let chosen = if std::mem::take(&mut self.follows_by_keys) {
            pointer
        } else {
            mouse.filter(|_| is_chosen)
        };
        self.quarry =
            chosen.filter(|_| frame.can_follow).map(|(at, cell)| painter.quarry(at, cell));
        ui.ctx().accesskit_node_builder(response.id, |node| {
            node.set_value(status::for_a_screen_reader(frame, cursor))
        });
        painter.tools(
            &mut self.tools,
            self.textures.entry(frame.document).or_default(),
            pointer.map(|(_, cell)| cell),
        );

        let is_pressed = ui.input(|input| input.pointer.any_down());
        if let Some((at, _)) = pointer.filter(|_| !is_pressed && self.tools.held.is_none()) {
            status::describe_cell(ui, frame, at);
        }
        if pointer.is_some() && self.tools.pans(frame, camera.pitch()) {
            ui.ctx().set_cursor_icon(if self.tools.tool == Tool::Follow {
                CursorIcon::Crosshair
            } else if is_pressed {
                CursorIcon::Grabbing
            } else {
                CursorIcon::Grab
            });
        }
        let floating = self.tools.held.as_ref().and_then(|it| Some(("floating", it.place(frame)?)));
        let marked = floating.or(self.tools.selection(frame).map(|it| ("selection", it)));
        status::status_line(ui, frame, pointer, marked, camera.pitch());
        self.request(ui, frame, viewport, pointer.map(|(_, cell)| cell))
    }

    /// Shows the second of two boards, which can only be panned and zoomed. Returns its view if
    /// that has changed, and whether it was clicked.
    pub(super) fn show_beside(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        has_grid: bool,
    ) -> (Option<View>, bool) {
        let (response, viewport) =
            self.show_board(ui, frame, has_grid, (ui.scope_id().with("board"), "Second board"));
        (
            self.request(ui, frame, viewport, None),
            response.clicked() || response.drag_stopped_by(PointerButton::Primary),
        )
    }

    fn show_board(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        has_grid: bool,
        (id, name): (egui::Id, &str),
    ) -> (Response, Viewport) {
        let (_, rect) = ui.allocate_space(ui.available_size());
        let response = ui.interact(rect, id, Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, name));
        if response.dragged_by(PointerButton::Secondary)
            || response.dragged_by(PointerButton::Middle)
        {
            self.pan(frame, response.drag_delta());
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        let pinch = ui.input(|input| input.multi_touch()).filter(|it| rect.contains(it.start_pos));
        if let Some(pinch) = pinch {
            self.pan(frame, pinch.translation_delta);
        }
        if let Some(pointer) = pinch.map(|it| it.center_pos).or(response.hover_pos()) {
            let factor = ui
                .input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 120.0).exp2());
            if factor != 1.0 {
                self.steer(frame, |camera| {
                    camera.zoom(factor.into(), pointer - rect.min, frame.info.extent)
                });
            }
        }
        self.keep_in_sight(frame);
        let viewport = self.aim(frame, rect.size());
        let painter =
            BoardPainter { painter: &ui.painter_at(rect), camera: viewport.camera, frame };
        painter.board(self.textures.entry(frame.document).or_default(), has_grid);
        painter.followed();
        (response, viewport)
    }

    fn request(
        &mut self,
        ui: &Ui,
        frame: &Frame,
        Viewport { camera, aim, .. }: Viewport,
        pointer: Option<Point>,
    ) -> Option<View> {
        let longest_side = ui.input(|input| input.max_texture_side) as f32;
        // A canvas too large for one texture gets a coarser picture.
        let scale =
            ui.pixels_per_point().min((longest_side / 2.0 - 4.0) / camera.canvas().max_elem());
        let pixels = camera.canvas() * scale;
        let surround = if frame.can_follow && camera.pitch() >= 2.0 { SURROUND } else { 0 };
        let view = View {
            board: frame.board,
            area: (aim != Aim::Following)
                .then(|| camera.visible().grown(surround).intersection(frame.info.extent.rect())),
            shrink: camera.shrink(scale, frame.info.extent),
            // A picture has up to two texels for each pixel.
            canvas: Size::new(2 * pixels.x as u32, 2 * pixels.y as u32),
            pointer,
        };
        (self.requested.insert(frame.document, view) != Some(view)).then_some(view)
    }

    /// Brings the viewport up to date with the board and the size of the canvas.
    fn aim(&mut self, frame: &Frame, canvas: Vec2) -> Viewport {
        let extent = frame.info.extent;
        let framed =
            |framing| Camera::framing(framing, frame.area, (extent, frame.info.lattice), canvas);
        let fresh = Viewport {
            board: frame.board,
            extent,
            camera: framed(frame.framing),
            aim: Aim::Framed(frame.framing),
            sighted: None,
        };
        let viewport = self.viewports.entry(frame.document).or_insert(fresh);
        match viewport.aim {
            _ if viewport.board != frame.board
                || viewport.camera.lattice().axes() != frame.info.lattice.axes() =>
            {
                *viewport = fresh
            }
            // A model's text can resize its board.
            _ if viewport.extent.size() != extent.size() && extent.size().is_some() => {
                let (camera, aim) = (framed(Framing::Fill), Aim::Framed(Framing::Fill));
                *viewport = Viewport { camera, aim, ..fresh }
            }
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
        viewport.extent = extent;
        *viewport
    }

    /// Turns the pointer's events into edits. It reads every event, so that neither a quick click
    /// nor a bend in a quick stroke is lost between two frames.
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
        let mut edits = Vec::new();
        for event in self.fingers.sift(ui.ctx()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                    (self.cursor, self.is_dragging_by_keys) = (None, false);
                    edits.extend(self.tools.release());
                    if pressed && takes_presses && is_uncovered(pos) {
                        edits.extend(self.tools.press(frame, cell(pos), camera.pitch()));
                        self.grip = pos;
                    }
                }
                Event::PointerMoved(pos) if let Drag::Pan { click } = &mut self.tools.drag => {
                    // A hand that shakes a little still clicks.
                    click.take_if(|_| pos.distance(self.grip) > 3.0);
                    if click.is_none() {
                        let by = pos - self.grip;
                        self.grip = pos;
                        self.pan(frame, by);
                    }
                }
                Event::PointerMoved(pos) if !self.is_dragging_by_keys => {
                    edits.extend(self.tools.drag_to(frame, cell(pos), camera.pitch()))
                }
                _ => {}
            }
        }
        if !ui.input(|input| input.pointer.primary_down()) && !self.is_dragging_by_keys {
            edits.extend(self.tools.release());
        }
        edits.into_iter().map(|editing| Command::Editor(frame.board, editing)).collect()
    }
}
