//! Paints over the board what the tool in hand is about to do.

use std::sync::Arc;

use egui::epaint::PathStroke;
use egui::{Color32, ColorImage, Pos2, Shape, StrokeKind, TextureOptions, Vec2};

use super::paint::{BoardPainter, Textures};
use super::tiled;
use super::toolbox::{Drag, Tool, Toolbox};
use crate::automaton::Picture;
use crate::base::{Point, Rect};
use crate::gui::theme;
use crate::workbench::Clip;

impl Textures {
    fn ghost(&mut self, ctx: &egui::Context, clip: &Arc<Clip>) -> egui::TextureId {
        const LONGEST_SIDE: u64 = 1024;
        self.ghost.take_if(|(shown, _)| !Arc::ptr_eq(shown, clip));
        let (_, texture) = self.ghost.get_or_insert_with(|| {
            let shrink = Picture::shrink_for(clip.width.max(clip.height), LONGEST_SIDE);
            let size =
                [clip.width, clip.height].map(|side| side.div_ceil(1 << shrink).max(1) as usize);
            let mut pixels = vec![Color32::TRANSPARENT; size[0] * size[1]];
            for (at, ..) in &clip.cells {
                pixels[(at.y >> shrink) as usize * size[0] + (at.x >> shrink) as usize] =
                    Color32::WHITE;
            }
            (
                clip.clone(),
                ctx.load_texture("ghost", ColorImage::new(size, pixels), TextureOptions::NEAREST),
            )
        });
        texture.id()
    }
}

impl BoardPainter<'_> {
    pub(super) fn tools(
        self,
        tools: &mut Toolbox,
        textures: &mut Textures,
        pointer: Option<Point>,
    ) {
        let (pitch, faint) = (self.camera.pitch() as f32, theme::DARK.text.gamma_multiply(0.45));
        if let Some(clip) = &tools.held {
            // Under the strip or the panel there is no pointer, and a turn should still be seen.
            let middle =
                pointer.unwrap_or(self.camera.board_from_canvas(self.camera.canvas() / 2.0));
            return self.held(clip, clip.around(middle, self.frame), textures);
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
            (Drag::Move { from, to, .. }, _) => {
                self.moving(from, to, textures);
                self.outline(to);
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
        let width = if matches!(tools.tool, Tool::Fill | Tool::Select) {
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

    fn shape_of(self, cell: Point) -> Vec<Pos2> {
        self.camera.lattice().corners(cell).iter().map(|&corner| self.place(cell, corner)).collect()
    }

    /// Fills the cells that are in view, each in its own shape.
    fn fill(self, cells: impl Iterator<Item = (Point, Color32)>) {
        let (visible, mut mesh) = (self.camera.visible(), egui::Mesh::default());
        for (cell, colour) in cells.filter(|it| visible.contains(it.0)) {
            let (first, corners) = (mesh.vertices.len() as u32, self.shape_of(cell));
            (2..corners.len() as u32)
                .for_each(|nth| mesh.add_triangle(first, first + nth - 1, first + nth));
            corners.into_iter().for_each(|corner| mesh.colored_vertex(corner, colour));
        }
        self.painter.add(mesh);
    }

    fn shows_shapes(self) -> bool {
        !self.camera.lattice().has_squares() && self.camera.pitch() >= tiled::LEAST_PITCH
    }

    fn held(self, clip: &Arc<Clip>, place: Rect, textures: &mut Textures) {
        let tint = theme::DARK.warning.gamma_multiply(0.7);
        if self.shows_shapes() {
            let on_board = |at: Point| {
                Point::new(place.left.saturating_add(at.x), place.top.saturating_add(at.y))
            };
            self.fill(clip.cells.iter().map(|it| (on_board(it.0), tint)));
        } else {
            self.stretch(textures.ghost(self.painter.ctx(), clip), self.corners(place), tint);
        }
        self.outline(place);
    }

    fn moving(self, from: Rect, to: Rect, textures: &Textures) {
        let picture = &self.frame.picture;
        if self.shows_shapes() {
            let seen = from.intersection(picture.area()).intersection(self.camera.visible());
            let cells = (seen.top..seen.bottom())
                .flat_map(|y| (seen.left..seen.right()).map(move |x| Point::new(x, y)));
            self.fill(cells.filter_map(|at| {
                let texel =
                    Some(picture.texels()[picture.index_of(at)?]).filter(|it| it.state != 0)?;
                let moved = Point::new(to.left + (at.x - from.left), to.top + (at.y - from.top));
                Some((moved, theme::colour(texel.colour).gamma_multiply(0.75)))
            }));
        } else if let Some(texture) =
            textures.board.as_ref().filter(|_| self.camera.lattice().has_squares())
        {
            let (whole, from) = (self.picture_place().0, self.on_screen(from));
            let (seen, by) = (from.intersect(whole), self.on_screen(to).min - from.min);
            let share = |at: Pos2| ((at - whole.min) / whole.size()).to_pos2();
            if seen.is_positive() {
                let part = egui::Rect::from_min_max(share(seen.min), share(seen.max));
                self.painter.image(
                    texture.handle.id(),
                    seen.translate(by),
                    part,
                    Color32::from_white_alpha(190),
                );
            }
        }
    }

    fn outline(self, area: Rect) {
        // Only as far as it is near the view, where a float is exact.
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
