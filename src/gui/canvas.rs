//! The canvas: shows the newest picture through the camera, and turns the pointer into strokes,
//! pans and zooms. A pan or zoom moves the picture that is already there, so it shows at once.

use std::collections::HashMap;

use egui::{
    Color32, ColorImage, Event, PointerButton, Pos2, Sense, TextureHandle, TextureOptions, Ui,
    Vec2, pos2, vec2,
};

use super::camera::Camera;
use super::theme;
use crate::catalog::KindId;
use crate::workbench::{BoardId, Command, Frame, Framing, Ink, View};
use crate::{Point, Rect, Size, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    /// As first shown, or as Fit left it. It is framed again when the window is resized.
    Framed(Framing),
    Following,
    Free,
}

#[derive(Clone, Copy)]
struct Lens {
    board: BoardId,
    camera: Camera,
    aim: Aim,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Pencil {
    #[default]
    Up,
    /// Pressed on the canvas, but not yet over the board.
    Down,
    On(Point),
}

#[derive(Default)]
pub(super) struct Canvas {
    /// Each automaton keeps its view along with its board.
    lenses: HashMap<KindId, Lens>,
    texture: Option<TextureHandle>,
    requested: Option<View>,
    /// The few lit texels of a shrunk picture that is otherwise empty, which are easily missed.
    specks: Vec<usize>,
    pencil: Pencil,
    /// The state to draw with, where the user has picked one, and the rule that it is a state of.
    brush: Option<(State, String)>,
}

impl Canvas {
    pub(super) fn upload(&mut self, ctx: &egui::Context, frame: &Frame) {
        let picture = &frame.picture;
        const MOST_SPECKS: usize = 24;
        let lit = picture
            .texels()
            .iter()
            .enumerate()
            .filter(|(_, texel)| texel.state != 0 && picture.shrink() > 0);
        self.specks = lit.map(|(index, _)| index).take(MOST_SPECKS + 1).collect();
        if self.specks.len() > MOST_SPECKS {
            self.specks.clear();
        }
        let pixels: Vec<_> =
            picture.texels().iter().map(|texel| theme::colour(texel.colour)).collect();
        if pixels.is_empty() {
            self.texture = None;
            return;
        }
        let image = ColorImage::new([picture.columns(), picture.rows()], pixels);
        match &mut self.texture {
            Some(texture) => texture.set(image, TextureOptions::NEAREST),
            None => self.texture = Some(ctx.load_texture("board", image, TextureOptions::NEAREST)),
        }
    }

    pub(super) fn camera(&self, frame: &Frame) -> Option<Camera> {
        self.lenses.get(&frame.kind).map(|lens| lens.camera)
    }

    pub(super) fn brush(&self, frame: &Frame) -> Option<State> {
        self.brush.as_ref().filter(|(_, rule)| *rule == frame.info.rule).map(|&(state, _)| state)
    }

    pub(super) fn pick_brush(&mut self, frame: &Frame, state: Option<State>) {
        self.brush = state.map(|state| (state, frame.info.rule.clone()));
    }

    pub(super) fn is_following(&self, frame: &Frame) -> bool {
        self.lenses.get(&frame.kind).is_some_and(|lens| lens.aim == Aim::Following)
    }

    pub(super) fn follow(&mut self, frame: &Frame, follow: bool) {
        if let Some(lens) = self.lenses.get_mut(&frame.kind) {
            lens.aim = if follow { Aim::Following } else { Aim::Free };
        }
    }

    pub(super) fn fit(&mut self, frame: &Frame) {
        if let Some(lens) = self.lenses.get_mut(&frame.kind) {
            lens.camera =
                Camera::framing(Framing::Fill, frame.area, frame.info.extent, lens.camera.canvas());
            if lens.aim != Aim::Following {
                lens.aim = Aim::Framed(Framing::Fill);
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
        if let Some(lens) = self.lenses.get_mut(&frame.kind) {
            change(&mut lens.camera);
            lens.aim = Aim::Free;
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

        let lens = self.aim(frame, rect.size());
        self.paint(&ui.painter_at(rect), rect, frame, lens.camera, response.hover_pos());
        let scale = ui.pixels_per_point();
        let longest_side = ui.input(|input| input.max_texture_side) as f32;
        // A canvas too large for one texture gets a coarser picture.
        let scale = scale.min((longest_side - 4.0) / rect.size().max_elem());
        let view = View {
            board: frame.board,
            area: (lens.aim != Aim::Following)
                .then(|| lens.camera.visible().intersection(frame.info.extent.rect())),
            shrink: lens.camera.shrink(scale),
            canvas: Size::new((rect.width() * scale) as u32, (rect.height() * scale) as u32),
        };
        (self.requested.replace(view) != Some(view)).then_some(view)
    }

    /// Brings the lens up to date with the board and the size of the canvas.
    fn aim(&mut self, frame: &Frame, canvas: Vec2) -> Lens {
        let extent = frame.info.extent;
        let framed = |framing| Camera::framing(framing, frame.area, extent, canvas);
        let fresh = Lens {
            board: frame.board,
            camera: framed(frame.framing),
            aim: Aim::Framed(frame.framing),
        };
        let lens = self.lenses.entry(frame.kind).or_insert(fresh);
        match lens.aim {
            _ if lens.board != frame.board => *lens = fresh,
            Aim::Following
                if lens.camera.canvas() != canvas
                    || !(frame.area.is_empty() || lens.camera.suits(frame.area, extent)) =>
            {
                lens.camera = framed(Framing::Fill);
            }
            _ if lens.camera.canvas() == canvas => {}
            Aim::Framed(framing) if extent.size().is_some() => lens.camera = framed(framing),
            _ => lens.camera.resize(canvas, extent),
        }
        *lens
    }

    /// Goes by the events and not by where the pointer ended up, so that neither a quick click nor
    /// a bend in a quick stroke falls between two frames.
    ///
    /// `takes_presses` is false while a press is meant to close a menu.
    pub(super) fn strokes(
        &mut self,
        ui: &Ui,
        rect: egui::Rect,
        frame: &Frame,
        takes_presses: bool,
    ) -> Vec<Command> {
        let mut commands = Vec::new();
        let Some(camera) = self.camera(frame).filter(|_| rect.size().min_elem() >= 1.0) else {
            return commands;
        };
        let is_uncovered = |at: Pos2| {
            rect.contains(at)
                && at.x < rect.right()
                && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id())
        };
        for event in ui.input(|input| input.events.clone()) {
            let pointer = match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                    self.pencil = if pressed && takes_presses && is_uncovered(pos) {
                        Pencil::Down
                    } else {
                        Pencil::Up
                    };
                    pos
                }
                Event::PointerMoved(pos) => pos,
                _ => continue,
            };
            let cell = camera.board_from_canvas(rect.shrink(0.01).clamp(pointer) - rect.min);
            match self.pencil {
                Pencil::Down if frame.info.extent.rect().contains(cell) => commands.push(
                    Command::BeginStroke(frame.board, cell, ink_at(cell, frame, self.brush(frame))),
                ),
                Pencil::On(last) if last != cell => commands.push(Command::ExtendStroke(cell)),
                _ => continue,
            }
            self.pencil = Pencil::On(cell);
        }
        if !ui.input(|input| input.pointer.primary_down()) {
            self.pencil = Pencil::Up;
        }
        commands
    }

    fn paint(
        &self,
        painter: &egui::Painter,
        rect: egui::Rect,
        frame: &Frame,
        camera: Camera,
        pointer: Option<Pos2>,
    ) {
        let corner = |x, y| rect.min + camera.canvas_from_board(Point::new(x, y));
        let on_screen = |area: Rect| {
            egui::Rect::from_min_max(
                corner(area.left, area.top),
                corner(area.right(), area.bottom()),
            )
        };
        let cells = camera.visible().intersection(frame.info.extent.rect());
        // A board one cell high stays a pixel high, however far out the view is.
        let board = on_screen(cells);
        let board =
            board.union(egui::Rect::from_min_size(board.min, Vec2::splat(1.0))).intersect(rect);
        let mut mesh = egui::Mesh::default();
        mesh.add_colored_rect(rect, theme::BEYOND_THE_BOARD);
        mesh.add_colored_rect(board.expand(1.0), theme::CONTROL);
        mesh.add_colored_rect(board, theme::colour(frame.info.colour(0)));
        painter.add(mesh);

        let painter = painter.with_clip_rect(board);
        if let Some(texture) = &self.texture {
            let picture = &frame.picture;
            let texel = (camera.pitch() * 2_f64.powi(picture.shrink() as i32)) as f32;
            let size = vec2(picture.columns() as f32, picture.rows() as f32) * texel;
            let place = egui::Rect::from_min_size(on_screen(picture.area()).min, size);
            painter.image(
                texture.id(),
                place,
                egui::Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                Color32::WHITE,
            );
            for &index in &self.specks {
                let middle = place.min
                    + (vec2(
                        (index % picture.columns()) as f32,
                        (index / picture.columns()) as f32,
                    ) + Vec2::splat(0.5))
                        * texel;
                painter.circle_stroke(middle, 5.0, (1.0, theme::CONTROL_HOVERED));
            }
        }
        if camera.gap() == 0.0 {
            return;
        }
        // The gap is the last of each pitch, in whole pixels so that every line is as wide.
        let scale = painter.pixels_per_point();
        let gap = (camera.gap() * scale).floor().max(1.0) / scale;
        let line = |edge: f32| {
            let end = (edge * scale).round() / scale;
            egui::Rangef::new(end - gap, end)
        };
        let mut gaps = egui::Mesh::default();
        for x in cells.left..cells.right() {
            gaps.add_colored_rect(
                egui::Rect::from_x_y_ranges(line(corner(x + 1, 0).x), board.y_range()),
                theme::GAP,
            );
        }
        for y in cells.top..cells.bottom() {
            gaps.add_colored_rect(
                egui::Rect::from_x_y_ranges(board.x_range(), line(corner(0, y + 1).y)),
                theme::GAP,
            );
        }
        painter.add(gaps);
        if let Some(cell) = pointer
            .map(|pointer| camera.board_from_canvas(pointer - rect.min))
            .filter(|&cell| cells.contains(cell))
        {
            let mut square = on_screen(Rect::new(cell.x, cell.y, 1, 1));
            square.max -= Vec2::splat(gap);
            painter.rect_stroke(square, 0.0, (1.0, theme::QUIET_TEXT), egui::StrokeKind::Outside);
        }
    }
}

/// A click with a brush on a cell of its own state empties the cell, so it still toggles.
fn ink_at(cell: Point, frame: &Frame, brush: Option<State>) -> Ink {
    let picture = &frame.picture;
    let seen = picture
        .index_of(cell)
        .filter(|_| picture.shrink() == 0)
        .map(|index| picture.texels()[index].state);
    match (brush, seen) {
        (Some(brush), _) => Ink::Chosen(if seen == Some(brush) { 0 } else { brush }),
        (None, Some(seen)) => Ink::After(seen),
        (None, None) => Ink::Next,
    }
}
