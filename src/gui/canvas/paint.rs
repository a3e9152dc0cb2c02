//! Paints the board: its cells, its figures, its grid and its edges.

use std::sync::Arc;

use egui::{Color32, Painter, Pos2, TextureHandle, Vec2, pos2, vec2};

use super::camera::Camera;
use super::figures::{self, Figures};
use super::texture::BoardTexture;
use super::tiled::{self, Style, TiledTexture};
use crate::gui::theme;
use casimulator_core::base::{Colour, Point, Rect};
use casimulator_core::interface::{Figure, StateInfo};
use casimulator_workbench::{Clip, Frame};

pub(super) const WHOLE_TEXTURE: egui::Rect = egui::Rect { min: Pos2::ZERO, max: pos2(1.0, 1.0) };

#[derive(Default)]
pub(super) struct Textures {
    pub(super) board: Option<BoardTexture>,
    tiled: TiledTexture,
    figures: Figures,
    pub(super) map: Option<(Arc<casimulator_core::interface::Picture>, TextureHandle)>,
    pub(super) ghost: Option<(Arc<Clip>, TextureHandle)>,
    pub(super) future: Option<(Arc<casimulator_core::interface::Picture>, TextureHandle)>,
}

/// Paints a frame's board through a camera.
#[derive(Clone, Copy)]
pub(super) struct BoardPainter<'a> {
    pub(super) painter: &'a Painter,
    pub(super) camera: Camera,
    pub(super) frame: &'a Frame,
}

impl BoardPainter<'_> {
    fn corner(self, x: i64, y: i64) -> Pos2 {
        self.painter.clip_rect().min + self.camera.canvas_from_board(Point::new(x, y))
    }

    /// The screen position that lies `by` columns and rows from a cell's corner.
    pub(super) fn place(self, at: Point, by: [f64; 2]) -> Pos2 {
        self.painter.clip_rect().min + self.camera.canvas_from(at, by)
    }

    pub(super) fn centre(self, at: Point) -> Pos2 {
        self.place(at, self.camera.lattice().centre(at))
    }

    /// The screen corners of `area`, clockwise from the top left. On hexagons the shape leans.
    pub(super) fn corners(self, area: Rect) -> [Pos2; 4] {
        let (right, bottom) = (area.right(), area.bottom());
        [(area.left, area.top), (right, area.top), (right, bottom), (area.left, bottom)]
            .map(|(x, y)| self.corner(x, y))
    }

    /// Lays a texture over these corners.
    pub(super) fn stretch(self, texture: egui::TextureId, corners: [Pos2; 4], tint: Color32) {
        let mut mesh = egui::Mesh::with_texture(texture);
        let uvs = [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)];
        mesh.vertices.extend(corners.into_iter().zip(uvs).map(|(pos, uv)| egui::epaint::Vertex {
            pos,
            uv,
            color: tint,
        }));
        mesh.indices.extend([0, 1, 2, 0, 2, 3]);
        self.painter.add(mesh);
    }

    /// The place of `area` on the screen. It is right only for square cells.
    pub(super) fn on_screen(self, area: Rect) -> egui::Rect {
        egui::Rect::from_min_max(
            self.corner(area.left, area.top),
            self.corner(area.right(), area.bottom()),
        )
    }

    pub(super) fn picture_place(self) -> (egui::Rect, f32) {
        let picture = &self.frame.picture;
        let texel = (self.camera.pitch() * 2_f64.powi(picture.shrink() as i32)) as f32;
        let size = vec2(picture.columns() as f32, picture.rows() as f32) * texel;
        (egui::Rect::from_min_size(self.on_screen(picture.area()).min, size), texel)
    }

    pub(super) fn board(self, textures: &mut Textures, has_grid: bool) {
        let (canvas, info) = (self.painter.clip_rect(), &self.frame.info);
        let cells = self.camera.visible().intersection(info.extent.rect());
        if !info.lattice.has_squares() {
            return self.tiled_board(textures, cells, has_grid);
        }
        // A board one cell high stays a pixel high, however far out the view is.
        let board = self.on_screen(cells);
        let board =
            board.union(egui::Rect::from_min_size(board.min, Vec2::splat(1.0))).intersect(canvas);
        let mut mesh = egui::Mesh::default();
        mesh.add_colored_rect(canvas, theme::colours().beyond_the_board);
        mesh.add_colored_rect(board.expand(1.0), theme::colours().control);
        mesh.add_colored_rect(board, theme::colour(info.colour(0)));
        self.painter.add(mesh);

        let painter = self.painter.with_clip_rect(board);
        self.picture(&painter, &mut textures.board);
        if self.has_figures() {
            self.figures(&painter, cells, &mut textures.figures);
        }
        if self.camera.pitch() >= figures::LEAST_ICON_PITCH {
            self.icons(&painter, cells, &mut textures.figures);
        }
        if self.gap() > 0.0 {
            painter.add(self.gaps(cells, board, has_grid));
        }
        self.paint_sprites(&painter, &mut textures.figures);
        if info.has_open_floor {
            self.open_floor(board);
        }
    }

    fn tiled_board(self, textures: &mut Textures, cells: Rect, has_grid: bool) {
        let (canvas, scale) = (self.painter.clip_rect(), self.painter.pixels_per_point());
        let (ctx, pitch, Frame { picture, info, .. }) =
            (self.painter.ctx(), self.camera.pitch(), self.frame);
        self.painter.rect_filled(canvas, 0.0, theme::colours().beyond_the_board);
        let fits =
            canvas.size().max_elem() * scale < ctx.input(|input| input.max_texture_side) as f32;
        if pitch >= tiled::LEAST_PITCH && fits {
            let has_figures = self.has_figures();
            let style = Style {
                tiling: self.camera.tiling(scale),
                gap: if pitch >= 5.0 { self.gap().min(pitch as f32 / 9.0) * scale } else { 0.0 },
                gap_colour: self.line_colour(if has_grid { 0.07 } else { 0.0 }),
                has_figures,
                pitch,
            };
            let texture = textures.tiled.of(ctx, picture, info, style);
            self.painter.image(texture, canvas, WHOLE_TEXTURE, Color32::WHITE);
            if has_figures {
                self.figures(self.painter, cells, &mut textures.figures);
            }
            self.paint_sprites(self.painter, &mut textures.figures);
            if self.sprites().is_some() {
                // A clip cannot lean, so what sticks out of the board is painted over.
                let beyond = textures.tiled.beyond_the_board(ctx, info, style.tiling);
                self.painter.image(
                    beyond,
                    canvas,
                    WHOLE_TEXTURE,
                    theme::colours().beyond_the_board,
                );
            }
            return;
        }
        let (ground, edge) = (theme::colour(info.colour(0)), (1.0, theme::colours().control));
        self.painter.add(egui::Shape::convex_polygon(self.corners(cells).into(), ground, edge));
        let [width, _, height] = info.lattice.axes();
        let texel = 2_f64.powi(picture.shrink() as i32);
        BoardTexture::update(
            &mut textures.board,
            ctx,
            self.frame,
            pitch,
            texel * pitch * width.min(height) * f64::from(scale),
        );
        if let Some(texture) = &textures.board {
            let [x, y] = [picture.columns(), picture.rows()].map(|it| it as f64 * texel);
            let corners = [[0.0, 0.0], [x, 0.0], [x, y], [0.0, y]]
                .map(|by| self.place(picture.area().corner(), by));
            self.stretch(texture.handle.id(), corners, Color32::WHITE);
        }
        self.paint_sprites(self.painter, &mut textures.figures);
    }

    /// Whether each creature is drawn as its state's figure, upright in the middle of its cell.
    fn has_figures(self) -> bool {
        self.camera.pitch() >= Figure::LEAST_PITCH && self.sprites().is_none()
    }

    /// The background colour, shifted by `shade` towards whichever of black and white stands out.
    fn line_colour(self, shade: f32) -> Colour {
        let ground = self.frame.info.colour(0);
        let is_dark = theme::contrast(theme::colour(ground), Color32::BLACK) < 4.5;
        ground.towards(Colour([if is_dark { 255 } else { 0 }; 3]), shade)
    }

    fn picture(self, painter: &Painter, texture: &mut Option<BoardTexture>) {
        let ((mut place, texel), scale) = (self.picture_place(), painter.pixels_per_point());
        BoardTexture::update(
            texture,
            painter.ctx(),
            self.frame,
            self.camera.pitch(),
            (texel * scale).into(),
        );
        let Some(texture) = texture else { return };
        if texture.scale < 1.0 {
            // Align with whole pixels, or the graphics card would drop some of the dots.
            let size = texture.handle.resolution_vec2() * (f64::from(texel) / texture.scale) as f32;
            place = egui::Rect::from_min_size((place.min * scale).floor() / scale, size);
        }
        painter.image(texture.handle.id(), place, WHOLE_TEXTURE, Color32::WHITE);
        let columns = self.frame.picture.columns();
        for &index in &texture.specks {
            let middle =
                vec2((index % columns) as f32, (index / columns) as f32) + Vec2::splat(0.5);
            painter.circle_stroke(
                place.min + middle * texel,
                5.0,
                (1.0, theme::DARK.control_hovered),
            );
        }
    }

    /// Covers the cells of the creatures with their figures, each in its cell's colour.
    fn figures(self, painter: &Painter, cells: Rect, figures: &mut Figures) {
        let (states, side) = (&self.frame.info.states, self.symbol_side());
        let texture = |it: &StateInfo| {
            Some((figures.texture(painter.ctx(), it.figure?, side as usize), true))
        };
        self.symbols(painter, cells, &states.iter().map(texture).collect::<Vec<_>>());
    }

    fn icons(self, painter: &Painter, cells: Rect, figures: &mut Figures) {
        figures.keep_icons_of(&self.frame.info.states);
        let side = self.symbol_side() as usize;
        let texture = |it: &StateInfo| {
            let icon = it.icon.as_ref()?;
            Some((figures.icon(painter.ctx(), icon, side), !icon.has_own_colours))
        };
        self.symbols(
            painter,
            cells,
            &self.frame.info.states.iter().map(texture).collect::<Vec<_>>(),
        );
    }

    /// The side of a figure or an icon, in pixels.
    fn symbol_side(self) -> f32 {
        ((self.camera.pitch() as f32 - self.gap()) * self.painter.pixels_per_point()).round()
    }

    /// Draws the cells' symbols. `symbols` has each state's texture, and whether to tint it.
    fn symbols(self, painter: &Painter, cells: Rect, symbols: &[Option<(egui::TextureId, bool)>]) {
        let (picture, info, scale) =
            (&self.frame.picture, &self.frame.info, painter.pixels_per_point());
        if picture.shrink() > 0 || symbols.iter().all(Option::is_none) {
            return;
        }
        let (pitch, side) = (self.camera.pitch() as f32, self.symbol_side() / scale);
        let mut ground = egui::Mesh::default();
        let mut drawn: Vec<_> =
            symbols.iter().map(|it| it.map(|it| (egui::Mesh::with_texture(it.0), it.1))).collect();
        for at in (cells.top..cells.bottom())
            .flat_map(|y| (cells.left..cells.right()).map(move |x| Point::new(x, y)))
        {
            let Some((index, texel)) = picture.index_of(at).map(|it| (it, picture.texels()[it]))
            else {
                continue;
            };
            let Some(Some((mesh, is_tinted))) = drawn.get_mut(usize::from(texel.state)) else {
                continue;
            };
            let mut corner = self.centre(at) - Vec2::splat(side / 2.0);
            if info.lattice.has_squares() {
                corner = self.corner(at.x, at.y);
                let beneath = picture.beneath.get(index).copied().unwrap_or(info.colour(0));
                ground.add_colored_rect(
                    egui::Rect::from_min_size(corner, Vec2::splat(pitch)),
                    theme::colour(beneath),
                );
            }
            let place =
                egui::Rect::from_min_size((corner * scale).round() / scale, Vec2::splat(side));
            mesh.add_rect_with_uv(
                place,
                WHOLE_TEXTURE,
                if *is_tinted { theme::colour(texel.colour) } else { Color32::WHITE },
            );
        }
        painter.add(ground);
        painter.extend(drawn.into_iter().flatten().map(|it| it.0.into()));
    }

    /// The gaps between the cells. Where they are far enough apart they are the grid's lines too.
    fn gaps(self, cells: Rect, board: egui::Rect, has_grid: bool) -> egui::Mesh {
        const LEAST_PITCH: f64 = 5.0;
        let (gap, scale) = (self.gap(), self.painter.pixels_per_point());
        let has_grid = has_grid && self.camera.pitch() >= LEAST_PITCH;
        let line = |edge: f32, width: f32| {
            let end = (edge * scale).round() / scale;
            egui::Rangef::new(end - width, end)
        };
        let (mut mesh, whole) = (egui::Mesh::default(), self.frame.info.extent.rect());
        let mut draw = |every: i64, width: f32, shade: f32| {
            // A grid line along the board's own edge would thicken the border there.
            let is_drawn =
                |last: i64| move |&edge: &i64| edge % every == 0 && (shade == 0.0 || edge != last);
            let upright = (cells.left + 1..=cells.right())
                .filter(is_drawn(whole.right()))
                .map(|x| (line(self.corner(x, 0).x, width), board.y_range()));
            let level = (cells.top + 1..=cells.bottom())
                .filter(is_drawn(whole.bottom()))
                .map(|y| (board.x_range(), line(self.corner(0, y).y, width)));
            for (x, y) in upright.chain(level) {
                mesh.add_colored_rect(
                    egui::Rect::from_x_y_ranges(x, y),
                    theme::colour(self.line_colour(shade)),
                );
            }
        };
        draw(1, gap, 0.0);
        if has_grid {
            draw(1, 1.0 / scale, 0.04);
            draw(10, gap, 0.12);
        }
        mesh
    }

    /// Marks an open floor with a dashed line and downward arrows.
    fn open_floor(self, board: egui::Rect) {
        let floor = self.on_screen(self.frame.info.extent.rect()).bottom() - 1.0;
        let stroke = egui::Stroke::new(1.5, theme::DARK.warning);
        self.painter.extend(egui::Shape::dashed_line(
            &[pos2(board.left(), floor), pos2(board.right(), floor)],
            stroke,
            8.0,
            8.0,
        ));
        let arrows = (board.width() / 80.0).ceil();
        for x in
            (0..arrows as u32).map(|nth| board.left() + (nth as f32 + 0.5) * board.width() / arrows)
        {
            self.painter.line(
                vec![
                    pos2(x - 5.0, floor - 10.0),
                    pos2(x, floor - 5.0),
                    pos2(x + 5.0, floor - 10.0),
                ],
                stroke,
            );
        }
    }

    /// The gap between cells in points, rounded to whole pixels so that all lines are equally wide.
    pub(super) fn gap(self) -> f32 {
        let (gap, scale) = (self.camera.gap(), self.painter.pixels_per_point());
        if gap > 0.0 && self.frame.info.ui.has_gaps {
            (gap * scale).floor().max(1.0) / scale
        } else {
            0.0
        }
    }
}
