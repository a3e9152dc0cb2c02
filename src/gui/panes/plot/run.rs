//! The runs on the plot, pinned and live, and the points of their curves.

use std::ops::Range;

use egui::Color32;

use super::lines::Lines;
use crate::gui::chart::Swatch;
use crate::gui::theme;
use casimulator_core::base::{Colour, Generation};
use casimulator_core::interface::Series;
use casimulator_workbench::{Conditions, Frame, PinId, SeriesHistory};

/// A long run is cut into this many stretches, each drawn as its least and its greatest value.
const STRETCHES: usize = 500;

/// The colours of pinned runs, which red-green colour-blind people can tell apart too.
const PIN_COLOURS: [[u8; 3]; 5] = [
    [0xe6, 0x9f, 0x00],
    [0xe0, 0x6c, 0xb4],
    [0x9b, 0x8c, 0xf2],
    [0xd5, 0x4e, 0x20],
    [0x56, 0xb4, 0xe9],
];

pub(super) struct Run<'a> {
    /// The run's pin, or `None` for the live run.
    pub(super) pin: Option<PinId>,
    pub(super) label: String,
    conditions: &'a Conditions,
    pub(super) history: &'a SeriesHistory,
    /// For the mean of repeats, their standard deviations.
    pub(super) deviations: Option<&'a SeriesHistory>,
    /// The samples that are in view.
    pub(super) samples: Range<usize>,
    /// How many samples the run has up to the present.
    length: usize,
    colour: Option<Colour>,
}

impl<'a> Run<'a> {
    /// The pins that share a series with the board, and then the live run.
    pub(super) fn all(frame: &'a Frame, span: Generation) -> Vec<Self> {
        let live = Self {
            pin: None,
            label: String::new(),
            conditions: &frame.conditions,
            history: &frame.series_history,
            deviations: None,
            samples: 0..0,
            length: frame.series_history.samples_up_to(frame.generation),
            colour: None,
        };
        let pins = frame.pins.iter().zip(PIN_COLOURS).filter(|it| it.0.has_any_of(&frame.series));
        let pins = pins.map(|(pin, colour)| Self {
            pin: Some(pin.id),
            label: pin
                .repeats
                .as_ref()
                .map_or(String::new(), |it| format!("mean ± sd, {} runs", it.0)),
            conditions: &pin.conditions,
            history: &pin.history,
            deviations: pin.repeats.as_ref().map(|it| &it.1),
            samples: 0..0,
            length: pin.history.len(),
            colour: Some(Colour(colour)),
        });
        let mut runs: Vec<_> = pins.chain([live]).collect();

        // After RESET the live run is short, and the pinned ones stay in view from its start on.
        let ends =
            runs.iter().filter_map(|run| Some(run.history.generation(run.length.checked_sub(1)?)));
        let reach =
            ends.max().unwrap_or(0).min(frame.series_history.generation(0).saturating_add(span));
        let last = frame.generation.max(reach);
        let before = last.checked_sub(span).and_then(|first| first.checked_sub(1));
        for run in &mut runs {
            let end = run.history.samples_up_to(last).min(run.length);
            run.samples =
                before.map_or(0, |before| run.history.samples_up_to(before)).min(end)..end;
        }
        label(&mut runs);
        runs
    }

    /// Whether runs are being compared. A colour then stands for a run, and otherwise for a series.
    pub(super) fn are_compared(runs: &[Self]) -> bool {
        runs.len() > 2 || runs.iter().any(|run| run.pin.is_some() && run.deviations.is_none())
    }

    pub(super) fn colour(&self) -> Color32 {
        self.colour.map_or(theme::colours().accent, theme::legible)
    }

    /// The legend of the runs, all in `colour`, or each in its own if that is `None`.
    pub(super) fn legend(runs: &[Self], colour: Option<Color32>) -> Vec<(Swatch, Color32, String)> {
        let entry = |run: &Self| {
            let swatch = if run.deviations.is_some() { Swatch::Band } else { Swatch::Line };
            (swatch, colour.unwrap_or(run.colour()), run.label.clone())
        };
        runs.iter().filter(|run| runs.len() > 1 && run.samples.len() > 1).map(entry).collect()
    }

    /// What the runs have in common, and what was done to their curves.
    pub(super) fn caption(runs: &[Self], lines: &Lines<'_>) -> String {
        let conditions: Vec<_> =
            runs.iter().filter(|run| run.samples.len() > 1).map(|run| run.conditions).collect();
        let mut sentences = vec![Conditions::shared(&conditions)];
        if runs.iter().any(|run| run.deviations.is_some()) {
            sentences.push("Repeats have the seeds from 1 up".into());
        }
        if lines.smoothing > 1 {
            sentences.push(format!("Each point is the mean of {} generations", lines.smoothing));
        }
        sentences.into_iter().filter(|it| !it.is_empty()).map(|it| it + ". ").collect()
    }

    /// Whether the series leaves zero anywhere in view.
    pub(super) fn has_any(&self, series: &Series) -> bool {
        let nth = self.history.series_named(&series.name);
        nth.is_some_and(|nth| self.samples.clone().any(|it| self.history.count(nth, it) != 0.0))
    }

    /// Maps a sample to the series' smoothed value and deviation. It is `None` if the run lacks it.
    pub(super) fn reader(
        &self,
        series: &Series,
        smoothing: usize,
    ) -> Option<impl Fn(usize) -> (f64, f64)> {
        let nth = self.history.series_named(&series.name)?;
        let read = move |history, sample| smoothed(history, nth, sample, self.length, smoothing);
        Some(move |sample| {
            (read(self.history, sample), self.deviations.map_or(0.0, |it| read(it, sample)))
        })
    }

    /// Generations in view, each with a value and its standard deviation. For a log axis, they
    /// lie closer together at the start.
    pub(super) fn curve(
        &self,
        series: &Series,
        smoothing: usize,
        is_log: bool,
    ) -> Vec<(Generation, f64, f64)> {
        let Some((nth, read)) =
            self.history.series_named(&series.name).zip(self.reader(series, smoothing))
        else {
            return Vec::new();
        };
        let Range { start, end } = self.samples;
        let stretch =
            if end - start > 2 * STRETCHES { (end - start).div_ceil(STRETCHES) } else { 1 };
        let mut points = Vec::new();
        // Stretches start at multiples of their length, so that a moving curve does not shimmer.
        let stretch_at = |sample: usize| match is_log {
            true => ((sample - start) / 50).clamp(1, stretch),
            false => stretch,
        };
        let first = if is_log { start } else { start.next_multiple_of(stretch) };
        let inner = std::iter::successors(Some(first), |&it| Some(it + stretch_at(it)));
        let inner = inner.take_while(|&it| it < end);
        let mut samples: Vec<_> =
            self.samples.clone().take(1).chain(inner).chain(self.samples.clone().last()).collect();
        samples.dedup();
        for sample in samples {
            let (generation, (value, deviation)) = (self.history.generation(sample), read(sample));
            let stretch = stretch_at(sample);
            if stretch <= smoothing || self.deviations.is_some() {
                points.push((generation, value, deviation));
            } else {
                let spread = self.history.spread(nth, sample..end.min(sample + stretch));
                points.extend([spread.least, spread.most].map(|value| (generation, value, 0.0)));
            }
        }
        points
    }
}

fn label(runs: &mut [Run<'_>]) {
    let differences =
        Conditions::differences(&runs.iter().map(|run| run.conditions).collect::<Vec<_>>());
    for (run, difference) in runs.iter_mut().zip(differences) {
        let parts = [difference, std::mem::take(&mut run.label)];
        run.label = parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", ");
    }
    let labels: Vec<_> = runs.iter().map(|run| run.label.clone()).collect();
    for (nth, run) in runs.iter_mut().enumerate() {
        let name = run.pin.map_or("this run".into(), |_| format!("pin {}", nth + 1));
        if run.label.is_empty() {
            run.label = name;
        } else if labels.iter().filter(|&label| *label == run.label).count() > 1 {
            run.label += &format!(" ({name})");
        }
    }
}

/// The mean of `width` generations around a sample, among the first `length` samples. Near the ends
/// it takes fewer, and where generations were skipped only the sample itself.
fn smoothed(
    history: &SeriesHistory,
    series: usize,
    sample: usize,
    length: usize,
    width: usize,
) -> f64 {
    let reach = (width / 2).min(sample).min(length - 1 - sample);
    let (first, last) = (sample - reach, sample + reach);
    if reach == 0
        || history.generation(last) - history.generation(first) > (last - first) as Generation
    {
        return history.count(series, sample);
    }
    let sum: f64 = (first..=last).map(|it| history.count(series, it)).sum();
    // An even width stays centred by taking half of each end.
    match 2 * reach == width {
        true => {
            (sum - (history.count(series, first) + history.count(series, last)) / 2.0)
                / width as f64
        }
        false => sum / (2 * reach + 1) as f64,
    }
}
