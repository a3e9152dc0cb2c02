//! The Draw tab: the tools, and the choices of the one in hand.

use egui::{ComboBox, Rect, Ui};

use super::palette;
use crate::gui::action::Action;
use crate::gui::canvas::{Pen, Tool, Toolbox};
use crate::gui::slider::Slider;
use crate::gui::theme::{BUTTON_HEIGHT, ROW_HEIGHT};
use crate::gui::widgets::{inside, quiet, row};
use crate::gui::{commands, icons};
use casimulator_workbench::{Frame, OnSelection, Symmetry};

const WIDEST_BRUSH: f64 = 64.0;

pub(in crate::gui) struct DrawTab {
    percent: f64,
    symmetry: usize,
}

impl Default for DrawTab {
    fn default() -> Self {
        Self { percent: 35.0, symmetry: 0 }
    }
}

impl DrawTab {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        tools: &mut Toolbox,
        actions: &mut Vec<Action>,
    ) {
        let [places @ .., paste] = row(ui, BUTTON_HEIGHT, [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 2.4]);
        let choices = [
            (Tool::Pencil, icons::PENCIL, commands::PENCIL),
            (Tool::Line, icons::LINE, commands::LINE),
            (Tool::Rectangle, icons::RECTANGLE, commands::RECTANGLE),
            (Tool::Fill, icons::FILL, commands::FILL),
            (Tool::Select, icons::SELECT, commands::SELECT),
            (Tool::Hand, icons::HAND, commands::HAND),
        ];
        for (place, (tool, icon, command)) in places.into_iter().zip(choices) {
            actions.extend(command.icon(ui, place, frame, icon, tools.tool == tool));
        }
        actions.extend(commands::PASTE.button(ui, paste, frame));

        if tools.held.is_some() {
            return super::floating::show(ui, frame, tools, actions);
        } else if tools.tool == Tool::Select {
            return self.selection(ui, frame, actions);
        }
        let [place] = row(ui, Slider::HEIGHT, [1.0]);
        brush(ui, place, frame, tools);
        palette::show(ui, frame, tools.pen(frame), actions);
    }

    /// A random fill with the tab's density and symmetry.
    pub(in crate::gui) fn scatter(&self, pen: &Pen, frame: &Frame) -> OnSelection {
        let symmetry = Symmetry::ALL[self.symmetry].0;
        OnSelection::Scatter(self.percent / 100.0, symmetry, pen.for_scattering(frame))
    }

    fn selection(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        use commands::*;
        let [size, all] = row(ui, ROW_HEIGHT, [1.5, 1.0]);
        let text = (frame.selection)
            .map_or("Drag a box".into(), |area| format!("{} by {}", area.width, area.height));
        inside(ui, size).add(egui::Label::new(quiet(text)).truncate());
        actions.extend(SELECT_ALL.button(ui, all, frame));
        for three in [
            [&COPY, &CUT, &ERASE],
            [&TURN, &FLIP_X, &FLIP_Y],
            [&STEP_ALONE, &CROP, &SHRINK],
            [&INVERT, &SHIFT, &TILE],
        ] {
            actions.extend(buttons(ui, frame, three));
        }
        actions.extend(buttons(ui, frame, [&KEEP]));
        actions.extend(buttons(ui, frame, [&IDENTIFY, &SCATTER]));

        ui.add_enabled_ui(frame.selection.is_some(), |ui| {
            let named = |(symmetry, name)| match symmetry {
                Symmetry::QuarterTurn if !frame.info.lattice.has_squares() => {
                    (symmetry, "sixth of a turn")
                }
                _ => (symmetry, name),
            };
            let (_, name) = named(Symmetry::ALL[self.symmetry]);
            let slider = Slider::new(
                "fill density",
                "The share of cells that a random fill gets.",
                0.0..=100.0,
            );
            self.percent = slider
                .show_row(ui, self.percent, &format!("{}%", self.percent))
                .unwrap_or(self.percent);
            let menu =
                ComboBox::from_id_salt("symmetry").width(ui.available_width()).selected_text(name);
            let menu = menu.show_ui(ui, |ui| {
                for (nth, (_, name)) in Symmetry::ALL.map(named).into_iter().enumerate() {
                    ui.selectable_value(&mut self.symmetry, nth, name);
                }
            });
            menu.response
                .accessible_name("Symmetry")
                .on_hover_text("The symmetry of a random fill.");
        });
    }
}

pub(super) fn brush(ui: &mut Ui, place: Rect, frame: &Frame, tools: &mut Toolbox) {
    let (has_no_width, pen) = (
        matches!(tools.tool, Tool::Fill | Tool::Hand) || !tools.tool.is_for_drawing(),
        tools.pen(frame),
    );
    let slider = Slider {
        logarithmic: true,
        ..Slider::new("brush", "The width, in cells.", 1.0..=WIDEST_BRUSH)
    };
    let mut slot = inside(ui, place);
    if has_no_width {
        slot.disable();
    }
    if let Some(width) = slider.show(&mut slot, place, pen.width.into(), &pen.width.to_string()) {
        pen.width = width.clamp(1.0, WIDEST_BRUSH) as u32;
    }
}
