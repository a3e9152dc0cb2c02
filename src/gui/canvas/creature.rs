//! The creature that is followed: choosing it, its ring and its trail, and keeping it in sight.

use egui::{Color32, Pos2, Shape, Vec2};

use super::Canvas;
use super::paint::BoardPainter;
use crate::gui::theme;
use casimulator_core::base::Point;
use casimulator_workbench::{Followed, Footprint, Frame, Presence, Quarry};

/// How far a click may miss a creature, in points.
const REACH: f32 = 16.0;
/// The share of the canvas, at each side, that the creature is kept out of.
const MARGIN: f32 = 0.3;

impl BoardPainter<'_> {
    /// The creature that a click at `at`, in `cell`, means. A sprite is the very one that was seen.
    pub(super) fn quarry(self, at: Pos2, cell: Point) -> Quarry {
        let misses = self.sprites().unwrap_or_default().iter().map(|sprite| {
            (
                sprite.id,
                self.spot(sprite.cell, sprite.offset).distance(at) - self.side_of(sprite) / 2.0,
            )
        });
        let nearest = misses.filter(|it| it.1 <= REACH).min_by(|a, b| a.1.total_cmp(&b.1));
        let reach = (f64::from(REACH) / self.camera.pitch()).max(0.75);
        nearest.map_or(Quarry::Near(cell, reach), |it| Quarry::Id(it.0))
    }

    /// Draws the trail, which fades towards its start, and a ring around the creature.
    pub(super) fn followed(self) {
        let Some(followed) = &self.frame.followed else { return };
        let Followed { id, place, presence, trail, .. } = followed;
        // Among others in its cell, the creature is drawn off the middle.
        let sprite = self.sprites().and_then(|all| all.iter().find(|it| it.id == *id));
        let middle = self.spot(place.cell, sprite.map_or(place.offset, |it| it.offset));
        let side = sprite.map_or(self.camera.pitch() as f32, |it| self.side_of(it));
        let radius = (0.6 * side + 3.0).max(7.0);
        let spot =
            |it: &Footprint| if it == place { middle } else { self.spot(it.cell, it.offset) };
        let colour = if *presence == Presence::Dead { theme::DARK.error } else { Color32::WHITE };
        // The dark line under the light one shows on a light ground.
        for (width, colour) in [(3.5, theme::DARK.well), (1.5, colour)] {
            let legs = trail.iter().zip(trail.iter().skip(1)).rev().enumerate();
            self.painter.extend(legs.filter(|(_, (_, to))| to.is_joined).map(
                |(age, (from, to))| {
                    let strength = 0.85 * (1.0 - age as f32 / Followed::LONGEST_TRAIL as f32);
                    Shape::line_segment(
                        [spot(from), spot(to)],
                        (width, colour.gamma_multiply(strength)),
                    )
                },
            ));
            if *presence != Presence::Unborn {
                self.painter.circle_stroke(middle, radius - width / 2.0, (width + 0.5, colour));
            }
        }
    }
}

impl Canvas {
    /// Where on the canvas the creature that is followed was last seen.
    pub(in crate::gui) fn place_of_the_followed(&self, frame: &Frame) -> Option<Vec2> {
        let (camera, Footprint { cell, offset, .. }) =
            (self.camera(frame)?, frame.followed.as_ref()?.place);
        Some(
            camera.canvas_from(cell, camera.lattice().centre(cell))
                + Vec2::from(offset) * camera.pitch() as f32,
        )
    }

    /// Moves a zoomed view along with the creature. While that stands still, the view is the user's.
    pub(super) fn keep_in_sight(&mut self, frame: &Frame) {
        let place =
            frame.followed.as_ref().filter(|it| it.presence == Presence::Alive).map(|it| it.place);
        let Some(viewport) = self.viewports.get_mut(&frame.document) else { return };
        let (before, camera) = (std::mem::replace(&mut viewport.sighted, place), viewport.camera);
        let has_moved = place.zip(before).is_some_and(|(now, before)| now != before);
        let Some(at) = self.place_of_the_followed(frame).filter(|_| has_moved) else { return };
        let (canvas, whole) = (camera.canvas(), frame.info.extent.rect());
        let wanted = at.clamp(canvas * MARGIN, canvas * (1.0 - MARGIN)) - at;
        // The view goes no further than the board's edges, so one of the whole board stays put.
        let corners = [whole.left, whole.right()].map(|x| {
            [whole.top, whole.bottom()]
                .map(|y| camera.canvas_from_board(Point::new(x, y)).to_pos2())
        });
        let board = egui::Rect::from_points(corners.as_flattened());
        let by = wanted
            .max((canvas - board.max.to_vec2()).min(Vec2::ZERO))
            .min((-board.min.to_vec2()).max(Vec2::ZERO))
            .round();
        if by != Vec2::ZERO {
            self.pan(frame, by);
        }
    }
}
