//! Which series are plotted and how: what the user has chosen, and what follows for the rest.

use std::collections::HashMap;

use egui::{ScrollArea, Ui};

use super::log_axes::LogAxes;
use crate::gui::slider::Slider;
use crate::gui::theme::ROW_HEIGHT;
use crate::gui::widgets::{checkbox, choice, inside, quiet, row};
use casimulator_core::base::error::printable;
use casimulator_core::interface::{Counting, Series, Value};
use casimulator_workbench::Frame;

/// A rule with more states than this shows them only on request.
const MOST_USUAL_STATES: usize = 6;
const MOST_SMOOTHING: usize = 255;

#[derive(Default)]
pub(super) struct Choices {
    /// Whether each series is plotted, by name, for those that the user has ticked or unticked.
    is_shown: HashMap<String, bool>,
    has_own_axes: Option<bool>,
    smoothing: Option<usize>,
    log: LogAxes,
    /// The names of the series chosen for the phase plot's x and y axes.
    phase: [Option<String>; 2],
}

pub(super) struct Lines<'a> {
    all: Vec<&'a Series>,
    pub(super) shown: Vec<&'a Series>,
    /// Which counts an exported table needs, to include every series that is shown.
    pub(super) counting: Counting,
    pub(super) has_own_axes: bool,
    pub(super) log: LogAxes,
    /// The generations that each point is the mean of.
    pub(super) smoothing: usize,
    /// The series on the phase plot's x and y axes.
    pub(super) phase: Option<[&'a Series; 2]>,
}

impl<'a> Lines<'a> {
    pub(super) fn of(frame: &'a Frame, choices: &Choices) -> Self {
        let chosen = |series: &'a [Series], usually: bool| -> Vec<_> {
            series.iter().filter(|it| *choices.is_shown.get(&it.name).unwrap_or(&usually)).collect()
        };
        let states = chosen(&frame.states, frame.states.len() <= MOST_USUAL_STATES);
        let all: Vec<_> = frame.series.iter().chain(&frame.states).collect();
        let mut shown = [chosen(&frame.series, true), states.clone()].concat();
        if shown.is_empty() {
            shown.extend(all.first());
        }
        let named =
            |name: &Option<String>| all.iter().copied().find(|it| Some(&it.name) == name.as_ref());
        let phase = match if states.len() >= 2 { &states[..] } else { &shown[..] } {
            &[across, up, ..] => Some([
                named(&choices.phase[0]).unwrap_or(across),
                named(&choices.phase[1]).unwrap_or(up),
            ]),
            _ => None,
        };
        // Creatures that breed by a clock put a sawtooth of that length on the counts.
        let clocks = frame.parameters.iter().filter_map(|it| match it.value {
            Value::Whole(steps, _) if it.name.ends_with("breed") => Some(steps as usize),
            _ => None,
        });
        Self {
            counting: if states.is_empty() { Counting::Usual } else { Counting::EveryState },
            has_own_axes: choices
                .has_own_axes
                .unwrap_or(frame.info.species().count() == 2 && shown.len() == 2),
            smoothing: choices.smoothing.or(clocks.max()).unwrap_or(1).clamp(1, MOST_SMOOTHING),
            log: choices.log,
            all,
            shown,
            phase,
        }
    }
}

impl Choices {
    /// Shows the "Lines…" menu. Compared runs give each series a panel, so then axes are no choice.
    pub(super) fn menu(&mut self, ui: &mut Ui, lines: &Lines<'_>, are_compared: bool) {
        let tip = "Lets a few predators be seen beside their many prey.";
        let ticked = ui.add_enabled_ui(!are_compared, |ui| {
            checkbox(ui, "Each on its own axis", tip, lines.has_own_axes || are_compared)
        });
        self.has_own_axes = ticked.inner.or(self.has_own_axes);
        self.log.checkboxes(ui);
        let tip = "Each point is the mean of so many generations. At 1, the counts are drawn as they are.";
        let slider = Slider {
            logarithmic: true,
            ..Slider::new("smoothing", tip, 1.0..=MOST_SMOOTHING as f64)
        };
        self.smoothing = slider
            .show_with_number(ui, lines.smoothing as f64, "")
            .map(|it| it as usize)
            .or(self.smoothing);
        ui.separator();
        ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
            for series in &lines.all {
                let is_shown = lines.shown.contains(series);
                ui.add_enabled_ui(!is_shown || lines.shown.len() > 1, |ui| {
                    let ticked =
                        checkbox(ui, &printable(&series.name), "Whether it is plotted.", is_shown);
                    self.is_shown.extend(ticked.map(|is_shown| (series.name.clone(), is_shown)));
                });
            }
        });
    }

    pub(super) fn phase_pickers(&mut self, ui: &mut Ui, lines: &Lines<'_>) {
        let Some(pair) = lines.phase else { return };
        let font = egui::TextStyle::Button.resolve(ui.style());
        let [across, up] = pair.map(|it| {
            let name =
                ui.painter().layout_no_wrap(it.name.clone(), font.clone(), egui::Color32::WHITE);
            // The arrow and the padding come on top of the name.
            name.size().x + 26.0
        });
        let room = ui.available_width() - 2.0 * crate::gui::theme::SPACE;
        let (against, width) =
            if up + across + 42.0 <= room { ("against", 42.0) } else { ("vs", 13.0) };
        let scale = (room - width) / (up + across);
        let [up, word, across] = row(ui, ROW_HEIGHT, [up * scale, width, across * scale]);
        inside(ui, word).label(quiet(against).small());
        let names: Vec<_> = lines.all.iter().map(|it| it.name.as_str()).collect();
        for (nth, place, title) in [(1, up, "Phase plot up"), (0, across, "Phase plot across")] {
            if let Some(chosen) = choice(ui, place, title, &names, &pair[nth].name) {
                // Choosing the other axis's series swaps the two.
                let other =
                    if names[chosen] == pair[1 - nth].name { pair[nth] } else { pair[1 - nth] };
                self.phase[nth] = Some(names[chosen].into());
                self.phase[1 - nth] = Some(other.name.clone());
            }
        }
    }
}
