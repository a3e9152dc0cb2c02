//! Pictures and animations of the board, as the canvas shows it unless the user chooses otherwise.

use std::ops::RangeInclusive;

use egui::Ui;

use crate::gui::action::Action;
use crate::gui::canvas::Canvas;
use crate::gui::slider::Slider;
use crate::gui::widgets::buttons;
use casimulator_core::experiments::export::{Animation, Look};
use casimulator_workbench::{BoardId, Frame, Framed, Saving, Speed};

const MOST_STEPS: u32 = 10_000;
/// The fastest speed at which an animation shows every generation.
const SMOOTH_SPEED: u32 = 30;

/// The export settings that the user has chosen for one board.
#[derive(Default)]
pub(super) struct Pictures {
    board: BoardId,
    cell_size: Option<u32>,
    steps: Option<u32>,
    speed: Option<u32>,
}

impl Pictures {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        canvas: &Canvas,
        actions: &mut Vec<Action>,
    ) {
        if self.board != frame.board {
            *self = Self { board: frame.board, ..Self::default() };
        }
        ui.add_space(4.0);
        let shown = canvas.camera(frame).map_or(1, |camera| camera.pitch().round() as u32);
        let tip = "Pixels from one cell to the next, as far as a picture of 2,400 pixels allows.";
        let cell_size =
            slider(ui, "cell size", tip, 1..=Look::LARGEST_CELL, &mut self.cell_size, shown);

        let period = frame.cycle.filter(|it| !it.moves()).map(|it| it.period);
        let usual = period
            .filter(|it| (2..=MOST_STEPS).contains(it))
            .unwrap_or(Saving::USUAL_ANIMATION_STEPS as u32);
        let tip = "How many generations the animation runs for. One period makes a seamless loop.";
        let steps = slider(ui, "GIF steps", tip, 1..=MOST_STEPS, &mut self.steps, usual);

        let fastest = frame.info.ui.speed.max(SMOOTH_SPEED);
        let shown =
            if let Speed::PerSecond(rate) = frame.speed { rate.min(fastest) } else { fastest };
        let tip = "Generations a second. Above 30, the animation skips some.";
        let speed = slider(ui, "GIF speed", tip, 1..=Animation::FASTEST, &mut self.speed, shown);

        let framed = Framed { area: canvas.tools.selection(frame), cell_size: Some(cell_size) };
        let choices = [
            (
                "Export PNG…",
                "A picture of the selection, or else of everything, in the colours shown.",
                Saving::Picture(framed),
            ),
            (
                "Export GIF…",
                "An animation of the steps from here on. The board stays as it is.",
                Saving::Animation(framed, steps.into(), Some(speed)),
            ),
        ];
        actions.extend(buttons(ui, choices).map(Action::Save));
    }
}

/// Shows a slider, and returns the `chosen` value, or `usual` until the user has chosen.
fn slider(
    ui: &mut Ui,
    name: &str,
    tip: &str,
    range: RangeInclusive<u32>,
    chosen: &mut Option<u32>,
    usual: u32,
) -> u32 {
    let (least, most) = range.into_inner();
    let value = chosen.unwrap_or(usual).clamp(least, most);
    let slider = Slider { logarithmic: true, ..Slider::new(name, tip, least.into()..=most.into()) };
    *chosen = slider.show_with_number(ui, value.into(), "").map(|it| it as u32).or(*chosen);
    chosen.unwrap_or(value)
}
