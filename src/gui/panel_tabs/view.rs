//! The View tab: zoom without a wheel, go to a generation, colours, and pictures to share.

use egui::{Align2, Button, TextStyle, Ui};

use crate::base::parse_generation;
use crate::gui::app::Action;
use crate::gui::canvas::Canvas;
use crate::gui::theme::{self, BUTTON_HEIGHT};
use crate::gui::widgets::{Bar, Field, button, buttons, checkbox, compact, is_entered, row};
use crate::workbench::{Command, Frame, Report, Saving};

#[derive(Default)]
pub(super) struct ViewTab {
    generation: Field,
    animation_steps: Option<u128>,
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
        let tip = "Goes forwards or back to a generation such as 5000 or 2^40, and pauses there.";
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
            let tip = "Keeps all of the pattern in view as it moves and grows. (Shift+F)";
            actions.extend(
                checkbox(ui, "Follow the pattern", tip, canvas.is_following(frame))
                    .map(Action::Follow),
            );
        }
        let tip =
            "New cells glow, old ones turn blue, and those that have died leave a fading trail.";
        let by_age = checkbox(ui, "Colour by age", tip, frame.colours_by_age);
        actions.extend(by_age.map(|is_on| Command::ColourByAge(is_on).into()));
    }

    pub(super) fn exports(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        canvas: &Canvas,
        actions: &mut Vec<Action>,
    ) {
        let (area, steps) = (
            canvas.tools.selection(frame),
            self.animation_steps.unwrap_or(Saving::USUAL_ANIMATION_STEPS),
        );
        ui.add_space(4.0);
        let choices = [
            (
                "Export PNG…",
                "A picture of the selection, or else of everything, without the colours of age.",
                Saving::Picture(area),
            ),
            (
                "Export GIF…",
                "An animation of the steps from here on. The board stays as it is.",
                Saving::Animation(area, steps),
            ),
        ];
        actions.extend(buttons(ui, choices).map(Action::Save));
        let bar =
            Bar::new("GIF steps", "How many generations the animation runs for.", 1.0..=10_000.0);
        let chosen = Bar { logarithmic: true, ..bar }.show_with_number(ui, steps as f64, "");
        self.animation_steps = chosen.map(|steps| steps as u128).or(self.animation_steps);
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
