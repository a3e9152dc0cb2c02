//! The window on a desktop, where there are threads, folders and signals.

mod ending;
mod examples;
mod file_dialog;
mod launch;
#[cfg(target_os = "linux")]
mod zenity;

pub(in crate::gui) use examples::examples_folder;
pub use launch::run_window;

use std::sync::Arc;

use egui_system_font_provider::SystemFontProvider;

use super::Abilities;
use casimulator_core::base::slices;

pub(in crate::gui) const ABILITIES: Abilities =
    Abilities { can_quit: true, has_folders: true, has_an_address: false, foreign_keys: &[] };

/// Does work beside the window. It gets a thread of its own, since the board in view needs the
/// pool. Should that thread not start, the work is dropped.
pub(in crate::gui) fn in_background(name: &str, work: impl AsyncFnOnce() + Send + 'static) {
    let _ = std::thread::Builder::new().name(name.into()).spawn(|| slices::finish(work()));
}

/// Gives a context that has no window the fonts for other scripts.
pub(in crate::gui) fn add_fonts(ctx: &egui::Context) {
    ctx.add_font_provider(Arc::new(SystemFontProvider::new()));
}

/// Asks for the clipboard's text. Returns after how many passes no answer means that it has none.
pub(in crate::gui) fn ask_to_paste(ctx: &egui::Context) -> Option<u8> {
    ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
    Some(4)
}

/// The program's address with this fragment, if it has an address.
pub(in crate::gui) fn link_with(_fragment: &str) -> Option<String> {
    None
}

/// Whether files can be dropped on the window. Wayland does not report them.
pub(in crate::gui) fn takes_dropped_files() -> bool {
    !cfg!(target_os = "linux")
        || std::env::var_os("WAYLAND_DISPLAY").is_none_or(|name| name.is_empty())
}
