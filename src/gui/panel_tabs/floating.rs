//! The Draw tab while cells float: how they meet the board, their phase, and how far to look ahead.

use egui::{Button, Ui};

use crate::gui::action::Action;
use crate::gui::canvas::Toolbox;
use crate::gui::commands;
use crate::gui::slider::Slider;
use crate::gui::theme::ROW_HEIGHT;
use crate::gui::widgets::{button, checkbox, inside, quiet, row};
use casimulator_workbench::{Frame, Mode, Placing};

pub(super) fn show(ui: &mut Ui, frame: &Frame, tools: &mut Toolbox, actions: &mut Vec<Action>) {
    let Some(held) = &mut tools.held else { return };
    let modes = [
        (Mode::Or, "or", "Its empty cells leave the board as it is."),
        (Mode::Copy, "copy", "Its box replaces what is under it."),
        (Mode::Xor, "xor", "Where it and the board are both alive, neither is."),
        (Mode::And, "and", "Within its box, only the cells under its live ones stay."),
    ];
    for (place, (mode, label, tip)) in row(ui, ROW_HEIGHT, [1.0; 4]).into_iter().zip(modes) {
        if ui
            .place(place, Button::new(label).selected(held.placing.mode == mode))
            .on_hover_text(tip)
            .clicked()
        {
            held.placing.mode = mode;
        }
    }
    let floating = frame.floating.as_ref();
    if floating.is_some_and(|it| it.is_a_part) {
        let tip = "Near the lane of a glider, now or to come, this part goes to the place, turn and phase in which it works.";
        held.placing.snaps =
            checkbox(ui, "Snap to a signal", tip, held.placing.snaps).unwrap_or(held.placing.snaps);
    }
    if frame.info.capabilities.is_decided_by_states() {
        let [label, back, on] = row(ui, ROW_HEIGHT, [4.0, 1.0, 1.0]);
        let phase = match floating.is_some_and(|it| it.has_no_past) {
            true => "it has no past".into(),
            false => format!(
                "phase {}",
                held.snapped(frame).map_or(&held.placing, |it| &it.placing).shaping.steps
            ),
        };
        inside(ui, label).label(quiet(phase));
        actions.extend(commands::EARLIER_PHASE.styled(ui, back, frame, Button::new("−")));
        actions.extend(commands::STEP_ALONE.styled(ui, on, frame, Button::new("+")));
        let tip = "The pink cells are the board this many generations on, if it were put down here. 0 shows none.";
        let slider = Slider::new("look ahead", tip, 0.0..=2000.0);
        let ahead = &mut tools.look_ahead.0;
        *ahead = slider.show_with_number(ui, f64::from(*ahead), "").map_or(*ahead, |it| it as u32);
        if let Some((reached, _)) =
            floating.and_then(|it| it.future.as_ref()).filter(|it| it.0 < (*ahead).into())
        {
            let words = match reached {
                0 => "It is too large to look ahead.".into(),
                _ => format!("There was time for {reached}."),
            };
            ui.label(quiet(words).small());
        }
    }
    let [back, down] = row(ui, ROW_HEIGHT, [1.3, 1.0]);
    if button(ui, back, "Where it was", "To the position that it was copied or lifted from.") {
        held.placing.middle = Placing::of(held.placing.shaping.source.clone()).middle;
        (held.follows_the_pointer, held.placing.snaps) = (false, false);
    }
    actions.extend(commands::PUT_DOWN.button(ui, down, frame));
}
