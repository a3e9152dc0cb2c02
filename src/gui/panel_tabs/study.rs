//! The Study tab: what the board is, how its counts move, and what other parameters would do.

use egui::Ui;

use crate::gui::action::Action;
use crate::gui::commands::{self, buttons};
use crate::gui::widgets::{count_row, quiet};
use casimulator_core::interface::Quantity;
use casimulator_workbench::Frame;

pub(super) fn show(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    use commands::{
        EXPLORE, FIND_A_CATALYST, FIND_A_PATTERN, FOLLOW_A_CREATURE, IDENTIFY, LABELS, NOTES,
        PAUSE_AT_EXTINCTION, PLOT, SEARCH, SETTLE, SWEEP,
    };
    for command in [PLOT, FOLLOW_A_CREATURE, IDENTIFY, SETTLE, SWEEP]
        .iter()
        .filter(|it| it.is_available(frame))
    {
        actions.extend(buttons(ui, frame, [command]));
    }
    if SEARCH.is_available(frame) {
        actions.extend(buttons(ui, frame, [&SEARCH, &EXPLORE]));
    }
    for command in [FIND_A_PATTERN, FIND_A_CATALYST].iter().filter(|it| it.is_available(frame)) {
        actions.extend(buttons(ui, frame, [command]));
    }
    actions.extend(buttons(ui, frame, [&NOTES, &LABELS]));
    if PAUSE_AT_EXTINCTION.is_available(frame) {
        actions.extend(PAUSE_AT_EXTINCTION.checkbox(
            ui,
            frame,
            frame.settings.pauses_at_extinction,
        ));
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
