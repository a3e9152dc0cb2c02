//! The panel. Its main buttons are always in view and never move; all else lives in the tabs.

use egui::{Button, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::action::Action;
use super::canvas::Canvas;
use super::panel_tabs::PanelTabs;
use super::slider::Slider;
use super::theme::{self, BUTTON_HEIGHT, ROW_HEIGHT, SPACE};
use super::widgets::{COUNT_HEIGHT, button_row, compact, count_row, inside, lit, row};
use super::window::Window;
use super::{board_list, commands, icons, plot};
use casimulator_core::base::Size;
use casimulator_core::interface::{Quantity, Series};
use casimulator_workbench::{Activity, Frame, PlayerCommand, Speed};

#[derive(Default)]
pub(super) struct Panel {
    pub(super) tabs: PanelTabs,
}

/// The height below which the panel scrolls.
const LEAST_HEIGHT: f32 = 460.0;
/// Below a canvas, a panel of this width has its tabs beside the main controls.
const TWO_COLUMNS: f32 = 365.0;
const COLUMN_HEIGHT: f32 = 370.0;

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
            let has_columns = upper.width() >= TWO_COLUMNS;
            let height = match upper.height() {
                height if has_columns => height.max(COLUMN_HEIGHT),
                ..LEAST_HEIGHT => LEAST_HEIGHT + 70.0,
                height => height,
            };
            let (whole, _) = ui.allocate_exact_size(vec2(upper.width(), height), Sense::hover());
            let (left, right) = (whole.center().x - SPACE, whole.center().x + SPACE);
            let place = if has_columns { whole.with_max_x(left) } else { whole };
            let mut main = ui.new_child(UiBuilder::new().max_rect(place));
            self.main_controls(&mut main, frame, actions);
            let place = if has_columns {
                whole.with_min_x(right)
            } else {
                main.available_rect_before_wrap()
            };
            self.tabs.show(
                &mut ui.new_child(UiBuilder::new().max_rect(place)),
                frame,
                canvas,
                window,
                actions,
            );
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
        actions.extend(commands::RESET.button(ui, reset, frame));
        actions.extend(commands::CLEAR.button(ui, clear, frame));

        let [randomize, seed] = button_row(ui);
        let place = if frame.info.ui.features_seed { randomize } else { randomize.union(seed) };
        let randomize = commands::RANDOMIZE.button(ui, place, frame);
        actions.extend(randomize.map(|fresh| self.tabs.seed.take_if_typed().unwrap_or(fresh)));
        if frame.info.ui.features_seed {
            actions.extend(self.tabs.seed.show(ui, seed, frame));
        }

        let files = [commands::LOAD, commands::SAVE, commands::SHARE];
        for (place, command) in button_row::<3>(ui).into_iter().zip(files) {
            actions.extend(command.button(ui, place, frame));
        }
    }
}

fn transport(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let [step, run, pause] = row(ui, 28.0, [1.0; 3]);
    actions.extend(commands::STEP.button(ui, step, frame));
    // A seek within the timeline is only a rewind or a replay, and ends by itself.
    let is_paused = match frame.activity {
        Activity::Paused => true,
        Activity::Running => false,
        Activity::Seeking { to, .. } => frame.timeline.contains(&to),
    };
    for (place, command, is_next) in
        [(run, commands::RUN, is_paused), (pause, commands::PAUSE, !is_paused)]
    {
        let button = if is_next { lit(command.label) } else { Button::new(command.label) };
        actions.extend(command.styled(ui, place, frame, button));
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
    let [caption, large, medium, small, custom] =
        row(ui, BUTTON_HEIGHT, [30.0, 34.0, 34.0, 32.0, 30.0]);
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
    let usual = [
        (large, commands::LARGE, 600),
        (medium, commands::MEDIUM, 150),
        (small, commands::SMALL, 40),
    ];
    let mut is_usual = false;
    for (place, command, side) in usual {
        let is_now = size == Some(Size::square(side));
        is_usual |= is_now;
        actions.extend(command.styled(
            ui,
            place,
            frame,
            Button::new(command.label).selected(is_now),
        ));
    }
    actions.extend(commands::OTHER_SIZE.styled(
        ui,
        custom,
        frame,
        Button::new("…").selected(!is_usual),
    ));
}

/// Shows the generation, undo, and a ruler for going back to any earlier generation.
fn timeline(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    ui.add_space(-2.0);
    count_row(ui, None, "generation", Quantity::Count(frame.generation));
    ui.add_space(-4.0);
    let [undo, redo, rest] = row(ui, ROW_HEIGHT, [1.0, 1.0, 5.0]);
    actions.extend(commands::UNDO.icon(ui, undo, frame, icons::UNDO, false));
    let mut place = redo.union(rest);
    if commands::REDO.is_available(frame) {
        actions.extend(commands::REDO.icon(ui, redo, frame, icons::REDO, false));
        place = rest;
    }
    let (first, last) = frame.timeline.clone().into_inner();
    let tip = format!(
        "The timeline, from generation {} to {}. Drag it to go back, and forwards again.",
        compact(first),
        compact(last)
    );
    let ruler = Slider::new("timeline", &tip, 0.0..=((last - first) as f64).max(1.0));
    // An id of its own keeps a drag going when Redo comes or goes.
    let wanted = ruler.show_as_timeline(
        &mut ui.new_child(UiBuilder::new().scope_id(egui::Id::unique("timeline")).max_rect(place)),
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
    let [find, library, help, quit] = row(ui, BUTTON_HEIGHT, [26.0, 52.0, 42.0, 45.0]);
    actions.extend(commands::FIND.icon(ui, find, frame, icons::FIND, false));
    actions.extend(commands::LIBRARY.button(ui, library, frame));
    let can_quit = commands::QUIT.is_offered;
    actions.extend(commands::HELP.button(
        ui,
        if can_quit { help } else { help.union(quit) },
        frame,
    ));
    if can_quit {
        actions.extend(commands::QUIT.button(ui, quit, frame));
    }
}
