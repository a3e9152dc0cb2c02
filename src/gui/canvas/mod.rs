//! The canvas: shows the newest picture through the camera, and turns the pointer into edits,
//! pans and zooms. A pan or zoom moves the picture that is already there, so it shows at once.

mod camera;
mod creature;
mod cursor;
mod figures;
mod fingers;
mod floating;
mod labels;
mod map;
mod overlay;
mod paint;
mod search_box;
mod sprites;
mod status;
mod texture;
mod tiled;
mod toolbox;
mod viewport;

pub(super) use labels::NEW_LABEL;
pub(super) use status::{caption, drawing_hint, name_of_one};
pub(super) use texture::image_of;
pub(super) use toolbox::{Held, Pen, Tool, Toolbox};

use std::collections::HashMap;

use egui::{CursorIcon, Event, PointerButton, Pos2, Response, Sense, Ui};

use self::fingers::Fingers;
use self::labels::Labels;
use self::paint::{BoardPainter, Textures};
use self::search_box::SearchBox;
use self::toolbox::Drag;
use self::viewport::Viewport;
use super::action::Action;
use casimulator_core::base::Point;
use casimulator_workbench::{
    BoardId, Command, DisplayCommand, DocumentId, Frame, View, WindowSettings,
};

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
    /// Whether Enter has been pressed at the cursor with a tool that changes no cells.
    clicks_by_keys: bool,
    pub(super) labels: Labels,
    pub(super) search_box: SearchBox,
    pub(super) tools: Toolbox,
}

impl Canvas {
    /// Returns the view to ask the workbench for, if it has changed.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        settings: &WindowSettings,
        actions: &mut Vec<Action>,
    ) -> Option<View> {
        let in_view = [Some(frame.document), frame.beside.as_ref().map(|other| other.document)];
        self.textures.retain(|&document, _| in_view.contains(&Some(document)));
        let (response, viewport) =
            self.show_board(ui, frame, settings, (cursor::canvas_id(), "Board"));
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
        let clicked = match std::mem::take(&mut self.clicks_by_keys) {
            true => pointer,
            false => mouse.filter(|_| response.clicked_by(PointerButton::Primary)),
        };
        let is_for = |tool| self.tools.tool == tool && self.tools.held.is_none();
        let (follows, labels, fixes) =
            (is_for(Tool::Follow), is_for(Tool::Label), is_for(Tool::Fix));
        let quarry = clicked.filter(|_| follows).or(mouse.filter(|_| response.secondary_clicked()));
        let quarry = quarry.filter(|_| frame.can_follow).map(|(at, cell)| painter.quarry(at, cell));
        actions.extend(quarry.map(|it| DisplayCommand::Follow(Some(it)).into()));
        let shown = self.labels.paint(painter, labels);
        if labels {
            let velocity = self.track(frame).map(|it| it.velocity);
            actions.extend(self.labels.edit(painter, &shown, (&response, clicked), velocity));
        } else if fixes {
            self.search_box.fix(&response, clicked.map(|it| it.1), mouse.map(|it| it.1));
        }
        self.search_box.paint(painter);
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
        let wants_a_map = !settings.hides_the_map && self.show_the_map(ui, frame, camera);
        self.request(ui, frame, viewport, (pointer.map(|(_, cell)| cell), wants_a_map))
    }

    /// Shows the second of two boards, which can only be panned and zoomed. Returns its view if
    /// that has changed, and whether it was clicked.
    pub(super) fn show_beside(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        settings: &WindowSettings,
    ) -> (Option<View>, bool) {
        let (response, viewport) =
            self.show_board(ui, frame, settings, (ui.scope_id().with("board"), "Second board"));
        let painter =
            BoardPainter { painter: &ui.painter_at(response.rect), camera: viewport.camera, frame };
        self.labels.paint(painter, false);
        (
            self.request(ui, frame, viewport, (None, false)),
            response.clicked() || response.drag_stopped_by(PointerButton::Primary),
        )
    }

    fn show_board(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        settings: &WindowSettings,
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
        let has_grid = self.has_grid(frame, settings.hides_the_grid);
        painter.board(self.textures.entry(frame.document).or_default(), has_grid);
        painter.followed();
        (response, viewport)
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
