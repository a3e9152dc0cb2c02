//! The series of each run, generation by generation.

use egui::{Color32, Ui};

use super::lines::Lines;
use super::region;
use super::run::Run;
use crate::gui::chart::{Axis, Chart, Mark, Panel, Placed, Swatch, Ticks};
use crate::gui::theme;
use crate::gui::widgets::{compact, quiet, rounded};
use casimulator_core::base::Generation;
use casimulator_core::base::error::printable;
use casimulator_core::interface::Series;
use casimulator_workbench::Frame;

/// The most panels in a chart. More would each get too little height.
const MOST_PANELS: usize = 12;

fn first_generation(runs: &[Run<'_>]) -> Generation {
    let firsts =
        runs.iter().filter_map(|run| Some(run.history.generation(run.samples.clone().next()?)));
    firsts.min().unwrap_or(0)
}

/// The generation that the axis counts from. Far from 0, a float cannot tell generations apart.
fn origin(runs: &[Run<'_>]) -> Generation {
    Some(first_generation(runs)).filter(|&first| first > 1 << 40).unwrap_or(0)
}

/// The series of each panel. Two that have their own axes share one, unless runs are compared.
fn groups<'a>(lines: &Lines<'a>, runs: &[Run<'_>]) -> Vec<Vec<&'a Series>> {
    if Run::are_compared(runs) || (lines.has_own_axes && lines.shown.len() > 2) {
        // A series that is zero in every run would only crowd the others.
        let mut shown = lines.shown.clone();
        if shown.iter().any(|series| runs.iter().any(|run| run.has_any(series))) {
            shown.retain(|series| runs.iter().any(|run| run.has_any(series)));
        }
        return shown.into_iter().take(MOST_PANELS).map(|series| vec![series]).collect();
    }
    // A measure would lie flat beside a count, so the measures have a panel of their own.
    let (counts, measures) =
        lines.shown.iter().partition(|it| it.count().is_some() || lines.has_own_axes);
    [counts, measures].into_iter().filter(|group: &Vec<_>| !group.is_empty()).collect()
}

pub(super) fn chart(frame: &Frame, lines: &Lines<'_>, runs: &[Run<'_>]) -> Chart {
    let (origin, are_compared, groups) =
        (origin(runs), Run::are_compared(runs), groups(lines, runs));
    let mut title = match origin {
        0 => "generation".into(),
        _ => format!("generations after {}", compact(origin)),
    };
    if lines.smoothing > 1 {
        title += &format!(" (smoothed over {})", lines.smoothing);
    }
    let ends = runs.iter().flat_map(|run| {
        let ends = run.samples.clone().take(1).chain(run.samples.clone().last());
        ends.map(|sample| (run.history.generation(sample) - origin) as f64)
    });
    // A log axis has no place for generation 0, and starts at the next.
    let ends = ends.map(|it| if lines.log.across { it.max(1.0) } else { it });
    let across = Axis::scaled(title, (Ticks::Whole, lines.log.across), ends);
    let panels = groups.iter().enumerate().map(|(nth, group)| {
        let events = events(frame, runs, nth == 0);
        let headroom = if events.is_empty() || nth > 0 { 0.06 } else { 0.2 };
        let mut panel = panel(frame, lines, runs, group, headroom);
        panel.marks.extend(events);
        panel
    });
    let mut chart = Chart::new(across, panels.collect());
    if groups.iter().any(|group| group.len() > 1) && !lines.has_own_axes {
        let entry = |it: &&Series| (Swatch::Line, theme::legible(it.colour), printable(&it.name));
        chart.legend.extend(lines.shown.iter().map(entry));
    }
    chart.legend.extend(Run::legend(runs, (!are_compared).then_some(theme::colours().quiet_text)));
    chart.caption = Run::caption(runs, lines);
    chart
}

fn panel(
    frame: &Frame,
    lines: &Lines<'_>,
    runs: &[Run<'_>],
    group: &[&Series],
    headroom: f64,
) -> Panel {
    let axis = |title: &str, series: &Series, marks: &[Mark]| {
        let ticks = if series.count().is_some() { Ticks::Whole } else { Ticks::Real };
        let heights = marks.iter().flat_map(Mark::heights).chain([0.0]);
        // A log axis has 0 at its foot, and the least value must stand clear of that.
        let footroom = if lines.log.up { 0.06 } else { 0.0 };
        Axis::scaled(printable(title), (ticks, lines.log.up), heights).padded(footroom, headroom)
    };
    let own_axis = |series: &Series, marks: &[Mark]| {
        let mut axis = axis(&series.name, series, marks);
        axis.colour = (!Run::are_compared(runs)).then(|| theme::legible(series.colour));
        axis
    };
    let marks_of = |series, height: &dyn Fn(f64) -> f64| marks(frame, lines, runs, series, height);
    let mut marks = marks_of(group[0], &|it| it);
    match *group {
        [only] => Panel::new(own_axis(only, &marks), marks),
        [left, right] if lines.has_own_axes => {
            let (up, second) =
                (own_axis(left, &marks), own_axis(right, &marks_of(right, &|it| it)));
            marks.extend(marks_of(right, &|value| up.value_at(second.share_of(value))));
            Panel { up, right: Some(second), marks }
        }
        _ => {
            marks.extend(group[1..].iter().flat_map(|series| marks_of(series, &|it| it)));
            let title = if group[0].count().is_some() { "count" } else { "value" };
            Panel::new(axis(title, group[0], &marks), marks)
        }
    }
}

/// The curves of one series in every run. `height` maps a value onto the panel's axis.
fn marks(
    frame: &Frame,
    lines: &Lines<'_>,
    runs: &[Run<'_>],
    series: &Series,
    height: &dyn Fn(f64) -> f64,
) -> Vec<Mark> {
    let (mut marks, origin) = (Vec::new(), origin(runs));
    let floor = if series.count().is_some() { 0.0 } else { f64::NEG_INFINITY };
    for run in runs {
        let colour: Color32 =
            if Run::are_compared(runs) { run.colour() } else { theme::legible(series.colour) };
        let curve = run.curve(series, lines.smoothing, lines.log.across);
        let curve = curve.iter().map(|&(generation, value, deviation)| {
            ((generation - origin) as f64, value, deviation)
        });
        let curve = curve.filter(|&(x, ..)| x > 0.0 || !lines.log.across);
        if run.deviations.is_some() {
            let span = |(x, mean, deviation): (f64, f64, f64)| {
                (x, height((mean - deviation).max(floor))..height(mean + deviation))
            };
            marks.push(Mark::Band { spans: curve.clone().map(span).collect(), colour });
        }
        let width = match run.deviations {
            Some(_) => 2.0,
            None if runs.iter().any(|other| other.deviations.is_some()) => 1.0,
            None => 1.5,
        };
        marks.push(Mark::Line {
            points: curve.map(|(x, value, _)| (x, height(value))).collect(),
            colour,
            width,
        });
    }
    if let [live] = runs
        && live.samples.len() > 1
        && let Some(mean) = super::figures::mean(frame, series, live)
    {
        marks.push(Mark::Level {
            y: height(mean),
            colour: theme::legible(series.colour).gamma_multiply(0.7),
        });
    }
    marks
}

/// The marks for where the live run's parameters changed.
fn events(frame: &Frame, runs: &[Run<'_>], has_words: bool) -> Vec<Mark> {
    let in_view =
        first_generation(runs).max(frame.series_history.generation(0) + 1)..=frame.generation;
    let marks =
        frame.series_history.marks().iter().filter(|mark| in_view.contains(&mark.generation));
    let events = marks.map(|mark| Mark::Event {
        x: (mark.generation - origin(runs)) as f64,
        text: if has_words {
            printable(&format!("{} = {:.24}", mark.name, mark.value))
        } else {
            String::new()
        },
    });
    events.collect()
}

/// Names the `nth` panel, and under the pointer gives its counts as they were recorded.
pub(super) fn explain(ui: &Ui, placed: &Placed, nth: usize, lines: &Lines<'_>, runs: &[Run<'_>]) {
    let groups = groups(lines, runs);
    let name = match groups[nth][..] {
        [only] if groups.len() > 2 || Run::are_compared(runs) => format!("{} over time", only.name),
        _ if groups[nth][0].count().is_some() => "Counts over time".into(),
        _ => "Measures over time".into(),
    };
    let response = region(ui, placed.rect, &name);
    let Some(pointer) = response.hover_pos() else { return };
    ui.painter().vline(pointer.x, placed.rect.y_range(), (1.0, theme::colours().quiet_text));
    let wanted = origin(runs).saturating_add(placed.values_at(pointer).0.round() as Generation);
    response.on_hover_ui_at_pointer(|ui| {
        for run in runs {
            let Some(sample) = nearest(run, wanted) else { continue };
            let values = groups[nth].iter().take(MOST_PANELS).filter_map(|series| {
                let (value, deviation) = run.reader(series, 1)?(sample);
                let deviation = run.deviations.map(|_| format!(" ± {}", rounded(deviation)));
                Some(format!(
                    "\n{} {}{}",
                    series.name,
                    rounded(value),
                    deviation.unwrap_or_default()
                ))
            });
            if runs.len() > 1 {
                ui.label(quiet(&run.label).small());
            }
            ui.label(format!(
                "generation {}{}",
                compact(run.history.generation(sample)),
                values.collect::<String>()
            ));
        }
    });
}

/// The sample nearest to generation `wanted`, or `None` beyond the run's ends.
fn nearest(run: &Run<'_>, wanted: Generation) -> Option<usize> {
    let (history, first, last) = (run.history, run.samples.start, run.samples.clone().last()?);
    let after = history.samples_up_to(wanted);
    let around = [after.saturating_sub(1), after].map(|sample| sample.clamp(first, last));
    let is_within = (history.generation(first)..=history.generation(last)).contains(&wanted);
    around
        .into_iter()
        .min_by_key(|&sample| history.generation(sample).abs_diff(wanted))
        .filter(|_| is_within)
}
