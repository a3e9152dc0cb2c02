//! The large plot: the counts over time, one against another, and what they come to. Where
//! creatures or cells have numbers, it also shows how those are distributed.

mod figures;
mod histogram;
mod kinds;
mod lines;
mod log_axes;
mod over_time;
mod phase;
mod run;
mod scatter;
mod views;

use std::collections::HashMap;

use egui::{Rect, ScrollArea, Sense, Ui, UiBuilder};

use self::lines::{Choices, Lines};
use self::run::Run;
use self::views::{View, Views};
use crate::gui::action::Action;
use crate::gui::chart::Chart;
use crate::gui::commands;
use crate::gui::theme::{BUTTON_HEIGHT, ROW_HEIGHT, SPACE};
use crate::gui::widgets::{choice, inside, menu, row};
use casimulator_core::base::Generation;
use casimulator_core::base::Name;
use casimulator_core::interface::Counting;
use casimulator_workbench::{DistributionsWanted, Frame, RecordsCommand};

/// The spans that the user can plot, in generations.
const SPANS: [(&str, Generation); 3] =
    [("Last 300", 300), ("Last 2,000", 2000), ("Whole run", Generation::MAX)];
/// How many of the latest samples the phase plot and the search for a cycle use.
const RECENT: usize = 1200;
/// In a lower pane, the first histogram stands beside the curves and not under them.
const LEAST_HEIGHT_TO_STACK: f32 = 380.0;
const HISTOGRAM_HEIGHT: f32 = 170.0;

pub(in crate::gui) struct PlotPane {
    span: Generation,
    choices: HashMap<Name, Choices>,
    views: Views,
}

impl Default for PlotPane {
    fn default() -> Self {
        Self { span: 2000, choices: HashMap::new(), views: Views::default() }
    }
}

impl PlotPane {
    fn lines<'a>(&self, frame: &'a Frame) -> Lines<'a> {
        Lines::of(frame, self.choices.get(frame.kind.id()).unwrap_or(&Choices::default()))
    }

    /// Which counts a table needs, to include all that is plotted.
    pub(in crate::gui) fn counting(&self, frame: &Frame) -> Counting {
        self.lines(frame).counting
    }

    pub(in crate::gui) fn over_time(&self, frame: &Frame) -> Chart {
        over_time::chart(frame, &self.lines(frame), &Run::all(frame, self.span))
    }

    /// The phase plot, if at least two series are plotted.
    pub(in crate::gui) fn phase(&self, frame: &Frame) -> Option<Chart> {
        let lines = self.lines(frame);
        lines.phase.map(|_| phase::chart(&lines, &Run::all(frame, self.span)))
    }

    /// The first histogram in view.
    pub(in crate::gui) fn histogram(&self, frame: &Frame) -> Option<Chart> {
        let gathered = frame.distributions.histograms.first()?;
        Some(histogram::chart(frame, gathered, self.views.of_histograms))
    }

    /// The scatter, if it is in view.
    pub(in crate::gui) fn scatter(&self, frame: &Frame) -> Option<Chart> {
        let gathered = frame.distributions.scatter.as_ref()?;
        Some(scatter::chart(frame, gathered, self.views.of_the_scatter))
    }

    pub(super) fn wanted(&self, frame: &Frame) -> DistributionsWanted {
        self.views.wanted(frame)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        self.views.chooser(ui, frame);
        match self.views.view(frame) {
            View::OverTime => self.show_over_time(ui, frame, actions),
            View::Histogram => self.views.show_histogram(ui, frame),
            View::Scatter => self.views.show_scatter(ui, frame),
        }
    }

    fn show_over_time(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        let choices = self.choices.entry(frame.kind.id().clone()).or_default();
        let (lines, runs) = (Lines::of(frame, choices), Run::all(frame, self.span));
        // With the usual padding, the buttons would overlap in the narrowest pane.
        ui.spacing_mut().button_padding.x = 2.0;
        let spare = (ui.available_width() - 400.0).max(0.0);
        let [span, chooser, _, pin, repeat, unpin] =
            row(ui, BUTTON_HEIGHT, [115.0, 62.0, spare, 40.0, 64.0, 68.0]);
        let shown = SPANS.iter().find(|it| it.1 == self.span).map_or("", |it| it.0);
        let chosen = choice(ui, span, "Plotted generations", &SPANS.map(|it| it.0), shown);
        self.span = chosen.map_or(self.span, |nth| SPANS[nth].1);
        menu(ui, chooser, "Lines…", "What is plotted, on which axes, and how smoothly.", |ui| {
            choices.menu(ui, &lines, Run::are_compared(&runs))
        });
        actions.extend(commands::PIN.button(ui, pin, frame));
        actions.extend(commands::REPEAT.button(ui, repeat, frame));
        let mut slot = inside(ui, unpin);
        if frame.pins.is_empty() {
            slot.disable();
        }
        menu(&mut slot, unpin, "Unpin…", "Takes pinned runs off the plot.", |ui| {
            unpin_menu(ui, frame, &runs, actions)
        });

        let chart = over_time::chart(frame, &lines, &runs);
        let words = 80.0 + 19.0 * lines.shown.len().min(8) as f32;
        let height = ui.available_height() - SPACE;
        let below = if lines.phase.is_some() { (height * 0.4).max(words) } else { words - 20.0 };
        let panels = chart.panels.len() as f32;
        let (histograms, log) = (&frame.distributions.histograms, self.views.of_histograms);
        let (beside, under) =
            histograms.split_at(histograms.len().min((height < LEAST_HEIGHT_TO_STACK).into()));
        // Histograms take the place of what is below the curves, which then has to be scrolled to.
        let taken = match (beside, under) {
            ([], []) => below,
            ([], _) => (height * 0.42).max(HISTOGRAM_HEIGHT),
            _ => 0.0,
        };
        let above =
            (height - taken).max((90.0 + 80.0 * panels).min(height.max(50.0 + 55.0 * panels)));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let top = match beside {
                [first] => {
                    let [curves, place] = row(ui, above, [1.2, 1.0]);
                    histogram::show(ui, place.with_max_y(place.top() + height), frame, first, log);
                    curves
                }
                _ => row(ui, above, [1.0])[0],
            };
            for (nth, placed) in chart.show(ui, top).into_iter().enumerate() {
                over_time::explain(ui, &placed, nth, &lines, &runs);
            }
            for pair in under.chunks(2) {
                let [left, right] =
                    row(ui, (height - above - SPACE).max(HISTOGRAM_HEIGHT), [1.0; 2]);
                let places = if pair.len() == 1 { [left.union(right); 2] } else { [left, right] };
                pair.iter()
                    .zip(places)
                    .for_each(|(it, at)| histogram::show(ui, at, frame, it, log));
            }
            let [left, right] = row(ui, below, [1.4, 1.0]);
            let for_words = match lines.phase {
                Some(_) => right.with_min_x(right.left() + SPACE),
                None => left.union(right),
            };
            let mut words = ui.new_child(UiBuilder::new().max_rect(for_words));
            figures::show(&mut words, frame, &lines, &runs);
            // Words that need more lines than there is room for can still be scrolled to.
            ui.expand_to_include_rect(words.min_rect());
            if lines.phase.is_some() {
                let (pickers, place) = left.split_top_bottom_at_y(left.top() + ROW_HEIGHT + SPACE);
                choices
                    .phase_pickers(&mut ui.new_child(UiBuilder::new().max_rect(pickers)), &lines);
                let mut chart = phase::chart(&lines, &runs);
                if Run::are_compared(&runs) {
                    // The plot above has the same legend.
                    chart.legend.clear();
                }
                chart.show(ui, place).iter().for_each(|placed| phase::explain(ui, placed, &lines));
            }
        });
    }
}

fn unpin_menu(ui: &mut Ui, frame: &Frame, runs: &[Run<'_>], actions: &mut Vec<Action>) {
    let pins = runs.iter().filter_map(|run| Some((Some(run.pin?), run.label.as_str())));
    if frame.pins.is_empty() {
        return ui.close();
    }
    for (which, label) in pins.chain([(None, "Unpin all")]) {
        if ui.button(label).clicked() {
            actions.push(RecordsCommand::Unpin(which).into());
            ui.close();
        }
    }
}

/// Names a panel for a screen reader, and returns its response for hovering.
fn region(ui: &Ui, rect: Rect, name: &str) -> egui::Response {
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, name));
    response
}
