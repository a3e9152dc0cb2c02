//! A scatter: a dot for each creature or cell, at two of its numbers.

use std::collections::BTreeSet;

use egui::{Rect, Ui};

use super::log_axes::LogAxes;
use super::{kinds, region};
use crate::gui::chart::{Axis, Chart, Mark, Panel, Ticks};
use crate::gui::widgets::{compact, rounded};
use casimulator_workbench::{Frame, Scatter};

pub(super) fn chart(frame: &Frame, scatter: &Scatter, log: LogAxes) -> Chart {
    let (is_log, mut points) = ([log.across, log.up], scatter.points.clone());
    points.retain(|(_, values)| values.iter().zip(is_log).all(|(&it, is_log)| !is_log || it > 0.0));
    let [chosen, among] = [scatter.points.len() as u128, scatter.among.into()];
    let (noun, hidden) = (kinds::noun(scatter.is_of_creatures), chosen - points.len() as u128);
    let remarks = [
        (chosen < among).then(|| format!("{} of {} {noun}", compact(chosen), compact(among))),
        (hidden > 0).then(|| format!("{} at 0 or less", compact(hidden))),
        (among == 0).then(|| "none has both numbers".into()),
    ];
    let titles = [kinds::title(&scatter.names[0], remarks), kinds::title(&scatter.names[1], [])];
    let [across, up] = [0, 1].map(|nth| {
        let values = points.iter().map(|(_, values)| values[nth]);
        let ticks =
            if values.clone().all(|it| it.fract() == 0.0) { Ticks::Whole } else { Ticks::Real };
        Axis::scaled(&titles[nth], (ticks, is_log[nth]), values).padded(0.04, 0.04)
    });
    let radius = if points.len() > 300 { 1.75 } else { 2.5 };
    // The dots are see-through, so that a crowd of them shows as one.
    let marks = points.iter().map(|&(kind, [x, y])| Mark::Dot {
        at: (x, y),
        colour: kinds::colour(frame, kind).gamma_multiply(0.7),
        radius,
    });
    let mut chart = Chart::new(across, vec![Panel::new(up, marks.collect())]);
    chart.legend = kinds::legend(frame, points.iter().map(|it| it.0).collect::<BTreeSet<_>>());
    chart.caption = kinds::caption(frame);
    chart
}

/// Draws the scatter, and under the pointer gives the two values there.
pub(super) fn show(ui: &Ui, place: Rect, frame: &Frame, scatter: &Scatter, log: LogAxes) {
    let [across, up] = &scatter.names;
    for placed in chart(frame, scatter, log).show(ui, place) {
        let response = region(ui, placed.rect, &format!("Scatter of {up} against {across}"));
        if let Some((x, y)) = response.hover_pos().map(|it| placed.values_at(it)) {
            response.on_hover_text_at_pointer(format!(
                "{across} {}\n{up} {}",
                rounded(x),
                rounded(y)
            ));
        }
    }
}
