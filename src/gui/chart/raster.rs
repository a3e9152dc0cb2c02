//! Fills egui's triangles into an image, as the graphics card does for the screen. A PNG thus has
//! the window's own fonts and smooth lines, both of which plotters' bitmaps lack.

use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Mesh, Pos2, Rect, pos2};
use image::RgbImage;

/// Draws a mesh. `atlas` is the fonts' texture, which also has the white dot that shapes use.
pub(super) fn fill(image: &mut RgbImage, mesh: &Mesh, atlas: &ColorImage, pixels_per_point: f32) {
    for corners in mesh.triangles() {
        let corners = corners.map(|nth| mesh.vertices[nth as usize]);
        fill_triangle(
            image,
            corners.map(|it| Vertex { pos: it.pos * pixels_per_point, ..it }),
            atlas,
        );
    }
}

/// Twice the signed area of the triangle. Swapping `from` and `to` negates it exactly.
fn side(from: Pos2, to: Pos2, at: Pos2) -> f32 {
    let (from, to) = (from - at, to - at);
    from.x * to.y - from.y * to.x
}

fn fill_triangle(image: &mut RgbImage, mut corners: [Vertex; 3], atlas: &ColorImage) {
    if side(corners[0].pos, corners[1].pos, corners[2].pos) < 0.0 {
        corners.swap(0, 1);
    }
    let [a, b, c] = corners.map(|it| it.pos);
    let (area, bounds, edges) =
        (side(a, b, c), Rect::from_points(&[a, b, c]), [(b, c), (c, a), (a, b)]);
    // A pixel on the edge between two triangles belongs to only one of them.
    let owns = edges.map(|(from, to)| (to.y, to.x) < (from.y, from.x));
    let is_plain = corners.iter().all(|it| (it.color, it.uv) == (corners[0].color, corners[0].uv));
    let plain = is_plain.then(|| colour_at(&corners, [1.0, 0.0, 0.0], atlas));
    for y in bounds.top() as u32..(bounds.bottom().ceil() as u32).min(image.height()) {
        for x in bounds.left() as u32..(bounds.right().ceil() as u32).min(image.width()) {
            let at = pos2(x as f32 + 0.5, y as f32 + 0.5);
            let sides = [side(b, c, at), side(c, a, at), side(a, b, at)];
            if area > 0.0 && (0..3).all(|nth| sides[nth] > 0.0 || (sides[nth] == 0.0 && owns[nth]))
            {
                let over = plain
                    .unwrap_or_else(|| colour_at(&corners, sides.map(|side| side / area), atlas));
                let [red, green, blue] = &mut image[(x, y)].0;
                [*red, *green, *blue, _] =
                    Color32::from_rgb(*red, *green, *blue).blend(over).to_array();
            }
        }
    }
}

fn colour_at(corners: &[Vertex; 3], weights: [f32; 3], atlas: &ColorImage) -> Color32 {
    let mixed = |of: &dyn Fn(&Vertex) -> f32| {
        corners.iter().zip(weights).map(|(it, weight)| of(it) * weight).sum::<f32>()
    };
    let texel = |share: f32, length: usize| ((share * length as f32) as usize).min(length - 1);
    let texture = atlas
        [(texel(mixed(&|it| it.uv.x), atlas.width()), texel(mixed(&|it| it.uv.y), atlas.height()))];
    let [red, green, blue, alpha] =
        [0, 1, 2, 3].map(|channel| mixed(&|it| it.color[channel].into()).round() as u8);
    Color32::from_rgba_premultiplied(red, green, blue, alpha) * texture
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_see_through_square_has_no_seam_along_its_diagonal() {
        let (mut image, mut mesh) = (RgbImage::new(12, 12), Mesh::default());
        mesh.add_colored_rect(
            Rect::from_min_max(pos2(1.0, 1.0), pos2(5.0, 5.0)),
            Color32::from_rgba_premultiplied(100, 0, 0, 100),
        );
        fill(&mut image, &mesh, &ColorImage::filled([1, 1], Color32::WHITE), 2.0);
        for (x, y, pixel) in image.enumerate_pixels() {
            let is_inside = (2..10).contains(&x) && (2..10).contains(&y);
            assert_eq!(pixel.0, [if is_inside { 100 } else { 0 }, 0, 0], "{x}, {y}");
        }
    }
}
