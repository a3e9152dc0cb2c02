//! The small map, which shows where the view is in a large pattern and takes it elsewhere.

use std::sync::Arc;

use egui::{Align2, Color32, Sense, StrokeKind, TextureOptions, Ui, Vec2, vec2};

use super::camera::Camera;
use super::paint::WHOLE_TEXTURE;
use super::{Canvas, image_of};
use crate::gui::theme;
use casimulator_core::base::{Point, Rect};
use casimulator_workbench::Frame;

/// The room for a map, in points.
const LARGEST: Vec2 = vec2(180.0, 120.0);
const SMALLEST: Vec2 = Vec2::splat(28.0);
/// A pattern gets a map once it is so many times as wide or as high as the view.
const LEAST_RATIO: u64 = 3;

impl Canvas {
    /// Shows the frame's map. Returns whether the pattern is large enough to want one.
    pub(super) fn show_the_map(&mut self, ui: &Ui, frame: &Frame, camera: Camera) -> bool {
        let (view, canvas) = (camera.visible(), ui.max_rect());
        let is_large = frame.area.width / LEAST_RATIO > view.width
            || frame.area.height / LEAST_RATIO > view.height;
        if !is_large || (canvas.size() - 2.0 * LARGEST).min_elem() < 0.0 {
            return false;
        }
        let Some(picture) = frame.map.as_ref() else { return true };
        let texture = &mut self.textures.entry(frame.document).or_default().map;
        if texture.as_ref().is_none_or(|it| !Arc::ptr_eq(&it.0, picture)) {
            let load = |image| {
                (picture.clone(), ui.ctx().load_texture("map", image, TextureOptions::LINEAR))
            };
            *texture = image_of(picture).map(load);
        }
        let (Some((_, texture)), whole) = (texture, picture.area()) else { return true };
        let cells = vec2(whole.width as f32, whole.height as f32);
        let size = cells * (LARGEST / cells).min_elem();
        // It stays above the status line.
        let area =
            egui::Area::new(egui::Id::unique("map")).pivot(Align2::RIGHT_BOTTOM).fade_in(false);
        let shown = area.fixed_pos(canvas.max - vec2(8.0, 44.0)).show(ui.ctx(), |ui| {
            let (plate, response) = ui.allocate_exact_size(
                size.max(SMALLEST) + Vec2::splat(6.0),
                Sense::CLICK | Sense::DRAG,
            );
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Image, true, "Map of the pattern")
            });
            let (place, painter) = (
                egui::Rect::from_center_size(plate.center(), size.max(Vec2::splat(1.0))),
                ui.painter(),
            );
            let edge = (1.0, theme::DARK.quiet_text);
            painter.rect(
                plate,
                theme::RADIUS,
                theme::colour(frame.info.colour(0)),
                edge,
                StrokeKind::Inside,
            );
            painter.image(texture.id(), place, WHOLE_TEXTURE, Color32::WHITE);
            painter.rect_stroke(
                marker(view, whole, place),
                0.0,
                (1.5, theme::DARK.warning),
                StrokeKind::Middle,
            );
            let share = (place.clamp(response.interact_pointer_pos()?) - place.min) / place.size();
            let along = |share: f32, cells: u64| (f64::from(share) * (cells - 1) as f64) as i64;
            Some(
                whole
                    .corner()
                    .plus(Point::new(along(share.x, whole.width), along(share.y, whole.height))),
            )
        });
        if let Some(cell) = shown.inner {
            self.steer(frame, |camera| camera.look_at(cell, camera.pitch()));
            ui.ctx().request_repaint();
        }
        true
    }
}

/// Where the view lies on the map. It is large enough to be seen, and at the edge if it is beyond that.
fn marker(view: Rect, whole: Rect, place: egui::Rect) -> egui::Rect {
    let spot = |x: i64, y: i64| {
        let Point { x, y } = Point::new(x, y).minus(whole.corner());
        place.clamp(
            place.lerp_inside(vec2(x as f32 / whole.width as f32, y as f32 / whole.height as f32)),
        )
    };
    let marker =
        egui::Rect::from_two_pos(spot(view.left, view.top), spot(view.right(), view.bottom()));
    egui::Rect::from_center_size(marker.center(), marker.size().max(Vec2::splat(5.0)))
}
