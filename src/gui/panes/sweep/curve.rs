//! A sweep of one parameter as a curve: the mean with error bars, and a dot for each run.

use egui::Rect;

use super::PointedAt;
use super::reading::{self, Reading, rows_of};
use crate::gui::chart::{Axis, Chart, Mark, Panel, Placed, Swatch, Ticks};
use crate::gui::theme;
use casimulator_core::experiments::sweep::{Plan, Row};
use casimulator_workbench::Results;

fn positions(plan: &Plan) -> Vec<f64> {
    let values = plan.varied.iter().flat_map(|(_, values)| values);
    let numbers = values.map(|value| value.trim_end_matches('%').parse::<f64>().ok());
    numbers.map(|number| number.filter(|it| it.is_finite()).unwrap_or(0.0)).collect()
}

pub(super) fn chart(plan: &Plan, results: &Results, reading: &Reading) -> Chart {
    let (colours, positions) = (theme::colours(), positions(plan));
    let (mut marks, mut bars, mut means) = (Vec::new(), Vec::new(), Vec::new());
    for (combination, &x) in (0..).zip(&positions) {
        let rows = rows_of(plan, results, combination);
        let colour = colours.quiet_text.gamma_multiply(0.55);
        let values = rows.clone().filter_map(|row| reading.value(plan, row));
        marks.extend(values.map(|value| Mark::Dot { at: (x, value), colour, radius: 2.0 }));
        let statistics = reading.statistics(plan, rows);
        if let Some(mean) = statistics.mean() {
            let reach = statistics.standard_deviation().unwrap_or(0.0);
            bars.push(Mark::ErrorBar { at: (x, mean), reach, colour: colours.accent });
            means.push((x, mean));
        }
    }
    marks.push(Mark::Line { points: means, colour: colours.accent, width: 1.5 });
    marks.extend(bars);

    let (name, values) = &plan.varied[0];
    let ticks = match values[0].ends_with('%') {
        true => Ticks::Percent,
        false if positions.iter().all(|x| x.fract() == 0.0) => Ticks::Whole,
        false => Ticks::Real,
    };
    let heights = marks.iter().flat_map(Mark::heights).chain([0.0]);
    let up = Axis::over(&reading.title, reading.ticks.clone(), heights).padded(0.03, 0.04);
    let mut chart = Chart::new(
        Axis::over(name, ticks, positions).padded(0.04, 0.04),
        vec![Panel::new(up, marks)],
    );
    let key =
        [format!("mean ± sd, {} runs", plan.repeats)].into_iter().chain(reading.warning(plan));
    chart.legend.push((Swatch::Line, colours.accent, key.collect::<Vec<_>>().join("; ")));
    chart.caption = reading::caption(
        plan,
        results,
        "A bar is one standard deviation on either side of the mean, and a grey dot is one run.",
    );
    chart
}

/// The clickable area of each value: an upright strip.
pub(super) fn places(plan: &Plan, placed: &Placed) -> Vec<Rect> {
    let centres: Vec<_> =
        positions(plan).into_iter().map(|x| placed.position_of((x, 0.0)).x).collect();
    let half = centres.get(1).map_or(placed.rect.width(), |second| (second - centres[0]) / 2.0);
    let strip = |x: &f32| {
        Rect::from_x_y_ranges(x - half..=x + half, placed.rect.y_range()).intersect(placed.rect)
    };
    centres.iter().map(strip).collect()
}

pub(super) fn point_at(
    plan: &Plan,
    runs: Vec<Row>,
    reading: &Reading,
    combination: u64,
    (_, y): (f64, f64),
) -> PointedAt {
    let (run, words) = reading
        .nearest(plan, &runs, y)
        .unwrap_or((combination * u64::from(plan.repeats), Vec::new()));
    PointedAt { run, words }
}
