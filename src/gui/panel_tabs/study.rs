//! The Study tab: what the board is, how its counts move, and what other parameters would do.

use egui::Ui;

use crate::gui::action::Action;
use crate::gui::panes::{self, Pane};
use crate::gui::widgets::{buttons, checkbox, count_row, quiet};
use casimulator_core::interface::{Quantity, Value};
use casimulator_workbench::{Frame, ProgramCommand, RecordsCommand};

pub(super) fn show(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let tip =
        "The counts over time, with their means and cycles. Runs can be pinned and repeated there.";
    actions.extend(buttons(ui, [("Large plot…", tip, Action::Open(Pane::Plot))]));
    if frame.info.capabilities.is_decided_by_states() {
        let tip = "Still life, oscillator or spaceship, and a count of the separate objects. (I)";
        actions.extend(buttons(ui, [("Identify", tip, RecordsCommand::Identify(None).into())]));
        let tip =
            "Goes to the generation from which only still lifes, oscillators and ships remain.";
        actions
            .extend(buttons(ui, [("Run until it settles", tip, RecordsCommand::FindFate.into())]));
    }
    if frame.parameters.iter().any(|it| matches!(it.value, Value::Rule(_))) {
        actions.extend(buttons(
            ui,
            [
                (
                    "Search…",
                    "Runs thousands of random soups, and shows what they leave.",
                    Action::Open(Pane::Search),
                ),
                (
                    "Explore…",
                    "Small live boards under other rules, to choose one from.",
                    Action::Open(Pane::Explorer),
                ),
            ],
        ));
    }
    if panes::can_sweep(frame) {
        let tip = "Tries many values of one or two parameters, and draws what comes of them.";
        actions.extend(buttons(ui, [("Sweep…", tip, Action::Open(Pane::Sweep))]));
    }
    if frame.info.species().next().is_some() {
        let (is_on, tip) =
            (frame.settings.pauses_at_extinction, "Stops the run when a species dies out.");
        actions.extend(
            checkbox(ui, "Pause at an extinction", tip, is_on)
                .map(|it| ProgramCommand::PauseAtExtinction(it).into()),
        );
    }
    if !frame.events.is_empty() {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(quiet("In the last step:").small());
        frame
            .events
            .iter()
            .for_each(|&(name, count)| count_row(ui, None, name, Quantity::Count(count.into())));
    }
}
