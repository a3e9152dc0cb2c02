//! Paints creatures that lie anywhere in their cells, turned and sized.

use egui::emath::Rot2;
use egui::{Mesh, Painter, Pos2, Rect, Vec2};

use super::figures::Figures;
use super::paint::{BoardPainter, WHOLE_TEXTURE};
use crate::gui::theme;
use casimulator_core::base::Point;
use casimulator_core::interface::Sprite;

/// A larger figure is magnified, since its texture would take long to draw.
const LARGEST_TEXTURE: usize = 256;

impl<'a> BoardPainter<'a> {
    /// The sprites to draw at this zoom, if the picture has any for it.
    pub(super) fn sprites(self) -> Option<&'a [Sprite]> {
        self.frame.picture.sprites_at(self.camera.pitch())
    }

    /// The screen position of a creature that is `offset` from the middle of its cell.
    pub(super) fn spot(self, cell: Point, offset: [f32; 2]) -> Pos2 {
        // A square has its gap to its right and below it.
        let aside = if self.camera.lattice().has_squares() { self.gap() / 2.0 } else { 0.0 };
        self.centre(cell) + Vec2::from(offset) * self.camera.pitch() as f32 - Vec2::splat(aside)
    }

    /// A sprite's side, in points.
    pub(super) fn side_of(self, sprite: &Sprite) -> f32 {
        sprite.side(self.camera.pitch() as f32 - self.gap())
    }

    pub(super) fn paint_sprites(self, painter: &Painter, figures: &mut Figures) {
        let (scale, mut meshes) = (painter.pixels_per_point(), Vec::<(_, Mesh)>::new());
        for sprite in self.sprites().unwrap_or_default() {
            let side = self.side_of(sprite);
            // A texture for each power of two is sharp enough, and they stay few.
            let pixels = ((side * scale).ceil() as usize).clamp(4, LARGEST_TEXTURE);
            let texture = (sprite.figure, pixels.next_power_of_two());
            let nth = meshes.iter().position(|it| it.0 == texture).unwrap_or_else(|| {
                let id = figures.texture(painter.ctx(), texture.0, texture.1);
                meshes.push((texture, Mesh::with_texture(id)));
                meshes.len() - 1
            });
            let (mesh, middle) = (&mut meshes[nth].1, self.spot(sprite.cell, sprite.offset));
            let (first, turn) = (mesh.vertices.len(), Rot2::from_angle(sprite.rotation()));
            let upright = Rect::from_center_size(middle, Vec2::splat(side));
            mesh.add_rect_with_uv(upright, WHOLE_TEXTURE, theme::colour(sprite.colour));
            for corner in &mut mesh.vertices[first..] {
                corner.pos = middle + turn * (corner.pos - middle);
            }
        }
        // The small ones lie on top, so that none is hidden.
        meshes.sort_by_key(|((_, pixels), _)| std::cmp::Reverse(*pixels));
        painter.extend(meshes.into_iter().map(|it| it.1.into()));
    }
}
