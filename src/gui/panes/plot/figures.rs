//! Statistics of the live run: its means, and the length of its cycle.

use std::ops::Range;

use egui::{Label, RichText, Ui};

use super::RECENT;
use super::lines::Lines;
use super::run::Run;
use crate::gui::theme;
use crate::gui::widgets::{compact, quiet, rounded};
use casimulator_core::experiments::Rhythm;
use casimulator_core::interface::Series;
use casimulator_workbench::Frame;

const MOST_MEANS: usize = 8;

pub(super) fn show(ui: &mut Ui, frame: &Frame, lines: &Lines<'_>, runs: &[Run<'_>]) {
    let Some(live) = runs.last() else { return };
    let (history, samples) = (live.history, since_the_last_change(frame, live));
    if samples.len() < 2 {
        let has_leapt = samples.end > 1 && history.marks().is_empty();
        ui.label(quiet(if has_leapt {
            "The run leaps further than this span: choose Whole run."
        } else if runs.len() > 1 {
            "Point at the plot to read its curves. RUN adds this board's own."
        } else {
            "Press RUN, and the counts are drawn here."
        }));
        return;
    }
    ui.spacing_mut().item_spacing.y = 3.0;
    let [first, last] = [samples.start, samples.end - 1].map(|sample| history.generation(sample));
    let subject = if runs.len() > 1 { "This run, from" } else { "From" };
    ui.label(
        quiet(format!("{subject} generation {} to {}:", compact(first), compact(last))).small(),
    );
    for series in lines.shown.iter().take(MOST_MEANS) {
        let mean = mean(frame, series, live).unwrap_or_default();
        let mean =
            if series.count().is_some() { compact(mean.round() as u128) } else { rounded(mean) };
        let text = RichText::new(format!("Mean {}: {mean}", series.name));
        ui.add(Label::new(text.color(theme::legible(series.colour))).truncate());
    }
    let recent = samples.start.max(samples.end.saturating_sub(RECENT))..samples.end;
    if last - history.generation(recent.start) >= recent.len() as u128 {
        ui.label(
            quiet("At this speed not every generation is counted, so no cycle is measured.")
                .small(),
        );
        return;
    }
    let counts = |series: &Series| -> Vec<_> {
        let read = live.reader(series, 1);
        recent.clone().filter_map(|sample| Some(read.as_ref()?(sample).0)).collect()
    };
    let leader = lines.phase.map(|pair| pair[0]).or(lines.shown.first().copied());
    let follower = lines.phase.map(|pair| pair[1]).filter(|it| it.count().is_some());
    match Rhythm::of(&leader.map(counts).unwrap_or_default(), follower.map(counts).as_deref()) {
        Some(Rhythm { length, lag }) => {
            ui.label(format!("One cycle takes {length} steps"));
            lag.zip(follower)
                .map(|(lag, it)| ui.label(format!("The {} follow {lag} steps behind", it.name)));
        }
        None => drop(ui.label(quiet("No cycle so far. It takes about four to measure one."))),
    }
}

/// The samples since a parameter last changed. A mean across a change would describe neither rule.
fn since_the_last_change(frame: &Frame, live: &Run<'_>) -> Range<usize> {
    let last =
        frame.series_history.marks().iter().rfind(|mark| mark.generation <= frame.generation);
    let start = last
        .map_or(0, |mark| frame.series_history.samples_up_to(mark.generation).saturating_sub(1));
    live.samples.start.max(start)..live.samples.end
}

pub(super) fn mean(frame: &Frame, series: &Series, live: &Run<'_>) -> Option<f64> {
    live.history.mean(live.history.series_named(&series.name)?, since_the_last_change(frame, live))
}
