//! The panel. Its main buttons are always in view and never move; all else lives in the tabs.

use egui::{Button, ComboBox, Ui, UiBuilder, vec2};

use super::app::Action;
use super::canvas::Canvas;
use super::panel_tabs::PanelTabs;
use super::theme::{self, BUTTON_HEIGHT, ROW_HEIGHT, SPACE};
use super::widgets::{
    self, Bar, Field, button, button_row, compact, count_row, inside, inviting, row,
};
use super::{icons, plot};
use crate::base::error::quoted;
use crate::base::{Extent, Size};
use crate::workbench::{Activity, Command, Frame, Report, Saving, Speed};

#[derive(Default)]
pub(super) struct Panel {
    seed: Field,
    pub(super) tabs: PanelTabs,
}

impl Panel {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        canvas: &mut Canvas,
        actions: &mut Vec<Action>,
    ) {
        automaton_switch(ui, frame, actions);
        transport(ui, frame, actions);
        ui.add_space(2.0);
        self.board_buttons(ui, frame, actions);
        size_buttons(ui, frame, actions);
        ui.add_space(2.0);
        timeline(ui, frame, actions);
        counts(ui, frame);
        plot::show(ui, frame, actions);

        let rest = ui.available_rect_before_wrap();
        let (tabs, footer) = rest.split_top_bottom_at_y(rest.bottom() - BUTTON_HEIGHT);
        let tabs = tabs.with_max_y(tabs.bottom() - SPACE);
        self.tabs.show(&mut ui.new_child(UiBuilder::new().max_rect(tabs)), frame, canvas, actions);
        footer_buttons(&mut ui.new_child(UiBuilder::new().max_rect(footer)), frame, actions);
    }

    fn board_buttons(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        let [reset, clear] = button_row(ui);
        let destination =
            frame.file.as_deref().unwrap_or("the board as it last stood at generation 0");
        if button(
            ui,
            reset,
            "RESET",
            &format!("Back to {destination}. The rule stays as now set. (R)"),
        ) {
            actions.push(Command::Reset.into());
        }
        if button(ui, clear, "CLEAR", "Empties the board. (Ctrl+Backspace)") {
            actions.push(Command::Clear.into());
        }

        let [randomize, seed] = button_row(ui);
        let is_clicked =
            button(ui, randomize, "RANDOMIZE", "A fresh random board, with a new seed. (Ctrl+R)");
        let shown = frame.seed.map(|seed| seed.to_string()).unwrap_or_default();
        let field = self.seed.show(ui, seed, "Seed", "seed", &shown);
        let field = field.on_hover_text(
            "The seed of the random board. Type one and press Enter to get its board again.",
        );
        let is_typed = ![shown.as_str(), ""].contains(&self.seed.text.trim());
        if is_clicked && !is_typed {
            actions.push(Command::Randomize(None).into());
        } else if is_clicked || widgets::is_entered(ui, &field) {
            actions.push(match self.seed.text.trim().parse() {
                Ok(seed) => Command::Randomize(Some(seed)).into(),
                Err(_) => Action::Tell(Report::Error(format!(
                    "a seed is a whole number, such as 42, and cannot be {}",
                    quoted(&self.seed.text)
                ))),
            });
            self.seed = Field::default();
        }

        let [load, save] = button_row(ui);
        if button(
            ui,
            load,
            "LOAD",
            "Opens a pattern, a world or a picture. Dropping one on the window does too. (Ctrl+O)",
        ) {
            actions.push(Action::Load);
        }
        if button(
            ui,
            save,
            "SAVE",
            "Saves the board. The name's ending chooses the format: .casim keeps everything, and .rle, .txt, .cells, .mc, .lif and .apg suit other programs. (Ctrl+S)",
        ) {
            actions.push(Action::Save(Saving::Board));
        }
    }
}

fn automaton_switch(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let [place] = row(ui, 28.0, [1.0]);
    let mut ui = inside(ui, place);
    ui.spacing_mut().button_padding = vec2(8.0, 5.0);
    // A relative of Life should not pass for Life itself.
    let (kind, rule) = (&frame.kind, frame.info.rule.as_str());
    let title = match kind.rules.iter().position(|named| named.rule == rule) {
        Some(0) => kind.title.into(),
        named => format!("Rule: {}", named.map_or(rule, |nth| kind.rules[nth].name)),
    };
    let title = egui::RichText::new(title).size(15.0);
    let switch = ComboBox::from_id_salt("automaton")
        .width(place.width())
        .truncate()
        .selected_text(title)
        .show_ui(&mut ui, |ui| {
            for other in frame.registry.kinds() {
                let choice = ui.add(
                    Button::selectable(other.id() == kind.id(), other.title)
                        .min_size(vec2(0.0, BUTTON_HEIGHT)),
                );
                if choice.on_hover_text(other.rules[0].about).clicked() {
                    actions.push(Command::Switch(other.id()).into());
                }
            }
        });
    switch
        .response
        .accessible_name("Automaton")
        .on_hover_text("Switches the automaton. Each keeps its own board.");
}

fn transport(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let [step, run, pause] = row(ui, 28.0, [1.0; 3]);
    if button(ui, step, "STEP", "One generation. (N)") {
        actions.push(Command::Step.into());
    }
    let is_paused = frame.activity == Activity::Paused;
    for (place, label, tip, is_now, command) in [
        (run, "RUN", "Runs at the speed below. (Space)", !is_paused, Command::Run),
        (pause, "PAUSE", "Stops the run. (Space)", false, Command::Pause),
    ] {
        let widget = if place == run && is_paused {
            inviting(label)
        } else {
            Button::new(label).selected(is_now)
        };
        if ui.place(place, widget).on_hover_text(tip).clicked() {
            actions.push(command.into());
        }
    }

    let (stops, speed) = (Speed::stops(), frame.speed);
    let tip =
        "Generations a second, then leaps of a power of two, then as fast as possible. ([ and ])";
    let [place] = row(ui, ROW_HEIGHT, [1.0]);
    let bar = Bar::new("speed", tip, 0.0..=(stops.len() - 1) as f64);
    if let Some(&speed) = bar
        .show(ui, place, speed.stop() as f64, &speed.to_string())
        .and_then(|stop| stops.get(stop as usize))
    {
        actions.push(Command::SetSpeed(speed).into());
    }
}

fn size_buttons(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let [large, medium, small, plane, custom] = button_row(ui);
    let size = frame.info.extent.size();
    for (place, side) in [(large, 600), (medium, 150), (small, 40)] {
        let widget = Button::new(side.to_string()).selected(size == Some(Size::square(side)));
        if ui
            .place(place, widget)
            .on_hover_text(format!("A new, empty board of {side} by {side} cells."))
            .clicked()
        {
            actions.push(Command::NewBoard(Some(Size::square(side))).into());
        }
    }
    let mut plane_ui = inside(ui, plane);
    if !frame.kind.runs_on_the_plane {
        plane_ui.disable();
    }
    let widget = Button::new(egui::RichText::new("∞").size(17.0))
        .selected(frame.info.extent == Extent::Plane);
    let response = plane_ui.place(plane, widget).accessible_name("Infinite plane");
    if response
        .on_hover_text("A new, empty plane with no edges.")
        .on_disabled_hover_text("This automaton needs a bounded board.")
        .clicked()
    {
        actions.push(Command::NewBoard(None).into());
    }
    let is_custom = size.is_some_and(|size| ![600, 150, 40].map(Size::square).contains(&size));
    let response =
        ui.place(custom, Button::new("…").selected(is_custom)).accessible_name("Other size");
    if response
        .on_hover_text(format!(
            "A new, empty board of any size. This one is {}.",
            frame.info.extent
        ))
        .clicked()
    {
        actions.push(Action::ChooseSize);
    }
}

/// The generation, on a bar that goes back to any earlier one.
fn timeline(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let [back, place] = row(ui, ROW_HEIGHT, [1.0, 7.0]);
    let (first, last) = frame.timeline.clone().into_inner();
    let mut slot = inside(ui, back);
    if frame.generation <= first {
        slot.disable();
    }
    let response = icons::button(&mut slot, back, icons::BACK, "Step back", false);
    actions.extend(
        response
            .on_hover_text("One generation back. (Shift+N)")
            .clicked()
            .then_some(Command::StepBack.into()),
    );
    let length = (last - first) as f64;
    let bar = Bar::new(
        "generation",
        "The timeline. Drag it to go back, and forwards again.",
        0.0..=length.max(1.0),
    );
    let wanted = bar.show(ui, place, (frame.generation - first) as f64, &compact(frame.generation));
    actions.extend(
        wanted.map(|offset| Command::GoTo(first + (offset as u128).min(last - first)).into()),
    );
}

/// The legend, with a count for each colour.
fn counts(ui: &mut Ui, frame: &Frame) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;

        for series in &frame.series {
            count_row(ui, Some(theme::colour(series.colour)), &series.name, series.value);
        }
    });
}

fn footer_buttons(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let [undo, redo, fit, help, quit] = row(ui, BUTTON_HEIGHT, [1.0, 1.0, 1.1, 1.45, 1.65]);
    for (place, icon, name, key, what, command) in [
        (undo, icons::UNDO, "Undo", "Z", frame.undo, Command::Undo),
        (redo, icons::REDO, "Redo", "Y", frame.redo, Command::Redo),
    ] {
        let mut slot = inside(ui, place);
        if what.is_none() {
            slot.disable();
        }
        let response = icons::button(&mut slot, place, icon, name, false)
            .on_hover_text(format!("{name} {}. (Ctrl+{key})", what.unwrap_or_default()))
            .on_disabled_hover_text(format!("There is nothing to {}.", name.to_lowercase()));
        actions.extend(response.clicked().then_some(command.into()));
    }
    for (place, label, tip, action) in [
        (fit, "Fit", "Shows everything. (F)", Action::Fit),
        (help, "Help", "The mouse, the keys and the rules. (F1)", Action::Help),
        (quit, "QUIT", "Ends the program. (Ctrl+Q)", Action::Quit),
    ] {
        if button(ui, place, label, tip) {
            actions.push(action);
        }
    }
}
