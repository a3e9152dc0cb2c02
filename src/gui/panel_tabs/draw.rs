//! The Draw tab: the tools, and the choices of the one in hand.

use egui::{Button, ComboBox, Ui};

use super::palette;
use crate::gui::action::Action;
use crate::gui::canvas::{Tool, Toolbox};
use crate::gui::icons;
use crate::gui::slider::Slider;
use crate::gui::theme::{BUTTON_HEIGHT, ROW_HEIGHT};
use crate::gui::widgets::{buttons, inside, quiet, row};
use casimulator_core::base::Orientation;
use casimulator_workbench::{Frame, OnSelection, RecordsCommand, Symmetry};

const WIDEST_BRUSH: f64 = 64.0;

pub(super) struct DrawTab {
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
            (Tool::Pencil, icons::PENCIL, "Pencil", "click a cell, or drag to draw. (P)"),
            (Tool::Line, icons::LINE, "Line", "drag from one end to the other. (L)"),
            (Tool::Rectangle, icons::RECTANGLE, "Rectangle", "drag from corner to corner. (B)"),
            (Tool::Fill, icons::FILL, "Fill", "click an enclosed region. (G)"),
            (Tool::Select, icons::SELECT, "Select", "drag a box, and then drag it to move it. (S)"),
            (Tool::Hand, icons::HAND, "Hand", "drag to move the view. (H)"),
        ];
        for (place, (tool, icon, name, tip)) in places.into_iter().zip(choices) {
            let response = icons::button(ui, place, icon, name, tools.tool == tool);
            actions.extend(
                response
                    .on_hover_text(format!("{name}: {tip}"))
                    .clicked()
                    .then_some(Action::Tool(tool)),
            );
        }
        let tip = "Takes a pattern from the clipboard: RLE, plaintext or an apgcode. (Ctrl+V)";
        actions.extend(
            ui.place(paste, Button::new("Paste").wrap_mode(egui::TextWrapMode::Extend))
                .on_hover_text(tip)
                .clicked()
                .then_some(Action::AskToPaste { in_a_tab: false }),
        );

        if tools.held.is_some() {
            return super::floating::show(ui, frame, tools, actions);
        } else if tools.tool == Tool::Select {
            return self.selection(ui, frame, tools, actions);
        }
        let (has_no_width, pen) = (matches!(tools.tool, Tool::Fill | Tool::Hand), tools.pen(frame));
        let [place] = row(ui, Slider::HEIGHT, [1.0]);
        let slider = Slider {
            logarithmic: true,
            ..Slider::new("brush", "The width, in cells.", 1.0..=WIDEST_BRUSH)
        };
        let mut slot = inside(ui, place);
        if has_no_width {
            slot.disable();
        }
        if let Some(width) = slider.show(&mut slot, place, pen.width.into(), &pen.width.to_string())
        {
            pen.width = width.clamp(1.0, WIDEST_BRUSH) as u32;
        }
        palette::show(ui, frame, pen, actions);
    }

    fn selection(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        tools: &mut Toolbox,
        actions: &mut Vec<Action>,
    ) {
        let selection = tools.selection(frame);
        let [size, all] = row(ui, ROW_HEIGHT, [1.9, 1.0]);
        let text = selection
            .map_or("Drag a box".into(), |area| format!("{} by {}", area.width, area.height));
        inside(ui, size).add(egui::Label::new(quiet(text)).truncate());
        let response =
            ui.place(all, Button::new("All")).on_hover_text("Selects everything. (Ctrl+A)");
        actions.extend(response.clicked().then_some(Action::SelectAll));

        ui.add_enabled_ui(selection.is_some(), |ui| {
            let (handle, turn) =
                (Action::OnSelection, |way| Action::OnSelection(OnSelection::Turn(way)));
            actions.extend(buttons(
                ui,
                [
                    ("Copy", "To the clipboard, as RLE. (Ctrl+C)", handle(OnSelection::Copy)),
                    ("Cut", "Copies and erases. (Ctrl+X)", handle(OnSelection::Cut)),
                    ("Erase", "Empties the selection. (Delete)", handle(OnSelection::Erase)),
                ],
            ));
            actions.extend(buttons(
                ui,
                [
                    (
                        "Turn",
                        "A quarter turn clockwise, or on hexagons and triangles a sixth. (>)",
                        turn(Orientation::CLOCKWISE),
                    ),
                    ("Flip X", "Swaps left and right. (X)", turn(Orientation::LEFT_TO_RIGHT)),
                    ("Flip Y", "Swaps top and bottom. (Y)", turn(Orientation::TOP_TO_BOTTOM)),
                ],
            ));
            actions.extend(buttons(
                ui,
                [
                    (
                        "Step",
                        "Steps only the selection, as if it were alone. (.)",
                        handle(OnSelection::Step),
                    ),
                    (
                        "Crop",
                        "Clears everything outside the selection.",
                        handle(OnSelection::ClearOutside),
                    ),
                    (
                        "Shrink",
                        "Shrinks the selection to fit its live cells.",
                        handle(OnSelection::Shrink),
                    ),
                ],
            ));
            actions.extend(buttons(
                ui,
                [(
                    "Keep as a stamp…",
                    "Puts it in the library, to stamp on any board.",
                    handle(OnSelection::Keep),
                )],
            ));
            let named = |(symmetry, name)| match symmetry {
                Symmetry::QuarterTurn if !frame.info.lattice.has_squares() => {
                    (symmetry, "sixth of a turn")
                }
                _ => (symmetry, name),
            };
            let (symmetry, name) = named(Symmetry::ALL[self.symmetry]);
            actions.extend(buttons(
                ui,
                [
                    (
                        "What is it?",
                        "Identifies what is selected. (I)",
                        RecordsCommand::Identify(selection).into(),
                    ),
                    (
                        "Fill at random",
                        "With the density and symmetry below.",
                        handle(OnSelection::Scatter(
                            self.percent / 100.0,
                            symmetry,
                            tools.pen(frame).for_scattering(frame),
                        )),
                    ),
                ],
            ));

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
