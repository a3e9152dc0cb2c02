//! A histogram: in each bin, a bar for each kind of creature.

use std::ops::Range;

use egui::{Rect, Ui};

use super::log_axes::LogAxes;
use super::{kinds, region};
use crate::gui::chart::{Axis, Chart, Mark, Panel, Ticks};
use crate::gui::widgets::{compact, rounded};
use casimulator_workbench::{Frame, Histogram};

/// The share of a bin that stays free on either side of its bars.
const GAP: f64 = 0.06;

/// Where the bins meet on the axis. A bar of whole numbers stands over its number, not beside it.
fn edges(histogram: &Histogram) -> Vec<f64> {
    let shift = if histogram.is_whole && !histogram.has_log_bins { 0.5 } else { 0.0 };
    histogram.edges.iter().map(|edge| edge - shift).collect()
}

pub(super) fn chart(frame: &Frame, histogram: &Histogram, log: LogAxes) -> Chart {
    let &Histogram { ref name, ref counts, left_out, has_log_bins, .. } = histogram;
    let title = kinds::title(
        name,
        [
            Some(
                histogram
                    .mean
                    .map_or("none has it".into(), |mean| format!("mean {}", rounded(mean))),
            ),
            (left_out > 0).then(|| format!("{} at 0 or less", compact(left_out.into()))),
        ],
    );
    let (edges, ticks) =
        (edges(histogram), if histogram.is_whole { Ticks::Whole } else { Ticks::Real });
    let across = Axis::scaled(title, (ticks, has_log_bins), edges.clone()).padded(0.02, 0.02);
    let sampled = histogram.is_sampled.then(|| "a sample".into());
    let title = kinds::title(kinds::noun(histogram.is_of_creatures), [sampled]);
    // On a log axis, a count of 1 still needs a bar.
    let floor = if log.up { 0.5 } else { 0.0 };
    let heights = counts.values().flatten().map(|&count| count as f64).chain([floor, 1.0]);
    let up = Axis::scaled(title, (Ticks::Whole, log.up), heights).padded(0.0, 0.06);

    let mut marks = Vec::new();
    for (nth, (&kind, of_the_kind)) in counts.iter().enumerate() {
        for (bin, &count) in edges.windows(2).zip(of_the_kind).filter(|it| *it.1 > 0) {
            let [from, to] = [bin[0], bin[1]].map(|edge| across.share_of(edge));
            let side = |nth: usize| {
                let within = GAP + (1.0 - 2.0 * GAP) * nth as f64 / counts.len() as f64;
                across.value_at(from + (to - from) * within)
            };
            let (x, y) = (side(nth)..side(nth + 1), floor..count as f64);
            marks.push(Mark::Tile { x, y, colour: kinds::colour(frame, kind) });
        }
    }
    let mut chart = Chart::new(across, vec![Panel::new(up, marks)]);
    chart.legend = kinds::legend(frame, counts.keys().copied());
    chart.caption = kinds::caption(frame);
    chart
}

/// Draws the histogram, and under the pointer gives a bin's counts.
pub(super) fn show(ui: &Ui, place: Rect, frame: &Frame, histogram: &Histogram, log: LogAxes) {
    for placed in chart(frame, histogram, log).show(ui, place) {
        let response = region(ui, placed.rect, &format!("Histogram of {}", histogram.name));
        let Some((x, _)) = response.hover_pos().map(|it| placed.values_at(it)) else { continue };
        if let Some(bin) = edges(histogram).windows(2).position(|it| (it[0]..it[1]).contains(&x)) {
            let mut text = name_of_a_bin(histogram, histogram.edges[bin]..histogram.edges[bin + 1]);
            for (&kind, counts) in &histogram.counts {
                text += &format!("\n{} {}", kinds::name(frame, kind), compact(counts[bin].into()));
            }
            response.on_hover_text_at_pointer(text);
        }
    }
}

fn name_of_a_bin(histogram: &Histogram, Range { start, end }: Range<f64>) -> String {
    let (name, first) = (&histogram.name, rounded(start));
    match histogram.is_whole {
        true if end - start == 1.0 => format!("{name} {first}"),
        true => format!("{name} {first} to {}", rounded(end - 1.0)),
        false => format!("{name} from {first}, below {}", rounded(end)),
    }
}
