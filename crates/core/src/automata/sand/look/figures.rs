//! Draws a creature or a spark over several cells, since one would be too small to follow.

use super::Canvas;
use super::colours::{Colours, mixed};
use crate::automata::sand::material::Figure;
use crate::base::{Point, Rect};

/// The longest streak behind a spark, and more than any other figure reaches.
pub(super) const MARGIN: u64 = 5;

impl Colours<'_> {
    pub(super) fn draw_figure(&self, canvas: &mut Canvas<'_>, Point { x, y }: Point, at: usize) {
        let (nature, grain) = (self.grid.nature(at), self.grid.grains[at]);
        let colour = self.plain(nature, grain);
        let mut dot = |(right, down): (i64, i64), share: u32| {
            let (place, Rect { left, top, width, .. }) =
                (Point::new(x + right, y + down), canvas.area);
            if canvas.area.contains(place) {
                let texel =
                    &mut canvas.texels[((place.y - top) * width as i64 + place.x - left) as usize];
                texel.colour = mixed(texel.colour, colour, share);
            }
        };
        let stride = (self.time / 6 + usize::from(grain.shade())) as i64 % 2;
        match nature.recipe.appearance.figure {
            Some(Figure::Ant) => [(-1, 0), (1, 0), (0, -1), (2 * stride - 1, -1)]
                .into_iter()
                .for_each(|it| dot(it, 230)),
            Some(Figure::Spider) => {
                [(-1, 0), (1, 0), (0, -1), (-1, -1), (1, -1)]
                    .into_iter()
                    .for_each(|it| dot(it, 256));
                for side in [-1, 1] {
                    let legs = [(2, -2), (3, stride - 2), (2, 0), (3, 1 - stride)];
                    legs.into_iter().for_each(|(out, down)| dot((side * out, down), 170));
                }
            }
            Some(Figure::Fish) => {
                let ahead = if grain.heading() < 4 { 1 } else { -1 };
                let body =
                    [(-2, 0), (-1, 0), (1, 0), (2, 0), (-1, -1), (0, -1), (1, -1), (0, 1), (1, 1)];
                body.into_iter().for_each(|(along, down)| dot((ahead * along, down), 256));
                let tail = [(-3, -1), (-3, 1), (-4, 4 * stride - 2), (-4, 1 - 2 * stride)];
                tail.into_iter().for_each(|(along, down)| dot((ahead * along, down), 180));
            }
            Some(Figure::Streak) | None => {
                let (right, down) = (i64::from(grain.drift), i64::from(grain.fall));
                let speed = right.abs().max(down.abs());
                for back in 1..=(speed / 3).min(MARGIN as i64) {
                    dot((-right * back / speed, -down * back / speed), 230 - 35 * back as u32);
                }
            }
        }
    }
}
