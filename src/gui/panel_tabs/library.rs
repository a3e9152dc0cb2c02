//! The Library tab: the way to the bundled patterns, this one's notes, and the recent files.

use egui::{Button, Ui};

use crate::base::error::printable;
use crate::gui::action::Action;
use crate::gui::panes::Pane;
use crate::gui::tab_strip;
use crate::gui::theme::BUTTON_HEIGHT;
use crate::gui::widgets::{buttons, quiet, row};
use crate::workbench::{Command, Frame};

pub(super) fn show(ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) {
    let tip = "Patterns, gardens and scenes to open, or to stamp on the board. (Ctrl+L)";
    actions.extend(buttons(ui, [("Browse the library…", tip, Action::Open(Pane::Library))]));
    let [place] = row(ui, BUTTON_HEIGHT - 2.0, [1.0]);
    tab_strip::new_tab_menu(&ui.place(place, Button::new("New tab…")), frame, actions);
    notes(ui, frame);
    if !frame.settings.recent_files.is_empty() {
        ui.add_space(4.0);
        ui.label("Recent files");
    }
    for path in &frame.settings.recent_files {
        let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        let button = Button::new(name).truncate().min_size(egui::vec2(ui.available_width(), 0.0));
        if ui.add(button).on_hover_text(printable(&path.to_string_lossy())).clicked() {
            actions.push(Command::Open(Some(path.clone()), None).into());
        }
    }
}

fn notes(ui: &mut Ui, frame: &Frame) {
    // Laying out a file's every comment, at every frame, could take longer than a frame.
    const LONGEST: usize = 6000;
    let shortened = |text: &str| {
        let end = text.floor_char_boundary(LONGEST);
        text[..end].lines().map(printable).collect::<Vec<_>>().join("\n")
            + if end < text.len() { "…" } else { "" }
    };
    let notes = &frame.notes;
    if !notes.name.is_empty() {
        ui.label(shortened(&notes.name));
    }
    let size = if frame.info.extent == crate::base::Extent::Plane {
        "the infinite plane".into()
    } else {
        format!("a board of {}", frame.info.extent)
    };
    let about = format!("{} on {size}", frame.info.rule);
    for text in [&notes.author, &unwrapped(&shortened(&notes.comments)), &about] {
        if !text.is_empty() {
            ui.label(quiet(shortened(text)).small());
        }
    }
}

/// Files break their lines at about 70 columns, which looks ragged in a narrow panel.
fn unwrapped(comments: &str) -> String {
    let joined =
        comments.lines().map(|line| format!("{line}{}", if line.len() > 50 { ' ' } else { '\n' }));
    joined.collect::<String>().trim_end().to_owned()
}
