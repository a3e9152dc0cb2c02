//! The phase plot: one series against another, with a dot where the board is now.

use egui::Ui;

use super::lines::Lines;
use super::run::Run;
use super::{RECENT, region};
use crate::gui::chart::{Axis, Chart, Mark, Panel, Placed, Ticks};
use crate::gui::theme;
use crate::gui::widgets::rounded;
use casimulator_core::base::error::printable;

pub(super) fn chart(lines: &Lines<'_>, runs: &[Run<'_>]) -> Chart {
    let (mut marks, mut all) = (Vec::new(), Vec::new());
    for run in runs {
        let readers =
            lines.phase.map(|pair| pair.map(|series| run.reader(series, lines.smoothing)));
        let Some([Some(across), Some(up)]) = readers else { continue };
        let recent = run.samples.start.max(run.samples.end.saturating_sub(RECENT))..run.samples.end;
        let points: Vec<_> = recent.map(|sample| (across(sample).0, up(sample).0)).collect();
        let now = points.last().copied().filter(|_| run.pin.is_none());
        all.extend(points.iter().copied());
        marks.push(Mark::Line { points, colour: run.colour().gamma_multiply(0.8), width: 1.0 });
        marks.extend(now.map(|at| Mark::Dot { at, colour: theme::colours().text, radius: 3.5 }));
    }
    let [across, up] = [0, 1].map(|nth| {
        let series = lines.phase.map(|pair| pair[nth]);
        let ticks =
            if series.is_some_and(|it| it.count().is_some()) { Ticks::Whole } else { Ticks::Real };
        let values = all.iter().map(|&(x, y)| [x, y][nth]);
        Axis::over(series.map(|it| printable(&it.name)).unwrap_or_default(), ticks, values)
            .padded(0.05, 0.05)
    });
    let mut chart = Chart::new(across, vec![Panel::new(up, marks)]);
    chart.legend = Run::legend(runs, None);
    chart.caption = Run::caption(runs, lines);
    chart
}

pub(super) fn explain(ui: &Ui, placed: &Placed, lines: &Lines<'_>) {
    let response = region(ui, placed.rect, "Phase plot");
    if let Some((pointer, [across, up])) = response.hover_pos().zip(lines.phase) {
        let (x, y) = placed.values_at(pointer);
        response.on_hover_text_at_pointer(format!(
            "{} {}\n{} {}",
            across.name,
            rounded(x),
            up.name,
            rounded(y)
        ));
    }
}
