//! The panel. Its main buttons are always in view and never move; all else lives in the tabs.

use egui::{Button, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::action::Action;
use super::canvas::Canvas;
use super::file_dialog::Purpose;
use super::panel_tabs::PanelTabs;
use super::slider::Slider;
use super::theme::{self, BUTTON_HEIGHT, ROW_HEIGHT, SPACE};
use super::widgets::{COUNT_HEIGHT, button, button_row, compact, count_row, inside, lit, row};
use super::window::{Window, takes_dropped_files};
use super::{board_list, icons, plot};
use casimulator_core::base::{Extent, Size};
use casimulator_core::interface::{Quantity, Series};
use casimulator_workbench::{
    Activity, BoardCommand, Frame, HistoryCommand, PlayerCommand, Saving, Speed,
};

#[derive(Default)]
pub(super) struct Panel {
    pub(super) tabs: PanelTabs,
}

/// The height below which the panel scrolls.
const LEAST_HEIGHT: f32 = 460.0;

impl Panel {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        canvas: &mut Canvas,
        window: &Window,
        actions: &mut Vec<Action>,
    ) {
        ui.painter().rect_filled(ui.max_rect(), 0.0, theme::colours().panel);
        let inner = ui.max_rect().shrink(10.0);
        let (upper, footer) = inner.split_top_bottom_at_y(inner.bottom() - BUTTON_HEIGHT);
        let upper = upper.with_max_y(upper.bottom() - SPACE);
        // The scroll bar lies in the margin, so that nothing gets narrower.
        let mut scrolled =
            ui.new_child(UiBuilder::new().max_rect(upper.with_max_x(upper.right() + 8.0)));
        ScrollArea::vertical().auto_shrink(false).show(&mut scrolled, |ui| {
            let height =
                if upper.height() < LEAST_HEIGHT { LEAST_HEIGHT + 70.0 } else { upper.height() };
            let (whole, _) = ui.allocate_exact_size(vec2(upper.width(), height), Sense::hover());
            let mut main = ui.new_child(UiBuilder::new().max_rect(whole));
            self.main_controls(&mut main, frame, actions);
            let mut rest =
                ui.new_child(UiBuilder::new().max_rect(main.available_rect_before_wrap()));
            self.tabs.show(&mut rest, frame, canvas, window, actions);
        });
        footer_buttons(&mut ui.new_child(UiBuilder::new().max_rect(footer)), frame, actions);
    }

    fn main_controls(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        board_list::show(ui, frame, actions);
        transport(ui, frame, actions);
        self.board_buttons(ui, frame, actions);
        size_buttons(ui, frame, actions);
        timeline(ui, frame, actions);
        if frame.info.ui.features_counts {
            counts(ui, frame);
            plot::show(ui, frame, actions);
        }
    }

    fn board_buttons(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
        let [reset, clear] = button_row(ui);
        let destination = frame
            .file
            .as_ref()
            .map_or("the board as it last stood at generation 0".into(), |file| {
                format!("{file} as it was loaded, without your edits")
            });
        if button(
            ui,
            reset,
            "RESET",
            &format!("Back to {destination}. The rule stays as now set. (R)"),
        ) {
            actions.push(BoardCommand::Reset.into());
        }
        if button(ui, clear, "CLEAR", "Empties the board. (Ctrl+Backspace)") {
            actions.push(BoardCommand::Clear.into());
        }

        let [randomize, seed] = button_row(ui);
        let place = if frame.info.ui.features_seed { randomize } else { randomize.union(seed) };
        if button(ui, place, "RANDOMIZE", "A fresh random board, with a new seed. (Ctrl+Shift+R)") {
            actions.push(self.tabs.seed.randomize());
        }
        if frame.info.ui.features_seed {
            actions.extend(self.tabs.seed.show(ui, seed, frame));
        }

        let [load, save] = button_row(ui);
        let dropping =
            if takes_dropped_files() { " Dropping one on the window does too." } else { "" };
        if button(
            ui,
            load,
            "LOAD",
            &format!("Opens a pattern, a world, a model or a picture.{dropping} (Ctrl+O)"),
        ) {
            actions.push(Action::ChooseFile(Purpose::Load));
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

fn transport(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let [step, run, pause] = row(ui, 28.0, [1.0; 3]);
    if button(ui, step, "STEP", "One generation. (N)") {
        actions.push(PlayerCommand::Step.into());
    }
    // A seek within the timeline is only a rewind or a replay, so PAUSE stays lit.
    let is_paused = match frame.activity {
        Activity::Paused => true,
        Activity::Running => false,
        Activity::Seeking { to, .. } => frame.timeline.contains(&to),
    };
    for (place, label, tip, is_now, command) in [
        (run, "RUN", "Runs at the speed below. (Space)", !is_paused, PlayerCommand::Run),
        (pause, "PAUSE", "Stops the run. (Space)", is_paused, PlayerCommand::Pause),
    ] {
        let widget = if is_now { lit(label) } else { Button::new(label) };
        if ui.place(place, widget).on_hover_text(tip).clicked() {
            actions.push(command.into());
        }
    }

    let (stops, speed) = (Speed::stops(), frame.speed);
    let tip =
        "Generations a second, then leaps of a power of two, then as fast as possible. ([ and ])";
    let slider = Slider::new("speed", tip, 0.0..=(stops.len() - 1) as f64);
    if let Some(&speed) = slider
        .show_row(
            ui,
            speed.stop() as f64,
            &if frame.step_size > 1 {
                format!("{speed} × {}", super::widgets::compact(frame.step_size))
            } else {
                speed.to_string()
            },
        )
        .and_then(|stop| stops.get(stop as usize))
    {
        actions.push(PlayerCommand::SetSpeed(speed).into());
    }
}

fn size_buttons(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let [caption, large, medium, small, plane, custom] =
        row(ui, BUTTON_HEIGHT, [30.0, 30.0, 30.0, 24.0, 22.0, 19.0]);
    for (word, y) in [("new", caption.top() + 5.5), ("board", caption.bottom() - 5.5)] {
        let font = egui::TextStyle::Small.resolve(ui.style());
        ui.painter().text(
            egui::pos2(caption.left(), y),
            egui::Align2::LEFT_CENTER,
            word,
            font,
            theme::colours().quiet_text,
        );
    }
    let size = frame.info.extent.size();
    for (place, side) in [(large, 600), (medium, 150), (small, 40)] {
        let widget = Button::new(side.to_string()).selected(size == Some(Size::square(side)));
        if ui
            .place(place, widget)
            .on_hover_text(format!("A new, empty board of {side} by {side} cells."))
            .clicked()
        {
            actions.push(BoardCommand::Resize(Some(Size::square(side))).into());
        }
    }
    let mut plane_ui = inside(ui, plane);
    if !frame.kind.runs_on_the_plane || frame.info.needs_bounds {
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
        actions.push(BoardCommand::Resize(None).into());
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

/// Shows the generation, and a ruler for going back to any earlier one.
fn timeline(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    ui.add_space(-2.0);
    count_row(ui, None, "generation", Quantity::Count(frame.generation));
    ui.add_space(-4.0);
    let [start, back, place] = row(ui, ROW_HEIGHT, [1.0, 1.0, 6.0]);
    let (first, last) = frame.timeline.clone().into_inner();
    for (place, icon, name, tip, command) in [
        (
            start,
            icons::START,
            "Back to my start",
            "Back to where the timeline starts, with what you drew there. (Home)",
            PlayerCommand::GoToStart,
        ),
        (back, icons::BACK, "Step back", "One generation back. (Shift+N)", PlayerCommand::StepBack),
    ] {
        let mut slot = inside(ui, place);
        if frame.generation <= first {
            slot.disable();
        }
        let response = icons::button(&mut slot, place, icon, name, false);
        actions.extend(
            response
                .on_hover_text(tip)
                .on_disabled_hover_text(tip)
                .clicked()
                .then_some(command.into()),
        );
    }
    let tip = format!(
        "The timeline, from generation {} to {}. Drag it to go back, and forwards again.",
        compact(first),
        compact(last)
    );
    let ruler = Slider::new("timeline", &tip, 0.0..=((last - first) as f64).max(1.0));
    let wanted = ruler.show_as_timeline(
        ui,
        place.shrink2(vec2(0.0, 1.0)),
        (frame.generation - first) as f64,
        &compact(frame.generation),
    );
    actions.extend(
        wanted.map(|offset| PlayerCommand::GoTo(first + (offset as u128).min(last - first)).into()),
    );
}

/// The legend, with a count for each colour.
fn counts(ui: &mut Ui, frame: &Frame) {
    // A model can have many series, and its sliders need the room.
    const MOST_ROWS: f32 = 3.0;
    let area = ScrollArea::vertical()
        .id_salt("counts")
        .min_scrolled_height(0.0)
        .max_height(MOST_ROWS * COUNT_HEIGHT + 1.0);
    area.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let show = |ui: &mut Ui, it: &Series| {
            count_row(ui, Some(theme::colour(it.colour)), &it.name, it.value)
        };
        if frame.series.len() as f32 <= MOST_ROWS {
            return frame.series.iter().for_each(|series| show(ui, series));
        }
        ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
        ui.spacing_mut().item_spacing.x = 3.0;
        for pair in frame.series.chunks(2) {
            for (place, series) in row(ui, COUNT_HEIGHT, [1.0; 2]).into_iter().zip(pair) {
                show(&mut inside(ui, place), series);
            }
        }
    });
}

fn footer_buttons(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let [undo, redo, fit, help, quit] = row(ui, BUTTON_HEIGHT, [1.0, 1.0, 1.1, 1.45, 1.65]);
    for (place, icon, name, key, what, command) in [
        (undo, icons::UNDO, "Undo", "Z", frame.undo, HistoryCommand::Undo),
        (redo, icons::REDO, "Redo", "Y", frame.redo, HistoryCommand::Redo),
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
