//! The View tab: zoom, going to a generation or a place, colours, and the look of the window.

use std::num::NonZeroU64;

use egui::{Align2, Button, TextStyle, Ui};

use crate::gui::action::Action;
use crate::gui::canvas::{Canvas, describe_scale};
use crate::gui::theme::{self, BUTTON_HEIGHT, ROW_HEIGHT};
use crate::gui::widgets::{Field, button, checkbox, inside, is_entered, quiet, row};
use crate::gui::window::Window;
use casimulator_core::base::error::quoted;
use casimulator_core::base::{Error, Extent, Generation, Point, limits, parse_generation};
use casimulator_workbench::{BoardCommand, DisplayCommand, Frame, PlayerCommand};

#[derive(Default)]
pub(super) struct ViewTab {
    generation: Field,
    position: Field,
    step_size: Field,
    count: Field,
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
                theme::colours().quiet_text,
            );
        }

        let tip = "Goes to a generation such as 5000 or 2^40, or by +100 or -100 from here, and pauses there.";
        if go_field(ui, &mut self.generation, "Go to generation", "go to generation", "Go", tip) {
            actions.push(or_tell(
                generation_meant(&self.generation.text, frame.generation)
                    .map(|it| PlayerCommand::GoTo(it).into()),
            ));
        }
        let tip = "Brings a cell, such as 12, -40, to the middle of the canvas.";
        if go_field(ui, &mut self.position, "Go to position", "go to x, y", "Show", tip) {
            actions.push(or_tell(
                cell_meant(&self.position.text, frame.info.extent).map(Action::CentreOn),
            ));
        }

        let tip = "The generations in each step of STEP and RUN. At its period, a gun seems to stand still.";
        if go_field(ui, &mut self.step_size, "Step size", "step size", "Set step", tip) {
            actions.push(or_tell(
                step_size_meant(&self.step_size.text)
                    .map(|it| PlayerCommand::SetStepSize(it).into()),
            ));
        }
        let tip = "Gives the board another generation count, and leaves its cells. The timeline starts anew.";
        if go_field(ui, &mut self.count, "Set the generation", "new count", "Set count", tip) {
            actions.push(or_tell(
                generation_meant(&self.count.text, frame.generation)
                    .map(|it| BoardCommand::SetGeneration(it).into()),
            ));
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
        actions.extend(by_age.map(|is_on| DisplayCommand::ColourByAge(is_on).into()));
    }
}

pub(super) fn window_options(ui: &mut Ui, window: &Window, actions: &mut Vec<Action>) {
    let settings = &window.settings;
    let tip = "Lines to count along, bold at every tenth, from 5 px a cell.";
    actions.extend(checkbox(ui, "Grid", tip, !settings.hides_the_grid).map(Action::Grid));
    let tip = "For a bright room. The board keeps its own colours.";
    actions.extend(checkbox(ui, "Light theme", tip, settings.is_light).map(Action::LightTheme));
    actions.extend(
        checkbox(ui, "Full screen", "Fills the screen. (F11)", settings.is_full_screen)
            .map(|_| Action::FullScreen),
    );
    let [label, smaller, larger] = row(ui, ROW_HEIGHT, [4.5, 1.0, 1.0]);
    inside(ui, label).label(quiet(format!("text size {:.0}%", window.text_scale() * 100.0)));
    for (place, symbol, name, by) in
        [(smaller, "−", "Smaller text", -1), (larger, "+", "Larger text", 1)]
    {
        let response = ui.place(place, Button::new(symbol)).accessible_name(name);
        actions.extend(
            response
                .on_hover_text(format!("{name}. (Ctrl and {symbol})"))
                .clicked()
                .then_some(Action::TextSize(by)),
        );
    }
}

/// Returns whether the user asked to go.
fn go_field(
    ui: &mut Ui,
    field: &mut Field,
    name: &str,
    hint: &'static str,
    verb: &str,
    tip: &str,
) -> bool {
    let [text, go] = row(ui, BUTTON_HEIGHT - 2.0, [1.7, 1.0]);
    let response = field.show(ui, text, name, hint, "").on_hover_text(tip);
    button(ui, go, verb, tip) || is_entered(ui, &response)
}

fn or_tell(action: Result<Action, Error>) -> Action {
    action.unwrap_or_else(|error| Action::Tell(error.into()))
}

fn generation_meant(text: &str, now: Generation) -> Result<Generation, Error> {
    match (text.trim().strip_prefix('+'), text.trim().strip_prefix(['-', '−'])) {
        (Some(ahead), _) => limits::generation_after(now, parse_generation(ahead)?),
        (_, Some(back)) => Ok(now.saturating_sub(parse_generation(back)?)),
        _ => parse_generation(text),
    }
}

/// Parses a step size. An empty field means 1.
fn step_size_meant(text: &str) -> Result<Option<NonZeroU64>, Error> {
    let size = if text.trim().is_empty() { 1 } else { parse_generation(text)? };
    let size = u64::try_from(size).ok().and_then(NonZeroU64::new);
    size.map(|it| Some(it).filter(|it| it.get() > 1))
        .ok_or_else(|| Error::Invalid("a step size is from 1 to just under 2^64".into()))
}

/// Parses a position such as `12, -40`, or as the status line writes it.
fn cell_meant(text: &str, extent: Extent) -> Result<Point, Error> {
    let plain = text.replace('−', "-");
    let numbers =
        plain.split([',', ' ', ';', '(', ')', 'x', 'y', '=']).filter(|part| !part.is_empty());
    match numbers.map(str::parse).collect::<Result<Vec<_>, _>>().as_deref() {
        Ok(&[x, y]) if extent.rect().contains(Point::new(x, y)) => Ok(Point::new(x, y)),
        Ok(&[x, y]) => Err(Error::Invalid(format!(
            "there is no cell {x}, {y} on this board, which is {extent}"
        ))),
        _ => Err(Error::Invalid(format!(
            "{} is not a position: write two whole numbers, as in 12, -40",
            quoted(text)
        ))),
    }
}
