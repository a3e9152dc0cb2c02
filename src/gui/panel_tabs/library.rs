//! The Library tab: the way to the bundled patterns, the board's notes, and the recent files.

use egui::{Button, Ui};

use crate::gui::action::Action;
use crate::gui::panes::{self, Pane};
use crate::gui::tab_strip;
use crate::gui::theme::BUTTON_HEIGHT;
use crate::gui::widgets::{button, buttons, quiet, row};
use casimulator_core::base::Extent;
use casimulator_core::base::error::printable;
use casimulator_workbench::{FileCommand, Frame, Opening};

pub(super) fn show(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let tip = "Patterns, gardens and scenes to open, or to stamp on the board. (Ctrl+L)";
    actions.extend(buttons(ui, [("Browse the library…", tip, Action::Open(Pane::Library))]));
    let [place, for_notes] = row(ui, BUTTON_HEIGHT - 2.0, [1.0, 1.0]);
    tab_strip::new_tab_menu(&ui.place(place, Button::new("New tab…")), frame, actions);
    let tip = "This board's notes, to read beside it and to edit.";
    actions.extend(button(ui, for_notes, "Notes…", tip).then_some(Action::Open(Pane::Notes)));
    notes(ui, frame);
    if !frame.settings.recent_files.is_empty() {
        ui.add_space(4.0);
        ui.label("Recent files");
    }
    for path in &frame.settings.recent_files {
        let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        let button = Button::new(name).truncate().min_size(egui::vec2(ui.available_width(), 0.0));
        if ui.add(button).on_hover_text(printable(&path.to_string_lossy())).clicked() {
            actions.push(FileCommand::Open(Opening::File(path.clone())).into());
        }
    }
}

fn notes(ui: &mut Ui, frame: &Frame) {
    // The Notes pane shows the rest of long notes.
    const LONGEST: usize = 600;
    let notes = &frame.notes;
    if !notes.name.is_empty() {
        ui.label(printable(&format!("{:.LONGEST$}", notes.name)));
    }
    let size = match frame.info.extent {
        Extent::Plane => "the infinite plane".into(),
        extent => format!("a board of {extent}"),
    };
    let [author, about] = [notes.author.clone(), format!("{} on {size}", frame.info.rule)]
        .map(|it| printable(&format!("{it:.LONGEST$}")));
    for text in [author, panes::paragraphs(notes, LONGEST).join("\n"), about] {
        if !text.is_empty() {
            ui.label(quiet(text).small());
        }
    }
}
