//! The View tab: zoom, going to a generation or a place, colours, and the look of the window.

use std::num::NonZeroU64;

use egui::{Button, Ui};

use crate::gui::action::Action;
use crate::gui::canvas::Canvas;
use crate::gui::commands;
use crate::gui::theme::{BUTTON_HEIGHT, ROW_HEIGHT};
use crate::gui::widgets::{Field, button, choice, inside, is_entered, row, two_numbers};
use crate::gui::window::{TEXT_SIZES, Window};
use casimulator_core::base::error::quoted;
use casimulator_core::base::{Error, Extent, Generation, Point, limits, parse_generation};
use casimulator_workbench::{BoardCommand, Frame, PlayerCommand};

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
        canvas: &mut Canvas,
        actions: &mut Vec<Action>,
    ) {
        let [out, closer, fit] = row(ui, BUTTON_HEIGHT - 2.0, [1.0; 3]);
        actions.extend(commands::ZOOM_OUT.styled(ui, out, frame, Button::new("−")));
        actions.extend(commands::ZOOM_IN.styled(ui, closer, frame, Button::new("+")));
        actions.extend(commands::FIT.button(ui, fit, frame));
        actions.extend(commands::buttons(
            ui,
            frame,
            [&commands::TO_THE_START, &commands::STEP_BACK],
        ));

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
            // A track goes by the count, and would throw the view far off.
            canvas.lock_on(frame, None);
            actions.push(or_tell(
                generation_meant(&self.count.text, frame.generation)
                    .map(|it| BoardCommand::SetGeneration(it).into()),
            ));
        }

        if commands::FOLLOW.is_available(frame) {
            actions.extend(commands::FOLLOW.checkbox(ui, frame, canvas.is_following(frame)));
        }
        if commands::LOCK_ON.is_available(frame) {
            actions.extend(commands::LOCK_ON.checkbox(ui, frame, canvas.track(frame).is_some()));
        }
        if commands::STOP_AND_LOOP.is_available(frame) {
            actions.extend(commands::STOP_AND_LOOP.checkbox(ui, frame, frame.follows_directions));
        }
        actions.extend(commands::BY_AGE.checkbox(ui, frame, frame.colours_by_age));
    }
}

pub(super) fn window_options(
    ui: &mut Ui,
    frame: &Frame,
    (window, canvas): (&Window, &Canvas),
    actions: &mut Vec<Action>,
) {
    let settings = &window.settings;
    actions.extend(commands::GRID.checkbox(
        ui,
        frame,
        canvas.has_grid(frame, settings.hides_the_grid),
    ));
    actions.extend(commands::MAP.checkbox(ui, frame, !settings.hides_the_map));
    actions.extend(commands::FULL_SCREEN.checkbox(ui, frame, settings.is_full_screen));
}

/// The theme and the text size. They come first, since whoever needs them finds scrolling hardest.
pub(super) fn legibility(ui: &mut Ui, frame: &Frame, window: &Window, actions: &mut Vec<Action>) {
    let [theme, size] = row(ui, ROW_HEIGHT, [1.05, 1.0]);
    let is_light = window.settings.is_light;
    actions.extend(commands::LIGHT_THEME.checkbox(&mut inside(ui, theme), frame, is_light));
    // One choice from a list is enough, where a + button would move away at each step.
    let names = TEXT_SIZES.map(|scale| format!("text {:.0}%", scale * 100.0));
    let now = window.text_size();
    let mut slot = inside(ui, size);
    slot.spacing_mut().icon_spacing = 0.0;
    let chosen =
        choice(&mut slot, size, "Text size", &names.each_ref().map(String::as_str), &names[now]);
    actions.extend(chosen.map(|nth| Action::TextSize(nth as isize - now as isize)));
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
    match two_numbers(text) {
        Some([x, y]) if extent.rect().contains(Point::new(x, y)) => Ok(Point::new(x, y)),
        Some([x, y]) => Err(Error::Invalid(format!(
            "there is no cell {x}, {y} on this board, which is {extent}"
        ))),
        _ => Err(Error::Invalid(format!(
            "{} is not a position: write two whole numbers, as in 12, -40",
            quoted(text)
        ))),
    }
}
