//! With no desktop portal, rfd runs zenity as a child process, which knows nothing of our window.
//! This keeps its dialog above the window, and ends it with the program.

use std::fs;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, PropMode};
use x11rb::wrapper::ConnectionExt as _;

/// The process ids of the dialogs that this process has started.
fn ours() -> Vec<u32> {
    let of_ours = |process: fs::DirEntry| {
        let status = fs::read_to_string(process.path().join("stat")).ok()?;
        let (id, rest) = status.split_once(" (zenity) ")?;
        (rest.split(' ').nth(1)?.parse() == Ok(std::process::id())).then(|| id.parse().ok())?
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(of_ours).collect()
}

pub(super) fn close_dialogs() {
    for process in ours().into_iter().filter_map(|id| Pid::from_raw(id.try_into().ok()?)) {
        // The dialog may have ended just now.
        let _ = kill_process(process, Signal::TERM);
    }
}

pub(super) fn x11_id(window: &impl HasWindowHandle) -> Option<u32> {
    match window.window_handle().ok()?.as_raw() {
        RawWindowHandle::Xlib(handle) => handle.window.try_into().ok(),
        RawWindowHandle::Xcb(handle) => Some(handle.window.get()),
        _ => None,
    }
}

/// Waits in the background for a dialog to appear, and gives it a parent window and a title.
pub(super) fn attach_to(parent: u32, title: &'static str) {
    let _ = std::thread::Builder::new().name("zenity".into()).spawn(move || {
        for _ in 0..50 {
            std::thread::sleep(Duration::from_millis(150));
            if try_to_attach(parent, title).unwrap_or(true) {
                return;
            }
        }
    });
}

/// Returns whether there is nothing left to do.
fn try_to_attach(parent: u32, title: &str) -> Result<bool, Box<dyn std::error::Error>> {
    let (dialogs, (display, screen)) = (ours(), x11rb::connect(None)?);
    let atom = |name: &str| -> Result<u32, Box<dyn std::error::Error>> {
        Ok(display.intern_atom(false, name.as_bytes())?.reply()?.atom)
    };
    let numbers = |window, name: &str| -> Result<Vec<u32>, Box<dyn std::error::Error>> {
        let property =
            display.get_property(false, window, atom(name)?, AtomEnum::ANY, 0, 4096)?.reply()?;
        Ok(property.value32().into_iter().flatten().collect())
    };
    for window in numbers(display.setup().roots[screen].root, "_NET_CLIENT_LIST")? {
        if numbers(window, "_NET_WM_PID")?.iter().any(|process| dialogs.contains(process)) {
            display
                .change_property32(
                    PropMode::REPLACE,
                    window,
                    AtomEnum::WM_TRANSIENT_FOR,
                    AtomEnum::WINDOW,
                    &[parent],
                )?
                .check()?;
            display
                .change_property8(
                    PropMode::REPLACE,
                    window,
                    atom("_NET_WM_NAME")?,
                    atom("UTF8_STRING")?,
                    title.as_bytes(),
                )?
                .check()?;
            return Ok(true);
        }
    }
    Ok(false)
}
