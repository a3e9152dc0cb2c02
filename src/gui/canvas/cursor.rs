//! Drawing without a mouse: the arrow keys move a cursor, and Enter does what a click would.

use egui::{Event, EventFilter, Key, Modifiers, Ui, vec2};

use super::Canvas;
use super::toolbox::Drag;
use casimulator_core::base::Point;
use casimulator_workbench::{Editing, Frame};

/// How far Ctrl and an arrow key move the view, in points.
const PAN_STEP: f32 = 60.0;

pub(super) fn canvas_id() -> egui::Id {
    egui::Id::unique("the canvas")
}

impl Canvas {
    /// The cell that the keys draw on, once they have been used on this board.
    pub(in crate::gui) fn cursor(&self, frame: &Frame) -> Option<Point> {
        self.cursor.filter(|it| it.0 == frame.board).map(|it| it.1)
    }

    /// Gives the canvas the focus, and puts the cursor in its middle unless it is in view already.
    pub(in crate::gui) fn show_cursor(&mut self, ctx: &egui::Context, frame: &Frame) {
        let Some(camera) = self.camera(frame) else { return };
        let in_view = self.cursor(frame).filter(|&cell| camera.visible().contains(cell));
        let cell = in_view.unwrap_or(camera.middle());
        self.cursor = Some((frame.board, on_the_board(cell, frame)));
        ctx.memory_mut(|memory| memory.request_focus(canvas_id()));
    }

    /// Takes the arrow keys and Enter out of the input, unless another control needs them.
    pub(in crate::gui) fn take_keys(&mut self, ui: &Ui, frame: &Frame) -> Vec<Editing> {
        if ui.memory(|memory| memory.focused().is_some_and(|id| id != canvas_id())) {
            return Vec::new();
        }
        let filter =
            EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(canvas_id(), filter));
        let mut presses = Vec::new();
        ui.input_mut(|input| {
            input.events.retain(|event| match *event {
                Event::Key { key, pressed: true, modifiers, .. }
                    if key == Key::Enter || direction_of(key).is_some() =>
                {
                    presses.push((direction_of(key), modifiers));
                    false
                }
                _ => true,
            })
        });
        if !presses.is_empty() {
            // egui would otherwise move the focus to the control that lies that way.
            ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }
        let mut edits = Vec::new();
        for (direction, modifiers) in presses {
            match direction {
                Some(direction) => edits.extend(self.arrow(ui.ctx(), frame, direction, modifiers)),
                None => edits.extend(self.enter(ui.ctx(), frame)),
            }
        }
        edits
    }

    fn arrow(
        &mut self,
        ctx: &egui::Context,
        frame: &Frame,
        direction: Point,
        modifiers: Modifiers,
    ) -> Option<Editing> {
        let (camera, times) = (self.camera(frame)?, if modifiers.shift { 10 } else { 1 });
        let scaled = |by: i64| Point::new(direction.x * by, direction.y * by);
        if modifiers.command {
            self.pan(frame, -PAN_STEP * vec2(direction.x as f32, direction.y as f32));
            return None;
        } else if let Some(held) = &mut self.tools.held {
            held.stop_snapping(frame);
            held.nudge(scaled(times));
            return None;
        }
        let before = self.cursor(frame);
        self.show_cursor(ctx, frame);
        // The first press only shows where the cursor is.
        let from = before.filter(|_| before == self.cursor(frame))?;
        // Zoomed far out, a step of one cell would not show.
        let by = scaled(times.saturating_mul((1.0 / camera.pitch()).max(1.0) as i64));
        let cell = Point::new(from.x.saturating_add(by.x), from.y.saturating_add(by.y));
        let cell = on_the_board(cell, frame);
        self.cursor = Some((frame.board, cell));
        let middle = camera.canvas_from(cell, camera.lattice().centre(cell));
        if middle != middle.clamp(egui::Vec2::ZERO, camera.canvas()) {
            self.centre_on(frame, cell);
        }
        self.tools.drag_to(frame, cell, camera.pitch())
    }

    /// Clicks at the cursor. With a tool that is dragged, one Enter presses and the next releases.
    fn enter(&mut self, ctx: &egui::Context, frame: &Frame) -> Vec<Editing> {
        if self.tools.held.is_some() {
            self.is_dragging_by_keys = false;
            self.tools.release();
            return Vec::from_iter(self.tools.put_down(frame));
        } else if std::mem::take(&mut self.is_dragging_by_keys) {
            return Vec::from_iter(self.tools.release());
        }
        let Some((cell, camera)) = self.cursor(frame).zip(self.camera(frame)) else {
            self.show_cursor(ctx, frame);
            return Vec::new();
        };
        self.clicks_by_keys = !self.tools.tool.is_for_drawing();
        let pressed = self.tools.press(frame, cell, camera.pitch());
        self.is_dragging_by_keys = matches!(
            self.tools.drag,
            Drag::Figure { .. } | Drag::Select { .. } | Drag::Move { .. }
        );
        let released = if self.is_dragging_by_keys { None } else { self.tools.release() };
        pressed.into_iter().chain(released).collect()
    }
}

fn direction_of(key: Key) -> Option<Point> {
    match key {
        Key::ArrowLeft => Some(Point::new(-1, 0)),
        Key::ArrowRight => Some(Point::new(1, 0)),
        Key::ArrowUp => Some(Point::new(0, -1)),
        Key::ArrowDown => Some(Point::new(0, 1)),
        _ => None,
    }
}

fn on_the_board(cell: Point, frame: &Frame) -> Point {
    let board = frame.info.extent.rect();
    Point::new(
        cell.x.clamp(board.left, board.right() - 1),
        cell.y.clamp(board.top, board.bottom() - 1),
    )
}
