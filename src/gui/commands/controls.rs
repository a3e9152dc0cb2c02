//! The controls that stand for a command. Each has the command's label, tip and key, and is
//! disabled with a reason while the command is unavailable.

use egui::{Button, Rect, Response, TextWrapMode, Ui, vec2};

use super::NamedCommand;
use crate::gui::action::Action;
use crate::gui::icons::{self, Icon};
use crate::gui::theme::BUTTON_HEIGHT;
use crate::gui::widgets::{inside, row};
use casimulator_workbench::Frame;

impl NamedCommand {
    /// Shows the command as the control that `add` adds. Returns its action, if it was clicked.
    pub(in crate::gui) fn show(
        &self,
        ui: &mut Ui,
        frame: &Frame,
        add: impl FnOnce(&mut Ui) -> Response,
    ) -> Option<Action> {
        let obstacle = (self.obstacle)(frame);
        let response = ui.add_enabled(obstacle.is_none(), add).accessible_name(self.label);
        let key = self.key().map(|key| format!(" ({key})")).unwrap_or_default();
        let response = response
            .on_hover_ui(|ui| drop(ui.label(self.description(frame) + &key)))
            .on_disabled_hover_text(obstacle.unwrap_or_default());
        response.clicked().then(|| (self.action)(frame))
    }

    pub(in crate::gui) fn button(&self, ui: &mut Ui, place: Rect, frame: &Frame) -> Option<Action> {
        self.styled(ui, place, frame, Button::new(self.label))
    }

    /// Shows the command as a button that the caller has styled.
    pub(in crate::gui) fn styled(
        &self,
        ui: &mut Ui,
        place: Rect,
        frame: &Frame,
        button: Button<'_>,
    ) -> Option<Action> {
        let button = button.wrap_mode(TextWrapMode::Extend);
        self.show(&mut inside(ui, place), frame, |ui| ui.place(place, button))
    }

    pub(in crate::gui) fn icon(
        &self,
        ui: &mut Ui,
        place: Rect,
        frame: &Frame,
        icon: Icon,
        is_selected: bool,
    ) -> Option<Action> {
        let add = |ui: &mut Ui| icons::button(ui, place, icon, self.label, is_selected);
        self.show(&mut inside(ui, place), frame, add)
    }

    pub(in crate::gui) fn checkbox(
        &self,
        ui: &mut Ui,
        frame: &Frame,
        mut is_on: bool,
    ) -> Option<Action> {
        self.show(ui, frame, |ui| ui.checkbox(&mut is_on, self.label))
    }

    pub(in crate::gui) fn menu_item(&self, ui: &mut Ui, frame: &Frame) -> Option<Action> {
        let item = Button::selectable(false, self.label)
            .shortcut_text(self.key().unwrap_or_default())
            .min_size(vec2(0.0, BUTTON_HEIGHT));
        self.show(ui, frame, |ui| ui.add(item))
    }
}

/// Shows a row of buttons, each as wide as its label calls for.
pub(in crate::gui) fn buttons<const N: usize>(
    ui: &mut Ui,
    frame: &Frame,
    commands: [&NamedCommand; N],
) -> Vec<Action> {
    let places = row(ui, BUTTON_HEIGHT - 2.0, commands.map(|it| it.label.len().max(6) as f32));
    commands.into_iter().zip(places).filter_map(|(it, place)| it.button(ui, place, frame)).collect()
}
