//! A control for each kind of parameter, and for the count of each species.

use egui::{Button, RichText, Ui, vec2};

use super::rule::RuleEditor;
use crate::gui::app::Action;
use crate::gui::theme::{self, ROW_HEIGHT, SPACE};
use crate::gui::widgets::{Bar, inside, quiet, row};
use crate::workbench::{Command, Frame};
use crate::{Amount, Parameter, Role, Size, Value};

pub(super) fn show(
    ui: &mut Ui,
    frame: &Frame,
    wanted: impl Fn(Role) -> bool,
    rule: &mut RuleEditor,
    actions: &mut Vec<Action>,
) {
    for parameter in frame.parameters.iter().filter(|parameter| wanted(parameter.role)) {
        let Parameter { name, about, .. } = *parameter;
        let new_value = ui.push_id(name, |ui| match &parameter.value {
            Value::Whole(value, range) => {
                let range = f64::from(*range.start())..=f64::from(*range.end());
                let bar = Bar { logarithmic: *range.start() > 0.0, ..Bar::new(name, about, range) };
                bar.show_with_number(ui, f64::from(*value), "")
                    .map(|value| value.round().to_string())
            }
            Value::Amount(amount) => {
                let percent = amount
                    .percent_of(frame.info.extent.size().unwrap_or(Size::square(150)).cells());
                let bar = Bar { decimals: 2, ..Bar::new(name, about, 0.0..=100.0) };
                bar.show_with_number(ui, percent, "%")
                    .map(|percent| Amount::Percent(percent).to_string())
            }
            Value::Choice(chosen, words) => choice(ui, parameter, chosen, words),
            Value::Rule(text) => rule.show(ui, frame, text),
        });
        actions.extend(new_value.inner.map(|value| Command::SetParameter(name, value).into()));
        if let Some(caution) = parameter.caution {
            ui.label(RichText::new(caution).small().color(theme::WARNING));
        }
    }
}

fn choice(ui: &mut Ui, parameter: &Parameter, chosen: &str, words: &[&str]) -> Option<String> {
    let [label, choices] = row(ui, ROW_HEIGHT, [1.0, 3.2]);
    inside(ui, label).label(quiet(parameter.name));
    let width = (choices.width() + SPACE / 2.0) / words.len() as f32;
    let mut picked = None;
    for (nth, &word) in words.iter().enumerate() {
        let corner = choices.min + vec2(nth as f32 * width, 0.0);
        let place = egui::Rect::from_min_size(corner, vec2(width - SPACE / 2.0, choices.height()));
        let button = Button::new(RichText::new(word).small())
            .selected(word == chosen)
            .wrap_mode(egui::TextWrapMode::Extend);
        if ui.place(place, button).on_hover_text(parameter.about).clicked() {
            picked = Some(word.to_owned());
        }
    }
    picked
}

pub(super) fn species_counts(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let cells = frame.info.extent.size().map_or(0, Size::cells) as f64;
    for ((state, species), series) in frame.info.species().zip(&frame.series) {
        let name = format!("{} now", species.name);
        let tip = "How many there are. Changing it adds or removes some at random.";
        let fill = theme::WELL.lerp_to_gamma(theme::colour(species.colour), 0.4);
        let bar = Bar { fill, ..Bar::new(&name, tip, 0.0..=cells) };
        let count = ui.push_id(&name, |ui| bar.show_with_number(ui, series.count as f64, "")).inner;
        actions.extend(count.map(|count| Command::SetCount(state, count.round() as u64).into()));
    }
}
