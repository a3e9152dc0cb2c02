//! Draws hexagons and triangles pixel by pixel, once they are large enough to have a shape.

use std::sync::Arc;

use egui::{Color32, ColorImage, TextureHandle, TextureId, TextureOptions};

use crate::gui::theme;
use casimulator_core::base::{Colour, Point, Rect};
use casimulator_core::interface::{Info, Picture, Tiling};

/// The least pitch, in points, at which cells have a shape. Smaller cells are drawn as dots.
pub(super) const LEAST_PITCH: f64 = 2.5;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Style {
    pub(super) tiling: Tiling,
    /// The gap between cells, in pixels.
    pub(super) gap: f32,
    pub(super) gap_colour: Colour,
    /// Whether figures are drawn on top, in which case a creature's cell shows the ground.
    pub(super) has_figures: bool,
    /// The pitch in points, which decides whether there are sprites.
    pub(super) pitch: f64,
}

#[derive(Default)]
pub(super) struct TiledTexture {
    cells: Option<(Arc<Picture>, Style, TextureHandle)>,
    beyond: Option<((Tiling, Rect), TextureHandle)>,
}

impl TiledTexture {
    pub(super) fn of(
        &mut self,
        ctx: &egui::Context,
        picture: &Arc<Picture>,
        info: &Info,
        style: Style,
    ) -> TextureId {
        self.cells.take_if(|(shown, known, _)| !Arc::ptr_eq(shown, picture) || *known != style);
        let draw =
            || ctx.load_texture("tiles", image(picture, info, style), TextureOptions::NEAREST);
        self.cells.get_or_insert_with(|| (picture.clone(), style, draw())).2.id()
    }

    /// A texture that is clear over the board, and white everywhere else.
    pub(super) fn beyond_the_board(
        &mut self,
        ctx: &egui::Context,
        info: &Info,
        tiling: Tiling,
    ) -> TextureId {
        let board = info.extent.rect();
        self.beyond.take_if(|it| it.0 != (tiling, board));
        let pixel = |(cell, _)| match board.contains(on_the_board(cell, tiling)) {
            true => Color32::TRANSPARENT,
            false => Color32::WHITE,
        };
        let image = || ColorImage::new(tiling.size, tiling.cells().map(pixel).collect());
        let draw = || ctx.load_texture("beyond", image(), TextureOptions::NEAREST);
        self.beyond.get_or_insert_with(|| ((tiling, board), draw())).1.id()
    }
}

/// Where on the board a cell is that is counted from the tiling's origin.
fn on_the_board(cell: Point, Tiling { origin, .. }: Tiling) -> Point {
    Point::new(origin.x.saturating_add(cell.x), origin.y.saturating_add(cell.y))
}

fn image(picture: &Picture, info: &Info, style: Style) -> ColorImage {
    let (board, ground) = (info.extent.rect(), info.colour(0));
    let colours: Vec<_> = picture.colours_at(style.pitch).collect();
    let colour_of = |at: Point| {
        let Some(index) = picture.index_of(at) else { return ground };
        let texel = picture.texels()[index];
        let has_a_figure =
            || info.states.get(usize::from(texel.state)).is_some_and(|it| it.figure.is_some());
        if style.has_figures && has_a_figure() {
            picture.beneath.get(index).copied().unwrap_or(ground)
        } else {
            colours[index]
        }
    };
    // Most pixels are in the same cell as the one before.
    let mut last = (Point::new(i64::MIN, 0), None);
    let pixel = |(cell, depth): (Point, f64)| {
        if last.0 != cell {
            let at = on_the_board(cell, style.tiling);
            last = (cell, board.contains(at).then(|| colour_of(at)));
        }
        let coverage = depth as f32 - style.gap / 2.0 + 0.5;
        match last.1 {
            Some(colour) if coverage >= 1.0 || style.gap == 0.0 => theme::colour(colour),
            Some(colour) => theme::colour(style.gap_colour.towards(colour, coverage.max(0.0))),
            None => Color32::TRANSPARENT,
        }
    };
    ColorImage::new(style.tiling.size, style.tiling.cells().map(pixel).collect())
}
