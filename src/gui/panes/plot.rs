//! The large plot: the counts over time, one species against the other, and what they come to.

use std::ops::Range;

use egui::{Align2, Button, RichText, Ui, UiBuilder};
use egui_plot::{
    AxisHints, GridInput, GridMark, HLine, HoverPosition, Line, LineStyle, Plot, PlotPoint, Points,
    Text, VLine,
};

use crate::automaton::Series;
use crate::base::Generation;
use crate::gui::action::Action;
use crate::gui::theme::{self, BUTTON_HEIGHT, SPACE};
use crate::gui::widgets::{button, compact, quiet, rounded, row};
use crate::study::Rhythm;
use crate::workbench::{Frame, Saving};

/// In generations.
const SPANS: [(&str, Generation); 3] =
    [("Last 300", 300), ("Last 2,000", 2000), ("Whole run", Generation::MAX)];

/// More samples than twice this are drawn as the least and the most of each of so many stretches.
const STRETCHES: usize = 500;
/// For the plot of one species against the other, and for the cycle.
const RECENT: usize = 1200;

pub(super) struct PlotPane {
    span: Generation,
}

impl Default for PlotPane {
    fn default() -> Self {
        Self { span: 2000 }
    }
}

impl PlotPane {
    pub(super) fn show(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        let end = frame.history.samples_up_to(frame.generation);
        let before = frame.generation.checked_sub(self.span).and_then(|first| first.checked_sub(1));
        let samples = before.map_or(0, |before| frame.history.samples_up_to(before))..end;
        let spare = (ui.available_width() - 400.0).max(0.0);
        let [spans @ .., _, export] = row(ui, BUTTON_HEIGHT, [82.0, 96.0, 92.0, spare, 110.0]);
        for (place, (label, span)) in spans.into_iter().zip(SPANS) {
            if ui
                .place(place, Button::new(label).selected(self.span == span))
                .on_hover_text("The generations that are plotted.")
                .clicked()
            {
                self.span = span;
            }
        }
        let tip = "Saves the counts that are on record, up to the last two million. At high speeds, Life and sand skip generations.";
        actions
            .extend(button(ui, export, "Export CSV…", tip).then_some(Action::Save(Saving::Counts)));

        let counts = frame.series.iter().filter_map(Series::count).count();
        let words = 80.0 + 19.0 * frame.series.len().min(8) as f32;
        let height = ui.available_height() - SPACE;
        let below = if counts >= 2 { (height * 0.4).max(words) } else { words - 20.0 };
        let [top] = row(ui, (height - below).max(100.0), [1.0]);
        let [left, right] = row(ui, below, [1.3, 1.0]);
        let mut part = |rect| ui.new_child(UiBuilder::new().max_rect(rect));
        // A measure would lie flat beside a count, so the measures have a plot of their own.
        let (upper, lower) = top.split_top_bottom_at_fraction(if counts < frame.series.len() {
            counts.min(1) as f32 / 2.0
        } else {
            1.0
        });
        if counts > 0 {
            over_time(&mut part(upper), frame, samples.clone(), 0..counts);
        }
        if counts < frame.series.len() {
            over_time(&mut part(lower), frame, samples.clone(), counts..frame.series.len());
        }
        if counts >= 2 {
            against_each_other(
                &mut part(left),
                frame,
                samples.start.max(end.saturating_sub(RECENT))..end,
            );
        }
        figures(
            &mut part(if counts >= 2 {
                right.with_min_x(right.left() + SPACE)
            } else {
                left.union(right)
            }),
            frame,
            samples,
        );
    }
}

/// The counts of the recorded generation that is nearest to `x`, which is counted from `origin`.
fn counts_near(frame: &Frame, samples: Range<usize>, origin: Generation, x: f64) -> Option<String> {
    let (history, wanted) = (&frame.history, origin.saturating_add(x.round() as Generation));
    let (last, after) = (samples.clone().last()?, history.samples_up_to(wanted));
    let around = [after.saturating_sub(1), after].map(|sample| sample.clamp(samples.start, last));
    let sample =
        around.into_iter().min_by_key(|&sample| history.generation(sample).abs_diff(wanted))?;
    let lines =
        frame.series.iter().enumerate().map(|(nth, series)| {
            format!("\n{} {}", series.name, rounded(history.count(nth, sample)))
        });
    Some(format!("generation {}{}", compact(history.generation(sample)), lines.collect::<String>()))
}

fn plain_plot<'a>(name: &str, [x, y]: [&'a str; 2]) -> Plot<'a> {
    let number = rounded;
    let axis = |hints: AxisHints<'a>, label| {
        hints.label(label).label_spacing(8.0..=12.0).formatter(move |mark, _| number(mark.value))
    };
    let still = Plot::new(name).allow_drag(false).allow_zoom(false).allow_scroll(false);
    (still.allow_boxed_zoom(false).allow_axis_zoom_drag(false))
        .grid_color(theme::colours().control_hovered)
        .x_grid_spacer(|input| round_marks(input, 1.0))
        .y_grid_spacer(|input| round_marks(input, 1.0))
        .custom_x_axes(vec![axis(AxisHints::new_x(), x)])
        .custom_y_axes(vec![axis(AxisHints::new_y().min_thickness(44.0), y)])
        .label_formatter(move |hover| {
            let (HoverPosition::NearDataPoint { position, .. }
            | HoverPosition::Elsewhere { position }) = hover;
            Some(format!("{x} {}\n{y} {}", rounded(position.x), rounded(position.y)))
        })
}

/// Two to five numbers, at least `finest` apart, at steps of 1, 2 or 5 times a power of ten.
fn round_marks(GridInput { bounds: (from, to), .. }: GridInput, finest: f64) -> Vec<GridMark> {
    let least = ((to - from) / 5.0).max(finest);
    let steps = [1.0, 2.0, 5.0, 10.0].map(|times| times * 10_f64.powf(least.log10().floor()));
    let step_size = steps.into_iter().find(|&step| step >= least).unwrap_or(least);
    let values = (0..6).map(|nth| ((from / step_size).ceil() + f64::from(nth)) * step_size);
    values.filter(|&value| value <= to).map(|value| GridMark { value, step_size }).collect()
}

fn over_time(ui: &mut Ui, frame: &Frame, samples: Range<usize>, lines: Range<usize>) {
    let first_line = &frame.series[lines.start];
    let is_measure = first_line.count().is_none();
    let history = &frame.history;
    let stretch = if samples.len() > 2 * STRETCHES { samples.len().div_ceil(STRETCHES) } else { 1 };
    let first = if samples.is_empty() { 0 } else { history.generation(samples.start) };
    // Far on, a float could not tell one generation from the next.
    let origin = if first > 1 << 40 { first } else { 0 };
    let across = if origin > 0 {
        format!("generations after {}", compact(origin))
    } else {
        "generation".into()
    };
    let up = match lines.len() {
        _ if !is_measure => "count",
        1 => &first_line.name,
        _ => "value",
    };
    let plot = plain_plot(&format!("over time {up}"), [&across, up]).include_y(0.0);
    let plot = if is_measure {
        plot.y_grid_spacer(|input| round_marks(input, 1e-12))
    } else {
        plot.include_y(1.0)
    };
    let plot =
        plot.show_y(false).label_formatter(|hover| {
            let (HoverPosition::NearDataPoint { position, .. }
            | HoverPosition::Elsewhere { position }) = hover;
            counts_near(frame, samples.clone(), origin, position.x)
        });
    let shown = plot.show(ui, |plot| {
        let mut peak = 1.0_f64;
        for (nth, series) in lines.clone().zip(&frame.series[lines]) {
            let mut points = Vec::new();
            for start in samples.clone().step_by(stretch) {
                let spread = history.spread(nth, start..samples.end.min(start + stretch));
                let x = (history.generation(start) - origin) as f64;
                points.extend([[x, spread.least], [x, spread.most]].into_iter().take(stretch));
                peak = peak.max(spread.most);
            }
            let colour = theme::legible(series.colour);
            plot.line(Line::new(&series.name, points).color(colour).width(1.4));
            let mean = mean(frame, nth, since_the_last_change(frame, samples.clone()));
            let line = HLine::new(format!("mean of {}", series.name), mean)
                .style(LineStyle::dotted_loose());
            plot.hline(line.color(colour.gamma_multiply(0.7)).allow_hover(false));
        }
        let marks = history.marks().iter().filter(|mark| {
            !is_measure && (first.max(1)..=frame.generation).contains(&mark.generation)
        });
        for (nth, mark) in marks.enumerate() {
            let (x, words) = (
                (mark.generation - origin) as f64,
                format!(" {} = {:.24} ", mark.name, mark.value),
            );
            plot.vline(
                VLine::new(&words, x)
                    .color(theme::colours().quiet_text)
                    .style(LineStyle::dashed_dense())
                    .allow_hover(false),
            );
            let is_late = mark.generation - first > (frame.generation - first) / 2;
            let place = PlotPoint::new(x, peak * (1.12 - 0.1 * (nth % 3) as f64));
            let text = Text::new(
                &words,
                place,
                RichText::new(&words).small().background_color(theme::colours().well),
            );
            plot.text(text.color(theme::colours().text).anchor(if is_late {
                Align2::RIGHT_TOP
            } else {
                Align2::LEFT_TOP
            }));
        }
    });
    shown.response.accessible_name(if is_measure {
        "Measures over time"
    } else {
        "Counts over time"
    });
}

fn against_each_other(ui: &mut Ui, frame: &Frame, samples: Range<usize>) {
    let points: Vec<_> =
        samples.map(|sample| [0, 1].map(|nth| frame.history.count(nth, sample))).collect();
    let names = [0, 1].map(|nth| frame.series[nth].name.as_str());
    let shown = plain_plot("against each other", names).show(ui, |plot| {
        let now = Vec::from_iter(points.last().copied());
        plot.line(
            Line::new("path", points).color(theme::colours().accent.gamma_multiply(0.6)).width(1.0),
        );
        plot.points(Points::new("now", now).color(theme::colours().text).radius(3.5));
    });
    shown.response.accessible_name("Predators against prey");
}

fn figures(ui: &mut Ui, frame: &Frame, samples: Range<usize>) {
    let (history, samples) = (&frame.history, since_the_last_change(frame, samples));
    if samples.len() < 2 {
        let has_leapt = samples.end > 1 && history.marks().is_empty();
        ui.label(quiet(if has_leapt {
            "The run leaps further than this span: choose Whole run."
        } else {
            "Press RUN, and the counts are drawn here."
        }));
        return;
    }
    ui.spacing_mut().item_spacing.y = 3.0;
    let [first, last] = [samples.start, samples.end - 1].map(|sample| history.generation(sample));
    ui.label(quiet(format!("From generation {} to {}:", compact(first), compact(last))).small());
    for (nth, series) in frame.series.iter().enumerate() {
        let text = format!(
            "Mean {}: {}",
            series.name,
            match mean(frame, nth, samples.clone()) {
                mean if series.count().is_some() => compact(mean.round() as u128),
                mean => rounded(mean),
            }
        );
        ui.label(RichText::new(text).color(theme::legible(series.colour)));
    }
    let recent = samples.start.max(samples.end.saturating_sub(RECENT))..samples.end;
    if last - history.generation(recent.start) >= recent.len() as u128 {
        ui.label(
            quiet("At this speed not every generation is counted, so no cycle is measured.")
                .small(),
        );
        return;
    }
    let counts = |nth| recent.clone().map(|sample| history.count(nth, sample)).collect::<Vec<_>>();
    let follower = frame.series.get(1).and_then(Series::count).is_some().then(|| counts(1));
    match Rhythm::of(&counts(0), follower.as_deref()) {
        Some(Rhythm { length, lag }) => {
            ui.label(format!("One cycle takes {length} steps"));
            lag.map(|lag| {
                ui.label(format!("The {} follow {lag} steps behind", frame.series[1].name))
            });
        }
        None => drop(ui.label(quiet("No cycle so far. It takes about four to measure one."))),
    }
}

/// A mean across a change of rule would be that of neither.
fn since_the_last_change(frame: &Frame, samples: Range<usize>) -> Range<usize> {
    let last = frame.history.marks().iter().rfind(|mark| mark.generation <= frame.generation);
    let start =
        last.map_or(0, |mark| frame.history.samples_up_to(mark.generation).saturating_sub(1));
    samples.start.max(start)..samples.end
}

fn mean(frame: &Frame, series: usize, samples: Range<usize>) -> f64 {
    frame.history.mean(series, samples).unwrap_or_default()
}
