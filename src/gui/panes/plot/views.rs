//! What the plot shows of a board with numbers: the curves, a histogram or a scatter.

use egui::{Button, Rect, Ui};

use super::log_axes::LogAxes;
use super::{histogram, scatter};
use crate::gui::theme::{BUTTON_HEIGHT, ROW_HEIGHT};
use crate::gui::widgets::{choice, inside, menu, quiet, row};
use casimulator_core::base::Name;
use casimulator_workbench::{DistributionsWanted, Frame};

/// The most histograms that are shown unasked. The others can be chosen.
const MOST_UNASKED: usize = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum View {
    #[default]
    OverTime,
    Histogram,
    Scatter,
}

/// The user's choices. Numbers are kept by name, since a model's text may add and drop them.
#[derive(Default)]
pub(super) struct Views {
    view: View,
    counted: Option<Name>,
    /// The numbers on the scatter's x and y axes.
    scattered: [Option<Name>; 2],
    pub(super) of_histograms: LogAxes,
    pub(super) of_the_scatter: LogAxes,
}

/// The numbers of the creatures, and then those of the cells.
fn numbers(frame: &Frame) -> Vec<&Name> {
    frame.info.carried_numbers.iter().chain(frame.info.numbers.iter().map(|it| &it.name)).collect()
}

fn unasked(frame: &Frame) -> impl Iterator<Item = &Name> {
    let numbers = numbers(frame);
    frame.info.histograms.iter().filter(move |it| numbers.contains(it)).take(MOST_UNASKED)
}

impl Views {
    /// The view that was chosen, if the board has the numbers for it.
    pub(super) fn view(&self, frame: &Frame) -> View {
        match (self.view, numbers(frame).len()) {
            (View::Histogram, 1..) | (View::Scatter, 2..) => self.view,
            _ => View::OverTime,
        }
    }

    fn counted(&self, frame: &Frame) -> Option<Name> {
        let numbers = numbers(frame);
        let chosen = self.counted.as_ref().filter(|it| numbers.contains(it));
        chosen.or(unasked(frame).next()).or(numbers.first().copied()).cloned()
    }

    fn scattered(&self, frame: &Frame) -> Option<[Name; 2]> {
        let numbers = numbers(frame);
        let [across, up] =
            self.scattered.each_ref().map(|it| it.as_ref().filter(|it| numbers.contains(it)));
        let other_than = |taken| numbers.iter().copied().find(|&it| Some(it) != taken);
        let across = across.or(other_than(up))?;
        Some([across.clone(), up.or(other_than(Some(across)))?.clone()])
    }

    /// What the workbench has to gather for the view.
    pub(super) fn wanted(&self, frame: &Frame) -> DistributionsWanted {
        let (histograms, scatter): (Vec<_>, _) = match self.view(frame) {
            View::OverTime => (unasked(frame).cloned().collect(), None),
            View::Histogram => (self.counted(frame).into_iter().collect(), None),
            View::Scatter => (Vec::new(), self.scattered(frame)),
        };
        let has_log_bins = self.of_histograms.across && !histograms.is_empty();
        DistributionsWanted { histograms, has_log_bins, scatter }
    }

    /// Shows a button for each view, unless the board has no numbers.
    pub(super) fn chooser(&mut self, ui: &mut Ui, frame: &Frame) {
        let (numbers, shown) = (numbers(frame).len(), self.view(frame));
        if numbers == 0 {
            return;
        }
        let views = [
            (View::OverTime, "Over time", "Shows the counts, generation by generation."),
            (View::Histogram, "Histogram", "Shows how many have each value of a number."),
            (View::Scatter, "Scatter", "Shows one number against another."),
        ];
        for (place, (view, label, tip)) in row(ui, ROW_HEIGHT, [1.0; 3]).into_iter().zip(views) {
            let mut slot = inside(ui, place);
            if view == View::Scatter && numbers < 2 {
                slot.disable();
            }
            let button = slot.place(place, Button::selectable(view == shown, label));
            if button.on_hover_text(tip).on_disabled_hover_text("This needs two numbers.").clicked()
            {
                self.view = view;
            }
        }
    }

    pub(super) fn show_histogram(&mut self, ui: &mut Ui, frame: &Frame) {
        let [list, axes] = row(ui, BUTTON_HEIGHT, [ui.available_width() - 67.0, 62.0]);
        let chosen =
            self.counted(frame).and_then(|it| picker(ui, list, "Histogram of", frame, &it));
        self.counted = chosen.or(self.counted.take());
        axes_menu(ui, axes, &mut self.of_histograms);
        let [place] = row(ui, ui.available_height(), [1.0]);
        if let Some(gathered) = frame.distributions.histograms.first() {
            histogram::show(ui, place, frame, gathered, self.of_histograms);
        }
    }

    pub(super) fn show_scatter(&mut self, ui: &mut Ui, frame: &Frame) {
        let Some(pair) = self.scattered(frame) else { return };
        let list = (ui.available_width() - 119.0) / 2.0;
        let [up, word, across, axes] = row(ui, BUTTON_HEIGHT, [list, 42.0, list, 62.0]);
        inside(ui, word).label(quiet("against").small());
        for (nth, place, title) in [(1, up, "Scatter up"), (0, across, "Scatter across")] {
            if let Some(chosen) = picker(ui, place, title, frame, &pair[nth]) {
                // Choosing the other axis's number swaps the two.
                let other = if chosen == pair[1 - nth] { nth } else { 1 - nth };
                self.scattered[1 - nth] = Some(pair[other].clone());
                self.scattered[nth] = Some(chosen);
            }
        }
        axes_menu(ui, axes, &mut self.of_the_scatter);
        let [place] = row(ui, ui.available_height(), [1.0]);
        if let Some(gathered) = &frame.distributions.scatter {
            scatter::show(ui, place, frame, gathered, self.of_the_scatter);
        }
    }
}

fn picker(ui: &mut Ui, place: Rect, title: &str, frame: &Frame, shown: &str) -> Option<Name> {
    let names: Vec<_> = numbers(frame).into_iter().map(Name::as_str).collect();
    choice(ui, place, title, &names, shown).map(|nth| names[nth].into())
}

fn axes_menu(ui: &mut Ui, place: Rect, axes: &mut LogAxes) {
    menu(ui, place, "Axes…", "Which axes are logarithmic.", |ui| axes.checkboxes(ui));
}
