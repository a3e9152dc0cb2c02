//! The small live plot of the counts.

use egui::{Align2, Sense, Shape, TextStyle, Ui, pos2, vec2};

use super::theme;
use super::widgets::{compact, grouped};
use crate::workbench::{Frame, History};

const HEIGHT: f32 = 52.0;

pub(super) fn show(ui: &mut Ui, frame: &Frame) {
    let (rect, response) = ui.allocate_exact_size(
        vec2(
            ui.available_width(),
            HEIGHT
                + ((ui.ctx().content_rect().height() - super::CANVAS_SIDE) / 2.0).clamp(0.0, 120.0),
        ),
        Sense::hover(),
    );
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, theme::RADIUS, theme::WELL);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Population plot"));
    let Some((first, last)) = frame.history.span().filter(|(first, last)| first < last) else {
        let font = TextStyle::Small.resolve(ui.style());
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            "RUN draws the counts here",
            font,
            theme::QUIET_TEXT,
        );
        return;
    };
    let mut inner = rect.shrink(5.0);
    if frame.series.len() > 1 {
        let caption = painter.text(
            inner.left_top() - vec2(0.0, 3.0),
            Align2::LEFT_TOP,
            "each to its own scale",
            egui::FontId::proportional(10.0),
            theme::QUIET_TEXT,
        );
        inner.min.y = caption.bottom() + 1.0;
    }
    let mut tip = format!("Generations {} to {}.", compact(first), compact(last));
    for (counts, series) in frame.history.counts().iter().zip(&frame.series) {
        // Each line has its own height, or the few predators would lie flat under the many prey.
        let peak = counts.iter().copied().fold(0.0, f32::max);
        // A young run grows in from the left.
        let young = (History::SAMPLES / 4)
            .saturating_sub(usize::try_from(last - first).unwrap_or(usize::MAX));
        let step = inner.width() / (counts.len() - 1 + young) as f32;
        let point = |(nth, count): (usize, &f32)| {
            pos2(
                inner.left() + nth as f32 * step,
                inner.bottom() - count / peak.max(1.0) * inner.height(),
            )
        };
        painter.add(Shape::line(
            counts.iter().enumerate().map(point).collect(),
            (1.3, theme::colour(series.colour)),
        ));
        let peak = if peak < 1e7 { grouped(peak as u128) } else { format!("{peak:.3e}") };
        tip += &format!("\nThe line for {} goes from 0 to {peak}.", series.name);
    }
    response.on_hover_text(tip);
}
