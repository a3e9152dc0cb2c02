//! Paints the board, and over it what the tool in hand is about to do.

use std::sync::Arc;

use egui::{
    Color32, ColorImage, Painter, Pos2, StrokeKind, TextureHandle, TextureOptions, Vec2, pos2, vec2,
};

use super::camera::Camera;
use super::toolbox::{Drag, Tool, Toolbox};
use crate::automaton::Picture;
use crate::base::{Point, Rect};
use crate::gui::theme;
use crate::workbench::{Clip, Frame};

const WHOLE_TEXTURE: egui::Rect = egui::Rect { min: Pos2::ZERO, max: pos2(1.0, 1.0) };

#[derive(Default)]
pub(super) struct Textures {
    board: Option<TextureHandle>,
    /// The few lit texels of a shrunk picture that is otherwise empty, which are easily missed.
    specks: Vec<usize>,
    ghost: Option<(Arc<Clip>, TextureHandle)>,
}

/// Where the board lies on the screen.
#[derive(Clone, Copy)]
pub(super) struct BoardPainter<'a> {
    pub(super) painter: &'a Painter,
    pub(super) camera: Camera,
    pub(super) frame: &'a Frame,
}

pub(in crate::gui) fn image_of(picture: &Picture) -> Option<ColorImage> {
    let pixels: Vec<_> = picture.texels().iter().map(|texel| theme::colour(texel.colour)).collect();
    (!pixels.is_empty()).then(|| ColorImage::new([picture.columns(), picture.rows()], pixels))
}

impl Textures {
    pub(super) fn upload(&mut self, ctx: &egui::Context, picture: &Picture) {
        const MOST_SPECKS: usize = 24;
        let texels = picture.texels().iter().enumerate().take_while(|_| picture.shrink() > 0);
        let lit = texels.filter(|(_, texel)| texel.state != 0);
        self.specks = lit.map(|(index, _)| index).take(MOST_SPECKS + 1).collect();
        if self.specks.len() > MOST_SPECKS {
            self.specks.clear();
        }
        match (image_of(picture), &mut self.board) {
            (Some(image), Some(texture)) => texture.set(image, TextureOptions::NEAREST),
            (image, _) => {
                self.board = image.map(|it| ctx.load_texture("board", it, TextureOptions::NEAREST))
            }
        }
    }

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
    fn corner(self, x: i64, y: i64) -> Pos2 {
        self.painter.clip_rect().min + self.camera.canvas_from_board(Point::new(x, y))
    }

    fn on_screen(self, area: Rect) -> egui::Rect {
        egui::Rect::from_min_max(
            self.corner(area.left, area.top),
            self.corner(area.right(), area.bottom()),
        )
    }

    fn picture_place(self) -> (egui::Rect, f32) {
        let picture = &self.frame.picture;
        let texel = (self.camera.pitch() * 2_f64.powi(picture.shrink() as i32)) as f32;
        let size = vec2(picture.columns() as f32, picture.rows() as f32) * texel;
        (egui::Rect::from_min_size(self.on_screen(picture.area()).min, size), texel)
    }

    pub(super) fn board(self, textures: &Textures) {
        let (canvas, info) = (self.painter.clip_rect(), &self.frame.info);
        let cells = self.camera.visible().intersection(info.extent.rect());
        // A board one cell high stays a pixel high, however far out the view is.
        let board = self.on_screen(cells);
        let board =
            board.union(egui::Rect::from_min_size(board.min, Vec2::splat(1.0))).intersect(canvas);
        let mut mesh = egui::Mesh::default();
        mesh.add_colored_rect(canvas, theme::BEYOND_THE_BOARD);
        mesh.add_colored_rect(board.expand(1.0), theme::CONTROL);
        mesh.add_colored_rect(board, theme::colour(info.colour(0)));
        self.painter.add(mesh);

        let painter = self.painter.with_clip_rect(board);
        if let Some(texture) = &textures.board {
            let ((place, texel), columns) = (self.picture_place(), self.frame.picture.columns());
            painter.image(texture.id(), place, WHOLE_TEXTURE, Color32::WHITE);
            for &index in &textures.specks {
                let middle =
                    vec2((index % columns) as f32, (index / columns) as f32) + Vec2::splat(0.5);
                painter.circle_stroke(
                    place.min + middle * texel,
                    5.0,
                    (1.0, theme::CONTROL_HOVERED),
                );
            }
        }
        if self.gap() > 0.0 {
            painter.add(self.gaps(cells, board));
        }
    }

    /// The last of each pitch, in whole pixels so that every line is as wide.
    fn gap(self) -> f32 {
        let (gap, scale) = (self.camera.gap(), self.painter.pixels_per_point());
        if gap > 0.0 && self.frame.info.ui.has_gaps {
            (gap * scale).floor().max(1.0) / scale
        } else {
            0.0
        }
    }

    fn gaps(self, cells: Rect, board: egui::Rect) -> egui::Mesh {
        let (gap, scale) = (self.gap(), self.painter.pixels_per_point());
        let line = |edge: f32| {
            let end = (edge * scale).round() / scale;
            egui::Rangef::new(end - gap, end)
        };
        let upright =
            (cells.left..cells.right()).map(|x| (line(self.corner(x + 1, 0).x), board.y_range()));
        let level =
            (cells.top..cells.bottom()).map(|y| (board.x_range(), line(self.corner(0, y + 1).y)));
        let mut mesh = egui::Mesh::default();
        for (x, y) in upright.chain(level) {
            mesh.add_colored_rect(egui::Rect::from_x_y_ranges(x, y), theme::GAP);
        }
        mesh
    }

    pub(super) fn tools(
        self,
        tools: &mut Toolbox,
        textures: &mut Textures,
        pointer: Option<Point>,
    ) {
        let (pitch, faint) = (self.camera.pitch() as f32, theme::TEXT.gamma_multiply(0.45));
        let square = |at: Point| self.on_screen(Rect::new(at.x, at.y, 1, 1));
        if let Some(clip) = &tools.held {
            // Under the strip or the panel there is no pointer, and a turn should still be seen.
            let place = clip.around(
                pointer.unwrap_or(self.camera.board_from_canvas(self.camera.canvas() / 2.0)),
            );
            let (texture, tint) =
                (textures.ghost(self.painter.ctx(), clip), theme::WARNING.gamma_multiply(0.7));
            self.painter.image(texture, self.on_screen(place), WHOLE_TEXTURE, tint);
            return self.outline(place);
        }
        match (tools.drag, tools.selection(self.frame)) {
            (Drag::Figure { from, to, brush }, _) => {
                let stroke = ((brush.width as f32 * pitch).max(1.0), faint);
                match tools.tool {
                    Tool::Line => {
                        self.painter.line_segment([from, to].map(|at| square(at).center()), stroke)
                    }
                    _ => self.painter.rect_stroke(
                        square(from).union(square(to)),
                        0.0,
                        stroke,
                        StrokeKind::Inside,
                    ),
                };
            }
            (Drag::Move { from, to, .. }, _) => {
                let (whole, from) = (self.picture_place().0, self.on_screen(from));
                let (seen, by) = (from.intersect(whole), self.on_screen(to).min - from.min);
                let share = |at: Pos2| ((at - whole.min) / whole.size()).to_pos2();
                if let Some(texture) = textures.board.as_ref().filter(|_| seen.is_positive()) {
                    let part = egui::Rect::from_min_max(share(seen.min), share(seen.max));
                    self.painter.image(
                        texture.id(),
                        seen.translate(by),
                        part,
                        Color32::from_white_alpha(190),
                    );
                }
                self.outline(to);
            }
            (_, Some(selection)) => self.outline(selection),
            _ => {}
        }
        let Some(cell) = pointer.filter(|&cell| self.frame.info.extent.rect().contains(cell))
        else {
            return;
        };
        let width = if matches!(tools.tool, Tool::Fill | Tool::Select) {
            1
        } else {
            tools.pen(self.frame).width
        };
        let mut square = square(cell);
        if width > 1 {
            let middle = if width % 2 == 0 { square.min } else { square.center() };
            self.painter.circle_stroke(middle, width as f32 * pitch / 2.0, (1.0, faint));
        } else if self.camera.gap() > 0.0 {
            square.max -= Vec2::splat(self.gap());
            self.painter.rect_stroke(square, 0.0, (1.0, theme::QUIET_TEXT), StrokeKind::Outside);
        }
    }

    fn outline(self, area: Rect) {
        let place = self.on_screen(area).intersect(self.painter.clip_rect().expand(4.0));
        if !place.is_negative() {
            let (fill, line) = (theme::WARNING.gamma_multiply(0.07), (1.0, theme::WARNING));
            self.painter.rect(place, 0.0, fill, line, StrokeKind::Inside);
        }
    }
}
