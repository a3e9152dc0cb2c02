//! The Help dialog: the mouse, the rules, and the key of every command that has one.

use egui::{Grid, RichText, ScrollArea, Ui};

use super::dialogs::{Answer, answers};
use super::widgets::quiet;
use super::{commands, theme};
use casimulator_workbench::Frame;

const MOUSE: [(&str, &str); 6] = [
    ("Click", "Toggles a cell. In a garden it goes from empty to prey to predator."),
    ("Drag", "Paints. The Draw tab has other tools."),
    ("Wheel", "Zooms about the pointer."),
    ("Right click", "Follows a model's creature."),
    ("Right drag", "Moves the view."),
    ("Fingers", "One draws. Two zoom, and move the view."),
];

const RULES: [(&str, &str); 3] = [
    (
        "Game of Life",
        "A dead cell with three live neighbours is born. A live cell with two or three survives. All others die.",
    ),
    (
        "The gardens",
        "Prey wander and breed. Predators eat the prey beside them, breed more slowly, and starve without a meal.",
    ),
    (
        "Sand",
        "Hold the button to pour. Heat melts, boils and burns things, and sets off gunpowder. Point at a material to read what it does.",
    ),
];

pub(super) fn show(ui: &mut Ui, frame: &Frame) -> Answer {
    let key = commands::FIND.key().unwrap_or_default();
    ui.label(format!("To find anything by typing, press {key} or click the magnifying glass."));
    let room = (ui.ctx().content_rect().height() - 170.0).max(60.0);
    ScrollArea::vertical().max_height(room).min_scrolled_height(room.min(600.0)).show(ui, |ui| {
        for (title, entries) in [("The mouse", &MOUSE[..]), ("The automata", &RULES)] {
            section(ui, title, entries.iter().map(|it| (it.0.into(), it.1.into())).collect());
        }
        for (title, commands) in commands::GROUPS {
            let entries = commands.iter().filter_map(|it| {
                Some((it.key()?, format!("{}: {}", it.label, it.description(frame))))
            });
            section(ui, title, entries.collect());
        }
    });
    answers(ui, None, "Close")
}

fn section(ui: &mut Ui, title: &str, entries: Vec<(String, String)>) {
    const FIRST_COLUMN: f32 = 110.0;
    if entries.is_empty() {
        return;
    }
    ui.label(RichText::new(title).color(theme::colours().accent));
    let rest = (ui.available_width() - FIRST_COLUMN - 10.0).max(FIRST_COLUMN);
    let grid =
        Grid::new(title).min_col_width(FIRST_COLUMN).max_col_width(rest).min_row_height(16.0);
    grid.show(ui, |ui| {
        for (subject, effect) in entries {
            ui.label(subject);
            ui.add(egui::Label::new(quiet(effect)).wrap());
            ui.end_row();
        }
    });
    ui.add_space(4.0);
}
