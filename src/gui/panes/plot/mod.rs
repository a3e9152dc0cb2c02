//! The large plot: the counts over time, one against another, and what they come to.

mod figures;
mod lines;
mod over_time;
mod phase;
mod run;

use std::collections::HashMap;

use egui::{Button, Rect, ScrollArea, Sense, Ui, UiBuilder};

use self::lines::{Choices, Lines};
use self::run::Run;
use crate::gui::action::Action;
use crate::gui::chart::{Chart, FigureMenu};
use crate::gui::theme::{BUTTON_HEIGHT, ROW_HEIGHT, SPACE};
use crate::gui::widgets::{button, menu, quiet, row};
use casimulator_core::base::Generation;
use casimulator_core::base::Name;
use casimulator_workbench::{Frame, REPEATS, RecordsCommand, Saving};

/// The spans that the user can plot, in generations.
const SPANS: [(&str, Generation); 3] =
    [("Last 300", 300), ("Last 2,000", 2000), ("Whole run", Generation::MAX)];
/// How many of the latest samples the phase plot and the search for a cycle use.
const RECENT: usize = 1200;

pub(super) struct PlotPane {
    span: Generation,
    choices: HashMap<Name, Choices>,
    figure: FigureMenu,
}

impl Default for PlotPane {
    fn default() -> Self {
        Self { span: 2000, choices: HashMap::new(), figure: FigureMenu::default() }
    }
}

impl PlotPane {
    pub(super) fn show(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        let choices = self.choices.entry(frame.kind.id().clone()).or_default();
        let (lines, runs) = (Lines::of(frame, choices), Run::all(frame, self.span));
        // With the usual padding, five buttons would overlap in the narrowest pane.
        ui.spacing_mut().button_padding.x = 2.0;
        let spare = (ui.available_width() - 400.0).max(0.0);
        let [spans @ .., _, export] = row(ui, BUTTON_HEIGHT, [82.0, 96.0, 92.0, spare, 110.0]);
        for (place, (label, span)) in spans.into_iter().zip(SPANS) {
            let choice = ui.place(place, Button::new(label).selected(self.span == span));
            if choice.on_hover_text("The generations that are plotted.").clicked() {
                self.span = span;
            }
        }
        let tip = "Saves this run's counts, and beside them a note on how to make them again. At high speeds, Life and sand skip generations.";
        actions.extend(
            button(ui, export, "Export CSV…", tip)
                .then(|| Action::Save(Saving::Counts(lines.counting))),
        );

        let [pin, repeat, unpin, _, chooser, figure] =
            row(ui, BUTTON_HEIGHT, [32.0, 133.0, 69.0, spare, 63.0, 72.0]);
        let tip = "Keeps this run's curves on the plot, to compare with the next.";
        actions.extend(button(ui, pin, "Pin", tip).then_some(RecordsCommand::Pin.into()));
        let tip = "Makes this run again with other seeds, and pins the mean, with a band of one standard deviation on either side.";
        actions.extend(
            button(ui, repeat, &format!("Repeat {REPEATS} times"), tip)
                .then_some(RecordsCommand::Repeat.into()),
        );
        menu(ui, unpin, "Unpin…", "Takes pinned runs off the plot.", |ui| {
            unpin_menu(ui, frame, &runs, actions)
        });
        menu(ui, chooser, "Lines…", "What is plotted, on which axes, and how smoothly.", |ui| {
            choices.menu(ui, &lines, Run::are_compared(&runs))
        });
        let (over_time, phase) =
            (|| over_time::chart(frame, &lines, &runs), || phase::chart(&lines, &runs));
        let offers: [(_, _, &dyn Fn() -> Chart); 2] =
            [("Plot", "plot", &over_time), ("Phase plot", "phase", &phase)];
        self.figure.show(ui, figure, &offers[..1 + usize::from(lines.phase.is_some())], actions);

        let chart = over_time();
        let words = 80.0 + 19.0 * lines.shown.len().min(8) as f32;
        let height = ui.available_height() - SPACE;
        let below = if lines.phase.is_some() { (height * 0.4).max(words) } else { words - 20.0 };
        let above = (height - below).max(90.0 + 80.0 * chart.panels.len() as f32);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let [top] = row(ui, above, [1.0]);
            for (nth, placed) in chart.show(ui, top).into_iter().enumerate() {
                over_time::explain(ui, &placed, nth, &lines, &runs);
            }
            let [left, right] = row(ui, below, [1.4, 1.0]);
            let for_words = match lines.phase {
                Some(_) => right.with_min_x(right.left() + SPACE),
                None => left.union(right),
            };
            figures::show(
                &mut ui.new_child(UiBuilder::new().max_rect(for_words)),
                frame,
                &lines,
                &runs,
            );
            if lines.phase.is_some() {
                let (pickers, place) = left.split_top_bottom_at_y(left.top() + ROW_HEIGHT + SPACE);
                choices
                    .phase_pickers(&mut ui.new_child(UiBuilder::new().max_rect(pickers)), &lines);
                let mut chart = phase();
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
        ui.label(quiet("Nothing is pinned."));
        return;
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
