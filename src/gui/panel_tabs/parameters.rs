//! A control for each kind of parameter, and for the count of each species.

use std::sync::Arc;

use egui::{Button, ComboBox, Rect, RichText, Ui, WidgetInfo};

use super::rule::RuleEditor;
use super::{PanelTab, tab_of};
use crate::gui::action::Action;
use crate::gui::slider::Slider;
use crate::gui::theme::{self, ROW_HEIGHT};
use crate::gui::widgets::{buttons, inside, quiet, row};
use casimulator_core::base::{Name, Size};
use casimulator_core::interface::{
    Amount, Parameter, Role, Value, percent_of_share, share_of_percent,
};
use casimulator_workbench::{BoardCommand, Frame};

pub(super) fn show(
    ui: &mut Ui,
    frame: &Frame,
    tab: PanelTab,
    rule: &mut RuleEditor,
    actions: &mut Vec<Action>,
) {
    for parameter in frame
        .parameters
        .iter()
        .filter(|it| tab_of(it.role, frame) == tab && !matches!(it.value, Value::Colours(_)))
    {
        let name = parameter.name.as_str();
        let about = if parameter.about.is_empty() { name } else { &parameter.about };
        let about = &match parameter.default {
            _ if parameter.is_at_default() => about.to_owned(),
            Value::Real(share, _) if parameter.is_percent => {
                format!("{about} The default is {}%.", percent_of_share(share))
            }
            ref default => format!("{about} The default is {default}."),
        };
        let cells = frame.info.extent.size().unwrap_or(Size::square(frame.info.ui.side)).cells();
        let default = match parameter.default {
            _ if parameter.is_at_default() => None,
            Value::Whole(number, _) => Some(number.into()),
            Value::Real(number, _) => Some(number),
            Value::Amount(amount) => Some(amount.percent_of(cells)),
            _ => None,
        };
        let new_value = ui.push_id(name, |ui| match &parameter.value {
            Value::Whole(value, range) => {
                let ends = f64::from(*range.start())..=f64::from(*range.end());
                let slider = Slider {
                    default,
                    logarithmic: *range.start() > 0,
                    ..Slider::new(name, about, ends)
                };
                slider
                    .show_with_number(ui, f64::from(*value), "")
                    .map(|value| Value::Whole(value.round() as u32, range.clone()))
            }
            Value::Real(share, range) if parameter.is_percent => {
                let ends = percent_of_share(*range.start())..=percent_of_share(*range.end());
                let slider = Slider {
                    default: default.map(percent_of_share),
                    ..Slider::real(name, about, ends)
                };
                let chosen = slider
                    .show_with_number(ui, percent_of_share(*share), "%")
                    .map(share_of_percent);
                chosen
                    .map(|it| Value::Real(it.max(*range.start()).min(*range.end()), range.clone()))
            }
            Value::Real(value, range) => {
                let slider = Slider { default, ..Slider::real(name, about, range.clone()) };
                let chosen = slider.show_with_number(ui, *value, "");
                chosen.map(|value| {
                    Value::Real(value.max(*range.start()).min(*range.end()), range.clone())
                })
            }
            Value::Amount(amount) if starts_a_crowd(parameter, frame) => {
                let default = default.map(|percent| percent * cells as f64 / 100.0);
                Slider { default, ..crowd_slider(name, about, cells) }
                    .show_with_number(ui, amount.count_of(cells) as f64, "")
                    .map(|count| Value::Amount(Amount::Count(count.round() as u64)))
            }
            Value::Amount(amount) => {
                let percent = amount.percent_of(cells);
                let slider =
                    Slider { default, decimals: 2, ..Slider::new(name, about, 0.0..=100.0) };
                slider
                    .show_with_number(ui, percent, "%")
                    .map(|percent| Value::Amount(Amount::Percent(percent)))
            }
            Value::Choice(chosen, words) => choice(ui, parameter, chosen, words),
            Value::Digits(chosen, highest) => digits(ui, parameter, *chosen, *highest),
            Value::Rule(_) => {
                rule.show(ui, frame, &parameter.value.to_string(), actions).map(Value::Rule)
            }
            // The editor and the palette change the others.
            _ => None,
        });
        actions.extend(
            new_value.inner.map(|value| BoardCommand::SetParameter(name.into(), value).into()),
        );
        if let Some(caution) = parameter.caution {
            ui.label(RichText::new(caution).small().color(theme::colours().warning));
        }
    }
}

/// Whether a parameter is the start count of a kind that shares cells, which no share can limit.
fn starts_a_crowd(parameter: &Parameter, frame: &Frame) -> bool {
    let mut sharing = frame.info.species().filter(|it| it.1.shares_cells);
    sharing.any(|(state, _)| parameter.role == Role::Start(state))
}

/// A slider for a count that may pass the number of cells. Its log scale suits a few dozen as well.
fn crowd_slider<'a>(name: &'a str, tip: &'a str, cells: u64) -> Slider<'a> {
    let most = cells.saturating_mul(10).clamp(10_000, 1_000_000);
    Slider { logarithmic: true, ..Slider::new(name, tip, 0.0..=most as f64) }
}

/// Shows "Back to defaults". It comes and goes, so it belongs below any slider being dragged.
pub(super) fn back_to_defaults(
    ui: &mut Ui,
    frame: &Frame,
    wanted: impl Fn(Role) -> bool,
    actions: &mut Vec<Action>,
) {
    let changed = frame.parameters.iter().filter(|it| wanted(it.role) && !it.is_at_default());
    let changed: Vec<_> = changed.map(|it| it.name.clone()).collect();
    if !changed.is_empty() {
        let tip = format!("Gives {} the usual value again.", changed.join(", "));
        actions.extend(buttons(
            ui,
            [("Back to defaults", &tip, BoardCommand::SetDefaults(changed).into())],
        ));
    }
}

/// A check box for each digit, behind the parameter's initial.
fn digits(ui: &mut Ui, parameter: &Parameter, chosen: u16, highest: u32) -> Option<Value> {
    let [label, boxes] = row(ui, ROW_HEIGHT, [1.0, 20.0]);
    ui.spacing_mut().interact_size.x = 0.0;
    inside(ui, label)
        .label(quiet(parameter.name.to_uppercase().chars().take(1).collect::<String>()))
        .on_hover_text(&*parameter.about);
    let mut changed = None;
    for (digit, place) in (0..=highest).zip(side_by_side(boxes, [1.0; 9].into_iter())) {
        let is_on = chosen >> digit & 1 == 1;
        let response = ui
            .place(place, Button::new(digit.to_string()).selected(is_on))
            .on_hover_text(&*parameter.about);
        response.widget_info(|| {
            WidgetInfo::selected(
                egui::Role::CheckBox,
                true,
                is_on,
                format!("{} {digit}", parameter.name),
            )
        });
        if response.clicked() {
            changed = Some(Value::Digits(chosen ^ 1 << digit, highest));
        }
    }
    changed
}

fn choice(ui: &mut Ui, parameter: &Parameter, chosen: &str, words: &Arc<[Name]>) -> Option<Value> {
    let share = (parameter.name.len() as f32 / 29.0).max(0.23);
    let [label, choices] = row(ui, ROW_HEIGHT, [share, 1.0 - share]);
    let name = quiet(&*parameter.name);
    inside(ui, label).label(if parameter.is_at_default() {
        name
    } else {
        name.color(theme::colours().warning)
    });
    let mut picked = None;
    if words.iter().map(|word| word.len() + 2).sum::<usize>() > 26 {
        let menu = ComboBox::from_id_salt("choices")
            .width(choices.width())
            .truncate()
            .selected_text(chosen);
        let menu = menu.show_ui(&mut inside(ui, choices), |ui| {
            for word in words.iter().filter(|&word| word != "custom") {
                if ui.selectable_label(word == chosen, word.as_str()).clicked() {
                    picked = Some(Value::Choice(word.clone(), words.clone()));
                }
            }
        });
        menu.response.accessible_name(&*parameter.name).on_hover_text(&*parameter.about);
        return picked;
    }
    for (word, place) in
        words.iter().zip(side_by_side(choices, words.iter().map(|word| word.len() as f32 + 2.0)))
    {
        let button = Button::new(RichText::new(word.as_str()).small()).selected(word == chosen);
        if ui.place(place, button).on_hover_text(&*parameter.about).clicked() {
            picked = Some(Value::Choice(word.clone(), words.clone()));
        }
    }
    picked
}

/// Splits a place by these weights, with hairline gaps.
fn side_by_side(
    whole: Rect,
    weights: impl Iterator<Item = f32> + Clone,
) -> impl Iterator<Item = Rect> {
    const GAP: f32 = 2.0;
    let unit = (whole.width() + GAP) / weights.clone().sum::<f32>();
    weights.scan(whole.left(), move |left, weight| {
        let from = std::mem::replace(left, *left + unit * weight);
        Some(Rect::from_x_y_ranges(from.round()..=(*left - GAP).round(), whole.y_range()))
    })
}

pub(super) fn species_counts(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let cells = frame.info.extent.size().map_or(0, Size::cells);
    for ((state, species), series) in frame.info.species().zip(&frame.series) {
        if frame.info.ui.shares_act_at_once
            && frame.parameters.iter().any(|it| it.role == Role::Start(state))
        {
            continue;
        }
        let name = format!("{} now", species.name);
        let tip = "How many there are. Changing it adds or removes some at random.";
        let fill = theme::legible(species.colour);
        let slider = match species.shares_cells {
            true => Slider { fill, ..crowd_slider(&name, tip, cells) },
            false => Slider { fill, ..Slider::new(&name, tip, 0.0..=cells as f64) },
        };
        let count =
            ui.push_id(&name, |ui| slider.show_with_number(ui, series.value.as_float(), "")).inner;
        actions
            .extend(count.map(|count| BoardCommand::SetCount(state, count.round() as u64).into()));
    }
}
