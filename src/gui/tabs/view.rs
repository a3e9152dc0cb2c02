//! The View tab: zoom without a wheel, follow the pattern, and go to a generation.

use egui::{Align2, Button, Checkbox, TextStyle, Ui};

use crate::automaton::parse_generation;
use crate::gui::app::Action;
use crate::gui::canvas::Canvas;
use crate::gui::theme::{self, BUTTON_HEIGHT};
use crate::gui::widgets::{Field, button, compact, is_entered, row};
use crate::workbench::{Command, Frame, Report};

#[derive(Default)]
pub(super) struct ViewTab {
    generation: Field,
}

impl ViewTab {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        canvas: &Canvas,
        actions: &mut Vec<Action>,
    ) {
        let [out, scale, closer] = row(ui, BUTTON_HEIGHT, [1.0, 4.5, 1.0]);
        for (place, symbol, name, factor) in
            [(out, "−", "Zoom out", 0.5), (closer, "+", "Zoom in", 2.0)]
        {
            let response = ui.place(place, Button::new(symbol)).accessible_name(name);
            if response.on_hover_text(format!("{name}, as the wheel does. ({symbol})")).clicked() {
                actions.push(Action::Zoom(factor));
            }
        }
        if let Some(camera) = canvas.camera(frame) {
            let font = TextStyle::Small.resolve(ui.style());
            ui.painter().text(
                scale.center(),
                Align2::CENTER_CENTER,
                describe_scale(camera.pitch()),
                font,
                theme::QUIET_TEXT,
            );
        }

        let [field, go] = row(ui, BUTTON_HEIGHT, [3.5, 1.0]);
        let tip =
            "Runs as fast as possible to a generation such as 5000 or 2^40, and pauses there.";
        let field = self
            .generation
            .show(ui, field, "Go to generation", "go to generation", "")
            .on_hover_text(tip);
        if button(ui, go, "Go", tip) || is_entered(ui, &field) {
            actions.push(match parse_generation(&self.generation.text) {
                Ok(generation) => Command::GoTo(generation).into(),
                Err(error) => Action::Tell(Report::Error(error.to_string())),
            });
        }

        if frame.info.extent.size().is_none() {
            let mut follow = canvas.is_following(frame);
            let response = ui.add(Checkbox::new(&mut follow, "Follow the pattern"));
            if response
                .on_hover_text("Keeps all of the pattern in view as it moves and grows. (Shift+F)")
                .changed()
            {
                actions.push(Action::Follow(follow));
            }
        }
    }
}

fn describe_scale(pitch: f64) -> String {
    match 1.0 / pitch {
        ..=1.0 => format!("{} px a cell", (pitch * 10.0).round() / 10.0),
        cells @ ..10.0 => format!("{cells:.1} cells a px"),
        cells @ ..100_000.0 => format!("{} cells a px", compact(cells as u128)),
        cells => format!("2^{:.0} cells a px", cells.log2()),
    }
}
