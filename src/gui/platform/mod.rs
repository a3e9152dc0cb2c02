//! The one seam between the desktop and a browser. Each has the items below, and its own way to
//! launch and to end. Their files differ behind [`Disk`](casimulator_core::base::disk::Disk).

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use desktop::run_window;
#[cfg(target_family = "wasm")]
pub use web::run_page;

#[cfg(not(target_family = "wasm"))]
use desktop as this;
#[cfg(target_family = "wasm")]
use web as this;

pub(super) use this::{
    ABILITIES, add_fonts, ask_to_paste, examples_folder, in_background, link_with,
    takes_dropped_files,
};

/// What the window can offer here.
pub(super) struct Abilities {
    pub(super) can_quit: bool,
    /// Whether the user has folders to look around in.
    pub(super) has_folders: bool,
    /// Whether the program has an address, which a link to a board starts with.
    pub(super) has_an_address: bool,
    /// The keys that belong to the program around the window.
    pub(super) foreign_keys: &'static [&'static str],
}
