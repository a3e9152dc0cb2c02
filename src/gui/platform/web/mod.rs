//! The window in a browser's page, where there is one thread and no disk.

mod address;
mod dom;
mod files;
mod mirror;
mod page;
mod pump;
mod storage;

pub(in crate::gui) use address::link_with;
pub use page::run_page;
pub(in crate::gui) use pump::in_background;

use std::path::PathBuf;

use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::Abilities;
use crate::gui::action::Action;
use casimulator_workbench::Report;

pub(in crate::gui) const ABILITIES: Abilities = Abilities {
    can_quit: false,
    has_folders: false,
    has_an_address: true,
    foreign_keys: &[
        "Ctrl+W",
        "Ctrl+T",
        "Ctrl+Shift+T",
        "Ctrl+R",
        "Ctrl+Shift+R",
        "Ctrl+L",
        "Ctrl+D",
        "Ctrl+Shift+O",
        "Ctrl+PageUp",
        "Ctrl+PageDown",
        "Ctrl++",
        "Ctrl+=",
        "Ctrl+-",
        "Ctrl+0",
        "F11",
    ],
};

/// The browser lends its fonts to the window alone.
pub(in crate::gui) fn add_fonts(_: &egui::Context) {}

/// The browser may ask the user first, so its answer comes as an action, whenever that is.
pub(in crate::gui) fn ask_to_paste(_: &egui::Context) -> Option<u8> {
    spawn_local(async {
        let window = dom::window();
        let text = match window.is_secure_context() {
            true => JsFuture::from(window.navigator().clipboard().read_text()).await.ok(),
            false => None,
        };
        let advice =
            "The browser gave no text from the clipboard. Copy a pattern, and press Ctrl+V.";
        let text = text.and_then(|it| it.as_string()).filter(|it| !it.is_empty());
        pump::post(text.map_or(Action::Tell(Report::Warning(advice.into())), Action::Paste));
    });
    None
}

pub(in crate::gui) fn examples_folder() -> Option<PathBuf> {
    None
}

pub(in crate::gui) fn takes_dropped_files() -> bool {
    true
}
