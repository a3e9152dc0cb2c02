//! Paints over the board what the tool in hand is about to do.

use egui::epaint::PathStroke;
use egui::{Pos2, Shape, StrokeKind, Vec2};

use super::paint::{BoardPainter, Textures};
use super::toolbox::{Drag, Tool, Toolbox};
use crate::gui::theme;
use casimulator_core::base::{Point, Rect};

impl BoardPainter<'_> {
    pub(super) fn tools(
        self,
        tools: &mut Toolbox,
        textures: &mut Textures,
        pointer: Option<Point>,
    ) {
        let (pitch, faint) = (self.camera.pitch() as f32, theme::DARK.text.gamma_multiply(0.45));
        if let Some(held) = &tools.held {
            return self.floating(held, textures);
        }
        match (tools.drag, tools.selection(self.frame)) {
            (Drag::Figure { from, to, brush }, _) => {
                let width = (brush.width as f32 * pitch).max(1.0);
                match tools.tool {
                    Tool::Line => drop(
                        self.painter
                            .line_segment([from, to].map(|at| self.centre(at)), (width, faint)),
                    ),
                    _ => {
                        let stroke = PathStroke::new(width, faint).inside();
                        self.painter.add(Shape::closed_line(
                            self.corners(Rect::around([from, to])).into(),
                            stroke,
                        ));
                    }
                };
            }
            (_, Some(selection)) => self.outline(selection),
            _ => {}
        }
        let Some(cell) = pointer.filter(|&cell| {
            !tools.pans(self.frame, self.camera.pitch())
                && self.frame.info.extent.rect().contains(cell)
        }) else {
            return;
        };
        let width = if matches!(tools.tool, Tool::Fill | Tool::Select | Tool::Label | Tool::Fix) {
            1
        } else {
            tools.pen(self.frame).width
        };
        let (has_squares, line) =
            (self.camera.lattice().has_squares(), (1.0, theme::DARK.quiet_text));
        if width > 1 {
            let middle = if width % 2 == 0 && has_squares {
                self.place(cell, [0.0; 2])
            } else {
                self.centre(cell)
            };
            self.painter.circle_stroke(middle, width as f32 * pitch / 2.0, (1.0, faint));
        } else if self.camera.gap() > 0.0 && has_squares {
            let mut square = self.on_screen(Rect::new(cell.x, cell.y, 1, 1));
            square.max -= Vec2::splat(self.gap());
            self.painter.rect_stroke(square, 0.0, line, StrokeKind::Outside);
        } else if self.camera.gap() > 0.0 {
            self.painter.add(Shape::closed_line(self.shape_of(cell), line));
        }
    }

    /// Marks the keyboard's cell with a ring that shows at any zoom.
    pub(super) fn cursor(self, cell: Point) {
        let radius = (self.camera.pitch() as f32 * 0.75).max(6.0);
        for line in [(4.0, theme::DARK.well), (2.0, theme::DARK.warning)] {
            self.painter.circle_stroke(self.centre(cell), radius - line.0 / 2.0 + 2.0, line);
        }
    }

    pub(super) fn shape_of(self, cell: Point) -> Vec<Pos2> {
        self.camera.lattice().corners(cell).iter().map(|&corner| self.place(cell, corner)).collect()
    }

    pub(super) fn outline(self, area: Rect) {
        // Cut the outline to near the view, where a float is still exact.
        let visible = self.camera.visible();
        let area = area.intersection(visible.grown(2 + visible.width / 50));
        if !area.is_empty() {
            let (fill, line) = (
                theme::DARK.warning.gamma_multiply(0.07),
                PathStroke::new(1.0, theme::DARK.warning).inside(),
            );
            self.painter.add(Shape::convex_polygon(self.corners(area).into(), fill, line));
        }
    }
}
