//! Draws hexagons and triangles pixel by pixel, once they are large enough to have a shape.

use std::sync::Arc;

use egui::{Color32, ColorImage, TextureHandle, TextureId, TextureOptions};

use crate::gui::theme;
use casimulator_core::base::{Colour, Point};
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
}

#[derive(Default)]
pub(super) struct TiledTexture(Option<(Arc<Picture>, Style, TextureHandle)>);

impl TiledTexture {
    pub(super) fn of(
        &mut self,
        ctx: &egui::Context,
        picture: &Arc<Picture>,
        info: &Info,
        style: Style,
    ) -> TextureId {
        self.0.take_if(|(shown, known, _)| !Arc::ptr_eq(shown, picture) || *known != style);
        let draw =
            || ctx.load_texture("tiles", image(picture, info, style), TextureOptions::NEAREST);
        self.0.get_or_insert_with(|| (picture.clone(), style, draw())).2.id()
    }
}

fn image(picture: &Picture, info: &Info, style: Style) -> ColorImage {
    let (origin, board, ground) = (style.tiling.origin, info.extent.rect(), info.colour(0));
    let colour_of = |at: Point| {
        let Some(index) = picture.index_of(at) else { return ground };
        let texel = picture.texels()[index];
        let has_a_figure =
            || info.states.get(usize::from(texel.state)).is_some_and(|it| it.figure.is_some());
        if style.has_figures && has_a_figure() {
            picture.beneath.get(index).copied().unwrap_or(ground)
        } else {
            texel.colour
        }
    };
    // Most pixels are in the same cell as the one before.
    let mut last = (Point::new(i64::MIN, 0), None);
    let pixel = |(cell, depth): (Point, f64)| {
        if last.0 != cell {
            let at = Point::new(origin.x.saturating_add(cell.x), origin.y.saturating_add(cell.y));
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
