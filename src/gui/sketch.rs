//! A few cells as a small picture, with a caption beside or below it.

use egui::{Color32, Rect, Response, Sense, Ui, vec2};

use crate::gui::theme;
use crate::gui::widgets::add_polygon;
use casimulator_core::base::{Colour, Lattice, Point};

/// Paints the cells as large as they fit, up to 12 points a cell.
pub(super) fn paint(
    ui: &Ui,
    place: Rect,
    lattice: Lattice,
    ground: Colour,
    cells: impl Iterator<Item = (Point, Color32)> + Clone,
) {
    if !ui.is_rect_visible(place) {
        return;
    }
    ui.painter().rect_filled(place, theme::RADIUS, theme::colour(ground));
    let Some((first, _)) = cells.clone().next() else { return };
    let pitches = |at: Point, [x, y]: [f64; 2]| {
        let [x, y] = lattice.to_pitches([
            at.x.saturating_sub(first.x) as f64 + x,
            at.y.saturating_sub(first.y) as f64 + y,
        ]);
        egui::pos2(x as f32, y as f32)
    };
    let used = cells
        .clone()
        .fold(Rect::NOTHING, |used, (at, _)| {
            used.union(Rect::from_pos(pitches(at, lattice.centre(at))))
        })
        .expand(0.7);
    let pitch = ((place.size() - vec2(4.0, 4.0)) / used.size()).min_elem().min(12.0);
    // A cell keeps a gap where there is room, and is never less than a point.
    let (mut mesh, size) =
        (egui::Mesh::default(), if pitch >= 4.0 { 0.88 * pitch } else { pitch.max(1.0) });
    for (at, colour) in cells {
        let centre = pitches(at, lattice.centre(at));
        let middle = place.center() + (centre - used.center()) * pitch;
        let corners =
            lattice.corners(at).iter().map(|&it| middle + (pitches(at, it) - centre) * size);
        add_polygon(&mut mesh, corners, colour);
    }
    ui.painter().add(mesh);
}

/// Shows a square button above `rows` rows of caption. Returns it, and the place for a picture.
pub(super) fn tile(
    ui: &mut Ui,
    side: f32,
    [name, detail]: [&str; 2],
    rows: usize,
    is_chosen: bool,
) -> (Response, Rect) {
    const LINE: f32 = 14.0;
    let (whole, response) =
        ui.allocate_exact_size(vec2(side, side + LINE * rows as f32 + 3.0), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    let (picture, colours) = (whole.with_max_y(whole.top() + side), theme::colours());
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(whole.expand(2.0), theme::RADIUS, colours.control_hovered);
    }
    if is_chosen {
        ui.painter().rect_stroke(
            whole.expand(2.0),
            theme::RADIUS,
            (1.5, colours.accent),
            egui::StrokeKind::Middle,
        );
    }
    let mut corner = picture.left_bottom() + vec2(0.0, 2.0);
    let lines = [(name, colours.text, rows - 1), (detail, colours.quiet_text, 1)];
    for (line, colour, max_rows) in lines.into_iter().filter(|_| ui.is_rect_visible(whole)) {
        let font = egui::TextStyle::Small.resolve(ui.style());
        let mut job = egui::text::LayoutJob::simple(line.into(), font, colour, side);
        job.wrap.max_rows = max_rows;
        let words = ui.painter().layout_job(job);
        let height = words.size().y;
        ui.painter().galley(corner, words, colour);
        corner.y += height;
    }
    (response.on_hover_cursor(egui::CursorIcon::PointingHand), picture)
}

/// The side at which tiles of about this side fill a row.
pub(super) fn side_near(ui: &Ui, wanted: f32) -> f32 {
    let (room, gap) = (ui.available_width(), ui.spacing().item_spacing.x);
    ((room + gap) / ((room + gap) / (wanted + gap)).floor().max(1.0) - gap - 0.5).floor()
}
