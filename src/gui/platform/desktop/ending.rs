//! Saves the session however the process ends: by a signal, a panic or the loss of the display.

use std::cell::Cell;

use super::file_dialog::close_system_dialogs;
use crate::gui::app::App;
use crate::gui::quit::Stage;
use crate::options::report;
use crate::signals::{Signal, exit_now, on_signal};
use casimulator_core::base::disk::discard_drafts;
use casimulator_workbench::QuitHandle;

/// The window that ends the process, which also closes the process's dialogs and discards its drafts.
pub(super) struct SavedAtTheEnd {
    app: App,
    handle: Option<QuitHandle>,
}

impl SavedAtTheEnd {
    pub(super) fn new(app: App, handle: QuitHandle) -> Self {
        on_signals(handle.clone());
        on_exit(handle.clone());
        Self { app, handle: Some(handle) }
    }

    fn before_the_end(&mut self) {
        let Some(handle) = self.handle.take() else { return };
        LAST_SAVE.with(|last| last.0.take());
        close_system_dialogs();
        match self.app.quit.stage {
            Stage::Leaving => discard_drafts(),
            _ => _ = save_and_report(&handle),
        }
    }
}

impl eframe::App for SavedAtTheEnd {
    fn logic(&mut self, ctx: &egui::Context, frame: &mut eframe::Frame) {
        self.app.logic(ctx, frame);
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.app.ui(ui, frame);
    }

    /// This is the last chance on macOS, where Cmd-Q ends the process with no request to close.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.before_the_end();
    }
}

/// Saves the session if the window ends by a panic, too.
impl Drop for SavedAtTheEnd {
    fn drop(&mut self) {
        self.before_the_end();
    }
}

/// Returns whether all was saved.
fn save_and_report(handle: &QuitHandle) -> bool {
    handle.save_and_wait().inspect_err(|loss| report("error", loss)).is_ok()
}

/// A signal saves the session and ends the process. A further Ctrl-C does not wait.
fn on_signals(handle: QuitHandle) {
    let mut handle = Some(handle);
    on_signal(move |signal| match handle.take() {
        Some(handle) => drop(std::thread::spawn(move || {
            close_system_dialogs();
            exit_now((!save_and_report(&handle)).into())
        })),
        None if signal == Signal::CtrlC => {
            discard_drafts();
            exit_now(1);
        }
        None => {}
    });
}

/// Saves the session when it is dropped, unless the window has taken that over.
struct LastSave(Cell<Option<QuitHandle>>);

impl Drop for LastSave {
    fn drop(&mut self) {
        self.0.take().inspect(|handle| _ = save_and_report(handle));
    }
}

thread_local! {
    static LAST_SAVE: LastSave = const { LastSave(Cell::new(None)) };
}

/// Saves the session when this thread ends. If the display is lost, Xlib ends the process from a
/// call on this thread. Nothing is unwound then, but thread-local values are still dropped.
fn on_exit(handle: QuitHandle) {
    LAST_SAVE.with(|last| last.0.set(Some(handle)));
}
