//! A sweep as a map, with a square for each pair of values. A square shows the mean of a number, or
//! else has a stripe for each run that shows which species were left.

use std::collections::BTreeMap;
use std::ops::Range;

use egui::{Color32, Rect};

use super::PointedAt;
use super::reading::{self, Reading, rows_of};
use crate::gui::chart::{self, Axis, Chart, Mark, Panel, Placed, Swatch};
use crate::gui::theme;
use casimulator_core::base::error::printable;
use casimulator_core::experiments::sweep::{Plan, Row};
use casimulator_workbench::Results;

const NONE_LEFT: Color32 = Color32::BLACK;
/// The colour between squares and of runs not yet done. Black stands out from it in either theme.
const BACKDROP: Color32 = Color32::from_rgb(0x8a, 0x92, 0x9e);
/// Half a square's side, in steps of the axes.
const HALF: f64 = 0.45;

/// The number of each square, and its ranges on the x and y axes.
fn squares(plan: &Plan) -> impl Iterator<Item = (u64, [Range<f64>; 2])> {
    let columns = plan.varied.last().map_or(1, |(_, values)| values.len() as u64);
    let around = |step: u64| step as f64 - HALF..step as f64 + HALF;
    (0..plan.runs() / u64::from(plan.repeats))
        .map(move |nth| (nth, [nth % columns, nth / columns].map(around)))
}

pub(super) fn chart(plan: &Plan, results: &Results, reading: &Reading) -> Chart {
    let mut axes = plan.varied.iter().rev().map(|(name, values)| Axis::named(name, values));
    let [across, up] =
        [(); 2].map(|()| axes.next().unwrap_or_else(|| Axis::named("", &[String::new()])));
    let [x, y] = [&across, &up].map(|axis| axis.value_at(0.0)..axis.value_at(1.0));
    let mut marks = vec![Mark::Tile { x, y, colour: BACKDROP }];
    let (mut legend, mut scale) = (BTreeMap::new(), None);
    if reading.is_a_number() {
        let mean = |nth| reading.statistics(plan, rows_of(plan, results, nth)).mean();
        let means: Vec<_> =
            squares(plan).filter_map(|(nth, square)| Some((mean(nth)?, square))).collect();
        let axis = Axis::over(&reading.title, reading.ticks.clone(), means.iter().map(|it| it.0));
        marks.extend(means.into_iter().map(|(mean, [x, y])| Mark::Tile {
            x,
            y,
            colour: chart::shade(axis.share_of(mean)),
        }));
        legend.extend(
            reading
                .warning(plan)
                .map(|words| ((0, words), chart::shade(axis.share_of(plan.steps as f64)))),
        );
        scale = Some(axis);
    } else {
        for (nth, [x, y]) in squares(plan) {
            let edge = |stripe: u64| x.start + 2.0 * HALF * stripe as f64 / f64::from(plan.repeats);
            for row in rows_of(plan, results, nth) {
                let (stripe, (name, colour)) =
                    (row.index % u64::from(plan.repeats), fate(reading, row));
                legend.insert((reading.species.len() - reading.survivors(row).len(), name), colour);
                match marks.last_mut() {
                    // Equal neighbours are one tile, so that no seam shows.
                    Some(Mark::Tile { x, colour: last, .. })
                        if *last == colour && x.end == edge(stripe) =>
                    {
                        x.end = edge(stripe + 1)
                    }
                    _ => marks.push(Mark::Tile {
                        x: edge(stripe)..edge(stripe + 1),
                        y: y.clone(),
                        colour,
                    }),
                }
            }
        }
    }
    let mut chart = Chart::new(across, vec![Panel::new(up, marks)]);
    chart.legend =
        legend.into_iter().map(|((_, name), colour)| (Swatch::Square, colour, name)).collect();
    chart.caption = reading::caption(
        plan,
        results,
        if scale.is_some() { "A square is the mean of its runs." } else { "A stripe is one run." },
    );
    chart.scale = scale;
    chart
}

pub(super) fn places(plan: &Plan, placed: &Placed) -> Vec<Rect> {
    let corners = |[x, y]: [Range<f64>; 2]| {
        [(x.start, y.start), (x.end, y.end)].map(|it| placed.position_of(it))
    };
    squares(plan).map(|(_, square)| Rect::from_points(&corners(square)).expand(1.0)).collect()
}

/// The run of the stripe under the pointer, or else the run that is nearest to the square's mean.
pub(super) fn point_at(
    plan: &Plan,
    runs: Vec<Row>,
    reading: &Reading,
    combination: u64,
    (x, _): (f64, f64),
) -> PointedAt {
    let (repeats, share) = (u64::from(plan.repeats), (x - x.round() + HALF) / (2.0 * HALF));
    let run = combination * repeats + ((share * repeats as f64) as u64).min(repeats - 1);
    let (run, words) = match reading
        .statistics(plan, &runs)
        .mean()
        .filter(|_| reading.is_a_number())
    {
        Some(mean) => reading.nearest(plan, &runs, mean).unwrap_or((run, Vec::new())),
        None => {
            let done = runs.iter().filter(|row| row.index == run);
            (run, done.map(|row| format!("Seed {}: {}", row.seed, fate(reading, row).0)).collect())
        }
    };
    PointedAt { run, words }
}

/// The name and colour of a run's outcome. Coexistence is the lightest, so the map reads in grey.
fn fate(reading: &Reading, row: &Row) -> (String, Color32) {
    let left = reading.survivors(row);
    if left.is_empty() {
        return ("none left".into(), NONE_LEFT);
    } else if left.len() == reading.species.len() {
        return (if left.len() > 1 { "coexist" } else { "some left" }.into(), theme::DARK.accent);
    }
    let names: Vec<_> = left.iter().map(|it| printable(&it.name)).collect();
    let mix = |mix: Color32, (nth, colour)| mix.lerp_to_gamma(colour, 1.0 / f32::from(nth));
    let colour = (1_u16..).zip(left.iter().map(|it| theme::colour(it.colour))).fold(NONE_LEFT, mix);
    (format!("only {}", names.join(" and ")), NONE_LEFT.lerp_to_gamma(colour, 0.75))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn none_left_stands_out_from_what_is_around_it() {
        assert!(theme::contrast(NONE_LEFT, BACKDROP) >= 4.5);
    }
}
